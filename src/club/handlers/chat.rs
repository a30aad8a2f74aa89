//! Moves typed in the channel.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use tracing::warn;

use super::moves::{Turn, read_turn};
use crate::{
    club::{
        Club,
        failure::{Failure, Result, refusal},
        limits::Allowance,
        talk::{Message, Nonce, Said},
        visit::despite_conflicts,
    },
    model::Contest,
    rules::{NotAMove, Typed},
};

/// For this long after a game ends, a player's move is told so. Later it is chat.
const AFTERGLOW: SignedDuration = SignedDuration::from_mins(2);
/// About how long a dead connection goes unnoticed. A move that is found only once its clock has run
/// out is taken to have been typed this long before.
const UNNOTICED: SignedDuration = SignedDuration::from_mins(1);

#[derive(Clone, Copy)]
enum Arrival {
    At(Timestamp),
    ReadBack,
}

impl Club {
    /// Plays a message if it is a move. A server's chat goes no further than the first test here,
    /// and no chat is ever stored or logged.
    pub async fn hear(self: &Arc<Self>, said: &Said) {
        let typed = said.text.parse::<Typed>();
        if typed.is_err() && !said.is_for_the_bot() {
            return;
        }
        let _in_flight = self.tasks.token();
        let (mut lane, mut is_unsettled) = (None, false);
        let work = async {
            let arrived = self.time.now();
            lane = Some(self.wait_in_line(said.channel, said.id, arrived).await);
            let result = match self.catch_up(&said.place(), Some(said.id)).await {
                Ok(()) => self.play_said(said, &typed, Arrival::At(arrived)).await,
                failed => failed,
            };
            is_unsettled = result.as_ref().is_err_and(|it| it.is_a_fault() && it.may_pass());
            result
        };
        let Some(message) = self.account_for("typed", Box::pin(work)).await else { return };
        // Without the store there is no telling whether a lone `b4` was a move, so it waits.
        let could_be_chat = !said.is_for_the_bot() && !typed.as_ref().is_ok_and(Typed::is_phrase);
        let is_told = !(is_unsettled && could_be_chat) && self.answer_said(said, message).await;
        if is_unsettled && !is_told {
            self.fall_behind(said.place());
        }
    }

    /// The same for a message that is being read back. A fault leaves it to be read again.
    pub(in crate::club) async fn hear_missed(&self, said: &Said) -> Result {
        let typed = said.text.parse::<Typed>();
        if typed.is_err() {
            return Ok(());
        }
        match self.play_said(said, &typed, Arrival::ReadBack).await {
            Err(fault) if fault.is_a_fault() => return Err(fault),
            Err(refused) => {
                if let Some(message) = refused.into_message(&self.words()) {
                    self.answer_said(said, message).await;
                }
            }
            Ok(()) => {}
        }
        Ok(())
    }

    /// Tells whether the answer was delivered.
    async fn answer_said(&self, said: &Said, mut message: Message) -> bool {
        if let Err(too_fast) = self.limits.spend(said.author, Allowance::Posts) {
            let may_scold = self.limits.spend(said.author, Allowance::Scoldings).is_ok();
            let Some(scolding) = too_fast.into_message(&self.words()).filter(|_| may_scold) else {
                return false;
            };
            message = scolding;
        }
        let posted =
            self.courier.post(said.channel, message, Nonce::answering(said.id), Some(said.id));
        let undelivered = |cause: &_| {
            warn!(%cause, channel = said.channel.0, "an answer to a typed move was not delivered");
        };
        posted.await.inspect_err(undelivered).is_ok()
    }

    async fn play_said(
        &self,
        said: &Said,
        typed: &Result<Typed, NotAMove>,
        arrival: Arrival,
    ) -> Result {
        despite_conflicts(|| Box::pin(self.try_to_play_said(said, typed, arrival))).await
    }

    async fn try_to_play_said(
        &self,
        said: &Said,
        typed: &Result<Typed, NotAMove>,
        arrival: Arrival,
    ) -> Result {
        let current = self.store.current_game(said.channel).await?;
        let mut contest = match current {
            Some(live) if live.heading.is_live() && live.heading.place.channel == said.channel => {
                live
            }
            ended => return Err(self.nothing_to_play(said, typed, ended)),
        };
        let Some(side) = contest.heading.side_of(said.author) else {
            // An onlooker's move is a suggestion to the players, but anything else is a question.
            let asks = said.addressed && typed.is_err();
            return Err(if asks {
                refusal(self.words().onlooker(&contest.heading))
            } else {
                Failure::Ignored
            });
        };
        if said.id <= contest.state.heard[side] {
            return Err(Failure::Ignored);
        }
        contest.state.heard[side] = said.id;
        let is_a_move = |typed: &Typed| {
            typed.is_clearly_a_move(contest.game.position())
                && (typed.is_phrase() || side == contest.turn())
        };
        let turn = if said.is_for_the_bot() || typed.as_ref().is_ok_and(is_a_move) {
            let now = self.time.now();
            let arrived = match (arrival, contest.deadline()) {
                (Arrival::At(arrived), _) => arrived,
                (Arrival::ReadBack, Some(deadline)) if deadline <= now => deadline - UNNOTICED,
                (Arrival::ReadBack, _) => now,
            };
            contest = self.unless_flagged(contest, said.author, arrived).await?;
            self.limits
                .spend(said.author, Allowance::Requests)
                .and_then(|()| read_turn(&self.words(), &contest, side, typed))
        } else {
            Err(Failure::Ignored)
        };
        let outcome = turn.and_then(|turn| match turn {
            Turn::Clear(actions) => {
                contest.play(&actions, self.time.now()).map_err(|rule| self.words().illegal(rule))
            }
            Turn::Asks(question) => Err(refusal(question)),
        });
        // A message that did not play is recorded too, so that reading back never plays it.
        self.commit(&mut contest).await?;
        self.announce(contest, None).await;
        outcome
    }

    fn nothing_to_play(
        &self,
        said: &Said,
        typed: &Result<Typed, NotAMove>,
        latest: Option<Contest>,
    ) -> Failure {
        let just_ended = latest.filter(|ended| {
            ended.heading.place.channel == said.channel
                && self.time.now() < ended.active_at + AFTERGLOW
        });
        let seat = just_ended.and_then(|ended| Some((ended.heading.side_of(said.author)?, ended)));
        match seat {
            Some((side, ended)) if said.id <= ended.state.heard[side] => Failure::Ignored,
            Some((_, ended)) if typed.as_ref().is_ok_and(Typed::is_phrase) => {
                refusal(self.words().too_late(&ended.heading))
            }
            _ if said.is_for_the_bot() => refusal(self.words().no_live_game()),
            _ => Failure::Ignored,
        }
    }
}
