//! What a person did, as a front end reports it.

use std::collections::HashMap;

use super::Control;
use crate::model::{ChannelId, EventId, GuildId, Person, Place, UserId};

#[derive(Clone, Debug)]
pub struct Request {
    pub id: EventId,
    pub place: Place,
    pub room: Room,
    pub who: Person,
    pub authority: Authority,
    pub input: Input,
}

/// The kind of channel, as far as it limits what can be started there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    /// A channel that can have threads.
    Open,
    /// A thread, a forum post or the like.
    Threadless,
    /// Nobody but the person and the bot.
    Direct,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Authority {
    Member,
    /// May manage the channel.
    Manager,
}

#[derive(Clone, Debug)]
pub enum Input {
    /// One of [`COMMANDS`](super::COMMANDS), with its options by name.
    Slash {
        name: String,
        options: HashMap<String, Argument>,
    },
    Press(Control),
    /// A control whose id makes no sense.
    UnknownControl,
}

#[derive(Clone, Debug)]
pub enum Argument {
    /// Numbers and flags come as text too.
    Text(String),
    /// A person, or this bot as [`UserId::BOT`].
    Person(Person),
    OtherBot,
    File(Upload),
}

/// A file that has not been fetched yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Upload {
    pub bytes: u64,
    /// Whatever the [`Courier`](super::Courier) needs to fetch it.
    pub location: String,
}

/// A message in a channel, which may or may not be a move.
#[derive(Clone, Debug)]
pub struct Said {
    pub id: EventId,
    pub guild: GuildId,
    pub channel: ChannelId,
    pub author: UserId,
    /// Without any mention of the bot.
    pub text: String,
    /// Whether the message was addressed to the bot by name.
    pub addressed: bool,
}

impl Said {
    /// Whether there is nobody else whom it could be meant for.
    pub(in crate::club) fn is_for_the_bot(&self) -> bool {
        self.addressed || self.guild == GuildId::DIRECT
    }

    /// A message does not say whether its channel is a thread, and nothing typed needs to know.
    pub fn place(&self) -> Place {
        Place { guild: self.guild, channel: self.channel, parent: None }
    }
}

/// One line of an option's autocomplete.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub label: String,
    pub value: String,
}
