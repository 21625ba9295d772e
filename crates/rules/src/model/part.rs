//! Anything mounted on a unit: weapons, ammunition, heat sinks, actuators, the engine.

use crate::{Effect, Metres, named_enum};

/// One piece of equipment. A part can be several things at once, as a Gauss rifle is a weapon that explodes.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// The game's id, or the scenario's.
    pub id: String,
    /// What a replay calls it.
    pub name: String,
    /// Critical slots that it fills.
    pub slots: u16,
    /// Critical hits that destroy it, where the usual number does not hold.
    pub crits: Option<u8>,
    pub weapon: Option<Weapon>,
    pub ammo: Option<AmmoBin>,
    /// Heat that it sinks in an activation.
    pub dissipation: f64,
    pub jump_jets: u8,
    pub system: Option<System>,
    /// The actuators that it serves as.
    pub actuators: Vec<Actuator>,
    pub case: Option<Case>,
    /// What it does when a critical hit or heat destroys it, besides what its rounds do.
    pub explosion: Explosion,
    /// These last until the part is destroyed.
    pub effects: Vec<Effect>,
    /// What it does in the game but not here, each in a few words.
    pub unmodelled: Vec<String>,
}

impl Part {
    /// A part of one slot that does nothing.
    pub fn new(id: impl Into<String>) -> Self {
        let id = id.into();
        Self {
            name: id.clone(),
            id,
            slots: 1,
            crits: None,
            weapon: None,
            ammo: None,
            dissipation: 0.0,
            jump_jets: 0,
            system: None,
            actuators: Vec::new(),
            case: None,
            explosion: Explosion::default(),
            effects: Vec::new(),
            unmodelled: Vec::new(),
        }
    }
}

named_enum! {
    pub enum WeaponCategory {
        Ballistic = "ballistic",
        Energy = "energy",
        Missile = "missile",
        /// The game's `AntiPersonnel`.
        Support = "support",
    }
}

/// Damage, instability and heat damage are for each shot, and each shot uses one round.
#[derive(Clone, Debug, PartialEq)]
pub struct Weapon {
    pub category: WeaponCategory,
    /// The game's `Type`, such as `Laser`.
    pub family: String,
    /// The game's `WeaponSubType`, such as `MediumLaser`.
    pub subtype: String,
    pub tags: Vec<String>,
    pub damage: f64,
    pub shots: u32,
    /// Heat to the attacker for the whole volley.
    pub heat: f64,
    pub instability: f64,
    /// Heat to the target.
    pub heat_damage: f64,
    /// To-hit modifier; negative is easier.
    pub accuracy: f64,
    /// To-hit modifier when it also fired in the round before.
    pub refire: f64,
    pub crit_multiplier: f64,
    pub pips_ignored: f64,
    pub ranges: Ranges,
    /// The category of the bins that feed it.
    pub ammo: Option<String>,
    /// Rounds that it carries itself and uses first.
    pub internal_ammo: u32,
    /// Later hits gather around the first, as those of LRMs do.
    pub clusters: bool,
    /// It can fire over a hill at a target that a friend sees.
    pub indirect: bool,
    /// It can fire after a melee blow.
    pub fires_in_melee: bool,
    /// To-hit modifier that a hit puts on the target's next activation, as a PPC does.
    pub impairs: i32,
}

impl Default for Weapon {
    /// One harmless shot with no range.
    fn default() -> Self {
        Self {
            category: WeaponCategory::Energy,
            family: String::new(),
            subtype: String::new(),
            tags: Vec::new(),
            damage: 0.0,
            shots: 1,
            heat: 0.0,
            instability: 0.0,
            heat_damage: 0.0,
            accuracy: 0.0,
            refire: 0.0,
            crit_multiplier: 1.0,
            pips_ignored: 0.0,
            ranges: Ranges::default(),
            ammo: None,
            internal_ammo: 0,
            clusters: false,
            indirect: false,
            fires_in_melee: false,
            impairs: 0,
        }
    }
}

/// Each band ends just short of its distance.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ranges {
    pub min: Metres,
    pub short: Metres,
    pub medium: Metres,
    pub long: Metres,
    pub max: Metres,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AmmoBin {
    /// Matches a weapon's `ammo`, whatever its case.
    pub category: String,
    pub rounds: u32,
    /// What each round left adds to the bin's explosion.
    pub per_round: Explosion,
    /// Heat rolls a second time for volatile bins.
    pub volatile: bool,
    /// Scales its damage when heat picks the most damaging volatile bin. Usually 1.
    pub volatile_weight: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Explosion {
    pub damage: f64,
    pub heat: f64,
    pub instability: f64,
}

/// Stops an explosion at the location that it protects.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Case {
    /// The most that reaches structure, as with CASE II.
    pub max_damage: Option<f64>,
    /// It protects the whole unit, not only where it is mounted.
    pub all_locations: bool,
}

named_enum! {
    /// A part whose critical hits have rules of their own.
    pub enum System {
        /// Each slot can take a hit, and all of a mech's engine parts share one count.
        Engine = "engine",
        Gyro = "gyro",
        Cockpit = "cockpit",
        Sensors = "sensors",
        LifeSupport = "life support",
    }
}

named_enum! {
    pub enum Actuator {
        Shoulder = "shoulder",
        UpperArm = "upper arm actuator",
        LowerArm = "lower arm actuator",
        Hand = "hand actuator",
        Hip = "hip",
        UpperLeg = "upper leg actuator",
        LowerLeg = "lower leg actuator",
        Foot = "foot actuator",
    }
}

impl Actuator {
    pub const ARM: [Self; 4] = [Self::Shoulder, Self::UpperArm, Self::LowerArm, Self::Hand];
    pub const LEG: [Self; 4] = [Self::Hip, Self::UpperLeg, Self::LowerLeg, Self::Foot];
}
