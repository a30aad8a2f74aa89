//! `agon`, with no command: the Discord bot.

use std::sync::Arc;

use anyhow::Context;
use secrecy::ExposeSecret;

use super::{config::Config, logging, monitoring};
use crate::discord::{self, Connection};

const NO_TOKEN: &str = "\
there is no Discord token.

To get one, create an application at https://discord.com/developers/applications,
press Reset Token under Bot, and run:

    DISCORD_TOKEN=your-token agon

To play here and now, without Discord, run:

    agon play";

pub(super) async fn run(mut config: Config) -> anyhow::Result<()> {
    let token = config
        .discord_token
        .take()
        .filter(|token| !token.expose_secret().trim().is_empty())
        .context(NO_TOKEN)?;
    logging::start(config.log);
    let premises = config.premises().await?;
    let store = premises.store.clone();
    if let Some(port) = config.monitoring.port {
        monitoring::start(
            (config.monitoring.address, port.get()).into(),
            Arc::clone(&premises.metrics),
        )
        .await?;
    }
    let connection = Connection {
        token,
        api_base: config.discord_api_base.map(|base| base.0),
        shards: config.shards.map(|shards| shards.0),
        client: reqwest::Client::builder(),
    };
    let served = discord::serve(connection, premises, stop_signal()?).await;
    // Closing folds SQLite's log back into its file, but is not worth waiting on a dead server for.
    tokio::time::timeout(std::time::Duration::from_secs(3), store.close()).await.ok();
    Ok(served?)
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { tokio::signal::ctrl_c().await.unwrap_or_default() })
}
