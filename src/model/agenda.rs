//! What the bot owes a game next, and when.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{Contest, Event, Preferences, Reminders};

/// Listed by which goes first when several are due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Chore {
    Announce,
    /// End the game on time.
    Flag,
    /// Make the bot's move, or answer an offer to it.
    Think,
    Warn,
    Remind,
}

/// How the side to act has been nudged during this turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Nudges {
    reminders: u32,
    last_at: Option<Timestamp>,
    warned: bool,
}

impl Nudges {
    const MAX_REMINDERS: u32 = 4;

    pub(super) fn forget_warning(&mut self) {
        self.warned = false;
    }

    pub(super) fn wait_afresh(&mut self, now: Timestamp) {
        self.last_at = Some(now);
    }
}

/// A warning any later could not be read in time.
const SHORTEST_NOTICE: SignedDuration = SignedDuration::from_secs(10);
const LONGEST_NOTICE: SignedDuration = SignedDuration::from_hours(12);
/// Someone playing to a clock this short is awake, whatever their quiet hours say.
const ONE_SITTING: SignedDuration = SignedDuration::from_hours(3);

impl Contest {
    /// The next chore and its time, which is never before `now`. The preferences are those of the
    /// side to act.
    pub fn next_chore(
        &self,
        preferences: &Preferences,
        now: Timestamp,
    ) -> Option<(Timestamp, Chore)> {
        let live = self.heading.is_live();
        let bot_to_act = live && self.heading.bot() == Some(self.turn());
        let paused = self.state.clock.as_ref().is_some_and(|clock| clock.is_paused());
        let interval = match preferences.reminders {
            Reminders::After(interval) if live && !bot_to_act && !paused => Some(interval.0),
            _ => None,
        };
        [
            (self.state.news.as_ref().map(|news| news.retry_at.unwrap_or(now)), Chore::Announce),
            (self.deadline(), Chore::Flag),
            ((bot_to_act || self.bot_asked_for_draw().is_some()).then_some(now), Chore::Think),
            (interval.and_then(|_| self.warning_time(preferences)), Chore::Warn),
            (
                interval.and_then(|interval| self.reminder_time(interval, preferences, now)),
                Chore::Remind,
            ),
        ]
        .into_iter()
        .filter_map(|(at, chore)| Some((at?.max(now), chore)))
        .min()
    }

    /// Each wait is twice the one before, and after a few there are no more.
    fn reminder_time(
        &self,
        interval: SignedDuration,
        preferences: &Preferences,
        now: Timestamp,
    ) -> Option<Timestamp> {
        let Nudges { reminders, last_at, .. } = self.state.nudges;
        let doublings = Some(reminders).filter(|&sent| sent < Nudges::MAX_REMINDERS)?;
        let at = (last_at.unwrap_or(self.active_at) + interval * (1 << doublings)).max(now);
        Some(preferences.quiet_spell_at(at).map_or(at, |quiet| quiet.end))
    }

    fn warning_time(&self, preferences: &Preferences) -> Option<Timestamp> {
        let clock = self.state.clock.as_ref().filter(|_| !self.state.nudges.warned)?;
        let (since, deadline) = (clock.running_since?, self.deadline()?);
        let notice = (clock.control.allowance() / 5).min(LONGEST_NOTICE);
        let at = deadline - notice;
        let quiet =
            preferences.quiet_spell_at(at).filter(|_| clock.control.allowance() > ONE_SITTING);
        // A warning that cannot wait for the morning comes the evening before.
        let at = match quiet {
            Some(quiet) if quiet.end + notice / 2 <= deadline => quiet.end,
            Some(quiet) => quiet.start - SignedDuration::from_mins(30),
            None => at,
        };
        (at > since && notice >= SHORTEST_NOTICE).then_some(at)
    }

    pub fn remind(&mut self, now: Timestamp) {
        self.state.nudges.reminders += 1;
        self.nudge(Event::Reminder, now);
    }

    pub fn warn(&mut self, now: Timestamp) {
        self.state.nudges.warned = true;
        self.nudge(Event::DeadlineNear, now);
    }

    fn nudge(&mut self, event: Event, now: Timestamp) {
        self.state.nudges.last_at = Some(now);
        self.report(event);
        self.ping(self.turn());
    }
}
