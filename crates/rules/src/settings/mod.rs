//! Every setting that a duel reads, and the keys that name them.

#[macro_use]
mod group;

mod cbtbe;
mod game;
mod heat_table;
mod key;
mod melee;
mod quirks;
mod size_matters;
mod value;

pub use cbtbe::*;
pub use game::*;
pub use heat_table::HeatTable;
pub use key::{Key, Owner, Role};
pub use melee::*;
pub use quirks::Quirks;
pub use size_matters::SizeMatters;
pub use value::{Kind, Value, ValueError};

use crate::named_enum;

named_enum! {
    /// A set of defaults and quirks.
    pub enum Ruleset {
        /// What the mods' manuals say.
        Documented = "documented",
        /// What the mods' code does.
        Shipped = "shipped",
    }
}

/// Which default a setting starts from.
#[derive(Clone, Copy, PartialEq)]
enum Defaults {
    Documented,
    Shipped,
    /// What a mod's code uses for a key that its `mod.json` leaves out.
    Fallback,
}

macro_rules! settings {
    ($($field:ident: $Group:ident,)+) => {
        /// The rules in force. Change them through a [`Key`], which checks the value.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Settings {
            pub ruleset: Ruleset,
            $(pub $field: $Group,)+
        }

        impl Settings {
            fn from_defaults(ruleset: Ruleset, defaults: Defaults) -> Self {
                Self { ruleset, $($field: $Group::new(defaults),)+ }
            }
        }

        static GROUPS: &[&[Key]] = &[$($Group::KEYS),+];
    };
}

settings! {
    cbtbe: Cbtbe,
    categories: Categories,
    heat: HeatSettings,
    melee: Melee,
    charge: Charge,
    dfa: Dfa,
    kick: Kick,
    physical_weapon: PhysicalWeapon,
    punch: Punch,
    movement: Movement,
    piloting: Piloting,
    size: SizeMatters,
    game: Game,
    phases: Phases,
    game_heat: GameHeat,
    to_hit: ToHit,
    visibility: Visibility,
    resolution: Resolution,
    multipliers: Multipliers,
    hit_tables: HitTables,
    game_piloting: GamePiloting,
    game_movement: GameMovement,
    quirks: Quirks,
}

impl Settings {
    /// The defaults of a ruleset.
    pub fn new(ruleset: Ruleset) -> Self {
        let defaults = match ruleset {
            Ruleset::Documented => Defaults::Documented,
            Ruleset::Shipped => Defaults::Shipped,
        };
        Self::from_defaults(ruleset, defaults)
    }

    /// Gives one mod's keys the values that its code starts from before it reads a `mod.json`.
    pub fn fall_back(&mut self, owner: Owner) {
        let fallback = Self::from_defaults(self.ruleset, Defaults::Fallback);
        for key in Key::all().filter(|key| key.owner() == owner) {
            key.copy(&fallback, self);
        }
    }
}
