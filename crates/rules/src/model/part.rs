//! Anything mounted on a unit: weapons, ammunition, heat sinks, actuators, the engine.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Aura, Blast, CriticalEffects, Effect, Probe, Switch, Variation, Weapon, named_enum};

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
    pub auras: Vec<Aura>,
    pub switch: Option<Switch>,
    pub probe: Option<Probe>,
    pub blast: Option<Blast>,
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
            auras: Vec::new(),
            switch: None,
            probe: None,
            blast: None,
            unmodelled: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AmmoBin {
    /// Makes it a bin that feeds the weapons with the same ammo, whatever its case.
    #[serde(rename = "ammo")]
    pub category: String,
    /// Rounds in a full bin.
    pub rounds: u32,
    /// What its rounds change in the weapon that fires them.
    #[schemars(skip)]
    pub ammunition: Variation,
    /// What each round left adds to the bin's explosion.
    #[schemars(skip)]
    pub per_round: Explosion,
    /// Heat rolls a second time for volatile bins.
    pub volatile: bool,
    /// Scales its damage when heat picks the most damaging volatile bin. Usually 1.
    #[schemars(range(max = 100))]
    pub volatile_weight: f64,
}

impl AmmoBin {
    /// Of plain rounds that do not explode.
    pub fn new(category: impl Into<String>, rounds: u32) -> Self {
        Self {
            category: category.into(),
            rounds,
            ammunition: Variation::default(),
            per_round: Explosion::default(),
            volatile: false,
            volatile_weight: 1.0,
        }
    }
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
