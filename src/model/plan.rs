//! Steps queued in private, which play by themselves while nothing interesting happens.

use serde::{Deserialize, Serialize};

use super::{Contest, Event};
use crate::rules::{Action, Cell, CellSet, Duty, Game, Illegal, Position, Side};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan(Vec<(Cell, Cell)>);

/// Why a plan handed the turn back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    Illegal,
    WouldLose,
    WouldDraw,
    /// Something was ousted or driven back.
    Hit,
    /// The player could oust or drive back something now.
    Chance,
    /// The step would let the opponent oust or drive back something.
    Risk,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadPlan {
    #[error("a plan holds at most {} steps", Plan::MAX_STEPS)]
    TooLong,
    #[error("a plan is made of steps, so it has to wait until the pieces are set up")]
    SettingUp,
    #[error("step {number} ({from}-{to}) can never be played: {rule}")]
    Impossible { number: usize, from: Cell, to: Cell, rule: Illegal },
}

impl Plan {
    pub const MAX_STEPS: usize = 30;

    /// Refuses steps that would be illegal whatever the opponent does.
    pub fn new(steps: Vec<(Cell, Cell)>, position: &Position, side: Side) -> Result<Self, BadPlan> {
        if steps.len() > Self::MAX_STEPS {
            return Err(BadPlan::TooLong);
        }
        if position.duty() == Duty::SetUp {
            return Err(BadPlan::SettingUp);
        }
        let mut pieces = position.pieces(side);
        if position.turn() == side {
            // The plan may go on from a move that is still to be made by hand.
            pieces |=
                position.actions().into_iter().filter_map(Action::destination).collect::<CellSet>();
        }
        for (number, &(from, to)) in (1..).zip(&steps) {
            let rule = if !pieces.contains(from) {
                let owner =
                    position.piece_at(from).map(|piece| piece.side).filter(|&owner| owner != side);
                owner
                    .map_or(Illegal::NoPiece(from), |owner| Illegal::NotYours { cell: from, owner })
            } else if from.distance(to) != 1 {
                Illegal::TooFar { from, to }
            } else if position.rules().is_classic() && to.ring() > from.ring() {
                Illegal::Outward { from, to }
            } else {
                pieces = (pieces - from) | to;
                continue;
            };
            return Err(BadPlan::Impossible { number, from, to, rule });
        }
        Ok(Self(steps))
    }

    pub fn steps(&self) -> &[(Cell, Cell)] {
        &self.0
    }

    /// Someone who plays the first step by hand means the plan to go on from the second.
    pub(super) fn skip_if_played(&mut self, actions: &[Action]) {
        let played = actions.last().and_then(|action| action.origin().zip(action.destination()));
        if played.is_some() && self.0.first().copied() == played {
            self.0.remove(0);
        }
    }

    /// Takes the next step off the plan, or says why it should not be played unseen.
    pub fn take_step(&mut self, game: &Game) -> Option<Result<Action, Stop>> {
        (!self.0.is_empty()).then(|| safe_step(game, self.0.remove(0)))
    }
}

fn safe_step(game: &Game, (from, to): (Cell, Cell)) -> Result<Action, Stop> {
    let position = game.position();
    if position.duty() != Duty::Step {
        return Err(Stop::Hit);
    }
    let step = position.complete(from, to, CellSet::EMPTY).map_err(|_| Stop::Illegal)?;
    let after = position.after(step);
    let winner = |position: &Position| position.outcome().and_then(|outcome| outcome.winner());
    let opponent_wins = |position: &Position| winner(position) == Some(after.turn());
    let can_hit = |position: &Position| position.actions().iter().any(|action| action.is_hit());
    if winner(&after) == Some(position.turn()) {
        Ok(step)
    } else if opponent_wins(&after)
        || after.actions().iter().any(|&reply| opponent_wins(&after.after(reply)))
    {
        Err(Stop::WouldLose)
    } else if can_hit(position) {
        Err(Stop::Chance)
    } else if can_hit(&after) {
        Err(Stop::Risk)
    } else if game.occurrences(&after) >= 2 {
        Err(Stop::WouldDraw)
    } else {
        Ok(step)
    }
}

impl Contest {
    /// The step that the side to act has planned in reply to `last_mover`, if it is safe.
    pub(super) fn next_planned_step(&mut self, last_mover: Side) -> Option<Action> {
        let side = self.turn();
        let has_been_answered =
            side != last_mover || self.game.actions().last() == Some(&Action::Pass);
        if !has_been_answered {
            return None;
        }
        self.state.plans[side].take_step(&self.game)?.map_err(|why| self.stop_plan(side, why)).ok()
    }

    pub(super) fn stop_plans_for_a_hit(&mut self) {
        for side in Side::BOTH {
            if !self.state.plans[side].0.is_empty() {
                self.stop_plan(side, Stop::Hit);
            }
        }
    }

    fn stop_plan(&mut self, side: Side, why: Stop) {
        self.state.plans[side] = Plan::default();
        self.report(Event::PlanStopped(side, why));
    }
}
