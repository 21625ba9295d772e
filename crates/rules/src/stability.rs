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

    /// The instability left after a move: rounded down to a whole level, less the levels recovered.
    #[inline]
    pub fn recover(self, settings: &Settings, instability: f32, recovery: Recovery) -> f32 {
        let resolution = &settings.resolution;
        let levels = [
            resolution.recovery_staying,
            resolution.recovery_walking,
            0.0,
            resolution.recovery_jumping,
            resolution.recovery_bracing,
            resolution.recovery_standing_up,
            resolution.recovery_dfa,
        ];
        // The bar is kept in 32 bits, so a whole level can read a hair short.
        let whole_levels = (instability * self.levels_per_point + 1e-4) as i32 as f32;
        let left = (whole_levels - levels[recovery as usize] as f32) * self.level;
        let left = if left > self.floor { left } else { self.floor };
        [if left < self.full { left } else { self.full }, instability]
            [usize::from(recovery == Recovery::Ran)]
    }
}

/// Whether a weapon or blow that hit an unsteady mech makes it roll to stay up.
#[inline]
pub fn forces_check(settings: &Settings, instability: f32) -> bool {
    instability > 0.0 || settings.quirks.stability_check_every_weapon
}
