//! The tags of a record, and what their values mean.

use std::collections::HashMap;

use itertools::Itertools;
use jiff::civil::Date;

use super::{BadRecord, Record, on_one_line};
use crate::rules::{
    Draw, Outcome, Rules, Side, Victory,
    notation::{pattern, terms::fold},
};

/// Line and value, by lower-case name. Unknown tags are not kept.
#[derive(Default)]
pub(super) struct Tags(HashMap<String, (usize, String)>);

impl Tags {
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn add(&mut self, line: usize, name: String, value: &str) -> Result<(), BadRecord> {
        match name.as_str() {
            "white" | "black" | "date" | "rules" | "result" | "termination" => {}
            "fen" | "position" => return Err(BadRecord::OwnStart { line }),
            _ => return Ok(()),
        }
        let value = on_one_line(&pattern!(r#"\\([\\"“”])"#).replace_all(value, "$1"));
        if value.chars().count() > Record::MAX_TAG_CHARS {
            return Err(BadRecord::LongTag { line });
        }
        let (_, first) = self.0.entry(name).or_insert((line, value.clone()));
        if *first == value { Ok(()) } else { Err(BadRecord::TagTwice { line }) }
    }

    fn get(&self, name: &str) -> Option<(usize, &str)> {
        let (line, value) = self.0.get(name)?;
        (!matches!(value.as_str(), "" | "?")).then_some((*line, value))
    }

    pub fn name(&self, side: Side) -> Option<String> {
        self.get(side.colour()).map(|(_, name)| name.into())
    }

    pub fn rules(&self) -> Result<Option<Rules>, BadRecord> {
        let Some((line, rules)) = self.get("rules") else { return Ok(None) };
        fold(rules).parse().map(Some).map_err(|cause| BadRecord::Rules { line, cause })
    }

    /// `None` for a date that is unknown, in whole or in part.
    pub fn date(&self) -> Result<Option<Date>, BadRecord> {
        let known = self.get("date").filter(|(_, text)| !text.contains('?'));
        let Some((line, text)) = known else { return Ok(None) };
        only_date(&fold(text)).map(Some).ok_or_else(|| BadRecord::Date { line, found: text.into() })
    }

    /// The outcome on which the board, the tags and a score written after the moves all agree.
    pub fn outcome(
        &self,
        on_board: Option<Outcome>,
        closing_score: Option<(usize, &str)>,
    ) -> Result<Option<Outcome>, BadRecord> {
        let (line, termination) = self.get("termination").unwrap_or_default();
        let termination = fold(termination).replace(' ', "-");
        let is_boards_to_decide =
            matches!(termination.parse(), Ok(Victory::Formation | Victory::EmptyThrone))
                || matches!(termination.parse(), Ok(Draw::Repetition | Draw::Length));
        if is_boards_to_decide && on_board.is_none() {
            return Err(BadRecord::CutShort { line, termination });
        }
        let victory =
            if termination.contains("time") { Victory::Time } else { Victory::Resignation };
        let mut outcome = on_board;
        for (line, score) in self.get("result").into_iter().chain(closing_score) {
            let stated = match fold(score).replace(':', "-").split_whitespace().join("").as_str() {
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

/// The date that the text gives, unless it could be either of two, like `01/02/2027`.
fn only_date(text: &str) -> Option<Date> {
    const ORDERS: [&str; 8] = [
        "%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y",
        "%Y%m%d",
    ];
    let text = pattern!("([0-9])(?:st|nd|rd|th)").replace(text, "$1");
    // A time of day may follow.
    let parts =
        pattern!("[0-9]+|[a-z]+").find_iter(&text).take(3).map(|part| part.as_str()).join(" ");
    let has_whole_year = pattern!("(?:^| )[1-9][0-9]{3}(?: |$)|^[0-9]{8}$").is_match(&parts);
    let readings = ORDERS.into_iter().filter_map(|order| Date::strptime(order, &parts).ok());
    readings.filter(|date| has_whole_year && date.year() >= 1000).unique().exactly_one().ok()
}
