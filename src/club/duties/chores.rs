//! Does whatever one game is owed.

use std::time::Duration;

use super::bot_turn::Thought;
use crate::{
    club::{Club, failure::Result, visit::despite_conflicts},
    model::{ChannelId, Chore, Contest, GameId, Place},
};

enum Progress {
    Finished,
    MoreToDo,
    NeedsThought(Box<Contest>),
}

impl Club {
    pub(super) async fn attend(&self, game: GameId, place: &Place) -> Result {
        let mut thought = None;
        loop {
            let hand = self.scheduler.hands.acquire().await;
            let lane = self.lanes.enter(place.channel).await;
            if self.closing.is_cancelled() && thought.is_none() {
                return Ok(());
            }
            let progress =
                despite_conflicts(|| Box::pin(self.do_chore(game, place, thought.as_ref())))
                    .await?;
            // Thinking holds nothing, so the game may have changed by the time it is done.
            drop((lane, hand));
            thought = match progress {
                Progress::Finished => return Ok(()),
                Progress::MoreToDo => None,
                Progress::NeedsThought(contest) => {
                    self.closing.run_until_cancelled(self.think(*contest)).await.transpose()?
                }
            };
        }
    }

    async fn do_chore(
        &self,
        game: GameId,
        place: &Place,
        thought: Option<&Thought>,
    ) -> Result<Progress> {
        self.catch_up(place, None).await?;
        let Some(mut contest) = self.store.game(game).await? else { return Ok(Progress::Finished) };
        let next = self.next_chore(&contest).await?;
        let now = self.time.now();
        match next.filter(|&(at, _)| at <= now).map(|(_, chore)| chore) {
            None => return self.commit(&mut contest).await.map(|()| Progress::Finished),
            Some(Chore::Announce) => return self.announce_and_see(contest).await,
            Some(Chore::Flag) => {
                let waiting = self.presence.arrivals.waiting_in(place.channel);
                if waiting.iter().any(|&(_, arrived)| Some(arrived) < contest.deadline()) {
                    // What came in time goes first.
                    return Ok(Progress::MoreToDo);
                }
                // The connection may have died unnoticed, with a move typed in good time.
                self.read_back(place, None).await?;
                let Some(fresh) = self.store.game(game).await? else {
                    return Ok(Progress::Finished);
                };
                contest = fresh;
                contest.flag(now);
            }
            Some(Chore::Think) => match thought.filter(|thought| thought.fits(&contest)) {
                Some(thought) => thought.apply(&mut contest, now)?,
                None => return Ok(Progress::NeedsThought(Box::new(contest))),
            },
            Some(Chore::Warn) => contest.warn(now),
            Some(Chore::Remind) => contest.remind(now),
        }
        self.commit(&mut contest).await?;
        self.announce_and_see(contest).await
    }

    async fn announce_and_see(&self, contest: Contest) -> Result<Progress> {
        let contest = self.post_news(contest, None).await?;
        Ok(if self.is_due(&contest).await { Progress::MoreToDo } else { Progress::Finished })
    }

    async fn is_due(&self, contest: &Contest) -> bool {
        self.next_chore(contest)
            .await
            .is_ok_and(|next| next.is_some_and(|(at, _)| at <= self.time.now()))
    }

    /// Waits until the bot owes a channel's game nothing at present, or is unable to do it.
    pub async fn until_idle(&self, channel: ChannelId) {
        let failures = self.metrics.failed_chores.get();
        while self.metrics.failed_chores.get() == failures {
            let lane = self.lanes.enter(channel).await;
            match self.store.current_game(channel).await {
                Ok(Some(contest)) if self.is_due(&contest).await => drop(lane),
                _ => return,
            }
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
    }
}
