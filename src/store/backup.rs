//! Copying a whole store: to a file, or into another database.

use std::{fs::File, io, path::Path};

use futures::TryStreamExt;
use itertools::Itertools;
use sqlx::{
    AnyConnection, AssertSqlSafe, Column, Connection, Row, ValueRef,
    any::{AnyRow, AnyTypeInfoKind},
    query, query_scalar,
};

use super::{
    DatabaseUrl, Result, Store, StoreError,
    address::Backend,
    schema::{self, Owner},
};

/// Every table and its key, parents first.
const TABLES: [(&str, &str); 11] = [
    ("games", "id"),
    ("listings", "player, channel, game"),
    ("reviews", "game"),
    ("challenges", "id"),
    ("standings", "player, guild"),
    ("ratings", "player, guild, number"),
    ("rivalries", "player, guild, opponent"),
    ("preferences", "player"),
    ("looks", "channel"),
    ("pulses", "shard"),
    ("counters", "name"),
];
const ROWS_A_STATEMENT: usize = 500;

impl Store {
    /// Writes a consistent copy of a SQLite store, which others may be using, to a new file.
    /// The store is not upgraded, since an older version may be running on it.
    pub async fn back_up(store: &DatabaseUrl, file: &Path) -> Result<()> {
        let mut connection = connect_as_is(store.path().ok_or(StoreError::NotSqlite)?).await?;
        let written = write_copy(&mut connection, file).await;
        connection.close().await?;
        written
    }

    /// Opens a SQLite store that must be there already. Any other file is left as it is.
    pub async fn open_existing_file(file: &Path) -> Result<Self> {
        connect_as_is(file).await?.close().await?;
        Self::open(&DatabaseUrl::file(file)).await
    }

    /// Copies everything into an unused store, reads it all back to compare, and only then commits.
    /// Returns the number of games.
    pub async fn copy_into(&self, target: &Self) -> Result<i64> {
        let (mut from, mut to) = (self.readers.begin().await?, target.writers.begin().await?);
        if target.backend == Backend::Postgres {
            // Reading a large table back is one long statement.
            query("SET LOCAL statement_timeout = 0").execute(&mut *to).await?;
        }
        query("DELETE FROM counters").execute(&mut *to).await?;
        query("DELETE FROM pulses").execute(&mut *to).await?;
        for (table, key) in TABLES {
            let all_rows = format!("SELECT * FROM {table} ORDER BY {key}");
            if query(AssertSqlSafe(format!("{all_rows} LIMIT 1")))
                .fetch_optional(&mut *to)
                .await?
                .is_some()
            {
                return Err(StoreError::NotEmpty);
            }
            copy_table(&mut from, &mut to, table, &all_rows).await?;
            if !same_rows(&mut from, &mut to, &all_rows).await? {
                return Err(StoreError::CopyDiffers(table));
            }
        }
        let games = query_scalar("SELECT COUNT(*) FROM games").fetch_one(&mut *to).await?;
        to.commit().await?;
        Ok(games)
    }
}

async fn connect_as_is(file: &Path) -> Result<AnyConnection> {
    if !file.is_file() {
        return Err(StoreError::Missing(file.into()));
    }
    sqlx::any::install_default_drivers();
    let mut connection = AnyConnection::connect(DatabaseUrl::file(file).expose()?.as_str()).await?;
    if schema::owner(&mut connection, Backend::Sqlite).await? != Owner::Agon {
        connection.close().await?;
        return Err(StoreError::Foreign(file.into()));
    }
    Ok(connection)
}

async fn write_copy(connection: &mut AnyConnection, file: &Path) -> Result<()> {
    // An absolute path cannot be mistaken for a `file:` URI.
    let copy = std::path::absolute(file)?;
    let name = copy.to_str().ok_or(io::Error::from(io::ErrorKind::InvalidFilename))?;
    File::create_new(file).map_err(|cause| match cause.kind() {
        io::ErrorKind::AlreadyExists => StoreError::FileExists(file.into()),
        _ => cause.into(),
    })?;
    if let Err(cause) = query("VACUUM INTO $1").bind(name).execute(connection).await {
        // Half a copy must not pass for a backup.
        std::fs::remove_file(file)?;
        return Err(cause.into());
    }
    Ok(())
}

async fn copy_table(
    from: &mut AnyConnection,
    to: &mut AnyConnection,
    table: &str,
    all_rows: &str,
) -> Result<()> {
    let mut batches = query(AssertSqlSafe(all_rows)).fetch(from).try_chunks(ROWS_A_STATEMENT);
    while let Some(batch) = batches.try_next().await.map_err(|error| error.1)? {
        let Some(columns) = batch.first().map(Row::columns) else { continue };
        let names = columns.iter().map(Column::name).join(", ");
        let tuple = |row| {
            (1..=columns.len())
                .map(|column| format!("${}", row * columns.len() + column))
                .join(", ")
        };
        let tuples = (0..batch.len()).map(tuple).join("), (");
        let mut insert =
            query(AssertSqlSafe(format!("INSERT INTO {table} ({names}) VALUES ({tuples})")));
        for row in &batch {
            for value in values(row)? {
                insert = match value {
                    Value::Integer(integer) => insert.bind(integer),
                    Value::Real(real) => insert.bind(real),
                    Value::Text(text) => insert.bind(text),
                };
            }
        }
        insert.execute(&mut *to).await?;
    }
    Ok(())
}

async fn same_rows(
    one: &mut AnyConnection,
    other: &mut AnyConnection,
    all_rows: &str,
) -> Result<bool> {
    let mut one = query(AssertSqlSafe(all_rows)).fetch(one);
    let mut other = query(AssertSqlSafe(all_rows)).fetch(other);
    loop {
        match (one.try_next().await?, other.try_next().await?) {
            (None, None) => return Ok(true),
            (Some(one), Some(other)) if values(&one)? == values(&other)? => {}
            _ => return Ok(false),
        }
    }
}

#[derive(PartialEq)]
enum Value {
    /// Only integer columns may be NULL.
    Integer(Option<i64>),
    Real(f64),
    Text(String),
}

fn values(row: &AnyRow) -> Result<Vec<Value>> {
    let value = |column| {
        Ok(match row.try_get_raw(column)?.type_info().kind() {
            AnyTypeInfoKind::Text => Value::Text(row.try_get(column)?),
            AnyTypeInfoKind::Double => Value::Real(row.try_get(column)?),
            _ => Value::Integer(row.try_get(column)?),
        })
    };
    (0..row.len()).map(value).collect()
}
