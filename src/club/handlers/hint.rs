//! `/hint`.

use super::moves::require_turn;
use crate::{
    club::{
        failure::{Result, refusal},
        visit::Visit,
    },
    model::{Contest, GameId},
};

impl Visit<'_> {
    pub(super) async fn hint(&self, game: Option<GameId>) -> Result {
        let contest = self.grant_hint(game).await?;
        let position = contest.game.clone();
        let advice = self
            .club
            .thinkers
            .think(self.request.who.id, move |engine| engine.hint(&position))
            .await?;
        let is_unchanged = |now: Contest| now.state.stamp == contest.state.stamp;
        let is_current = self.club.store.game(contest.id()).await?.is_some_and(is_unchanged);
        match advice.filter(|_| is_current) {
            Some(advice) => self.whisper(self.words().hint(&contest, &advice)).await,
            None => {
                Err(refusal("The game moved on while I was thinking. Ask again for a fresh hint."))
            }
        }
    }

    /// Holds the channel only long enough to note that help was given.
    async fn grant_hint(&self, game: Option<GameId>) -> Result<Contest> {
        let _lane = self.club.lanes.enter(self.request.place.channel).await;
        self.club.catch_up(&self.request.place, Some(self.request.id)).await?;
        let (mut contest, side) = self.seat(game).await?;
        if contest.heading.bot().is_none() {
            return Err(refusal(
                "Hints are only for games against me. Afterwards, /review shows what you missed.",
            ));
        }
        require_turn(&self.words(), &contest, side)?;
        contest.accept_help();
        self.club.commit(&mut contest).await?;
        Ok(contest)
    }
}
