//! Adds up duels as they are played.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use lancesim_rules::{Matchup, Named, Style};

use super::column::{APPEARANCES, RATIOS, Values};
use super::moments::Sample;
use super::observation::{ABSENT, Observation, Source, built_in, extra};
use super::timeline::Timeline;
use super::{Cell, Detail, Level, Metric, Moments, Pairing, Row, Sums, Tally};
use crate::{DuelRecord, ExtraMetric};

/// Counts below 2²² can be squared and summed in 64 bits for 2²⁰ duels.
const NARROW_COUNT: u64 = 1 << 22;
const NARROW_DUELS: u64 = 1 << 20;

/// Builds a [`Tally`], at a cost for each duel that follows the units present in it.
#[derive(Debug)]
pub struct Tallier {
    observation: Observation,
    rows: Vec<OpenRow>,
    /// The metrics of the whole duel, of each lance, and last of any unit.
    lists: Vec<Vec<MetricSource>>,
    /// For each row of the baseline, the row here with the same names.
    baseline_rows: Vec<Option<usize>>,
    /// For each style, a row for the whole duel and for each lance. None under [`Detail::Totals`].
    style_rows: Vec<Vec<OpenRow>>,
    /// The metrics of those rows.
    style_lists: Vec<Vec<MetricSource>>,
    /// Of the last duel.
    style: Option<Style>,
    is_restyled: bool,
    timeline: Option<Timeline>,
    /// The events that no duel has had yet, with the row that would show each.
    unseen: Vec<(usize, MetricSource)>,
    first_duels: BTreeMap<String, u64>,
}

#[derive(Clone, Debug)]
struct MetricSource {
    metric: Metric,
    source: Source,
    baseline: Option<Source>,
}

#[derive(Debug)]
struct OpenRow {
    row: Row,
    list: usize,
    baseline: Option<usize>,
    narrow: Option<Box<NarrowSums>>,
}

/// Nearly every sample is small and has one appearance. Summed by column, these vectorise.
#[derive(Debug)]
struct NarrowSums {
    sums: Values,
    squares: Values,
    products: [u64; RATIOS.len()],
}

impl Tallier {
    pub fn new(matchup: &Matchup, extras: &[ExtraMetric], detail: Detail) -> Self {
        let full = detail >= Detail::Listed;
        // Without the time-outs, no score can be judged.
        let is_among = |names: &[&str], metric: &Metric| {
            names.contains(&metric.name()) || metric.name() == "draw_rate.timeout"
        };
        let kept = |(metric, _): &(Metric, Source)| {
            detail > Detail::Summary || is_among(&Metric::SUMMARY, metric)
        };
        let reading = |(metric, source)| MetricSource { metric, source, baseline: None };
        let list = |level, lance| -> Vec<_> {
            built_in(level).filter(kept).chain(extra(extras, lance)).map(reading).collect()
        };
        let mut lists = vec![list(Level::Duel, None)];
        let mut rows = vec![OpenRow::new(None, None, 0)];
        for (index, lance) in matchup.lances.iter().enumerate() {
            let name = Some(Arc::from(lance.name.as_str()));
            rows.push(OpenRow::new(name.clone(), None, lists.len()));
            lists.push(list(Level::Lance, Some(index)));
            let labels = lance.labels().take_while(|_| detail.keeps_units_of(lance));
            let of_units = matchup.lances.len() + 1;
            rows.extend(labels.map(|it| OpenRow::new(name.clone(), Some(it.into()), of_units)));
        }
        let mut style_lists = lists.clone();
        for list in &mut style_lists {
            list.retain(|reading| full || is_among(&Metric::BY_STYLE, &reading.metric));
        }
        if detail < Detail::Lances {
            for list in &mut style_lists[1..] {
                list.retain(|reading| reading.metric.name() == "score");
            }
        }
        let groups = || {
            let groups = rows.iter().filter(|open| open.row.unit.is_none());
            groups.map(|open| OpenRow::new(open.row.lance.clone(), None, open.list)).collect()
        };
        let styles = Style::ALL.iter().filter(|_| detail > Detail::Totals);
        let style_rows = styles.map(|_| groups()).collect();
        let is_kept = |(metric, _): &(Metric, Source)| {
            detail != Detail::Brief || Metric::BRIEF.contains(&metric.name())
        };
        lists.push(built_in(Level::Unit).filter(is_kept).map(reading).collect());

        let mut unseen = Vec::new();
        for (index, open) in
            rows.iter().enumerate().filter(|(_, open)| full && open.row.unit.is_none())
        {
            let events = lists[open.list].iter();
            let events = events.filter(|reading| index == 0 || !reading.metric.is_built_in());
            unseen.extend(events.map(|reading| (index, reading.clone())));
        }
        Self {
            observation: Observation::new(matchup, detail),
            rows,
            lists,
            baseline_rows: Vec::new(),
            style_rows,
            style_lists,
            style: None,
            is_restyled: false,
            timeline: full.then(Timeline::default),
            unseen,
            first_duels: BTreeMap::new(),
        }
    }

    /// Readies it for [`add_paired`](Self::add_paired). Rows and metrics are matched by name.
    pub fn paired_with(mut self, baseline: &Self, pairing: Pairing) -> Self {
        let theirs: HashMap<_, _> = (baseline.rows.iter().enumerate())
            .map(|(index, open)| ((open.row.lance(), open.row.unit()), index))
            .collect();
        self.baseline_rows = vec![None; baseline.rows.len()];
        let mut matched_lists = vec![false; self.lists.len()];
        for (index, open) in self.rows.iter_mut().enumerate() {
            open.row.pairing = Some(pairing);
            open.baseline = theirs.get(&(open.row.lance(), open.row.unit())).copied();
            let Some(their_row) = open.baseline else { continue };
            self.baseline_rows[their_row] = Some(index);
            if !std::mem::replace(&mut matched_lists[open.list], true) {
                let their_list = &baseline.lists[baseline.rows[their_row].list];
                let of_styles = self.style_lists.get_mut(open.list).into_iter().flatten();
                for reading in self.lists[open.list].iter_mut().chain(of_styles) {
                    let same = their_list.iter().find(|theirs| theirs.metric == reading.metric);
                    reading.baseline = same.map(|theirs| theirs.source);
                }
            }
        }
        self.style_rows.iter_mut().flatten().for_each(|open| open.row.pairing = Some(pairing));
        self
    }

    /// Adds the duel with this number.
    pub fn add(&mut self, duel: u64, record: &DuelRecord) {
        self.observation.observe(record);
        let observation = &self.observation;
        for (row, values) in observation.present() {
            let open = &mut self.rows[*row];
            open.add(&self.lists[open.list], observation, values);
        }
        self.style = record.style;
        for (open, (_, values)) in
            rows_of(&mut self.style_rows, self.style).zip(observation.present())
        {
            open.add(&self.style_lists[open.list], observation, values);
        }
        if let Some(timeline) = &mut self.timeline {
            timeline.add(duel, record, observation.lances());
        }
        self.unseen.retain(|(row, MetricSource { metric, source, .. })| {
            let seen =
                observation.sample(observation.values(*row).unwrap_or(&ABSENT), *source).y > 0;
            if seen {
                self.first_duels.entry(metric.name().to_owned()).or_insert(duel);
            }
            !seen
        });
    }

    /// Adds a duel, and how it differs from the one that was last added to the baseline.
    pub fn add_paired(&mut self, duel: u64, record: &DuelRecord, baseline: &Self) {
        self.add(duel, record);
        let (ours, theirs) = (&self.observation, &baseline.observation);
        let only_theirs = (theirs.present().iter())
            .filter_map(|(row, _)| self.baseline_rows[*row])
            .filter(|&row| ours.values(row).is_none());
        for row in ours.present().iter().map(|(row, _)| *row).chain(only_theirs) {
            let open = &mut self.rows[row];
            let our_values = ours.values(row).unwrap_or(&ABSENT);
            let their_values = open.baseline.and_then(|row| theirs.values(row));
            open.add_shifts(&self.lists[open.list], (ours, our_values), (theirs, their_values));
        }
        self.is_restyled |= self.style != baseline.style;
        for (open, (row, values)) in rows_of(&mut self.style_rows, self.style).zip(ours.present()) {
            let their_values = self.rows[*row].baseline.and_then(|row| theirs.values(row));
            open.add_shifts(&self.style_lists[open.list], (ours, values), (theirs, their_values));
        }
    }

    pub fn finish(self) -> Tally {
        let Some(all) = close(self.rows, &self.lists) else { return Tally::default() };
        let styles = Style::ALL.iter().zip(self.style_rows).filter_map(|(&style, rows)| {
            Some((style, Tally(Arc::new(close(rows, &self.style_lists)?))))
        });
        Tally(Arc::new(Sums {
            timeline: self.timeline.unwrap_or_default(),
            first_duels: self.first_duels,
            styles: styles.collect(),
            is_restyled: self.is_restyled,
            ..all
        }))
    }
}

/// In the order of [`Observation::present`].
fn rows_of(rows: &mut [Vec<OpenRow>], style: Option<Style>) -> impl Iterator<Item = &mut OpenRow> {
    style.and_then(|style| rows.get_mut(style as usize)).into_iter().flatten()
}

/// None if the rows have had no duel.
fn close(rows: Vec<OpenRow>, lists: &[Vec<MetricSource>]) -> Option<Sums> {
    let duels = rows[0].row.duels;
    let close = |mut open: OpenRow| {
        open.widen(&lists[open.list]);
        open.row
    };
    (duels > 0).then(|| Sums {
        duels,
        rows: rows.into_iter().map(close).collect(),
        ..Sums::default()
    })
}

impl OpenRow {
    fn new(lance: Option<Arc<str>>, unit: Option<Arc<str>>, list: usize) -> Self {
        let row = Row { lance, unit, duels: 0, pairing: None, cells: Vec::new() };
        Self { row, list, baseline: None, narrow: None }
    }

    fn cells(&mut self, list: &[MetricSource]) -> &mut [Cell] {
        if self.row.cells.is_empty() {
            self.row.cells = list.iter().map(|reading| Cell::new(reading.metric.clone())).collect();
        }
        &mut self.row.cells
    }

    #[inline]
    fn add(&mut self, list: &[MetricSource], observation: &Observation, values: &Values) {
        self.row.duels += 1;
        let is_narrow = values[APPEARANCES] == 1
            && values.iter().fold(0, |bits, value| bits | value) < NARROW_COUNT;
        // The extra metrics, which have no column, end the list.
        for (cell, reading) in self.cells(list).iter_mut().zip(list).rev() {
            if is_narrow && matches!(reading.source, Source::Columns(..)) {
                break;
            }
            cell.moments.add(observation.sample(values, reading.source));
        }
        if is_narrow {
            let narrow = self.narrow.get_or_insert_with(NarrowSums::boxed);
            narrow.add(values);
            if narrow.sums[APPEARANCES] == NARROW_DUELS {
                self.widen(list);
            }
        }
    }

    #[inline]
    fn add_shifts(
        &mut self,
        list: &[MetricSource],
        (ours, our_values): (&Observation, &Values),
        (theirs, their_values): (&Observation, Option<&Values>),
    ) {
        for (cell, reading) in self.cells(list).iter_mut().zip(list) {
            let sample = ours.sample(our_values, reading.source);
            let baseline = match (their_values, reading.baseline) {
                (Some(values), Some(source)) => theirs.sample(values, source),
                // A power that the baseline lacks was used there no times.
                (Some(_), None) if matches!(reading.source, Source::Extras(_, None)) => {
                    Sample { y: 0, x: 1 }
                }
                _ => Sample::default(),
            };
            if sample != baseline {
                cell.shift.get_or_insert_default().add(sample, baseline);
            }
        }
    }

    fn widen(&mut self, list: &[MetricSource]) {
        let Some(narrow) = self.narrow.take() else { return };
        for (cell, reading) in self.cells(list).iter_mut().zip(list) {
            if let Source::Columns(y, x) = reading.source {
                cell.moments.merge(&narrow.moments(y, x));
            }
        }
    }
}

impl NarrowSums {
    fn boxed() -> Box<Self> {
        Box::new(Self { sums: ABSENT, squares: ABSENT, products: [0; RATIOS.len()] })
    }

    #[inline]
    fn add(&mut self, values: &Values) {
        for ((sum, square), &value) in self.sums.iter_mut().zip(&mut self.squares).zip(values) {
            // Vector units multiply 32 bits by 32.
            let value = u64::from(value as u32);
            *sum += value;
            *square += value * value;
        }
        for (product, (y, x)) in self.products.iter_mut().zip(RATIOS) {
            *product += values[y] * values[x];
        }
    }

    fn moments(&self, y: usize, x: usize) -> Moments {
        let ratio = RATIOS.iter().position(|&ratio| ratio == (y, x));
        let xy = ratio.map_or(self.sums[y], |ratio| self.products[ratio]);
        let sums = [self.sums[y], self.squares[y], self.sums[x], self.squares[x], xy];
        Moments::from_array(sums.map(i128::from))
    }
}
