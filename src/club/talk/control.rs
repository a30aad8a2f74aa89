//! What a button or a menu entry does.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    model::{ChallengeId, GameId, Offer, OldBoards, Reminders, Stamp, UserId},
    render::Theme,
    rules::{Action, Cell, Role, Rules},
    store::Cursor,
};

/// A control carries all that it needs, so it works for ever and across restarts. Its text form is
/// in people's old messages, so names and shapes may only be added to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Control {
    Accept(ChallengeId),
    AcceptInThread(ChallengeId),
    Decline(ChallengeId),
    /// Publishes a challenge that was held back because its channel was busy.
    Issue(ChallengeId),
    Rematch(GameId),
    /// Starts a challenge from where an imported record stops.
    PlayOn(GameId),

    /// Shows where a piece can go.
    Pick(GameId, Stamp, Piece),
    /// Plays an action, unless it raises a question.
    Try(GameId, Stamp, Action),
    /// Plays actions about which every question has been answered.
    Play(GameId, Stamp, Vec<Action>),
    /// Backs out of a question about a move, which the whole channel may be able to see.
    Reconsider(GameId, Stamp),
    SetUpForMe(GameId, Stamp),
    Hint(GameId),
    StartPlan(GameId, Stamp),
    ClearPlan(GameId),

    Agree(GameId, Stamp, Offer),
    Refuse(GameId, Stamp, Offer),
    GiveTime(GameId),
    Pause(GameId),
    Resume(GameId),
    Resign(GameId),
    CallOff(GameId),

    /// Opens a game at its last position, in a message of its own.
    Open(GameId),
    /// The same, in place of a list.
    View(GameId),
    /// Shows a game after so many actions.
    Step(GameId, usize),
    Share(GameId, usize),
    /// A page of a player's games, or of the channel's.
    List(Option<UserId>, Cursor),
    Replay(GameId),
    Review(GameId),

    Rules(Rules),
    SetReminders(Reminders),
    SetTheme(Theme),
    SetOldBoards(OldBoards),
    Forget,
    /// Backs out of a private question.
    Cancel,
}

/// A piece to move: one on the board, or one in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Piece {
    On(Cell),
    InHand(Role),
}

impl Piece {
    pub(in crate::club) fn moved_by(action: Action) -> Option<Self> {
        match action {
            Action::Move { from, .. } => Some(Self::On(from)),
            Action::Place { role, .. } => Some(Self::InHand(role)),
            Action::Pass => None,
        }
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Control {
    type Err = serde_json::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        serde_json::from_str(text)
    }
}
