//! People's preferences and channels' looks, each kept as one JSON value.

use jiff::Timestamp;
use serde::{Serialize, de::DeserializeOwned};
use sqlx::{query, query_scalar};

use super::{Result, Store, rows::where_live_with_player};
use crate::model::{ChannelId, Look, Place, Preferences, UserId};

impl Store {
    pub async fn preferences(&self, player: UserId) -> Result<Preferences> {
        Ok(self
            .json("SELECT settings FROM preferences WHERE player = $1", player.0)
            .await?
            .unwrap_or_default())
    }

    /// Also makes the person's live games due, so that their reminders are worked out afresh.
    pub async fn save_preferences(
        &self,
        player: UserId,
        preferences: &Preferences,
        now: Timestamp,
    ) -> Result<()> {
        let sql = "INSERT INTO preferences (player, settings) VALUES ($1, $2) ON CONFLICT (player) DO UPDATE SET settings = $2";
        self.save_json(sql, player.0, preferences).await?;
        let due = query(concat!("UPDATE games SET due_at = $2 ", where_live_with_player!()));
        due.bind(player.0).bind(now.as_millisecond()).execute(&self.writers).await?;
        Ok(())
    }

    /// A thread with no look of its own has its parent's.
    pub async fn look(&self, place: &Place) -> Result<Look> {
        for channel in std::iter::once(place.channel).chain(place.parent) {
            if let Some(look) =
                self.json("SELECT settings FROM looks WHERE channel = $1", channel.0).await?
            {
                return Ok(look);
            }
        }
        Ok(Look::default())
    }

    pub async fn save_look(&self, channel: ChannelId, look: Look) -> Result<()> {
        let sql = "INSERT INTO looks (channel, settings) VALUES ($1, $2) ON CONFLICT (channel) DO UPDATE SET settings = $2";
        self.save_json(sql, channel.0, &look).await
    }

    pub(super) async fn json<T: DeserializeOwned>(
        &self,
        sql: &'static str,
        key: i64,
    ) -> Result<Option<T>> {
        let text: Option<String> =
            query_scalar(sql).bind(key).fetch_optional(&self.readers).await?;
        Ok(text.as_deref().map(serde_json::from_str).transpose()?)
    }

    pub(super) async fn save_json(
        &self,
        sql: &'static str,
        key: i64,
        value: &(impl Serialize + ?Sized),
    ) -> Result<()> {
        query(sql).bind(key).bind(serde_json::to_string(value)?).execute(&self.writers).await?;
        Ok(())
    }
}
