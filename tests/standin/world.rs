//! Everything that the stand-in knows, behind one lock.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque},
    net::SocketAddr,
    sync::Arc,
    time::{SystemTime, UNIX_EPOCH},
};

use axum::body::Bytes;
use serde_json::Value;
use serenity::all::{
    AttachmentId, ChannelId, GuildId, InteractionId, MessageId, Permissions, UserId,
};
use tokio::sync::Notify;

use super::{
    Fault, Message, Options, Profile, Request, gateway::Gateway, interaction::Exchange,
    posting::Nonces,
};

const DISCORD_EPOCH_MS: u64 = 1_420_070_400_000;
pub const SNOWFLAKE_TIME_SHIFT: u32 = 22;

/// What the bot may do in a new channel.
pub const BOT_PERMISSIONS: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES)
    .union(Permissions::READ_MESSAGE_HISTORY)
    .union(Permissions::CREATE_PUBLIC_THREADS)
    .union(Permissions::CREATE_PRIVATE_THREADS)
    .union(Permissions::SEND_MESSAGES_IN_THREADS);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChannelKind {
    Text,
    Dm(UserId),
    PublicThread,
    PrivateThread,
}

pub struct Channel {
    pub name: String,
    pub kind: ChannelKind,
    pub guild: Option<GuildId>,
    /// Set for threads, which take their permissions from it.
    pub parent: Option<ChannelId>,
    pub permissions: Permissions,
    pub archived: bool,
    pub deleted: bool,
    pub threads: Vec<ChannelId>,
    pub thread_members: BTreeSet<UserId>,
    pub messages: BTreeMap<MessageId, Message>,
    /// The bot's public posts that the test has not been handed yet.
    pub unread: VecDeque<Message>,
    /// Per channel, so that a post wakes one waiter rather than thousands.
    pub changed: Arc<Notify>,
}

impl Channel {
    pub fn new(name: &str, kind: ChannelKind, guild: Option<GuildId>) -> Self {
        Self {
            name: name.to_owned(),
            kind,
            guild,
            parent: None,
            permissions: BOT_PERMISSIONS,
            archived: false,
            deleted: false,
            threads: Vec::new(),
            thread_members: BTreeSet::new(),
            messages: BTreeMap::new(),
            unread: VecDeque::new(),
            changed: Arc::default(),
        }
    }
}

#[derive(Default)]
pub struct Snowflakes {
    last: u64,
}

impl Snowflakes {
    pub fn next<Id: From<u64>>(&mut self) -> Id {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).expect("the clock is past 1970");
        let from_clock = (now.as_millis() as u64 - DISCORD_EPOCH_MS) << SNOWFLAKE_TIME_SHIFT;
        self.last = from_clock.max(self.last + 1);
        self.last.into()
    }

    /// Runs at most `shards` milliseconds ahead of the clock.
    pub fn next_on_shard(&mut self, shard: u32, shards: u32) -> GuildId {
        let later = (self.next::<u64>() >> SNOWFLAKE_TIME_SHIFT) + 1;
        let millisecond = (later..later + u64::from(shards))
            .find(|millisecond| millisecond % u64::from(shards) == u64::from(shard))
            .expect("a shard below Options::shards");
        self.last = millisecond << SNOWFLAKE_TIME_SHIFT;
        self.last.into()
    }
}

pub struct World {
    pub options: Options,
    pub address: SocketAddr,
    pub ids: Snowflakes,
    /// Doubles as the application's id.
    pub bot: UserId,
    pub users: HashMap<UserId, Profile>,
    /// The first is the home guild.
    pub guilds: Vec<GuildId>,
    pub nicknames: HashMap<(GuildId, UserId), String>,
    pub managers: HashSet<(GuildId, UserId)>,
    pub channels: HashMap<ChannelId, Channel>,
    pub dms: HashMap<UserId, ChannelId>,
    pub commands: Vec<Value>,
    pub exchanges: BTreeMap<InteractionId, Exchange>,
    pub nonces: Nonces,
    pub pings: HashMap<UserId, usize>,
    pub cdn: HashMap<AttachmentId, Bytes>,
    pub downloads: usize,
    pub gateway: Gateway,
    pub faults: Vec<Fault>,
    pub faults_fired: usize,
    pub requests: VecDeque<Request>,
    pub problems: Vec<String>,
    /// Fires after every request and every gateway frame from the bot.
    pub changed: Arc<Notify>,
}

impl World {
    pub fn new(options: Options, address: SocketAddr) -> Self {
        let mut ids = Snowflakes::default();
        let bot = ids.next();
        Self {
            bot,
            users: HashMap::from([(bot, Profile::named("Agon").bot())]),
            guilds: vec![ids.next_on_shard(0, options.shards)],
            gateway: Gateway::new(options.retention),
            options,
            address,
            ids,
            nicknames: HashMap::new(),
            managers: HashSet::new(),
            channels: HashMap::new(),
            dms: HashMap::new(),
            commands: Vec::new(),
            exchanges: BTreeMap::new(),
            nonces: Nonces::default(),
            pings: HashMap::new(),
            cdn: HashMap::new(),
            downloads: 0,
            faults: Vec::new(),
            faults_fired: 0,
            requests: VecDeque::new(),
            problems: Vec::new(),
            changed: Arc::default(),
        }
    }

    pub fn gateway_url(&self) -> String {
        format!("ws://{}/ws", self.address)
    }

    pub fn channel(&self, id: ChannelId) -> &Channel {
        self.channels.get(&id).expect("a channel of this stand-in")
    }

    pub fn channel_mut(&mut self, id: ChannelId) -> &mut Channel {
        self.channels.get_mut(&id).expect("a channel of this stand-in")
    }

    pub fn permissions(&self, id: ChannelId) -> Permissions {
        self.channel(self.channel(id).parent.unwrap_or(id)).permissions
    }

    pub fn open_dm(&mut self, user: UserId) -> ChannelId {
        *self.dms.entry(user).or_insert_with(|| {
            let id = self.ids.next();
            self.channels.insert(id, Channel::new("DM", ChannelKind::Dm(user), None));
            id
        })
    }

    pub fn open_thread(&mut self, id: ChannelId, parent: ChannelId, name: &str, kind: ChannelKind) {
        let thread = Channel::new(name, kind, self.channel(parent).guild);
        self.channels.insert(id, Channel { parent: Some(parent), ..thread });
        self.channel_mut(parent).threads.push(id);
        self.announce_channel("THREAD_CREATE", id);
    }

    pub fn set_archived(&mut self, thread: ChannelId, archived: bool) {
        if std::mem::replace(&mut self.channel_mut(thread).archived, archived) != archived {
            self.announce_channel("THREAD_UPDATE", thread);
        }
    }
}

/// Appends to a log that forgets its oldest entry once it holds `capacity`.
pub fn push_bounded<T>(log: &mut VecDeque<T>, entry: T, capacity: usize) {
    if log.len() >= capacity {
        log.pop_front();
    }
    log.push_back(entry);
}
