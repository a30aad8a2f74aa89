//! Challenges, and what becomes of them.

use super::Words;
use crate::{
    club::talk::{Button, Control, Message, Room},
    model::{Challenge, ChannelId, Heading, Person},
    rules::Side,
};

impl Words<'_> {
    pub fn invitation(&self, challenge: &Challenge) -> Message {
        let Challenge { id, terms, invitee, .. } = challenge;
        let challenger = self.strong(challenge.challenger.name.as_str());
        let invitee_name =
            invitee.as_ref().map_or_else(|| "anyone".into(), |person| self.markup.mention(person));
        let details = [
            Some(format!("{} rules", terms.rules)),
            Some(terms.side.map_or_else(
                || "sides by lot".into(),
                |side| format!("{challenger} plays {side}"),
            )),
            Some(terms.clock.map_or_else(|| "no clock".into(), |clock| clock.to_string())),
            terms.in_thread.then(|| "in a new thread".into()),
            (!terms.opening.is_empty())
                .then(|| format!("unrated, from move {} of a record", terms.opening.len())),
        ];
        let text = format!(
            "{challenger} challenges {invitee_name} to a game of Agon: {}.\n{}",
            itertools::join(details.into_iter().flatten(), ", "),
            self.markup.aside(&format!(
                "The challenge expires {}. New to Agon? See /rules.",
                self.when(challenge.expires_at)
            ))
        );
        let buttons = [
            Button::new("Accept", Control::Accept(*id)).primary(),
            Button::new(
                if invitee.is_some() { "Decline" } else { "Withdraw" },
                Control::Decline(*id),
            ),
        ];
        Message { ping: invitee.as_ref().map(|person| person.id), ..text.into() }
            .with_buttons(buttons)
    }

    pub fn without_ping(&self, invitation: Message) -> Message {
        let note =
            self.markup.aside("No notification this time: they have had several from you lately.");
        Message { text: format!("{}\n{note}", invitation.text), ping: None, ..invitation }
    }

    pub fn meant_for(&self, invitee: &Person) -> String {
        format!(
            "This challenge is for {}. /challenge makes one of your own.",
            self.strong(invitee.name.as_str())
        )
    }

    pub fn challenge_dropped(&self, challenge: &Challenge, by: &Person) -> String {
        let challenger = self.strong(challenge.challenger.name.as_str());
        if by.id == challenge.challenger.id {
            return format!("{challenger} withdrew the challenge.");
        }
        format!("{} declined the challenge from {challenger}.", self.strong(by.name.as_str()))
    }

    pub fn channel_is_busy(&self, live: &Heading, room: Room) -> String {
        let way_out = match room {
            Room::Open => "Yours can have a thread of its own.",
            Room::Threadless | Room::Direct => {
                "Finish it first, or start yours in another channel."
            }
        };
        let [white, black] = Side::BOTH.map(|side| self.name(&live.players[side]));
        format!(
            "Game {} is already being played here, between {white} and {black}. {way_out}",
            live.id
        )
    }

    pub fn game_is_on(&self, heading: &Heading, here: ChannelId) -> String {
        let [white, black] = Side::BOTH.map(|side| self.name(&heading.players[side]));
        let elsewhere = (heading.place.channel != here)
            .then(|| format!(" in {}", self.markup.link(&heading.place)));
        format!(
            "{white} and {black} are playing game {}{}.",
            heading.id,
            elsewhere.unwrap_or_default()
        )
    }
}
