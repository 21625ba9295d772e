//! A unit in a few numbers: undamaged, cool, and before its pilot's traits.

use serde::{Deserialize, Serialize};

use crate::firing::Volley;
use crate::{Settings, Stat, Unit, UnitKind, WeaponStat, outfit};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub walk_m: f64,
    /// 0 for all but mechs.
    pub dissipation: f64,
    pub armor: f64,
    pub structure: f64,
    /// The damage and the heat of all its weapons, each in the first way that it can fire.
    pub firepower: f64,
    pub weapon_heat: f64,
    pub ammo_bins: usize,
}

impl Figures {
    pub fn of(settings: &Settings, unit: &Unit) -> Self {
        let stats = outfit::geared_stats(settings, unit);
        let volleys = Vec::from_iter(Volley::first_of_each(settings, unit));
        Self {
            walk_m: stats[Stat::WalkSpeed],
            dissipation: if unit.kind == UnitKind::Mech {
                stats[Stat::HeatSinkCapacity]
            } else {
                0.0
            },
            armor: unit.armor.0.iter().chain(&unit.rear_armor.0).sum(),
            structure: unit.structure.0.iter().sum(),
            firepower: volleys.iter().fold(0.0, |sum, it| sum + it.damage()),
            weapon_heat: volleys
                .iter()
                .fold(0.0, |sum, it| sum + it.stats.amount(WeaponStat::Heat)),
            ammo_bins: unit.parts.iter().filter(|it| it.part.ammo.is_some()).count(),
        }
    }
}
