//! Setting the scene: people, guilds, channels and permissions.

use serenity::all::{ChannelId, GuildId, Permissions, UserId};

use super::{ChannelKind, StandIn, world::Channel};

#[derive(Clone, Debug)]
pub struct Profile {
    pub username: String,
    pub global_name: Option<String>,
    pub is_bot: bool,
}

impl Profile {
    pub fn named(username: &str) -> Self {
        Self { username: username.to_owned(), global_name: None, is_bot: false }
    }

    pub fn global_name(self, name: &str) -> Self {
        Self { global_name: Some(name.to_owned()), ..self }
    }

    pub fn bot(self) -> Self {
        Self { is_bot: true, ..self }
    }
}

impl StandIn {
    /// The bot under test. Its application has the same id.
    pub fn bot(&self) -> UserId {
        self.world().bot
    }

    pub fn user(&self, username: &str) -> UserId {
        self.user_with(Profile::named(username))
    }

    pub fn user_with(&self, profile: Profile) -> UserId {
        let mut world = self.world();
        let id = world.ids.next();
        world.users.insert(id, profile);
        id
    }

    pub fn set_nickname(&self, guild: GuildId, user: UserId, nickname: &str) {
        self.world().nicknames.insert((guild, user), nickname.to_owned());
    }

    /// Lets a member manage the guild's channels and threads.
    pub fn make_manager(&self, guild: GuildId, user: UserId) {
        self.world().managers.insert((guild, user));
    }

    /// The guild that is there from the start, on shard 0.
    pub fn home(&self) -> GuildId {
        self.world().guilds[0]
    }

    /// Another guild, on shard 0.
    pub fn guild(&self) -> GuildId {
        self.guild_on_shard(0)
    }

    /// Another guild, whose events go to `shard` out of `Options::shards`.
    pub fn guild_on_shard(&self, shard: u32) -> GuildId {
        let shards = self.world().options.shards;
        self.guild_on_shard_of(shard, shards)
    }

    /// The same, for a bot that is told its number of shards.
    pub fn guild_on_shard_of(&self, shard: u32, shards: u32) -> GuildId {
        let world = &mut *self.world();
        let id = world.ids.next_on_shard(shard, shards);
        world.guilds.push(id);
        id
    }

    /// A new text channel in the home guild.
    pub fn channel(&self, name: &str) -> ChannelId {
        self.channel_in(self.home(), name)
    }

    pub fn channel_in(&self, guild: GuildId, name: &str) -> ChannelId {
        let mut world = self.world();
        let id = world.ids.next();
        world.channels.insert(id, Channel::new(name, ChannelKind::Text, Some(guild)));
        id
    }

    /// The one DM between `user` and the bot.
    pub fn dm(&self, user: UserId) -> ChannelId {
        self.world().open_dm(user)
    }

    pub fn thread(&self, parent: ChannelId, name: &str) -> ChannelId {
        self.thread_of_kind(parent, name, ChannelKind::PublicThread)
    }

    pub fn private_thread(&self, parent: ChannelId, name: &str) -> ChannelId {
        self.thread_of_kind(parent, name, ChannelKind::PrivateThread)
    }

    fn thread_of_kind(&self, parent: ChannelId, name: &str, kind: ChannelKind) -> ChannelId {
        let mut world = self.world();
        assert_eq!(world.channel(parent).kind, ChannelKind::Text, "threads need a text channel");
        let id = world.ids.next();
        world.open_thread(id, parent, name, kind);
        id
    }

    /// An archived thread takes no edits until a message reopens it.
    pub fn archive(&self, thread: ChannelId) {
        let mut world = self.world();
        assert!(world.channel(thread).parent.is_some(), "only threads are archived");
        world.set_archived(thread, true);
    }

    /// Deletes a thread, or a channel with its threads, which get no events of their own.
    pub fn delete_channel(&self, id: ChannelId) {
        let mut world = self.world();
        let is_thread = world.channel(id).parent.is_some();
        world.announce_channel(if is_thread { "THREAD_DELETE" } else { "CHANNEL_DELETE" }, id);
        for gone in world.channel(id).threads.clone().into_iter().chain([id]) {
            world.channel_mut(gone).deleted = true;
        }
    }

    /// Takes permissions from the bot in a text channel and its threads. As on Discord, answers
    /// to interactions need none.
    pub fn deny(&self, channel: ChannelId, permissions: Permissions) {
        self.change_permissions(channel, |held| held - permissions);
    }

    pub fn allow(&self, channel: ChannelId, permissions: Permissions) {
        self.change_permissions(channel, |held| held | permissions);
    }

    fn change_permissions(&self, id: ChannelId, change: impl FnOnce(Permissions) -> Permissions) {
        let mut world = self.world();
        let channel = world.channel_mut(id);
        assert_eq!(channel.kind, ChannelKind::Text, "only text channels have permissions");
        channel.permissions = change(channel.permissions);
    }

    /// Acts out the few minutes after which Discord no longer recognises a nonce.
    pub fn forget_nonces(&self) {
        self.world().nonces = Default::default();
    }
}
