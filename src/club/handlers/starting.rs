//! Turning a challenge into a game.

use rand::RngExt;
use tracing::info;

use crate::{
    club::{
        failure::{Result, refusal},
        talk::{Reply, Undelivered},
        visit::Visit,
    },
    model::{Challenge, Contest, Place, Player},
    rules::{BySide, Side},
};

/// What the asker pressed or typed, which decides what is left to tidy up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// A command, or a button that stays as it is.
    Request,
    /// The public invitation.
    Invitation,
    /// The private offer of a thread, in a busy channel.
    ThreadOffer,
}

impl Visit<'_> {
    /// Starts the game against the bot if the challenge has a level, and else against the asker.
    pub(super) async fn start(&self, challenge: &Challenge, origin: Origin) -> Result {
        let contest = self.create(challenge).await?;
        let here = self.request.place.channel;
        let note = self.words().game_is_on(&contest.heading, here).into();
        self.close_thread_offer(origin).await;
        match (origin, contest.heading.place.channel == here) {
            (Origin::Invitation, _) => self.reply(Reply::Update(note)).await,
            (_, false) => self.reply(Reply::Public(note)).await,
            (_, true) => {}
        }
        if contest.heading.place.channel == here {
            self.club.announce(contest, Some(self.responder())).await;
        } else {
            // The thread is a channel of its own, with its own order of events to keep.
            self.club.scheduler.wake_by(self.now());
        }
        Ok(())
    }

    pub(super) async fn close_thread_offer(&self, origin: Origin) {
        if origin == Origin::ThreadOffer {
            self.reply(Reply::Update("The game will have a thread of its own.".into())).await;
        }
    }

    async fn create(&self, challenge: &Challenge) -> Result<Contest> {
        let (opponent, answers) = match challenge.terms.level {
            Some(level) => (Player::Bot(level), None),
            None => (Player::Person(self.request.who.clone()), Some(challenge.id)),
        };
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
}
