//! Turns paired tallies into differences from the baseline.

use lancesim_rules::Style;
use lancesim_sim::tally::{Level, Pairing, Row};

use super::holm;
use crate::estimate::Differences;
use crate::{BASELINE, Case, Contrast, DifferenceRow, Estimate, Findings};

/// The lances' metrics that a reader draws conclusions from, and so that Holm's correction covers.
const TESTED: [&str; 4] = ["score", "shutdowns", "ammo_explosions", "knockdowns"];

impl Findings {
    /// Works the findings out again after the cases' tallies have changed, as by a merge.
    pub(crate) fn refresh(&mut self, cases: &[Case]) {
        match self {
            Self::Compare(comparison) => comparison.contrasts = contrasts(cases),
            Self::Sensitivity(sensitivity) => sensitivity.nudges = ranked_contrasts(cases),
            // A sweep's figures are its cases, and the other two are never played in shards.
            Self::Sweep(_) | Self::Tune(_) | Self::Matrix(_) => {}
        }
    }
}

impl Case {
    /// A metric less the baseline's, over the duels of one style or over all. There is none for a
    /// style if the two did not play the same duels in it.
    pub fn difference(
        &self,
        style: Option<Style>,
        lance: Option<&str>,
        metric: &str,
    ) -> Option<Estimate> {
        let tally =
            self.tally.of_style(style).filter(|_| style.is_none() || !self.tally.is_restyled())?;
        Some(tally.row(lance)?.difference(metric)?.estimate())
    }
}

/// One for each case but the baselines.
pub(super) fn contrasts(cases: &[Case]) -> Vec<Contrast> {
    let mut contrasts: Vec<_> =
        cases.iter().filter(|case| case.variant != BASELINE).map(contrast).collect();
    let rows = contrasts.iter_mut().flat_map(|contrast| &mut contrast.differences);
    let tested: Vec<_> = rows.filter_map(|row| row.p_adjusted.as_mut()).collect();
    let adjusted = holm::adjust(&tested.iter().map(|p| **p).collect::<Vec<_>>());
    tested.into_iter().zip(adjusted).for_each(|(p, adjusted)| *p = adjusted);
    contrasts
}

/// In each scenario, the largest effect on the score comes first.
pub(super) fn ranked_contrasts(cases: &[Case]) -> Vec<Contrast> {
    let mut contrasts = contrasts(cases);
    let effect = |nudge: &Contrast| nudge.score().map_or(0.0, |row| row.difference.value.abs());
    for scenario in contrasts.chunk_by_mut(|a, b| a.scenario == b.scenario) {
        scenario.sort_by(|a, b| effect(b).total_cmp(&effect(a)));
    }
    contrasts
}

/// Its p-values are not yet adjusted.
fn contrast(case: &Case) -> Contrast {
    let mut wins = case.tally.lances().filter_map(|lance| lance.difference("win_rate"));
    let wins = wins.find(|wins| wins.variance > 0.0);
    Contrast {
        scenario: case.scenario.clone(),
        variant: case.variant.clone(),
        changes: case.changes.clone(),
        same_rules: case.tally.whole().and_then(Row::pairing) == Some(Pairing::Same),
        duels: case.tally.duels(),
        pairing_gain: wins.map(|wins| wins.unpaired_variance / wins.variance),
        differences: case.tally.rows().iter().flat_map(differences).collect(),
    }
}

fn differences(row: &Row) -> impl Iterator<Item = DifferenceRow> {
    row.differences().map(|(metric, difference)| {
        let tested = row.level() == Level::Lance && TESTED.contains(&metric.name());
        DifferenceRow {
            lance: row.lance().map(str::to_owned),
            unit: row.unit().map(str::to_owned),
            metric: metric.name().to_owned(),
            duels: row.duels(),
            baseline: difference.baseline,
            difference: difference.estimate(),
            p_adjusted: tested.then_some(difference.p),
        }
    })
}
