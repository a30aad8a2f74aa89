//! Splits what a person typed into the few words that moves are made of.

use unicode_normalization::UnicodeNormalization;

use crate::rules::{Cell, NotACell, Role};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// Anything shaped like a cell: `a9` is a slip to be explained, not chat.
    Cell(Result<Cell, NotACell>),
    /// `Q@`, `guard` and the like.
    Role(Role),
    /// The `x` before a piece that is ousted or driven back.
    Hit,
    /// Declines a drive-back.
    Only,
    Pass,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotAMove {
    #[error("there is no move in that")]
    Empty,
    #[error("\"{0:.20}\" is not part of a move")]
    Stray(String),
    #[error("that is too long to be a move")]
    TooLong,
}

/// Longer words come first, so that `queen` is not read as `q`.
const WORDS: [(&str, Option<Token>); 10] = [
    ("queen", Some(Token::Role(Role::Queen))),
    ("guard", Some(Token::Role(Role::Guard))),
    ("only", Some(Token::Only)),
    ("pass", Some(Token::Pass)),
    ("to", None),
    ("q", Some(Token::Role(Role::Queen))),
    ("g@", Some(Token::Role(Role::Guard))),
    ("g @", Some(Token::Role(Role::Guard))),
    ("x", Some(Token::Hit)),
    ("×", Some(Token::Hit)),
];

/// Folds away what keyboards add: letter case, full-width forms and invisible characters.
pub(super) fn fold(text: &str) -> String {
    let visible =
        |c: &char| !matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}');
    text.nfkc().filter(visible).flat_map(char::to_lowercase).collect()
}

pub(super) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

fn is_joiner(c: char) -> bool {
    c.is_whitespace() || is_dash(c) || matches!(c, ',' | '>' | '→' | '➡' | '⟶' | '`' | '@')
}

/// The tokens of text that has been through [`fold`].
pub(super) fn tokenize(folded: &str) -> Result<Vec<Token>, NotAMove> {
    let mut tokens = Vec::new();
    let mut rest = folded.trim_end_matches(|c: char| c.is_whitespace() || matches!(c, '.' | '`'));
    loop {
        rest = rest.trim_start_matches(is_joiner);
        if rest.is_empty() {
            return Ok(tokens);
        }
        if let [b'a'..=b'k', b'0'..=b'9', ..] = rest.as_bytes() {
            let digits = rest[1..].bytes().take_while(u8::is_ascii_digit).count();
            let (cell, after) = rest.split_at(1 + digits);
            tokens.push(Token::Cell(cell.parse()));
            rest = after;
        } else if let Some((word, token)) = WORDS.iter().find(|(word, _)| rest.starts_with(word)) {
            tokens.extend(token.clone());
            rest = &rest[word.len()..];
        } else {
            let start =
                folded[..folded.rfind(rest).unwrap_or(0)].trim_end_matches(char::is_alphabetic);
            let word = folded[start.len()..].split_whitespace().next().unwrap_or(rest);
            return Err(NotAMove::Stray(word.into()));
        }
    }
}
