//! How long to train, and how hard.

use std::str::FromStr;

use agon::rules::Rules;
use anyhow::{Result, bail};

/// Some rounds of self-play and fitting, all alike.
#[derive(Clone, Copy)]
pub struct Stage {
    pub rounds: usize,
    /// Nodes a move in self-play.
    pub nodes: u64,
    /// The learning rate at the start of each round.
    pub rate: f32,
    /// Lessons in each round, as a multiple of its new positions.
    pub reuse: usize,
}

/// The schedule of the built-in weights. Play gets deeper and steps smaller, and after each
/// depth one long round makes the most of its games.
pub fn standard(rules: Rules) -> Vec<Stage> {
    let stage = |rounds, nodes, rate, reuse| Stage { rounds, nodes, rate, reuse };
    if rules.is_classic() {
        vec![
            stage(30, 400, 0.002, 40),
            stage(1, 400, 0.002, 600),
            stage(50, 700, 0.001, 30),
            stage(1, 700, 0.0015, 1600),
            stage(100, 1100, 0.0006, 20),
            stage(1, 1100, 0.0015, 5000),
        ]
    } else {
        vec![stage(37, 400, 0.002, 64)]
    }
}

impl FromStr for Stage {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let [rounds, nodes, rate, reuse] = text.split(':').collect::<Vec<_>>()[..] else {
            bail!("expected ROUNDS:NODES:RATE:REUSE");
        };
        Ok(Self {
            rounds: rounds.parse()?,
            nodes: nodes.parse()?,
            rate: rate.parse()?,
            reuse: reuse.parse()?,
        })
    }
}
