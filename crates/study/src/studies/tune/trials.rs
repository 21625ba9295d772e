//! Plays for the search, and no duel twice.

use std::collections::HashMap;

use lancesim_sim::tally::Tally;

use super::TunePlan;
use super::space::Point;
use crate::studies::baseline::Baseline;
use crate::{Estimate, Request, Runner};

/// Two points can have the same rules in one scenario and not in another, so tallies are kept by
/// scenario and fingerprint.
pub(super) struct TrialTallies<'a> {
    plan: &'a TunePlan<'a>,
    runner: &'a Runner,
    baselines: &'a [Baseline<'a>],
    tallies: HashMap<(usize, u64), Tally>,
}

impl<'a> TrialTallies<'a> {
    pub(super) fn new(
        plan: &'a TunePlan,
        runner: &'a Runner,
        baselines: &'a [Baseline<'a>],
    ) -> Self {
        Self { plan, runner, baselines, tallies: HashMap::new() }
    }

    pub(super) fn duels(&self) -> u64 {
        self.tallies.values().map(Tally::duels).sum()
    }

    /// Each goal's estimate in the baseline, after at least this many duels.
    pub(super) fn baseline(&mut self, duels: u64) -> Option<Vec<Estimate>> {
        let rules = self.plan.baseline_rules();
        let wanted = self
            .baselines
            .iter()
            .map(|baseline| ((baseline.index, rules[baseline.index]), baseline.request()));
        self.extend(wanted.collect(), duels)?;
        Some(self.estimates(&rules))
    }

    /// Each goal's estimate at each of these points, which must be sound.
    pub(super) fn measure(&mut self, points: &[&Point], duels: u64) -> Option<Vec<Vec<Estimate>>> {
        let rules =
            points.iter().map(|point| self.plan.rules(point)).collect::<Option<Vec<_>>>()?;
        let mut wanted = Vec::new();
        for (point, rules) in points.iter().zip(&rules) {
            let request = |baseline: &Baseline<'a>| self.plan.varied.request(baseline, point);
            wanted.extend(self.baselines.iter().map(|s| ((s.index, rules[s.index]), request(s))));
        }
        self.extend(wanted, duels)?;
        Some(rules.iter().map(|rules| self.estimates(rules)).collect())
    }

    /// None if it was interrupted.
    fn extend(&mut self, wanted: Vec<((usize, u64), Request)>, duels: u64) -> Option<()> {
        let (mut keys, mut requests) = (Vec::new(), Vec::new());
        for (key, request) in wanted {
            let played = self.tallies.entry(key).or_default().duels();
            if played < duels && self.plan.has_goal(key.0) && !keys.contains(&key) {
                keys.push(key);
                requests.push(Request { duels: played + 1..duels + 1, ..request });
            }
        }
        for (key, tally) in keys.into_iter().zip(self.runner.play(&requests)) {
            self.tallies.entry(key).or_default().merge(&tally);
        }
        (!self.runner.interrupted()).then_some(())
    }

    fn estimates(&self, rules: &[u64]) -> Vec<Estimate> {
        let tally = |scenario: usize| &self.tallies[&(scenario, rules[scenario])];
        self.plan
            .goals
            .iter()
            .map(|goal| goal.decisive_estimate(tally(goal.measure.scenario)))
            .collect()
    }
}
