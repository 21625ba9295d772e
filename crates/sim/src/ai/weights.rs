//! What the AI thinks things are worth, in points of damage.

use lancesim_rules::Doctrine;

#[derive(Clone, Copy, Debug)]
pub(super) struct AiWeights {
    /// Of the damage that it expects to take.
    pub(super) caution: f32,
    /// For each metre beyond its best range.
    pub(super) pull: f32,
    /// Multiplies `pull` for a unit with no gun, which gains nothing as it closes and so would hide.
    pub(super) pull_when_disarmed: f32,
    /// For each metre outside its post.
    pub(super) pull_of_post: f32,
    /// What damage from a flank counts for, and from behind.
    pub(super) from_flank: f32,
    pub(super) from_rear: f32,
    /// What an unsteady mech gains by bracing, besides the guard.
    pub(super) steadying: f32,
    /// A fall, besides its damage.
    pub(super) fall: f32,
    /// Multiplies all the costs of heat below.
    pub(super) heat_caution: f32,
    /// An injury or a system failure.
    pub(super) breakdown: f32,
    pub(super) explosion: f32,
    /// A shutdown, and the share of its firepower that one loses.
    pub(super) shutdown: f32,
    pub(super) lost_attack: f32,
    /// The share of its firepower that a point of aim penalty costs, over the rounds that it lasts.
    pub(super) spoilt_aim: f32,
    /// For each metre that heat takes from its walk.
    pub(super) slowing: f32,
}

impl AiWeights {
    pub(super) fn new(doctrine: &Doctrine) -> Self {
        Self {
            caution: doctrine.caution as f32,
            pull: doctrine.pull as f32,
            pull_when_disarmed: 6.0,
            pull_of_post: 2.0,
            from_flank: 1.0 + doctrine.flank_bonus as f32,
            from_rear: 1.0 + doctrine.rear_bonus as f32,
            steadying: 15.0,
            fall: 60.0,
            heat_caution: doctrine.heat_caution as f32,
            breakdown: 40.0,
            explosion: 250.0,
            shutdown: 40.0,
            lost_attack: 0.6,
            spoilt_aim: 0.1,
            slowing: 0.3,
        }
    }
}
