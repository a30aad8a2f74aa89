//! Which actions to try first.

use arrayvec::ArrayVec;

use crate::rules::{Action, Position, Side};

/// How often each quiet action has caused a cut-off: overall, and in reply to each landing.
#[derive(Default)]
pub(super) struct History {
    overall: Vec<i16>,
    replies: Vec<i16>,
}

impl History {
    const LIMIT: i32 = 8192;
    /// Tallies are shared by hashing, which keeps them in cache and quick to clear.
    const OVERALL_BITS: u32 = 13;
    const REPLY_BITS: u32 = 15;

    pub fn reset(&mut self) {
        self.overall = vec![0; 1 << Self::OVERALL_BITS];
        self.replies = vec![0; 1 << Self::REPLY_BITS];
    }

    #[inline]
    fn slots(side: Side, previous: Action, action: Action) -> (usize, usize) {
        let slot = |code: u32, bits: u32| (code.wrapping_mul(0x9e37_79b1) >> (32 - bits)) as usize;
        let cell = |cell: Option<crate::rules::Cell>| cell.map_or(0, |cell| cell.bit() as u32);
        let (from, to) = (action.origin(), action.destination());
        // Where a piece comes back matters; where it was hit does not.
        let from = from.filter(|from| from.ring() + 1 >= to.map_or(0, |to| to.ring()));
        let code = (side as u32) << 14 | cell(from) << 7 | cell(to);
        let reply = cell(previous.destination()) << 15 | code;
        (slot(code, Self::OVERALL_BITS), slot(reply, Self::REPLY_BITS))
    }

    #[inline]
    pub fn merit(&self, side: Side, previous: Action, action: Action) -> i32 {
        let (overall, reply) = Self::slots(side, previous, action);
        i32::from(self.overall[overall]) + i32::from(self.replies[reply])
    }

    /// Moves an action's tallies by `bonus`, the less the nearer they are to the limit.
    #[inline]
    pub fn reward(&mut self, side: Side, previous: Action, action: Action, bonus: i32) {
        let (overall, reply) = Self::slots(side, previous, action);
        for tally in [&mut self.overall[overall], &mut self.replies[reply]] {
            *tally += (bonus - i32::from(*tally) * bonus.abs() / Self::LIMIT) as i16;
        }
    }
}

#[inline]
pub(super) fn is_hit(action: Action) -> bool {
    matches!(action, Action::Move { hits, .. } if !hits.is_empty())
}

/// What can be said for an action before any search: hits near the centre, and steps towards it.
#[inline]
pub(super) fn promise(position: &Position, action: Action) -> i32 {
    let Action::Move { from, to, hits } = action else { return 0 };
    if hits.is_empty() {
        return if to.ring() < from.ring() { 600 } else { 0 };
    }
    let is_queen = |cell| position.queen(!position.turn()) == Some(cell);
    let worth = action.victims().map(|at| 6 - i32::from(at.ring()) + i32::from(is_queen(at)));
    20_000 + 1000 * worth.sum::<i32>()
}

/// Hands out actions, the highest ranked first. Most nodes need only a few, so nothing is sorted.
pub(super) struct Picker<'a> {
    actions: &'a [Action],
    /// Each rank, with the action's index in its low byte.
    ranks: ArrayVec<i32, 256>,
}

impl<'a> Picker<'a> {
    #[inline]
    pub fn new(actions: &'a [Action], mut rank: impl FnMut(Action) -> i32) -> Self {
        let ranks = actions.iter().zip(0..).map(|(&action, index)| rank(action) << 8 | index);
        Self { actions, ranks: ranks.collect() }
    }
}

impl Iterator for Picker<'_> {
    type Item = Action;

    #[inline]
    fn next(&mut self) -> Option<Action> {
        let best = self.ranks.iter().copied().max().filter(|&rank| rank != i32::MIN)?;
        let index = (best & 0xff) as usize;
        self.ranks[index] = i32::MIN;
        Some(self.actions[index])
    }
}
