//! Why some text gave no action.

use itertools::Itertools;

use crate::rules::{Cell, CellSet, Illegal, NotACell, Role};

/// The text is not a move in any position. Said in chat, it gets silence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotAMove {
    #[error("there is no move in that")]
    Empty,
    #[error("\"{0:.20}\" is not part of a move")]
    Stray(String),
    #[error("that is too long to be a move")]
    TooLong,
}

/// The text is meant as a move, but gives none in this position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misread {
    #[error(transparent)]
    NoSuchCell(#[from] NotACell),
    /// `destinations` are the cells open to the piece on `from`, or to the piece being placed.
    #[error("{rule}")]
    Illegal { rule: Illegal, from: Option<Cell>, destinations: CellSet },
    #[error("more than one piece can go to {to}: say which, as in {}", steps(*.from, *.to))]
    Ambiguous { to: Cell, from: CellSet },
    #[error("that could be a step or the queen's entry: say {} or queen {to}", steps(*.from, *.to))]
    StepOrEntry { to: Cell, from: CellSet },
    #[error("no piece can go to {0} now")]
    Unreachable(Cell),
    #[error("say where the piece on {from} goes")]
    NoDestination { from: Cell, destinations: CellSet },
    #[error("the piece on {cell} is not a {named}")]
    WrongRole { cell: Cell, named: Role },
    #[error("a move is the cell to leave and then the cell to go to, such as f1 f2")]
    Malformed,
    #[error("that is more than you can play in this turn")]
    TooMany,
}

/// A refusal that concerns no one piece.
impl From<Illegal> for Misread {
    fn from(rule: Illegal) -> Self {
        Self::Illegal { rule, from: None, destinations: CellSet::EMPTY }
    }
}

fn steps(origins: CellSet, to: Cell) -> String {
    origins.map(|from| format!("{from} {to}")).join(" or ")
}
