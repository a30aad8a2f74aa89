//! The real bot and serenity client inside the test process, with a clock that the test moves.

mod bot;
mod table;
mod time;

pub use bot::Bot;
pub use table::Table;
pub use time::{TestTime, span};

use crate::standin::Message;

/// Asserts that a message's text holds a phrase.
#[track_caller]
pub fn assert_says(message: &Message, phrase: &str) {
    assert!(message.content.contains(phrase), "expected {phrase:?} in:\n{}", message.content);
}

/// Asserts that a reply is private and holds a phrase.
#[track_caller]
pub fn assert_whispers(message: &Message, phrase: &str) {
    assert!(message.private, "expected a private reply:\n{}", message.content);
    assert_says(message, phrase);
}
