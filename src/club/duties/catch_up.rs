//! Plays the moves that were typed while the bot was not listening.

use std::{sync::Arc, time::Duration};

use backon::{BackoffBuilder, ExponentialBuilder, Retryable};
use futures::{StreamExt, stream};
use tokio::time::MissedTickBehavior;
use tracing::{debug, info, warn};

use crate::{
    club::{
        Club,
        failure::{Failure, Result},
        talk::{Backlog, Undelivered},
    },
    model::{EventId, Place, Shard},
    rules::Side,
};

/// Half of the requests that Discord allows a bot, which leaves the rest for play.
const SWEEP_PACE: Duration = Duration::from_millis(40);
/// So that a few stuck channels do not hold up the others.
const SWEPT_AT_ONCE: usize = 32;

impl Club {
    /// A shard has connected afresh, so anything typed since it last listened was never delivered.
    pub fn connected_afresh(self: &Arc<Self>, shard: Shard) {
        let superseded = self.closing.child_token();
        self.presence.open_gap(shard, superseded.clone());
        self.disconnected(shard);
        self.connected(shard);
        let club = Arc::clone(self);
        self.tasks.spawn(async move {
            if superseded.run_until_cancelled(club.sweep(shard)).await.is_some() {
                club.presence.close_gap(shard);
            }
        });
    }

    async fn sweep(self: &Arc<Self>, shard: Shard) {
        let patience =
            ExponentialBuilder::new().with_max_delay(Duration::from_secs(300)).without_max_times();
        let list = || self.store.live_places(&self.shards, shard);
        let Ok(places) = list.retry(patience).await else { return };
        let mut pace = tokio::time::interval(SWEEP_PACE);
        pace.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let pace = &tokio::sync::Mutex::new(pace);
        let channels = places.len();
        let mut behind = places;
        for wait in patience.build() {
            let attempts = stream::iter(behind).map(|place| async move {
                self.presence.gap_in(shard, place.channel)?;
                pace.lock().await.tick().await;
                // A task of its own, so that cancelling the sweep never cuts a move short.
                let outcome = self.tasks.spawn(Arc::clone(self).sweep_one(place)).await;
                outcome
                    .ok()?
                    .inspect_err(
                        |failure| warn!(%failure, channel = place.channel.0, "could not catch up"),
                    )
                    .err()
                    .map(|_| place)
            });
            behind = attempts
                .buffer_unordered(SWEPT_AT_ONCE)
                .filter_map(std::future::ready)
                .collect()
                .await;
            if behind.is_empty() {
                break;
            }
            tokio::time::sleep(wait).await;
        }
        info!(shard = shard.0, channels, "caught up");
    }

    async fn sweep_one(self: Arc<Self>, place: Place) -> Result {
        let _lane = self.lanes.enter(place.channel).await;
        self.catch_up(&place, None).await
    }

    /// Makes a channel ready for its next event, `before`. The caller holds the channel's lane.
    pub(in crate::club) async fn catch_up(&self, place: &Place, before: Option<EventId>) -> Result {
        let shard = self.shards.of(place);
        self.refund_downtime(shard).await?;
        if let Some(superseded) = self.presence.gap_in(shard, place.channel) {
            Box::pin(self.read_back(place, before)).await?;
            if !superseded.is_cancelled() {
                self.presence.mark_caught_up(shard, place.channel);
            }
        }
        Ok(())
    }

    /// Hears every message since the last one handled. Those from `before` on are left to arrive
    /// in their turn.
    pub(super) async fn read_back(&self, place: &Place, before: Option<EventId>) -> Result {
        let Some(contest) = self.store.live_game(place.channel).await? else { return Ok(()) };
        let heard = contest.state.heard[Side::White].max(contest.state.heard[Side::Black]);
        let Backlog { messages, bookmark } = match self.courier.read_back(place, heard).await {
            Ok(backlog) => backlog,
            Err(Undelivered::ChannelGone) => return self.close_silently(place.channel).await,
            Err(passing @ Undelivered::Passing(_)) => return Err(Failure::Behind(passing)),
            Err(cause) => {
                debug!(%cause, channel = place.channel.0, "a channel cannot be read back");
                return Ok(());
            }
        };
        let is_earlier = |id: EventId| before.is_none_or(|before| id < before);
        for said in messages
            .iter()
            .filter(|said| is_earlier(said.id) && contest.heading.side_of(said.author).is_some())
        {
            self.hear_missed(said).await?;
        }
        if let Some(bookmark) = bookmark.filter(|&bookmark| is_earlier(bookmark))
            && let Some(mut contest) = self.store.live_game(place.channel).await?
        {
            contest.state.heard = contest.state.heard.map(|heard| heard.max(bookmark));
            self.commit(&mut contest).await?;
        }
        Ok(())
    }
}
