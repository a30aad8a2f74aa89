//! Who plays.

use serde::{Deserialize, Serialize};

use super::UserId;
use crate::engine::Level;

/// What someone is called: one line of limited length, and otherwise whatever they chose.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name(String);

impl Name {
    const MAX_CHARS: usize = 48;

    pub fn new(text: &str) -> Self {
        // A direction override would reverse the rest of the line that the name stands in.
        let overrides = |c: &char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let words =
            text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|w| !w.is_empty());
        Self(
            itertools::join(words, " ")
                .chars()
                .filter(|c| !overrides(c))
                .take(Self::MAX_CHARS)
                .collect(),
        )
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
