//! Critical hits: their chance, the slots that they land on, and what they break.

use std::sync::Arc;

use crate::Location::{self, *};
use crate::{Actuator, ByLocation, Chance, Mounted, Named, Part, Settings, System};

/// Heat sinking lost to each engine hit.
pub const SINKING_PER_ENGINE_HIT: f64 = 15.0;
pub const FATAL_ENGINE_HITS: u8 = 3;

/// The actuators, engine, gyro and head of a mech whose files do not list its own.
pub fn standard_internals() -> Vec<Mounted> {
    let mount = |location, part| Mounted { location, part: Arc::new(part) };
    let systems = [
        (Head, System::Cockpit, 1),
        (Head, System::Sensors, 2),
        (Head, System::LifeSupport, 2),
        (CenterTorso, System::Engine, 6),
        (CenterTorso, System::Gyro, 4),
    ];
    let limbs = [
        (LeftArm, Actuator::ARM),
        (RightArm, Actuator::ARM),
        (LeftLeg, Actuator::LEG),
        (RightLeg, Actuator::LEG),
    ];
    let systems = systems.into_iter().map(|(location, system, slots)| {
        mount(location, Part { system: Some(system), slots, ..Part::new(system.name()) })
    });
    let actuators = limbs.into_iter().flat_map(|(limb, actuators)| {
        actuators.map(|actuator| {
            mount(limb, Part { actuators: vec![actuator], ..Part::new(actuator.name()) })
        })
    });
    systems.chain(actuators).collect()
}

/// The chance that a weapon or blow that exposed a location crits it.
#[inline]
pub fn chance(settings: &Settings, structure_left: f64, multiplier: f64) -> Chance {
    let resolution = &settings.resolution;
    let (lost, least) = (1.0 - structure_left, resolution.min_crit_chance);
    let base = if lost > least { lost } else { least };
    Chance((base * multiplier * resolution.crit_multiplier).clamp(0.0, 1.0))
}

/// The slots of each location, before it grows to fit its equipment.
pub fn slots(settings: &Settings) -> ByLocation<i32> {
    settings.game.crit_slots.iter().copied().collect()
}

pub fn hits_to_destroy(settings: &Settings, part: &Part) -> u8 {
    let usual = match part.system {
        Some(System::Engine) => return part.slots.clamp(1, u8::MAX.into()) as u8,
        Some(System::Gyro | System::Sensors) => 2,
        _ if part.weapon.is_some() => settings.game.weapon_crits as u8,
        _ => 1,
    };
    part.crits.unwrap_or(usual).max(1)
}

/// A set of the sixteen actuators of a mech.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Actuators(u16);

impl Actuators {
    pub const ALL: Self = Self(u16::MAX);

    /// The set of one actuator; empty if that limb has no such actuator.
    #[inline]
    pub fn one(limb: Location, actuator: Actuator) -> Self {
        let in_leg = actuator as usize >= Actuator::ARM.len();
        let fits = if in_leg { limb.is_leg() } else { limb.is_arm() };
        Self(if fits { 1 << (Self::shift(limb) + actuator as usize % 4) } else { 0 })
    }

    #[inline]
    pub fn limb(limb: Location) -> Self {
        Self(if limb.is_arm() || limb.is_leg() { 0b1111 << Self::shift(limb) } else { 0 })
    }

    #[inline]
    fn shift(limb: Location) -> usize {
        (limb.index() - LeftArm.index()) * 4
    }

    #[inline]
    pub fn has(self, limb: Location, actuator: Actuator) -> bool {
        self.0 & Self::one(limb, actuator).0 != 0
    }

    #[inline]
    #[must_use]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    #[must_use]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Of destroyed actuators: what they add to `CBTBE_ActuatorDamage_Malus`.
    #[inline]
    pub fn piloting_malus(self) -> i32 {
        -((self.0 >> Self::shift(LeftLeg)).count_ones() as i32)
    }

    /// Of destroyed actuators: the to-hit modifier of weapons in that location.
    #[inline]
    pub fn aim_penalty(self, location: Location) -> i32 {
        if self.has(location, Actuator::Shoulder) {
            return 4;
        }
        i32::from(self.has(location, Actuator::UpperArm))
            + i32::from(self.has(location, Actuator::LowerArm))
    }
}
