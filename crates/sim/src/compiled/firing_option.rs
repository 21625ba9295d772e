//! One way to fire one gun, with every effect on it applied.

use lancesim_rules::outfit::WeaponStats;
use lancesim_rules::to_hit::{self, WeaponAim};
use lancesim_rules::{
    Settings, ThroughArmor, UnitKind, WeaponCategory, WeaponStat, heat, stability,
};

use super::UnitType;
use crate::set::{BinSet, GunId};

/// An option's place in its unit's profile. It stays the same for a whole duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OptionId(pub(crate) u16);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FiringOption {
    pub(crate) gun: GunId,
    /// The bins that feed it, which it empties from the lowest.
    pub(crate) bins: BinSet,
    pub(crate) shots: u32,
    /// To the attacker, for the whole volley.
    pub(crate) heat: i32,
    pub(crate) aim: WeaponAim,
    /// Where minimum, short, medium and long range end.
    pub(crate) band_ends: [f32; 4],
    pub(crate) reach: f32,
    pub(crate) category: WeaponCategory,
    pub(crate) clusters: bool,
    pub(crate) indirect: bool,
    pub(crate) hit: Hit,
}

/// What each projectile does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hit {
    pub(crate) damage: f32,
    pub(crate) instability: f32,
    pub(crate) heat: f32,
    pub(crate) crits: Crits,
    /// A volley that hits makes an unsteady mech roll to stay up.
    pub(crate) forces_check: bool,
    /// Its gun has a status for whoever it hits.
    pub(crate) leaves_status: bool,
}

/// What the chance of a critical hit takes from whatever dealt the damage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Crits {
    pub(crate) multiplier: f32,
    pub(crate) through_armor: ThroughArmor,
}

impl Default for Crits {
    fn default() -> Self {
        Self { multiplier: 1.0, through_armor: ThroughArmor::default() }
    }
}

impl FiringOption {
    pub(super) fn new(settings: &Settings, of: &UnitType, gun: GunId, stats: &WeaponStats) -> Self {
        let (mount, weapon) = (&of.parts.guns[gun.index()], of.weapon(gun));
        let [min, short, medium, long, reach] =
            to_hit::band_ends(stats.ranges()).map(|end| end.0 as f32);
        let instability = stats.amount(WeaponStat::Instability) as f32;
        let heat = heat::generated(settings, stats.amount(WeaponStat::Heat));
        Self {
            gun,
            bins: mount.bins,
            shots: stats.whole(WeaponStat::Shots).max(0) as u32,
            heat: if of.unit.kind == UnitKind::Mech { heat.0 } else { 0 },
            aim: WeaponAim::new(settings, weapon, stats, mount.location),
            band_ends: [min, short, medium, long],
            reach,
            category: weapon.category,
            clusters: weapon.clusters,
            indirect: weapon.indirect,
            hit: Hit {
                damage: (stats.amount(WeaponStat::Damage) * settings.multipliers.damage) as f32,
                instability,
                heat: stats.amount(WeaponStat::HeatDamage) as f32,
                crits: Crits {
                    multiplier: stats.amount(WeaponStat::CritMultiplier) as f32,
                    through_armor: weapon.through_armor,
                },
                forces_check: stability::forces_check(settings, instability),
                leaves_status: mount.on_hit.is_some(),
            },
        }
    }

    /// Its place among [`to_hit::range_modifiers`] at a range that it reaches.
    #[inline]
    pub(crate) fn band(&self, range: f32) -> usize {
        self.band_ends.iter().filter(|&&end| end <= range).count()
    }
}
