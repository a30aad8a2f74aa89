//! The legal actions of a position, found a whole bitboard at a time.

use std::ops::BitOr;

use arrayvec::ArrayVec;

use super::{Action, Cell, CellSet, Direction, Duty, Hits, Piece, Position, Role, Variation};

/// Room for any position's actions. Seven pieces have 42 steps, and fewer than 200 with every
/// choice of drive-back; six ousted guards have at most 180 replacements.
pub type ActionList = ArrayVec<Action, 256>;

/// For each direction, the cells from which a step that way leads no further from the throne.
const NOT_OUTWARD: [CellSet; 6] = {
    let mut origins = [CellSet::EMPTY; 6];
    let mut pair = 0;
    while pair < 6 * 6 {
        let (way, ring) = (pair / 6, (pair % 6) as u8);
        let (here, inner) = (CellSet::ring(ring), CellSet::ring(ring.saturating_sub(1)));
        let reached = here.union(inner).shift(Direction::ALL[way].opposite());
        origins[way] = origins[way].union(reached.intersection(here));
        pair += 1;
    }
    origins
};

impl Position {
    /// Every legal action: none once the game is won, and a lone pass when there is nothing else.
    pub fn actions(&self) -> ActionList {
        let mut actions = ActionList::new();
        self.for_each_action(|action| actions.push(action));
        actions
    }

    /// Visits what [`actions`](Self::actions) lists, without the cost of a list.
    #[inline(always)]
    pub fn for_each_action(&self, mut visit: impl FnMut(Action)) {
        if self.outcome().is_some() {
            return;
        }
        let mut must_pass = true;
        let mut offer = |action| {
            must_pass = false;
            visit(action);
        };
        self.for_each_move(CellSet::BOARD, &mut offer);
        if !self.rules.is_classic()
            && (self.duty() != Duty::Step || self.queen(self.turn).is_none())
        {
            for role in Role::BOTH {
                self.placing_cells(role).for_each(|to| offer(Action::Place { role, to }));
            }
        }
        if must_pass {
            visit(Action::Pass);
        }
    }

    /// Visits the actions that oust or drive back, in a position that is not yet won.
    #[inline(always)]
    pub fn for_each_hit(&self, mut visit: impl FnMut(Action)) {
        let landings = self.trapping_cells() & self.vacant();
        if !landings.is_empty() {
            self.for_each_move(landings, &mut |action| {
                if action.is_hit() {
                    visit(action);
                }
            });
        }
    }

    /// How many actions there are, without listing them where that can be avoided.
    #[inline(always)]
    pub fn action_count(&self) -> u32 {
        if !self.rules.is_classic() || self.outcome().is_some() {
            return self.actions().len() as u32;
        }
        let mut count = 0;
        if let Duty::Replace(pieces) = self.duty() {
            count = pieces.map(|from| self.replacement_cells(from).len()).sum();
        } else {
            for targets in self.step_targets() {
                count += targets.len();
            }
        }
        count.max(1)
    }

    /// The cells that the piece on `from` may move to now.
    pub fn destinations(&self, from: Cell) -> CellSet {
        let moves = self.actions().into_iter().filter(|action| action.origin() == Some(from));
        moves.filter_map(Action::destination).collect()
    }

    /// Every way to finish a move: in jaques with each drive-back, and then with none.
    pub fn alternatives(&self, action: Action) -> Vec<Action> {
        let cells = |action: Action| action.origin().zip(action.destination());
        let is_same_move =
            |&other: &Action| cells(other).is_some() && cells(other) == cells(action);
        self.actions().into_iter().filter(is_same_move).collect()
    }

    /// The cells on which the side to act may now put a piece from off the board.
    pub fn placing_cells(&self, role: Role) -> CellSet {
        let in_hand = self.in_hand(Piece { side: self.turn, role }) > 0;
        let enters_later = self.rules.enters_later(role);
        let edge = CellSet::EDGE & self.vacant();
        match self.duty() {
            Duty::SetUp if in_hand && !enters_later => edge,
            Duty::Step if in_hand && enters_later => edge,
            Duty::PlaceDriven(driven) if driven == role => {
                let restricted = self.rules.has(Variation::Restricted);
                if restricted { edge & CellSet::half(self.turn) } else { edge }
            }
            _ => CellSet::EMPTY,
        }
    }

    /// The enemies that a move would put in the middle of a line of three: in classic those it
    /// ousts, in jaques those it may choose from.
    #[inline]
    pub fn trapped(&self, from: Cell, to: Cell) -> Hits {
        let (prey, far_ends) = (self.prey(), self.far_ends() - from);
        let traps =
            |&way: &Direction| (prey & far_ends.shift(way.opposite())).shift(way.opposite());
        Direction::ALL.into_iter().filter(|way| traps(way).contains(to)).collect()
    }

    /// The cells where a landing by the side to act could trap an enemy.
    #[inline]
    pub fn trapping_cells(&self) -> CellSet {
        let (prey, far_ends) = (self.prey(), self.far_ends());
        let traps = |way: Direction| (prey & far_ends.shift(way)).shift(way);
        Direction::ALL.into_iter().fold(CellSet::EMPTY, |cells, way| cells | traps(way))
    }

    /// The enemies that the side to act could hit with a step, were it free to take one.
    #[inline(always)]
    pub fn within_reach(&self) -> CellSet {
        let landings = self.step_targets().into_iter().fold(CellSet::EMPTY, BitOr::bitor);
        let mut middles = CellSet::EMPTY;
        for way in Direction::ALL {
            middles |= self.far_ends().shift(way) & landings.shift(way.opposite());
        }
        middles & self.prey()
    }

    #[inline]
    fn prey(&self) -> CellSet {
        self.sides[!self.turn] - self.ousted
    }

    #[inline]
    fn far_ends(&self) -> CellSet {
        if self.rules.is_classic() { self.sides[self.turn] } else { self.occupied() }
    }

    /// The cells that a classic landing may use.
    #[inline]
    fn open_cells(&self) -> CellSet {
        self.vacant() - self.sides[!self.turn].between()
    }

    /// The cells reached by a step in each direction.
    #[inline(always)]
    fn step_targets(&self) -> [CellSet; 6] {
        let own = self.sides[self.turn];
        let is_classic = self.rules.is_classic();
        let open = if is_classic { self.open_cells() } else { self.vacant() };
        // A loop, since `map` is not always inlined, and then the shifts are not constant.
        let mut targets = [CellSet::EMPTY; 6];
        for way in Direction::ALL {
            let barred_from_throne = CellSet::THRONE.shift(way.opposite()) - self.queens;
            let movers = if is_classic {
                (own & NOT_OUTWARD[way as usize]) - barred_from_throne
            } else {
                own
            };
            targets[way as usize] = movers.shift(way) & open;
        }
        targets
    }

    #[inline]
    fn replacement_cells(&self, from: Cell) -> CellSet {
        match self.role_at(from) {
            Role::Queen => self.open_cells(),
            Role::Guard => self.open_cells() & CellSet::EDGE,
        }
    }

    /// Visits the steps or replacements that end on one of `landings`.
    #[inline(always)]
    fn for_each_move(&self, landings: CellSet, visit: &mut impl FnMut(Action)) {
        let trapping = self.trapping_cells();
        match self.duty() {
            Duty::Step => {
                for (way, targets) in Direction::ALL.into_iter().zip(self.step_targets()) {
                    let origin = |to: Cell| to.beside(way.opposite());
                    self.for_each_landing(targets & landings, trapping, origin, visit);
                }
            }
            Duty::Replace(pieces) => {
                for from in pieces {
                    let targets = self.replacement_cells(from) & landings;
                    self.for_each_landing(targets, trapping, |_| from, visit);
                }
            }
            Duty::SetUp | Duty::PlaceDriven(_) => {}
        }
    }

    #[inline(always)]
    fn for_each_landing(
        &self,
        targets: CellSet,
        trapping: CellSet,
        origin: impl Fn(Cell) -> Cell,
        visit: &mut impl FnMut(Action),
    ) {
        for to in targets - trapping {
            visit(Action::Move { from: origin(to), to, hits: Hits::NONE });
        }
        for to in targets & trapping {
            let from = origin(to);
            let trapped = self.trapped(from, to);
            if self.rules.is_classic() {
                visit(Action::Move { from, to, hits: trapped });
            } else {
                let choices = trapped.directions().map(|way| Hits::from_iter([way]));
                choices.chain([Hits::NONE]).for_each(|hits| visit(Action::Move { from, to, hits }));
            }
        }
    }
}
