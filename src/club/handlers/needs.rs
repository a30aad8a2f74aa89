//! What a command must have before it runs. The matches name everything, so that nothing new can
//! slip past the limits.

use crate::club::{
    limits::Allowance,
    talk::{Command, Control},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::club) enum Access {
    /// It may change the channel's game, and so keeps later events waiting.
    Changes,
    Looks,
}

impl Command {
    pub(in crate::club) fn needs(&self) -> (Access, Option<Allowance>) {
        use Command::*;
        match self {
            Challenge(_) | Board | Offer(_) => (Access::Changes, Some(Allowance::Posts)),
            Move(_) | Resign | Plan(_) | Settings(_) | Close => (Access::Changes, None),
            Hint | Replay(_) | Review(_) | Import(_) => (Access::Looks, Some(Allowance::HeavyWork)),
            Export(_) | Stats(_) | Leaderboard(_) => (Access::Looks, Some(Allowance::Posts)),
            History { .. } | Rules | Help | Games | Forget => (Access::Looks, None),
            Press(control) => control.needs(),
        }
    }
}

impl Control {
    fn needs(&self) -> (Access, Option<Allowance>) {
        use Control::*;
        match self {
            Rematch(_) | PlayOn(_) | GiveTime(_) | Pause(_) | Resume(_) => {
                (Access::Changes, Some(Allowance::Posts))
            }
            Accept(_) | AcceptInThread(_) | Decline(_) | Issue(_) | Pick(..) | Try(..)
            | Play(..) | Reconsider(..) | SetUpForMe(..) | StartPlan(..) | ClearPlan(_)
            | Agree(..) | Refuse(..) | Resign(_) | CallOff(_) | SetReminders(_) | SetTheme(_)
            | SetOldBoards(_) => (Access::Changes, None),
            Hint(_) | Replay(_) | Review(_) | Forget => (Access::Looks, Some(Allowance::HeavyWork)),
            Share(..) => (Access::Looks, Some(Allowance::Posts)),
            Open(_) | View(_) | Step(..) | List(..) | Rules(_) | Cancel => (Access::Looks, None),
        }
    }
}
