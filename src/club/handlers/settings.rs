//! `/settings`.

use crate::{
    club::{
        failure::{Result, refusal},
        talk::{Authority, Message, Setting},
        visit::Visit,
    },
    model::Look,
    render::Theme,
};

impl Visit<'_> {
    pub(super) async fn theme(&self) -> Result<Theme> {
        Ok(self.club.store.look(&self.request.place).await?.theme)
    }

    pub(super) async fn settings(&self, changes: Vec<Setting>) -> Result {
        self.whisper(self.apply(changes).await?).await
    }

    pub(super) async fn change_setting(&self, change: Setting) -> Result {
        self.rewrite(self.apply(vec![change]).await?).await
    }

    /// Makes all of the changes or none, and shows the settings as they then stand.
    async fn apply(&self, changes: Vec<Setting>) -> Result<Message> {
        let (store, person) = (&self.club.store, self.request.who.id);
        let (old_preferences, old_look) =
            (store.preferences(person).await?, store.look(&self.request.place).await?);
        let (mut preferences, mut look) = (old_preferences.clone(), old_look);
        for change in changes {
            match change {
                Setting::Reminders(reminders) => preferences.reminders = reminders,
                Setting::QuietHours(hours) => preferences.quiet_hours = hours,
                Setting::Zone(zone) => preferences.zone = Some(zone),
                Setting::Theme(theme) => look.theme = theme,
                Setting::OldBoards(how) => look.old_boards = how,
            }
        }
        if preferences.quiet_hours.is_some() && preferences.zone.is_none() {
            return Err(refusal("Quiet hours need your time zone: give the timezone option too."));
        }
        if look != old_look {
            self.change_look(look).await?;
        }
        if preferences != old_preferences {
            store.save_preferences(person, &preferences, self.now()).await?;
            self.club.scheduler.wake_by(self.now());
        }
        Ok(self.words().settings(&preferences, look))
    }

    async fn change_look(&self, look: Look) -> Result {
        let channel = self.request.place.channel;
        if let Some(mut live) = self.club.store.live_game(channel).await? {
            if live.heading.side_of(self.request.who.id).is_none()
                && self.request.authority != Authority::Manager
            {
                return Err(refusal(
                    "While a game is on, only its players or someone who can manage the channel may change its look.",
                ));
            }
            live.state.look = look;
            self.club.commit(&mut live).await?;
        }
        Ok(self.club.store.save_look(channel, look).await?)
    }
}
