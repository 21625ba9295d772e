//! Hit tables as look-ups from a roll to a location.

use lancesim_rules::hit_location::{self, Table, Weights};
use lancesim_rules::{Location, Named, Settings, Side};

use crate::dice::Die;

/// Locations are given by their [`Location::index`].
#[derive(Clone, Debug)]
pub(crate) struct LocationTable {
    /// Each location, as many times as its weight.
    entries: Box<[u8]>,
    weights: Weights,
}

impl LocationTable {
    pub(super) fn new(weights: Weights) -> Self {
        let entries = (0..8)
            .flat_map(|index| std::iter::repeat_n(index, weights.0[usize::from(index)] as usize));
        Self { entries: entries.collect(), weights }
    }

    #[inline]
    pub(crate) fn pick(&self, die: Die) -> usize {
        usize::from(self.entries[die.pick(self.entries.len())])
    }

    /// With one location's weight multiplied.
    #[inline]
    pub(crate) fn pick_called(&self, die: Die, called: Location, multiplier: f64) -> usize {
        let extra = f64::from(self.weights[called]) * (multiplier - 1.0);
        let entry = die.fraction() * (self.entries.len() as u32 as f64 + extra);
        self.entries.get(entry as u32 as usize).map_or(called.index(), |&index| usize::from(index))
    }
}

pub(crate) struct MechTables {
    /// By table, then side.
    first: [[LocationTable; 4]; 4],
    /// By side and then prone, then by the location of a volley's first hit.
    clustered: [[LocationTable; 8]; 5],
}

impl MechTables {
    pub(super) fn new(settings: &Settings) -> Self {
        let clustered = |table, side| {
            let weights = hit_location::mech(settings, table, side);
            Location::MECH.map(|first| {
                // A location that is never hit first can have no table around it.
                let around = (weights[first] > 0)
                    .then(|| hit_location::clustered(settings, weights, first, side));
                LocationTable::new(around.unwrap_or(weights))
            })
        };
        let by_side = |table| {
            std::array::from_fn(|side| hit_location::mech(settings, table, Side::ALL[side]))
        };
        Self {
            first: Table::ALL.map(|table| by_side(table).map(LocationTable::new)),
            clustered: std::array::from_fn(|row| match Side::ALL.get(row) {
                Some(&side) => clustered(Table::Standard, side),
                None => clustered(Table::Prone, Side::Front),
            }),
        }
    }

    #[inline]
    pub(crate) fn first(&self, table: Table, side: Side) -> &LocationTable {
        &self.first[table as usize][side as usize]
    }

    #[inline]
    pub(crate) fn clustered(&self, side: Side, prone: bool) -> &[LocationTable; 8] {
        &self.clustered[if prone { Side::ALL.len() } else { side as usize }]
    }
}
