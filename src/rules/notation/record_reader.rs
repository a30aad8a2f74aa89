//! Reads a record as people save, paste and type it.

use std::{collections::HashMap, str::FromStr, sync::LazyLock};

use jiff::civil::Date;
use regex::Regex;

use super::{
    Misread, NotAMove, Record,
    reading::Words,
    tokens::{self, Token},
};
use crate::rules::{Action, BadRules, BySide, Draw, Game, Outcome, Rules, Side, Victory};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadRecord {
    #[error("a record is at most {} kB", Record::MAX_BYTES / 1024)]
    TooLarge,
    #[error("the file is not UTF-8 text: save it again as UTF-8")]
    NotText,
    #[error("there are no moves or tags in it")]
    Empty,
    #[error("line {line}: a tag looks like [White \"Name\"]")]
    Tag { line: usize },
    #[error("line {line}: a second game starts here, and a record holds one")]
    SecondGame { line: usize },
    #[error("line {line}: {cause}")]
    Rules { line: usize, cause: BadRules },
    #[error("line {line}: the result is 1-0, 0-1, 1/2-1/2 or *, not \"{found:.20}\"")]
    Score { line: usize, found: String },
    #[error("line {line}: the result is given as {stated}, but the game's is {actual}")]
    WrongResult { line: usize, stated: &'static str, actual: &'static str },
    #[error("line {line}: {cause}")]
    Unreadable { line: usize, cause: NotAMove },
    #[error("line {line}, move {number} ({text:.40}): {cause}")]
    Move { line: usize, number: usize, text: String, cause: Misread },
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

static TAG: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"^\s*\[\s*([A-Za-z0-9_]+)\s*(?:"((?:[^"\\]|\\.)*)"|["“”„'‘](.*?)["“”'’]|([^\]"]*?))\s*\]"#,
    )
});
static COMMENT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\{[^}]*\}|^\s*(?:#|//).*|```[a-z]*\s*$"));
/// Move numbers, and other marks between one action and the next.
static DIVIDER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?-u:\b)[0-9]+\s*[.):]*|[.;!?]+"));
static SCORE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:^|\s)(1\s*-\s*0|0\s*-\s*1|1/2\s*-\s*1/2|\*)[\s.`]*$"));

impl Record {
    /// Reads a file: UTF-8, or UTF-16 with its byte-order mark.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BadRecord> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(BadRecord::TooLarge);
        }
        match encoding_rs::UTF_8.decode(bytes) {
            (text, _, false) => text.parse(),
            (_, _, true) => Err(BadRecord::NotText),
        }
    }
}

impl FromStr for Record {
    type Err = BadRecord;

    fn from_str(text: &str) -> Result<Self, BadRecord> {
        if text.len() > Self::MAX_BYTES {
            return Err(BadRecord::TooLarge);
        }
        let mut sheet = Sheet::default();
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        for (line, text) in (1..).zip(text.split(['\n', '\r'])) {
            sheet.add_line(line, text)?;
        }
        sheet.into_record()
    }
}

/// A record taken apart, but not yet played through.
#[derive(Default)]
struct Sheet {
    /// Line and value, by lower-case name.
    tags: HashMap<String, (usize, String)>,
    items: Vec<Item>,
    /// A result written after the moves.
    closing_score: Option<(usize, String)>,
}

/// The text between two move numbers or line ends.
struct Item {
    line: usize,
    text: String,
    tokens: Vec<Token>,
}

impl Sheet {
    fn add_line(&mut self, line: usize, text: &str) -> Result<(), BadRecord> {
        let mut rest =
            text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '`' | '>'));
        while let Some(tag) = TAG.captures(rest) {
            let value = tag.iter().skip(2).flatten().next().map_or("", |value| value.as_str());
            self.add_tag(line, &tag[1], value)?;
            rest = &rest[tag[0].len()..];
        }
        if rest.trim_start().starts_with('[') {
            return Err(BadRecord::Tag { line });
        }
        let moves = folded(&COMMENT.replace_all(rest, " "));
        let score = SCORE.captures(&moves).and_then(|found| found.get(1));
        let moves = &moves[..score.map_or(moves.len(), |score| score.start())];
        let items = DIVIDER.split(moves).map(|text| {
            Ok(Item { line, text: text.trim().into(), tokens: tokens::tokenize(text)? })
        });
        match items.collect::<Result<Vec<_>, _>>() {
            Ok(items) => {
                self.items.extend(items.into_iter().filter(|item| !item.tokens.is_empty()))
            }
            // Prose before the game is a title. Once it shows a move it is a slip, to be reported.
            Err(_) if self.items.is_empty() && !shows_a_move(moves) => return Ok(()),
            Err(cause) => return Err(BadRecord::Unreadable { line, cause }),
        }
        self.closing_score =
            score.map(|score| (line, score.as_str().into())).or(self.closing_score.take());
        Ok(())
    }

    fn add_tag(&mut self, line: usize, name: &str, value: &str) -> Result<(), BadRecord> {
        let mut characters = value.trim().chars();
        let unescaped = std::iter::from_fn(|| match characters.next()? {
            '\\' if characters.as_str().starts_with(['\\', '"']) => characters.next(),
            other => Some(other),
        });
        let repeated = self.tags.insert(name.to_lowercase(), (line, unescaped.collect())).is_some();
        if repeated && !self.items.is_empty() {
            Err(BadRecord::SecondGame { line })
        } else {
            Ok(())
        }
    }

    fn tag(&self, name: &str) -> Option<(usize, &str)> {
        let (line, value) = self.tags.get(name)?;
        (!matches!(value.as_str(), "" | "?")).then_some((*line, value))
    }

    fn into_record(self) -> Result<Record, BadRecord> {
        if self.items.is_empty() && self.tags.is_empty() {
            return Err(BadRecord::Empty);
        }
        let rules = match self.tag("rules") {
            Some((line, rules)) => {
                rules.parse().map_err(|cause| BadRecord::Rules { line, cause })?
            }
            None => Rules::Classic,
        };
        let game = self.play(rules)?;
        let name = |side: Side| self.tag(side.colour()).map(|(_, name)| name.into());
        let date = self
            .tag("date")
            .and_then(|(_, date)| Date::strptime("%Y-%m-%d", date.replace(['.', '/'], "-")).ok());
        Ok(Record { names: BySide::from_fn(name), date, outcome: self.outcome(&game)?, game })
    }

    fn play(&self, rules: Rules) -> Result<Game, BadRecord> {
        let mut game = Game::new(rules);
        let mut carried = Vec::new();
        for (index, item) in self.items.iter().enumerate() {
            let tokens = [std::mem::take(&mut carried), item.tokens.clone()].concat();
            let mut words = Words(&tokens);
            while !words.is_empty() {
                if words.0[0] != Token::Pass {
                    game.play_forced_passes();
                }
                let unread = words.0;
                match play_next(&mut game, &mut words) {
                    Ok(()) => {}
                    // A wrapped line can part a move's two cells.
                    Err(Misread::NoDestination { .. }) if index + 1 < self.items.len() => {
                        carried = unread.to_vec();
                        break;
                    }
                    Err(cause) => {
                        let (line, number) = (item.line, game.actions().len() + 1);
                        let text = item.text_of(&unread[..unread.len() - words.0.len()]);
                        return Err(BadRecord::Move { line, number, text, cause });
                    }
                }
            }
        }
        Ok(game)
    }

    fn outcome(&self, game: &Game) -> Result<Option<Outcome>, BadRecord> {
        let closing = self.closing_score.as_ref().map(|(line, score)| (*line, score.as_str()));
        let termination =
            self.tag("termination").map_or_else(String::new, |(_, text)| folded(text));
        let mut outcome = game.outcome();
        for (line, score) in self.tag("result").into_iter().chain(closing) {
            let victory =
                if termination.contains("time") { Victory::Time } else { Victory::Resignation };
            let stated = match folded(score).replace(' ', "").as_str() {
                "1-0" => Outcome::Won(Side::White, victory),
                "0-1" => Outcome::Won(Side::Black, victory),
                "1/2-1/2" | "1/2" | "0.5-0.5" | "draw" => Outcome::Drawn(Draw::Agreement),
                "*" => continue,
                _ => return Err(BadRecord::Score { line, found: score.into() }),
            };
            let (stated, actual) = (stated.score(), outcome.get_or_insert(stated).score());
            if stated != actual {
                return Err(BadRecord::WrongResult { line, stated, actual });
            }
        }
        Ok(outcome)
    }
}

impl Item {
    /// The failing move alone, since an unnumbered line holds many.
    fn text_of(&self, read: &[Token]) -> String {
        let words = read.iter().map(|token| match token {
            Token::Cell(cell) => cell.as_ref().ok().map(ToString::to_string),
            Token::Role(role) => Some(role.to_string()),
            Token::Hit => Some("x".into()),
            Token::Only => Some("only".into()),
            Token::Pass => Some(Action::Pass.to_string()),
        });
        match words.collect::<Option<Vec<_>>>() {
            Some(words) if !words.is_empty() && read.len() < self.tokens.len() => words.join(" "),
            _ => self.text.clone(),
        }
    }
}

fn play_next(game: &mut Game, words: &mut Words<'_>) -> Result<(), Misread> {
    let (action, _) = words.action(game.position())?;
    game.play(action).map_err(|rule| Misread::Illegal {
        rule,
        from: None,
        destinations: Default::default(),
    })
}

fn folded(text: &str) -> String {
    tokens::fold(text).replace(tokens::is_dash, "-").replace('\u{2044}', "/")
}

fn shows_a_move(text: &str) -> bool {
    static MOVE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?-u:\b)[a-z][0-9]{1,2}[-\s,>→]*(?:to\s*)?[a-z][0-9]|[qg]@[a-k][0-9]|^\s*1\s*[.)]\s*[a-z][0-9]",
        )
    });
    MOVE.is_match(text)
}
