//! An empty database for one test.

use agon::store::{DatabaseUrl, Store};
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};
use tempfile::TempDir;
use url::Url;

/// Names a throwaway PostgreSQL server, on which tests then run in place of SQLite.
const POSTGRES: &str = "AGON_TEST_POSTGRES";

pub struct TestDatabase {
    url: String,
    folder: TempDir,
}

impl TestDatabase {
    pub async fn new() -> Self {
        let Ok(server) = std::env::var(POSTGRES) else { return Self::sqlite() };
        let name = format!("agon_{:x}", rand::random::<u64>());
        let mut connection = PgConnection::connect(&server).await.expect("the test server is up");
        connection
            .execute(AssertSqlSafe(format!("CREATE DATABASE {name}")))
            .await
            .expect("a new database");
        let mut url: Url = server.parse().expect("a URL");
        url.set_path(&name);
        Self { url: url.into(), ..Self::sqlite() }
    }

    pub fn sqlite() -> Self {
        let folder = TempDir::new().expect("a temporary folder");
        Self { url: format!("sqlite://{}", folder.path().join("agon.db").display()), folder }
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn folder(&self) -> &std::path::Path {
        self.folder.path()
    }

    pub async fn open(&self) -> Store {
        Store::open(&self.url.parse::<DatabaseUrl>().expect("a URL"))
            .await
            .expect("the store opens")
    }
}
