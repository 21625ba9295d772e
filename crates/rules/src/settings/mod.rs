//! Every setting that a duel reads, and the keys that name them.

#[macro_use]
mod group;

mod cbtbe;
mod custom_ammo;
mod game;
mod heat_table;
mod initiative;
mod injuries;
mod key;
mod lists;
mod melee;
mod panic;
mod quirks;
mod size_matters;
mod tweaks;
mod value;

pub use cbtbe::*;
pub use custom_ammo::*;
pub use game::*;
pub use heat_table::HeatTable;
pub use initiative::*;
pub use injuries::Injuries;
pub use key::{Key, Owner, Role};
pub use lists::Lists;
pub use melee::*;
pub use panic::Panic;
pub use quirks::Quirks;
pub use size_matters::SizeMatters;
pub use tweaks::Tweaks;
pub use value::{Kind, Value, ValueError};

use std::sync::Arc;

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
            pub lists: Arc<Lists>,
            $(pub $field: $Group,)+
        }

        impl Settings {
            fn from_defaults(ruleset: Ruleset, defaults: Defaults) -> Self {
                Self { ruleset, lists: Arc::default(), $($field: $Group::new(defaults),)+ }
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
    custom_ammo: CustomAmmo,
    area_damage: AreaDamage,
    attack_mod: AttackMod,
    realizer: WeaponRealizer,
    activatable: Activatable,
    tweaks: Tweaks,
    expanded_initiative: ExpandedInitiative,
    skill_initiative: SkillInitiative,
    panic: Panic,
    injuries: Injuries,
    quirks: Quirks,
}

/// The starts of the keys that act on whatever part has the feature, with their mod on or off.
const FOLLOW_THE_PARTS: [&str; 7] = [
    "CAC.AMS",
    "CAC.AoECanCrit",
    "CAC.DefaultAoEDamageMult.",
    "CAE.AI",
    "CAE.C3NetworkEncounterTags",
    "WeaponRealizer.overheatModifier",
    "WeaponRealizer.standardDeviation",
];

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

    /// Switches on the rules of a mod that the data has.
    pub fn enable(&mut self, owner: Owner) {
        if let Some(switch) = owner.switch() {
            switch.set(self, &Value::Bool(true)).expect("a switch takes true");
        }
    }

    /// The key that makes this one do nothing, by replacing it or by switching its mod off.
    pub fn overruling(&self, key: &Key) -> Option<&'static Key> {
        let is_off = |switch: &&Key| switch.get(self) == Value::Bool(false);
        let replaced_by = match key.name() {
            "Game.HitChanceStep" if self.custom_ammo.enabled => "AIM.HitChanceStep",
            "Game.ResolutionConstants.MinCritChance" if self.custom_ammo.enabled => {
                "AIM.CritChanceMin"
            }
            "Game.CritSlots" if crate::critical::is_by_hit(self) => "CAC.AdvancedCirtProcessing",
            "CAC.ExternalHeatLimit" if self.quirks.heat_cap_ignored => "Quirks.heat_cap_ignored",
            name if name.starts_with("Game.Phase.") && self.skill_initiative.enabled => {
                "SkillBasedInit.Enabled"
            }
            name if name.starts_with("Game.Phase.") && self.expanded_initiative.enabled => {
                "ExpandedInitiative.Enabled"
            }
            name if FOLLOW_THE_PARTS.iter().any(|start| name.starts_with(start)) => return None,
            name => return key.owner().switch().filter(is_off).filter(|it| it.name() != name),
        };
        Key::named(replaced_by)
    }
}
