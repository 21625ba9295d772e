//! A variant less its baseline, taken duel by duel.

use std::f64::consts::SQRT_2;

use lancesim_sim::tally::{Cell, MetricKind, Moments, Pairing, Shift};

use super::value::Ratio;
use super::{Estimate, Z};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Difference {
    /// The baseline's value over the same duels.
    pub baseline: f64,
    pub value: f64,
    pub low: f64,
    pub high: f64,
    /// Two-sided, and below 0.05 just when the interval leaves out 0.
    pub p: f64,
    /// Of the value, as seen. The interval also allows for differences too rare to have been seen.
    pub variance: f64,
    /// What the variance would be if the variant had met other dice.
    pub unpaired_variance: f64,
}

impl Difference {
    pub(crate) fn estimate(&self) -> Estimate {
        Estimate { value: self.value, low: self.low, high: self.high }
    }

    pub(super) fn of(cell: &Cell, pairing: Pairing) -> Option<Self> {
        let (moments, shift) = (cell.moments(), cell.shift());
        let counts_per_unit = cell.metric().counts_per_unit();
        let scale = f64::from(counts_per_unit);
        let variant = Ratio::of(moments, counts_per_unit)?;
        let baseline = Ratio::of(&shift.baseline(moments), counts_per_unit)?;
        // Σy/Σx less (Σy - Σdy)/(Σx - Σdx), in a form that subtracts no two large numbers.
        let value = (shift.dy as f64 / scale - variant.value * shift.dx as f64) / baseline.base;
        let variance = paired_variance(moments, &shift) / (scale * scale);

        // As Wilson's interval does, allow for z² more differing duels than were seen: each as
        // large as those that were, and at least one event.
        let one_event = 1.0 / variant.base.min(baseline.base);
        let unseen = (variance / shift.duels.max(1) as f64).max(one_event * one_event);
        let error = match pairing {
            Pairing::Same => 0.0,
            Pairing::Different => (variance + Z * Z * unseen).sqrt(),
        };
        let most = if cell.metric().kind() == MetricKind::Rate { 1.0 } else { f64::INFINITY };
        Some(Self {
            baseline: baseline.value,
            value,
            low: (value - Z * error).max(-most),
            high: (value + Z * error).min(most),
            p: p_value(value, error),
            variance,
            unpaired_variance: variant.variance + baseline.variance,
        })
    }
}

/// The chance that luck alone gives a value this far from 0, with this standard error.
pub(crate) fn p_value(value: f64, error: f64) -> f64 {
    if value == 0.0 { 1.0 } else { libm::erfc(value.abs() / (error * SQRT_2)) }
}

/// Each duel moves the difference of two ratios by a weighted sum of its `y`, `x`, `dy` and `dx`.
/// The variance is the sum of the squares of those moves.
fn paired_variance(moments: &Moments, shift: &Shift) -> f64 {
    let (base, baseline_base) = (moments.x as f64, (moments.x - shift.dx) as f64);
    let ratio = moments.y as f64 / base;
    let baseline_ratio = (moments.y - shift.dy) as f64 / baseline_base;
    let weights = [
        1.0 / base - 1.0 / baseline_base,
        baseline_ratio / baseline_base - ratio / base,
        1.0 / baseline_base,
        -baseline_ratio / baseline_base,
    ];
    let products = [
        [moments.yy, moments.xy, shift.y_dy, shift.y_dx],
        [moments.xy, moments.xx, shift.x_dy, shift.x_dx],
        [shift.y_dy, shift.x_dy, shift.dy_dy, shift.dy_dx],
        [shift.y_dx, shift.x_dx, shift.dy_dx, shift.dx_dx],
    ];
    let weighted =
        |row: [i128; 4]| row.iter().zip(weights).map(|(&sum, w)| sum as f64 * w).sum::<f64>();
    products.into_iter().zip(weights).map(|(row, w)| weighted(row) * w).sum::<f64>().max(0.0)
}
