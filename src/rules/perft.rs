//! Counting the leaves of the game tree, to check and time the generator.

use multiversion::multiversion;

use super::Position;

/// The number of ways to play `depth` actions. Draws are ignored; a won position has no actions.
pub fn perft(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.action_count().into(),
        2 => two_plies(position),
        _ => {
            position.actions().iter().map(|&action| perft(&position.after(action), depth - 1)).sum()
        }
    }
}

/// Nearly all the time goes here, in counting bits, which most processors do in one instruction.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn two_plies(position: &Position) -> u64 {
    let mut leaves = 0;
    for &action in &position.actions() {
        leaves += u64::from(position.after(action).action_count());
    }
    leaves
}
