//! What broken actuators do to a blow.

use super::Attack;
use crate::Actuator::*;
use crate::critical::Actuators;
use crate::{Location, Settings, Stat, Stats, Unit};

/// The state of the limb that strikes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limb {
    /// Broken upper and lower actuators: 0, 1 or 2.
    pub broken_actuators: u8,
    /// The hand or foot is broken.
    pub broken_end: bool,
}

impl Limb {
    /// The attacker's better limb for the attack, if it has one that can strike.
    /// `broken` holds the actuators that are destroyed or were never there.
    #[inline]
    pub fn best(
        settings: &Settings,
        attack: Attack,
        (unit, stats): (&Unit, &Stats),
        broken: Actuators,
    ) -> Option<Self> {
        let state = |limb, [_, upper, lower, end]: [crate::Actuator; 4]| Self {
            broken_actuators: u8::from(broken.has(limb, upper)) + u8::from(broken.has(limb, lower)),
            broken_end: broken.has(limb, end),
        };
        let arm = |arm: Location| {
            let punching_arm = (arm == Location::LeftArm) == unit.punches_with_left_arm;
            let usable = (punching_arm || settings.quirks.any_arm_punches)
                && !broken.has(arm, Shoulder)
                && (attack == Attack::Punch || !broken.has(arm, Hand));
            usable.then(|| state(arm, crate::Actuator::ARM))
        };
        let legs = [Location::LeftLeg, Location::RightLeg];
        let limbs = match attack {
            Attack::Charge | Attack::Dfa => return Some(Self::default()),
            Attack::PhysicalWeapon if stats.is_on(Stat::WeaponIgnoresActuators) => {
                return Some(Self::default());
            }
            Attack::Kick if legs.iter().any(|&leg| broken.has(leg, Hip)) => return None,
            Attack::Kick => legs.map(|leg| Some(state(leg, crate::Actuator::LEG))),
            Attack::Punch | Attack::PhysicalWeapon => {
                [Location::LeftArm, Location::RightArm].map(arm)
            }
        };
        limbs.into_iter().flatten().min_by_key(|limb| (limb.broken_actuators, limb.broken_end))
    }

    /// The to-hit modifier.
    #[inline]
    pub fn modifier(self, settings: &Settings, attack: Attack) -> i32 {
        let (kick, punch) = (&settings.kick, &settings.punch);
        let (each, end) = match attack {
            Attack::Charge | Attack::Dfa => (0, 0),
            Attack::Kick => (kick.leg_actuator_modifier, kick.foot_modifier),
            _ if settings.quirks.punch_hand_uses_arm_malus => {
                (punch.arm_actuator_modifier, punch.arm_actuator_modifier)
            }
            _ => (punch.arm_actuator_modifier, punch.hand_modifier),
        };
        i32::from(self.broken_actuators) * each + i32::from(self.broken_end) * end
    }

    /// What multiplies the blow's damage and instability.
    #[inline]
    pub fn strength(self, settings: &Settings, attack: Attack) -> f64 {
        let each = match attack {
            Attack::Kick => settings.kick.actuator_factor,
            Attack::Punch => settings.punch.actuator_factor,
            _ => 1.0,
        };
        [1.0, each, each * each][usize::from(self.broken_actuators.min(2))]
    }
}
