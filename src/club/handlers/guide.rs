//! `/help` and `/rules`.

use crate::{
    club::{failure::Result, talk::Message, visit::Visit},
    rules::Rules,
};

impl Visit<'_> {
    pub(super) async fn help(&self) -> Result {
        // Help should come even when the store is down.
        let rules = self.channel_rules().await.unwrap_or_default();
        self.whisper(self.words().help(&self.request.place, rules)).await
    }

    pub(super) async fn rules_here(&self) -> Result {
        self.whisper(self.rules_page(self.channel_rules().await?).await?).await
    }

    async fn channel_rules(&self) -> Result<Rules> {
        let current = self.club.store.current_game(self.request.place.channel).await?;
        Ok(current.map(|contest| contest.heading.rules).unwrap_or_default())
    }

    pub(super) async fn other_rules(&self, rules: Rules) -> Result {
        self.rewrite(self.rules_page(rules).await?).await
    }

    async fn rules_page(&self, rules: Rules) -> Result<Message> {
        Ok(self.words().rules(rules, self.theme().await?))
    }
}
