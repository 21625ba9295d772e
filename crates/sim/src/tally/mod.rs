//! Integer sums over many duels, which merge exactly in any order.
//!
//! A [`Tallier`] turns duel records into a [`Tally`], which has a [`Row`] for the whole duel, each
//! lance and each unit, with a [`Cell`] for each [`Metric`]. Within it, the duels of each style of
//! play have a tally of their own.

mod column;
mod metric;
mod moments;
mod observation;
mod probe;
mod row;
mod stored;
mod tallier;
#[cfg(test)]
mod tests;
mod timeline;

use std::collections::BTreeMap;
use std::sync::Arc;

use lancesim_rules::Style;
use serde::{Deserialize, Serialize};

pub use metric::{Detail, Level, Metric, MetricKind};
pub use moments::{Moments, Shift};
pub use probe::Probe;
pub use row::{Cell, Pairing, Row};
pub use tallier::Tallier;
pub use timeline::{Length, RoundSums};

use timeline::Timeline;

/// What some duels of one matchup came to. It names its own rows, and clones share their sums.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tally(Arc<Sums>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Sums {
    duels: u64,
    rows: Vec<Row>,
    #[serde(default, skip_serializing_if = "Timeline::is_empty")]
    timeline: Timeline,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    first_duels: BTreeMap<String, u64>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    styles: BTreeMap<Style, Tally>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_restyled: bool,
}

impl Tally {
    pub fn duels(&self) -> u64 {
        self.0.duels
    }

    /// The whole duel, then each lance followed by its units. There are none until a duel is played.
    pub fn rows(&self) -> &[Row] {
        &self.0.rows
    }

    pub fn whole(&self) -> Option<&Row> {
        self.0.rows.first()
    }

    pub fn lances(&self) -> impl Iterator<Item = &Row> {
        self.0.rows.iter().filter(|row| row.level() == Level::Lance)
    }

    pub fn lance(&self, name: &str) -> Option<&Row> {
        self.lances().find(|row| row.lance() == Some(name))
    }

    /// Of a lance, or else of the whole duel.
    pub fn row(&self, lance: Option<&str>) -> Option<&Row> {
        lance.map_or(self.whole(), |lance| self.lance(lance))
    }

    /// Each style that was played, with a tally of its duels, which has no units or rounds. There
    /// are none if the units kept to different styles.
    pub fn styles(&self) -> impl ExactSizeIterator<Item = (Style, &Self)> {
        self.0.styles.iter().map(|(&style, tally)| (style, tally))
    }

    /// The duels of one style if it was played, or with `None` all of them.
    pub fn of_style(&self, style: Option<Style>) -> Option<&Self> {
        style.map_or(Some(self), |style| self.0.styles.get(&style))
    }

    /// Whether the baseline that it was paired with played any duel in another style. A style's
    /// differences then mean nothing.
    pub fn is_restyled(&self) -> bool {
        self.0.is_restyled
    }

    /// The units of a lance that took the field at least once.
    pub fn units<'a>(&'a self, lance: &'a str) -> impl Iterator<Item = &'a Row> {
        let units = self.0.rows.iter().filter(|row| row.level() == Level::Unit && row.duels() > 0);
        units.filter(move |row| row.lance() == Some(lance))
    }

    /// By label: each unit that took the field, over all the lances that it was in.
    pub fn units_of_all_lances(&self) -> BTreeMap<&str, Row> {
        let mut units = BTreeMap::<_, Row>::new();
        for (label, row) in self.rows().iter().filter_map(|row| Some((row.unit()?, row))) {
            if row.duels() > 0 {
                units.entry(label).and_modify(|sum| sum.merge(row)).or_insert_with(|| row.clone());
            }
        }
        units
    }

    /// The duels that lasted 1 round, 2 rounds and so on. From [`Detail::Listed`] up.
    pub fn lengths(&self) -> &[Length] {
        &self.0.timeline.lengths
    }

    /// For each round, the sums of each lance in order. From [`Detail::Listed`] up.
    pub fn rounds(&self) -> &[Vec<RoundSums>] {
        &self.0.timeline.rounds
    }

    /// The first duel in which a metric of the whole duel, or of an encounter or a power, was not 0.
    /// From [`Detail::Listed`] up.
    pub fn first_duel(&self, metric: &str) -> Option<u64> {
        self.0.first_duels.get(metric).copied()
    }

    /// Whether the two have the same rows and metrics, as all tallies of one request do.
    pub fn fits(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.rows(), other.rows());
        let same_rows = || ours.iter().zip(theirs).all(|(ours, theirs)| ours.fits(theirs));
        let style_fits =
            |(style, ours): (_, &Self)| other.0.styles.get(&style).is_none_or(|it| ours.fits(it));
        self.duels() == 0
            || other.duels() == 0
            || (ours.len() == theirs.len() && same_rows() && self.styles().all(style_fits))
    }

    /// Adds other duels of the same matchup.
    ///
    /// # Panics
    ///
    /// Unless the two [fit](Self::fits).
    pub fn merge(&mut self, other: &Self) {
        if self.duels() == 0 {
            return self.clone_from(other);
        }
        assert!(self.fits(other), "only tallies of one matchup can be merged");
        let (sums, other) = (Arc::make_mut(&mut self.0), &other.0);
        sums.duels += other.duels;
        for (ours, theirs) in sums.rows.iter_mut().zip(&other.rows) {
            ours.merge(theirs);
        }
        for (&style, theirs) in &other.styles {
            sums.styles.entry(style).or_default().merge(theirs);
        }
        sums.is_restyled |= other.is_restyled;
        sums.timeline.merge(&other.timeline);
        for (metric, &duel) in &other.first_duels {
            let first = sums.first_duels.entry(metric.clone()).or_insert(duel);
            *first = duel.min(*first);
        }
    }
}
