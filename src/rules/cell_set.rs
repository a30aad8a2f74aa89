//! Sets of cells, one bit each.

use std::{
    fmt,
    ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign},
};

use super::{Cell, Direction, Side};

/// A bitboard. Iterating gives its cells in cell order; `a - b` is the difference.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CellSet(u128);

const RINGS: [CellSet; 6] = {
    let mut rings = [CellSet::EMPTY; 6];
    let mut bit = 0;
    while bit < 128 {
        let ring = Cell::from_bit(bit).ring() as usize;
        if ring < rings.len() {
            rings[ring].0 |= 1 << bit;
        }
        bit += 1;
    }
    rings
};

impl CellSet {
    pub const EMPTY: Self = Self(0);
    pub const THRONE: Self = RINGS[0];
    pub const EDGE: Self = RINGS[5];
    pub const BOARD: Self =
        Self(RINGS[0].0 | RINGS[1].0 | RINGS[2].0 | RINGS[3].0 | RINGS[4].0 | RINGS[5].0);

    /// The cells of a ring, from 0 (the throne) to 5 (the edge).
    #[inline]
    pub const fn ring(ring: u8) -> Self {
        RINGS[ring as usize]
    }

    /// A side's half of the board: rows `a` to `e` for White, `g` to `k` for Black.
    pub fn half(side: Side) -> Self {
        let row_f = Cell::THRONE.bit() - 5;
        Self::BOARD
            & match side {
                Side::White => Self((1 << row_f) - 1),
                Side::Black => Self(u128::MAX << (row_f + 11)),
            }
    }

    /// The cells that touch `cell`.
    #[inline]
    pub fn around(cell: Cell) -> Self {
        static AROUND: [CellSet; 128] = {
            let mut around = [CellSet::EMPTY; 128];
            let mut pair = 0;
            while pair < 128 * 6 {
                around[pair / 6].0 |= CellSet(1 << (pair / 6)).shift(Direction::ALL[pair % 6]).0;
                pair += 1;
            }
            around
        };
        AROUND[cell.bit()]
    }

    #[inline]
    pub const fn bits(self) -> u128 {
        self.0
    }

    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.bit() & 1 != 0
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub const fn first(self) -> Option<Cell> {
        if self.is_empty() { None } else { Some(Cell::from_bit(self.0.trailing_zeros() as u8)) }
    }

    /// `|`, for use in constants.
    pub(super) const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// `&`, for use in constants.
    pub(super) const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Every cell moved one step; those that leave the board are dropped.
    #[inline]
    #[must_use]
    pub const fn shift(self, direction: Direction) -> Self {
        let offset = direction.offset();
        let moved = if offset > 0 { self.0 << offset } else { self.0 >> -offset };
        Self(moved & Self::BOARD.0)
    }

    /// The cells in the middle of a line of three with both ends in this set.
    #[inline]
    #[must_use]
    pub fn between(self) -> Self {
        Direction::AXES.into_iter().fold(Self::EMPTY, |found, axis| {
            found | (self.shift(axis) & self.shift(axis.opposite()))
        })
    }
}

impl From<Cell> for CellSet {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self(1 << cell.bit())
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | cell)
    }
}

impl Iterator for CellSet {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let cell = self.first()?;
        self.0 &= self.0 - 1;
        Some(cell)
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// An operator and its assigning form, taking a set or a single cell on the right.
macro_rules! set_operator {
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<T: Into<CellSet>> $op<T> for CellSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: T) -> Self {
                let ($a, $b) = (self.0, other.into().0);
                Self($bits)
            }
        }

        impl<T: Into<CellSet>> $assign<T> for CellSet {
            #[inline]
            fn $assign_method(&mut self, other: T) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
set_operator!(BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
set_operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);
