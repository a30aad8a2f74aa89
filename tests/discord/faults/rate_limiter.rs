//! serenity's own rate limiter, which production uses and a proxy switches off.

use std::{sync::Arc, time::Duration};

use agon::discord::Connection;

use super::staging::{another_bot, eventually, posting, posts_saying, table};
use crate::{
    harness::{Bot, TestTime, assert_says},
    standin::Fault,
};

#[tokio::test]
async fn the_limiter_waits_out_429s_and_keeps_no_bucket_for_an_interaction_or_an_idle_channel() {
    let mut table = table().await;
    table.stop_bot().await;
    // This client takes every name to mean the stand-in, which also names the gateway.
    let client = table.discord.tls_client_builder().await;
    let connection = Connection { api_base: None, client, ..Bot::connection(&table.discord) };
    let bot = another_bot(&table, connection, Arc::<TestTime>::clone(&table.time)).await;
    table.begin(&[]).await;

    // More refusals in a row than the bot's own retries would get past.
    let limited = Fault::on(&posting(table.channel)).rate_limit(Duration::from_millis(20));
    table.discord.inject(limited.times(8));
    assert_says(&table.say(table.ann, "f1 f2").await, "played `f1-f2`");
    assert_eq!(table.discord.faults_fired(), 8);
    assert_eq!(posts_saying(&table, " played `").await.len(), 1);

    let buckets = &bot.metrics.rate_limit_buckets;
    for _ in 0..60 {
        table.slash(table.cat, "help", &[]).await;
    }
    buckets.set(-1);
    eventually("the buckets are counted again", async || buckets.get() >= 0).await;
    assert!(buckets.get() < 12, "{} buckets", buckets.get());
    eventually("the idle buckets are dropped", async || buckets.get() == 0).await;
}
