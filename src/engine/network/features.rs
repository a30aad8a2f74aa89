//! What the network sees of a position.

use crate::rules::{Action, Cell, CellSet, Duty, Position, Role, Side};

const PLANES: usize = 10;
pub const INPUTS: usize = PLANES * Cell::COUNT;

/// For the side to act and then its opponent: guards, queen, and those of each that wait to be
/// put back. A piece that waits off the board is marked on the throne, which no symmetry moves.
/// Last come each side's pieces that a step could hit, which a small network is slow to work out.
#[derive(Clone, Copy, Default)]
pub struct Planes(pub(super) [CellSet; PLANES]);

impl Planes {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let of_side = |side: Side| {
            let guards = position.guards(side);
            let queen = position.pieces(side) - guards;
            let waiting_queen =
                if queen.is_empty() { CellSet::THRONE } else { queen & position.ousted() };
            [guards, queen, guards & position.ousted(), waiting_queen]
        };
        let [a, b, mut waiting_guards, d] = of_side(position.turn());
        let [e, f, g, h] = of_side(!position.turn());
        if position.duty() == Duty::PlaceDriven(Role::Guard) {
            waiting_guards = CellSet::THRONE;
        }
        let (prey, in_danger) =
            (position.within_reach(), position.after(Action::Pass).within_reach());
        Self([a, b, waiting_guards, d, e, f, g, h, prey, in_danger])
    }

    /// The inputs that are on.
    pub fn inputs(self) -> impl Iterator<Item = usize> {
        let planes = self.0.into_iter().enumerate();
        planes.flat_map(|(plane, cells)| cells.map(move |cell| input(plane, cell)))
    }
}

#[inline(always)]
pub(super) fn input(plane: usize, cell: Cell) -> usize {
    plane * Cell::COUNT + cell.index()
}
