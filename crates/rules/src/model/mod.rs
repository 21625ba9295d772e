//! The checked description of a fight: units, pilots, lances and the field.

mod critical_effects;
mod doctrine;
mod draw;
mod effect;
mod field;
mod location;
mod matchup;
mod part;
mod pilot;
mod stat;
mod unit;

pub use critical_effects::{CriticalEffect, CriticalEffects, Fatal};
pub use doctrine::{
    Behaviour, Doctrine, FireDoctrine, MoveDoctrine, Style, StyleDoctrine, TargetDoctrine,
};
pub use draw::{Candidate, Draw, DrawError};
pub use effect::{Effect, EffectTarget, Operation, WeaponFilter, WeaponStat};
pub use field::{Biome, DesignMask, DesignMasks, Field, Ground, StickyEffect, Terrain};
pub use location::{ByLocation, Location, Side};
pub use matchup::{Lance, Matchup, Member, Roster};
pub use part::{
    Actuator, AfterBlow, AmmoBin, Case, Explosion, Part, Ranges, System, ThroughArmor, Weapon,
    WeaponCategory,
};
pub use pilot::{Pilot, PilotFile};
pub use stat::{Stat, Stats};
pub use unit::{Drive, Mounted, Unit, UnitKind, WeightClass};
