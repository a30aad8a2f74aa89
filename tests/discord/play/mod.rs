//! The bot as people use it.

mod against_the_bot;
mod challenges;
mod clocks;
mod guide;
mod history;
mod leaving;
mod limits;
mod offers;
mod plans;
mod records;
mod reminders;
mod scores;
mod tapping;
mod threads;
mod tidiness;
mod typing;
mod whole_games;
