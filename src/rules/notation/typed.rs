//! A move as a person types it, in chat or in a command.

use std::str::FromStr;

use super::{
    Misread, NotAMove,
    interpret::{is_pair, next_action},
    pattern,
    terms::{LINK, Scanner, Term, fold},
};
use crate::rules::{Action, Cell, Duty, Position};

/// Text that is wholly made of the words of moves. Whether they are legal is still to be seen.
///
/// ```
/// use agon::rules::{Manner, Position, Reading, Rules, Typed};
///
/// let typed: Typed = "F1 to f2.".parse()?;
/// let reading = typed.read(&Position::start(Rules::Classic), Manner::Asking)?;
/// assert_eq!(reading, Reading::Play(vec!["f1-f2".parse()?]));
/// assert!("maybe f1 f2?".parse::<Typed>().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Typed(Vec<Term>);

/// Whether there is someone to put a question to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// A person at the board, who is asked about a drive-back or a losing step.
    Asking,
    /// A program, or an answer already given: the text means exactly what it says.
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

/// What never matters beside a cell. It takes one full stop: `f1 f2...` is someone thinking aloud.
const GAP: &str = r"[\s,;`]*(?:\.[\s,;`]*)?";

impl FromStr for Typed {
    type Err = NotAMove;

    fn from_str(text: &str) -> Result<Self, NotAMove> {
        if text.len() > Self::MAX_BYTES {
            return Err(NotAMove::TooLong);
        }
        let folded = fold(text);
        let mut scanner = Scanner::new(&folded);
        scanner.take(pattern!(r"^[\s,`]*"));
        let mut terms = vec![scanner.term()?];
        while !pattern!("^", GAP, "$").is_match(scanner.rest()) {
            scanner.take(pattern!("^", GAP));
            let at_link = scanner;
            scanner.take(pattern!("^(?:", LINK, r"[\s`]*)*"));
            if scanner.rest().is_empty() {
                return Err(at_link.stray());
            }
            terms.push(scanner.term()?);
        }
        match terms.as_mut_slice() {
            [Term::Cell(mention)] => mention.stands_alone = true,
            [Term::Pass] => {}
            several if several.contains(&Term::Pass) => return Err(NotAMove::Stray("pass".into())),
            _ => {}
        }
        Ok(Self(terms))
    }
}

impl Typed {
    pub const MAX_BYTES: usize = 1000;

    /// What to type for exactly this action, with no question about a drive-back.
    pub fn spelling(position: &Position, action: Action) -> String {
        let declines = !action.is_hit() && position.alternatives(action).len() > 1;
        if declines { format!("{action} only") } else { action.to_string() }
    }

    /// Whether this, said in chat, is surely meant as a move. `b4`, `h8` and `pass` are also
    /// words, so a lone cell counts only while a piece waits to be placed or replaced.
    pub fn is_clearly_a_move(&self, position: &Position) -> bool {
        self.is_phrase() || self.0 != [Term::Pass] && position.duty() != Duty::Step
    }

    /// Whether this is more than a single word that could be chat.
    pub fn is_phrase(&self) -> bool {
        match self.0.as_slice() {
            [Term::Pass] => false,
            [Term::Cell(mention)] => mention.role.is_some() || mention.names_victims(),
            _ => true,
        }
    }

    /// The text as one turn of the side to act: all of it, or an error.
    pub fn read(&self, start: &Position, manner: Manner) -> Result<Reading, Misread> {
        let (mut position, mut before) = (*start, Vec::new());
        let mut terms = self.0.as_slice();
        while !terms.is_empty() {
            if position.turn() != start.turn() {
                return Err(Misread::TooMany);
            }
            let action = next_action(&mut terms, &position)?;
            if manner == Manner::Asking
                && terms.is_empty()
                && let Some(question) = self.question(&position, action)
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
        let step = |pair: &[Term]| match pair {
            [Term::Cell(from), Term::Cell(to)] if is_pair(from, to) && !to.names_victims() => {
                Ok((from.cell.clone()?, to.cell.clone()?))
            }
            _ => Err(Misread::Malformed),
        };
        self.0.chunks(2).map(step).collect()
    }

    /// What must be asked before the text's last action is played.
    fn question(&self, position: &Position, action: Action) -> Option<Question> {
        if let Some(outcome) = position.after(action).outcome() {
            return (outcome.winner() != Some(position.turn())).then_some(Question::Loses(action));
        }
        let Some(Term::Cell(landing)) = self.0.last() else { return None };
        if landing.declines || landing.names_victims() {
            return None;
        }
        let choices = position.alternatives(action);
        (choices.len() > 1).then_some(Question::DriveBack(choices))
    }
}
