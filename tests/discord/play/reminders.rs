//! Reminders, warnings and the settings that govern them.

use crate::harness::{Table, assert_says, assert_whispers};

/// The hours, counted from now, in which Ann is pinged.
async fn hours_of_pings(table: &Table, hours: usize, step: usize) -> Vec<usize> {
    let mut pinged = Vec::new();
    for hour in (step..=hours).step_by(step) {
        let before = table.discord.ping_count(table.ann);
        table.wait(&format!("{step}h")).await;
        pinged.extend(std::iter::repeat_n(hour, table.discord.ping_count(table.ann) - before));
    }
    pinged
}

#[tokio::test]
async fn reminders_come_after_a_day_then_less_often_then_no_more() {
    let mut table = Table::new().await;
    table.begin(&[]).await;
    let board = table.play("f1-f2 f11-f10").await;
    table.restart().await;
    assert_eq!(hours_of_pings(&table, 24 * 40, 12).await, [1, 3, 7, 15].map(|day| day * 24));

    let reminder = table.newest().await;
    assert_says(&reminder, "A reminder");
    assert_ne!(
        reminder.file().bytes,
        board.file().bytes,
        "a reminder adds the last moves as arrows"
    );
    table.play("f2-f3 f10-f9").await;
    assert_eq!(hours_of_pings(&table, 48, 12).await, [24]);
}

#[tokio::test]
async fn a_new_interval_applies_to_the_turn_under_way_and_off_means_off() {
    let table = Table::new().await;
    table.begin(&[("clock", "5d".into())]).await;
    let page = table.slash(table.ann, "settings", &[("reminders", "2 hours".into())]).await;
    assert_whispers(&page, "after 2h");
    assert_eq!(hours_of_pings(&table, 7, 1).await, [2, 6]);
    assert_says(&table.pick(table.ann, &page, "Off").await, "Reminders: off");
    assert!(hours_of_pings(&table, 112, 4).await.is_empty());
}

#[tokio::test]
async fn quiet_hours_are_kept_in_the_persons_own_time_zone() {
    let table = Table::new().await;
    assert_whispers(
        &table.slash(table.ann, "settings", &[("quiet", "22-9".into())]).await,
        "time zone",
    );
    let options = [("quiet", "10pm to 9am".into()), ("timezone", "new york".into())];
    assert_whispers(
        &table.slash(table.ann, "settings", &options).await,
        "22:00-09:00 in America/New",
    );
    table.begin(&[]).await;
    // The day is up at seven in the morning there.
    assert_eq!(hours_of_pings(&table, 30, 1).await, [26]);
}

#[tokio::test]
async fn one_warning_comes_before_a_deadline() {
    let table = Table::new().await;
    table.begin(&[("clock", "10h/move".into())]).await;
    assert_eq!(hours_of_pings(&table, 9, 1).await, [8]);
    assert_says(&table.newest().await, "Time is running short");
}

#[tokio::test]
async fn a_warning_that_would_fall_in_the_night_comes_the_evening_before() {
    let table = Table::new().await;
    table
        .slash(
            table.ann,
            "settings",
            &[("quiet", "22:00-08:00".into()), ("timezone", "London".into())],
        )
        .await;
    table.begin(&[("clock", "15h/move".into())]).await;
    assert_eq!(hours_of_pings(&table, 14, 1).await, [10]);
}

#[tokio::test]
async fn a_bad_setting_changes_none() {
    let table = Table::new().await;
    let options = [("reminders", "2d".into()), ("timezone", "Atlantis".into())];
    assert_whispers(
        &table.slash(table.ann, "settings", &options).await,
        "\"Atlantis\" is not a time zone",
    );
    assert_whispers(&table.slash(table.ann, "settings", &[]).await, "after 1d");
}

#[tokio::test]
async fn after_a_pause_the_wait_for_a_reminder_starts_again() {
    let table = Table::new().await;
    let board = table.begin(&[("clock", "30d".into())]).await;
    let asked = table.click(table.ann, &board, "Pause").await;
    let paused = table.click(table.bob, &asked, "Accept").await;
    table.wait("5d").await;
    table.click(table.bob, &paused, "Resume").await;
    table.settle().await;
    assert_says(&table.newest().await, "restarted the clock");
    assert_eq!(hours_of_pings(&table, 36, 12).await, [24]);
}

#[tokio::test]
async fn every_setting_takes_the_same_words_for_off() {
    let table = Table::new().await;
    for word in ["Off", "none", "never"] {
        let options = [("reminders", word.into()), ("quiet", word.into())];
        assert_whispers(&table.slash(table.ann, "settings", &options).await, "Reminders: off");
    }
}
