//! A game as a file, in the manner of chess's PGN.

use std::fmt;

use itertools::Itertools;
use jiff::civil::Date;

use crate::rules::{BySide, Game, Outcome};

/// `Display` writes the `.agon` text; `FromStr` and [`Record::from_bytes`] read it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub names: BySide<Option<String>>,
    pub date: Option<Date>,
    pub game: Game,
    /// How the game ended, on the board or away from it. `None` while it is unfinished.
    pub outcome: Option<Outcome>,
}

impl Record {
    /// A longer file is refused unread. The longest game takes about 10 kB.
    pub const MAX_BYTES: usize = 256 * 1024;
    const ACTIONS_A_LINE: usize = 6;

    /// The record of a game with no names or date.
    pub fn of(game: Game) -> Self {
        Self { names: BySide::default(), date: None, outcome: game.outcome(), game }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (side, name) in self.names.iter() {
            writeln!(f, "[{side} \"{}\"]", escaped(name.as_deref().unwrap_or("?")))?;
        }
        match self.date {
            Some(date) => writeln!(f, "[Date \"{}\"]", date.strftime("%Y.%m.%d"))?,
            None => writeln!(f, "[Date \"????.??.??\"]")?,
        }
        writeln!(f, "[Rules \"{}\"]", self.game.rules())?;
        writeln!(f, "[Result \"{}\"]", self.outcome.map_or("*", Outcome::score))?;
        let termination = self.outcome.map(Outcome::termination);
        writeln!(f, "[Termination \"{}\"]\n", termination.as_deref().unwrap_or("unterminated"))?;
        let numbered = (1..).zip(self.game.actions()).map(|(n, action)| format!("{n}. {action}"));
        for mut line in &numbered.chunks(Self::ACTIONS_A_LINE) {
            writeln!(f, "{}", line.join(" "))?;
        }
        Ok(())
    }
}

/// Keeps a name inside its quotes and on its line.
fn escaped(name: &str) -> String {
    let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    name.replace('\\', "\\\\").replace('"', "\\\"").replace(breaks_line, " ")
}
