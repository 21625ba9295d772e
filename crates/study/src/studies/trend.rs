//! What is usual for a tonnage.

use serde::{Deserialize, Serialize};

/// With fewer points than this, a curve would follow single units, and the trend is a straight line.
const FEWEST_FOR_A_CURVE: usize = 24;
/// Each point of the curve is fitted to at least this many units, and to all within this many
/// doublings of its tonnage.
const NEIGHBOURS: usize = 12;
const LEAST_REACH: f64 = 0.4;

/// A curve through some points, straight in the logarithm of tonnage between them and beyond.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredTrend")]
pub struct Trend {
    /// Tons and value, the lightest first.
    points: Vec<[f64; 2]>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum StoredTrend {
    Curve {
        points: Vec<[f64; 2]>,
    },
    /// As 0.1.0 stored it.
    Line {
        at_one_ton: f64,
        per_doubling: f64,
    },
}

impl From<StoredTrend> for Trend {
    fn from(stored: StoredTrend) -> Self {
        match stored {
            StoredTrend::Curve { points } => Self { points },
            StoredTrend::Line { at_one_ton, per_doubling } => {
                Self { points: vec![[1.0, at_one_ton], [2.0, at_one_ton + per_doubling]] }
            }
        }
    }
}

impl Trend {
    /// Of pairs of tonnage and value, by a weighted line through those near each tonnage (LOESS).
    pub fn fit(pairs: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let pairs = Vec::from_iter(pairs);
        let mut tonnages = Vec::from_iter(pairs.iter().map(|pair| pair.0));
        tonnages.sort_by(f64::total_cmp);
        tonnages.dedup();
        Self { points: tonnages.into_iter().map(|tons| [tons, line_near(tons, &pairs)]).collect() }
    }

    pub fn at(&self, tons: f64) -> f64 {
        let next = self.points.partition_point(|point| point[0] < tons);
        let first = next.saturating_sub(1).min(self.points.len().saturating_sub(2));
        match self.points[first..] {
            [] => 0.0,
            [[_, only]] => only,
            [[from, low], [to, high], ..] => {
                low + (high - low) * libm::log2(tons / from) / libm::log2(to / from)
            }
        }
    }
}

fn line_near(tons: f64, pairs: &[(f64, f64)]) -> f64 {
    let offsets = Vec::from_iter(pairs.iter().map(|&(own, value)| (libm::log2(own / tons), value)));
    let mut distances = Vec::from_iter(offsets.iter().map(|it| it.0.abs()));
    let reach = match pairs.len() {
        ..FEWEST_FOR_A_CURVE => f64::INFINITY,
        _ => LEAST_REACH.max(1.5 * *distances.select_nth_unstable_by(NEIGHBOURS, f64::total_cmp).1),
    };
    let cube = |x: f64| x * x * x;
    let sum = |of: &dyn Fn(f64, f64) -> f64| -> f64 {
        offsets.iter().map(|&(x, y)| cube(1.0 - cube((x.abs() / reach).min(1.0))) * of(x, y)).sum()
    };
    let weight = sum(&|_, _| 1.0);
    let (mean_x, mean_y) = (sum(&|x, _| x) / weight, sum(&|_, y| y) / weight);
    let spread = sum(&|x, _| (x - mean_x) * (x - mean_x));
    let slope =
        if spread > 1e-12 { sum(&|x, y| (x - mean_x) * (y - mean_y)) / spread } else { 0.0 };
    mean_y - slope * mean_x
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_points_get_a_line_in_doublings_of_tonnage() {
        let line = Trend::fit([(20.0, -300.0), (40.0, 30.0), (40.0, -30.0), (80.0, 300.0)]);
        assert!((line.at(160.0) - 600.0).abs() < 1e-9 && line.at(40.0).abs() < 1e-9);
        assert_eq!(Trend::fit([(50.0, 10.0), (50.0, -10.0)]).at(50.0), 0.0);
    }

    #[test]
    fn many_points_get_a_curve_that_follows_a_bend() {
        // It rises by 10 a ton up to 60 tons, and is level from there. A line misses by over 60.
        let truth = |tons: f64| 10.0 * tons.min(60.0);
        let tonnages = || (4..=20).map(|step| f64::from(5 * step));
        let curve = Trend::fit(
            tonnages().flat_map(|it| [-50.0, 0.0, 50.0].map(|off| (it, truth(it) + off))),
        );
        assert!(tonnages().all(|it| (curve.at(it) - truth(it)).abs() < 30.0), "{curve:?}");
    }

    #[test]
    fn a_stored_line_is_the_same_line() {
        let line: Trend =
            serde_json::from_str(r#"{"at_one_ton": -900, "per_doubling": 150}"#).unwrap();
        assert_eq!([64.0, 0.5].map(|tons| line.at(tons)), [0.0, -1050.0]);
    }
}
