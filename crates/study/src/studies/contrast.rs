//! Turns paired tallies into differences from the baseline.

use lancesim_rules::Style;
use lancesim_sim::ALL_MECHS;
use lancesim_sim::tally::{Level, Pairing, Row};

use super::holm;
use crate::estimate::Differences;
use crate::{BASELINE, Case, Contrast, DifferenceRow, Estimate, Findings, bout_of};

/// The metrics that a reader draws conclusions from, and so that Holm's correction covers: the
/// lances', or a population's bouts and the mishaps of all its mechs.
const TESTED: [&str; 4] = ["score", "shutdowns", "ammo_explosions", "knockdowns"];

impl Findings {
    /// Works the findings out again after the cases' tallies have changed, as by a merge.
    pub(crate) fn refresh(&mut self, cases: &[Case]) {
        match self {
            Self::Compare(comparison) => comparison.contrasts = contrasts(cases),
            Self::Sensitivity(sensitivity) => sensitivity.nudges = ranked_contrasts(cases),
            Self::Survey(survey) => cases.iter().for_each(|case| survey.rate(1, &case.tally)),
            // A sweep's figures are its cases, and the others are never played in shards.
            Self::Sweep(_) | Self::Tune(_) | Self::Matrix(_) | Self::Review(_) => {}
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
    adjust(contrasts.iter_mut().flat_map(|contrast| &mut contrast.differences));
    contrasts
}

/// Applies Holm's correction over all these rows that have a p-value.
pub(super) fn adjust<'a>(rows: impl Iterator<Item = &'a mut DifferenceRow>) {
    let tested: Vec<_> = rows.filter_map(|row| row.p_adjusted.as_mut()).collect();
    let adjusted = holm::adjust(&tested.iter().map(|p| **p).collect::<Vec<_>>());
    tested.into_iter().zip(adjusted).for_each(|(p, adjusted)| *p = adjusted);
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
pub(super) fn contrast(case: &Case) -> Contrast {
    let is_population =
        case.tally.whole().is_some_and(|it| it.cell(&format!("{ALL_MECHS}.deaths")).is_some());
    let mut wins = case.tally.lances().filter_map(|lance| lance.difference("win_rate"));
    let wins = wins.find(|wins| wins.variance > 0.0);
    Contrast {
        scenario: case.scenario.clone(),
        variant: case.variant.clone(),
        changes: case.changes.clone(),
        same_rules: case.tally.whole().and_then(Row::pairing) == Some(Pairing::Same),
        duels: case.tally.duels(),
        pairing_gain: wins.map(|wins| wins.unpaired_variance / wins.variance),
        differences: case
            .tally
            .rows()
            .iter()
            .flat_map(|row| differences(row, is_population))
            .collect(),
    }
}

fn is_tested(level: Level, metric: &str, is_population: bool) -> bool {
    match (level, metric.split_once('.')) {
        (Level::Lance, _) => TESTED.contains(&metric) && (!is_population || metric == "score"),
        (Level::Duel, Some((ALL_MECHS, mishap))) => is_population && TESTED.contains(&mishap),
        _ => is_population && bout_of(metric).is_some(),
    }
}

fn differences(row: &Row, is_population: bool) -> impl Iterator<Item = DifferenceRow> {
    row.differences().map(move |(metric, difference)| {
        let tested = is_tested(row.level(), metric.name(), is_population);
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
