//! `sweep`: every point of a grid, on the same dice.

use lancesim_input::{Result, Scenario};
use lancesim_sim::tally::Detail;
use rayon::prelude::*;

use super::baseline::{Baseline, fullest};
use super::precision::StopGroup;
use super::sources::Sources;
use super::values::{MOST_POINTS, Values, too_many_points};
use super::varied::Varied;
use crate::{Findings, Precision, Results, Runner, Sweep};

/// A checked grid, ready to play.
pub struct SweepPlan<'a> {
    varied: Varied<'a>,
    sweep: Sweep,
    pub sources: Sources,
}

impl<'a> SweepPlan<'a> {
    /// The most cases whose units and rounds are kept.
    pub const MOST_IN_FULL: usize = 100;
    /// The most cases for which every metric of the lances is kept.
    const MOST_WITH_ALL_METRICS: usize = 1_000;

    /// From options that read `KEY=LOW..HIGH:STEP` or `KEY=a,b,c`.
    pub fn new(scenarios: &'a [Scenario], vary: &[String], fixed_ai: bool) -> Result<Self> {
        let varied = Varied::new(vary, scenarios, Values::steps)?;
        let points: f64 = varied.axes.iter().map(|axis| axis.values.len() as f64).product();
        if points > MOST_POINTS as f64 {
            return Err(too_many_points(points));
        }
        let sweep = Sweep { fixed_ai, axes: varied.axes.clone() };
        let plan = Self { sources: varied.check(fixed_ai)?, varied, sweep };
        // Values that are sound alone can clash, as two shifts of one table do.
        let fault = |(scenario, point): (_, Vec<_>)| plan.varied.matchup(scenario, &point).err();
        let cases = (0..plan.cases()).into_par_iter();
        cases.find_map_first(|case| fault(plan.place(case))).map_or(Ok(()), Err)?;
        Ok(plan)
    }

    /// Points in all scenarios.
    pub fn cases(&self) -> usize {
        self.varied.scenarios.len() * self.sweep.points()
    }

    /// Fills in the cases and findings. The results' scenarios give the seeds and duels.
    pub fn play(&self, runner: &Runner, precision: &Precision, results: &mut Results) {
        let detail = match self.cases() {
            ..=Self::MOST_IN_FULL => fullest(&results.scenarios, self.sweep.points()),
            cases if cases <= Self::MOST_WITH_ALL_METRICS => Detail::Lances,
            _ => precision.detail(),
        };
        let (scenarios, fixed_ai) = (self.varied.scenarios, self.sweep.fixed_ai);
        let baselines = Baseline::all(scenarios, &results.scenarios, fixed_ai, detail);
        let places = || (0..self.cases()).map(|case| self.place(case));
        let groups = places().map(|(scenario, point)| StopGroup {
            scenario,
            requests: vec![self.varied.request(&baselines[scenario], &point)],
        });
        let (tallies, stop) = precision.play(runner, groups.collect());
        let cases = places().zip(tallies);
        let cases =
            cases.map(|((index, point), sum)| self.varied.case(&baselines[index], &point, sum));
        results.cases = cases.collect();
        results.findings = Some(Findings::Sweep(self.sweep.clone()));
        results.stop = stop;
    }

    /// A case's scenario and point.
    fn place(&self, case: usize) -> (usize, Vec<usize>) {
        (case / self.sweep.points(), self.sweep.indices(case).collect())
    }
}
