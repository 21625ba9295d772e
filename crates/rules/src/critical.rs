//! Critical hits: their chance, the slots that they land on, and what they break.

use std::sync::Arc;

use crate::Location::{self, *};
use crate::{Actuator, ByLocation, Chance, Mounted, Named, Part, Settings, System, ThroughArmor};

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

/// Whether each hit rolls, as under CustomAmmoCategories, and not each weapon once for a location.
#[inline]
pub fn is_by_hit(settings: &Settings) -> bool {
    settings.custom_ammo.enabled & settings.custom_ammo.crits_by_hit
}

/// The chance of a critical hit on a location with no armour, and this share of its structure left.
#[inline]
pub fn chance(settings: &Settings, structure_left: f64, multiplier: f64) -> Chance {
    let resolution = &settings.resolution;
    let least = if settings.custom_ammo.enabled {
        settings.attack_mod.least_crit
    } else {
        resolution.min_crit_chance
    };
    let lost = 1.0 - structure_left;
    let base = if lost > least { lost } else { least };
    Chance((base * multiplier * resolution.crit_multiplier).clamp(0.0, 1.0))
}

/// The same for a hit that meets armour: so much, of so much at the start.
#[inline]
pub fn chance_through_armor(
    settings: &Settings,
    structure_left: f64,
    [armor, full_armor]: [f64; 2],
    weapon: &ThroughArmor,
) -> Chance {
    let base = (1.0 - structure_left).max(settings.custom_ammo.least_crit_through_armor);
    let shards = 1.0 + (1.0 - armor / full_armor) * weapon.shards;
    let thinness = if weapon.thickness > 0.0 { 1.0 - armor / weapon.thickness } else { 1.0 };
    let multiplier = if weapon.multiplier > 0.0 { weapon.multiplier } else { 1.0 };
    Chance((base * shards * thinness * multiplier).clamp(0.0, 1.0))
}

/// The slots of each location, before it grows to fit its equipment.
pub fn slots(settings: &Settings) -> ByLocation<i32> {
    settings.game.crit_slots.iter().copied().collect()
}

/// A part of a group can take a hit in each slot. It is the group's count that destroys it.
pub fn hits_to_destroy(settings: &Settings, part: &Part) -> u8 {
    if let Some(own) = &part.critical_effects {
        let hits =
            if own.group.is_some() { usize::from(part.slots) + 1 } else { own.hits_to_destroy() };
        return hits.min(u8::MAX.into()) as u8;
    }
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
