//! What needs both players' consent: a draw, a takeback, a pause.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Contest, Ending, Event};
use crate::rules::{BySide, Draw, Duty, Outcome, Position, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Proposal {
    Draw,
    Takeback,
    Pause,
}

/// A game has at most one open offer. A move withdraws it, and a new one replaces it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub proposal: Proposal,
    pub by: Side,
}

impl Contest {
    /// How many actions the bot lets pass before it offers a draw again.
    const BOT_OFFER_INTERVAL: usize = 30;

    pub fn offer(&mut self, offer: Offer, now: Timestamp) {
        let mirrored = Offer { by: !offer.by, ..offer };
        // Two takebacks are different requests, but two offers of anything else agree.
        if self.state.offer == Some(mirrored) && offer.proposal != Proposal::Takeback {
            return self.accept(mirrored, now);
        }
        match (self.heading.bot(), offer.proposal) {
            // The bot thinks first, and its answer is the news.
            (Some(_), Proposal::Draw) => self.state.offer = Some(offer),
            (Some(_), _) => self.accept(offer, now),
            (None, _) => {
                self.state.offer = Some(offer);
                self.report(Event::Offered(offer));
                if !self.state.offered.contains(&offer) {
                    self.state.offered.push(offer);
                    self.ping(!offer.by);
                }
            }
        }
    }

    /// The open offer, unless it is the bot that has to answer it.
    pub fn offer_to_a_person(&self) -> Option<Offer> {
        self.state.offer.filter(|_| self.bot_asked_for_draw().is_none())
    }

    pub fn bot_offers_draw(&mut self, bot: Side) {
        let is_due = |last| self.length() >= last + Self::BOT_OFFER_INTERVAL;
        if self.heading.is_live() && self.state.bot_offered_at.is_none_or(is_due) {
            let offer = Offer { proposal: Proposal::Draw, by: bot };
            (self.state.offer, self.state.bot_offered_at) = (Some(offer), Some(self.length()));
            self.report(Event::Offered(offer));
        }
    }

    pub fn accept(&mut self, offer: Offer, now: Timestamp) {
        let turn = self.turn();
        self.state.offer = None;
        match offer.proposal {
            Proposal::Draw => self.end(Ending::Decided(Outcome::Drawn(Draw::Agreement)), now),
            Proposal::Takeback => self.take_back(offer.by, now),
            Proposal::Pause => self.state.clock.iter_mut().for_each(|clock| clock.pause(turn, now)),
        }
        self.accept_help();
        self.report(Event::Accepted(offer));
        self.ping(offer.by);
    }

    pub fn decline(&mut self, offer: Offer) {
        self.state.offer = None;
        self.report(Event::Declined(offer));
        self.ping(offer.by);
    }

    fn take_back(&mut self, asker: Side, now: Timestamp) {
        let Some(decision) = self.last_decision(asker) else { return };
        // A set-up is one decision, however many pieces it places.
        let is_own_set_up =
            |position: &&Position| position.turn() == asker && position.duty() == Duty::SetUp;
        let placings = self.game.positions()[self.state.opening..=decision]
            .iter()
            .rev()
            .take_while(is_own_set_up);
        let length = decision + 1 - placings.count().max(1);
        let turn = self.turn();
        if let Some(clock) = &mut self.state.clock {
            clock.hand_over(turn, now);
        }
        self.game.truncate(length);
        self.position_changed(now);
        self.state.plans = BySide::default();
        self.news().since = self.news().since.min(length);
    }
}
