//! A game together with everything round it: players, clock, offers, plans and unsent news.

use jiff::{Timestamp, tz::TimeZone};
use serde::{Deserialize, Serialize};

use super::{
    Clock, Ending, Event, EventId, GameId, Heading, Look, News, Offer, Place, Plan, Player,
    Proposal, Span, Terms, UserId, agenda::Nudges,
};
use crate::rules::{Action, BySide, Game, Illegal, Outcome, Position, Record, Side, Victory};

#[derive(Clone, Debug, PartialEq)]
pub struct Contest {
    pub heading: Heading,
    pub game: Game,
    pub state: State,
    /// When the position last changed, or the game ended.
    pub active_at: Timestamp,
    /// Counts saves, so that only one of two racing changes gets through.
    pub version: i64,
    /// How it stood when it was loaded or last saved.
    pub stored: Option<Stage>,
}

/// Enough of a contest to tell whether a save has new actions to write, or a result to rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub is_live: bool,
    stamp: Stamp,
    length: usize,
}

/// The part of a contest that no query looks into.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    pub stamp: Stamp,
    pub stakes: Stakes,
    /// How many actions came from a record, and so cannot be taken back.
    pub opening: usize,
    pub clock: Option<Clock>,
    pub offer: Option<Offer>,
    /// Every offer since the last move: repeating one pings nobody.
    pub(super) offered: Vec<Offer>,
    /// The game's length when the bot last offered a draw.
    pub(super) bot_offered_at: Option<usize>,
    pub plans: BySide<Plan>,
    pub(super) nudges: Nudges,
    /// What the channel has not yet been told.
    pub news: Option<News>,
    /// The newest board, which alone has live controls.
    pub board: Option<EventId>,
    pub look: Look,
    /// The last event handled from each player: nothing up to it is played again.
    pub heard: BySide<EventId>,
    /// Whether the players have been told that the bot may not post in the channel.
    pub told_of_muting: bool,
}

/// Changes whenever the position does, so that a control can tell that it is out of date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp(u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stakes {
    #[default]
    Full,
    /// A hint, takeback or pause against the bot: the result counts, but not as a level beaten.
    Helped,
    /// Imported, or begun from an imported position: it counts for nothing.
    None,
}

impl Contest {
    /// How long the side to act must be silent before the other may close the game.
    pub const DESERTED_AFTER: Span = Span::days(14);

    /// A new live game, which the store will number.
    pub fn begin(
        place: Place,
        players: BySide<Player>,
        terms: &Terms,
        now: Timestamp,
    ) -> Result<Self, Illegal> {
        let game = Game::replay(terms.rules, terms.opening.iter().copied())?;
        let mut contest = Self::unnumbered(place, players, game, now);
        contest.state.clock = terms.clock.map(|control| Clock::start(control, now));
        contest.state.opening = terms.opening.len();
        if !terms.opening.is_empty() {
            contest.state.stakes = Stakes::None;
        }
        contest.report(Event::Started);
        contest.game.play_forced_passes();
        contest.ping(contest.turn());
        Ok(contest)
    }

    /// A record taken in to view. Its names are only names.
    pub fn import(place: Place, importer: UserId, record: Record, now: Timestamp) -> Self {
        let players = BySide::from_fn(|side| Player::of_record(&record, side));
        // At noon, so that it is the same day in nearly every time zone.
        let played_at =
            record.date.and_then(|date| TimeZone::UTC.to_timestamp(date.at(12, 0, 0, 0)).ok());
        let mut contest = Self::unnumbered(place, players, record.game, now);
        contest.heading.importer = Some(importer);
        contest.heading.started_at = played_at.unwrap_or(now);
        contest.heading.ending = Some(record.outcome.map_or(Ending::Unfinished, Ending::Decided));
        contest.state.stakes = Stakes::None;
        contest
    }

    fn unnumbered(place: Place, players: BySide<Player>, game: Game, now: Timestamp) -> Self {
        let (id, rules) = (GameId::default(), game.rules());
        let heading =
            Heading { id, place, players, importer: None, rules, started_at: now, ending: None };
        Self { heading, game, state: State::default(), active_at: now, version: 0, stored: None }
    }

    pub fn id(&self) -> GameId {
        self.heading.id
    }

    pub fn turn(&self) -> Side {
        self.game.position().turn()
    }

    /// The number of actions so far.
    pub fn length(&self) -> usize {
        self.game.actions().len()
    }

    pub fn stage(&self) -> Stage {
        Stage { is_live: self.heading.is_live(), stamp: self.state.stamp, length: self.length() }
    }

    pub fn player(&self, side: Side) -> &Player {
        &self.heading.players[side]
    }

    pub fn record(&self) -> Record {
        Record {
            names: self.heading.names().map(Some),
            date: Some(TimeZone::UTC.to_datetime(self.heading.started_at).date()),
            game: self.game.clone(),
            outcome: self.heading.outcome(),
        }
    }

    /// Plays one side's actions, all or none, and then whatever follows by itself: forced passes
    /// and planned steps.
    pub fn play(&mut self, actions: &[Action], now: Timestamp) -> Result<(), Illegal> {
        if !self.heading.is_live() {
            return Err(Illegal::GameOver);
        }
        let mover = self.turn();
        self.advance(actions, now)?;
        self.state.plans[mover].skip_if_played(actions);
        let mut last_mover = mover;
        while let Some(step) = self.next_planned_step(last_mover) {
            last_mover = self.turn();
            let index = self.length();
            self.advance(&[step], now)?;
            self.news().planned.push(index);
            self.report(Event::Planned(last_mover));
        }
        match self.heading.ending {
            Some(_) => self.ping(!mover),
            None if self.turn() == mover && self.only_mover_acted(mover) => self.ping_nobody(),
            None => self.ping(self.turn()),
        }
        Ok(())
    }

    /// Whether the news holds nothing but part of one player's turn, such as a first placing.
    fn only_mover_acted(&self, mover: Side) -> bool {
        let since = self.state.news.as_ref().map_or(0, |news| news.since);
        self.game.turns().skip(since).all(|(position, _)| position.turn() == mover)
    }

    fn advance(&mut self, actions: &[Action], now: Timestamp) -> Result<(), Illegal> {
        let (mover, before) = (self.turn(), self.length());
        if let Err(illegal) = actions.iter().try_for_each(|&action| self.game.play(action)) {
            self.game.truncate(before);
            return Err(illegal);
        }
        let turn_is_over = self.turn() != mover;
        self.game.play_forced_passes();
        let news = self.news();
        news.since = news.since.min(before);
        news.planned.retain(|&index| index < before);
        self.position_changed(now);
        if let Some(clock) = self.state.clock.as_mut().filter(|_| turn_is_over) {
            clock.press(mover, now);
        }
        match self.game.outcome() {
            Some(outcome) => self.end(Ending::Decided(outcome), now),
            None if actions.iter().any(|action| action.is_hit()) => self.stop_plans_for_a_hit(),
            None => {}
        }
        Ok(())
    }

    pub(super) fn position_changed(&mut self, now: Timestamp) {
        self.state.stamp.0 = self.state.stamp.0.wrapping_add(1);
        self.state.offer = None;
        self.state.offered.clear();
        self.state.nudges = Nudges::default();
        self.active_at = now;
    }

    /// Whether each side has made a move of its own.
    pub fn is_under_way(&self) -> bool {
        Side::BOTH.into_iter().all(|side| self.last_decision(side).is_some())
    }

    /// The index of a side's latest action that it chose itself.
    pub fn last_decision(&self, side: Side) -> Option<usize> {
        let chosen = |(position, action): (&Position, Action)| {
            position.turn() == side && action != Action::Pass
        };
        self.game.turns().rposition(chosen).filter(|&index| index >= self.state.opening)
    }

    pub fn resign(&mut self, side: Side, now: Timestamp) {
        let loss = Ending::Decided(Outcome::Won(!side, Victory::Resignation));
        self.end(if self.is_under_way() { loss } else { Ending::CalledOff }, now);
        self.ping(!side);
    }

    /// Ends the game with no result, at someone's request.
    pub fn close(&mut self, by: UserId, now: Timestamp) {
        let side = self.heading.side_of(by);
        self.end(Ending::Closed, now);
        self.report(Event::ClosedBy(side));
        self.ping(side.map_or(self.turn(), |side| !side));
    }

    pub fn end(&mut self, ending: Ending, now: Timestamp) {
        let turn = self.turn();
        if let Some(clock) = &mut self.state.clock {
            clock.pause(turn, now);
        }
        self.position_changed(now);
        self.state.plans = BySide::default();
        self.heading.ending = Some(ending);
        self.ping_nobody();
    }

    /// Notes a hint, a takeback or a pause against the bot.
    pub fn accept_help(&mut self) {
        if self.heading.bot().is_some() && self.state.stakes == Stakes::Full {
            self.state.stakes = Stakes::Helped;
        }
    }

    /// The bot's side, when it has a draw offer to answer.
    pub fn bot_asked_for_draw(&self) -> Option<Side> {
        let offer = self.state.offer.filter(|offer| offer.proposal == Proposal::Draw)?;
        self.heading.bot().filter(|&bot| bot != offer.by)
    }
}
