//! The people at the keyboard.

use crate::model::{Name, Person, UserId};

/// The second player, when no name is given.
pub(super) const FRIEND: &str = "Player 2";

pub(super) fn first_player() -> Person {
    Person { id: UserId(2), name: Name::new("Player 1") }
}

/// The same name is the same person, in any letter case.
pub(super) fn friend(name: &str) -> Person {
    let name = Name::new(name);
    let id = match name.as_str() {
        nameless if nameless.eq_ignore_ascii_case(FRIEND) => 3,
        own => 4 + i64::from(crc32fast::hash(own.to_lowercase().as_bytes())),
    };
    Person { id: UserId(id), name }
}
