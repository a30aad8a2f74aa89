//! The transposition table: what earlier searches of a position found.

use super::score::{self, Score};
use crate::rules::Action;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub action: Option<Action>,
    pub score: Score,
    pub bound: Bound,
    pub depth: i32,
}

impl Finding {
    /// Whether the score says all that a search with this window would.
    pub fn settles(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::AtLeast => self.score >= beta,
            Bound::AtMost => self.score <= alpha,
        }
    }
}

#[derive(Clone, Copy)]
struct Slot {
    key: u64,
    action: Option<Action>,
    score: i16,
    depth: i8,
    bound: Bound,
}

#[derive(Default)]
pub(super) struct Table(Vec<Slot>);

impl Table {
    pub const SLOTS_PER_MEGABYTE: usize = (1 << 20) / size_of::<Slot>();

    /// Empties the table and gives it this many slots. Only those are touched.
    pub fn reset(&mut self, slots: usize) {
        let empty = Slot { key: 0, action: None, score: 0, depth: 0, bound: Bound::Exact };
        self.0.clear();
        self.0.reserve_exact(slots.max(1));
        self.0.resize(slots.max(1), empty);
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.0.len() as u128) >> 64) as usize
    }

    #[inline]
    pub fn find(&self, key: u64, ply: usize) -> Option<Finding> {
        let slot = self.0[self.index(key)];
        (slot.key == key).then(|| Finding {
            action: slot.action,
            score: put_off(slot.score.into(), ply as Score),
            bound: slot.bound,
            depth: slot.depth.into(),
        })
    }

    #[inline]
    pub fn store(&mut self, key: u64, ply: usize, finding: Finding) {
        let index = self.index(key);
        let slot = &mut self.0[index];
        let same = slot.key == key;
        if same && finding.bound != Bound::Exact && finding.depth + 3 < slot.depth.into() {
            return;
        }
        *slot = Slot {
            key,
            action: finding.action.or(slot.action.filter(|_| same)),
            score: put_off(finding.score, -(ply as Score)) as i16,
            depth: finding.depth as i8,
            bound: finding.bound,
        };
    }
}

/// Moves a forced win or loss further away: slots count from their position, searches from the root.
fn put_off(score: Score, actions: Score) -> Score {
    if score::is_decided(score) { score - score.signum() * actions } else { score }
}
