//! An estimate in words, with as many decimals as its interval supports.

use lancesim_sim::tally::{Metric, MetricKind};
use lancesim_study::Estimate;
use lancesim_study::decimal::{MOST_DECIMALS, significant};

use crate::Cell;
use crate::chart::{Bar, Colour};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    Plain,
    Percent,
}

impl Scale {
    pub(crate) fn of(metric: &Metric) -> Self {
        if metric.kind() == MetricKind::Rate { Self::Percent } else { Self::Plain }
    }

    pub(crate) fn apply(self, value: f64) -> f64 {
        if self == Self::Percent { value * 100.0 } else { value }
    }

    /// A value that has no interval.
    pub(crate) fn exact(self, value: f64) -> String {
        significant(self.apply(value), 3) + self.sign()
    }

    fn sign(self) -> &'static str {
        if self == Self::Percent { " %" } else { "" }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure {
    /// In percent, for a rate.
    pub estimate: Estimate,
    scale: Scale,
    is_difference: bool,
}

impl Figure {
    pub(crate) fn new(estimate: Estimate, scale: Scale) -> Self {
        let [low, value, high] = estimate.ends().map(|x| scale.apply(x));
        Self { estimate: Estimate { value, low, high }, scale, is_difference: false }
    }

    /// It is signed, and a difference of rates is in points.
    pub(crate) fn difference(estimate: Estimate, scale: Scale) -> Self {
        Self { is_difference: true, ..Self::new(estimate, scale) }
    }

    fn digits(self, number: f64, is_signed: bool) -> String {
        let width = self.estimate.high - self.estimate.low;
        let least = i32::from(self.scale == Scale::Percent);
        let decimals = ((4.0 / width).log10().ceil() as i32).clamp(least, MOST_DECIMALS) as usize;
        let rounded = format!("{:.decimals$}", number.abs());
        let is_lost = rounded.trim_matches(['0', '.']).is_empty();
        let size = match (width > 0.0, is_lost) {
            (true, false) => rounded,
            // What is merely small must not read as nothing.
            (true, true) => significant(number.abs(), 1),
            (false, _) => significant(number.abs(), 3),
        };
        match size.as_str() {
            "0" => size,
            _ if number < 0.0 => format!("-{size}"),
            _ if is_signed => format!("+{size}"),
            _ => size,
        }
    }

    fn unit(self) -> &'static str {
        if self.is_difference && self.scale == Scale::Percent {
            " points"
        } else {
            self.scale.sign()
        }
    }

    /// The value with no unit, for a chart whose axis has one.
    pub(crate) fn bare(self) -> String {
        self.digits(self.estimate.value, self.is_difference)
    }

    /// `57.3 %`.
    pub(crate) fn value(self) -> String {
        self.bare() + self.unit()
    }

    /// `57.0 to 57.6`.
    pub(crate) fn interval(self) -> String {
        let [low, high] =
            [self.estimate.low, self.estimate.high].map(|end| self.digits(end, self.is_difference));
        format!("{low} to {high}")
    }

    /// `57.3 % (57.0 to 57.6)`.
    pub(crate) fn full(self) -> String {
        format!("{} ({})", self.value(), self.interval())
    }

    /// `57.3 % (95 % interval 57.0 to 57.6)`, for a reader who has not been told what the brackets hold.
    pub(crate) fn explained(self) -> String {
        format!("{} (95 % interval {})", self.value(), self.interval())
    }

    /// How far from 0 the interval reaches: `0.4 points`.
    pub(crate) fn reach(self) -> String {
        self.digits(self.estimate.low.abs().max(self.estimate.high.abs()), false) + self.unit()
    }

    /// Of a difference: `from 57.3 % to 54.1 %`.
    pub(crate) fn before_and_after(self, baseline: f64) -> String {
        let from = self.scale.apply(baseline);
        let [from, to] = [from, from + self.estimate.value]
            .map(|end| self.digits(end, false) + self.scale.sign());
        format!("from {from} to {to}")
    }

    /// The value alone, for a column. It gets more decimals only where it would read as never or always.
    pub(crate) fn rounded(self, decimals: usize) -> Cell {
        let value = self.estimate.value;
        let is_near =
            |end: f64| value != end && (value - end).abs() < 0.5 * 0.1f64.powi(decimals as i32);
        let digits = if is_near(0.0) {
            significant(value, 1)
        } else if self.scale == Scale::Percent && is_near(100.0) {
            let decimals = -(100.0 - value).abs().log10().floor() as usize;
            format!("{value:.decimals$}")
        } else {
            format!("{value:.decimals$}")
        };
        Cell::from(value).shown_as(digits + self.unit())
    }

    pub(crate) fn bar(self, label: impl Into<String>, colour: Colour) -> Bar {
        Bar {
            label: label.into(),
            colour,
            estimate: self.estimate,
            figure: self.bare(),
            tip: self.full(),
            is_doubtful: false,
        }
    }
}

impl From<Figure> for Cell {
    fn from(figure: Figure) -> Self {
        Self::from(figure.estimate.value).shown_as(figure.full())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(value: f64, low: f64, high: f64) -> Estimate {
        Estimate { value, low, high }
    }

    #[test]
    fn decimals_follow_the_interval() {
        let rate =
            |value, low, high| Figure::new(estimate(value, low, high), Scale::Percent).full();
        assert_eq!(rate(0.5725, 0.541, 0.603), "57.2 % (54.1 to 60.3)");
        assert_eq!(rate(0.572_51, 0.571_54, 0.573_48), "57.25 % (57.15 to 57.35)");
        assert_eq!(
            Figure::new(estimate(812.3, 790.0, 834.6), Scale::Plain).full(),
            "812 (790 to 835)"
        );
    }

    #[test]
    fn an_event_that_was_not_seen_keeps_its_upper_bound() {
        assert_eq!(
            Figure::new(estimate(0.0, 0.0, 3.8e-6), Scale::Percent).full(),
            "0 % (0 to 0.00038)"
        );
    }

    #[test]
    fn rounding_never_makes_a_rate_read_as_never_or_always() {
        let shown =
            |rate| Figure::new(estimate(rate, 0.0, 1.0), Scale::Percent).rounded(1).to_string();
        assert_eq!(
            [0.0, 0.000_02, 0.5, 0.999_98, 1.0].map(shown),
            ["0.0 %", "0.002 %", "50.0 %", "99.998 %", "100.0 %"]
        );
    }

    #[test]
    fn a_difference_is_signed_and_in_points() {
        let figure = Figure::difference(estimate(-0.032, -0.0641, 0.000_1), Scale::Percent);
        assert_eq!(figure.full(), "-3.2 points (-6.4 to +0.01)");
        assert_eq!(figure.before_and_after(0.573), "from 57.3 % to 54.1 %");
        assert_eq!(figure.reach(), "6.4 points");
        assert_eq!(Figure::difference(estimate(0.0, 0.0, 0.0), Scale::Plain).full(), "0 (0 to 0)");
    }
}
