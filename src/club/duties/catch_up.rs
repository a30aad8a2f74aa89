//! Plays the moves that were typed while the bot was not listening.

use std::{sync::Arc, time::Duration};

use backon::{BackoffBuilder, ExponentialBuilder, Retryable};
use futures::{StreamExt, stream};
use tokio::time::MissedTickBehavior;
use tracing::{debug, info, warn};

use crate::{
    club::{
        Club,
        failure::{Failure, Result, contained},
        talk::{Backlog, Undelivered},
    },
    model::{EventId, Place, Shard},
    rules::Side,
};

/// Half of the requests that Discord allows a bot, which leaves the rest for play.
const SWEEP_PACE: Duration = Duration::from_millis(40);
/// So that a few stuck channels do not hold up the others.
const SWEPT_AT_ONCE: usize = 32;
const PATIENCE: ExponentialBuilder =
    ExponentialBuilder::new().with_max_delay(Duration::from_secs(60)).without_max_times();

/// How far a channel was read back.
#[derive(PartialEq, Eq)]
pub(super) enum Reading {
    Whole,
    /// Some missed messages are newer than an event that has yet to be handled.
    Partial,
}

impl Club {
    /// A shard has connected afresh, so anything typed since it last listened was never delivered.
    pub fn connected_afresh(self: &Arc<Self>, shard: Shard) {
        let superseded = self.closing.child_token();
        self.presence.open_gap(shard, superseded.clone());
        self.disconnected(shard);
        self.vouch_for(shard);
        let club = Arc::clone(self);
        self.tasks.spawn(async move {
            if superseded.run_until_cancelled(club.sweep(shard)).await.is_some() {
                club.presence.close_gap(shard);
            }
        });
    }

    /// Has a channel read back, since a message there was neither played nor answered. The caller
    /// holds the channel's lane.
    pub(in crate::club) fn fall_behind(self: &Arc<Self>, place: Place) {
        if self.presence.add_straggler(self.shards.of(&place), place.channel) {
            let club = Arc::clone(self);
            let sweep = async move { club.sweep_places(vec![place]).await };
            self.tasks.spawn(self.closing.clone().run_until_cancelled_owned(sweep));
        }
    }

    async fn sweep(self: &Arc<Self>, shard: Shard) {
        let list = || self.store.live_places(&self.shards, shard);
        let Ok(places) = list.retry(PATIENCE).await else { return };
        let channels = places.len();
        self.sweep_places(places).await;
        info!(shard = shard.0, channels, "caught up");
    }

    async fn sweep_places(self: &Arc<Self>, mut behind: Vec<Place>) {
        let mut pace = tokio::time::interval(SWEEP_PACE);
        pace.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let pace = &tokio::sync::Mutex::new(pace);
        let is_behind =
            |place: &Place| self.presence.gap_in(self.shards.of(place), place.channel).is_some();
        for wait in PATIENCE.build() {
            let sweep = |place: Place| async move {
                if is_behind(&place) {
                    pace.lock().await.tick().await;
                    // A task of its own, so that cancelling the sweep never cuts a move short.
                    self.tasks.spawn(Arc::clone(self).sweep_one(place)).await.ok();
                }
            };
            stream::iter(behind.clone()).for_each_concurrent(SWEPT_AT_ONCE, sweep).await;
            behind.retain(is_behind);
            if behind.is_empty() {
                break;
            }
            tokio::time::sleep(wait).await;
        }
    }

    async fn sweep_one(self: Arc<Self>, place: Place) {
        let _lane = self.lanes.enter(place.channel).await;
        if let Err(failure) = contained(self.catch_up(&place, None)).await {
            warn!(%failure, channel = place.channel.0, "could not catch up");
            self.note_fault(&failure);
            if !failure.may_pass() {
                self.presence.mark_caught_up(self.shards.of(&place), place.channel);
            }
        }
    }

    /// Makes a channel ready for its next event, `before`. The caller holds the channel's lane.
    pub(in crate::club) async fn catch_up(&self, place: &Place, before: Option<EventId>) -> Result {
        let shard = self.shards.of(place);
        self.refund_downtime(shard).await?;
        if let Some(superseded) = self.presence.gap_in(shard, place.channel)
            && Box::pin(self.read_back(place, before)).await? == Reading::Whole
            && !superseded.is_cancelled()
        {
            self.presence.mark_caught_up(shard, place.channel);
        }
        Ok(())
    }

    /// Hears every message since the last one handled, up to `before` or the first event that is
    /// waiting its turn.
    pub(super) async fn read_back(
        &self,
        place: &Place,
        before: Option<EventId>,
    ) -> Result<Reading> {
        let Some(contest) = self.store.live_game(place.channel).await? else {
            return Ok(Reading::Whole);
        };
        let heard = contest.state.heard[Side::White].max(contest.state.heard[Side::Black]);
        let Backlog { mut messages, bookmark } = match self.courier.read_back(place, heard).await {
            Ok(backlog) => backlog,
            Err(Undelivered::ChannelGone) => {
                return self.close_silently(place.channel).await.map(|()| Reading::Whole);
            }
            Err(passing @ Undelivered::Passing(_)) => return Err(Failure::Behind(passing)),
            Err(cause) => {
                debug!(%cause, channel = place.channel.0, "a channel cannot be read back");
                return Ok(Reading::Whole);
            }
        };
        let waiting = self.presence.arrivals.waiting_in(place.channel);
        let delivered: Vec<_> = waiting.into_iter().map(|(id, _)| id).chain(before).collect();
        let is_earlier = |id: EventId| delivered.iter().all(|&event| id < event);
        messages.retain(|said| {
            contest.heading.side_of(said.author).is_some() && !delivered.contains(&said.id)
        });
        for said in &messages {
            if !is_earlier(said.id) {
                return Ok(Reading::Partial);
            }
            self.hear_missed(said).await?;
        }
        if let Some(bookmark) = bookmark.filter(|&bookmark| is_earlier(bookmark))
            && let Some(mut contest) = self.store.live_game(place.channel).await?
        {
            contest.state.heard = contest.state.heard.map(|heard| heard.max(bookmark));
            self.commit(&mut contest).await?;
        }
        Ok(Reading::Whole)
    }
}
