//! The name, help and bounds of each setting.

use std::ops::RangeInclusive;

use super::{GROUPS, Kind, Settings, Value, ValueError};
use crate::{limits, named_enum};

pub(super) type Bounds = RangeInclusive<f64>;

pub(super) const ANY: Bounds = -limits::AMOUNT..=limits::AMOUNT;
pub(super) const POSITIVE: Bounds = 0.001..=limits::AMOUNT;
pub(super) const SHARE: Bounds = 0.0..=1.0;
/// What a check must reach. A bonus can pass one above 1, and nothing passes -1.
pub(super) const THRESHOLD: Bounds = -1.0..=100.0;
pub(super) const MODIFIER: Bounds = -100.0..=100.0;
pub(super) const FACTOR: Bounds = 0.0..=100.0;
pub(super) const PIPS: Bounds = 0.0..=50.0;
pub(super) const HEAT: Bounds = 0.0..=limits::HEAT as f64;
pub(super) const TONS: Bounds = 0.0..=limits::TONS;
pub(super) const METRES: Bounds = 0.0..=limits::METRES;
/// A cluster under one point would turn a fall into millions of rolls.
pub(super) const CLUSTER: Bounds = 1.0..=limits::AMOUNT;

named_enum! {
    /// Whose setting a key is: the first part of its name.
    pub enum Owner {
        Cbtbe = "CBTBE",
        SizeMatters = "SizeMatters",
        Game = "Game",
        Quirks = "Quirks",
        CustomAmmo = "CAC",
        AttackMod = "AIM",
        WeaponRealizer = "WeaponRealizer",
        Activatable = "CAE",
        Tweaks = "IRTweaks",
        ExpandedInitiative = "ExpandedInitiative",
        SkillInitiative = "SkillBasedInit",
        Panic = "PanicSystem",
        Injuries = "TisButAScratch",
    }
}

impl Owner {
    /// The key that switches its rules on, unless they always are.
    pub fn switch(self) -> Option<&'static Key> {
        let holder = match self {
            Self::AttackMod | Self::WeaponRealizer => Self::CustomAmmo,
            _ => self,
        };
        Key::named(&format!("{holder}.Enabled"))
    }
}

/// What a setting does in a duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Modelled,
    /// Logging, animation and the like, or a value that the mod never reads.
    NoEffect,
    /// It acts in the game but not here, so a run must say when it would have acted.
    NotModelled,
}

/// One named setting.
#[derive(Debug)]
pub struct Key {
    pub(super) name: &'static str,
    pub(super) help: &'static str,
    pub(super) kind: Kind,
    pub(super) bounds: Bounds,
    pub(super) role: Role,
    pub(super) read: fn(&Settings) -> Value,
    pub(super) write: fn(&mut Settings, &Value) -> Result<(), ValueError>,
}

impl Key {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        GROUPS.iter().copied().flatten()
    }

    /// The key of that name, whatever its case.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|key| key.name.eq_ignore_ascii_case(name))
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    pub fn help(&self) -> &'static str {
        self.help.trim_start()
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// What the number, or each number of a list or table, must lie within.
    pub fn bounds(&self) -> RangeInclusive<f64> {
        self.bounds.clone()
    }

    pub fn role(&self) -> Role {
        self.role
    }

    pub fn owner(&self) -> Owner {
        let prefix = self.name.split('.').next().unwrap_or_default();
        crate::Named::named(prefix).expect("every key begins with its owner")
    }

    pub fn get(&self, settings: &Settings) -> Value {
        (self.read)(settings)
    }

    /// Sets the value if it has the right type and lies within bounds.
    pub fn set(&self, settings: &mut Settings, value: &Value) -> Result<(), ValueError> {
        let outside = |number: &f64| !self.bounds.contains(number);
        if let Some(found) = value.numbers().into_iter().find(outside) {
            let (low, high) = self.bounds().into_inner();
            return Err(ValueError::OutOfBounds { found, low, high });
        }
        (self.write)(settings, value)
    }

    /// Gives `to` the value that this key has in `from`.
    pub fn copy(&self, from: &Settings, to: &mut Settings) {
        (self.write)(to, &self.get(from)).expect("a key accepts its own values");
    }
}
