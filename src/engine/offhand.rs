//! Actions chosen without a search: the set-up, the novice's, and the random mover's.

use super::{
    Temperament, baseline,
    score::{self, Score},
    trail,
};
use crate::rules::{Action, Position, Role};

/// The action that `merit` likes best, given the position after it and a roll of the dice.
fn best_by<M: Ord>(
    position: &Position,
    seed: u64,
    merit: impl Fn(Action, &Position, u64) -> M,
) -> Action {
    let best = position.actions().into_iter().max_by_key(|&action| {
        let next = position.after(action);
        let roll = trail::mix(trail::key(&next), seed);
        (merit(action, &next, roll), roll)
    });
    best.unwrap_or(Action::Pass)
}

pub(super) fn random(position: &Position, seed: u64) -> Action {
    best_by(position, seed, |_, _, _| ())
}

/// The queen first, and every piece well apart from its fellows. Each edge cell is as far from the
/// throne as any other, so there is nothing to search for.
pub(super) fn set_up(position: &Position, seed: u64) -> Action {
    let fellows = position.pieces(position.turn());
    best_by(position, seed, |action, _, _| match action {
        Action::Place { role, to } => {
            (role == Role::Queen, fellows.map(|fellow| fellow.distance(to).min(3)).min())
        }
        Action::Move { .. } | Action::Pass => (false, None),
    })
}

/// A beginner: heads for the centre, never asks what the reply will be, and notices only every
/// other chance to hit. It does see a win or a loss that is one action away.
pub(super) fn novice(position: &Position, temperament: Temperament) -> Action {
    best_by(position, temperament.seed, |action, next, roll| {
        let for_mover = |score: Score| score::seen_by(position.turn(), next.turn(), score);
        let is_overlooked = !action.victims().is_empty() && roll % 2 == 0;
        match score::of_finished(next, 1) {
            Some(score) => for_mover(score),
            None if is_overlooked => baseline::lead_in_steps(position) - baseline::STEP,
            None => for_mover(baseline::lead_in_steps(next)) + temperament.error(roll),
        }
    })
}
