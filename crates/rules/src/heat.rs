//! What heat risks and costs, and how much of it the AI accepts.

use crate::check::{CERTAIN, Check};
use crate::rounding::{self, SLACK};
use crate::settings::HeatTable;
use crate::{Chance, Heat, Settings, Stat, Stats, UnitKind, limits, named_enum};

named_enum! {
    /// What heat can do at the end of an activation, in the order of the checks.
    pub enum Hazard {
        PilotInjury = "pilot injury",
        SystemFailure = "system failure",
        Explosion = "ammo explosion",
        VolatileExplosion = "volatile ammo explosion",
        Shutdown = "shutdown",
    }
}

impl Hazard {
    pub fn table(self, settings: &Settings) -> &HeatTable<f64> {
        match self {
            Self::PilotInjury => &settings.heat.pilot_injury,
            Self::SystemFailure => &settings.heat.system_failures,
            Self::Explosion | Self::VolatileExplosion => &settings.heat.explosion,
            Self::Shutdown => &settings.heat.shutdown,
        }
    }

    /// What a mech with these stats adds to its roll in an attempt to restart.
    pub fn restart_bonus(self, stats: &Stats) -> f64 {
        match self {
            Self::PilotInjury => stats[Stat::RestartInjuryBonus],
            Self::SystemFailure => stats[Stat::RestartFailureBonus],
            Self::Explosion | Self::VolatileExplosion => stats[Stat::RestartExplosionBonus],
            Self::Shutdown => 0.0,
        }
    }

    pub fn check(self, settings: &Settings, heat: Heat, guts_bonus: f64) -> Check {
        Check { threshold: self.table(settings).at(heat), bonus: guts_bonus }
    }
}

named_enum! {
    /// The most dangerous ammunition that a mech carries.
    #[derive(Default)]
    pub enum AmmoRisk {
        #[default]
        None = "none",
        Regular = "regular",
        Volatile = "volatile",
    }
}

/// The most heat that a mech keeps after sinking: the last shutdown threshold.
pub fn ceiling(settings: &Settings) -> Heat {
    settings.heat.shutdown.rows().last().map_or(Heat(limits::HEAT), |row| row.0)
}

/// Above this a mech counts as overheated: the first shutdown threshold.
pub fn overheat_level(settings: &Settings) -> Heat {
    settings.heat.shutdown.rows().first().map_or(Heat(limits::HEAT), |row| row.0)
}

/// The to-hit modifier of its attacks.
pub fn aim_penalty(settings: &Settings, heat: Heat) -> i32 {
    if settings.quirks.aim_needs_overheat && heat <= overheat_level(settings) {
        return 0;
    }
    settings.heat.firing.at(heat)
}

/// The heat that sinks of this capacity remove in one activation. `share` is from the biome and the ground.
#[inline]
pub fn sunk(settings: &Settings, share: f64, capacity: f64) -> Heat {
    let capacity = capacity.clamp(0.0, limits::AMOUNT);
    Heat(rounding::down(capacity * share * settings.game_heat.sink_multiplier) as i32)
}

/// The heat that a mech gains from firing or moving.
#[inline]
pub fn generated(settings: &Settings, amount: f64) -> Heat {
    let amount = amount * settings.game_heat.increase_multiplier;
    Heat(rounding::nearest(amount.clamp(0.0, limits::AMOUNT)) as i32)
}

/// The heat that a mech at `before` takes from one weapon whose hits carry this much.
#[inline]
pub fn of_hits(settings: &Settings, target: &Stats, before: Heat, amount: f64) -> f64 {
    let (amount, modded) = (amount * target.factor(Stat::IncomingHeat), &settings.custom_ammo);
    if !modded.enabled {
        return amount;
    }
    let full = if modded.heat_scale > 0.0 { f64::from(before.0) / modded.heat_scale } else { 0.0 };
    rounding::down((amount * (1.0 - full)).clamp(0.0, limits::AMOUNT))
}

/// What it takes from a whole attack, whose weapons' [`of_hits`] come to this. `unused` is the
/// sinking that it last had to spare.
#[inline]
pub fn inflicted(settings: &Settings, before: Heat, unused: Heat, amount: f64) -> Heat {
    let (amount, modded) =
        (rounding::nearest(amount.clamp(0.0, limits::AMOUNT)) as i32, &settings.custom_ammo);
    let is_capped = modded.enabled && modded.heat_cap > 0 && !settings.quirks.heat_cap_ignored;
    Heat(if is_capped { amount.min(modded.heat_cap - before.0 + unused.0).max(0) } else { amount })
}

/// The damage that a point of a hit's heat does to a unit that keeps no heat.
pub fn as_damage(settings: &Settings, target: UnitKind) -> f64 {
    let of = &settings.realizer;
    let (is_scaled, percent) = match target {
        _ if !settings.custom_ammo.enabled => return 0.0,
        UnitKind::Mech => return 0.0,
        UnitKind::Vehicle => (of.scales_for_vehicles, of.vehicle_percent),
        UnitKind::Turret => (of.scales_for_turrets, of.turret_percent),
        UnitKind::Building => (of.scales_for_buildings, of.building_percent),
    };
    if is_scaled { percent / 100.0 } else { 1.0 }
}

/// The most heat that the AI plans to keep after sinking.
pub fn ai_limit(settings: &Settings, guts_bonus: f64, acceptable: Chance, ammo: AmmoRisk) -> Heat {
    let limit = |hazard: Hazard| {
        let rows = hazard.table(settings).rows();
        let refused = rows.iter().position(|&(_, threshold)| {
            let check = Check { threshold, bonus: guts_bonus };
            // The mod's code does not cap a risk at 1, so the AI can accept more than certainty.
            let once = if settings.quirks.ai_heat_row_start {
                Chance(threshold - guts_bonus)
            } else {
                check.failure()
            };
            let twice = hazard == Hazard::VolatileExplosion && once.0 > 0.0;
            check.is_certain() || if twice { once.twice() } else { once }.0 > acceptable.0 + SLACK
        });
        match refused.map(|row| rows[row]) {
            Some((Heat(heat), threshold))
                if threshold == CERTAIN || !settings.quirks.ai_heat_row_start =>
            {
                Some(Heat(heat - 1))
            }
            _ if settings.quirks.ai_heat_row_start => {
                rows[..refused.unwrap_or(rows.len())].last().map(|row| row.0)
            }
            _ => None,
        }
    };
    let hazards: &[Hazard] = match ammo {
        AmmoRisk::None => &[Hazard::Shutdown],
        AmmoRisk::Regular => &[Hazard::Shutdown, Hazard::Explosion],
        AmmoRisk::Volatile => &[Hazard::Shutdown, Hazard::Explosion, Hazard::VolatileExplosion],
    };
    hazards.iter().copied().filter_map(limit).fold(Heat(settings.heat.max_heat), Heat::min)
}
