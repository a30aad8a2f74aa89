//! Seeded random games, which nothing in the bot was tuned to.

use agon::rules::{Action, Duty, Game, Position, Rules, Variations};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

pub const RULE_SETS: [Rules; 2] = [Rules::Classic, Rules::Jaques(Variations::NONE)];

/// A game of which some is played already, and the rest is for the benchmark to play.
#[derive(Clone)]
pub struct Script {
    pub game: Game,
    pub played: usize,
}

impl Script {
    /// `played` random actions, then `to_play` plain steps. Only the length limit may end it.
    pub fn random(rules: Rules, played: usize, to_play: usize, seed: u64) -> Self {
        let mut dice = StdRng::seed_from_u64(seed);
        let mut game = Game::new(rules);
        while game.actions().len() < played + to_play {
            let (position, length) = (*game.position(), game.actions().len());
            let mut actions = position.actions();
            actions.shuffle(&mut dice);
            let suits = |&action: &Action| {
                let next = position.after(action);
                next.outcome().is_none()
                    && game.occurrences(&next) < 2
                    && (length < played || is_plain(&position, action))
            };
            match actions.into_iter().find(suits) {
                Some(action) => game.play(action).expect("a generated action is legal"),
                None => game.truncate(length * 3 / 4),
            }
        }
        Self { game, played }
    }

    /// The game as far as it has been played.
    pub fn so_far(&self) -> Game {
        let mut game = self.game.clone();
        game.truncate(self.played);
        game
    }

    pub fn upcoming(&self) -> Action {
        self.game.actions()[self.played]
    }
}

/// How many actions come before the first step.
pub fn set_up(rules: Rules) -> usize {
    if rules.is_classic() { 0 } else { 14 }
}

/// A step that raises no question, and after which the other side has an ordinary turn.
fn is_plain(position: &Position, action: Action) -> bool {
    let Action::Move { from, to, .. } = action else { return false };
    position.duty() == Duty::Step
        && position.trapped(from, to).is_empty()
        && !position.after(action).must_pass()
}
