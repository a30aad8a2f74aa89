//! Turns what a person typed into actions, by what the position needs next.

use std::str::FromStr;

use itertools::Itertools;

use super::tokens::{self, NotAMove, Token};
use crate::rules::{Action, Cell, CellSet, Duty, Illegal, NotACell, Position, Role};

/// Text that is wholly made of the words of moves. Whether they are legal is still to be seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Typed(Vec<Token>);

/// Whether there is someone to put a question to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// A person at the board, who is asked about a drive-back or a losing step.
    Asking,
    /// A record, or an answer already given: the text means exactly what it says.
    Literal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    /// Legal actions by one side, to play in order.
    Play(Vec<Action>),
    /// The actions `before` are clear, but the one after them needs the player's word.
    Ask { before: Vec<Action>, question: Question },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// Which of these: the step with each possible drive-back, then with none.
    DriveBack(Vec<Action>),
    /// This action loses on the spot.
    Loses(Action),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misread {
    #[error(transparent)]
    NoSuchCell(#[from] NotACell),
    /// `destinations` are the cells open to the piece on `from`, or to the piece being placed.
    #[error("{rule}")]
    Illegal { rule: Illegal, from: Option<Cell>, destinations: CellSet },
    #[error("more than one piece can go to {to}: say which, as in {}", .from.map(|from| format!("{from} {to}")).join(" or "))]
    Ambiguous { to: Cell, from: CellSet },
    #[error("that could be a step or the queen's entry: say {} or queen {to}", .from.map(|from| format!("{from} {to}")).join(" or "))]
    StepOrEntry { to: Cell, from: CellSet },
    #[error("no piece can go to {0} now")]
    Unreachable(Cell),
    #[error("say where the piece on {from} goes")]
    NoDestination { from: Cell, destinations: CellSet },
    #[error("the piece on {cell} is not a {named}")]
    WrongRole { cell: Cell, named: Role },
    #[error("a move is the cell to leave and then the cell to go to, such as f1 f2")]
    Malformed,
    #[error("that is more than one turn's moves")]
    TooMany,
}

impl FromStr for Typed {
    type Err = NotAMove;

    fn from_str(text: &str) -> Result<Self, NotAMove> {
        if text.len() > Self::MAX_BYTES {
            return Err(NotAMove::TooLong);
        }
        let tokens = tokens::tokenize(&tokens::fold(text))?;
        let says_something =
            tokens.iter().any(|token| matches!(token, Token::Cell(_) | Token::Pass));
        if says_something { Ok(Self(tokens)) } else { Err(NotAMove::Empty) }
    }
}

impl Typed {
    pub const MAX_BYTES: usize = 1000;

    /// Whether this, said in chat, is surely meant as a move. `b4`, `h8` and `pass` are also
    /// words, so a lone cell counts only while a piece waits to be placed or replaced.
    pub fn is_clearly_a_move(&self, position: &Position) -> bool {
        match self.0.as_slice() {
            [Token::Pass] => false,
            [Token::Cell(_)] => position.duty() != Duty::Step,
            _ => true,
        }
    }

    /// Whether this is more than a single word that could be chat.
    pub fn is_phrase(&self) -> bool {
        self.0.len() > 1
    }

    /// The text as one turn of the side to act: all of it, or an error.
    pub fn read(&self, start: &Position, manner: Manner) -> Result<Reading, Misread> {
        let (mut position, mut before) = (*start, Vec::new());
        let mut words = Words(&self.0);
        while !words.is_empty() {
            if position.turn() != start.turn() {
                return Err(Misread::TooMany);
            }
            let (action, decided) = words.action(&position)?;
            if manner == Manner::Asking
                && words.is_empty()
                && let Some(question) = question(&position, action, decided)
            {
                return Ok(Reading::Ask { before, question });
            }
            position = position.after(action);
            before.push(action);
        }
        Ok(Reading::Play(before))
    }

    /// The text as pairs of cells, for steps that are to be played later.
    pub fn steps(&self) -> Result<Vec<(Cell, Cell)>, Misread> {
        let mut words = Words(&self.0);
        let mut steps = Vec::new();
        while !words.is_empty() {
            words.role();
            steps.push((words.required_cell()?, words.required_cell()?));
        }
        Ok(steps)
    }
}

/// Whether the player said what to do about a drive-back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DriveBack {
    Stated,
    Unstated,
}

fn question(position: &Position, action: Action, drive_back: DriveBack) -> Option<Question> {
    let winner = position.after(action).outcome().and_then(|outcome| outcome.winner());
    if winner == Some(!position.turn()) {
        return Some(Question::Loses(action));
    }
    let same_step = |other: &Action| {
        other.origin() == action.origin() && other.destination() == action.destination()
    };
    let choices = position.actions().into_iter().filter(same_step).collect_vec();
    let open = drive_back == DriveBack::Unstated && winner.is_none() && action.origin().is_some();
    (open && choices.len() > 1).then_some(Question::DriveBack(choices))
}

/// The tokens that are still to be read.
pub(super) struct Words<'a>(pub &'a [Token]);

impl Words<'_> {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Reads the next action, which is legal in `position`.
    pub(super) fn action(&mut self, position: &Position) -> Result<(Action, DriveBack), Misread> {
        if self.take(&Token::Pass) {
            position.check(Action::Pass).map_err(|rule| refusal(rule, None, CellSet::EMPTY))?;
            return Ok((Action::Pass, DriveBack::Stated));
        }
        let (named, first) = (self.role(), self.required_cell()?);
        if let Some(role) = self.role_to_place(position, named, first) {
            let action = Action::Place { role, to: first };
            position
                .check(action)
                .map_err(|rule| refusal(rule, None, position.placing_cells(role)))?;
            return Ok((action, DriveBack::Stated));
        }
        let (from, to) = match self.cell()? {
            Some(to) => (first, to),
            None => (only_origin(position, named, first)?, first),
        };
        if let (Some(named), Some(piece)) = (named, position.piece_at(from))
            && piece.role != named
        {
            return Err(Misread::WrongRole { cell: from, named });
        }
        let (victims, drive_back) = self.victims()?;
        let action = position
            .complete(from, to, victims)
            .map_err(|rule| refusal(rule, Some(from), position.destinations(from)))?;
        Ok((action, drive_back))
    }

    /// The piece that `cell` is for, if the words are a placing and not the start of a move.
    fn role_to_place(&self, position: &Position, named: Option<Role>, cell: Cell) -> Option<Role> {
        let queen_cells = position.placing_cells(Role::Queen);
        match position.duty() {
            Duty::SetUp if queen_cells.is_empty() => named.or(Some(Role::Guard)),
            Duty::SetUp => named.or(Some(Role::Queen)),
            // A step typed too soon is better told that the placing comes first.
            Duty::PlaceDriven(_) if position.pieces(position.turn()).contains(cell) => None,
            Duty::PlaceDriven(role) => named.or(Some(role)),
            Duty::Step if queen_cells.is_empty() => None,
            Duty::Step => {
                let nothing_else_fits = || {
                    self.is_empty()
                        && queen_cells.contains(cell)
                        && origins(position, cell).is_empty()
                };
                (named == Some(Role::Queen) || named.is_none() && nothing_else_fits())
                    .then_some(Role::Queen)
            }
            Duty::Replace(_) => None,
        }
    }

    fn victims(&mut self) -> Result<(CellSet, DriveBack), Misread> {
        let mut victims = CellSet::EMPTY;
        while self.take(&Token::Hit) {
            victims |= self.required_cell()?;
        }
        let stated = !victims.is_empty() || self.take(&Token::Only);
        Ok((victims, if stated { DriveBack::Stated } else { DriveBack::Unstated }))
    }

    fn take(&mut self, token: &Token) -> bool {
        self.0.first() == Some(token) && self.0.split_off_first().is_some()
    }

    fn role(&mut self) -> Option<Role> {
        Role::BOTH.into_iter().find(|&role| self.take(&Token::Role(role)))
    }

    fn cell(&mut self) -> Result<Option<Cell>, Misread> {
        let [Token::Cell(cell), rest @ ..] = self.0 else { return Ok(None) };
        self.0 = rest;
        Ok(Some(cell.clone()?))
    }

    fn required_cell(&mut self) -> Result<Cell, Misread> {
        self.cell()?.ok_or(Misread::Malformed)
    }
}

fn refusal(rule: Illegal, from: Option<Cell>, destinations: CellSet) -> Misread {
    Misread::Illegal { rule, from, destinations }
}

fn origins(position: &Position, to: Cell) -> CellSet {
    let arrivals = position.actions().into_iter().filter(|action| action.destination() == Some(to));
    arrivals.filter_map(Action::origin).collect()
}

/// The piece meant by a move that gives only its destination.
fn only_origin(position: &Position, named: Option<Role>, to: Cell) -> Result<Cell, Misread> {
    let fits = |&from: &Cell| named.is_none_or(|role| position.role_at(from) == role);
    let from = origins(position, to).filter(fits).collect::<CellSet>();
    if named.is_none() && !from.is_empty() && position.placing_cells(Role::Queen).contains(to) {
        return Err(Misread::StepOrEntry { to, from });
    }
    match (from.exactly_one(), position.duty()) {
        (Ok(from), _) => Ok(from),
        _ if !from.is_empty() => Err(Misread::Ambiguous { to, from }),
        _ if !position.destinations(to).is_empty() => {
            Err(Misread::NoDestination { from: to, destinations: position.destinations(to) })
        }
        // Trying the waiting piece names the rule that stops it.
        (_, Duty::Replace(pieces)) => pieces.first().ok_or(Misread::Unreachable(to)),
        (_, Duty::PlaceDriven(role)) => {
            Err(refusal(Illegal::Occupied(to), None, position.placing_cells(role)))
        }
        _ => Err(Misread::Unreachable(to)),
    }
}
