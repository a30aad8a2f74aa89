//! Opening and closing the store.

use std::time::Duration;

use sqlx::{
    AnyConnection, AnyPool, ConnectOptions, Connection, Executor,
    any::{AnyConnectOptions, AnyPoolOptions},
};

use super::{DatabaseUrl, Result, Store, address::Backend, revisions::GroupCommit, schema};

/// How long a request waits for a connection before the database counts as down.
const PATIENCE: Duration = Duration::from_secs(5);

impl Store {
    /// Opens the store, creating it or bringing it up to date if need be.
    pub async fn open(url: &DatabaseUrl) -> Result<Self> {
        sqlx::any::install_default_drivers();
        let options = AnyConnectOptions::from_url(&url.expose()?)?.disable_statement_logging();
        let backend = url.backend();
        // Unlike a pool, a single connection fails at once and with the real cause.
        let connecting = tokio::time::timeout(PATIENCE * 2, AnyConnection::connect_with(&options));
        let mut first = connecting
            .await
            .map_err(|_| sqlx::Error::Io(std::io::ErrorKind::TimedOut.into()))??;
        // This comes before anything else that writes, so that a newer store is left untouched.
        if let Err(refusal) = schema::upgrade(&mut first, backend).await {
            // Closing takes SQLite's side files away again.
            first.close().await.ok();
            return Err(refusal);
        }
        let (readers, writers) = match backend {
            Backend::Sqlite => {
                first.execute("PRAGMA journal_mode = WAL").await?;
                (pool(&options, backend, 2), pool(&options, backend, 1))
            }
            Backend::Postgres => {
                let shared = pool(&options, backend, 10);
                (shared.clone(), shared)
            }
        };
        first.close().await?;
        let group_commit =
            (backend == Backend::Sqlite).then(|| GroupCommit::start(writers.clone()));
        Ok(Self { readers, writers, group_commit, backend })
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }
}

fn pool(options: &AnyConnectOptions, backend: Backend, size: u32) -> AnyPool {
    let session = match backend {
        // Commits are durable by default. Overwriting what is deleted is what makes /forget real.
        Backend::Sqlite => "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 8000000",
        // A process that vanishes in mid-transaction must not keep its locks from the others.
        Backend::Postgres => {
            "SET statement_timeout = '20s'; SET idle_in_transaction_session_timeout = '60s'"
        }
    };
    AnyPoolOptions::new()
        .max_connections(size)
        .acquire_timeout(PATIENCE)
        // A file cannot hang up, but a server can have restarted since a connection was last used.
        .test_before_acquire(backend == Backend::Postgres)
        .after_connect(move |connection, _| {
            Box::pin(async move { connection.execute(session).await.map(drop) })
        })
        .connect_lazy_with(options.clone())
}
