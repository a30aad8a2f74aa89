//! Gateway events, handed on to the club.
//!
//! A handler must not wait for anything before it calls the club, or events would overtake each other.

use std::{
    collections::BTreeSet,
    sync::{Arc, OnceLock},
    time::Duration,
};

use async_trait::async_trait;
use parking_lot::Mutex;
use serenity::all::{
    AutocompleteChoice, Builder, CommandInteraction, CommandOptionType, Context,
    CreateAutocompleteResponse, CreateInteractionResponse, EventHandler, GuildChannel, Http,
    Interaction, InteractionId, Message, PartialGuildChannel, Ready, ResumedEvent, UserId,
};
use tokio_util::task::TaskTracker;
use tracing::{debug, info};

use super::{
    courier::DiscordCourier, intake, inward, outgoing::clip, responder::InteractionResponder,
    retry::Trouble,
};
use crate::{
    club::Club,
    model::{self, ChannelId, Shard},
};

/// Autocomplete cannot be deferred, so after this long it offers nothing.
const SUGGESTION_PATIENCE: Duration = Duration::from_secs(2);
/// Discord repeats an interaction only on resuming, so a short memory is enough.
const INTERACTIONS_REMEMBERED: usize = 2048;

pub(super) struct Events {
    me: UserId,
    hooks: Arc<Http>,
    /// Set before the gateway opens, but after serenity has taken this handler.
    backing: OnceLock<(Arc<Club>, Arc<DiscordCourier>)>,
    seen: Mutex<BTreeSet<InteractionId>>,
    in_flight: TaskTracker,
}

impl Events {
    pub(super) fn new(me: UserId, hooks: Arc<Http>) -> Self {
        Self {
            me,
            hooks,
            backing: OnceLock::new(),
            seen: Mutex::default(),
            in_flight: TaskTracker::new(),
        }
    }

    pub(super) fn attach(&self, club: Arc<Club>, courier: Arc<DiscordCourier>) {
        self.backing.get_or_init(|| (club, courier));
    }

    /// From now on events are dropped. Typed moves among them are read back at the next start.
    pub(super) fn stop_listening(&self) {
        self.in_flight.close();
    }

    pub(super) async fn finish(&self) {
        if let Some((club, _)) = self.backing.get() {
            club.close().await;
        }
        self.in_flight.wait().await;
    }

    fn club(&self) -> Option<&Arc<Club>> {
        self.backing.get().filter(|_| !self.in_flight.is_closed()).map(|(club, _)| club)
    }

    fn is_new(&self, id: InteractionId) -> bool {
        let mut seen = self.seen.lock();
        if seen.len() == INTERACTIONS_REMEMBERED {
            seen.pop_first();
        }
        seen.insert(id)
    }

    async fn suggest(&self, club: &Club, interaction: &CommandInteraction) {
        let Some(focused) = interaction.data.autocomplete() else { return };
        let place = intake::place(
            interaction.guild_id,
            interaction.channel_id,
            interaction.channel.as_ref(),
        );
        let asker = model::UserId(inward(interaction.user.id));
        let suggestions = club.suggest(&place, asker, focused.name, focused.value);
        let suggestions =
            tokio::time::timeout(SUGGESTION_PATIENCE, suggestions).await.unwrap_or_default();
        let choices = suggestions.into_iter().map(|suggestion| {
            let label = clip(&suggestion.label, 100);
            match (focused.kind, suggestion.value.parse::<i64>()) {
                (CommandOptionType::Integer, Ok(number)) => AutocompleteChoice::new(label, number),
                _ => AutocompleteChoice::new(label, suggestion.value),
            }
        });
        let response = CreateInteractionResponse::Autocomplete(
            CreateAutocompleteResponse::new().set_choices(choices.collect()),
        );
        // The next keystroke asks again, so there is no point in retrying.
        if let Err(error) =
            response.execute(&self.hooks, (interaction.id, &interaction.token)).await
        {
            debug!(cause = %Trouble::from(error), "suggestions were not delivered");
        }
    }

    async fn deleted(&self, channel: serenity::all::ChannelId) {
        if let Some(club) = self.club() {
            club.channel_deleted(ChannelId(inward(channel))).await;
        }
    }
}

#[async_trait]
impl EventHandler for Events {
    async fn ready(&self, context: Context, _: Ready) {
        info!(shard = context.shard_id.0, "connected");
        if let Some(club) = self.club() {
            club.connected_afresh(Shard(context.shard_id.0.into()));
        }
    }

    async fn resume(&self, context: Context, _: ResumedEvent) {
        if let Some(club) = self.club() {
            club.connected(Shard(context.shard_id.0.into()));
        }
    }

    async fn message(&self, _: Context, message: Message) {
        let guild = intake::guild(message.guild_id);
        if let Some((club, said)) = self.club().zip(intake::said(&message, guild, self.me)) {
            club.hear(&said).await;
        }
    }

    async fn interaction_create(&self, _: Context, interaction: Interaction) {
        let Some((club, (_, courier))) = self.club().zip(self.backing.get()) else { return };
        let _in_flight = self.in_flight.token();
        if let Interaction::Autocomplete(asking) = &interaction {
            return self.suggest(club, asking).await;
        }
        let Some((request, token)) =
            intake::request(&interaction, self.me).filter(|_| self.is_new(interaction.id()))
        else {
            return;
        };
        let responder = InteractionResponder::new(&self.hooks, courier, token);
        responder.watch_over(club.handle(&request, &responder)).await;
    }

    async fn channel_delete(&self, _: Context, channel: GuildChannel, _: Option<Vec<Message>>) {
        self.deleted(channel.id).await;
    }

    async fn thread_delete(
        &self,
        _: Context,
        thread: PartialGuildChannel,
        _: Option<GuildChannel>,
    ) {
        self.deleted(thread.id).await;
    }
}
