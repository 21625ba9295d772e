//! A mech's stability bar.

use crate::{Settings, Stat, Stats, limits};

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
    instability > 0.0 || settings.quirks.stability_check_every_weapon
}
