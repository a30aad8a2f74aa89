//! `/help` and `/rules`.

use crate::{
    club::{failure::Result, talk::Message, visit::Visit},
    rules::Rules,
};

impl Visit<'_> {
    pub(super) async fn help(&self) -> Result {
        self.whisper(self.words().help(&self.request.place)).await
    }

    pub(super) async fn rules_here(&self) -> Result {
        let current = self.club.store.current_game(self.request.place.channel).await?;
        self.whisper(
            self.rules_page(current.map(|contest| contest.heading.rules).unwrap_or_default())
                .await?,
        )
        .await
    }

    pub(super) async fn other_rules(&self, rules: Rules) -> Result {
        self.rewrite(self.rules_page(rules).await?).await
    }

    async fn rules_page(&self, rules: Rules) -> Result<Message> {
        Ok(self.words().rules(rules, self.club.store.look(&self.request.place).await?.theme))
    }
}
