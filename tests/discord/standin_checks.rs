//! Checks on the stand-in itself, with a bare serenity client in place of the bot.
//!
//! serenity silently drops an event that it cannot parse, so every kind of event is awaited here.

mod gateway;
mod interactions;
mod rest;

use std::time::Duration;

use serenity::all::*;
use tokio::{sync::mpsc, task::JoinHandle};

use crate::standin::{StandIn, TOKEN};

const INTENTS: GatewayIntents = GatewayIntents::GUILDS
    .union(GatewayIntents::GUILD_MESSAGES)
    .union(GatewayIntents::DIRECT_MESSAGES);

fn http_with_token(discord: &StandIn, token: &str) -> Http {
    let client = reqwest::Client::builder().no_proxy().build().expect("a client");
    HttpBuilder::new(token)
        .client(client)
        .proxy(discord.api_base())
        .ratelimiter_disabled(true)
        .application_id(discord.bot().get().into())
        .default_allowed_mentions(CreateAllowedMentions::new())
        .build()
}

fn http(discord: &StandIn) -> Http {
    http_with_token(discord, TOKEN)
}

fn text(content: &str) -> CreateMessage {
    CreateMessage::new().content(content)
}

/// The HTTP status and Discord's error code.
#[track_caller]
fn refusal<T: std::fmt::Debug>(result: serenity::Result<T>) -> (u16, isize) {
    match result {
        Err(Error::Http(HttpError::UnsuccessfulRequest(response))) => {
            (response.status_code.as_u16(), response.error.code)
        }
        other => panic!("expected a refusal, got {other:?}"),
    }
}

struct Forward(mpsc::UnboundedSender<Event>);

#[async_trait]
impl RawEventHandler for Forward {
    async fn raw_event(&self, _: Context, event: Event) {
        self.0.send(event).ok();
    }
}

/// A serenity client that hands over every event it has parsed.
struct Listener {
    events: mpsc::UnboundedReceiver<Event>,
    run: JoinHandle<serenity::Result<()>>,
}

impl Listener {
    async fn start(discord: &StandIn, token: &str, intents: GatewayIntents, shard: u32) -> Self {
        let (sender, events) = mpsc::unbounded_channel();
        let shards = http(discord).get_bot_gateway().await.expect("the shard count").shards;
        let mut client = ClientBuilder::new_with_http(http_with_token(discord, token), intents)
            .raw_event_handler(Forward(sender))
            .await
            .expect("a client");
        // Had the look-up failed, serenity would now hold the address of the real gateway.
        assert_eq!(*client.ws_url.lock().await, discord.gateway_url());
        Self { events, run: tokio::spawn(async move { client.start_shard(shard, shards).await }) }
    }

    async fn ready(discord: &StandIn, intents: GatewayIntents, shard: u32) -> Self {
        let mut listener = Self::start(discord, TOKEN, intents, shard).await;
        let Event::Ready(event) = listener.next().await else { panic!("expected READY") };
        assert_eq!(event.ready.user.id, discord.bot());
        listener
    }

    async fn connect(discord: &StandIn) -> Self {
        Self::ready(discord, INTENTS | GatewayIntents::MESSAGE_CONTENT, 0).await
    }

    async fn next(&mut self) -> Event {
        let event = tokio::time::timeout(Duration::from_secs(60), self.events.recv()).await;
        event.expect("an event that serenity can parse").expect("a running client")
    }

    async fn message(&mut self) -> Message {
        match self.next().await {
            Event::MessageCreate(event) => event.message,
            other => panic!("expected a message, got {other:?}"),
        }
    }

    async fn interaction(&mut self) -> Interaction {
        loop {
            match self.next().await {
                Event::InteractionCreate(event) => return event.interaction,
                Event::Unknown(event) => panic!("serenity could not parse {event:?}"),
                _ => {}
            }
        }
    }
}
