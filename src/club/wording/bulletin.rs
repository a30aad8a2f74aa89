//! A game's one message: what happened, whose turn it is, the board and its controls.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Words, boards, describe};
use crate::{
    club::talk::Message,
    model::{Contest, Event, News, Offer, Player, Proposal, Span, TimeControl},
    render::Scene,
    rules::{Action, Cell, Duty, Position, Side},
};

/// Up to this many turns are told one by one; more make a summary.
const TURNS_TOLD: usize = 4;
const ACTIONS_SUMMED_UP: usize = 64;
/// How to type a move is shown until each player has made a few.
const LEARNING: usize = 6;

/// One action of the game, and the position that it was played in.
#[derive(Clone, Copy)]
struct Deed<'a> {
    index: usize,
    position: &'a Position,
    action: Action,
}

impl Words<'_> {
    pub fn bulletin(&self, contest: &Contest, news: &News) -> Message {
        let (opening, later): (Vec<Event>, _) =
            news.events.iter().partition(|&&event| event == Event::Started);
        let told = |event| self.event(contest, event, news.ping);
        let mut lines = opening.into_iter().filter_map(told).collect_vec();
        lines.extend(self.new_moves(contest, news));
        lines.extend(later.into_iter().filter_map(told));
        lines.extend(self.standing_offer(contest, news));
        lines.push(self.status(contest, news.ping));
        lines.extend(self.clock_line(contest));
        let mut text = lines.join("\n");
        let pinged = news.ping.and_then(|side| contest.player(side).person());
        if let Some(mention) = pinged
            .map(|person| self.markup.mention(person))
            .filter(|mention| !text.contains(mention))
        {
            // A draw by repetition names nobody, and nor may news that has piled up.
            text += &if contest.heading.is_live() {
                format!("\n{mention}")
            } else {
                format!(" Thanks for the game, {mention}.")
            };
        }
        text.extend(self.how_to_move(contest).map(|tip| format!("\n{tip}")));

        let is_a_nudge =
            news.events.iter().any(|event| matches!(event, Event::Reminder | Event::DeadlineNear));
        let arrows = if is_a_nudge { boards::recent_arrows(contest) } else { Vec::new() };
        let message = Message { ping: pinged.map(|person| person.id), ..text.into() };
        boards::with_controls(
            message.with_board(Scene { arrows, ..boards::scene(contest) }),
            contest,
        )
    }

    fn new_moves(&self, contest: &Contest, news: &News) -> Vec<String> {
        let new = contest.game.turns().enumerate().skip(news.since);
        let new =
            new.map(|(index, (position, action))| Deed { index, position, action }).collect_vec();
        let turns = new.chunk_by(|a, b| a.position.turn() == b.position.turn()).collect_vec();
        let (earlier, told) =
            turns.split_at(if turns.len() > TURNS_TOLD { turns.len() - 1 } else { 0 });
        let earlier = earlier.concat().into_iter().map(|deed| deed.action).collect_vec();
        let shown = &earlier[earlier.len().saturating_sub(ACTIONS_SUMMED_UP)..];
        let planned = news.events.iter().any(|event| matches!(event, Event::Planned(_)));
        let summary = (!shown.is_empty()).then(|| {
            let lead = if planned { "The plans played on" } else { "Since the last board" };
            format!("{lead}: {}.", self.notation(shown))
        });
        summary
            .into_iter()
            .chain(told.iter().filter_map(|turn| self.turn(contest, news, turn)))
            .collect()
    }

    fn turn(&self, contest: &Contest, news: &News, turn: &[Deed<'_>]) -> Option<String> {
        let &Deed { index, position, action: last } = turn.last()?;
        let name = self.name(contest.player(position.turn()));
        let notation = self.notation(&turn.iter().map(|deed| deed.action).collect_vec());
        let deed = match position.duty() {
            _ if turn.len() == 1 && last == Action::Pass => "had no legal move, and passed".into(),
            Duty::SetUp | Duty::PlaceDriven(_) => format!("placed {notation}"),
            Duty::Replace(_) => format!("replaced an ousted piece with {notation}"),
            Duty::Step if news.planned.contains(&index) => {
                format!("played {notation} by plan")
            }
            Duty::Step => format!("played {notation}"),
        };
        let hits = describe::hits(position, last).map(|hits| format!(", {hits}"));
        Some(format!("{name} {deed}{}.", hits.unwrap_or_default()))
    }

    fn event(&self, contest: &Contest, event: Event, ping: Option<Side>) -> Option<String> {
        // Whoever is to move is mentioned where that is said.
        let ping = ping.filter(|&side| side != contest.turn() || !contest.heading.is_live());
        let name = |side| self.addressed(contest.player(side), ping == Some(side));
        let asked = |offer: Offer| match offer.proposal {
            Proposal::Draw => format!("the draw that {} offered", name(offer.by)),
            Proposal::Takeback => format!("the takeback that {} asked for", name(offer.by)),
            Proposal::Pause => format!("the pause that {} asked for", name(offer.by)),
        };
        Some(match event {
            Event::Started => {
                let clock =
                    contest.state.clock.as_ref().map(|clock| format!(", {}", clock.control));
                let (game, rules, clock) =
                    (contest.id(), contest.heading.rules, clock.unwrap_or_default());
                format!(
                    "Game {game} begins: {} is White and {} is Black ({rules} rules{clock}).",
                    name(Side::White),
                    name(Side::Black)
                )
            }
            Event::Planned(_) | Event::Offered(_) => return None,
            Event::PlanStopped(side, why) => {
                format!(
                    "The plan of {} stopped: {}.",
                    name(side),
                    describe::plan_stop(why, contest.heading.rules)
                )
            }
            Event::Accepted(Offer { proposal: Proposal::Takeback, by }) => {
                format!("{} agreed to the takeback, so {} moves again.", name(!by), name(by))
            }
            Event::Accepted(offer) => format!("{} agreed to {}.", name(!offer.by), asked(offer)),
            Event::Declined(offer) => format!("{} declined {}.", name(!offer.by), asked(offer)),
            Event::GaveTime(side) => format!("{} gave {} more time.", name(side), name(!side)),
            Event::Resumed(side) => format!("{} restarted the clock.", name(side)),
            Event::Reminder => format!(
                "A reminder: this game has been waiting since the last move, {}.",
                self.when(contest.active_at)
            ),
            Event::DeadlineNear => "Time is running short.".into(),
            Event::ClosedBy(Some(side)) => {
                format!("{} closed the game against {}.", name(side), name(!side))
            }
            Event::ClosedBy(None) => format!(
                "Someone else closed the game between {} and {}.",
                name(Side::White),
                name(Side::Black)
            ),
        })
    }

    fn standing_offer(&self, contest: &Contest, news: &News) -> Option<String> {
        let offer = contest.offer_to_a_person()?;
        let wish = match offer.proposal {
            Proposal::Draw => "offers a draw",
            Proposal::Takeback => "asks to take back their last move, and anything played since",
            Proposal::Pause => "asks to pause the clock",
        };
        let (asker, asked) = (self.name(contest.player(offer.by)), contest.player(!offer.by));
        let is_also_to_move = contest.turn() != offer.by;
        let asked = if is_also_to_move {
            self.name(asked)
        } else {
            self.addressed(asked, news.ping == Some(!offer.by))
        };
        Some(format!("{asker} {wish}. {asked}, do you accept?"))
    }

    fn addressed(&self, player: &Player, is_pinged: bool) -> String {
        player
            .person()
            .filter(|_| is_pinged)
            .map_or_else(|| self.name(player), |person| self.markup.mention(person))
    }

    /// The result, or whose turn it is and what they must do.
    fn status(&self, contest: &Contest, ping: Option<Side>) -> String {
        let addressed = |side| self.addressed(contest.player(side), ping == Some(side));
        let side = contest.turn();
        match contest.heading.ending {
            Some(ending) => {
                let counts_for_nothing =
                    contest.heading.outcome().is_some() && contest.counted_outcome().is_none();
                let aside = if counts_for_nothing { " It goes on nobody's record." } else { "" };
                describe::ending(ending, addressed) + aside
            }
            None if contest.heading.bot() == Some(side) => {
                format!("{} is thinking.", addressed(side))
            }
            None => format!(
                "{} ({side}), {}.",
                addressed(side),
                describe::duty(contest.game.position())
            ),
        }
    }

    fn clock_line(&self, contest: &Contest) -> Option<String> {
        let clock = contest.state.clock.as_ref().filter(|_| contest.heading.is_live())?;
        let turn = contest.turn();
        let state = clock.deadline(turn).map_or_else(
            || "The clock is paused until one of you resumes it".into(),
            |deadline| format!("{turn}'s time runs out {}", self.when(deadline)),
        );
        let left =
            |side| Span(clock.left(side, turn, clock.running_since.unwrap_or(self.now))).roughly();
        Some(match clock.control {
            TimeControl::PerMove(_) => format!("{state}."),
            TimeControl::Total { .. } => {
                format!("{state}. White has {}, Black {}.", left(Side::White), left(Side::Black))
            }
        })
    }

    fn how_to_move(&self, contest: &Contest) -> Option<String> {
        let position = contest.game.position();
        let steps = contest.game.turns().filter(|(position, _)| position.duty() == Duty::Step);
        let is_routine = position.duty() == Duty::Step && steps.take(LEARNING).count() == LEARNING;
        let is_a_persons_turn =
            contest.heading.is_live() && contest.player(contest.turn()).person().is_some();
        let example = self.example_move(contest).filter(|_| is_a_persons_turn && !is_routine)?;
        Some(self.markup.aside(&format!("Type it, as in {example}. New to Agon? See /rules.")))
    }

    /// A legal move as this channel's players have to type it.
    pub(super) fn example_move(&self, contest: &Contest) -> Option<String> {
        let actions = contest.game.position().actions();
        // An example that hit something, or went to the centre, could be taken for advice.
        let dullness = |action: &Action| {
            (
                !action.is_hit(),
                action.origin().map(Cell::ring),
                Reverse(action.destination().map(|to| to.ring().abs_diff(4))),
            )
        };
        let example = actions.into_iter().max_by_key(dullness)?;
        let notation = match example {
            Action::Move { from, to, .. } => format!("{from} {to}"),
            Action::Place { to, .. } => to.to_string(),
            Action::Pass => return None,
        };
        Some(self.markup.typed(&notation, &contest.heading.place))
    }
}
