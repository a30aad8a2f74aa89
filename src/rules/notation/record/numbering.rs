//! Noticing from a record's move numbers that some of its moves are missing.

use super::BadRecord;

/// Numbers may count actions or pairs of turns, but one record does not do both.
pub(super) struct Numbering {
    pub last: usize,
    played_by_then: usize,
    counts_pairs: bool,
    /// The first number that is too high for a count of pairs.
    gap_in_pairs: Option<BadRecord>,
}

impl Numbering {
    pub fn new() -> Self {
        Self { last: 1, played_by_then: 0, counts_pairs: false, gap_in_pairs: None }
    }

    /// Takes a number that stands after `played` actions.
    pub fn note(&mut self, line: usize, number: usize, played: usize) -> Result<(), BadRecord> {
        let (rise, actions) = (number.saturating_sub(self.last), played - self.played_by_then);
        let gap = BadRecord::MovesMissing { line, number };
        if rise > actions {
            return Err(gap);
        }
        if rise > actions.div_ceil(2) {
            self.gap_in_pairs.get_or_insert(gap);
        }
        self.counts_pairs |= (1..=actions / 2).contains(&rise);
        (self.last, self.played_by_then) = (number, played);
        self.gap_in_pairs.take_if(|_| self.counts_pairs).map_or(Ok(()), Err)
    }
}
