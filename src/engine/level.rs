//! The five strengths of the bot.

use std::fmt;

use super::{Temperament, score::Score};

/// How well the bot plays, from 1 to 5. Levels count nodes, so they play alike on every host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    pub(super) const NOVICE: Self = Self(1);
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

    pub(super) const fn nodes(self) -> u64 {
        [1, 100, 1_500, 40_000, 4_000_000][self.0 as usize - 1]
    }

    /// Even the strongest level's sight is a little blurred, so that its games differ.
    pub(super) const fn temperament(self, seed: u64) -> Temperament {
        const BLUR: [Score; 5] = [24, 200, 80, 20, 2];
        Temperament { blur: BLUR[self.0 as usize - 1], seed, ..Temperament::AMBITIOUS }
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
