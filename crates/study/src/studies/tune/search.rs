//! Finds the point whose estimates lie nearest the goals.
//!
//! Responses are noisy, stepped and need not be monotonic. So the search begins with few duels at
//! points all over the space, and climbs a ladder of duel counts with only the candidates that
//! could still be the best. On each rung it tries new points around the leader.

use std::collections::HashMap;

use super::band::{GoalBand, GoalBands};
use super::nearby::{self, Sample};
use super::space::{POINTS_PER_KEY, Point, Rules, Space};
use crate::Estimate;

/// Each rung has this many times the duels of the one below.
const RUNG_RATIO: u64 = 4;
const FEWEST_DUELS: u64 = 200;
/// The most candidates on the top rung at a time. Each rung below takes twice as many.
const FINALISTS: usize = 4;

/// Gives the goals' estimates at each point after this many duels in all, or None to end the search.
pub(super) type PlayPoints<'a> = dyn FnMut(&[&Point], u64) -> Option<Vec<Vec<Estimate>>> + 'a;

/// One set of rules.
#[derive(Debug)]
pub(super) struct Candidate {
    pub(super) point: Point,
    pub(super) duels: u64,
    pub(super) estimates: Vec<Estimate>,
}

pub(super) struct Found {
    /// Those that were played, the best first.
    pub(super) candidates: Vec<Candidate>,
    pub(super) exhaustive: bool,
}

/// No candidate gets more than `duels`.
pub(super) fn search(
    space: &mut Space,
    goals: &[GoalBand],
    duels: u64,
    measure: &mut PlayPoints,
) -> Found {
    let lower = |&duels: &u64| Some(duels / RUNG_RATIO).filter(|&lower| lower >= FEWEST_DUELS);
    let mut rungs: Vec<_> = std::iter::successors(Some(duels), lower).collect();
    rungs.reverse();
    let (first, exhaustive) = space.first_points();
    let (candidates, seen) = (Vec::new(), HashMap::new());
    let mut search = Search { space, goals: GoalBands(goals), measure, rungs, candidates, seen };
    search.climb(first, exhaustive);
    let leader = search.leader();
    let mut candidates = search.candidates;
    if let Some(leader) = leader {
        candidates.swap(0, leader);
    }
    candidates.retain(|candidate| candidate.duels > 0);
    Found { candidates, exhaustive }
}

struct Search<'a, 's, 'm> {
    space: &'a mut Space<'s>,
    goals: GoalBands<'a>,
    measure: &'a mut PlayPoints<'m>,
    rungs: Vec<u64>,
    candidates: Vec<Candidate>,
    seen: HashMap<Rules, usize>,
}

/// Methods that play give None once the search has been told to end.
impl Search<'_, '_, '_> {
    fn climb(&mut self, first: Vec<Point>, exhaustive: bool) -> Option<()> {
        let first = self.admit(first);
        self.play(&first, 0)?;
        let widest = if self.space.keys() == 1 { 0.5 / POINTS_PER_KEY as f64 } else { 0.2 };
        let mut radius = widest;
        for rung in 0..self.rungs.len() {
            let places = FINALISTS << (self.rungs.len() - 1 - rung).min(5);
            // The leader goes first, to set the mark. If it falls back, others get their chance.
            self.play(&[self.leader()?], rung)?;
            self.race((0..self.candidates.len()).collect(), rung, places)?;
            if !exhaustive {
                radius = self.refine(rung, (radius * 8.0).min(widest))?;
            }
        }
        Some(())
    }

    /// Tries points around the leader, ever closer while none beats it. Gives the last radius.
    fn refine(&mut self, rung: usize, mut radius: f64) -> Option<f64> {
        let mut patience = 4;
        for _ in 0..4 + 4 * self.space.keys() {
            let leader = self.leader()?;
            if patience == 0 || self.goals.are_near_enough(&self.candidates[leader].estimates) {
                break;
            }
            let ahead = self.ahead(radius)?;
            let ahead = self.admit(ahead);
            self.race(ahead, rung, 2)?;
            if self.leader()? == leader {
                let around = nearby::around(self.space, &self.candidates[leader].point, radius);
                let around = self.admit(around);
                self.race(around, rung, 2)?;
            }
            if self.leader()? == leader {
                radius /= 2.0;
                patience -= 1;
            }
        }
        Some(radius)
    }

    fn ahead(&self, radius: f64) -> Option<Vec<Point>> {
        let sample = |candidate: &Candidate| {
            let misses = self.goals.0.iter().zip(&candidate.estimates);
            Sample {
                position: self.space.position(&candidate.point),
                misses: misses.map(|(goal, estimate)| goal.miss(estimate.value)).collect(),
                duels: candidate.duels as f64,
            }
        };
        let samples: Vec<_> = self.candidates.iter().map(sample).collect();
        Some(nearby::ahead(self.space, &samples[self.leader()?], &samples, radius))
    }

    /// The candidate with each point's rules, which is new unless they have come up before.
    fn admit(&mut self, points: Vec<Point>) -> Vec<usize> {
        let mut admitted = Vec::new();
        for point in points {
            let Some(rules) = self.space.rules(&point) else { continue };
            admitted.push(*self.seen.entry(rules).or_insert_with(|| {
                let point = self.space.rounded(&point);
                self.candidates.push(Candidate { point, duels: 0, estimates: Vec::new() });
                self.candidates.len() - 1
            }));
        }
        admitted.sort_unstable();
        admitted.dedup();
        admitted
    }

    /// Takes the field up to a rung, which at most `places` reach. At each rung on the way it
    /// drops those that cannot beat the leader.
    fn race(&mut self, mut field: Vec<usize>, top: usize, places: usize) -> Option<()> {
        self.play(&field, 0)?;
        for rung in 1..=top {
            let mark = self.goals.loss(&self.candidates[self.leader()?].estimates);
            let estimates = |&index: &usize| &self.candidates[index].estimates;
            field.retain(|index| self.goals.least_plausible_loss(estimates(index)) < mark);
            let loss = |index: &usize| self.goals.loss(estimates(index));
            field.sort_by(|a, b| loss(a).total_cmp(&loss(b)));
            field.truncate(places << (top - rung));
            self.play(&field, rung)?;
        }
        Some(())
    }

    fn play(&mut self, field: &[usize], rung: usize) -> Option<()> {
        let duels = self.rungs[rung];
        let mut behind = field.to_vec();
        behind.retain(|&index| self.candidates[index].duels < duels);
        if behind.is_empty() {
            return Some(());
        }
        let points: Vec<_> = behind.iter().map(|&index| &self.candidates[index].point).collect();
        for (estimates, index) in (self.measure)(&points, duels)?.into_iter().zip(behind) {
            self.candidates[index].duels = duels;
            self.candidates[index].estimates = estimates;
        }
        Some(())
    }

    /// The best of those on the highest rung reached. They have all met the same dice.
    fn leader(&self) -> Option<usize> {
        let most = self.candidates.iter().map(|candidate| candidate.duels).max()?;
        let standing = |&index: &usize| {
            let estimates = &self.candidates[index].estimates;
            (!self.goals.are_met(estimates), self.goals.loss(estimates))
        };
        let on_top = (0..self.candidates.len()).filter(|&i| self.candidates[i].duels == most);
        on_top.min_by(|a, b| {
            let (a, b) = (standing(a), standing(b));
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
        })
    }
}

#[cfg(test)]
mod tests;
