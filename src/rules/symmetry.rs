//! The twelve ways to turn and flip the board.

use super::{Action, Cell, CellSet, Hits, Position};

/// An optional left-to-right mirroring, then some sixths of a turn. Turning the board moves the
/// halves of `restricted`; under other rules play is the same after any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    pub const COUNT: usize = 12;
    const MIRROR: u8 = 6;

    /// All twelve, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn cell(self, cell: Cell) -> Cell {
        let (q, r) = cell.axial();
        let mirrored = if self.0 >= Self::MIRROR { (-q - r, r) } else { (q, r) };
        let (q, r) = (0..self.0 % 6).fold(mirrored, |(q, r), _| (-r, q + r));
        Cell::from_axial(q, r).expect("a symmetry keeps a cell on its ring")
    }

    pub fn cells(self, cells: CellSet) -> CellSet {
        cells.map(|cell| self.cell(cell)).collect()
    }

    pub fn action(self, action: Action) -> Action {
        match action {
            Action::Move { from, to, .. } => {
                let (from, to) = (self.cell(from), self.cell(to));
                Action::Move { from, to, hits: Hits::on(self.cells(action.victims()), to) }
            }
            Action::Place { role, to } => Action::Place { role, to: self.cell(to) },
            Action::Pass => Action::Pass,
        }
    }

    pub fn position(self, position: &Position) -> Position {
        Position {
            sides: position.sides.map(|pieces| self.cells(pieces)),
            queens: self.cells(position.queens),
            ousted: self.cells(position.ousted),
            ..*position
        }
    }
}
