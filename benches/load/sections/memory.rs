//! Resident memory over 100,000 events, of which a tenth are moves. New people and channels keep
//! arriving, so anything kept for each of them would show.

use agon::model::Terms;
use futures::{StreamExt, stream};

use crate::{
    report::{self, Targets},
    script::{RULE_SETS, Script},
    stage::Stage,
    table::Table,
};

const STRETCHES: usize = 10;
const GAMES_A_STRETCH: usize = 40;
const MOVES_A_GAME: usize = 25;
const EVENTS_A_MOVE: usize = 10;
const GAMES_AT_ONCE: usize = 8;

pub async fn run(stage: &Stage, targets: &mut Targets) {
    report::heading(["Events", "Resident, MB"]);
    let mut sizes = Vec::new();
    for stretch in 1..=STRETCHES {
        let games = stream::iter(0..GAMES_A_STRETCH).map(|game| stretch * GAMES_A_STRETCH + game);
        games.for_each_concurrent(GAMES_AT_ONCE, |seed| play(stage, seed)).await;
        stage.settle().await;
        sizes.push(stage.gauge().resident_megabytes());
        report::row(
            stretch * GAMES_A_STRETCH * MOVES_A_GAME * EVENTS_A_MOVE,
            sizes.last().copied(),
        );
    }
    let growth = sizes[STRETCHES - 1] / sizes[0];
    targets.at_most("Memory after 100,000 events ÷ after 10,000", 1.1, growth);
}

async fn play(stage: &Stage, seed: usize) {
    let script = Script::random(RULE_SETS[seed % 2], 20, MOVES_A_GAME, seed as u64);
    let (mut table, discord) = (Table::apart(stage, script), &stage.discord);
    table.store(&Terms::default()).await;
    for turn in 0..MOVES_A_GAME {
        let (who, channel) = (table.mover(), table.channel);
        let question = discord.slash(who, channel, "resign", &[]).reply().await;
        discord.click(who, &question, "Keep playing").reply().await;
        for command in ["games", "plan", ["help", "history", "settings"][turn % 3]] {
            discord.slash(who, channel, command, &[]).reply().await;
        }
        let action = table.script.upcoming().to_string();
        for typed in (0..4).map(|length| &action[..length]) {
            discord.autocomplete(who, channel, "move", ("move", typed), &[]).callback().await;
        }
        discord.post_after(&table.type_move()).await;
    }
    table.assert_in_step().await;
}
