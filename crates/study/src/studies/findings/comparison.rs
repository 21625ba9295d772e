//! How variants differ from their baselines.

use lancesim_rules::{Bout, Named};
use serde::{Deserialize, Serialize};

use super::SIGNIFICANCE;
use crate::estimate::{Z, p_value};
use crate::{Change, Estimate};

/// The bout whose score a metric is.
pub fn bout_of(metric: &str) -> Option<Bout> {
    Bout::named(metric.strip_suffix(".score")?)
}

/// One metric in a variant, less the same in the baseline, duel by duel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DifferenceRow {
    /// None for the whole duel.
    pub lance: Option<String>,
    pub unit: Option<String>,
    pub metric: String,
    /// Of a unit in a drawn lance, those in which it took the field.
    pub duels: u64,
    pub baseline: f64,
    pub difference: Estimate,
    /// Holm's, over the lances' `score`, `shutdowns`, `ammo_explosions` and `knockdowns` in
    /// every variant. No other metric has one.
    pub p_adjusted: Option<f64>,
}

impl DifferenceRow {
    /// Whether luck is an unlikely cause: by the adjusted p-value, or else by the interval.
    pub fn is_measurable(&self) -> bool {
        let Estimate { low, high, .. } = self.difference;
        self.p_adjusted.map_or(low > 0.0 || high < 0.0, |p| p < SIGNIFICANCE)
    }

    /// As [`Self::is_measurable`], where a row without a p-value is one of this many.
    pub fn is_measurable_among(&self, tests: usize) -> bool {
        let p = || p_value(self.difference.value, self.difference.margin() / Z) * tests as f64;
        self.p_adjusted.unwrap_or_else(p) < SIGNIFICANCE
    }

    /// If its interval leaves out 0 and yet it is not measurable among this many tests: the duels
    /// that would show a difference of its size four times in five, to two digits.
    pub fn duels_to_settle(&self, tests: usize) -> Option<u64> {
        /// The point of the normal distribution that a fifth of it lies above.
        const FOUR_IN_FIVE: f64 = 0.841_6;
        let Estimate { value, low, high } = self.difference;
        let errors = Z * value.abs() / self.difference.margin();
        let is_enough = |times: &f64| {
            p_value(errors * times.sqrt() - FOUR_IN_FIVE, 1.0) * (tests as f64) < SIGNIFICANCE
        };
        let mut multiples = (10..1000).map(|tenths| f64::from(tenths) / 10.0);
        let times = multiples
            .find(is_enough)
            .filter(|_| (low > 0.0 || high < 0.0) && !self.is_measurable())?;
        let duels = (self.duels as f64 * times) as u64;
        Some(duels.next_multiple_of(10_u64.pow(duels.max(10).ilog10() - 1)))
    }

    /// Whether the event could have doubled or vanished without that being measurable.
    pub fn is_too_rare(&self) -> bool {
        !self.is_measurable() && self.difference.margin() >= self.baseline
    }
}

/// One variant against its scenario's baseline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contrast {
    pub scenario: String,
    pub variant: String,
    pub changes: Vec<Change>,
    /// The changes alter no rule that this matchup uses, so every difference is exactly 0.
    pub same_rules: bool,
    pub duels: u64,
    /// How many times more duels two independent runs would need to measure the difference in the
    /// `win_rate` as well, for the first lance in whose wins that difference varied, if any did.
    pub pairing_gain: Option<f64>,
    pub differences: Vec<DifferenceRow>,
}

impl Contrast {
    /// Whether the duels gave the baseline's very figures, so that nothing was measured.
    pub fn played_alike(&self) -> bool {
        self.duels > 0 && self.differences.iter().all(|row| row.difference.value == 0.0)
    }

    /// The difference in a metric of a lance, or of the whole duel.
    pub fn difference(&self, lance: Option<&str>, metric: &str) -> Option<&DifferenceRow> {
        self.differences
            .iter()
            .find(|row| row.lance.as_deref() == lance && row.unit.is_none() && row.metric == metric)
    }

    /// The difference in the first lance's score. A population's lances are alike, so there it is
    /// the largest difference in a bout.
    pub fn score(&self) -> Option<&DifferenceRow> {
        let size = |row: &DifferenceRow| row.difference.value.abs();
        let bouts = self.differences.iter().filter(|row| bout_of(&row.metric).is_some());
        let largest = bouts.min_by(|a, b| size(b).total_cmp(&size(a)));
        largest.or_else(|| self.differences.iter().find(|row| row.metric == "score"))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub fixed_ai: bool,
    pub contrasts: Vec<Contrast>,
}
