//! Reads one metric from single duels, to find a duel worth replaying.

use lancesim_rules::Matchup;

use super::observation::{ABSENT, Observation, Source, built_in, extra};
use super::{Detail, Level};
use crate::{DuelRecord, ExtraMetric};

#[derive(Debug)]
pub struct Probe {
    observation: Observation,
    /// Each row that is looked at, with where it keeps the metric.
    targets: Vec<(usize, Source)>,
}

impl Probe {
    /// Looks at one lance, by its index, or else at the whole duel and every lance.
    /// Gives nothing if they have no metric of that name.
    pub fn new(
        matchup: &Matchup,
        extras: &[ExtraMetric],
        lance: Option<usize>,
        metric: &str,
    ) -> Option<Self> {
        let observation = Observation::new(matchup, Detail::Totals);
        let scopes = [None].into_iter().chain((0..matchup.lances.len()).map(Some));
        let target = |scope: Option<usize>| {
            let level = if scope.is_some() { Level::Lance } else { Level::Duel };
            let mut metrics = built_in(level).chain(extra(extras, scope));
            let (_, source) = metrics.find(|found| found.0.name().eq_ignore_ascii_case(metric))?;
            Some((scope.map_or(0, |lance| observation.lance_row(lance)), source))
        };
        let targets: Vec<_> =
            scopes.filter(|&scope| lance.is_none() || scope == lance).filter_map(target).collect();
        (!targets.is_empty()).then_some(Self { observation, targets })
    }

    /// Whether the metric was above 0 in this duel.
    pub fn occurred(&mut self, record: &DuelRecord) -> bool {
        self.observation.observe(record);
        self.targets.iter().any(|&(row, source)| {
            self.observation.sample(self.observation.values(row).unwrap_or(&ABSENT), source).y > 0
        })
    }
}
