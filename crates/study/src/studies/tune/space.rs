//! The values that `tune` chooses among, and which of them give the same rules.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::decimal;

/// Up to this many sets of rules are all tried.
const EXHAUSTIVE: usize = 256;
/// A search that cannot try every set of rules starts from this many points for each key.
pub(super) const POINTS_PER_KEY: usize = 32;
/// More values than anyone types into a list.
const LONG_RANGE: usize = 50;

/// An index into each key's values.
pub(super) type Point = Vec<usize>;

/// A fingerprint for each scenario. Equal rules play equal duels.
pub(super) type Rules = Vec<u64>;

/// Gives None for values that cannot go together.
type FindRules<'a> = dyn Fn(&Point) -> Option<Rules> + 'a;

pub(super) struct Space<'a> {
    /// For each key, how round each of its values is.
    roundness: Vec<Vec<f64>>,
    find_rules: Box<FindRules<'a>>,
    known: HashMap<Point, Option<Rules>>,
}

impl<'a> Space<'a> {
    pub(super) fn new<'v>(
        values: impl IntoIterator<Item = &'v [String]>,
        find_rules: impl Fn(&Point) -> Option<Rules> + 'a,
    ) -> Self {
        let roundness = |value: &String| decimal::parse(value).map_or(1.0, decimal::roundness);
        let roundness = values.into_iter().map(|key| key.iter().map(roundness).collect()).collect();
        Self { roundness, find_rules: Box::new(find_rules), known: HashMap::new() }
    }

    pub(super) fn keys(&self) -> usize {
        self.roundness.len()
    }

    /// The index of a key's last value.
    pub(super) fn last(&self, key: usize) -> usize {
        self.roundness[key].len() - 1
    }

    pub(super) fn rules(&mut self, point: &Point) -> Option<Rules> {
        self.known.entry(point.clone()).or_insert_with(|| (self.find_rules)(point)).clone()
    }

    /// How far along its range each key is, from 0 to 1.
    pub(super) fn position(&self, point: &Point) -> Vec<f64> {
        let along = |(key, &index)| index as f64 / self.last(key).max(1) as f64;
        point.iter().enumerate().map(along).collect()
    }

    /// The roundest of a key's values within `slack` of a position.
    pub(super) fn round_near(&self, key: usize, position: f64, slack: f64) -> usize {
        let index = |position: f64| position.clamp(0.0, 1.0) * self.last(key) as f64;
        let nearest = index(position).round() as usize;
        let (low, high) = (index(position - slack).ceil(), index(position + slack).floor());
        self.roundest(key, nearest.min(low as usize)..=nearest.max(high as usize))
    }

    /// Of equally round values, the one nearest the middle.
    fn roundest(&self, key: usize, among: RangeInclusive<usize>) -> usize {
        let (low, ends) = (*among.start(), among.start() + among.end());
        let rounder = |&a: &usize, &b: &usize| {
            let nearer = (2 * b).abs_diff(ends).cmp(&(2 * a).abs_diff(ends));
            self.roundness[key][a].total_cmp(&self.roundness[key][b]).then(nearer)
        };
        among.max_by(rounder).unwrap_or(low)
    }

    /// The values around a point that one key can take without changing the rules.
    pub(super) fn same_rules(&mut self, point: &Point, key: usize) -> RangeInclusive<usize> {
        self.edge(point, key, 0)..=self.edge(point, key, self.last(key))
    }

    /// The last value toward `end` with the point's rules. Rules that a growing number has left
    /// never return, so a long range is crossed by doubling and halving. A list has no such order.
    fn edge(&mut self, point: &Point, key: usize, end: usize) -> usize {
        let (rules, start) = (self.rules(point), point[key]);
        let index = |distance: usize| if end > start { start + distance } else { start - distance };
        let (mut same, mut differs) = (0, start.abs_diff(end) + 1);
        while same + 1 < differs {
            let stride = if self.last(key) < LONG_RANGE { 1 } else { same + 1 };
            let distance = (same + stride).min((same + differs) / 2);
            if self.rules(&with(point, key, index(distance))) == rules {
                same = distance;
            } else {
                differs = distance;
            }
        }
        index(same)
    }

    /// The roundest point with the same rules.
    pub(super) fn rounded(&mut self, point: &Point) -> Point {
        let mut point = point.clone();
        for key in 0..self.keys() {
            let plateau = self.same_rules(&point, key);
            let rounder = with(&point, key, self.roundest(key, plateau));
            if self.rules(&rounder) == self.rules(&point) {
                point = rounder;
            }
        }
        point
    }

    /// Where a search starts, and whether those points cover every set of rules.
    pub(super) fn first_points(&mut self) -> (Vec<Point>, bool) {
        match self.every_set_of_rules(EXHAUSTIVE) {
            Some(every) => (every, true),
            None => (self.spread(POINTS_PER_KEY * self.keys()), false),
        }
    }

    /// Points that cover every set of rules, if no more than `most` are needed.
    fn every_set_of_rules(&mut self, most: usize) -> Option<Vec<Point>> {
        if self.keys() == 1 {
            let mut points = vec![vec![0]];
            while points.len() <= most {
                let edge = self.edge(&points[points.len() - 1], 0, self.last(0));
                if edge == self.last(0) {
                    return Some(points);
                }
                points.push(vec![edge + 1]);
            }
            return None;
        }
        (0..self.keys()).try_fold(vec![Vec::new()], |points, key| {
            let longer = |point: &Point| {
                let point = point.clone();
                (0..=self.last(key)).map(move |index| [point.as_slice(), &[index]].concat())
            };
            (points.len() * (self.last(key) + 1) <= most)
                .then(|| points.iter().flat_map(longer).collect())
        })
    }

    /// Round points that fill the space evenly (Halton's sequence), and its two far corners.
    fn spread(&self, count: usize) -> Vec<Point> {
        const PRIMES: [usize; super::MOST_KEYS] = [2, 3, 5, 7, 11, 13];
        let slack = (0.5 / (count as f64).powf(1.0 / self.keys() as f64)).min(0.05);
        let each_key = |index: &dyn Fn(usize) -> usize| (0..self.keys()).map(index).collect();
        let inner = (1..count)
            .map(|n| each_key(&|key| self.round_near(key, mirrored(n, PRIMES[key]), slack)));
        inner.chain([each_key(&|_| 0), each_key(&|key| self.last(key))]).collect()
    }
}

pub(super) fn with(point: &Point, key: usize, index: usize) -> Point {
    let mut point = point.clone();
    point[key] = index;
    point
}

/// The digits of `n` in this base, mirrored about the point.
fn mirrored(n: usize, base: usize) -> f64 {
    if n == 0 { 0.0 } else { ((n % base) as f64 + mirrored(n / base, base)) / base as f64 }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values 1 to 60, whose rules are how often each goes into 60.
    fn divisors() -> Space<'static> {
        let values: Vec<_> = (1..=60).map(|value: u32| value.to_string()).collect();
        Space::new([values.as_slice()], |point| Some(vec![60 / (point[0] as u64 + 1)]))
    }

    #[test]
    fn a_plateau_runs_to_both_of_its_edges_and_has_a_roundest_value() {
        let mut space = divisors();
        // 60 / 21 and 60 / 30 both round down to 2.
        assert_eq!(space.same_rules(&vec![22], 0), 20..=29);
        assert_eq!(space.rounded(&vec![22]), [29]);
        assert_eq!(space.same_rules(&vec![0], 0), 0..=0);
        assert_eq!(space.rounded(&vec![33]), [49]);
    }

    #[test]
    fn every_set_of_rules_is_listed_once_unless_there_are_too_many() {
        let firsts = divisors().every_set_of_rules(14).unwrap().concat();
        let values: Vec<_> = firsts.iter().map(|index| index + 1).collect();
        assert_eq!(values, [1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 13, 16, 21, 31]);
        assert_eq!(divisors().every_set_of_rules(13), None);
    }
}
