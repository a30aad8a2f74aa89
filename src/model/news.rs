//! What has happened in a game that its channel has not yet been told.
//!
//! News is saved with the change that made it, and cleared once it is posted, so that no crash can
//! come between a move and its board. Whatever piles up meanwhile goes out as one message.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{Contest, Offer, Stop};
use crate::rules::Side;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct News {
    /// The actions from this index on are new.
    pub since: usize,
    /// The indexes of those that a plan played.
    pub planned: Vec<usize>,
    pub events: Vec<Event>,
    pub ping: Option<Side>,
    /// Differs between any two states of a game's news, and so names the message that tells it.
    pub edition: i64,
    failures: u32,
    pub(super) retry_at: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Started,
    /// Some of this side's new actions came from its plan.
    Planned(Side),
    PlanStopped(Side, Stop),
    Offered(Offer),
    Accepted(Offer),
    Declined(Offer),
    GaveTime(Side),
    Resumed(Side),
    Reminder,
    DeadlineNear,
    /// By a player, or by someone else.
    ClosedBy(Option<Side>),
}

impl News {
    const MAX_EVENTS: usize = 6;
    /// With the waits below, about a day.
    const MAX_FAILURES: u32 = 36;
}

impl Contest {
    /// The news, for adding to. Even empty news shows the board again.
    pub fn news(&mut self) -> &mut News {
        let (since, edition) = (self.length(), self.version);
        let news = self.state.news.get_or_insert_with(|| News { since, ..News::default() });
        (news.edition, news.retry_at) = (edition + 1, None);
        news
    }

    pub(super) fn report(&mut self, event: Event) {
        let events = &mut self.news().events;
        events.retain(|&earlier| earlier != event);
        events.push(event);
        events.drain(..events.len().saturating_sub(News::MAX_EVENTS));
    }

    pub fn ping(&mut self, side: Side) {
        self.news().ping = Some(side);
    }

    pub(super) fn ping_nobody(&mut self) {
        self.news().ping = None;
    }

    /// Puts the news off after a failure that may heal, and in the end gives it up.
    pub fn postpone_news(&mut self, now: Timestamp) {
        let Some(news) = &mut self.state.news else { return };
        let wait = SignedDuration::from_secs(1 << news.failures.min(12))
            .min(SignedDuration::from_hours(1));
        (news.failures, news.retry_at) = (news.failures + 1, Some(now + wait));
        self.state.news.take_if(|news| news.failures > News::MAX_FAILURES);
    }
}
