//! Many rows at once, since each query is a journey to the database and back.
//!
//! sqlx's own builder would write `?` for each value, which PostgreSQL does not take.

use itertools::Itertools;
use sqlx::{Any, AssertSqlSafe, any::AnyArguments, query, query::Query};

use super::address::Backend;

pub(super) type Statement = Query<'static, Any, AnyArguments>;

#[derive(PartialEq)]
pub(super) enum Value {
    /// Only integer columns may be NULL.
    Integer(Option<i64>),
    Real(f64),
    Text(String),
}

pub(super) fn integers<const N: usize>(numbers: [i64; N]) -> [Value; N] {
    numbers.map(|number| Value::Integer(Some(number)))
}

/// Rows for one table.
pub(super) struct Insert<'a> {
    pub table: &'a str,
    pub columns: &'a str,
    pub rows: Vec<Vec<Value>>,
    /// Such as an `ON CONFLICT` clause.
    pub ending: &'a str,
}

impl Insert<'_> {
    pub fn alone(self) -> Statement {
        bound(self.sql(&mut 0), [self])
    }

    /// One query that does them all. No two may be for the same table.
    pub fn together(inserts: Vec<Self>, backend: Backend) -> Statement {
        let mut placed = 0;
        let texts = inserts.iter().map(|insert| insert.sql(&mut placed));
        let sql = match backend {
            Backend::Sqlite => texts.format("; ").to_string(),
            Backend::Postgres => {
                let parts = texts.enumerate().map(|(part, text)| format!("p{part} AS ({text})"));
                format!("WITH {} SELECT 1", parts.format(", "))
            }
        };
        bound(sql, inserts)
    }

    /// `placed` counts the query's placeholders.
    fn sql(&self, placed: &mut usize) -> String {
        let Self { table, columns, rows, ending } = self;
        let placeholders = |row: &Vec<Value>| {
            let first = *placed + 1;
            *placed += row.len();
            (first..=*placed).format(", $")
        };
        let rows = rows.iter().map(placeholders).format("), ($");
        format!("INSERT INTO {table} ({columns}) VALUES (${rows}) {ending}")
    }
}

fn bound<'a>(sql: String, inserts: impl IntoIterator<Item = Insert<'a>>) -> Statement {
    let values = inserts.into_iter().flat_map(|insert| insert.rows).flatten();
    values.fold(query(AssertSqlSafe(sql)), |statement, value| match value {
        Value::Integer(integer) => statement.bind(integer),
        Value::Real(real) => statement.bind(real),
        Value::Text(text) => statement.bind(text),
    })
}
