//! Games in threads, and `/games`.

use serenity::all::Permissions;

use crate::{
    harness::{Table, assert_says, assert_whispers},
    standin::{ChannelKind, Fault},
};

#[tokio::test]
async fn a_channel_hosts_many_games_in_threads_which_archiving_does_not_stop() {
    let mut table = Table::new().await;
    let hall = table.channel;
    for _ in 0..2 {
        table.begin(&[("thread", true.into())]).await;
    }
    let threads = table.discord.threads(hall);
    assert_eq!(
        (threads.len(), threads[0].kind, threads[0].name.as_str()),
        (2, ChannelKind::PublicThread, "Agon: Ann v Bob")
    );
    assert_says(&table.newest().await, &format!("game 2 in <#{}>", threads[1].id));

    table.channel = threads[0].id;
    table.play("f1-f2").await;
    table.discord.archive(table.channel);
    table.wait("1d").await;
    assert_says(&table.newest().await, "A reminder");
    table.play("f11-f10").await;
}

#[tokio::test]
async fn a_busy_channel_offers_a_thread() {
    let mut table = Table::new().await;
    let waiting = table.slash(table.cat, "challenge", &[]).await;
    table.begin(&[]).await;

    let busy = table.click(table.bob, &waiting, "Accept").await;
    assert_whispers(&busy, "Game 1 is already being played here");
    table.click(table.bob, &busy, "Accept in a new thread").await;

    let busy = table.slash(table.cat, "challenge", &[("level", 1.into())]).await;
    table.click(table.cat, &busy, "Start in a new thread").await;
    table.discord.post_after_where(&busy, |post| post.content.contains("game 3 in <#")).await;
    assert_whispers(
        &table.click(table.cat, &busy, "Start in a new thread").await,
        "already been answered",
    );
    let threads = table.discord.threads(table.channel);
    assert_eq!(threads.len(), 2);

    table.channel = threads[0].id;
    let no_room = table.slash(table.ann, "challenge", &[("thread", true.into())]).await;
    assert_whispers(&no_room, "another channel");
    assert!(no_room.buttons().is_empty());
}

#[tokio::test]
async fn a_thread_that_cannot_be_made_names_the_permission_and_keeps_the_challenge() {
    let table = Table::new().await;
    table.discord.deny(table.channel, Permissions::CREATE_PUBLIC_THREADS);
    let challenge = table.slash(table.ann, "challenge", &[("thread", true.into())]).await;
    assert_whispers(&table.click(table.bob, &challenge, "Accept").await, "Create Public Threads");
    table.discord.allow(table.channel, Permissions::CREATE_PUBLIC_THREADS);
    assert_says(&table.click(table.bob, &challenge, "Accept").await, "playing game 1");
}

#[tokio::test]
async fn games_lists_those_waiting_for_you_first() {
    let mut table = Table::new().await;
    assert_whispers(&table.slash(table.bob, "games", &[]).await, "no live games");
    table.begin(&[]).await;
    table.channel = table.discord.channel("annex");
    table.begin(&[]).await;
    table.play("f1-f2").await;
    let list = table.slash(table.bob, "games", &[]).await;
    assert!(
        list.content
            .starts_with(&format!("Game 2 against Ann in <#{}> · **your move**", table.channel))
    );
    assert_whispers(&list, "\nGame 1 against Ann");
}

#[tokio::test]
async fn a_channels_own_game_is_its_default_even_after_one_in_a_thread() {
    let table = Table::new().await;
    table.quick_game(table.bob).await;
    table.begin(&[("thread", true.into())]).await;
    assert_eq!(table.slash(table.cat, "export", &[]).await.file().name, "agon-1.agon");
}

#[tokio::test]
async fn the_offer_of_a_thread_can_be_taken_up_again_after_a_failure() {
    let table = Table::new().await;
    table.begin(&[]).await;
    let busy = table.slash(table.cat, "challenge", &[("level", 1.into())]).await;
    table.discord.inject(Fault::on("POST .*/threads").status(500));
    assert_whispers(&table.click(table.cat, &busy, "Start in a new thread").await, "try again");
    table.click(table.cat, &busy, "Start in a new thread").await;
    assert_eq!(table.discord.threads(table.channel).len(), 1);
}
