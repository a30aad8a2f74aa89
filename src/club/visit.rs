//! One request, from its arrival to its reply.

use std::time::Instant;

use futures::future::BoxFuture;
use jiff::Timestamp;
use tracing::{debug, error, warn};

use super::{
    Club,
    failure::{Failure, Result, contained, refusal},
    handlers::Access,
    limits::Allowance,
    talk::{Command, Message, Reply, Request, Responder},
    wording::Words,
};
use crate::{
    model::{Contest, GameId, Stamp},
    rules::Side,
    store::StoreError,
};

/// How often a request is run again after losing a race with another process.
const RETRIES: usize = 3;

pub(super) struct Visit<'a> {
    pub club: &'a Club,
    pub request: &'a Request,
    responder: &'a dyn Responder,
    arrived: Timestamp,
}

impl Club {
    /// Does what a command or control asks. A channel's requests and messages are handled in the
    /// order in which their futures are first polled.
    pub async fn handle(&self, request: &Request, responder: &dyn Responder) {
        let _in_flight = self.tasks.token();
        let visit = Visit { club: self, request, responder, arrived: self.time.now() };
        let command = Command::read(&request.input);
        let name = command.as_ref().map_or("unreadable", Command::name);
        if let Some(message) = self.account_for(name, Box::pin(visit.run(command))).await {
            visit.reply(Reply::Private(message)).await;
        }
    }

    /// Runs a request, containing any panic, and gives what to say if it failed.
    pub(super) async fn account_for(
        &self,
        name: &'static str,
        work: BoxFuture<'_, Result>,
    ) -> Option<Message> {
        let started = Instant::now();
        let result = contained(work).await;
        let outcome = result.as_ref().map_or_else(Failure::label, |()| "done");
        self.metrics.requests.get_or_create(&[("command", name), ("outcome", outcome)]).inc();
        self.metrics.request_seconds.observe(started.elapsed().as_secs_f64());
        debug!(command = name, outcome, "request");
        let failure = result.err()?;
        if failure.is_a_fault() {
            error!(command = name, %failure, "a request failed");
            self.note_fault(&failure);
        }
        failure.into_message(&self.words())
    }
}

/// Runs `attempt` again while it loses to a change that came first.
pub(super) async fn despite_conflicts<'a, T>(
    attempt: impl Fn() -> BoxFuture<'a, Result<T>>,
) -> Result<T> {
    for _ in 0..RETRIES {
        match attempt().await {
            Err(Failure::Store(StoreError::Conflict | StoreError::ChannelBusy)) => {}
            settled => return settled,
        }
    }
    attempt().await
}

impl Visit<'_> {
    async fn run(&self, command: Result<Command>) -> Result {
        self.spend(Allowance::Requests)?;
        let command = command?;
        let (access, allowance) = command.needs();
        allowance.map_or(Ok(()), |allowance| self.spend(allowance))?;
        let lane =
            self.club.wait_in_line(self.request.place.channel, self.request.id, self.arrived).await;
        let caught_up = self.club.catch_up(&self.request.place, Some(self.request.id)).await;
        // Whatever only looks has now seen all earlier events, and need not hold up later ones.
        let _lane = match access {
            Access::Changes => caught_up.map(|()| Some(lane))?,
            Access::Looks => {
                drop(lane);
                None
            }
        };
        despite_conflicts(|| self.dispatch(&command)).await
    }

    pub fn now(&self) -> Timestamp {
        self.club.time.now()
    }

    pub fn words(&self) -> Words<'_> {
        self.club.words()
    }

    pub fn spend(&self, allowance: Allowance) -> Result {
        self.club.limits.spend(self.request.who.id, allowance)
    }

    /// A reply that is lost changes nothing, so there is only the log to tell.
    pub async fn reply(&self, reply: Reply) {
        if let Err(cause) = self.responder.reply(reply).await {
            warn!(%cause, channel = self.request.place.channel.0, "a reply was not delivered");
        }
    }

    pub async fn answer(&self, reply: Reply) -> Result {
        self.reply(reply).await;
        Ok(())
    }

    pub async fn whisper(&self, message: impl Into<Message>) -> Result {
        self.answer(Reply::Private(message.into())).await
    }

    pub async fn rewrite(&self, message: impl Into<Message>) -> Result {
        self.answer(Reply::Update(message.into())).await
    }

    pub fn responder(&self) -> &dyn Responder {
        self.responder
    }

    /// Commits a change, then tells the channel. `first` goes before that, to the asker.
    pub async fn publish(&self, mut contest: Contest, first: Option<Reply>) -> Result {
        self.club.commit(&mut contest).await?;
        if let Some(reply) = first {
            self.reply(reply).await;
        }
        self.club.announce(contest, Some(self.responder)).await;
        Ok(())
    }

    /// The live game of this channel, which must be game `named` if a control names one.
    pub async fn live_game(&self, named: Option<GameId>) -> Result<Contest> {
        let live = self.club.store.live_game(self.request.place.channel).await?;
        match (live, named) {
            (Some(live), _) if named.is_none_or(|named| named == live.id()) => {
                self.club.unless_flagged(live, self.request.who.id, self.arrived).await
            }
            (_, Some(named)) => Err(refusal(format!("Game {named} is over."))),
            (_, None) => Err(refusal(self.words().no_live_game())),
        }
    }

    /// The live game, and the asker's side in it.
    pub async fn seat(&self, named: Option<GameId>) -> Result<(Contest, Side)> {
        let mut contest = self.live_game(named).await?;
        let side = contest.heading.side_of(self.request.who.id);
        let side = side.ok_or_else(|| refusal(self.words().onlooker(&contest.heading)))?;
        let heard = &mut contest.state.heard[side];
        if *heard == self.request.id {
            return Err(Failure::Ignored);
        }
        *heard = self.request.id.max(*heard);
        Ok((contest, side))
    }

    /// The same, for a control that was made for one position.
    pub async fn seat_at(&self, game: GameId, stamp: Stamp) -> Result<(Contest, Side)> {
        let (contest, side) = self.seat(Some(game)).await?;
        if contest.state.stamp != stamp {
            return Err(refusal(self.words().out_of_date(&contest)));
        }
        Ok((contest, side))
    }

    /// A game that the asker may see: the one named, or else the channel's live or latest.
    pub async fn visible_game(&self, named: Option<GameId>) -> Result<Contest> {
        let (store, channel) = (&self.club.store, self.request.place.channel);
        let Some(named) = named else {
            let none = "No game has been played here yet. Start one with /challenge.";
            return store.current_game(channel).await?.ok_or_else(|| refusal(none));
        };
        let may_see = |found: &Contest| found.heading.is_visible_to(self.request.who.id, channel);
        // The same words whether or not the game exists, so that they give nothing away.
        let unseen = || refusal(format!("There is no game {named} that you can see from here."));
        store.game(named).await?.filter(may_see).ok_or_else(unseen)
    }

    /// Public where everyone may see the game, and private anywhere else.
    pub fn reply_about(&self, contest: &Contest, message: Message) -> Reply {
        let is_public = contest.heading.is_public_in(self.request.place.channel);
        if is_public { Reply::Public(message) } else { Reply::Private(message) }
    }
}
