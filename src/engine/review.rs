//! A game's story, told from the assessments of its positions.

use itertools::Itertools;

use super::{Assessment, Reason};
use crate::rules::{Action, BySide, Duty, Game, Position, Side};

const MAX_TURNING_POINTS: usize = 3;
/// The smallest loss of expected score that is worth pointing out.
const MISTAKE: f32 = 0.08;
/// With less of an expected score than this, the game is as good as lost.
const LOST: f32 = 0.05;
/// The loss of expected score that halves an action's accuracy.
const HALVING_LOSS: f32 = 0.05;

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// White's expected score in each position, from 0 to 1.
    pub chances: Vec<f32>,
    /// In percent, over the actions where there was a choice to make.
    pub accuracy: BySide<f32>,
    /// The costliest mistakes, in game order.
    pub turning_points: Vec<TurningPoint>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TurningPoint {
    /// The index of the action.
    pub ply: usize,
    pub side: Side,
    pub played: Action,
    pub better: Action,
    /// The mover's expected score before the action.
    pub before: f32,
    pub after: f32,
    /// Why `better` is better.
    pub reason: Reason,
}

/// An action that was chosen from several, beside the engine's choice.
struct Decision<'a> {
    ply: usize,
    position: &'a Position,
    played: Action,
    best: Action,
    /// The opponent's best answer to what was played.
    reply: Option<Action>,
    before: f32,
    after: f32,
}

impl Review {
    /// Takes one assessment for each of the game's positions. Any that are missing keep the
    /// chances where they were.
    pub fn new(game: &Game, assessments: &[Assessment]) -> Self {
        let chance = |ply: usize| {
            let known = assessments.get(ply).or(assessments.last());
            known.map_or(0.5, |assessment| f32::from(assessment.white.min(1000)) / 1000.0)
        };
        let chances: Vec<f32> = (0..game.positions().len()).map(chance).collect();
        let decisions = decisions(game, assessments, &chances);
        let accuracy = BySide::from_fn(|side| accuracy(&decisions, side));
        let turning_points = (decisions.iter())
            .filter(|decision| decision.loss() >= MISTAKE)
            .sorted_by(|a, b| b.loss().total_cmp(&a.loss()))
            .take(MAX_TURNING_POINTS)
            .sorted_by_key(|decision| decision.ply)
            .map(Decision::turning_point)
            .collect();
        Self { chances, accuracy, turning_points }
    }
}

fn decisions<'a>(game: &'a Game, assessments: &[Assessment], chances: &[f32]) -> Vec<Decision<'a>> {
    let turns = game.turns().zip(assessments).enumerate();
    let decisions = turns.filter_map(|(ply, ((position, played), assessment))| {
        let best = assessment.best?;
        let choices = position.actions();
        let [before, after] = [chances[ply], chances[ply + 1]].map(|white| match position.turn() {
            Side::White => white,
            Side::Black => 1.0 - white,
        });
        let is_judged = choices.len() > 1 && position.duty() != Duty::SetUp;
        let next = &game.positions()[ply + 1];
        let is_reply =
            |&reply: &Action| next.turn() != position.turn() && next.check(reply).is_ok();
        let reply = assessments.get(ply + 1).and_then(|next| next.best).filter(is_reply);
        let decision = Decision { ply, position, played, best, reply, before, after };
        (is_judged && choices.contains(&best)).then_some(decision)
    });
    decisions.collect()
}

/// Midway between the plain and harmonic means of the actions' accuracies, so that a long run of
/// easy moves does not hide the blunder that decided the game.
fn accuracy(decisions: &[Decision], side: Side) -> f32 {
    let own = decisions.iter().filter(|decision| decision.position.turn() == side);
    let marks = own.map(|own| 0.5f32.powf(own.loss() / HALVING_LOSS).max(0.05)).collect_vec();
    if marks.is_empty() {
        return 100.0;
    }
    let count = marks.len() as f32;
    let harmonic = count / marks.iter().map(|mark| mark.recip()).sum::<f32>();
    50.0 * (marks.iter().sum::<f32>() / count + harmonic)
}

impl Decision<'_> {
    /// The engine's own choice loses nothing, even if the next search sees further.
    fn loss(&self) -> f32 {
        if self.played == self.best { 0.0 } else { (self.before - self.after).max(0.0) }
    }

    fn turning_point(&self) -> TurningPoint {
        let &Self { ply, position, played, best: better, reply, before, after } = self;
        let speaks_for_itself = better.is_hit() || position.after(better).outcome().is_some();
        let reason = match reply {
            Some(reply) if after < LOST && !speaks_for_itself => {
                Reason::for_holding(played, !position.turn(), reply)
            }
            Some(reply) if !speaks_for_itself => Reason::for_preferring(position, better, played)
                .unlike(played, !position.turn(), reply),
            _ => Reason::for_preferring(position, better, played),
        };
        TurningPoint { ply, side: position.turn(), played, better, before, after, reason }
    }
}
