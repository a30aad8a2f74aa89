//! The computer player, and the analysis behind hints and reviews.
//!
//! ```
//! use agon::{engine::{Engine, Level}, rules::{Game, Rules}};
//!
//! let mut game = Game::new(Rules::Classic);
//! let choice = Engine::new(16).choose(&game, Level::default(), 7, None).ok_or("game over")?;
//! game.play(choice.action)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod baseline;
mod draws;
mod level;
mod limits;
pub mod network;
mod offhand;
mod reason;
mod review;
pub mod score;
mod search;
mod table;
mod thought;
mod trail;

use std::{sync::Arc, time::Duration};

pub use advice::{Advice, Assessment};
pub use baseline::steps_to_go;
pub use draws::is_shuffle;
pub use level::{BadLevel, Level};
pub use limits::{Limits, time_for_move};
use network::Network;
pub use offhand::whole_set_up;
pub use reason::Reason;
pub use review::{Review, TurningPoint};
pub use search::Temperament;
use search::{Memory, Search};
use table::Table;
pub use thought::Thought;

use crate::rules::{Action, Duty, Game, Rules};

/// Who does the thinking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// The search and the network, for as long as the limits allow.
    Full(Temperament),
    Level {
        level: Level,
        seed: u64,
    },
    /// The textbook player that strength is measured against.
    Baseline,
    Random {
        seed: u64,
    },
}

/// The bot's next action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub action: Action,
    /// The position is dead: neither side has a way to win.
    pub offers_draw: bool,
}

/// One thread's worth of thinking. It takes no memory until it is used.
///
/// Only [`think`](Self::think) builds on earlier searches. Everything else starts afresh, so one
/// engine can serve any number of games.
pub struct Engine {
    table_slots: usize,
    memory: Memory,
    /// The rules that the memory holds good for, and the size of its table.
    remembered: Option<(Rules, usize)>,
    network: Option<Arc<Network>>,
}

impl Engine {
    pub fn new(table_megabytes: usize) -> Self {
        let table_slots = table_megabytes.saturating_mul(Table::SLOTS_PER_MEGABYTE);
        Self { table_slots, memory: Memory::default(), remembered: None, network: None }
    }

    pub fn set_table_megabytes(&mut self, table_megabytes: usize) {
        *self = Self { network: self.network.take(), ..Self::new(table_megabytes) };
    }

    /// Evaluates with these weights, whatever the rules; or with the built-in ones again.
    pub fn set_network(&mut self, network: Option<Arc<Network>>) {
        self.network = network;
        self.forget();
    }

    /// Makes the next search independent of all before it.
    pub fn forget(&mut self) {
        self.remembered = None;
    }

    /// The next action at a level, or `None` if the game is over. Unless `time` cuts it short, the
    /// same seed gives the same choice.
    pub fn choose(
        &mut self,
        game: &Game,
        level: Level,
        seed: u64,
        time: Option<Duration>,
    ) -> Option<Choice> {
        let limits = Limits { time, ..Limits::default() };
        let thought = self.think(game, Player::Level { level, seed }, limits, &mut |_| {})?;
        Some(Choice { action: thought.action, offers_draw: self.is_dead(game, &thought) })
    }

    /// Finds an action, reporting each depth as it ends. `None` if the game is over.
    pub fn think(
        &mut self,
        game: &Game,
        player: Player,
        limits: Limits,
        report: &mut dyn FnMut(&Thought),
    ) -> Option<Thought> {
        let position = game.position();
        game.outcome().is_none().then(|| match player {
            Player::Random { seed } => Thought::offhand(offhand::random(position, seed)),
            _ if position.duty() == Duty::SetUp => {
                Thought::offhand(offhand::set_up(position, player.seed()))
            }
            Player::Baseline => baseline::think(game, limits, report),
            Player::Level { level: Level::NOVICE, seed } => {
                Thought::offhand(offhand::novice(position, seed))
            }
            Player::Level { level, seed } => {
                let most = if position.action_count() == 1 { 1 } else { level.nodes() };
                let nodes = limits.nodes.map_or(most, |nodes| nodes.min(most));
                let limits = Limits { nodes: Some(nodes), ..limits };
                self.forget();
                let thought = self.search(game, level.temperament(seed), limits, report);
                self.forget();
                thought
            }
            Player::Full(temperament) => self.search(game, temperament, limits, report),
        })
    }

    /// A search that owes nothing to earlier ones, and leaves nothing to later ones.
    fn analyse(&mut self, game: &Game, temperament: Temperament, nodes: u64) -> Option<Thought> {
        self.forget();
        let thought =
            self.think(game, Player::Full(temperament), Limits::nodes(nodes), &mut |_| {});
        self.forget();
        thought
    }

    /// Keeps the memory if it will do, or else clears as much table as the search can use.
    fn prepare(&mut self, rules: Rules, limits: Limits) {
        let wanted = limits.useful_table_slots().min(self.table_slots);
        if self.remembered.is_none_or(|(known, slots)| known != rules || slots < wanted) {
            self.memory.reset(wanted);
            self.remembered = Some((rules, wanted));
        }
    }

    fn search(
        &mut self,
        game: &Game,
        temperament: Temperament,
        limits: Limits,
        report: &mut dyn FnMut(&Thought),
    ) -> Thought {
        self.prepare(game.rules(), limits);
        let network = self.network.clone().unwrap_or_else(|| Network::built_in(game.rules()));
        Search::new(game, &mut self.memory, &network, temperament, limits).run(report)
    }
}

impl Player {
    const fn seed(self) -> u64 {
        match self {
            Self::Full(Temperament { seed, .. })
            | Self::Level { seed, .. }
            | Self::Random { seed } => seed,
            Self::Baseline => 0,
        }
    }
}
