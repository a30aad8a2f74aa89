//! Forgetting a person.

use sqlx::{query, query_scalar};
use tracing::warn;

use super::{Result, Store, StoreError, address::Backend, rows::where_live_with_player};
use crate::model::UserId;

/// In order. `$1` is the person, and player 1 is the bot.
const ERASURE: [&str; 10] = [
    // A direct-message channel is the person's own.
    "DELETE FROM looks WHERE channel IN (SELECT games.channel FROM listings JOIN games ON id = game
     WHERE player = $1 AND listings.channel = 0 AND guild = 0)",
    // Games that no other person has a part in go altogether, with their listings and reviews.
    "DELETE FROM games WHERE id IN (SELECT game FROM listings WHERE player = $1 AND channel = 0)
     AND COALESCE(white, 1) IN (1, $1) AND COALESCE(black, 1) IN (1, $1)",
    "UPDATE games SET white = NULL, white_name = '', version = version + 1
     WHERE id IN (SELECT game FROM listings WHERE player = $1 AND channel = 0) AND white = $1",
    "UPDATE games SET black = NULL, black_name = '', version = version + 1
     WHERE id IN (SELECT game FROM listings WHERE player = $1 AND channel = 0) AND black = $1",
    "DELETE FROM listings WHERE player = $1",
    "DELETE FROM standings WHERE player = $1",
    "DELETE FROM ratings WHERE player = $1",
    "DELETE FROM rivalries WHERE player = $1 OR opponent = $1",
    "DELETE FROM preferences WHERE player = $1",
    "DELETE FROM challenges WHERE challenger = $1 OR invitee = $1",
];

/// In bytes. Every game waits while the file is rewritten, which for this size is about a second.
const LARGEST_REWRITE: i64 = 64_000_000;

impl Store {
    /// Erases someone whose live games have been closed. If one has begun since, that is a conflict.
    pub async fn forget(&self, person: UserId) -> Result<()> {
        let mut transaction = self.writers.begin().await?;
        let live = query(concat!("UPDATE games SET version = version ", where_live_with_player!()));
        if live.bind(person.0).execute(&mut *transaction).await?.rows_affected() > 0 {
            return Err(StoreError::Conflict);
        }
        let mut erased = 0;
        for statement in ERASURE {
            let done = query(statement).bind(person.0).execute(&mut *transaction).await?;
            erased += done.rows_affected();
        }
        transaction.commit().await?;
        // The rows are gone whatever happens now, so the person is not told of a failure.
        if self.backend == Backend::Sqlite
            && erased > 0
            && let Err(error) = self.scrub_file().await
        {
            warn!(%error, "erased rows may linger in the store's file");
        }
        Ok(())
    }

    /// SQLite overwrites a deleted row, but not the copies left behind when it moved between pages,
    /// nor the old pages in the write-ahead log.
    async fn scrub_file(&self) -> Result<()> {
        let mut connection = self.writers.acquire().await?;
        let size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        let bytes: i64 = query_scalar(size).fetch_one(&mut *connection).await?;
        if bytes <= LARGEST_REWRITE {
            query("VACUUM").execute(&mut *connection).await?;
        }
        query("PRAGMA wal_checkpoint(TRUNCATE)").execute(&mut *connection).await?;
        Ok(())
    }
}
