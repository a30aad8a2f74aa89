//! Draws, takebacks, pauses and gifts of time.

use crate::{
    club::{
        failure::{Result, refusal},
        talk::Reply,
        visit::Visit,
    },
    model::{Clock, Contest, GameId, Offer, Proposal, Stamp},
    rules::Side,
};

impl Visit<'_> {
    pub(super) async fn offer(&self, game: Option<GameId>, proposal: Proposal) -> Result {
        let (mut contest, side) = self.seat(game).await?;
        let offer = Offer { proposal, by: side };
        match proposal {
            _ if contest.state.offer == Some(offer) => {
                return Err(refusal(
                    "You have already asked, and that still stands until someone moves.",
                ));
            }
            Proposal::Takeback if contest.last_decision(side).is_none() => {
                return Err(refusal("You have no move to take back."));
            }
            Proposal::Pause if clock(&contest)?.is_paused() => {
                return Err(refusal("The clock is already paused."));
            }
            _ => {}
        }
        contest.offer(offer, self.now());
        let thinking = contest
            .bot_asked_for_draw()
            .map(|_| Reply::Private("Let me look at the position.".into()));
        self.publish(contest, thinking).await
    }

    pub(super) async fn agree(&self, game: GameId, stamp: Stamp, offer: Offer) -> Result {
        let (mut contest, side) = self.open_offer(game, stamp, offer).await?;
        if side == offer.by {
            return Err(refusal("That is your own offer: it is for your opponent to accept."));
        }
        contest.accept(offer, self.now());
        self.publish(contest, None).await
    }

    pub(super) async fn refuse(&self, game: GameId, stamp: Stamp, offer: Offer) -> Result {
        let (mut contest, side) = self.open_offer(game, stamp, offer).await?;
        if side == offer.by {
            return Err(refusal("That is your own offer. The next move withdraws it."));
        }
        contest.decline(offer);
        self.publish(contest, None).await
    }

    async fn open_offer(
        &self,
        game: GameId,
        stamp: Stamp,
        offer: Offer,
    ) -> Result<(Contest, Side)> {
        let (contest, side) = self.seat(Some(game)).await?;
        if contest.state.stamp != stamp || contest.state.offer != Some(offer) {
            return Err(refusal(
                "That offer is no longer open: it has been answered, or a move has withdrawn it.",
            ));
        }
        Ok((contest, side))
    }

    pub(super) async fn give_time(&self, game: GameId) -> Result {
        let (mut contest, side) = self.seat(Some(game)).await?;
        clock(&contest)?;
        contest.give_time(side);
        self.publish(contest, None).await
    }

    pub(super) async fn resume(&self, game: GameId) -> Result {
        let (mut contest, side) = self.seat(Some(game)).await?;
        if !clock(&contest)?.is_paused() {
            return Err(refusal("The clock is already running."));
        }
        contest.resume(side, self.now());
        self.publish(contest, None).await
    }
}

fn clock(contest: &Contest) -> Result<&Clock> {
    contest.state.clock.as_ref().ok_or_else(|| refusal("This game has no clock."))
}
