//! What one person may ask for.

use agon::club::LimitSettings;

use crate::{
    harness::{Table, assert_says, assert_whispers},
    standin::Options,
    support::sample_game,
};

async fn limited_table() -> Table {
    Table::with(Options::default(), LimitSettings::default()).await
}

#[tokio::test]
async fn a_whole_game_at_machine_speed_is_within_the_limits() {
    let game = sample_game("classic", "formation");
    assert_says(&limited_table().await.follow(&game, game.actions().len()).await, "wins");
}

#[tokio::test]
async fn flooding_is_refused_for_a_while_and_only_for_the_flooder() {
    let table = limited_table().await;
    table.begin(&[]).await;
    for _ in 0..30 {
        assert!(!table.slash(table.cat, "board", &[]).await.private);
    }
    assert_whispers(&table.slash(table.cat, "board", &[]).await, "Try again in 5 s");
    assert!(!table.slash(table.bob, "board", &[]).await.private);
    table.wait("4s").await;
    assert!(!table.slash(table.cat, "board", &[]).await.private);
}

#[tokio::test]
async fn a_stream_of_bad_moves_ends_in_one_warning_and_a_good_move_still_plays() {
    let table = limited_table().await;
    table.begin(&[]).await;
    let posts = table.discord.posts(table.channel).len();
    for _ in 0..100 {
        table.discord.say(table.ann, table.channel, "f6 f7");
    }
    table.slash(table.cat, "help", &[]).await;
    assert_says(&table.newest().await, "too fast");
    assert_eq!(table.discord.posts(table.channel).len() - posts, 30);
    table.play("f1-f2").await;
}

#[tokio::test]
async fn challenges_stop_pinging_the_same_person() {
    let table = limited_table().await;
    for _ in 0..10 {
        table.slash(table.ann, "challenge", &[("opponent", table.bob.into())]).await;
    }
    assert_eq!(table.discord.ping_count(table.bob), 3);
    assert_says(&table.newest().await, "No notification this time");
    assert_eq!(
        table.slash(table.ann, "challenge", &[("opponent", table.cat.into())]).await.pings,
        [table.cat]
    );
}

#[tokio::test]
async fn heavy_work_is_rationed() {
    let table = limited_table().await;
    table.begin(&[]).await;
    for _ in 0..20 {
        assert_eq!(table.slash(table.cat, "replay", &[]).await.files.len(), 1);
    }
    assert_whispers(&table.slash(table.cat, "review", &[]).await, "too fast");
}
