//! Hit tables as look-ups from a roll to a location.

use lancesim_rules::hit_location::{self, Table, Weights};
use lancesim_rules::{Location, Named, Settings, Side};

use crate::dice::Die;
use crate::set::LocationId;

/// Each location, as many times as its weight.
#[derive(Clone, Debug)]
pub(crate) struct LocationTable {
    entries: Box<[LocationId]>,
    weights: Weights,
}

impl LocationTable {
    /// Some weight must be above 0, as the settings see to.
    pub(super) fn new(weights: Weights) -> Self {
        let repeated = |(id, weight)| std::iter::repeat_n(LocationId(id), weight as usize);
        Self { entries: (0..).zip(weights.0).flat_map(repeated).collect(), weights }
    }

    #[inline]
    pub(crate) fn roll(&self, die: Die) -> LocationId {
        self.entries[die.pick(self.entries.len())]
    }

    /// What a weapon's `clustering` multiplies the weight of this location by.
    pub(crate) fn gathering(&self, at: LocationId, clustering: f32) -> f64 {
        let weight = self.weights.0[at.index()].max(1);
        hit_location::gathered(weight, clustering.into()) / f64::from(weight)
    }

    /// A roll with one location's weight multiplied.
    #[inline]
    pub(crate) fn roll_called(&self, die: Die, called: Location, multiplier: f64) -> LocationId {
        // The weight that it gains lies past the end of the table.
        let gained = f64::from(self.weights[called]) * (multiplier - 1.0);
        let entry = die.fraction() * (self.entries.len() as f64 + gained);
        self.entries.get(entry as usize).copied().unwrap_or(called.into())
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

#[cfg(test)]
mod tests {
    use lancesim_rules::ByLocation;

    use super::*;

    /// How many of these evenly spread rolls land on each location.
    fn landings(
        weights: [i32; 8],
        rolls: u64,
        aim: impl Fn(&LocationTable, Die) -> LocationId,
    ) -> [u64; 8] {
        let (table, mut landings) = (LocationTable::new(ByLocation(weights)), [0; 8]);
        for roll in 0..rolls {
            landings[aim(&table, Die((((2 * roll + 1) << 31) / rolls) as u32)).index()] += 1;
        }
        landings
    }

    #[test]
    fn each_location_gets_its_weight_of_the_rolls() {
        for weights in
            [[1, 10, 10, 8, 8, 14, 14, 16], [0, 0, 3, 0, 0, 4, 0, 0], [0, 0, 0, 0, 0, 0, 0, 5]]
        {
            let rolls = weights.iter().sum::<i32>() as u64;
            assert_eq!(landings(weights, rolls, LocationTable::roll), weights.map(|it| it as u64));
        }
    }

    #[test]
    fn the_lowest_and_highest_rolls_miss_locations_without_weight() {
        let table = LocationTable::new(ByLocation([0, 0, 3, 0, 0, 4, 0, 0]));
        let location = |die| table.roll(Die(die)).index();
        assert_eq!([0, u32::MAX].map(location), [2, 5]);
    }

    #[test]
    fn a_called_shot_multiplies_one_weight() {
        for (index, called) in Location::MECH.into_iter().enumerate() {
            let weights = [0, 1, 2, 3, 4, 5, 6, 7];
            let mut expected = weights.map(|it| it as u64);
            expected[index] *= 3;
            let aim = |table: &LocationTable, die| table.roll_called(die, called, 3.0);
            assert_eq!(landings(weights, expected.iter().sum(), aim), expected, "{called}");
        }
    }
}
