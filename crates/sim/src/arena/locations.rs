//! Hit tables as look-ups from a roll to a location.

use std::hint::select_unpredictable;

use fearless_simd::mask32x8;
use fearless_simd::prelude::*;
use lancesim_rules::hit_location::{self, Table, Weights};
use lancesim_rules::{Location, Named, Settings, Side};

use crate::dice::Die;
use crate::lanes::Lanes;

/// A location roll, in 2^31sts, so that it can be compared with signed lanes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot(i32);

impl Spot {
    const COUNT: i64 = 1 << 31;

    /// This spot, or for a shot that is not to count, one that lies before every location.
    #[inline(always)]
    pub(crate) fn unless(self, void: Void) -> Self {
        Self(self.0 | void.0)
    }
}

/// Whether a shot is not to count, with every bit set if so.
#[derive(Clone, Copy)]
pub(crate) struct Void(i32);

impl Void {
    #[inline(always)]
    pub(crate) fn of_miss(hit: bool) -> Self {
        Self(i32::from(hit) - 1)
    }

    #[inline(always)]
    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub(crate) fn holds(self) -> bool {
        self.0 != 0
    }
}

impl From<Die> for Spot {
    #[inline(always)]
    fn from(die: Die) -> Self {
        Self((die.0 >> 1) as i32)
    }
}

/// Shares the spots out among the locations, in the order of their [`Location::index`].
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct LocationTable {
    /// By location: the last spot before its own.
    before: [i32; 8],
}

impl LocationTable {
    /// Some weight must be above 0, as the settings see to.
    pub(super) fn new(weights: Weights) -> Self {
        let sum = |weights: &[i32]| weights.iter().copied().map(i64::from).sum::<i64>();
        let before =
            |index| (sum(&weights.0[..index]) * Spot::COUNT - 1).div_euclid(sum(&weights.0));
        Self { before: std::array::from_fn(|index| before(index) as i32) }
    }

    /// The lanes of a spot's location and of those before it.
    #[inline(always)]
    pub(crate) fn up_to<L: Lanes>(&self, lanes: L, spot: Spot) -> mask32x8<L> {
        lanes.ints(self.before).simd_lt(spot.0)
    }

    #[inline(always)]
    pub(crate) fn location(&self, lanes: impl Lanes, spot: Spot) -> usize {
        (self.up_to(lanes, spot).to_bitmask().count_ones() as usize).wrapping_sub(1) % 8
    }

    /// The spot for a roll on this table with one location's weight multiplied.
    #[inline(always)]
    pub(crate) fn call(&self, spot: Spot, called: Location, multiplier: f64) -> Spot {
        let last = self.before.get(called.index() + 1).copied().unwrap_or(i32::MAX);
        let share = (f64::from(last) - f64::from(self.before[called.index()])) / Spot::COUNT as f64;
        // The weight that it gains lies past the end of the table.
        let stretched = (f64::from(spot.0) * (1.0 + share * (multiplier - 1.0))) as i64;
        Spot(select_unpredictable(stretched < Spot::COUNT, stretched as i32, last))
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
    use crate::lanes::with_lanes;

    /// How many of these evenly spread rolls land on each location.
    fn landings(
        weights: [i32; 8],
        rolls: u64,
        aim: impl Fn(&LocationTable, Spot) -> Spot,
    ) -> [u64; 8] {
        let (table, mut landings) = (LocationTable::new(ByLocation(weights)), [0; 8]);
        for roll in 0..rolls {
            let spot = aim(&table, Die((((2 * roll + 1) << 31) / rolls) as u32).into());
            landings[with_lanes!(fearless_simd::Level::new(), lanes => table.location(lanes, spot))] +=
                1;
        }
        landings
    }

    #[test]
    fn each_location_gets_its_weight_of_the_rolls() {
        for weights in
            [[1, 10, 10, 8, 8, 14, 14, 16], [0, 0, 3, 0, 0, 4, 0, 0], [0, 0, 0, 0, 0, 0, 0, 5]]
        {
            let rolls = weights.iter().sum::<i32>() as u64;
            assert_eq!(landings(weights, rolls, |_, spot| spot), weights.map(|it| it as u64));
        }
    }

    #[test]
    fn the_lowest_and_highest_rolls_miss_locations_without_weight() {
        let table = LocationTable::new(ByLocation([0, 0, 3, 0, 0, 4, 0, 0]));
        let location = |die| with_lanes!(fearless_simd::Level::new(), lanes => table.location(lanes, Die(die).into()));
        assert_eq!([0, u32::MAX].map(location), [2, 5]);
    }

    #[test]
    fn a_called_shot_multiplies_one_weight() {
        for (index, called) in Location::MECH.into_iter().enumerate() {
            let weights = [0, 1, 2, 3, 4, 5, 6, 7];
            let mut expected = weights.map(|it| it as u64);
            expected[index] *= 3;
            let aim = |table: &LocationTable, spot| table.call(spot, called, 3.0);
            assert_eq!(landings(weights, expected.iter().sum(), aim), expected, "{called}");
        }
    }
}
