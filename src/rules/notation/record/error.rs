//! Why a record was refused.

use super::Record;
use crate::rules::{BadRules, Misread, NotAMove};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadRecord {
    #[error("a record is at most {} kB", Record::MAX_BYTES / 1024)]
    TooLarge,
    #[error("the file is not UTF-8 text: save it again as UTF-8")]
    NotText,
    #[error("there are no moves in it, such as 1. f1-f2")]
    Empty,
    #[error("line {line}: a tag looks like [White \"Name\"]")]
    Tag { line: usize },
    #[error("line {line}: this tag was given before, with another value")]
    TagTwice { line: usize },
    #[error("line {line}: a tag's value is at most {} characters", Record::MAX_TAG_CHARS)]
    LongTag { line: usize },
    #[error("line {line}: a record starts from the usual position, not from one given in a tag")]
    OwnStart { line: usize },
    #[error("line {line}: the comment that opens with {{ is never closed")]
    OpenComment { line: usize },
    #[error("line {line}: a second game starts here, and a record holds one")]
    SecondGame { line: usize },
    #[error("line {line}: {cause}")]
    Rules { line: usize, cause: BadRules },
    #[error("line {line}: only jaques has a set-up: add [Rules \"jaques\"], with any variations")]
    RulesMissing { line: usize },
    #[error(
        "line {line}: write the date as year.month.day, such as 1842.12.31, not \"{found:.30}\""
    )]
    Date { line: usize, found: String },
    #[error("line {line}: the result is 1-0, 0-1, 1/2-1/2 or *, not \"{found:.20}\"")]
    Score { line: usize, found: String },
    #[error("line {line}: the result is given as {stated}, but the game's is {actual}")]
    WrongResult { line: usize, stated: &'static str, actual: &'static str },
    #[error(
        "line {line}: the game is said to end by {termination}, but the moves stop before that"
    )]
    CutShort { line: usize, termination: String },
    #[error("line {line}: moves are missing before number {number}")]
    MovesMissing { line: usize, number: usize },
    #[error("line {line}: {cause}")]
    Unreadable { line: usize, cause: NotAMove },
    /// `number` is the one that the record gives the move, or else its place in the game.
    #[error("line {line}, move {number} ({text:.40}): {cause}")]
    Move { line: usize, number: usize, text: String, cause: Misread },
}
