//! The search on made-up responses, whose best point is known.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::*;
use crate::studies::values::Values;

const DUELS: u64 = 100_000;

struct Outcome {
    values: Vec<f64>,
    /// Without noise.
    response: Vec<f64>,
    duels: u64,
    candidates: usize,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Near enough to a standard normal variate.
fn noise(key: impl Hash + Copy) -> f64 {
    (0..12).map(|n| hash((key, n)) as f64 / u64::MAX as f64).sum::<f64>() - 6.0
}

/// Tunes rates to `targets`. Values with the same response have the same rules.
fn tune(ranges: &[&str], targets: &[f64], seed: u64, of: fn(&[f64]) -> Vec<f64>) -> Outcome {
    let steps = |range: &&str| Values::parse(range).unwrap().fine_steps(false).unwrap();
    let keys: Vec<_> = ranges.iter().map(steps).collect();
    let values = |point: &Point| -> Vec<f64> {
        point.iter().zip(&keys).map(|(&index, key)| key[index].parse().unwrap()).collect()
    };
    let rules = |point: &Point| Some(of(&values(point)).into_iter().map(f64::to_bits).collect());
    let mut space = Space::new(keys.iter().map(Vec::as_slice), rules);
    let goal_band =
        |&target: &f64| GoalBand { target: Some(target), band: [target - 0.01, target + 0.01] };
    let goals: Vec<_> = targets.iter().map(goal_band).collect();
    let found = search(&mut space, &goals, DUELS, &mut |points, duels| {
        let error = 0.5 / (duels as f64).sqrt();
        let estimate = |truth: f64| {
            let value = truth + error * noise((seed, truth.to_bits(), duels));
            Estimate { value, low: value - 1.96 * error, high: value + 1.96 * error }
        };
        let measure = |point: &&Point| of(&values(point)).into_iter().map(estimate).collect();
        Some(points.iter().map(measure).collect())
    });
    let values = values(&found.candidates[0].point);
    let duels = found.candidates.iter().map(|candidate| candidate.duels).sum();
    Outcome { response: of(&values), values, duels, candidates: found.candidates.len() }
}

fn assert_met(outcome: &Outcome, targets: &[f64]) {
    let Outcome { values, response, .. } = outcome;
    let met = response.iter().zip(targets).all(|(got, target)| (got - target).abs() <= 0.01);
    assert!(met, "{values:?} give {response:?}");
}

#[test]
fn steps_in_no_order_are_each_played_once_and_the_roundest_value_is_given() {
    let steps = |x: &[f64]| vec![((60.0 / x[0]).floor() * 0.37) % 1.0];
    for seed in 0..5 {
        // 60 / x rounds down to 4 from just above 12 to 15.
        let outcome = tune(&["5..40"], &[0.48], seed, steps);
        assert_eq!((outcome.values, outcome.candidates), (vec![15.0], 12));
        assert!(outcome.duels < 2 * DUELS, "{}", outcome.duels);
    }
}

#[test]
fn a_narrow_peak_is_found_beside_a_broad_one_that_falls_short() {
    let peaks = |x: &[f64]| {
        let peak = |at: f64, width: f64| (-((x[0] - at) / width).powi(2)).exp();
        vec![0.1 + 0.4 * peak(0.3, 0.2) + 0.7 * peak(0.82, 0.03)]
    };
    for seed in 0..5 {
        let outcome = tune(&["0..1"], &[0.6], seed, peaks);
        assert_met(&outcome, &[0.6]);
        assert!(outcome.duels < 8 * DUELS, "{}", outcome.duels);
    }
}

#[test]
fn two_keys_move_together_along_a_valley() {
    let valley = |x: &[f64]| vec![(x[0] + x[1]) / 2.0, 0.6 * x[0] + 0.4 * x[1] * x[1]];
    for seed in 0..5 {
        assert_met(&tune(&["0..1", "0..1"], &[0.5, 0.376], seed, valley), &[0.5, 0.376]);
    }
}

#[test]
fn six_keys_meet_three_goals() {
    let three = |x: &[f64]| {
        vec![
            (x[0] + x[1] * x[2]) / 2.0,
            (x[2] + x[3] * x[3]) / 2.0,
            (x[4] + x[5] - x[0]).abs() / 2.0,
        ]
    };
    for seed in 0..3 {
        let outcome = tune(&["0..1"; 6], &[0.2, 0.7, 0.6], seed, three);
        assert_met(&outcome, &[0.2, 0.7, 0.6]);
        // Its first 192 points alone would take 192 times the duels, if each got them all.
        assert!(outcome.duels < 50 * DUELS, "{}", outcome.duels);
    }
}

#[test]
fn an_impossible_goal_gets_the_nearest_end_and_leaves_another_goal_met() {
    for seed in 0..5 {
        let outcome = tune(&["0..1", "0..1"], &[0.9, 0.33], seed, |x| vec![x[0] / 2.0, x[1]]);
        assert_met(&outcome, &[0.5, 0.33]);
    }
}
