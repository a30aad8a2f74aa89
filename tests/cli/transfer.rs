//! `agon transfer`.

use crate::{
    folder::{Folder, assert_says},
    support::TestDatabase,
};

#[test]
fn a_transfer_needs_a_server_to_copy_into_and_a_store_to_copy() {
    let folder = Folder::new();
    assert_says(&folder.refusal("transfer old.db"), &["set DATABASE_URL", "PostgreSQL"]);
    let folder = folder.env("DATABASE_URL", "postgres://127.0.0.1:0/agon");
    assert_says(&folder.refusal("transfer old.db"), &["no SQLite store at old.db"]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL, which .ci/run starts"]
async fn a_game_goes_on_in_postgres_and_is_not_copied_twice() {
    let (folder, server) = (Folder::new(), TestDatabase::new().await);
    folder.run("play --two-players", "f1 f2");
    let folder = folder.env("DATABASE_URL", server.url());
    assert_says(&folder.run("transfer agon.db", ""), &["compared every row", "Games: 1"]);
    assert_says(&folder.run("play", "f11 f10"), &["Resuming game 1", "Player 2 played f11-f10"]);

    assert_says(&folder.refusal("transfer agon.db"), &["nothing was copied", "already holds"]);
    assert_says(&folder.run("play", ""), &["Last: f11-f10"]);
}
