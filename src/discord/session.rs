//! Signing in, running, and stopping.

use std::{
    ops::Range,
    sync::Arc,
    time::{Duration, SystemTime},
};

use secrecy::{ExposeSecret, SecretString};
use serenity::{
    all::{
        ApplicationFlags, BotGateway, ClientBuilder, ConnectionStage, CurrentApplicationInfo,
        CurrentUser, GatewayError, GatewayIntents, Http, HttpBuilder, ShardId, ShardManager,
    },
    http::{Ratelimiter, StatusCode},
};
use tracing::{info, warn};
use url::Url;

use super::{
    courier::DiscordCourier,
    events::Events,
    markdown::{Hearing, Markdown},
    registration,
    retry::{self, Trouble},
};
use crate::{
    club::{Club, Metrics, Premises},
    model::Shards,
};

/// How long work in flight gets to finish. Whatever is cut short is still owed at the next start.
const GRACE: Duration = Duration::from_secs(20);
const WATCH_INTERVAL: Duration = Duration::from_secs(2);
/// How long an unused bucket is kept after its limit has reset.
const BUCKET_LIFE: Duration = Duration::from_secs(3);
/// A burst opens a connection for each channel, and each would keep its buffers.
const IDLE_CONNECTIONS: usize = 16;

pub struct Connection {
    pub token: SecretString,
    /// A REST proxy or a stand-in, which takes every call and names the gateway.
    pub api_base: Option<Url>,
    /// By default, as many as Discord recommends, all in this process.
    pub shards: Option<Shards>,
    pub client: reqwest::ClientBuilder,
}

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("the Discord token has characters that no token has; copy it again, without quotes")]
    MalformedToken,
    #[error("Discord refused the token; make a new one under Bot in the Developer Portal")]
    RefusedToken,
    #[error(
        "Discord refused the message-content intent, which has been switched off; start again to go on without it"
    )]
    RefusedIntent,
    #[error("could not reach Discord: {0}")]
    Unreachable(String),
    #[error("Discord closed the gateway for good: {0}")]
    Gateway(String),
}

impl From<Trouble> for ServeError {
    fn from(trouble: Trouble) -> Self {
        match trouble {
            Trouble::Refused { status: StatusCode::UNAUTHORIZED, .. } => Self::RefusedToken,
            other => Self::Unreachable(other.to_string()),
        }
    }
}

/// A token that Discord has accepted, and what it said about the bot.
pub struct Session {
    client: reqwest::Client,
    rest: Http,
    hooks: Arc<Http>,
    me: CurrentUser,
    application: CurrentApplicationInfo,
    gateway: BotGateway,
    shards: Option<Shards>,
}

/// Tries the token, which needs no store and changes nothing.
pub async fn sign_in(connection: Connection) -> Result<Session, ServeError> {
    let Connection { token, api_base, shards, client } = connection;
    let token = token.expose_secret().trim();
    if !token.chars().all(|c| c.is_ascii_graphic() && !matches!(c, '"' | '\'') || c == ' ') {
        return Err(ServeError::MalformedToken);
    }
    let client = if api_base.is_some() { client.no_proxy() } else { client };
    let client = client.connect_timeout(retry::CONNECT_TIMEOUT).timeout(retry::REQUEST_TIMEOUT);
    let client = client.pool_max_idle_per_host(IDLE_CONNECTIONS).build();
    let client = client.map_err(|error| ServeError::Unreachable(error.to_string()))?;
    let http = |limited: bool| {
        // serenity ignores a proxy unless its own rate limiter is off.
        let http = HttpBuilder::new(token)
            .client(client.clone())
            .ratelimiter_disabled(!limited || api_base.is_some());
        api_base
            .iter()
            .fold(http, |http, base| http.proxy(base.as_str().trim_end_matches('/')))
            .build()
    };
    // Interactions are exempt from the global limit, and each would leave a bucket behind for ever.
    let (rest, hooks) = (http(true), Arc::new(http(false)));

    let (me, application, gateway) = tokio::try_join!(
        retry::persist(|| rest.get_current_user()),
        retry::persist(|| rest.get_current_application_info()),
        retry::persist(|| rest.get_bot_gateway()),
    )?;
    rest.set_application_id(application.id);
    hooks.set_application_id(application.id);
    Ok(Session { client, rest, hooks, me, application, gateway, shards })
}

/// Runs the bot until `stop` completes or Discord ends the session for good.
///
/// This needs a single-threaded runtime. serenity gives each event a task of its own, and only there
/// do tasks start in the order in which they were made. Search, drawing and SQLite all have threads
/// of their own.
pub async fn run(
    session: Session,
    premises: Premises,
    stop: impl Future<Output = ()>,
) -> Result<(), ServeError> {
    let Session { client, rest, hooks, me, application, gateway, shards } = session;
    let content = ApplicationFlags::GATEWAY_MESSAGE_CONTENT
        | ApplicationFlags::GATEWAY_MESSAGE_CONTENT_LIMITED;
    let hearing = if application.flags.is_some_and(|flags| flags.intersects(content)) {
        Hearing::Everything
    } else {
        Hearing::Mentions
    };
    let shards = shards.unwrap_or_else(|| Shards::all(gateway.shards));

    let events = Arc::new(Events::new(me.id, Arc::clone(&hooks)));
    let client_builder =
        ClientBuilder::new_with_http(rest, intents(hearing)).event_handler_arc(Arc::clone(&events));
    let mut bot = client_builder.await.map_err(|error| ServeError::from(Trouble::from(error)))?;
    // If its own look-up failed, serenity has fallen back to Discord's public gateway.
    *bot.ws_url.lock().await = gateway.url;

    let markdown = Markdown { hearing, bot_name: me.name.clone() };
    let courier =
        Arc::new(DiscordCourier { http: Arc::clone(&bot.http), client, me: me.id, markdown });
    let metrics = Arc::clone(&premises.metrics);
    let club = Club::open(premises, Arc::<DiscordCourier>::clone(&courier), shards.clone());
    events.attach(Arc::clone(&club), Arc::clone(&courier));
    info!(name = me.name, ?hearing, "signed in");
    info!("invite the bot with {}", registration::invite_link(application.id));

    let manager = Arc::clone(&bot.shard_manager);
    // Despite its type, serenity takes this range to include its end.
    let range = Range { start: shards.first().0 as u32, end: shards.last().0 as u32 };
    let background = async {
        tokio::join!(
            registration::register(&courier.http),
            watch(&manager, &club, &shards, &courier.http, &metrics)
        )
    };
    let ended = tokio::select! {
        ended = bot.start_shard_range(range, shards.total() as u32) => ended.map_err(gateway_error),
        _ = background => Ok(()),
        () = stop => Ok(()),
    };
    info!("stopping");
    events.stop_listening();
    if tokio::time::timeout(GRACE, events.finish()).await.is_err() {
        warn!("stopped with work in flight, which the next start will finish");
    }
    if tokio::time::timeout(Duration::from_secs(2), manager.shutdown_all()).await.is_err() {
        warn!("the gateway did not close in time");
    }
    ended
}

fn intents(hearing: Hearing) -> GatewayIntents {
    // GUILDS brings word of deleted channels and threads.
    let always =
        GatewayIntents::GUILDS | GatewayIntents::GUILD_MESSAGES | GatewayIntents::DIRECT_MESSAGES;
    match hearing {
        Hearing::Everything => always | GatewayIntents::MESSAGE_CONTENT,
        Hearing::Mentions => always,
    }
}

fn gateway_error(error: serenity::Error) -> ServeError {
    match error {
        serenity::Error::Gateway(GatewayError::InvalidAuthentication) => ServeError::RefusedToken,
        serenity::Error::Gateway(GatewayError::DisallowedGatewayIntents) => {
            ServeError::RefusedIntent
        }
        other => ServeError::Gateway(other.to_string()),
    }
}

/// Keeps the club told of which shards are down, since serenity has no event for every way of losing one.
async fn watch(
    manager: &ShardManager,
    club: &Club,
    shards: &Shards,
    http: &Http,
    metrics: &Metrics,
) {
    loop {
        tokio::time::sleep(WATCH_INTERVAL).await;
        if let Some(limiter) = &http.ratelimiter {
            metrics.rate_limit_buckets.set(prune_buckets(limiter).await as i64);
        }
        let runners = manager.runners.lock().await;
        for shard in shards.iter() {
            match runners.get(&ShardId(shard.0 as u32)).map(|runner| runner.stage) {
                Some(ConnectionStage::Connected) => club.vouch_for(shard),
                _ => club.disconnected(shard),
            }
        }
    }
}

/// serenity keeps a bucket for every channel that it has ever used. Gives the number that are left.
async fn prune_buckets(limiter: &Ratelimiter) -> usize {
    let routes = limiter.routes();
    let mut routes = routes.write().await;
    routes.retain(|_, bucket| {
        let Some(unused) = Arc::get_mut(bucket) else { return true };
        unused.get_mut().reset().is_some_and(|reset| SystemTime::now() < reset + BUCKET_LIFE)
    });
    routes.len()
}
