//! Events that have arrived and are waiting for their channel, so that nothing overtakes them.

use std::collections::BTreeMap;

use jiff::Timestamp;
use parking_lot::Mutex;

use crate::{
    club::{Club, lanes::Lane},
    model::{ChannelId, EventId},
};

#[derive(Default)]
pub(super) struct Arrivals(Mutex<BTreeMap<(ChannelId, EventId), Timestamp>>);

impl Arrivals {
    /// A channel's waiting events, oldest first, each with the time at which it arrived.
    pub(super) fn waiting_in(&self, channel: ChannelId) -> Vec<(EventId, Timestamp)> {
        let all = (channel, EventId(i64::MIN))..=(channel, EventId(i64::MAX));
        self.0.lock().range(all).map(|(&(_, event), &arrived)| (event, arrived)).collect()
    }
}

struct Waiting<'a>(&'a Arrivals, (ChannelId, EventId));

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.0.lock().remove(&self.1);
    }
}

impl Club {
    /// Waits until every earlier event of the channel has been handled.
    pub(in crate::club) async fn wait_in_line(
        &self,
        channel: ChannelId,
        event: EventId,
        arrived: Timestamp,
    ) -> Lane<'_, ChannelId> {
        let waiting = Waiting(&self.presence.arrivals, (channel, event));
        waiting.0.0.lock().insert(waiting.1, arrived);
        self.lanes.enter(channel).await
    }
}
