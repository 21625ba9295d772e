//! Bradley-Terry ratings from the scores of pairings.

use std::f64::consts::LN_10;

use rayon::prelude::*;

use crate::Estimate;
use crate::estimate::Z;
use crate::studies::solve::{dot, solve};

/// Rating points in one unit of log odds.
const POINTS: f64 = 400.0 / LN_10;
/// The precision of a normal prior on each strength. It is too faint to move a rating that the
/// duels decide, and keeps finite the rating of an entrant that never lost.
const PRIOR: f64 = 0.01;

/// The duels between two entrants.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    pub(super) a: usize,
    pub(super) b: usize,
    pub(super) duels: f64,
    /// Of `a`, with a draw as half a win.
    pub(super) score: f64,
}

impl Meeting {
    fn expected(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + libm::exp(strengths[self.b] - strengths[self.a]))
    }

    /// The variance of the wins of `a`, if the strengths are true.
    fn variance(&self, strengths: &[f64]) -> f64 {
        let expected = self.expected(strengths);
        self.duels * expected * (1.0 - expected)
    }

    fn surprise(&self, strengths: &[f64]) -> f64 {
        self.duels * (self.score - self.expected(strengths))
    }
}

/// A rating for each entrant, with a mean of 0.
///
/// A unit can do better against one opponent than their ratings say. In a full round robin that is
/// part of the answer, but with `sampled` pairings it is luck of the draw, and widens the intervals.
pub(super) fn fit(entrants: usize, meetings: &[Meeting], sampled: bool) -> Vec<Estimate> {
    let strengths = most_likely(entrants, meetings);
    let weights: Vec<_> = meetings.iter().map(|meeting| meeting.variance(&strengths)).collect();
    let spread = if sampled { dispersion(meetings, &strengths) } else { 1.0 };
    let fitted = (0..entrants).into_par_iter().map(|entrant| {
        // A rating is a strength less the mean of all.
        let mut contrast = vec![-1.0 / entrants as f64; entrants];
        contrast[entrant] += 1.0;
        let variance = dot(&contrast, &solve(|x| information(meetings, &weights, x), &contrast));
        let value = POINTS * dot(&contrast, &strengths);
        let margin = Z * POINTS * (variance * spread).sqrt();
        Estimate { value, low: value - margin, high: value + margin }
    });
    fitted.collect()
}

/// Newton's method, in steps short enough not to overshoot a one-sided pairing.
fn most_likely(entrants: usize, meetings: &[Meeting]) -> Vec<f64> {
    let mut strengths = vec![0.0; entrants];
    for _ in 0..500 {
        let mut slope: Vec<_> = strengths.iter().map(|strength| -PRIOR * strength).collect();
        for meeting in meetings {
            let surprise = meeting.surprise(&strengths);
            slope[meeting.a] += surprise;
            slope[meeting.b] -= surprise;
        }
        let weights: Vec<_> = meetings.iter().map(|meeting| meeting.variance(&strengths)).collect();
        let step = solve(|x| information(meetings, &weights, x), &slope);
        let longest = step.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
        for (strength, step) in strengths.iter_mut().zip(step) {
            *strength += step / longest.max(1.0);
        }
        if longest < 1e-7 {
            break;
        }
    }
    strengths
}

/// The Fisher information of the strengths, times `x`.
fn information(meetings: &[Meeting], weights: &[f64], x: &[f64]) -> Vec<f64> {
    let mut product: Vec<_> = x.iter().map(|x| PRIOR * x).collect();
    for (meeting, weight) in meetings.iter().zip(weights) {
        let pull = weight * (x[meeting.a] - x[meeting.b]);
        product[meeting.a] += pull;
        product[meeting.b] -= pull;
    }
    product
}

/// How many times more the scores vary about the fit than the dice alone would make them.
fn dispersion(meetings: &[Meeting], strengths: &[f64]) -> f64 {
    let seen: f64 = meetings.iter().map(|meeting| meeting.surprise(strengths).powi(2)).sum();
    let expected: f64 = meetings.iter().map(|meeting| meeting.variance(strengths)).sum();
    let freedom = (meetings.len() + 1).saturating_sub(strengths.len()).max(1);
    (seen / expected * meetings.len() as f64 / freedom as f64).max(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meeting(a: usize, b: usize, score: f64) -> Meeting {
        Meeting { a, b, duels: 11_000.0, score }
    }

    #[test]
    fn odds_of_ten_to_one_are_400_points() {
        let meetings =
            [meeting(0, 1, 10.0 / 11.0), meeting(1, 2, 10.0 / 11.0), meeting(0, 2, 100.0 / 101.0)];
        for (fitted, expected) in fit(3, &meetings, false).iter().zip([400.0, 0.0, -400.0]) {
            assert!((fitted.value - expected).abs() < 0.1, "{fitted:?}");
        }
    }

    #[test]
    fn the_error_of_an_even_pair_is_half_that_of_its_log_odds() {
        let expected = 1.959964 * POINTS / (11_000.0 * 0.25f64).sqrt() / 2.0;
        let fitted = fit(2, &[meeting(0, 1, 0.5)], false)[0];
        assert!((fitted.margin() - expected).abs() < 1e-4, "{fitted:?}");
    }

    #[test]
    fn an_unbeaten_entrant_gets_a_finite_rating_with_a_wide_interval() {
        let fitted = fit(3, &[meeting(0, 1, 1.0), meeting(0, 2, 1.0), meeting(1, 2, 0.5)], false);
        assert!((1_000.0..3_000.0).contains(&fitted[0].value), "{fitted:?}");
        assert!(fitted[0].margin() > 200.0, "{fitted:?}");
    }

    #[test]
    fn scores_that_no_ratings_explain_widen_only_a_sample() {
        let circle = [meeting(0, 1, 0.9), meeting(1, 2, 0.9), meeting(2, 0, 0.9)];
        let [whole, sample] = [false, true].map(|sampled| fit(3, &circle, sampled)[0]);
        assert!(whole.value.abs() < 1e-6 && sample.margin() > 50.0 * whole.margin());
    }
}
