//! What a search concludes.

use std::time::Duration;

use super::score::Score;
use crate::rules::Action;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thought {
    pub action: Action,
    /// The play expected after `action`.
    pub sequel: Vec<Action>,
    /// For the side to act.
    pub score: Score,
    pub depth: u32,
    pub nodes: u64,
    pub elapsed: Duration,
}

impl Thought {
    /// An action chosen without a search.
    pub(super) fn offhand(action: Action) -> Self {
        Self { action, sequel: Vec::new(), score: 0, depth: 0, nodes: 0, elapsed: Duration::ZERO }
    }
}
