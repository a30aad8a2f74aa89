//! A game's clock.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{Span, TimeControl};
use crate::rules::{BySide, Side};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    pub control: TimeControl,
    /// Each side's time, not counting what has run since `running_since`.
    banked: BySide<SignedDuration>,
    /// `None` while paused. It has a column of its own, so that downtime can be refunded to every
    /// game in one statement.
    #[serde(skip)]
    pub running_since: Option<Timestamp>,
}

impl Clock {
    pub fn start(control: TimeControl, now: Timestamp) -> Self {
        Self { control, banked: BySide::from_fn(|_| control.allowance()), running_since: Some(now) }
    }

    pub fn is_paused(&self) -> bool {
        self.running_since.is_none()
    }

    /// When the side to act runs out.
    pub fn deadline(&self, turn: Side) -> Option<Timestamp> {
        self.running_since.map(|since| since + self.banked[turn])
    }

    pub fn left(&self, side: Side, turn: Side, now: Timestamp) -> SignedDuration {
        let since = self.running_since.filter(|_| side == turn).unwrap_or(now);
        (self.banked[side] - now.duration_since(since).max(SignedDuration::ZERO))
            .max(SignedDuration::ZERO)
    }

    pub(super) fn pause(&mut self, turn: Side, now: Timestamp) {
        self.banked[turn] = self.left(turn, turn, now);
        self.running_since = None;
    }

    pub(super) fn resume(&mut self, now: Timestamp) {
        self.running_since.get_or_insert(now);
    }

    /// Ends `side`'s turn and starts the next.
    pub(super) fn press(&mut self, side: Side, now: Timestamp) {
        self.hand_over(side, now);
        self.add(side, self.control.increment());
    }

    /// Ends `side`'s turn with no increment, as a takeback does. A paused clock stays paused.
    pub(super) fn hand_over(&mut self, side: Side, now: Timestamp) {
        self.banked[side] = match self.control {
            TimeControl::PerMove(allowance) => allowance.0,
            TimeControl::Total { .. } => self.left(side, side, now),
        };
        self.running_since = self.running_since.map(|_| now);
    }

    /// What one press of "give time" adds.
    pub fn gift(&self) -> Span {
        let share = match self.control {
            TimeControl::PerMove(allowance) => allowance.0 / 3,
            TimeControl::Total { allowance, .. } => allowance.0 / 5,
        };
        Span(share.max(SignedDuration::from_secs(15))).roughly()
    }

    pub(super) fn add(&mut self, side: Side, time: SignedDuration) {
        self.banked[side] = (self.banked[side] + time).min(TimeControl::LONGEST.0 * 4);
    }
}
