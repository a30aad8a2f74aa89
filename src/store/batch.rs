//! Several rows in one statement, since each statement is a journey to the database and back.

use itertools::Itertools;
use sqlx::{Any, AssertSqlSafe, any::AnyArguments, query, query::Query};

pub(super) type Statement = Query<'static, Any, AnyArguments>;

/// An `INSERT` that waits for its values, row by row. `columns` are separated by commas.
///
/// sqlx's own builder would write `?` for each, which PostgreSQL does not take.
pub(super) fn insert_many(table: &str, columns: &str, rows: usize, ending: &str) -> Statement {
    let width = columns.split(',').count();
    let row = |row| (1..=width).map(|column| format!("${}", row * width + column)).join(", ");
    let rows = (0..rows).map(row).join("), (");
    query(AssertSqlSafe(format!("INSERT INTO {table} ({columns}) VALUES ({rows}) {ending}")))
}
