//! Whose database this is, and bringing it up to date.

use sqlx::{AnyConnection, migrate::Migrator, query_scalar};

use super::{Result, StoreError, address::Backend};

static MIGRATOR: Migrator = sqlx::migrate!();

#[derive(PartialEq, Eq)]
pub(super) enum Owner {
    Nobody,
    Agon,
    AnotherProgram,
}

pub(super) async fn owner(connection: &mut AnyConnection, backend: Backend) -> Result<Owner> {
    let tables = query_scalar(match backend {
        Backend::Sqlite => "SELECT name FROM sqlite_schema WHERE type = 'table'",
        Backend::Postgres => {
            "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()"
        }
    });
    let tables: Vec<String> = tables.fetch_all(connection).await?;
    Ok(if tables.iter().all(|table| table == "_sqlx_migrations") {
        Owner::Nobody
    } else if tables.iter().any(|table| table == "rivalries") {
        Owner::Agon
    } else {
        Owner::AnotherProgram
    })
}

/// A newer store is refused untouched. So is another program's database, which a `DATABASE_URL`
/// left in someone's shell may well name.
pub(super) async fn upgrade(connection: &mut AnyConnection, backend: Backend) -> Result<()> {
    if owner(connection, backend).await? == Owner::AnotherProgram {
        return Err(StoreError::Occupied);
    }
    Ok(MIGRATOR.run_direct(None, connection, false).await?)
}
