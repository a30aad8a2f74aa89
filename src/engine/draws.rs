//! Telling a dead position from a level fight.

use super::{
    Engine, Thought,
    network::Evaluator,
    score::{self, Score},
};
use crate::rules::{CellSet, Duty, Game, Position, Side};

const NODES: u64 = 100_000;
/// A lead no larger than this is noise.
const LEVEL: Score = 25;
/// A side this far behind has next to no chance of winning.
const HOPELESS: Score = -450;
/// The log-odds of a draw, about 98%, from which nobody is playing for anything.
const DEAD_LOGIT: f32 = 4.0;
/// For how many actions the centre of a jaques game must have stood still.
const STANDSTILL: usize = 40;

impl Engine {
    /// Whether `side` sees no way to win, because it is losing or the position is dead.
    pub fn accepts_draw(&mut self, game: &Game, side: Side) -> bool {
        self.analyse(game, NODES).is_some_and(|thought| {
            let lead = score::seen_by(side, game.position().turn(), thought.score);
            lead <= HOPELESS || lead <= LEVEL && self.looks_drawn(game)
        })
    }

    /// Whether neither side has a way to win. Every level asks the same search, so that a weak one
    /// does not offer a draw just because it has overlooked something.
    pub(super) fn is_dead(&mut self, game: &Game, thought: &Thought) -> bool {
        !score::is_decided(thought.score)
            && self.looks_drawn(game)
            && self.analyse(game, NODES / 5).is_some_and(|check| check.score.abs() <= LEVEL)
    }

    fn looks_drawn(&self, game: &Game) -> bool {
        let (position, network) = (game.position(), self.network(game.rules()));
        // No classic step can be undone, but in jaques any position can come back to life.
        if game.rules().is_classic() {
            Evaluator::new(&network).evaluate(position).draw_logit >= DEAD_LOGIT
        } else {
            position.duty() == Duty::Step && has_stood_still(game)
        }
    }
}

fn has_stood_still(game: &Game) -> bool {
    let centre = CellSet::THRONE | CellSet::ring(1);
    let holdings = |at: &Position| Side::BOTH.map(|side| (at.pieces(side) & centre).len());
    let now = holdings(game.position());
    let unchanged = game.positions().iter().rev().take_while(|earlier| holdings(earlier) == now);
    !now.contains(&0) && unchanged.count() > STANDSTILL
}
