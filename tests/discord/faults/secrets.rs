//! Tokens, passwords and chat reach no log, message or row.

use std::net::Ipv4Addr;

use agon::club::{SystemTime, Time};
use itertools::Itertools;
use tokio::net::TcpListener;
use url::Url;

use super::staging::{Planted, patient, person, posting, reading, set_outage, stored};
use crate::{
    standin::{BotProcess, Fault, StandIn, TOKEN},
    support::TestDatabase,
};

const CHAT: &str = "marmalade";
const PASSWORD: &str = "correct-horse";

#[tokio::test]
async fn no_secret_shows_at_debug_level_whatever_fails() {
    let (discord, database) = (StandIn::start_with(patient()).await, TestDatabase::new().await);
    let (store, hall) = (database.open().await, discord.channel("hall"));
    let [ann, bob] = ["Ann", "Bob"].map(|name| discord.user(name));
    let game = Planted::new(&discord, hall, [ann, bob].map(person));
    game.save(&discord, &store, SystemTime.now()).await;
    // A server that trusts its users ignores a password, and a file's URL takes none.
    let mut url: Url = database.url().parse().unwrap();
    let password = url.password().unwrap_or(PASSWORD).to_owned();
    url.set_password(Some(&password)).ok();
    let mut bot = BotProcess::new(&discord).env("DATABASE_URL", url.as_str());
    bot = bot.config("log.level = 'debug'");

    discord.say(ann, hall, CHAT);
    discord.say_unreadable(bob, hall);
    discord.inject(Fault::on(&reading(hall)).cut());
    bot.start().await;
    discord.say(bob, hall, CHAT);
    discord.inject(Fault::on("POST /interactions/").cut().times(5));
    discord.inject(Fault::on(&posting(hall)).cut());
    discord.slash(ann, hall, "move", &[("move", "f1 f2".into())]);
    discord.next_post(hall).await;
    discord.slash(bob, hall, "help", &[]).expire();
    set_outage(&database, true).await;
    discord.slash(bob, hall, "board", &[]).reply().await;
    set_outage(&database, false).await;
    assert!(bot.terminate().await.success());

    let log = bot.log();
    assert!(log.contains("could not be answered") && log.contains("a request failed"), "{log}");
    let own = discord.messages(hall).into_iter().filter(|message| message.author == discord.bot());
    let shown = own.map(|message| message.text()).join("\n");
    let everything = format!("{log}{shown}{:?}", stored(&store, hall).await);
    for secret in [TOKEN, "interaction-token", &password, CHAT] {
        assert!(!everything.contains(secret), "{secret} is in:\n{everything}");
    }
}

#[tokio::test]
async fn a_database_that_hangs_up_or_is_mistyped_is_reported_without_its_password() {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move { while listener.accept().await.is_ok() {} });
    let discord = StandIn::start().await;
    for (url, cause) in [
        (format!("postgres://agon:{PASSWORD}@{address}/agon"), "could not open the store"),
        (format!("postgres://agon:{PASSWORD}@{address}/agon?sslmode=no"), "DATABASE_URL"),
    ] {
        let mut bot = BotProcess::new(&discord).env("DATABASE_URL", &url);
        bot.spawn();
        assert!(!bot.exit().await.success());
        assert!(bot.log().contains(cause) && !bot.log().contains(PASSWORD), "{}", bot.log());
    }
}
