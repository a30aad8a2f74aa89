//! Who plays.

use serde::{Deserialize, Serialize};

use super::UserId;
use crate::{
    engine::Level,
    render::one_line,
    rules::{Record, Side},
};

/// What someone is called: one line of limited length, and otherwise whatever they chose.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name(String);

impl Name {
    const MAX_CHARS: usize = 48;

    pub fn new(text: &str) -> Self {
        Self(one_line(text, Self::MAX_CHARS))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: UserId,
    pub name: Name,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    Person(Person),
    Bot(Level),
    /// Only a name in an imported record, or not even that: someone who asked to be forgotten.
    Stranger(Name),
}

impl Player {
    /// One side of a record, which goes by its colour if it has no name.
    pub fn of_record(record: &Record, side: Side) -> Self {
        Self::Stranger(Name::new(&record.names[side].clone().unwrap_or_else(|| side.to_string())))
    }

    pub fn id(&self) -> Option<UserId> {
        match self {
            Self::Person(person) => Some(person.id),
            Self::Bot(_) => Some(UserId::BOT),
            Self::Stranger(_) => None,
        }
    }

    pub fn person(&self) -> Option<&Person> {
        match self {
            Self::Person(person) => Some(person),
            Self::Bot(_) | Self::Stranger(_) => None,
        }
    }

    pub fn level(&self) -> Option<Level> {
        match self {
            Self::Bot(level) => Some(*level),
            Self::Person(_) | Self::Stranger(_) => None,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Bot(level) => format!("Agon (level {level})"),
            Self::Person(Person { name, .. }) | Self::Stranger(name) => {
                if name.0.is_empty() {
                    "Unnamed player".into()
                } else {
                    name.0.clone()
                }
            }
        }
    }
}
