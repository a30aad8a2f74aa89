//! The five strengths of the bot.

use std::{fmt, str::FromStr};

use super::{Temperament, score::Score};

/// How well the bot plays, from 1 to 5. Levels count nodes, so they play alike on every host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    pub const NOVICE: Self = Self(1);
    pub const STRONGEST: Self = Self(5);

    pub const fn new(number: u8) -> Option<Self> {
        if matches!(number, 1..=5) { Some(Self(number)) } else { None }
    }

    pub const fn get(self) -> u8 {
        self.0
    }

    /// Every level, the weakest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (1..=5).map(Self)
    }

    /// The novice, level 1, does not search.
    pub(super) const fn nodes(self) -> u64 {
        [1, 60, 500, 10_000, 7_000_000][self.0 as usize - 1]
    }

    /// Weak levels err as people do: they rush in, and misjudge. Even the strongest level's sight is
    /// a little blurred, so that its games differ.
    pub(super) const fn temperament(self, seed: u64) -> Temperament {
        const HASTE: [Score; 5] = [0, 60, 15, 5, 0];
        const BLUR: [Score; 5] = [0, 90, 25, 8, 1];
        let index = self.0 as usize - 1;
        Temperament { haste: HASTE[index], blur: BLUR[index], seed, ..Temperament::AMBITIOUS }
    }
}

impl Default for Level {
    fn default() -> Self {
        Self(2)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the levels run from 1 to 5")]
pub struct BadLevel;

impl FromStr for Level {
    type Err = BadLevel;

    fn from_str(number: &str) -> Result<Self, BadLevel> {
        number.parse().ok().and_then(Self::new).ok_or(BadLevel)
    }
}
