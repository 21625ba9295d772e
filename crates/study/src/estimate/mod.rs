//! Values and paired differences, with 95 % intervals that hold for rare events.

mod difference;
#[cfg(test)]
mod tests;
mod value;

use lancesim_sim::tally::{Metric, Row, Tally};

use difference::Difference;
pub(crate) use difference::p_value;
pub use value::Estimate;

/// The point of the normal distribution that 2.5 % of it lies above.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// The share of the duels that were drawn at `max_rounds`.
pub(crate) fn timeout_share(tally: &Tally) -> f64 {
    let timeouts = tally.whole().and_then(|row| row.estimate("draw_rate.timeout"));
    timeouts.map_or(0.0, |rate| rate.value)
}

/// The [`timeout_share`], if it is over half. A score then lies near 0.5 whoever is stronger.
pub fn mostly_timed_out(tally: &Tally) -> Option<f64> {
    Some(timeout_share(tally)).filter(|&share| share > 0.5)
}

/// What a row of a tally says about each metric.
///
/// There is no answer for a metric that the row lacks, or whose base is 0: a unit that never took
/// the field, or `hits_per_shot` without a shot.
pub trait Estimates {
    fn estimate(&self, metric: &str) -> Option<Estimate>;

    fn estimates(&self) -> impl Iterator<Item = (&Metric, Estimate)>;
}

/// Each metric of a row less that of its baseline, if the tally was paired with one.
pub(crate) trait Differences {
    fn difference(&self, metric: &str) -> Option<Difference>;

    fn differences(&self) -> impl Iterator<Item = (&Metric, Difference)>;
}

impl Estimates for Row {
    fn estimate(&self, metric: &str) -> Option<Estimate> {
        Estimate::of(self.cell(metric)?, self.duels())
    }

    fn estimates(&self) -> impl Iterator<Item = (&Metric, Estimate)> {
        let cells = self.cells().iter();
        cells.filter_map(|cell| Some((cell.metric(), Estimate::of(cell, self.duels())?)))
    }
}

impl Differences for Row {
    fn difference(&self, metric: &str) -> Option<Difference> {
        Difference::of(self.cell(metric)?, self.pairing()?)
    }

    fn differences(&self) -> impl Iterator<Item = (&Metric, Difference)> {
        let cells = self.cells().iter();
        cells.filter_map(|cell| Some((cell.metric(), Difference::of(cell, self.pairing()?)?)))
    }
}
