//! How far estimates are from their goals.

use crate::Estimate;

/// The estimates that meet one goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct GoalBand {
    /// The value asked for. None if a band was, anywhere in which will do.
    pub(super) target: Option<f64>,
    pub(super) band: [f64; 2],
}

impl GoalBand {
    /// What stands in for the tolerance of a goal of exactly 0, which has none.
    const LEAST_TOLERANCE: f64 = 1e-4;

    pub(super) fn is_met(&self, value: f64) -> bool {
        // The ends come from arithmetic on decimals.
        self.band[0] - 1e-12 <= value && value <= self.band[1] + 1e-12
    }

    pub(super) fn tolerance(&self) -> f64 {
        let tolerance = (self.band[1] - self.band[0]) / 2.0;
        if tolerance > 0.0 { tolerance } else { Self::LEAST_TOLERANCE }
    }

    /// The signed distance from the middle of the band, in tolerances.
    pub(super) fn miss(&self, value: f64) -> f64 {
        (value - self.band[0].midpoint(self.band[1])) / self.tolerance()
    }

    /// A miss this small is not worth a less round value or more duels.
    fn negligible_miss(&self) -> f64 {
        if self.target.is_some() { 0.2 } else { 0.5 }
    }

    /// Grows steeply on leaving the band, and then only in proportion, so that one impossible goal
    /// does not drag the others out of theirs.
    fn loss(miss: f64) -> f64 {
        if miss <= 1.0 { miss * miss } else { 1.0 + 4.0 * (miss - 1.0) }
    }
}

/// A set of goals, to judge an estimate for each against.
#[derive(Clone, Copy)]
pub(super) struct GoalBands<'a>(pub(super) &'a [GoalBand]);

impl GoalBands<'_> {
    pub(super) fn are_met(self, estimates: &[Estimate]) -> bool {
        self.0.iter().zip(estimates).all(|(goal, estimate)| goal.is_met(estimate.value))
    }

    pub(super) fn loss(self, estimates: &[Estimate]) -> f64 {
        let loss = |(goal, estimate): (&GoalBand, &Estimate)| {
            GoalBand::loss(goal.miss(estimate.value).abs())
        };
        self.0.iter().zip(estimates).map(loss).sum()
    }

    /// The least loss that more duels could plausibly show. The intervals are stretched, since a
    /// search looks at many.
    pub(super) fn least_plausible_loss(self, estimates: &[Estimate]) -> f64 {
        let least_plausible_loss = |(goal, estimate): (&GoalBand, &Estimate)| {
            let [low, high] = [estimate.low, estimate.high]
                .map(|end| goal.miss(estimate.value + 1.3 * (end - estimate.value)));
            GoalBand::loss(low.max(-high).max(0.0))
        };
        self.0.iter().zip(estimates).map(least_plausible_loss).sum()
    }

    /// Whether every miss is too small to matter, or to tell from the noise of this many duels.
    pub(super) fn are_near_enough(self, estimates: &[Estimate]) -> bool {
        self.0.iter().zip(estimates).all(|(goal, estimate)| {
            let noise = (estimate.high - estimate.low) / 8.0 / goal.tolerance();
            goal.miss(estimate.value).abs() <= goal.negligible_miss().max(noise)
        })
    }
}
