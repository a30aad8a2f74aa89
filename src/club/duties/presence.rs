//! Whether the bot has been listening, shard by shard, so that time away is charged to nobody.

use std::{
    collections::{HashMap, HashSet},
    time::{Duration, SystemTime},
};

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;
use tracing::error;

use super::arrivals::Arrivals;
use crate::{
    club::{
        Club,
        failure::{Failure, Result},
    },
    model::{ChannelId, Shard, Shards},
    store::StoreError,
};

/// A front end that vouches for a shard does so far more often than this, unless the whole process
/// has stood still, as on a machine that sleeps.
const STANDSTILL: Duration = Duration::from_secs(8);

pub(in crate::club) struct Presence {
    pub(super) arrivals: Arrivals,
    shards: Mutex<HashMap<Shard, Watch>>,
    refunding: tokio::sync::Mutex<()>,
}

struct Watch {
    link: Link,
    /// While channels may hold messages that were never delivered, those that have been read back.
    gap: Option<HashSet<ChannelId>>,
    /// Stops the latest gap's sweep when a newer gap opens.
    superseded: CancellationToken,
    /// Channels that hold a message which was delivered, but neither played nor answered.
    stragglers: HashSet<ChannelId>,
    /// By the wall clock, since the monotonic one sleeps with the machine.
    vouched_at: Option<SystemTime>,
}

impl Watch {
    fn link(&mut self) -> Link {
        let is_stale = |at: &mut SystemTime| at.elapsed().is_ok_and(|age| age > STANDSTILL);
        if self.vouched_at.take_if(is_stale).is_some() {
            self.owe_refund();
        }
        self.link
    }

    fn owe_refund(&mut self) {
        if self.link == Link::Up {
            self.link = Link::Back;
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    Down,
    /// Connected, but the clocks have not yet had the time away refunded.
    Back,
    Up,
}

impl Presence {
    pub(in crate::club) fn new(shards: &Shards) -> Self {
        let away = |shard| {
            let (gap, stragglers) = (Some(HashSet::new()), HashSet::new());
            let superseded = CancellationToken::new();
            (shard, Watch { link: Link::Down, gap, superseded, stragglers, vouched_at: None })
        };
        Self {
            arrivals: Arrivals::default(),
            shards: Mutex::new(shards.iter().map(away).collect()),
            refunding: tokio::sync::Mutex::default(),
        }
    }

    fn with<T>(&self, shard: Shard, look: impl FnOnce(&mut Watch) -> T) -> Option<T> {
        self.shards.lock().get_mut(&shard).map(look)
    }

    fn link(&self, shard: Shard) -> Option<Link> {
        self.with(shard, Watch::link)
    }

    pub(super) fn is_connected(&self, shard: Shard) -> bool {
        self.link(shard).is_some_and(|link| link != Link::Down)
    }

    /// Marks every channel of a shard as behind. The token is cancelled if that happens again.
    pub(super) fn open_gap(&self, shard: Shard, superseded: CancellationToken) {
        self.with(shard, |watch| {
            watch.gap = Some(HashSet::new());
            std::mem::replace(&mut watch.superseded, superseded).cancel();
        });
    }

    pub(super) fn close_gap(&self, shard: Shard) {
        self.with(shard, |watch| watch.gap = None);
    }

    /// Marks one channel as behind, and tells whether that is news.
    pub(super) fn add_straggler(&self, shard: Shard, channel: ChannelId) -> bool {
        self.with(shard, |watch| watch.stragglers.insert(channel)) == Some(true)
    }

    /// If the channel is behind, a token that is cancelled should another gap open.
    pub(super) fn gap_in(&self, shard: Shard, channel: ChannelId) -> Option<CancellationToken> {
        self.with(shard, |watch| {
            let is_unread = watch.gap.as_ref().is_some_and(|read| !read.contains(&channel));
            (is_unread || watch.stragglers.contains(&channel)).then(|| watch.superseded.clone())
        })?
    }

    pub(super) fn mark_caught_up(&self, shard: Shard, channel: ChannelId) {
        self.with(shard, |watch| {
            watch.stragglers.remove(&channel);
            watch.gap.as_mut().map(|read| read.insert(channel))
        });
    }
}

impl Club {
    /// A shard is connected, with no events lost. Saying so again does nothing.
    pub fn connected(&self, shard: Shard) {
        if self.presence.link(shard) == Some(Link::Down) {
            self.presence.with(shard, |watch| watch.link = Link::Back);
            self.scheduler.wake_by(self.time.now());
        }
    }

    /// The same, from a front end that will say so again every few seconds. If it does not, the time
    /// in between counts as time away.
    pub fn vouch_for(&self, shard: Shard) {
        self.connected(shard);
        self.presence.with(shard, |watch| watch.vouched_at = Some(SystemTime::now()));
    }

    /// A shard has lost its connection: its clocks stand still until it is back.
    pub fn disconnected(&self, shard: Shard) {
        self.presence.with(shard, |watch| watch.link = Link::Down);
        self.report_health();
    }

    /// Time in which no move could be saved counts as time away.
    pub(in crate::club) fn note_fault(&self, failure: &Failure) {
        if matches!(failure, Failure::Store(StoreError::Database(_))) {
            self.presence.shards.lock().values_mut().for_each(Watch::owe_refund);
        }
        self.report_health();
    }

    pub(super) fn report_health(&self) {
        let all_up = self.presence.shards.lock().values().all(|watch| watch.link == Link::Up);
        self.metrics.healthy.set(all_up.into());
    }

    pub(super) async fn refund_downtime(&self, shard: Shard) -> Result {
        let is_owed = || self.presence.link(shard).is_some_and(|link| link != Link::Up);
        if is_owed() {
            let _alone = self.presence.refunding.lock().await;
            if is_owed() {
                self.store.refund_downtime(&self.shards, shard, self.time.now()).await?;
                self.presence.with(shard, |watch| {
                    if watch.link == Link::Back {
                        watch.link = Link::Up;
                    }
                });
                self.report_health();
            }
        }
        Ok(())
    }

    /// Records that the shards which are up were still up just now.
    pub(in crate::club) async fn pulse(&self) {
        for shard in self.shards.iter().filter(|&shard| self.presence.link(shard) == Some(Link::Up))
        {
            if let Err(error) = self.store.pulse(shard, self.time.now()).await {
                error!(%error, "could not record a pulse");
                self.note_fault(&error.into());
            }
        }
    }
}
