//! Inviting someone to play, and answering.

use super::starting::Origin;
use crate::{
    club::{
        failure::{Result, refusal},
        limits::Allowance,
        talk::{Button, ChallengeOptions, Control, Message, Nonce, Room},
        visit::Visit,
    },
    model::{Challenge, ChallengeId, Ending, GameId, Person, Terms},
};

impl Visit<'_> {
    pub(super) async fn challenge(&self, options: &ChallengeOptions) -> Result {
        let id = ChallengeId::issued_by(self.request.id);
        self.propose(id, options.invitee.clone(), options.terms.clone()).await
    }

    pub(super) async fn rematch(&self, game: GameId) -> Result {
        let earlier = self.visible_game(Some(game)).await?;
        let side = earlier.heading.side_of(self.request.who.id);
        let side = side.ok_or_else(|| {
            refusal("A rematch is for the two who played. /challenge starts a game of your own.")
        })?;
        let opponent = earlier.player(!side);
        if opponent.id().is_none() {
            return Err(refusal("Your opponent has left. /challenge starts a new game."));
        }
        let id = ChallengeId::rematch_of(game);
        match self.club.store.challenge(id, self.now()).await? {
            Some(asked) if asked.challenger.id != self.request.who.id => {
                return self.start_if_free(asked, Origin::Request).await;
            }
            Some(asked) if !asked.terms.in_thread => {
                return Err(refusal("You have already asked for a rematch."));
            }
            _ => {}
        }
        let terms = Terms {
            rules: earlier.heading.rules,
            side: Some(!side),
            clock: earlier.state.clock.as_ref().map(|clock| clock.control),
            level: opponent.level(),
            in_thread: false,
            opening: earlier.game.actions().iter().copied().take(earlier.state.opening).collect(),
        };
        self.propose(id, opponent.person().cloned(), terms).await
    }

    /// Challenges anyone to go on from where a record stops. The challenger has the move.
    pub(super) async fn play_on(&self, game: GameId) -> Result {
        let record = self.visible_game(Some(game)).await?;
        if record.heading.ending != Some(Ending::Unfinished) {
            return Err(refusal("Only an unfinished record can be played on."));
        }
        self.refuse_copy_of_live_game(&record).await?;
        let terms = Terms {
            rules: record.heading.rules,
            side: Some(record.turn()),
            opening: record.game.actions().to_vec(),
            ..Terms::default()
        };
        self.propose(ChallengeId::issued_by(self.request.id), None, terms).await
    }

    async fn propose(&self, id: ChallengeId, invitee: Option<Person>, mut terms: Terms) -> Result {
        let request = self.request;
        match (&invitee, request.room) {
            (Some(invitee), _) if invitee.id == request.who.id => {
                return Err(refusal(
                    "You can't challenge yourself. Name a friend, or give a level to play me.",
                ));
            }
            (Some(_), Room::Direct) => {
                return Err(refusal(
                    "Only you and I are here. Challenge a friend in a server that you share.",
                ));
            }
            (None, Room::Direct) => terms.level = Some(terms.level.unwrap_or_default()),
            _ => {}
        }
        terms.in_thread &= request.room == Room::Open;
        let (place, challenger) = (request.place, request.who.clone());
        let expires_at = self.now() + Challenge::LIFETIME.0;
        let mut challenge = Challenge { id, place, challenger, invitee, terms, expires_at };
        let Some(busy) = self.objection_to(&challenge).await? else {
            return self.issue(challenge, Origin::Request).await;
        };
        if request.room != Room::Open {
            return Err(refusal(busy));
        }
        challenge.terms.in_thread = true;
        self.club.store.save_challenge(&challenge).await?;
        self.whisper(
            busy.with_buttons([Button::new("Start in a new thread", Control::Issue(id)).primary()]),
        )
        .await
    }

    /// Issues a challenge that was held back, under a new id so that it is issued only once.
    pub(super) async fn issue_held(&self, id: ChallengeId) -> Result {
        let held = self.open_challenge(id).await?;
        if held.challenger.id != self.request.who.id {
            return Err(refusal("That is someone else's challenge."));
        }
        let challenge = Challenge { id: ChallengeId::issued_by(self.request.id), ..held };
        self.issue(challenge, Origin::ThreadOffer).await?;
        // Only now, so that the button still works if the thread could not be made.
        Ok(self.club.store.drop_challenge(id).await?)
    }

    async fn issue(&self, challenge: Challenge, origin: Origin) -> Result {
        if challenge.terms.level.is_some() {
            return self.start(&challenge, origin).await;
        }
        self.club.store.save_challenge(&challenge).await?;
        let mut message = self.words().invitation(&challenge);
        if message.ping.is_some_and(|invitee| self.spend(Allowance::Pings(invitee)).is_err()) {
            message = self.words().without_ping(message);
        }
        self.close_thread_offer(origin).await;
        if let Err(cause) =
            self.responder().announce(message, Nonce::answering(self.request.id)).await
        {
            tracing::warn!(%cause, "a challenge was not posted");
        }
        Ok(())
    }

    pub(super) async fn accept(&self, id: ChallengeId, origin: Origin) -> Result {
        let mut challenge = self.open_challenge(id).await?;
        let who = self.request.who.id;
        match &challenge.invitee {
            _ if challenge.challenger.id == who => {
                return Err(refusal("This is your own challenge: someone else has to accept it."));
            }
            Some(invitee) if invitee.id != who => {
                return Err(refusal(self.words().meant_for(invitee)));
            }
            _ => {}
        }
        challenge.terms.in_thread |= origin == Origin::ThreadOffer;
        self.start_if_free(challenge, origin).await
    }

    /// Starts the game with the asker as the opponent, or offers a thread if the channel is taken.
    async fn start_if_free(&self, challenge: Challenge, origin: Origin) -> Result {
        let Some(busy) = self.objection_to(&challenge).await? else {
            return self.start(&challenge, origin).await;
        };
        let in_thread =
            Button::new("Accept in a new thread", Control::AcceptInThread(challenge.id)).primary();
        Err(refusal(busy.with_buttons((self.request.room == Room::Open).then_some(in_thread))))
    }

    /// Says so if the challenge's game would be played here, where one is already.
    async fn objection_to(&self, challenge: &Challenge) -> Result<Option<Message>> {
        let live = self.club.store.live_game(self.request.place.channel).await?;
        let rival = live.filter(|_| !challenge.terms.in_thread);
        Ok(rival.map(|live| self.words().channel_is_busy(&live.heading, self.request.room).into()))
    }

    pub(super) async fn decline(&self, id: ChallengeId) -> Result {
        let challenge = self.open_challenge(id).await?;
        let who = &self.request.who;
        match &challenge.invitee {
            _ if challenge.challenger.id == who.id => {}
            Some(invitee) if invitee.id == who.id => {}
            Some(invitee) => return Err(refusal(self.words().meant_for(invitee))),
            None => {
                return Err(refusal(
                    "Only the challenger can withdraw this. If you don't want to play, just leave it.",
                ));
            }
        }
        self.club.store.drop_challenge(id).await?;
        self.rewrite(self.words().challenge_dropped(&challenge, who)).await
    }

    async fn open_challenge(&self, id: ChallengeId) -> Result<Challenge> {
        let found = self.club.store.challenge(id, self.now()).await?;
        let gone =
            "That challenge has already been answered, or has expired. /challenge makes a new one.";
        found
            .filter(|challenge| challenge.place.channel == self.request.place.channel)
            .ok_or_else(|| refusal(gone))
    }
}
