//! Channels that are gone.

use crate::{
    club::{Club, failure::Result, visit::despite_conflicts},
    model::{ChannelId, Ending},
};

impl Club {
    /// Closes the games of a channel that has been deleted, and of its threads. They stay in their
    /// players' history.
    pub async fn channel_deleted(&self, channel: ChannelId) {
        let _in_flight = self.tasks.token();
        let closing = async {
            for channel in
                std::iter::once(channel).chain(self.store.live_threads_of(channel).await?)
            {
                let _lane = self.lanes.enter(channel).await;
                despite_conflicts(|| Box::pin(self.close_silently(channel))).await?;
            }
            Ok(())
        };
        self.account_for("channel_deleted", Box::pin(closing)).await;
    }

    pub(super) async fn close_silently(&self, channel: ChannelId) -> Result {
        let Some(mut contest) = self.store.live_game(channel).await? else { return Ok(()) };
        contest.end(Ending::Closed, self.time.now());
        contest.state.news = None;
        self.commit(&mut contest).await
    }
}
