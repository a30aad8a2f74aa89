//! Nothing of a forgotten person is left, and nothing of anyone else's goes.

use agon::{
    model::{Contest, GameId, Look, Name, OldBoards, Player, Preferences, Reminders, UserId},
    rules::{Record, Side},
    store::{Store, StoreError},
};

use crate::{raw, scene::*, support::TestDatabase};

/// Puts Zed in every table. Games 1 and 2 are against Ann.
async fn meet_zed(store: &Store) -> Result<(), StoreError> {
    won_by_white(store, channel(1), [ZED, ANN]).await;
    won_by_white(store, thread(2, channel(1)), [ANN, ZED]).await;
    let against_bot = won_by_white(store, direct(987_654), [ZED, UserId::BOT]).await;
    store.save_review(against_bot.id(), &[]).await?;
    let mut import = Contest::import(channel(1), ZED, against_bot.record(), minute(3));
    store.create(&mut import, None).await?;
    store.save_challenge(&challenge(71, ZED, None)).await?;
    store.save_challenge(&challenge(72, ANN, Some(ZED))).await?;
    let look = Look { old_boards: OldBoards::Delete, ..Look::default() };
    store.save_look(direct(987_654).channel, look).await?;
    let preferences = Preferences { reminders: Reminders::Off, ..Preferences::default() };
    store.save_preferences(ZED, &preferences, minute(3)).await
}

fn marks() -> [String; 3] {
    [ZED.to_string(), person(ZED).name.as_str().into(), direct(987_654).channel.to_string()]
}

#[tokio::test]
async fn no_table_holds_a_forgotten_person_and_opponents_keep_their_games() {
    let database = TestDatabase::new().await;
    let store = database.open().await;
    meet_zed(&store).await.unwrap();
    let marks_left = async || {
        let dump = format!("{:?}", raw::dump(&database).await);
        marks().map(|mark| dump.contains(&mark))
    };
    assert_eq!(marks_left().await, [true; 3]);
    let (before, standing) = (game(&store, 1).await, store.rank(GUILD, ANN).await.unwrap());

    store.forget(ZED).await.unwrap();
    assert_eq!(marks_left().await, [false; 3]);
    assert_eq!(store.review(GameId(3)).await.unwrap(), None);
    assert_eq!(listed(&store, Some(ANN), None).await, [2, 1]);
    assert_eq!(listed(&store, None, Some(channel(1))).await, [2, 1]);
    let after = game(&store, 1).await;
    assert_eq!(after.player(Side::White), &Player::Stranger(Name::default()));
    assert_eq!(after.player(Side::Black), &player(ANN));
    assert_eq!((after.game, after.heading.ending), (before.game, before.heading.ending));
    assert_eq!(store.rank(GUILD, ANN).await.unwrap().unwrap().1, standing.unwrap().1);

    store.forget(ANN).await.unwrap();
    assert!(raw::dump(&database).await["games"].is_empty(), "nobody is left to keep them for");
}

#[tokio::test]
async fn no_byte_of_a_sqlite_store_holds_a_forgotten_person() {
    let database = TestDatabase::sqlite();
    let store = database.open().await;
    meet_zed(&store).await.unwrap();
    // Enough for pages to split and be rebalanced, which copies rows about.
    for number in 0..150 {
        let other = UserId(ZED.0 + [-1, 1][number as usize % 2] * (number + 1));
        won_by_white(&store, channel(number % 7), [ZED, other]).await;
        won_by_white(&store, channel(number % 5), [other, ANN]).await;
    }
    let mut marks = marks().map(String::into_bytes).to_vec();
    marks.push(ZED.0.to_be_bytes().into());
    let copies = || {
        let bytes = raw::files(&database).into_values().collect::<Vec<_>>().concat();
        let count = |mark: &Vec<u8>| bytes.windows(mark.len()).filter(|it| it == mark).count();
        marks.iter().map(count).collect::<Vec<_>>()
    };
    assert!(copies()[1] > 150);

    store.forget(ZED).await.unwrap();
    assert_eq!(copies(), [0; 4]);
}

#[tokio::test]
async fn a_game_begun_meanwhile_stops_the_forgetting() {
    let database = TestDatabase::new().await;
    let store = database.open().await;
    meet_zed(&store).await.unwrap();
    under_way(&store, channel(1), [ANN, ZED]).await;
    let before = raw::dump(&database).await;
    assert!(matches!(store.forget(ZED).await, Err(StoreError::Conflict)));
    assert_eq!(raw::dump(&database).await, before);
}

#[tokio::test]
async fn someone_elses_import_is_only_names_and_stays() {
    let database = TestDatabase::new().await;
    let store = database.open().await;
    let record = Record::from_bytes(b"[White \"Zedekiah\"]\n\n1. f1-f2").unwrap();
    let mut import = Contest::import(channel(1), ANN, record, minute(0));
    store.create(&mut import, None).await.unwrap();
    store.forget(ZED).await.unwrap();
    assert_eq!(game(&store, 1).await, import);
}
