//! The list of commands and their options, which every front end offers alike.

use crate::render::Theme;

pub struct Spec {
    pub name: &'static str,
    pub about: &'static str,
    pub options: &'static [OptionSpec],
}

pub struct OptionSpec {
    pub name: &'static str,
    pub about: &'static str,
    pub kind: OptionKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionKind {
    Text,
    /// Text, with autocomplete.
    Suggested,
    /// Text, with autocomplete, which must be given.
    Move,
    OneOf(&'static [&'static str]),
    Level,
    /// A game's number, with autocomplete.
    Game,
    Flag,
    Person,
    /// Must be given.
    File,
}

impl OptionKind {
    pub fn is_required(self) -> bool {
        matches!(self, Self::Move | Self::File)
    }
}

const fn command(name: &'static str, about: &'static str, options: &'static [OptionSpec]) -> Spec {
    Spec { name, about, options }
}

const fn option(name: &'static str, about: &'static str, kind: OptionKind) -> OptionSpec {
    OptionSpec { name, about, kind }
}

const GAME: OptionSpec =
    option("game", "The game's number (default: this channel's live or latest)", OptionKind::Game);

const VARIATIONS: &[&str] = &[
    "alternate",
    "restricted",
    "guards-only",
    "alternate+restricted",
    "alternate+guards-only",
    "restricted+guards-only",
    "alternate+restricted+guards-only",
];

const CHALLENGE: &[OptionSpec] = &[
    option("opponent", "A friend, or me (default: whoever accepts first)", OptionKind::Person),
    option("level", "Play me, from 1 (beginner) to 5 (very strong)", OptionKind::Level),
    option("rules", "The rule set (default: classic)", OptionKind::OneOf(&["classic", "jaques"])),
    option("variations", "Variations of the jaques rules", OptionKind::OneOf(VARIATIONS)),
    option(
        "side",
        "Your side; White moves first (default: random)",
        OptionKind::OneOf(&["white", "black", "random"]),
    ),
    option("clock", "Such as 3d/move or 15m total (default: none)", OptionKind::Suggested),
    option("thread", "Play in a thread of its own", OptionKind::Flag),
];

const SETTINGS: &[OptionSpec] = &[
    option(
        "reminders",
        "When to remind you of your move, such as 12h or 2d; or off",
        OptionKind::Suggested,
    ),
    option(
        "quiet",
        "Your hours without reminders, such as 22:00-08:00; or off",
        OptionKind::Suggested,
    ),
    option("timezone", "Your time zone, for the quiet hours", OptionKind::Suggested),
    option("theme", "This channel's board", OptionKind::OneOf(Theme::NAMES)),
    option("tidy", "Delete my older boards in this channel", OptionKind::Flag),
];

pub const COMMANDS: &[Spec] = &[
    command("challenge", "Start a game of Agon with a friend, with anyone, or with me", CHALLENGE),
    command("move", "Play a move", &[option("move", "Such as f1 f2", OptionKind::Move)]),
    command("board", "Show the board again", &[]),
    command(
        "history",
        "Step through a game, or list earlier ones",
        &[GAME, option("player", "List this person's games", OptionKind::Person)],
    ),
    command("export", "Get a game's record as a file", &[GAME]),
    command("resign", "Give up the game", &[]),
    command("rules", "The rules of Agon, with pictures", &[]),
    command("help", "How to play here", &[]),
    command("draw", "Offer a draw", &[]),
    command("undo", "Ask to take back your last move", &[]),
    command("hint", "Get a private hint, in a game against me", &[]),
    command(
        "plan",
        "Privately queue your next steps, or see the queue",
        &[option("moves", "Such as f1 f2, f2 f3; or clear", OptionKind::Text)],
    ),
    command("games", "List your live games", &[]),
    command("replay", "Watch a game as an animation", &[GAME]),
    command("review", "See what decided a finished game", &[GAME]),
    command(
        "import",
        "Take in a game record to view",
        &[option("file", "A .agon record", OptionKind::File)],
    ),
    command(
        "stats",
        "See a record, rating and head-to-head results",
        &[option("player", "Whose (default: yours)", OptionKind::Person)],
    ),
    command(
        "leaderboard",
        "See this server's table",
        &[option("player", "Also show this person's place", OptionKind::Person)],
    ),
    command(
        "settings",
        "Your reminders and quiet hours; this channel's theme and tidiness",
        SETTINGS,
    ),
    command("close", "End a deserted game, with no result", &[]),
    command("forget", "Erase everything that I know about you", &[]),
];
