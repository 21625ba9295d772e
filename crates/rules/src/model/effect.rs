//! How gear and powers change a unit's numbers.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Location, Stat, Weapon, WeaponCategory, limits, named_enum};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub target: EffectTarget,
    pub operation: Operation,
    pub value: f64,
}

impl Effect {
    /// An effect on one of the unit's own stats.
    pub fn on(stat: Stat, operation: Operation, value: f64) -> Self {
        Self { target: EffectTarget::Unit(stat), operation, value }
    }
}

/// Such as `DamagePerShot x 1.2 for ballistic weapons`.
impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = (self.value * 1e6).round() / 1e6;
        let change = match self.operation {
            Operation::Add => format!("{value:+}"),
            Operation::Multiply => format!("x {value}"),
            Operation::Subtract => format!("{:+}", 0.0 - value),
            Operation::Divide => format!("/ {value}"),
            Operation::Set => format!("= {value}"),
        };
        match &self.target {
            EffectTarget::Unit(stat @ Stat::WeaponTable) => {
                let table = ["standard", "punch", "kick"]
                    .into_iter()
                    .find(|it| stat.word(it) == Some(value));
                write!(f, "{stat} {}", table.map_or(change, |table| format!("= {table}")))
            }
            EffectTarget::Unit(stat) => write!(f, "{stat} {change}"),
            EffectTarget::Weapons(
                WeaponFilter { category, family, subtype, ammo, location },
                stat,
            ) => {
                let category = category.map(|it| it.to_string());
                let sorts = [&category, family, subtype, ammo].into_iter().flatten();
                let sorts: String = sorts.map(|sort| format!("{sort} ")).collect();
                let place = location.map(|it| format!(" in {it}")).unwrap_or_default();
                write!(f, "{stat} {change} for {sorts}weapons{place}")
            }
        }
    }
}

/// Effects that are put on a unit for a time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Lasting {
    /// Effects of one name share their limit. It starts as the name of the first stat.
    pub name: String,
    #[schemars(skip)]
    pub effects: Vec<Effect>,
    /// How many of the clock's steps it lasts.
    #[schemars(range(min = 1, max = limits::ROUNDS))]
    pub duration: u32,
    /// What its duration counts.
    pub clock: Clock,
    /// The most of its name that a unit bears, of which a further one replaces the oldest. 0 is no limit.
    #[schemars(range(max = 1000))]
    pub stacks: u32,
}

impl Default for Lasting {
    fn default() -> Self {
        let (name, effects) = Default::default();
        Self { name, effects, duration: 1, clock: Clock::Activations, stacks: 1 }
    }
}

named_enum! {
    pub enum Clock {
        /// Of the unit that bears it.
        Activations = "activations",
        AttackersActivations = "attackers_activations",
        Rounds = "rounds",
        Moves = "moves",
        /// It never ends.
        None = "endless",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum EffectTarget {
    Unit(Stat),
    Weapons(WeaponFilter, WeaponStat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operation {
    Add,
    Multiply,
    Subtract,
    Divide,
    Set,
}

impl Operation {
    #[inline]
    pub fn apply(self, current: f64, value: f64) -> f64 {
        match self {
            Self::Add => current + value,
            Self::Multiply => current * value,
            Self::Subtract => current - value,
            Self::Divide => current / value,
            Self::Set => value,
        }
    }

    #[inline]
    pub fn is_sum(self) -> bool {
        matches!(self, Self::Add | Self::Subtract)
    }

    /// A number after these changes. If they are `sorted`, those between one `Set` and the next go
    /// in the order of this enum, as under MechEngineer.
    #[inline]
    pub fn fold(start: f64, changes: impl Iterator<Item = (Self, f64)>, sorted: bool) -> f64 {
        const UNCHANGED: [f64; 4] = [0.0, 1.0, 0.0, 1.0];
        // Stacked effects could otherwise reach infinity.
        let bounded = |value: f64| value.clamp(-limits::AMOUNT, limits::AMOUNT);
        if !sorted {
            return changes.fold(start, |now, (operation, by)| bounded(operation.apply(now, by)));
        }
        let (start, [added, times, less, over]) =
            changes.fold((start, UNCHANGED), |(start, mut all), (operation, by)| {
                let Some(total) = all.get_mut(operation as usize) else { return (by, UNCHANGED) };
                *total = bounded(if operation.is_sum() { *total + by } else { *total * by });
                (start, all)
            });
        bounded(((start + added) * times - less) / if over == 0.0 { 1.0 } else { over })
    }
}

/// The weapons that meet every condition given. The default is all of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WeaponFilter {
    pub category: Option<WeaponCategory>,
    pub family: Option<String>,
    pub subtype: Option<String>,
    pub ammo: Option<String>,
    pub location: Option<Location>,
}

impl WeaponFilter {
    pub fn matches(&self, weapon: &Weapon, location: Location) -> bool {
        let fits = |wanted: &Option<String>, found: &str| {
            wanted.as_ref().is_none_or(|wanted| wanted.eq_ignore_ascii_case(found))
        };
        self.category.is_none_or(|wanted| wanted == weapon.category)
            && self.location.is_none_or(|wanted| wanted == location)
            && fits(&self.family, &weapon.family)
            && fits(&self.subtype, &weapon.subtype)
            && fits(&self.ammo, weapon.ammo.as_deref().unwrap_or_default())
    }
}

named_enum! {
    /// A weapon's number, by the game's name.
    pub enum WeaponStat {
        Damage = "DamagePerShot",
        Shots = "ShotsWhenFired",
        Heat = "HeatGenerated",
        Instability = "Instability",
        HeatDamage = "HeatDamagePerShot",
        Accuracy = "AccuracyModifier",
        Refire = "RefireModifier",
        CritMultiplier = "CriticalChanceMultiplier",
        PipsIgnored = "EvasivePipsIgnored",
        MinRange = "MinRange",
        ShortRange = "ShortRange",
        MediumRange = "MediumRange",
        LongRange = "LongRange",
        MaxRange = "MaxRange",
        Projectiles = "ProjectilesPerShot",
        Piercing = "StructureDamage",
        Clustering = "ClusteringModifier",
        JamChance = "CACFlatJammingChance",
        JamFactor = "CACModJammingChance",
    }
}
