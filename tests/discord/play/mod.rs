//! The bot as people use it.

mod whole_games;
