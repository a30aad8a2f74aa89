//! The engine's queue delays nobody who is not waiting for the engine.

use agon::{club::Time, model::Shards};

use super::staging::{Planted, bot, person, table};
use crate::harness::assert_says;

#[tokio::test]
async fn with_fifty_games_waiting_on_the_bot_a_move_elsewhere_is_answered_first() {
    let mut table = table().await;
    table.stop_bot().await;
    for _ in 0..50 {
        let players = [bot(5), person(table.discord.user("Rival"))];
        let game = Planted::new(&table.discord, table.discord.channel("board"), players);
        game.save_at(&table).await;
    }
    Planted::at(&table, table.channel).save_at(&table).await;
    table.start_bot().await;
    // A game joins the engine's queue as soon as its channel has been read back.
    table.discord.wait_for_requests("GET /channels", 51).await;

    let board = table.slash(table.ann, "move", &[("move", "f1 f2".into())]).await;
    assert_says(&board, "played `f1-f2`");
    let waiting = table.store.due_games(&Shards::all(1), table.time.now()).await.unwrap();
    assert!(waiting.len() > 25, "only {} games were still waiting", waiting.len());
}
