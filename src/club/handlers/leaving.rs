//! Ways out: `/resign`, `/close` and `/forget`.

use crate::{
    club::{
        failure::{Result, refusal},
        talk::{Authority, Button, Control, Message, Reply},
        visit::Visit,
    },
    model::{Contest, GameId, UserId},
    rules::Side,
};

impl Visit<'_> {
    pub(super) async fn ask_to_resign(&self) -> Result {
        let (contest, _) = self.seat(None).await?;
        let game = contest.id();
        let (question, control) = if contest.is_under_way() {
            (format!("Resign game {game}? It counts as a loss."), Control::Resign(game))
        } else {
            (
                format!(
                    "Until you have both moved, resigning calls game {game} off, with no result."
                ),
                Control::CallOff(game),
            )
        };
        let buttons =
            [Button::new("Resign", control).danger(), Button::new("Keep playing", Control::Cancel)];
        self.whisper(Message::from(question).with_buttons(buttons)).await
    }

    pub(super) async fn resign(&self, game: GameId) -> Result {
        let (contest, side) = self.seat(Some(game)).await?;
        self.give_up(contest, side).await
    }

    pub(super) async fn call_off(&self, game: GameId) -> Result {
        let (contest, side) = self.seat(Some(game)).await?;
        if contest.is_under_way() {
            return Err(refusal(
                "Both sides have moved now, so resigning would be a loss. Use /resign again if you mean it.",
            ));
        }
        self.give_up(contest, side).await
    }

    async fn give_up(&self, mut contest: Contest, side: Side) -> Result {
        contest.resign(side, self.now());
        let note = if contest.is_under_way() { "You resigned." } else { "The game is called off." };
        self.publish(contest, Some(Reply::Update(note.into()))).await
    }

    pub(super) async fn close_game(&self) -> Result {
        let mut contest = self.live_game(None).await?;
        let deserted_at = contest.active_at + Contest::DESERTED_AFTER.0;
        // The bot never asks to close, so anyone may do it on its behalf.
        let is_waiting = [self.request.who.id, UserId::BOT]
            .map(Some)
            .contains(&contest.player(!contest.turn()).id());
        if !(self.request.authority == Authority::Manager
            || is_waiting && deserted_at <= self.now())
        {
            return Err(refusal(self.words().cannot_close(is_waiting.then_some(deserted_at))));
        }
        contest.close(self.request.who.id, self.now());
        self.publish(contest, None).await
    }

    pub(super) async fn ask_to_forget(&self) -> Result {
        let question = "This erases your name, ratings, settings, imports and games against me, on every server, \
             and closes your live games. Your opponents keep their games, against an unnamed player. It can't be undone.";
        let buttons = [
            Button::new("Forget me", Control::Forget).danger(),
            Button::new("Cancel", Control::Cancel),
        ];
        self.whisper(Message::from(question).with_buttons(buttons)).await
    }

    pub(super) async fn forget(&self) -> Result {
        let (club, person) = (self.club, self.request.who.id);
        for live in club.store.live_games_of(person).await? {
            let _lane = club.lanes.enter(live.heading.place.channel).await;
            let Some(mut contest) =
                club.store.game(live.id()).await?.filter(|game| game.heading.is_live())
            else {
                continue;
            };
            contest.close(person, self.now());
            club.commit(&mut contest).await?;
            club.announce(contest, None).await;
        }
        club.store.forget(person).await?;
        self.rewrite(
            "Done: I have forgotten you. Messages that are already in channels stay there.",
        )
        .await
    }
}
