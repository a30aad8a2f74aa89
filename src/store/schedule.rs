//! What the scheduler asks: which games are owed something, and how long the bot was away.

use futures::{StreamExt, TryStreamExt};
use jiff::Timestamp;
use sqlx::{Row, query, query_scalar};

use super::{Result, Store, rows};
use crate::model::{GameId, Place, Shard, Shards};

/// The shard of a game's row, when `$1` is the number of shards.
macro_rules! shard {
    () => {
        "CASE WHEN shard_key < 0 THEN shard_key ELSE shard_key % $1 END"
    };
}

impl Store {
    /// The games on these shards that are due, longest overdue first.
    pub async fn due_games(&self, shards: &Shards, now: Timestamp) -> Result<Vec<(GameId, Place)>> {
        let due = query(concat!(
            "SELECT id, guild, channel, parent FROM games WHERE due_at <= $4 AND ",
            shard!(),
            " BETWEEN $2 AND $3 ORDER BY due_at"
        ));
        let due = due
            .bind(shards.total())
            .bind(shards.first().0)
            .bind(shards.last().0)
            .bind(now.as_millisecond());
        let due = due.fetch_all(&self.readers).await?;
        due.iter().map(|row| Ok((GameId(row.try_get("id")?), rows::place(row)?))).collect()
    }

    /// When the next game, on any shard, falls due.
    pub async fn next_due(&self, now: Timestamp) -> Result<Option<Timestamp>> {
        let next =
            query_scalar("SELECT due_at FROM games WHERE due_at > $1 ORDER BY due_at LIMIT 1");
        next.bind(now.as_millisecond())
            .fetch_optional(&self.readers)
            .await?
            .map(rows::moment)
            .transpose()
    }

    /// Where a shard's live games are, most recently active first.
    pub async fn live_places(&self, shards: &Shards, shard: Shard) -> Result<Vec<Place>> {
        let live = query(concat!(
            "SELECT guild, channel, parent FROM games WHERE ended_at IS NULL AND ",
            shard!(),
            " = $2 ORDER BY active_at DESC"
        ));
        let live = live.bind(shards.total()).bind(shard.0).fetch(&self.readers);
        live.map(|row| rows::place(&row?)).try_collect().await
    }

    /// Records that a shard is listening.
    pub async fn pulse(&self, shard: Shard, now: Timestamp) -> Result<()> {
        query(PULSE).bind(shard.0).bind(now.as_millisecond()).execute(&self.writers).await?;
        Ok(())
    }

    /// Gives the time since a shard's last pulse back to every clock that was running on it.
    pub async fn refund_downtime(
        &self,
        shards: &Shards,
        shard: Shard,
        now: Timestamp,
    ) -> Result<()> {
        let now = now.as_millisecond();
        let mut transaction = self.writers.begin().await?;
        // Shards that are new, because their number changed, went down when the others did. The
        // first shard back notes that for them all, since its own pulse is about to hide it.
        let newcomers = query(
            "WITH RECURSIVE shards (shard) AS (SELECT $1 - 1 UNION ALL SELECT shard - 1 FROM shards WHERE shard > 0)
             INSERT INTO pulses (shard, alive_at)
             SELECT shard, last FROM shards, (SELECT MAX(alive_at) AS last FROM pulses WHERE shard >= 0) AS latest
             WHERE last IS NOT NULL ON CONFLICT DO NOTHING",
        );
        newcomers.bind(shards.total()).execute(&mut *transaction).await?;
        let last_pulse = query_scalar(
            "INSERT INTO pulses (shard, alive_at) VALUES ($1, $2)
             ON CONFLICT (shard) DO UPDATE SET alive_at = pulses.alive_at RETURNING alive_at",
        );
        let last_pulse: i64 =
            last_pulse.bind(shard.0).bind(now).fetch_one(&mut *transaction).await?;
        let refund = query(concat!(
            "UPDATE games SET version = version + 1,
                    clock_since = CASE WHEN clock_since > $3 THEN $4 ELSE clock_since + $4 - $3 END
             WHERE ended_at IS NULL AND clock_since IS NOT NULL AND $4 > $3 AND ",
            shard!(),
            " = $2"
        ));
        refund
            .bind(shards.total())
            .bind(shard.0)
            .bind(last_pulse)
            .bind(now)
            .execute(&mut *transaction)
            .await?;
        query(PULSE).bind(shard.0).bind(now).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }
}

const PULSE: &str = "INSERT INTO pulses (shard, alive_at) VALUES ($1, $2) ON CONFLICT (shard) DO UPDATE SET alive_at = $2";
