//! Typed moves in many channels at once, faster and faster until the bot falls behind.
//!
//! Moves arrive at random and never wait for replies. Each is timed from when it should have been
//! sent, so a stall counts against every move that it holds up.

use std::time::{Duration, Instant};

use agon::model::Terms;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::task::JoinSet;

use crate::{
    report::{self, Targets},
    samples::percentile,
    script::{RULE_SETS, Script},
    stage::Stage,
    table::Table,
};

const CHANNELS: usize = 256;
const SECONDS_AT_EACH_RATE: usize = 4;
const LIMIT_MILLISECONDS: f64 = 50.0;

pub async fn run(stage: &Stage, targets: &mut Targets) {
    let mut tables = Vec::new();
    for index in 0..CHANNELS {
        let script = Script::random(RULE_SETS[index % 2], 20, 180, index as u64);
        tables.push(Table::apart(stage, script));
        tables[index].begin(&Terms::default()).await;
    }
    report::heading(["Moves a second", "Median, ms", "99th, ms", "CPU a move, ms"]);
    let mut sustained = 0;
    for rate in (200..=2000).step_by(200) {
        let before = stage.gauge().cpu();
        let latencies = play_at(rate, &mut tables).await;
        stage.settle().await;
        let cpu = (stage.gauge().cpu() - before).as_secs_f64() * 1e3 / latencies.len() as f64;
        let [median, slowest] = [50, 99].map(|percent| percentile(percent, latencies.clone()));
        report::row(rate, [median, slowest, cpu]);
        if slowest > LIMIT_MILLISECONDS {
            break;
        }
        sustained = rate;
    }
    for table in &tables {
        table.assert_in_step().await;
    }
    targets.at_least("Moves a second with 99% answered in 50 ms", 300.0, sustained as f64);
}

async fn play_at(rate: usize, tables: &mut [Table<'_>]) -> Vec<Duration> {
    let mut dice = StdRng::seed_from_u64(rate as u64);
    let (mut due, mut replies) = (Instant::now(), JoinSet::new());
    for index in 0..rate * SECONDS_AT_EACH_RATE {
        due += Duration::from_secs_f64(-(1.0 - dice.random::<f64>()).ln() / rate as f64);
        tokio::time::sleep_until(due.into()).await;
        let table = &mut tables[index % CHANNELS];
        let (discord, said) = (table.stage.discord.clone(), table.type_move());
        replies.spawn(async move { discord.post_after(&said).await.at - due });
    }
    replies.join_all().await
}
