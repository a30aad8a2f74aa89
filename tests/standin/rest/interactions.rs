//! Interaction callbacks, and the webhook that an answered interaction becomes.

use std::time::Duration;

use serde_json::{Value, json};
use serenity::all::{ChannelId, InteractionId, MessageFlags};

use super::{
    super::{
        Callback, CallbackKind, Message,
        interaction::{Exchange, TOKEN_PREFIX, Trigger},
        limits,
        posting::Draft,
        refusal::{Refusal, ensure},
        world::World,
    },
    Answer, Call, parse_id,
};

const TOKEN_LIFE: Duration = Duration::from_secs(15 * 60);

fn asks_for_privacy(body: &Value) -> bool {
    body["flags"].as_u64().unwrap_or(0) & MessageFlags::EPHEMERAL.bits() != 0
}

impl World {
    fn exchange_for(&self, token: &str) -> Option<(InteractionId, &Exchange)> {
        let id = token.strip_prefix(TOKEN_PREFIX)?.parse().ok()?;
        Some((id, self.exchanges.get(&id)?))
    }

    pub(super) fn callback(&mut self, token: &str, call: &Call) -> Answer {
        let (id, exchange) = self.exchange_for(token).ok_or(Refusal::UNKNOWN_INTERACTION)?;
        let (channel, trigger, latency) =
            (exchange.channel, exchange.trigger, exchange.at.elapsed());
        ensure(exchange.callback.is_none(), Refusal::ALREADY_ANSWERED)?;
        let is_open = !exchange.expired && latency <= self.options.callback_deadline;
        ensure(is_open, Refusal::UNKNOWN_INTERACTION)?;
        ensure(!self.channel(channel).deleted, Refusal::UNKNOWN_CHANNEL)?;
        let kind = call.json["type"].as_u64().and_then(|n| CallbackKind::from_repr(n as usize));
        let kind = kind.filter(|&kind| trigger.accepts(kind)).ok_or_else(|| {
            Refusal::invalid(format!(
                "callback type {} does not fit {trigger:?}",
                call.json["type"]
            ))
        })?;
        let draft = Draft { json: &call.json["data"], ..call.draft() };
        let shown = self.apply_callback(kind, channel, trigger, draft)?;

        let exchange = self.exchange_mut(id);
        exchange.callback = Some(Callback { kind, latency, request_bytes: call.bytes });
        exchange.original = shown.as_ref().map(|message| message.id).or(trigger.message());
        exchange.answers.extend(shown.filter(|message| !message.loading));
        if matches!(kind, CallbackKind::Choices | CallbackKind::Modal) {
            exchange.form = draft.json.clone();
        }
        self.channel(channel).changed.notify_waiters();
        Ok(Value::Null)
    }

    fn apply_callback(
        &mut self,
        kind: CallbackKind,
        channel: ChannelId,
        trigger: Trigger,
        draft: Draft,
    ) -> Result<Option<Message>, Refusal> {
        match kind {
            CallbackKind::Message => self.post_answer(channel, draft).map(Some),
            CallbackKind::Defer => {
                let private = asks_for_privacy(draft.json);
                let blank =
                    Message { private, loading: true, ..self.blank_message(channel, self.bot) };
                self.post(blank, Draft { json: &json!({}), uploads: &[], ..draft }).map(Some)
            }
            CallbackKind::Update => {
                let clicked = trigger.message().ok_or(Refusal::UNKNOWN_MESSAGE)?;
                self.edit(channel, clicked, draft).map(Some)
            }
            CallbackKind::SilentDefer => Ok(None),
            CallbackKind::Choices => limits::choices(&draft.json["choices"]).map(|()| None),
            CallbackKind::Modal => limits::modal(draft.json).map(|()| None),
        }
    }

    fn post_answer(&mut self, channel: ChannelId, draft: Draft) -> Result<Message, Refusal> {
        let private = asks_for_privacy(draft.json);
        let blank = Message { private, ..self.blank_message(channel, self.bot) };
        self.post(blank, draft)
    }

    pub(super) fn webhook(
        &mut self,
        method: &str,
        token: &str,
        rest: &[&str],
        call: &Call,
    ) -> Answer {
        let (id, exchange) = self.exchange_for(token).ok_or(Refusal::UNKNOWN_WEBHOOK)?;
        ensure(exchange.callback.is_some(), Refusal::UNKNOWN_WEBHOOK)?;
        ensure(!exchange.expired && exchange.at.elapsed() < TOKEN_LIFE, Refusal::EXPIRED_TOKEN)?;
        let (channel, original) = (exchange.channel, exchange.original);
        ensure(!self.channel(channel).deleted, Refusal::UNKNOWN_CHANNEL)?;
        let target = |name: &str| {
            let target = if name == "@original" { original } else { Some(parse_id(name)?) };
            let is_own =
                |id: &_| target == original || exchange.answers.iter().any(|m| m.id == *id);
            target.filter(is_own).ok_or(Refusal::UNKNOWN_MESSAGE)
        };
        let is_loading = |id: &_| self.message(channel, *id).is_ok_and(|message| message.loading);
        let shown = match (method, rest) {
            // The first follow-up to a deferred reply only fills in its placeholder.
            ("POST", []) => match original.filter(is_loading) {
                Some(placeholder) => self.edit(channel, placeholder, call.draft())?,
                None => self.post_answer(channel, call.draft())?,
            },
            ("PATCH", ["messages", name]) => self.edit(channel, target(name)?, call.draft())?,
            ("GET", ["messages", name]) => {
                return Ok(self.message_json(self.message(channel, target(name)?)?));
            }
            ("DELETE", ["messages", name]) => {
                return self.delete(channel, target(name)?).map(|()| Value::Null);
            }
            _ => return Err(Refusal::unmodelled()),
        };
        let json = self.message_json(&shown);
        self.exchange_mut(id).answers.push(shown);
        Ok(json)
    }
}
