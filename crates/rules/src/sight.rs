//! Who sees whom, and what stands in the way of a shot.

use crate::{Settings, Stat, Stats, limits};

/// Metres. All hills are alike: round, flat on top, and high enough to see over any other from.
pub const HILL_RADIUS: f32 = 70.0;
pub const HILL_HEIGHT: f64 = 30.0;
/// A line that passes nearer than this to a hill's middle is blocked, and not only obstructed.
pub const BLOCKING_RADIUS: f32 = 55.0;

/// The ground under each end of a line of sight counts for this many metres of it, at most.
const DEPTH_OF_GROUND: f32 = 45.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineOfFire {
    #[default]
    Clear,
    Obstructed,
    /// Only indirect fire gets through.
    Blocked,
}

impl LineOfFire {
    pub const ALL: [Self; 3] = [Self::Clear, Self::Obstructed, Self::Blocked];

    /// The share of a hit's damage that gets through.
    #[inline]
    pub fn damage_share(self, settings: &Settings) -> f64 {
        [1.0, settings.to_hit.obstructed_damage, settings.to_hit.indirect_damage][self as usize]
    }
}

/// How far a unit sees, and from how far it is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Eyes {
    /// By whether it is prone, plus two if it is shut down.
    reach: [f32; 4],
    visibility: f32,
    added_visibility: f32,
}

impl Eyes {
    pub fn new(settings: &Settings, stats: &Stats) -> Self {
        let sight = &settings.visibility;
        let reach = sight.spotter_distance * stats.factor(Stat::SpotterMultiplier)
            + stats[Stat::SpotterDistance];
        let down = [1.0, sight.prone, sight.shut_down, sight.prone.min(sight.shut_down)];
        Self {
            reach: down.map(|share| (reach * share).clamp(0.0, limits::METRES) as f32),
            visibility: stats.factor(Stat::VisibilityMultiplier) as f32,
            added_visibility: stats[Stat::Visibility] as f32,
        }
    }

    /// The longest line of sight over which it spots that target.
    #[inline]
    pub fn spots_within(&self, prone: bool, shut_down: bool, target: &Self) -> f32 {
        let reach = self.reach[usize::from(prone) + 2 * usize::from(shut_down)];
        reach * target.visibility + target.added_visibility
    }
}

/// What a line of sight counts for, given the sight costs of the ground at its ends.
#[inline]
pub fn length(distance: f32, costs: [f32; 2]) -> f32 {
    let depth = if distance < 2.0 * DEPTH_OF_GROUND { distance / 2.0 } else { DEPTH_OF_GROUND };
    distance + depth * (costs[0] + costs[1] - 2.0)
}

/// The to-hit modifier of a shot from this many metres above its target.
pub fn height_modifier(settings: &Settings, above: f64) -> i32 {
    let to_hit = &settings.to_hit;
    let levels = (above / to_hit.level_height) as i32;
    let levels = if to_hit.several_levels { levels.clamp(-100, 100) } else { levels.signum() };
    -to_hit.per_level * if to_hit.height_penalties { levels } else { levels.max(0) }
}
