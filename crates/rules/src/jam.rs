//! Weapons that jam, under CustomAmmoCategories.

use crate::outfit::WeaponStats;
use crate::{Chance, Special, Stat, Stats, WeaponStat};

const USUAL_GUNNERY: f64 = 5.0;
/// The Gunnery at which a jam always clears.
const SURE_GUNNERY: f64 = 9.0;

/// What a weapon, with its mode, ammunition and gear, brings to its chance to jam.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Risk {
    /// At a Gunnery of 0.
    flat: f64,
    per_gunnery: f64,
    factor: f64,
}

impl Risk {
    pub fn new(special: &Special, weapon: &WeaponStats) -> Self {
        let (usual, per_gunnery) =
            (special.jam_gunnery.unwrap_or(USUAL_GUNNERY), special.jam_per_gunnery);
        let flat = weapon[WeaponStat::JamChance] + usual * per_gunnery;
        Self { flat, per_gunnery, factor: weapon.amount(WeaponStat::JamFactor) }
    }

    /// That it jams after a volley, on a unit with these stats.
    #[inline]
    pub fn chance(&self, unit: &Stats) -> Chance {
        let sum = self.flat + unit[Stat::JamChance] - unit[Stat::Gunnery] * self.per_gunnery;
        Chance((sum * self.factor).clamp(0.0, 1.0))
    }
}

/// That a jam clears as an activation ends.
pub fn clearing(gunnery: i32) -> Chance {
    Chance((f64::from(gunnery) / SURE_GUNNERY).clamp(0.0, 1.0))
}
