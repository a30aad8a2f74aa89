//! However Discord fails, a board is posted once.

use std::time::Duration;

use agon::rules::Side;
use itertools::Itertools;

use super::staging::{Planted, eventually, game, posting, posts_saying, stored};
use crate::{
    harness::{assert_says, span},
    standin::Fault,
    support::sample_game,
};

const CALLBACK: &str = "POST /interactions/";

fn mishaps(pattern: &str) -> [Fault; 5] {
    [
        Fault::on(pattern).rate_limit(Duration::from_millis(50)),
        Fault::on(pattern).status(502).times(2),
        Fault::on(pattern).cut(),
        Fault::on(pattern).cut().after_effect().times(2),
        Fault::on(pattern).status(500).after_effect(),
    ]
}

#[tokio::test]
async fn a_board_is_posted_once_after_a_429_a_5xx_a_cut_or_a_lost_answer() {
    let (table, script) = (game().await, sample_game("classic", "formation"));
    let typed = mishaps(&posting(table.channel)).map(|fault| (fault, false));
    let commanded = mishaps(CALLBACK).map(|fault| (fault, true));
    for (ply, (fault, by_command)) in typed.into_iter().chain(commanded).enumerate() {
        let (turn, text) = (script.positions()[ply].turn(), script.actions()[ply].to_string());
        table.discord.inject(fault);
        let board = match by_command {
            true => {
                table.slash(table.player(turn), "move", &[("move", text.as_str().into())]).await
            }
            false => table.say(table.player(turn), &text).await,
        };
        assert_eq!(board.pings, [table.player(!turn)]);
        table.settle().await;
        assert_eq!(posts_saying(&table, " played `").await.len(), ply + 1);
    }
    assert_eq!(table.discord.faults_fired(), 14);
}

#[tokio::test]
async fn a_send_that_is_never_answered_times_out_and_holds_up_no_other_channel() {
    let table = game().await;
    let (discord, annex) = (&table.discord, table.discord.channel("annex"));
    Planted::at(&table, annex).save_at(&table).await;
    discord.inject(Fault::on(&posting(table.channel)).hang());
    let stuck = discord.say(table.ann, table.channel, "f1 f2");
    eventually("the post hangs", async || discord.faults_fired() == 1).await;

    let elsewhere = discord.post_after(&discord.say(table.ann, annex, "f1 f2")).await;
    assert!(elsewhere.id < discord.post_after(&stuck).await.id);
    assert_eq!(posts_saying(&table, " played `").await.len(), 1);
}

#[tokio::test]
async fn moves_made_during_an_outage_of_discord_arrive_unprompted_as_one_board() {
    let table = game().await;
    table.discord.inject(Fault::on(&posting(table.channel)).status(503).always());
    table.discord.say(table.ann, table.channel, "f1 f2");
    table.discord.say(table.bob, table.channel, "f11 f10");
    assert!(posts_saying(&table, " played `").await.is_empty());

    table.discord.clear_faults();
    table.wait("5s").await;
    let [board] = &posts_saying(&table, " played `").await[..] else { panic!("not one board") };
    assert_says(board, "played `f1-f2`");
    assert_says(board, "played `f11-f10`");
    assert_eq!(board.pings, [table.ann]);
}

#[tokio::test]
async fn a_move_whose_token_has_expired_is_still_shown_in_the_channel() {
    let table = game().await;
    let command =
        table.discord.slash(table.ann, table.channel, "move", &[("move", "f1 f2".into())]);
    command.expire();
    let boards = posts_saying(&table, "played `f1-f2`").await;
    assert_eq!(boards.iter().map(|board| &board.pings[..]).collect_vec(), [[table.bob]]);
    assert_eq!(table.discord.requests(&command.id.to_string()).len(), 1, "a dead token is let be");
}

#[tokio::test]
async fn a_board_that_a_refused_token_held_back_is_posted_at_the_next_start() {
    let mut table = game().await;
    table.discord.inject(Fault::on(&posting(table.channel)).status(401).always());
    table.discord.say(table.ann, table.channel, "f1 f2");
    assert!(posts_saying(&table, " played `").await.is_empty());
    assert_eq!(table.discord.faults_fired(), 1);

    table.stop_bot().await;
    table.discord.clear_faults();
    table.time.advance(span("1m"));
    table.start_bot().await;
    assert_eq!(posts_saying(&table, "played `f1-f2`").await.len(), 1);
    assert_eq!(stored(&table.store, table.channel).await.turn(), Side::Black);
}

#[tokio::test]
async fn a_board_whose_picture_is_refused_comes_as_text() {
    let table = game().await;
    table.discord.inject(Fault::on(&posting(table.channel)).error(400, 20009));
    let board = table.say(table.ann, "f1 f2").await;
    assert_says(&board, "```");
    assert_eq!(board.pings, [table.bob]);
}
