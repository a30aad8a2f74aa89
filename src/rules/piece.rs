//! The two sides and their pieces.

use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

/// One of the two players. `!side` is the opponent.
#[derive(Clone, Copy, Debug, Display, EnumString, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[strum(ascii_case_insensitive)]
pub enum Side {
    White,
    Black,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// The lower-case adjective, as in "a white guard".
    pub const fn colour(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Black => "black",
        }
    }
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

#[derive(
    Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    Queen,
    Guard,
}

impl Role {
    pub const BOTH: [Self; 2] = [Self::Queen, Self::Guard];

    /// How many of these a side owns.
    pub const fn per_side(self) -> u32 {
        match self {
            Self::Queen => 1,
            Self::Guard => 6,
        }
    }

    pub const fn letter(self) -> char {
        match self {
            Self::Queen => 'Q',
            Self::Guard => 'G',
        }
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::BOTH.into_iter().find(|role| role.letter() == letter)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub side: Side,
    pub role: Role,
}

impl Piece {
    /// The piece's letter in a position string: a capital for White.
    pub const fn letter(self) -> char {
        match self.side {
            Side::White => self.role.letter(),
            Side::Black => self.role.letter().to_ascii_lowercase(),
        }
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
        Role::from_letter(letter.to_ascii_uppercase()).map(|role| Self { side, role })
    }
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BySide<T>([T; 2]);

impl<T> BySide<T> {
    pub const fn new(white: T, black: T) -> Self {
        Self([white, black])
    }

    pub fn from_fn(value_of: impl FnMut(Side) -> T) -> Self {
        Self(Side::BOTH.map(value_of))
    }

    pub fn map<U>(self, change: impl FnMut(T) -> U) -> BySide<U> {
        BySide(self.0.map(change))
    }

    pub const fn each_ref(&self) -> BySide<&T> {
        BySide(self.0.each_ref())
    }

    pub const fn each_mut(&mut self) -> BySide<&mut T> {
        BySide(self.0.each_mut())
    }

    pub fn iter(&self) -> impl Iterator<Item = (Side, &T)> {
        Side::BOTH.into_iter().zip(&self.0)
    }

    /// The first side whose value passes the test.
    pub fn find(&self, mut test: impl FnMut(&T) -> bool) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| test(&self[side]))
    }

    #[must_use]
    pub fn swapped(mut self) -> Self {
        self.0.reverse();
        self
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
