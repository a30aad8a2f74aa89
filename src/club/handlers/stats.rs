//! `/stats` and `/leaderboard`.

use crate::{
    club::{
        failure::{Result, refusal},
        talk::Reply,
        visit::Visit,
    },
    model::{GuildId, Person, UserId},
};

const TABLE_SIZE: u8 = 10;

impl Visit<'_> {
    pub(super) async fn stats(&self, player: Option<&Person>) -> Result {
        let (place, asker) = (&self.request.place, &self.request.who);
        let person = player.unwrap_or(asker);
        if person.id == UserId::BOT {
            return Err(refusal(
                "I keep no record of my own. Your /stats show how you have done against me.",
            ));
        }
        // Direct messages share one pool of records, but are nobody else's business.
        if place.guild == GuildId::DIRECT && person.id != asker.id {
            return Err(refusal("Records are kept for each server: ask in one that you share."));
        }
        let profile = self.club.store.profile(place.guild, person.id, asker.id).await?;
        let theme = self.theme().await?;
        self.answer(Reply::Public(self.words().stats(person, profile.as_ref(), theme))).await
    }

    pub(super) async fn leaderboard(&self, player: Option<&Person>) -> Result {
        let (store, guild) = (&self.club.store, self.request.place.guild);
        if guild == GuildId::DIRECT {
            return Err(refusal("Each server has its own table: ask there."));
        }
        let person = player.unwrap_or(&self.request.who).id;
        let leaders = store.leaders(guild, TABLE_SIZE).await?;
        let is_listed = leaders.iter().any(|standing| standing.person.id == person);
        let further_down = if is_listed { None } else { store.rank(guild, person).await? };
        self.answer(Reply::Public(self.words().leaderboard(&leaders, further_down.as_ref()).into()))
            .await
    }
}
