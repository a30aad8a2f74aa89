//! `agon backup`, and restoring what it wrote.

use std::fs;

use sqlx::{Connection, Executor, SqliteConnection, sqlite::SqliteConnectOptions};

use crate::{
    folder::{Folder, assert_says},
    standin::{BotProcess, StandIn},
};

#[tokio::test]
async fn a_backup_of_a_running_bot_restores_its_game() {
    let discord = StandIn::start().await;
    let mut bot = BotProcess::new(&discord);
    bot.start().await;
    let (ann, bob, hall) = (discord.user("ann"), discord.user("bob"), discord.channel("hall"));
    let options = [("opponent", bob.into()), ("side", "white".into())];
    let challenge = discord.slash(ann, hall, "challenge", &options).reply().await;
    discord.click(bob, &challenge, "Accept").reply().await;
    let play = async |player, step: &str| {
        discord.slash(player, hall, "move", &[("move", step.into())]).reply().await.content
    };
    play(ann, "f1 f2").await;

    let url = format!("sqlite://{}", bot.database_path().display());
    let vault = Folder::new().env("DATABASE_URL", &url);
    assert_says(&vault.run("backup monday.db", ""), &["Backed up", "monday.db"]);
    assert_eq!(vault.files(), ["monday.db"]);
    assert_says(&play(bob, "f11 f10").await, &["played `f11-f10`"]);

    // As docs/operating.md says to restore, after the worst kind of stop.
    bot.kill().await;
    for file in ["agon.db", "agon.db-wal", "agon.db-shm"] {
        fs::remove_file(bot.folder().join(file)).unwrap();
    }
    fs::copy(vault.path("monday.db"), bot.database_path()).unwrap();
    bot.start().await;
    assert_says(&play(bob, "f11 g10").await, &["played `f11-g10`"]);
    assert_says(&play(ann, "f2 f3").await, &["played `f2-f3`"]);
}

#[test]
fn a_backup_overwrites_nothing_and_makes_no_store() {
    let folder = Folder::new().with("taken.db", "precious");
    assert_says(&folder.refusal("backup copy.db"), &["no SQLite store at agon.db"]);
    folder.run("play", "");
    assert_says(&folder.refusal("backup taken.db"), &["taken.db exists already"]);
    assert_eq!(folder.read("taken.db"), b"precious");
    assert_says(&folder.refusal("backup nope/copy.db"), &["nope/copy.db", "No such file"]);

    let folder = folder.env("DATABASE_URL", "postgres://127.0.0.1:0/agon");
    assert_says(&folder.refusal("backup copy.db"), &["pg_dump"]);
}

#[tokio::test]
async fn another_programs_database_is_neither_copied_nor_changed() {
    let folder = Folder::new();
    let options = SqliteConnectOptions::new().filename(folder.path("agon.db"));
    let mut other = SqliteConnection::connect_with(&options.create_if_missing(true)).await.unwrap();
    other.execute("CREATE TABLE notes (text TEXT)").await.unwrap();
    other.close().await.unwrap();
    let before = folder.read("agon.db");

    assert_says(&folder.refusal("backup copy.db"), &["agon.db is not a store of Agon games"]);
    let folder = folder.env("DATABASE_URL", "postgres://127.0.0.1:0/agon");
    assert_says(&folder.refusal("transfer agon.db"), &["agon.db is not a store of Agon games"]);
    assert!(folder.read("agon.db") == before);
}
