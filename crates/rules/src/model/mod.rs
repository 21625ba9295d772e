//! The checked description of a fight: units, pilots, lances and the field.

mod critical_effects;
mod doctrine;
mod draw;
mod effect;
mod field;
mod gear;
mod location;
mod matchup;
mod part;
mod pilot;
mod population;
mod special;
mod stat;
mod unit;
mod variation;
mod weapon;
mod weighted;

pub use critical_effects::{CriticalEffect, CriticalEffects, Fatal};
pub use doctrine::{
    Behaviour, Doctrine, FireDoctrine, MoveDoctrine, Style, StyleDoctrine, TargetDoctrine,
};
pub use draw::{Candidate, Draw, DrawError};
pub use effect::{Clock, Effect, EffectTarget, Lasting, Operation, WeaponFilter, WeaponStat};
pub use field::{Biome, DesignMask, DesignMasks, Field, Ground, StickyEffect, Terrain};
pub use gear::{Aura, Blast, GearUse, Probe, Reach, Switch, When};
pub use location::{ByLocation, Location, Side};
pub use matchup::{Lance, Matchup, Member, Roster};
pub use part::{Actuator, AmmoBin, Case, Explosion, Part, System};
pub use pilot::{Pilot, PilotFile};
pub use population::{Bout, Difficulty, LANCE_SIZE, Lances, Population, Rosters, Sides};
pub use special::{Area, ByPips, Curve, Special};
pub use stat::{Stat, Stats};
pub use unit::{Drive, Mounted, Unit, UnitKind, WeightClass};
pub use variation::{Factors, RangeShift, Variation};
pub use weapon::{AfterBlow, Carried, Ranges, ThroughArmor, Weapon, WeaponCategory};
pub use weighted::Weighted;
