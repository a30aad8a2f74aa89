//! Looking at a database from outside the store.

use std::collections::BTreeMap;

use itertools::Itertools;
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor, Row, any::AnyRow, query_scalar};

use crate::support::TestDatabase;

pub async fn connect(database: &TestDatabase) -> AnyConnection {
    sqlx::any::install_default_drivers();
    AnyConnection::connect(database.url()).await.expect("the database is there")
}

pub async fn execute(database: &TestDatabase, sql: &'static str) {
    let mut connection = connect(database).await;
    connection.execute(sql).await.expect("valid SQL");
    connection.close().await.expect("a clean close");
}

/// Every row of every table, as sorted text. The database itself is asked what tables there are.
pub async fn dump(database: &TestDatabase) -> BTreeMap<String, Vec<String>> {
    let mut connection = connect(database).await;
    let tables = match connection.backend_name() {
        "SQLite" => "SELECT name FROM sqlite_schema WHERE type = 'table'",
        _ => "SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'",
    };
    let tables: Vec<String> =
        query_scalar(tables).fetch_all(&mut connection).await.expect("a list of tables");
    let mut dump = BTreeMap::new();
    for table in tables.into_iter().filter(|table| table != "_sqlx_migrations") {
        let rows = connection.fetch_all(AssertSqlSafe(format!("SELECT * FROM {table}"))).await;
        dump.insert(table, rows.expect("a table").iter().map(text).sorted().collect());
    }
    connection.close().await.expect("a clean close");
    dump
}

fn text(row: &AnyRow) -> String {
    let value = |column| {
        (row.try_get::<Option<i64>, _>(column).map(|integer| format!("{integer:?}")))
            .or_else(|_| row.try_get::<f64, _>(column).map(|real| real.to_string()))
            .or_else(|_| row.try_get::<String, _>(column))
            .expect("an integer, a real or text")
    };
    (0..row.len()).map(value).join("|")
}

/// Every file of a SQLite store, its log included, by name.
pub fn files(database: &TestDatabase) -> BTreeMap<String, Vec<u8>> {
    let entries = std::fs::read_dir(database.folder()).expect("a folder").flatten();
    let read = |entry: std::fs::DirEntry| {
        (entry.file_name().display().to_string(), std::fs::read(entry.path()).expect("a file"))
    };
    entries.map(read).collect()
}
