//! The damage of a fall.

use crate::check::Skill;
use crate::{Settings, Tons, limits, rounding};

/// Damage split into hits of one size and a smaller last one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clusters {
    left: f64,
    size: f64,
}

impl Clusters {
    /// Hits grow past `size` only where there would be more than `limits::CLUSTERS` of them.
    #[inline]
    pub fn new(damage: f64, size: f64) -> Self {
        Self { left: damage, size: size.max(damage / f64::from(limits::CLUSTERS)) }
    }
}

impl Iterator for Clusters {
    type Item = f64;

    #[inline]
    fn next(&mut self) -> Option<f64> {
        let hit = self.left.min(self.size);
        self.left -= hit;
        (hit > rounding::SLACK).then_some(hit)
    }
}

/// `piloting` is the skill after any actuator malus.
#[inline]
pub fn damage(settings: &Settings, tons: Tons, piloting: Skill) -> f64 {
    let raw = tons.0 * settings.piloting.fall_damage_per_ton;
    let avoided = rounding::down(raw * settings.piloting.fall_reduction * piloting.points());
    rounding::down(raw - avoided).max(1.0)
}

#[inline]
pub fn clusters(settings: &Settings, tons: Tons, piloting: Skill) -> Clusters {
    Clusters::new(damage(settings, tons, piloting), settings.piloting.fall_cluster)
}
