//! `/history` and `/games`.

use crate::{
    club::{
        failure::{Result, refusal},
        talk::{Message, Reply},
        visit::Visit,
    },
    model::{Contest, GameId, Person, UserId},
    store::{Cursor, Shelf},
};

const PAGE_SIZE: u8 = 8;

impl Visit<'_> {
    pub(super) async fn history(&self, game: Option<GameId>, player: Option<&Person>) -> Result {
        if let (None, Some(player)) = (game, player) {
            return self.whisper(self.list(Some(player.id), Cursor::Newest).await?).await;
        }
        let contest = match game {
            Some(_) => Some(self.visible_game(game).await?),
            None => self.club.store.current_game(self.request.place.channel).await?,
        };
        match contest {
            Some(contest) => self.whisper(self.viewer(&contest, contest.length()).await?).await,
            None => self.whisper(self.list(None, Cursor::Newest).await?).await,
        }
    }

    pub(super) async fn step(&self, game: GameId, ply: usize) -> Result {
        let contest = self.visible_game(Some(game)).await?;
        self.rewrite(self.viewer(&contest, ply).await?).await
    }

    pub(super) async fn viewer(&self, contest: &Contest, ply: usize) -> Result<Message> {
        let theme = self.theme().await?;
        // A takeback can have shortened the game since the control was made.
        Ok(self.words().viewer(
            contest,
            ply.min(contest.length()),
            theme,
            self.request.place.channel,
        ))
    }

    pub(super) async fn share(&self, game: GameId, ply: usize) -> Result {
        let contest = self.visible_game(Some(game)).await?;
        if !contest.heading.is_public_in(self.request.place.channel) {
            return Err(refusal("That game was played elsewhere, so it stays private here."));
        }
        let theme = self.theme().await?;
        self.answer(Reply::Public(self.words().exhibit(&contest, ply.min(contest.length()), theme)))
            .await
    }

    pub(super) async fn turn_page(&self, player: Option<UserId>, cursor: Cursor) -> Result {
        self.rewrite(self.list(player, cursor).await?).await
    }

    /// One's own games from anywhere; anyone else's only from here.
    async fn list(&self, player: Option<UserId>, cursor: Cursor) -> Result<Message> {
        let is_own = player == Some(self.request.who.id);
        let shelf = Shelf { player, channel: Some(self.request.place.channel).filter(|_| !is_own) };
        let page = self.club.store.page(shelf, cursor, PAGE_SIZE).await?;
        Ok(self.words().game_list(shelf, &page, self.request.who.id))
    }

    pub(super) async fn live_games(&self) -> Result {
        let person = self.request.who.id;
        let games = self.club.store.live_games_of(person).await?;
        self.whisper(self.words().live_games(games, person)).await
    }
}
