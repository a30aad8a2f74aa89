//! Counting the leaves of the game tree, to check and time the generator.

use super::Position;

/// The number of ways to play `depth` actions. Draws are ignored; a won position has no actions.
pub fn perft(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.action_count().into(),
        _ => {
            position.actions().iter().map(|&action| perft(&position.after(action), depth - 1)).sum()
        }
    }
}
