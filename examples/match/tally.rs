//! A match's statistics. The two games of an opening are not independent, so the unit is the pair.

use std::fmt;

#[derive(Default)]
pub struct Tally {
    /// Losses, draws and wins.
    games: [u32; 3],
    /// Pairs, by the half-points that they brought.
    pairs: [u32; 5],
}

impl Tally {
    pub fn add_pair(&mut self, half_points: [usize; 2]) {
        half_points.iter().for_each(|&result| self.games[result] += 1);
        self.pairs[half_points[0] + half_points[1]] += 1;
    }

    fn mean_of(&self, value: impl Fn(f64) -> f64) -> f64 {
        let terms = (0..).zip(self.pairs).map(|(i, n)| value(f64::from(i) / 4.0) * f64::from(n));
        terms.sum::<f64>() / self.pair_count()
    }

    fn pair_count(&self) -> f64 {
        self.pairs.iter().sum::<u32>().into()
    }

    fn score(&self) -> f64 {
        self.mean_of(|score| score)
    }

    /// The variance of the score. One imagined lopsided pair keeps a few like results from passing
    /// for certainty.
    fn variance(&self) -> f64 {
        let (mean, count) = (self.score(), self.pair_count());
        (self.mean_of(|score| (score - mean).powi(2)) + 0.25 / count) / count
    }

    /// The evidence for a gain of `elo` over no gain, by the normal approximation.
    pub fn log_likelihood_ratio(&self, elo: f64) -> f64 {
        let hoped = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
        (hoped - 0.5) * (2.0 * self.score() - 0.5 - hoped) / (2.0 * self.variance())
    }

    /// Whether the gain is real, once either answer is 19 times likelier than the other.
    pub fn verdict(&self, elo: f64) -> Option<bool> {
        let ratio = self.log_likelihood_ratio(elo);
        (ratio.abs() >= 19f64.ln()).then_some(ratio > 0.0)
    }
}

fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([losses, draws, wins], score) = (self.games, self.score());
        let margin = 1.96 * self.variance().sqrt();
        let [low, middle, high] = [score - margin, score, score + margin].map(elo);
        write!(f, "+{wins} ={draws} -{losses}, {:.1}%, ", 100.0 * score)?;
        write!(f, "Elo {middle:+.0} (95%: {low:+.0} to {high:+.0})")
    }
}
