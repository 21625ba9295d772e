//! A mech's stability bar.

use crate::{Chance, Settings, Stat, Stats, Unit, limits};

/// What a mech did, as far as its balance is concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recovery {
    Stayed,
    Walked,
    Ran,
    Jumped,
    Braced,
    StoodUp,
    DeathFromAbove,
}

/// What a [`Recovery`] does to the bar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StabilityRecovery {
    levels: f32,
    /// 1, or 0 after a run, when the bar is not even rounded down. A number spares a branch.
    applies: f32,
}

impl Recovery {
    #[inline]
    pub fn amount(self, settings: &Settings) -> StabilityRecovery {
        let resolution = &settings.resolution;
        let levels = match self {
            Self::Stayed => resolution.recovery_staying,
            Self::Walked => resolution.recovery_walking,
            Self::Ran => 0.0,
            Self::Jumped => resolution.recovery_jumping,
            Self::Braced => resolution.recovery_bracing,
            Self::StoodUp => resolution.recovery_standing_up,
            Self::DeathFromAbove => resolution.recovery_dfa,
        };
        StabilityRecovery { levels: levels as f32, applies: f32::from(self != Self::Ran) }
    }
}

/// The bar's landmarks, in points of instability.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bar {
    pub full: f32,
    pub unsteady: f32,
    /// It never recovers below this.
    pub floor: f32,
    level: f32,
    levels_per_point: f32,
}

impl Bar {
    #[inline]
    pub fn new(settings: &Settings, stats: &Stats, gyro_hits: u8, lost_leg: bool) -> Self {
        let full = stats[Stat::MaxStability].clamp(1.0, limits::AMOUNT);
        let levels = f64::from(settings.resolution.stability_levels);
        let gyro = [1.0, 0.5, 0.0][usize::from(gyro_hits.min(2))];
        Self {
            full: full as f32,
            level: (full / levels) as f32,
            levels_per_point: (levels / full) as f32,
            unsteady: (full * stats.factor(Stat::UnsteadyThreshold) / 100.0 * gyro) as f32,
            floor: if lost_leg {
                (full * settings.game_piloting.lost_leg_instability) as f32
            } else {
                0.0
            },
        }
    }

    /// As much of this instability as the bar can show.
    #[inline]
    pub fn clamp(self, instability: f32) -> f32 {
        let raised = if instability > self.floor { instability } else { self.floor };
        if raised < self.full { raised } else { self.full }
    }

    /// The instability left after a move: rounded down to a whole level, less the levels recovered.
    #[inline]
    pub fn recover(
        self,
        instability: f32,
        StabilityRecovery { levels, applies }: StabilityRecovery,
    ) -> f32 {
        // The bar is kept in 32 bits, so a whole level can read a hair short.
        let whole_levels = (instability * self.levels_per_point + 1e-4) as i32 as f32;
        let left = self.clamp((whole_levels - levels) * self.level);
        left * applies + instability * (1.0 - applies)
    }
}

/// Whether a weapon or blow that hit an unsteady mech makes it roll to stay up.
#[inline]
pub fn forces_check(settings: &Settings, instability: f32) -> bool {
    (instability > 0.0 || settings.quirks.stability_check_every_weapon)
        && !settings.quirks.no_check_when_hit
}

/// The share of a weapon's instability that a mech takes: `guard` is the share that its guard lets
/// through, and `own` what its stats and its bracing do.
#[inline]
pub fn share_of_hit(settings: &Settings, guard: f32, own: f32) -> f32 {
    own * if settings.custom_ammo.enabled { own } else { guard }
}

/// That a prone mech gets up, where that is rolled.
pub fn standing(
    settings: &Settings,
    stats: &Stats,
    lost_arms: u8,
    lost_leg: bool,
) -> Option<Chance> {
    let of = &settings.activatable;
    let chance = stats[Stat::Piloting] * of.standing_per_piloting
        + stats[Stat::Standing]
        + f64::from(lost_arms) * of.standing_per_lost_arm
        + f64::from(lost_leg) * of.standing_per_lost_leg;
    (of.enabled && of.rolls_to_stand).then_some(Chance(chance.clamp(0.0, 1.0)))
}

/// What a mech's own fire does to its balance.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Recoil {
    pub fall: f64,
    pub instability: f64,
}

impl Recoil {
    /// What is left of that of its weapons, after its weight, its pilot and having braced.
    pub fn felt(self, settings: &Settings, unit: &Unit, piloting: i32, braced: bool) -> Self {
        let (of, tons) = (&settings.tweaks, unit.tons.0);
        let left = |amount: f64,
                    [per_piloting, per_ton, heavy_from, per_heavy_ton, if_braced]: [f64; 5],
                    immune: &str| {
            let less = f64::from(piloting) * per_piloting
                + tons * per_ton
                + (tons - heavy_from).max(0.0) * per_heavy_ton
                + f64::from(braced) * if_braced;
            if of.enabled && of.recoil && !unit.has_tag(immune) {
                (amount - less).max(0.0)
            } else {
                0.0
            }
        };
        let fall = [
            of.fall_per_piloting,
            of.fall_per_ton,
            of.fall_heavy_from,
            of.fall_per_heavy_ton,
            of.fall_braced,
        ];
        let shake = [
            of.shake_per_piloting,
            of.shake_per_ton,
            of.shake_heavy_from,
            of.shake_per_heavy_ton,
            of.shake_braced,
        ];
        Self {
            fall: left(self.fall, fall, &of.fall_immune_tag),
            instability: left(self.instability, shake, &of.shake_immune_tag),
        }
    }
}
