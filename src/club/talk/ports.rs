//! What the club needs from a front end.

use std::fmt;

use async_trait::async_trait;
use jiff::Timestamp;

use super::{Message, Reply, Said, Upload};
use crate::model::{ChannelId, Contest, EventId, OldBoards, Person, Place, UserId};

/// Carries one request's answers back.
#[async_trait]
pub trait Responder: Send + Sync {
    async fn reply(&self, reply: Reply) -> Result<(), Undelivered>;

    /// Puts a message before the whole channel, in a way that can ping, whatever has been replied
    /// so far. Returns its id if that can be learnt.
    async fn announce(
        &self,
        message: Message,
        nonce: Nonce,
    ) -> Result<Option<EventId>, Undelivered>;
}

/// Speaks and listens in channels unasked. Each call gives up within a bounded time.
#[async_trait]
pub trait Courier: Send + Sync {
    fn markup(&self) -> &dyn Markup;

    /// Posts a message, in answer to `answering` if that is given.
    async fn post(
        &self,
        channel: ChannelId,
        message: Message,
        nonce: Nonce,
        answering: Option<EventId>,
    ) -> Result<EventId, Undelivered>;

    /// Writes to one person directly.
    async fn tell(&self, person: UserId, message: Message, nonce: Nonce)
    -> Result<(), Undelivered>;

    /// Takes the controls off an old board, or deletes it.
    async fn retire(
        &self,
        channel: ChannelId,
        board: EventId,
        how: OldBoards,
    ) -> Result<(), Undelivered>;

    async fn read_back(&self, place: &Place, after: EventId) -> Result<Backlog, Undelivered>;

    /// Starts a public thread.
    async fn open_thread(&self, parent: ChannelId, title: &str) -> Result<ChannelId, Undelivered>;

    /// Fetches a file, or its first `limit` bytes and a few more if it is longer.
    async fn fetch(&self, upload: &Upload, limit: usize) -> Result<Vec<u8>, Undelivered>;
}

/// What was said in a channel while nobody listened.
#[derive(Clone, Debug, Default)]
pub struct Backlog {
    /// Oldest first, without those that have been edited or answered.
    pub messages: Vec<Said>,
    /// The newest message read, if there were so many that they should not be read again.
    pub bookmark: Option<EventId>,
}

/// Names a message, so that sending it twice posts it once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Nonce(String);

impl Nonce {
    /// For the message that answers an event.
    pub fn answering(event: EventId) -> Self {
        Self(format!("r{event}"))
    }

    /// For one edition of a game's news. The start time tells apart the games of different stores.
    pub(in crate::club) fn for_news(contest: &Contest, edition: i64) -> Self {
        let started = contest.heading.started_at.as_millisecond() as u32;
        Self(format!("{started:x}-{:x}-{edition:x}", contest.id().0))
    }

    pub(in crate::club) fn for_copy(&self, number: usize) -> Self {
        Self(format!("{self}+{number}"))
    }
}

impl fmt::Display for Nonce {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Why a call to the front end failed. No text here holds a token or anything that was typed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Undelivered {
    #[error("{0}, which may pass")]
    Passing(String),
    #[error("a permission is missing")]
    Forbidden,
    #[error("the channel is gone")]
    ChannelGone,
    /// Trying again would not help.
    #[error("{0}")]
    Rejected(String),
}

/// How text is dressed. Arguments are already safe, except that of [`text`](Self::text).
pub trait Markup: Send + Sync {
    /// Makes someone's own words safe to show as they are.
    fn text(&self, raw: &str) -> String;
    fn bold(&self, text: &str) -> String;
    fn code(&self, text: &str) -> String;
    /// A line in small print.
    fn aside(&self, text: &str) -> String;
    fn mention(&self, person: &Person) -> String;
    fn link(&self, place: &Place) -> String;
    /// "in 3 days", "2 hours ago".
    fn relative(&self, moment: Timestamp, now: Timestamp) -> String;
    fn date(&self, moment: Timestamp) -> String;
    /// What a player has to send in this place to play `notation`.
    fn typed(&self, notation: &str, place: &Place) -> String;
}
