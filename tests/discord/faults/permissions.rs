//! A missing permission is named, and the game goes on.

use serenity::all::Permissions;

use super::staging::{game, posts_saying};
use crate::harness::assert_says;

#[tokio::test]
async fn without_attach_files_the_board_comes_as_text() {
    let table = game().await;
    table.discord.deny(table.channel, Permissions::ATTACH_FILES);
    let typed = table.say(table.ann, "f1 f2").await;
    let commanded = table.slash(table.bob, "move", &[("move", "f11 f10".into())]).await;
    for (board, next) in [(typed, table.bob), (commanded, table.ann)] {
        assert_says(&board, "```");
        assert_says(&board, "Attach Files");
        assert!(board.files.is_empty() && !board.buttons().is_empty());
        assert_eq!(board.pings, [next]);
    }
    table.discord.allow(table.channel, Permissions::ATTACH_FILES);
    assert_eq!(table.say(table.ann, "f2 f3").await.files.len(), 1);
}

#[tokio::test]
async fn without_send_messages_both_players_are_told_once_and_commands_still_work() {
    let table = game().await;
    table.discord.deny(table.channel, Permissions::SEND_MESSAGES);
    table.discord.say(table.ann, table.channel, "f1 f2");
    table.discord.say(table.bob, table.channel, "f11 f10");
    assert!(posts_saying(&table, " played `").await.is_empty());
    let board = table.slash(table.ann, "move", &[("move", "f2 f3".into())]).await;
    assert_says(&board, "Send Messages");

    table.discord.say(table.bob, table.channel, "f10 f9");
    assert!(posts_saying(&table, "played `f10-f9`").await.is_empty());
    assert_eq!(table.moves().await, "f1-f2 f11-f10 f2-f3 f10-f9");
    for player in [table.ann, table.bob] {
        let [note] = &table.discord.posts(table.discord.dm(player))[..] else { panic!("not once") };
        assert_says(note, "Send Messages");
    }
}

#[tokio::test]
async fn without_history_a_refusal_still_arrives_and_the_permission_is_named() {
    let mut table = game().await;
    table.discord.deny(table.channel, Permissions::READ_MESSAGE_HISTORY);
    table.restart().await;
    assert_says(&table.say(table.bob, "f11 f10").await, "not your turn");
    assert_says(&table.slash(table.ann, "board", &[]).await, "Read Message History");
}

#[tokio::test]
async fn a_channel_that_the_bot_cannot_see_is_still_played_by_command() {
    let mut table = game().await;
    table.discord.deny(table.channel, Permissions::VIEW_CHANNEL);
    table.restart().await;
    let board = table.slash(table.ann, "move", &[("move", "f1 f2".into())]).await;
    assert_says(&board, "played `f1-f2`");
    assert_says(&board, "View Channel");
}
