//! The sums of the whole duel, one lance or one unit.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::stored::StoredRow;
use super::{Level, Metric, Moments, Shift};

/// How a tally's matchup stands to a baseline that met the same dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pairing {
    /// They play by the same rules, so no duel could ever differ.
    Same,
    Different,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredRow", into = "StoredRow")]
pub struct Row {
    pub(super) lance: Option<Arc<str>>,
    pub(super) unit: Option<Arc<str>>,
    pub(super) duels: u64,
    pub(super) pairing: Option<Pairing>,
    /// Empty for a unit that has yet to appear, so that a large pool costs little.
    pub(super) cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub(super) metric: Metric,
    pub(super) moments: Moments,
    /// Once a duel has differed from the baseline's.
    pub(super) shift: Option<Box<Shift>>,
}

impl Row {
    pub fn lance(&self) -> Option<&str> {
        self.lance.as_deref()
    }

    pub fn unit(&self) -> Option<&str> {
        self.unit.as_deref()
    }

    pub fn level(&self) -> Level {
        match (&self.lance, &self.unit) {
            (None, _) => Level::Duel,
            (_, None) => Level::Lance,
            _ => Level::Unit,
        }
    }

    /// All duels, or for a unit those in which it took the field.
    pub fn duels(&self) -> u64 {
        self.duels
    }

    pub fn pairing(&self) -> Option<Pairing> {
        self.pairing
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cell of the metric with that name, whatever its case.
    pub fn cell(&self, metric: &str) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.metric.name().eq_ignore_ascii_case(metric))
    }

    pub(super) fn fits(&self, other: &Self) -> bool {
        let same_metrics =
            || self.cells.iter().map(Cell::metric).eq(other.cells.iter().map(Cell::metric));
        (&self.lance, &self.unit, self.pairing) == (&other.lance, &other.unit, other.pairing)
            && (self.cells.is_empty() || other.cells.is_empty() || same_metrics())
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.duels += other.duels;
        if self.cells.is_empty() {
            return self.cells.clone_from(&other.cells);
        }
        for (ours, theirs) in self.cells.iter_mut().zip(&other.cells) {
            ours.moments.merge(&theirs.moments);
            if let Some(shift) = &theirs.shift {
                ours.shift.get_or_insert_default().merge(shift);
            }
        }
    }
}

impl Cell {
    pub(super) fn new(metric: Metric) -> Self {
        Self { metric, moments: Moments::default(), shift: None }
    }

    pub fn metric(&self) -> &Metric {
        &self.metric
    }

    pub fn moments(&self) -> &Moments {
        &self.moments
    }

    /// All zeros unless the row is [paired](Row::pairing).
    pub fn shift(&self) -> Shift {
        self.shift.as_deref().copied().unwrap_or_default()
    }
}
