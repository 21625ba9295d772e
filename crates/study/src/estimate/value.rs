//! One metric's value, with a score interval.

use lancesim_sim::tally::{Cell, MetricKind, Moments};
use serde::{Deserialize, Serialize};

use super::Z;

/// A value with its 95 % interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// Σy / Σx, in the metric's own unit.
#[derive(Clone, Copy)]
pub(super) struct Ratio {
    pub(super) value: f64,
    /// Of the value, taken over duels.
    pub(super) variance: f64,
    /// Σx.
    pub(super) base: f64,
}

impl Ratio {
    pub(super) fn of(moments: &Moments, counts_per_unit: u32) -> Option<Self> {
        let [y, yy, x, xx, xy] =
            [moments.y, moments.yy, moments.x, moments.xx, moments.xy].map(|sum| sum as f64);
        let (ratio, scale) = (y / x, f64::from(counts_per_unit));
        let residuals = (yy - 2.0 * ratio * xy + ratio * ratio * xx).max(0.0);
        let variance = residuals / (x * scale).powi(2);
        (x > 0.0).then_some(Self { value: ratio / scale, variance, base: x })
    }
}

/// Below this share of the variance that independent events would have, a metric is too steady to
/// pass for a count of such events.
const STEADY: f64 = 0.5;

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self { value, low: value, high: value }
    }

    /// Less a number that has no error of its own.
    pub fn less(self, number: f64) -> Self {
        Self { value: self.value - number, low: self.low - number, high: self.high - number }
    }

    /// With the value between the ends of its interval.
    pub fn ends(self) -> [f64; 3] {
        [self.low, self.value, self.high]
    }

    /// Wilson's interval for a share of independent trials. Their number need not be whole.
    pub(crate) fn wilson(share: f64, trials: f64) -> Self {
        let pull = Z * Z / (2.0 * trials);
        let spread = (Z * Z * share * (1.0 - share) / trials + pull * pull).sqrt();
        let [low, high] = [-spread, spread].map(|side| (share + pull + side) / (1.0 + 2.0 * pull));
        Self { value: share, low, high }.within(1.0)
    }

    /// From the value to the further end of the interval.
    pub fn margin(&self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }

    /// Whether it rests on so few events, under about nine, that the truth may be half of it.
    pub(crate) fn is_of_few_events(&self) -> bool {
        self.low <= self.value / 2.0
    }

    pub(super) fn of(cell: &Cell, duels: u64) -> Option<Self> {
        let (metric, moments) = (cell.metric(), cell.moments());
        let ratio = Ratio::of(moments, metric.counts_per_unit())?;
        // The trials that there would be if all those of one duel always went the same way.
        let clusters = ratio.base * ratio.base / moments.xx as f64;
        Some(match metric.kind() {
            MetricKind::Rate => Self::of_share(ratio, clusters),
            _ => Self::of_count(ratio, duels),
        })
    }

    fn of_share(ratio: Ratio, clusters: f64) -> Self {
        let Ratio { value, variance, base } = ratio;
        let per_trial = value * (1.0 - value);
        if per_trial <= 0.0 {
            Self::wilson(value.clamp(0.0, 1.0), clusters)
        } else if variance * base < STEADY * per_trial {
            Self::steady(value, Z * Z * variance, 1.0 / clusters).within(1.0)
        } else {
            Self::wilson(value, per_trial / variance)
        }
    }

    /// The score interval of a Poisson count, widened or narrowed to the variance that was seen.
    fn of_count(ratio: Ratio, duels: u64) -> Self {
        let Ratio { value, variance, base } = ratio;
        if duels < 2 {
            // One duel says nothing of the spread.
            return Self::steady(value, 0.0, value.max(1.0 / base)).within(f64::INFINITY);
        }
        let freedom = (duels - 1) as f64;
        let squared_margin = student(freedom).powi(2) * variance * duels as f64 / freedom;
        let dispersion = if value > 0.0 { variance * base / value } else { 0.0 };
        if dispersion < STEADY {
            return Self::steady(value, squared_margin, 1.0 / base).within(f64::INFINITY);
        }
        let pull = Z * Z * dispersion / (2.0 * base);
        let spread = (squared_margin + pull * pull).sqrt();
        Self { value, low: value + pull - spread, high: value + pull + spread }
            .within(f64::INFINITY)
    }

    /// Leaves room on both sides for an event that was not seen, and that would move it by `step`.
    fn steady(value: f64, squared_margin: f64, step: f64) -> Self {
        let pull = Z * Z * step / 2.0;
        let margin = pull + (squared_margin + pull * pull).sqrt();
        Self { value, low: value - margin, high: value + margin }
    }

    /// Keeps the interval between 0 and `most`, and around the value in spite of rounding.
    fn within(self, most: f64) -> Self {
        let Self { value, low, high } = self;
        Self { value, low: low.max(0.0).min(value), high: high.min(most).max(value) }
    }
}

/// What [`Z`] is for Student's t, by Fisher's series. Plain arithmetic is the same on every platform.
fn student(freedom: f64) -> f64 {
    let terms = [Z, 2.372_271, 2.822_499, 2.555_850, 1.589_534];
    terms.iter().rev().fold(0.0, |sum, term| sum / freedom + term)
}
