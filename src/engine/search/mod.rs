//! The search: iterative deepening over a principal-variation search.

mod daring;
mod frame;
mod judge;
mod node;
mod ordering;
mod selection;
mod tuning;

use frame::{Node, Window};
use judge::Judge;
pub use judge::Temperament;
use ordering::History;

use super::{
    Limits, Thought, draws,
    limits::Budget,
    network::Network,
    score::{self, INFINITY, Score},
    table::Table,
    trail::{self, Trail},
};
use crate::rules::{Action, Game};

const MAX_PLY: usize = 120;

/// What one search leaves for the next.
#[derive(Default)]
pub(super) struct Memory {
    table: Table,
    history: History,
}

impl Memory {
    pub fn reset(&mut self, table_slots: usize) {
        self.table.reset(table_slots);
        self.history.reset();
    }
}

pub(super) struct Search<'a> {
    game: &'a Game,
    daring: Score,
    stall: i32,
    memory: &'a mut Memory,
    judge: Judge<'a>,
    budget: Budget<'a>,
    trail: Trail,
    /// The last quiet action to cause a cut-off at each ply.
    killers: [Option<Action>; MAX_PLY],
    best: Option<(Action, Score)>,
}

impl<'a> Search<'a> {
    pub fn new(
        game: &'a Game,
        memory: &'a mut Memory,
        network: &'a Network,
        temperament: Temperament,
        limits: Limits<'a>,
    ) -> Self {
        Self {
            game,
            daring: temperament.daring,
            stall: draws::stall(game) as i32,
            memory,
            judge: Judge::new(network, temperament, game.position().turn()),
            budget: Budget::new(limits),
            trail: Trail::new(game),
            killers: [None; MAX_PLY],
            best: None,
        }
    }

    pub fn run(mut self, report: &mut dyn FnMut(&Thought)) -> Thought {
        let mut thought = Thought::offhand(Action::Pass);
        while !is_settled(&thought) && self.budget.begin_depth(thought.depth + 1) {
            self.aspire(thought.depth as i32 + 1, thought.score);
            // An unfinished depth still counts if it has proved an action better than the last.
            let Some((action, score)) = self.best else { break };
            thought = Thought {
                action,
                sequel: self.sequel(action, thought.depth),
                score,
                depth: thought.depth + u32::from(!self.budget.is_spent()),
                nodes: self.budget.nodes(),
                elapsed: self.budget.elapsed(),
            };
            report(&thought);
        }
        thought
    }

    /// Searches in a narrow window round the expected score, widening it until the score fits.
    fn aspire(&mut self, depth: i32, expected: Score) {
        let mut margin = if depth < 4 { 2 * INFINITY } else { 25 + expected.abs() / 8 };
        let mut window = Window::around(expected, margin);
        loop {
            let score = self.search(self.game.position(), Node::root(depth, self.stall), window);
            if self.budget.is_spent() || (window.alpha < score && score < window.beta) {
                return;
            }
            margin *= 2;
            let wider = Window::around(score, margin);
            if score <= window.alpha {
                window.alpha = wider.alpha;
            } else {
                window.beta = wider.beta;
            }
        }
    }

    /// The best play after `action`, as far as the table remembers it.
    fn sequel(&self, action: Action, length: u32) -> Vec<Action> {
        let mut position = self.game.position().after(action);
        let mut seen = vec![*self.game.position()];
        let next = || {
            let action = self.memory.table.find(trail::key(&position), 0, i32::MAX)?.action?;
            (!seen.contains(&position) && position.actions().contains(&action)).then(|| {
                seen.push(position);
                position = position.after(action);
                action
            })
        };
        std::iter::from_fn(next).take(length as usize).collect()
    }
}

/// Whether the end is so plainly in view that more depth would find nothing quicker.
fn is_settled(thought: &Thought) -> bool {
    score::actions_to_end(thought.score).is_some_and(|away| thought.depth as i32 >= 2 * away - 1)
}
