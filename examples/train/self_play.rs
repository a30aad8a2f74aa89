//! Games of the engine against itself, turned into samples.

use std::{fmt, sync::Arc};

use agon::{
    engine::{
        Engine, Level, Limits, Player, Temperament, Thought,
        network::{Evaluator, Network},
        score::{self, PER_LOGIT, Score},
    },
    rules::{Action, Duty, Game, Position, Rules, Side},
};
use rand::{RngExt, rngs::SmallRng, seq::IteratorRandom};

use crate::sample::Sample;

/// How much of a position's target comes from what happened next, rather than its own search.
const HINDSIGHT: f32 = 0.85;
/// A win is worth a little less for each action it takes, which teaches the network to get on.
const DISCOUNT: f32 = 0.998;
const MAX_MOVES: usize = 240;
/// A game is given up as drawn after this many actions in a row that look dead.
const DEAD_RUN: usize = 16;
/// How often a random action is played, to show the network positions that it would avoid.
const STRAY: f64 = 0.02;

/// Where the games are played and counted.
pub struct Table {
    rules: Rules,
    engine: Engine,
    network: Option<Arc<Network>>,
    nodes: u64,
    games: u32,
    draws: u32,
}

struct Move {
    position: Position,
    score: Score,
    strayed: bool,
}

impl Table {
    /// With no network, the baseline plays.
    pub fn new(rules: Rules, network: Option<Arc<Network>>, nodes: u64) -> Self {
        let mut engine = Engine::new(1);
        engine.set_network(network.clone());
        Self { rules, engine, network, nodes, games: 0, draws: 0 }
    }

    pub fn play(&mut self, rng: &mut SmallRng) -> Vec<Sample> {
        let mut game = self.opening(rng);
        let (mut moves, mut dead_run) = (Vec::new(), 0);
        let player = match self.network {
            Some(_) => Player::Full(Temperament::default()),
            None => Player::Baseline,
        };
        self.engine.forget();
        while moves.len() < MAX_MOVES
            && dead_run < DEAD_RUN
            && let Some(thought) = self.think(&game, player)
        {
            let position = *game.position();
            let stray = rng.random_bool(STRAY).then(|| self.random_action(&game, rng)).flatten();
            moves.push(Move { position, score: thought.score, strayed: stray.is_some() });
            dead_run = if self.looks_dead(&position, thought.score) { dead_run + 1 } else { 0 };
            game.play(stray.unwrap_or(thought.action)).expect("the engine plays legal actions");
        }
        let winner = game.outcome().and_then(|outcome| outcome.winner());
        self.games += 1;
        self.draws += u32::from(winner.is_none());
        samples(&moves, winner)
    }

    /// A start of any length by novices, each as careless as chance makes it, so that the games
    /// cover lopsided and clumsy positions as well as sound ones.
    fn opening(&mut self, rng: &mut SmallRng) -> Game {
        let kin = Rules::all().filter(|rules| rules.is_classic() == self.rules.is_classic());
        let mut game = Game::new(kin.choose(rng).unwrap_or(self.rules));
        let longest = if rng.random_bool(0.5) { 12 } else { 70 };
        let mut left = rng.random_range(2..longest);
        let carelessness = [rng.random::<f64>(), rng.random::<f64>()];
        while left > 0 {
            let position = game.position();
            left -= u32::from(position.duty() != Duty::SetUp);
            let action = if rng.random_bool(carelessness[position.turn() as usize]) {
                self.random_action(&game, rng)
            } else {
                let novice =
                    Level::all().next().map(|level| Player::Level { level, seed: rng.random() });
                novice.and_then(|novice| self.think(&game, novice)).map(|thought| thought.action)
            };
            if action.is_none_or(|action| game.play(action).is_err()) {
                break;
            }
        }
        game
    }

    fn random_action(&mut self, game: &Game, rng: &mut SmallRng) -> Option<Action> {
        self.think(game, Player::Random { seed: rng.random() }).map(|thought| thought.action)
    }

    fn think(&mut self, game: &Game, player: Player) -> Option<Thought> {
        self.engine.think(game, player, Limits::nodes(self.nodes), &mut |_| {})
    }

    fn looks_dead(&self, position: &Position, score: Score) -> bool {
        let draw_logit = |network: &Arc<_>| Evaluator::new(network).evaluate(position).draw_logit;
        score.abs() < 20 && self.network.as_ref().is_some_and(|network| draw_logit(network) > 2.5)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} games of which {} drawn", self.games, self.draws)
    }
}

/// Works back from the end, blending each search's result with those that followed: TD(λ).
fn samples(moves: &[Move], winner: Option<Side>) -> Vec<Sample> {
    let sign = |side: Side| if side == Side::White { 1.0 } else { -1.0 };
    let mut later = winner.map(sign);
    let drawn = f32::from(winner.is_none());
    let label = |&Move { position, score, strayed }: &Move| {
        let searched = sign(position.turn()) * advantage(score);
        let next = later.filter(|_| !strayed).unwrap_or(searched);
        let for_white = DISCOUNT * (HINDSIGHT * next + (1.0 - HINDSIGHT) * searched);
        later = Some(for_white);
        Sample::new(&position, [0.5 + sign(position.turn()) * for_white / 2.0, drawn])
    };
    moves.iter().rev().map(label).collect()
}

/// A score as an expected result from -1 to 1.
fn advantage(score: Score) -> f32 {
    match score::actions_to_end(score) {
        Some(actions) => score.signum() as f32 * DISCOUNT.powi(actions),
        None => 2.0 * score::logistic(score as f32 / PER_LOGIT) - 1.0,
    }
}
