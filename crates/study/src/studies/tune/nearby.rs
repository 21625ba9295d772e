//! New points for the search to try near its leader.

use super::space::{Point, Space, with};
use crate::studies::solve::least_squares;

/// Of the many steps that meet fewer goals than there are keys, this picks a short one.
const RIDGE: f64 = 0.01;

/// What is known at one point.
pub(super) struct Sample {
    pub(super) position: Vec<f64>,
    /// For each goal, in tolerances.
    pub(super) misses: Vec<f64>,
    pub(super) duels: f64,
}

/// A step each way along each key, and further if that is what it takes to change the rules.
pub(super) fn around(space: &mut Space, centre: &Point, radius: f64) -> Vec<Point> {
    let mut points = Vec::new();
    for (key, position) in space.position(centre).into_iter().enumerate() {
        let plateau = space.same_rules(centre, key);
        let step = |sign: f64| space.round_near(key, position + sign * radius, radius / 3.0);
        let below = step(-1.0).min(plateau.start().saturating_sub(1));
        let above = step(1.0).max(plateau.end() + 1).min(space.last(key));
        points.extend([with(centre, key, below), with(centre, key, above)]);
    }
    points
}

/// Where a plane through the samples near the centre says that the goals are met, and points on
/// the way there. This follows a valley in which several keys must move together.
pub(super) fn ahead(space: &Space, centre: &Sample, samples: &[Sample], radius: f64) -> Vec<Point> {
    let planes: Vec<_> = (0..centre.misses.len())
        .map(|goal| (slopes(centre, samples, goal, radius), -centre.misses[goal]))
        .collect();
    let mut step = least_squares(&planes, space.keys(), RIDGE);
    // A key that is held at an end of its range leaves the work to the others.
    let held = |key: usize, step: &[f64]| {
        let position = centre.position[key];
        (position <= 0.0 && step[key] < 0.0) || (position >= 1.0 && step[key] > 0.0)
    };
    if (0..space.keys()).any(|key| held(key, &step)) {
        let mut planes = planes;
        for key in (0..space.keys()).filter(|&key| held(key, &step)) {
            planes.iter_mut().for_each(|plane| plane.0[key] = 0.0);
        }
        step = least_squares(&planes, space.keys(), RIDGE);
    }
    let length = step.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
    // The plane is not to be trusted far from its samples.
    let trusted = (4.0 * radius / length).min(1.0);
    let point = |share: f64| {
        let index = |(key, (position, step)): (usize, (&f64, &f64))| {
            space.round_near(key, position + share * step, (share * step).abs() / 8.0)
        };
        centre.position.iter().zip(&step).enumerate().map(index).collect()
    };
    [trusted, trusted / 2.0, trusted * 1.5].map(point).into()
}

/// How one goal's miss changes with each key. Near and well-measured samples count most.
fn slopes(centre: &Sample, samples: &[Sample], goal: usize, radius: f64) -> Vec<f64> {
    let row = |sample: &Sample| {
        let offsets = sample.position.iter().zip(&centre.position).map(|(at, centre)| at - centre);
        let distance = offsets.clone().map(|offset| offset * offset).sum::<f64>() / radius.powi(2);
        let weight = (sample.duels / centre.duels).sqrt() / (1.0 + distance / 4.0).powi(2);
        let rise = sample.misses[goal] - centre.misses[goal];
        (offsets.map(|offset| weight * offset).collect(), weight * rise)
    };
    let rows: Vec<_> = samples.iter().map(row).collect();
    least_squares(&rows, centre.position.len(), 1e-6 * radius * radius)
}
