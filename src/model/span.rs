//! Lengths of time as people write them.

use std::fmt;

use jiff::{SignedDuration, SpanRelativeTo, SpanRound, Unit};

/// Reads `3d`, `90 minutes` or `1h30m`, and writes the shortest such form. A day is 24 hours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span(pub SignedDuration);

impl Span {
    pub const fn days(days: i64) -> Self {
        Self(SignedDuration::from_hours(24 * days))
    }

    /// The length, and the largest unit that it was written with.
    pub(super) fn parse(text: &str) -> Option<(Self, Unit)> {
        let span: jiff::Span = text.trim().parse().ok()?;
        let length = span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?;
        let unit = if span.get_weeks() != 0 || span.get_days() != 0 {
            Unit::Day
        } else if span.get_hours() != 0 {
            Unit::Hour
        } else {
            Unit::Minute
        };
        (!length.is_negative()).then_some((Self(SignedDuration::from_secs(length.as_secs())), unit))
    }

    /// Without the units that are too small to matter beside the largest.
    #[must_use]
    pub fn roughly(self) -> Self {
        let seconds = self.0.as_secs().max(0);
        let step = match seconds {
            86_400.. => 3600,
            3600.. => 60,
            _ => 1,
        };
        Self(SignedDuration::from_secs(seconds - seconds % step))
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let in_days =
            SpanRound::new().largest(Unit::Day).smallest(Unit::Second).days_are_24_hours();
        let span = jiff::Span::try_from(self.0).and_then(|span| span.round(in_days));
        write!(f, "{:#}", span.unwrap_or_default())
    }
}
