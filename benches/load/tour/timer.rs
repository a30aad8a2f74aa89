//! Doing one thing as a user, and logging what it cost.

use std::time::{Duration, Instant};

use serenity::all::{ChannelId, UserId};

use crate::{
    samples::{Log, Sample},
    stage::Stage,
    standin::{Arg, Interaction, Message},
    table::Table,
};

/// Each method gives the last message that its event caused.
pub struct Timer<'a> {
    pub stage: &'a Stage,
    pub channel: ChannelId,
    pub log: &'a mut Log,
}

impl Timer<'_> {
    /// The feature's first word is the command.
    pub async fn slash(&mut self, feature: &str, who: UserId, options: &[(&str, Arg)]) -> Message {
        let (discord, channel) = (&self.stage.discord, self.channel);
        let command = feature.split([' ', ',']).next().unwrap_or(feature);
        self.interact(feature, || discord.slash(who, channel, command, options)).await
    }

    pub async fn click(
        &mut self,
        feature: &str,
        who: UserId,
        on: &Message,
        label: &str,
    ) -> Message {
        let discord = &self.stage.discord;
        self.interact(feature, || discord.click(who, on, label)).await
    }

    /// Picks the last entry of a message's first menu.
    pub async fn pick(&mut self, feature: &str, who: UserId, on: &Message) -> Message {
        let (discord, menu) = (&self.stage.discord, on.menus().remove(0));
        let entry = menu.options.last().expect("a menu has entries");
        self.interact(feature, || discord.pick(who, on, &entry.value)).await
    }

    pub async fn suggest(&mut self, who: UserId, command: &str, option: &str, typed: &str) {
        let before = self.stage.gauge().cpu();
        let asking =
            self.stage.discord.autocomplete(who, self.channel, command, (option, typed), &[]);
        assert!(!asking.choices().await.is_empty(), "nothing was suggested for {option}");
        let (callback, cpu) = (asking.callback().await, self.cpu_since(before).await);
        let sample = Sample { latency: callback.latency, cpu, bytes: callback.request_bytes };
        self.log.add(&format!("Autocomplete {option}"), sample);
    }

    pub async fn say(&mut self, feature: &str, send: impl FnOnce() -> Message) -> Message {
        let before = self.stage.gauge().cpu();
        let said = send();
        self.stage.discord.post_after(&said).await;
        let cpu = self.cpu_since(before).await;
        self.record(feature, said.at, cpu, Vec::new())
    }

    pub async fn type_move(&mut self, feature: &str, table: &mut Table<'_>) -> Message {
        let board = self.say(feature, || table.type_move()).await;
        table.assert_in_step().await;
        board
    }

    /// Asks for a review, and waits past its reports of progress.
    pub async fn review(&mut self, feature: &str, send: impl FnOnce() -> Interaction) -> Message {
        self.interact_until(feature, send, |answer| !answer.files.is_empty()).await
    }

    async fn interact(&mut self, feature: &str, send: impl FnOnce() -> Interaction) -> Message {
        self.interact_until(feature, send, |_| true).await
    }

    async fn interact_until(
        &mut self,
        feature: &str,
        send: impl FnOnce() -> Interaction,
        is_enough: impl Fn(&Message) -> bool,
    ) -> Message {
        let before = self.stage.gauge().cpu();
        let (interaction, mut answers) = (send(), 0);
        while !is_enough(&interaction.answer(answers).await) {
            answers += 1;
        }
        let cpu = self.cpu_since(before).await;
        self.record(feature, interaction.at, cpu, interaction.answers())
    }

    async fn cpu_since(&self, before: Duration) -> Duration {
        self.stage.settle().await;
        self.stage.gauge().cpu() - before
    }

    /// Counts the answers, and whatever else has been posted in the channel since the event.
    fn record(
        &mut self,
        feature: &str,
        since: Instant,
        cpu: Duration,
        mut messages: Vec<Message>,
    ) -> Message {
        for post in self.stage.discord.posts(self.channel) {
            let is_new = post.at > since && post.edited.is_none();
            if is_new && messages.iter().all(|answer| answer.id != post.id) {
                messages.push(post);
            }
        }
        let bytes = messages.iter().map(|message| message.request_bytes).sum();
        let last = messages.into_iter().max_by_key(|message| message.at).expect("a reply");
        self.log.add(feature, Sample { latency: last.at - since, cpu, bytes });
        last
    }
}
