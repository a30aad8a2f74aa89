//! Turning a challenge into a game.

use rand::RngExt;
use tracing::info;

use crate::{
    club::{
        failure::{Result, refusal},
        talk::{Message, Reply, Undelivered},
        visit::Visit,
    },
    model::{Challenge, ChallengeId, Contest, Place, Player},
    rules::{BySide, Side},
};

impl Visit<'_> {
    pub(super) async fn start_against_bot(
        &self,
        challenge: Challenge,
        first: Option<Reply>,
    ) -> Result {
        let bot = Player::Bot(challenge.terms.level.unwrap_or_default());
        let contest = self.create(&challenge, bot, None).await?;
        match first {
            Some(Reply::Update(_)) => self.open_game(contest, Some(Reply::Update)).await,
            _ => self.open_game(contest, None).await,
        }
    }

    pub(super) async fn start_between_people(
        &self,
        challenge: Challenge,
        note_as: Option<fn(Message) -> Reply>,
    ) -> Result {
        let contest = self
            .create(&challenge, Player::Person(self.request.who.clone()), Some(challenge.id))
            .await?;
        self.open_game(contest, note_as).await
    }

    async fn create(
        &self,
        challenge: &Challenge,
        opponent: Player,
        answers: Option<ChallengeId>,
    ) -> Result<Contest> {
        let by_lot = || if self.club.dice.lock().random() { Side::White } else { Side::Black };
        let players = BySide::new(Player::Person(challenge.challenger.clone()), opponent);
        let players = match challenge.terms.side.unwrap_or_else(by_lot) {
            Side::White => players,
            Side::Black => players.swapped(),
        };
        let place = if challenge.terms.in_thread {
            self.open_thread(&players).await?
        } else {
            self.request.place
        };
        let contest = Contest::begin(place, players, &challenge.terms, self.now());
        let mut contest = contest.map_err(|rule| self.words().illegal(rule))?;
        contest.state.look = self.club.store.look(&place).await?;
        contest.state.heard = BySide::from_fn(|_| self.request.id);
        self.club.store.create(&mut contest, answers).await?;
        info!(game = contest.id().0, rules = %contest.heading.rules, "a game began");
        Ok(contest)
    }

    async fn open_thread(&self, players: &BySide<Player>) -> Result<Place> {
        let parent = self.request.place;
        let title = format!(
            "Agon: {:.40} v {:.40}",
            players[Side::White].name(),
            players[Side::Black].name()
        );
        match self.club.courier.open_thread(parent.channel, &title).await {
            Ok(channel) => Ok(Place { guild: parent.guild, channel, parent: Some(parent.channel) }),
            Err(Undelivered::Forbidden) => Err(refusal(
                "To start a thread here I need the Create Public Threads and Send Messages in Threads permissions.",
            )),
            Err(_) => Err(refusal("I could not start a thread just now. Please try again.")),
        }
    }

    /// Shows the first board, after a note of where it is if the request needs one.
    async fn open_game(&self, contest: Contest, note_as: Option<fn(Message) -> Reply>) -> Result {
        let channel = contest.heading.place.channel;
        let is_here = channel == self.request.place.channel;
        if let Some(reply) = note_as.or((!is_here).then_some(Reply::Public)) {
            self.reply(reply(
                self.words().game_is_on(&contest.heading, self.request.place.channel).into(),
            ))
            .await;
        }
        if is_here {
            self.club.announce(contest, Some(self.responder())).await;
        } else {
            // The thread is a channel of its own, with its own order of events to keep.
            self.club.scheduler.wake_by(self.now());
        }
        Ok(())
    }
}
