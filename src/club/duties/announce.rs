//! Commit, then speak.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use tracing::{debug, error, info, warn};

use crate::{
    club::{
        Club,
        failure::{Failure, Result, refusal},
        talk::{Nonce, Responder, Undelivered},
    },
    model::{Chore, Contest, Ending, EventId, Preferences, UserId},
    store::StoreError,
};

impl Club {
    /// Saves a game, together with the time at which it next needs the scheduler.
    pub(in crate::club) async fn commit(&self, contest: &mut Contest) -> Result {
        let next = self.next_chore(contest).await?;
        self.store.save(contest, next.map(|(at, _)| at)).await?;
        self.scheduler.forgive(contest.id());
        match next {
            // Whoever made fresh news is about to announce it, and will commit again.
            Some((at, Chore::Announce)) if at <= self.time.now() => {}
            Some((at, _)) => self.scheduler.wake_by(at),
            None => {}
        }
        Ok(())
    }

    pub(super) async fn next_chore(&self, contest: &Contest) -> Result<Option<(Timestamp, Chore)>> {
        let now = self.time.now();
        let by_default = contest.next_chore(&Preferences::default(), now);
        // Preferences bear only on reminders, so a move's reply need not wait for them.
        let is_urgent = by_default.is_some_and(|(at, chore)| at <= now && chore < Chore::Warn);
        match contest.player(contest.turn()).person() {
            Some(person) if contest.heading.is_live() && !is_urgent => {
                Ok(contest.next_chore(&self.store.preferences(person.id).await?, now))
            }
            _ => Ok(by_default),
        }
    }

    /// Gives the game back, unless its clock had run out when someone's request arrived: then that
    /// is announced instead. The side to act is not charged for the time since.
    pub(in crate::club) async fn unless_flagged(
        &self,
        mut contest: Contest,
        asker: UserId,
        arrived: Timestamp,
    ) -> Result<Contest> {
        if !contest.flag(arrived) {
            if contest.heading.side_of(asker) == Some(contest.turn())
                && let Some(clock) = &mut contest.state.clock
                && let Some(since) = &mut clock.running_since
            {
                *since +=
                    self.time.now().duration_since(arrived.max(*since)).max(SignedDuration::ZERO);
            }
            return Ok(contest);
        }
        self.commit(&mut contest).await?;
        let too_late = refusal(self.words().too_late(&contest.heading));
        self.announce(contest, None).await;
        Err(too_late)
    }

    /// Posts a committed game's news, if it has any. Nothing here can undo the change, so failures
    /// are left for the scheduler.
    pub(in crate::club) async fn announce(
        &self,
        contest: Contest,
        responder: Option<&dyn Responder>,
    ) {
        let game = contest.id();
        if let Err(failure) = self.post_news(contest, responder).await {
            error!(%failure, game = game.0, "could not record a posting");
            self.note_fault(&failure);
        }
    }

    /// Posts the news, records how that went, and gives back the game as it then stands.
    pub(super) async fn post_news(
        &self,
        mut contest: Contest,
        responder: Option<&dyn Responder>,
    ) -> Result<Contest> {
        let Some(news) = contest.state.news.clone() else { return Ok(contest) };
        let (message, nonce) =
            (self.words().bulletin(&contest, &news), Nonce::for_news(&contest, news.edition));
        let channel = contest.heading.place.channel;
        let posted = match responder {
            Some(responder) => responder.announce(message, nonce.clone()).await,
            None => self.courier.post(channel, message, nonce.clone(), None).await.map(Some),
        };
        match &posted {
            Ok(board) => {
                self.metrics.boards.inc();
                // An interaction may be answered even where the bot may not post.
                contest.state.told_of_muting &= responder.is_some();
                self.retire_board(&contest, *board);
            }
            Err(cause) => {
                self.metrics.failed_posts.inc();
                warn!(%cause, game = contest.id().0, "a board was not posted");
                if *cause == Undelivered::Forbidden && !contest.state.told_of_muting {
                    self.tell_of_muting(&contest, &nonce).await;
                }
            }
        }
        if let Some(ending) = contest.heading.ending.filter(|_| posted.is_ok()) {
            info!(game = contest.id().0, ?ending, "a game ended");
        }
        self.record_posting(&mut contest, news.edition, &posted).await?;
        Ok(contest)
    }

    async fn record_posting(
        &self,
        contest: &mut Contest,
        edition: i64,
        posted: &Result<Option<EventId>, Undelivered>,
    ) -> Result {
        loop {
            let now = self.time.now();
            match posted {
                Ok(board) => contest.state.board = *board,
                Err(Undelivered::Forbidden) => contest.state.told_of_muting = true,
                Err(Undelivered::ChannelGone) if contest.heading.is_live() => {
                    contest.end(Ending::Closed, now)
                }
                Err(_) => {}
            }
            match posted {
                Err(Undelivered::Passing(_)) => contest.postpone_news(now),
                _ => contest.state.news = None,
            }
            match self.commit(contest).await {
                Err(Failure::Store(StoreError::Conflict)) => {}
                saved => return saved,
            }
            // If the rival change made news of its own, announcing that is its job.
            let is_same_news = |fresh: &Contest| {
                fresh.state.news.as_ref().is_some_and(|news| news.edition == edition)
            };
            match self.store.game(contest.id()).await?.filter(is_same_news) {
                Some(fresh) => *contest = fresh,
                None => return Ok(()),
            }
        }
    }

    /// In the background, since the next move need not wait for it. An old board that keeps its
    /// controls does no harm: they know that they are out of date.
    fn retire_board(&self, contest: &Contest, newest: Option<EventId>) {
        let Some(old) = contest.state.board.filter(|&old| Some(old) != newest) else { return };
        let (courier, channel) = (Arc::clone(&self.courier), contest.heading.place.channel);
        let how = contest.state.look.old_boards;
        self.tasks.spawn(async move {
            if let Err(cause) = courier.retire(channel, old, how).await {
                debug!(%cause, channel = channel.0, "an old board was left as it was");
            }
        });
    }

    async fn tell_of_muting(&self, contest: &Contest, nonce: &Nonce) {
        let people = contest.heading.players.iter().filter_map(|(_, player)| player.person());
        for (number, person) in people.enumerate().collect::<Vec<_>>() {
            let message = self.words().muted(&contest.heading).into();
            if let Err(cause) = self.courier.tell(person.id, message, nonce.for_copy(number)).await
            {
                debug!(%cause, "a player could not be told of a missing permission");
            }
        }
    }
}
