//! The checked description of a fight: units, pilots, lances and the field.

mod doctrine;
mod draw;
mod effect;
mod location;
mod matchup;
mod part;
mod pilot;
mod stat;
mod unit;

pub use doctrine::{Doctrine, FireDoctrine, MoveDoctrine, TargetDoctrine};
pub use draw::{Candidate, Draw, DrawError};
pub use effect::{Effect, EffectTarget, Operation, WeaponFilter, WeaponStat};
pub use location::{ByLocation, Location, Side};
pub use matchup::{Biome, Field, Lance, Matchup, Member, Roster};
pub use part::{Actuator, AmmoBin, Case, Explosion, Part, Ranges, System, Weapon, WeaponCategory};
pub use pilot::Pilot;
pub use stat::{Stat, Stats};
pub use unit::{Mounted, Unit, UnitKind, WeightClass};
