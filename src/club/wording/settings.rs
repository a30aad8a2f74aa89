//! The settings page.

use super::Words;
use crate::{
    club::talk::{Button, Choice, Control, Message},
    model::{Look, OldBoards, Preferences, Reminders},
    render::Theme,
};

impl Words<'_> {
    pub fn settings(&self, preferences: &Preferences, look: Look) -> Message {
        let reminders = match preferences.reminders {
            Reminders::Off => "off, and no warning before a deadline".into(),
            Reminders::After(interval) => format!("after {interval}, then less and less often"),
        };
        let quiet = match (preferences.quiet_hours, &preferences.zone) {
            (Some(hours), Some(zone)) => {
                format!("{hours} in {}", self.markup.text(&zone.to_string()))
            }
            (_, Some(zone)) => {
                format!("none; your time zone is {}", self.markup.text(&zone.to_string()))
            }
            (_, None) => format!(
                "none. Set them with {}",
                self.markup.code("/settings quiet:22:00-08:00 timezone:London")
            ),
        };
        let (old_boards, switch) = match look.old_boards {
            OldBoards::Keep => {
                ("kept", Button::new("Delete old boards", Control::SetOldBoards(OldBoards::Delete)))
            }
            OldBoards::Delete => {
                ("deleted", Button::new("Keep old boards", Control::SetOldBoards(OldBoards::Keep)))
            }
        };
        let text = format!(
            "{}\nReminders: {reminders}.\nQuiet hours: {quiet}.\n{}\nTheme: {}.\nOld boards are {old_boards}.",
            self.markup.bold("For you, everywhere"),
            self.markup.bold("For this channel"),
            look.theme,
        );
        let interval = |reminders| {
            let label = match reminders {
                Reminders::After(span) => format!("After {span}"),
                Reminders::Off => "Off".into(),
            };
            Choice::new(label, Control::SetReminders(reminders))
        };
        let intervals: Vec<_> = Reminders::usual().map(interval).collect();
        let theme = |&theme: &Theme| {
            Button::new(format!("Theme: {theme}"), Control::SetTheme(theme))
                .enabled_if(theme != look.theme)
        };
        Message::from(text)
            .with_menus(&intervals, |_| "Change your reminders".into())
            .with_buttons(Theme::ALL.iter().map(theme).chain([switch]))
    }
}
