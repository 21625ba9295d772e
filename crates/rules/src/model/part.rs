//! Anything mounted on a unit: weapons, ammunition, heat sinks, actuators, the engine.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{CriticalEffects, Effect, Metres, limits, named_enum};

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
    pub critical_effects: Option<Arc<CriticalEffects>>,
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
            critical_effects: None,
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

/// Each field is also a field of `[weapon.NAME]` and a key, with its doc comment as help.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Weapon {
    /// What effects and damage reduction count it as.
    pub category: WeaponCategory,
    /// The game's Type, such as Laser, which effects can select.
    pub family: String,
    /// The game's WeaponSubType, such as MediumLaser, which effects can select.
    pub subtype: String,
    /// Tags, such as IgnoreSizeMatters.
    pub tags: Vec<String>,
    /// Damage of each shot.
    pub damage: f64,
    /// Projectiles in a volley. Each uses one round.
    #[schemars(range(min = 1, max = limits::SHOTS))]
    pub shots: u32,
    /// Heat to the attacker for the whole volley.
    pub heat: f64,
    /// Instability of each shot.
    pub instability: f64,
    /// Heat to the target for each shot.
    pub heat_damage: f64,
    /// To-hit modifier; negative is easier.
    #[schemars(range(min = -100, max = 100))]
    pub accuracy: f64,
    /// To-hit modifier when it also fired in the round before.
    #[schemars(range(min = -100, max = 100))]
    pub refire: f64,
    /// Multiplies the chance of a critical hit.
    #[schemars(range(max = 100))]
    pub crit_multiplier: f64,
    /// Evasion pips that it ignores.
    #[schemars(range(max = 100))]
    pub pips_ignored: f64,
    #[schemars(skip)]
    pub ranges: Ranges,
    /// The category of the bins that feed it, such as AC20, or none.
    pub ammo: Option<String>,
    /// Rounds that it carries itself and uses first.
    pub internal_ammo: u32,
    /// Later hits gather around the first, as those of LRMs do.
    pub clusters: bool,
    /// It can fire over a hill at a target that a friend sees.
    pub indirect: bool,
    /// It can fire after a melee blow.
    pub fires_in_melee: bool,
    /// The blows that it then fires after: usual goes by where it is mounted.
    pub after_blow: AfterBlow,
    #[schemars(skip)]
    pub through_armor: ThroughArmor,
    /// What each round of its next volley adds to its own explosion.
    #[schemars(skip)]
    pub per_round: Explosion,
    /// Chance that firing it fells its own mech, under IRTweaks.
    #[schemars(range(max = 100))]
    pub self_knockdown: f64,
    /// Instability that firing it gives its own mech, under IRTweaks.
    pub self_instability: f64,
    /// To-hit modifier that a hit puts on the target's next activation, as a PPC does.
    #[schemars(range(min = -100, max = 100))]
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
            after_blow: AfterBlow::Usual,
            through_armor: ThroughArmor::default(),
            per_round: Explosion::default(),
            self_knockdown: 0.0,
            self_instability: 0.0,
            impairs: 0,
        }
    }
}

named_enum! {
    /// Which melee attacks a weapon can follow.
    pub enum AfterBlow {
        /// A kick unless it is in a leg, and a blow of an arm unless it is in one.
        Usual = "usual",
        /// Any, a charge and death from above included.
        Always = "always",
        /// It is held in the hands.
        NotArms = "not_arms",
        /// A punch too, though it is in an arm.
        AlsoPunch = "also_punch",
    }
}

/// How a weapon causes critical hits where armour is left, under CustomAmmoCategories.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ThroughArmor {
    /// Multiplies the chance of a critical hit through armour. Above 0, even a hit that armour stops rolls.
    #[schemars(range(max = 100))]
    pub multiplier: f64,
    /// How much that chance grows with the share of armour lost.
    #[schemars(range(max = 100))]
    pub shards: f64,
    /// The armour at which that chance has fallen to nothing. 0 is no limit.
    pub thickness: f64,
}

/// Each band ends just short of its distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ranges {
    /// Metres within which it takes the minimum range penalty.
    pub min: Metres,
    /// Metres at which short range ends.
    pub short: Metres,
    /// Metres at which medium range ends.
    pub medium: Metres,
    /// Metres at which long range ends.
    pub long: Metres,
    /// Metres from which it cannot fire.
    pub max: Metres,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AmmoBin {
    /// Makes it a bin that feeds the weapons with the same ammo, whatever its case.
    #[serde(rename = "ammo")]
    pub category: String,
    /// Rounds in a full bin.
    pub rounds: u32,
    /// What each round left adds to the bin's explosion.
    #[schemars(skip)]
    pub per_round: Explosion,
    /// Heat rolls a second time for volatile bins.
    pub volatile: bool,
    /// Scales its damage when heat picks the most damaging volatile bin. Usually 1.
    #[schemars(range(max = 100))]
    pub volatile_weight: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Explosion {
    /// An explosion's damage to structure.
    pub damage: f64,
    /// An explosion's heat to its unit.
    pub heat: f64,
    /// An explosion's instability to its unit.
    pub instability: f64,
}

/// Stops an explosion at the location that it protects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Case {
    /// The most of an explosion that reaches structure, as with CASE II.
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
