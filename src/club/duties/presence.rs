//! Whether the bot has been listening, shard by shard, so that time away is charged to nobody.

use std::collections::{HashMap, HashSet};

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;
use tracing::error;

use crate::{
    club::{
        Club,
        failure::{Failure, Result},
    },
    model::{ChannelId, Shard, Shards},
    store::StoreError,
};

pub(in crate::club) struct Presence {
    shards: Mutex<HashMap<Shard, Watch>>,
    refunding: tokio::sync::Mutex<()>,
}

struct Watch {
    link: Link,
    /// Set while some channels may hold messages that were never delivered.
    gap: Option<Gap>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    Down,
    /// Connected, but the clocks have not yet had the time away refunded.
    Back,
    Up,
}

#[derive(Default)]
struct Gap {
    caught_up: HashSet<ChannelId>,
    /// Stops this gap's sweep when a newer gap opens.
    superseded: CancellationToken,
}

impl Presence {
    pub(in crate::club) fn new(shards: &Shards) -> Self {
        let away = |shard| (shard, Watch { link: Link::Down, gap: Some(Gap::default()) });
        Self {
            shards: Mutex::new(shards.iter().map(away).collect()),
            refunding: tokio::sync::Mutex::default(),
        }
    }

    fn with<T>(&self, shard: Shard, look: impl FnOnce(&mut Watch) -> T) -> Option<T> {
        self.shards.lock().get_mut(&shard).map(look)
    }

    fn link(&self, shard: Shard) -> Option<Link> {
        self.with(shard, |watch| watch.link)
    }

    pub(super) fn is_connected(&self, shard: Shard) -> bool {
        self.link(shard).is_some_and(|link| link != Link::Down)
    }

    /// Marks every channel of a shard as behind. The token is cancelled if that happens again.
    pub(super) fn open_gap(&self, shard: Shard, superseded: CancellationToken) {
        let gap = Gap { caught_up: HashSet::new(), superseded };
        if let Some(Some(older)) = self.with(shard, |watch| watch.gap.replace(gap)) {
            older.superseded.cancel();
        }
    }

    pub(super) fn close_gap(&self, shard: Shard) {
        self.with(shard, |watch| watch.gap = None);
    }

    /// If the channel is behind, a token that is cancelled should another gap open.
    pub(super) fn gap_in(&self, shard: Shard, channel: ChannelId) -> Option<CancellationToken> {
        self.with(shard, |watch| {
            watch
                .gap
                .as_ref()
                .filter(|gap| !gap.caught_up.contains(&channel))
                .map(|gap| gap.superseded.clone())
        })?
    }

    pub(super) fn mark_caught_up(&self, shard: Shard, channel: ChannelId) {
        self.with(shard, |watch| watch.gap.as_mut().map(|gap| gap.caught_up.insert(channel)));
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

    /// A shard has lost its connection: its clocks stand still until it is back.
    pub fn disconnected(&self, shard: Shard) {
        self.presence.with(shard, |watch| watch.link = Link::Down);
        self.report_health();
    }

    /// Time in which no move could be saved counts as time away.
    pub(in crate::club) fn note_fault(&self, failure: &Failure) {
        if matches!(failure, Failure::Store(StoreError::Database(_))) {
            let mut shards = self.presence.shards.lock();
            shards
                .values_mut()
                .filter(|watch| watch.link == Link::Up)
                .for_each(|watch| watch.link = Link::Back);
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
                self.presence.with(shard, |watch| watch.link = Link::Up);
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
