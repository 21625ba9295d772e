//! One duel's counts, laid out by row.

use std::collections::HashMap;

use lancesim_rules::{Matchup, Member};

use super::column::*;
use super::moments::Sample;
use super::{Detail, Level, Metric, MetricKind};
use crate::{Counter, Counts, DuelRecord, ExtraKind, ExtraMetric, Outcome};

/// Where a duel's count and base for one metric are found.
#[derive(Clone, Copy, Debug)]
pub(super) enum Source {
    Columns(usize, usize),
    /// Indices into [`DuelRecord::extras`]. Without a second, the base is 1.
    Extras(usize, Option<usize>),
}

pub(super) const ABSENT: Values = [0; WIDTH];

/// The built-in metrics of a level.
pub(super) fn built_in(level: Level) -> impl Iterator<Item = (Metric, Source)> {
    Metric::built_in().filter(move |metric| metric.levels().contains(&level)).filter_map(|metric| {
        let (count, base) = metric.columns()?;
        Some((metric, Source::Columns(count, base)))
    })
}

/// The extra metrics of a lance, or of the whole duel.
pub(super) fn extra(
    extras: &[ExtraMetric],
    lance: Option<usize>,
) -> impl Iterator<Item = (Metric, Source)> {
    let own = extras.iter().enumerate().filter(move |(_, extra)| extra.lance == lance);
    own.filter_map(|(index, extra)| {
        let (kind, base) = match extra.kind {
            ExtraKind::Rate => (MetricKind::Rate, None),
            ExtraKind::Mean => (MetricKind::Mean, None),
            ExtraKind::Ratio(base) => (MetricKind::Ratio, Some(base)),
            ExtraKind::Share(base) => (MetricKind::Rate, Some(base)),
            ExtraKind::Base => return None,
        };
        Some((Metric::extra(&extra.name, kind), Source::Extras(index, base)))
    })
}

/// Rows are numbered as a tally orders them: the whole duel, then each lance with its units.
#[derive(Debug)]
pub(super) struct Observation {
    lance_rows: Vec<usize>,
    teams: Vec<usize>,
    /// By lance, then member. Empty for a lance whose units have no rows.
    unit_rows: Vec<Vec<usize>>,
    /// The whole duel, the lances, then only those units that took the field. Those past the first
    /// `used` only keep their room.
    present: Vec<(usize, Values)>,
    used: usize,
    /// For each row, its place in `present`.
    places: Vec<Option<usize>>,
    extras: Vec<u32>,
}

impl Observation {
    pub(super) fn new(matchup: &Matchup, detail: Detail) -> Self {
        let (mut lance_rows, mut places) = (Vec::new(), vec![Some(0)]);
        let (mut present, mut unit_rows) = (vec![(0, ABSENT)], Vec::new());
        for lance in &matchup.lances {
            lance_rows.push(places.len());
            places.push(Some(present.len()));
            present.push((places.len() - 1, ABSENT));
            let labels = lance.labels().take_while(|_| detail.keeps_units_of(lance));
            let rows: HashMap<_, _> = labels.zip(places.len()..).collect();
            places.resize(places.len() + rows.len(), None);
            let row = |member: &Member| rows.get(member.label.as_str()).copied();
            unit_rows.push(lance.members.iter().map_while(row).collect());
        }
        let teams = matchup.lances.iter().map(|lance| lance.team).collect();
        Self {
            lance_rows,
            teams,
            unit_rows,
            used: present.len(),
            present,
            places,
            extras: Vec::new(),
        }
    }

    pub(super) fn lance_row(&self, lance: usize) -> usize {
        self.lance_rows[lance]
    }

    pub(super) fn lances(&self) -> usize {
        self.teams.len()
    }

    pub(super) fn present(&self) -> &[(usize, Values)] {
        &self.present[..self.used]
    }

    pub(super) fn values(&self, row: usize) -> Option<&Values> {
        self.places[row].map(|place| &self.present[place].1)
    }

    #[inline]
    pub(super) fn sample(&self, values: &Values, source: Source) -> Sample {
        match source {
            Source::Columns(y, x) => Sample { y: values[y] as i64, x: values[x] as i64 },
            Source::Extras(y, x) => {
                Sample { y: self.extras[y].into(), x: x.map_or(1, |x| self.extras[x].into()) }
            }
        }
    }

    /// Forgets the last duel and takes in this one.
    #[inline]
    pub(super) fn observe(&mut self, record: &DuelRecord) {
        let groups = 1 + self.lances();
        for &(row, _) in &self.present[groups..self.used] {
            self.places[row] = None;
        }
        self.used = groups;
        if self.present.len() < groups + record.units.len() {
            self.present.resize(groups + record.units.len(), (0, ABSENT));
        }
        self.present[..groups].iter_mut().for_each(|(_, values)| *values = ABSENT);
        self.extras.clone_from(&record.extras);

        for unit in &record.units {
            let (earlier, free) = self.present.split_at_mut(self.used);
            let (row, values) = &mut free[0];
            fill(values, &unit.counts);
            combine(&mut earlier[1 + unit.lance].1, values);
            if let Some(&own_row) = self.unit_rows[unit.lance].get(unit.member) {
                *row = own_row;
                values[HALF_POINTS] = record.outcome.half_points(self.teams[unit.lance]).into();
                match earlier.get_mut(*self.places[*row].get_or_insert(self.used)) {
                    // A unit drawn twice is one sample with a base of 2, which clusters its interval by duel.
                    Some((_, sums)) => {
                        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += *value)
                    }
                    None => self.used += 1,
                }
            }
        }
        let ((_, whole), lances) = self.present[..groups].split_first_mut().expect("a whole duel");
        for ((_, lance), &team) in lances.iter_mut().zip(&self.teams) {
            combine(whole, lance);
            count_once(lance);
            lance[WON] = (record.outcome == Outcome::Won(team)).into();
            lance[HALF_POINTS] = record.outcome.half_points(team).into();
        }
        count_once(whole);
        whole[ROUNDS] = record.rounds.into();
        whole[TIMED_OUT] = (record.outcome == Outcome::Timeout).into();
        whole[ALL_DIED] = (record.outcome == Outcome::Mutual).into();
        whole[DRAWN] = whole[TIMED_OUT] + whole[ALL_DIED];
    }
}

/// Writes every column that a unit has. The rest stay 0.
#[inline]
fn fill(values: &mut Values, counts: &Counts) {
    values.iter_mut().zip(&counts.0).for_each(|(value, &count)| *value = count.into());
    values[EXPLOSIONS] = counts.total(Counter::AmmoExplosions).into();
    values[KNOCKDOWNS] = counts.total(Counter::Knockdowns).into();
    values[ATTACKS] = counts.total(Counter::Attacks).into();
    values[MELEE_ATTACKS] = counts.total(Counter::MeleeAttacks).into();
    values[KILLS] = counts.total(Counter::Kills).into();
    values[DEATHS] = counts.total(Counter::Deaths).into();
    values[SURVIVED] = (values[DEATHS] == 0).into();
    count_once(values);
}

#[inline]
fn combine(group: &mut Values, part: &Values) {
    let hottest = group[PEAK_HEAT].max(part[PEAK_HEAT]);
    group.iter_mut().zip(part).for_each(|(sum, value)| *sum += value);
    group[PEAK_HEAT] = hottest;
}

/// Sets the columns that say whether, and not how often.
#[inline]
fn count_once(values: &mut Values) {
    values[ANY_SHUTDOWN] = values[SHUTDOWNS].min(1);
    values[ANY_EXPLOSION] = values[EXPLOSIONS].min(1);
    values[ANY_KNOCKDOWN] = values[KNOCKDOWNS].min(1);
    values[APPEARANCES] = 1;
}
