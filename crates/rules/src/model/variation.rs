//! A weapon's mode, or a kind of ammunition: what it changes in the weapon's own numbers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Special, ThroughArmor, WeaponStat, limits};

/// Each field is also a key of a mode and of a bin's `ammunition`, with its doc comment as help.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Variation {
    #[schemars(skip)]
    pub id: String,
    /// What a replay calls it.
    pub name: String,
    /// A weapon starts in the last of its modes that has this.
    pub is_base: bool,
    /// Added to the damage of each shot.
    #[schemars(range(min = -limits::AMOUNT))]
    pub damage: f64,
    /// Added to the shots in a volley.
    #[schemars(range(min = -limits::AMOUNT))]
    pub shots: f64,
    /// Added to the projectiles in each shot.
    #[schemars(range(min = -limits::AMOUNT))]
    pub projectiles: f64,
    /// Added to the heat of the volley.
    #[schemars(range(min = -limits::AMOUNT))]
    pub heat: f64,
    /// Added to the instability of each shot.
    #[schemars(range(min = -limits::AMOUNT))]
    pub instability: f64,
    /// Added to the heat to the target for each shot.
    #[schemars(range(min = -limits::AMOUNT))]
    pub heat_damage: f64,
    /// Added to the to-hit modifier.
    #[schemars(range(min = -limits::AMOUNT))]
    pub accuracy: f64,
    /// Added to the refire modifier.
    #[schemars(range(min = -limits::AMOUNT))]
    pub refire: f64,
    /// Added to the multiplier of the chance of a critical hit.
    #[schemars(range(min = -limits::AMOUNT))]
    pub crit_multiplier: f64,
    /// Added to the evasion pips that it ignores.
    #[schemars(range(min = -limits::AMOUNT))]
    pub pips_ignored: f64,
    pub ranges: RangeShift,
    pub multiply: Factors,
    pub through_armor: ThroughArmor,
    /// The category of the bins that feed this mode, in place of the weapon's.
    pub ammo: Option<String>,
    /// Later hits gather around the first. None leaves it to the weapon.
    pub clusters: Option<bool>,
    /// It can fire over a hill. None leaves it to the weapon.
    pub indirect: Option<bool>,
    #[serde(flatten)]
    pub special: Special,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RangeShift {
    /// Metres added to minimum range.
    #[schemars(range(min = -limits::AMOUNT))]
    pub min: f64,
    /// Metres added to short range.
    #[schemars(range(min = -limits::AMOUNT))]
    pub short: f64,
    /// Metres added to medium range.
    #[schemars(range(min = -limits::AMOUNT))]
    pub medium: f64,
    /// Metres added to long range.
    #[schemars(range(min = -limits::AMOUNT))]
    pub long: f64,
    /// Metres added to the longest range.
    #[schemars(range(min = -limits::AMOUNT))]
    pub max: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Factors {
    /// Multiplies the weapon's damage, with what is added.
    #[schemars(range(max = 1000))]
    pub damage: f64,
    /// Multiplies the weapon's piercing damage, with what is added.
    #[schemars(range(max = 1000))]
    pub piercing: f64,
    /// Multiplies the weapon's heat to the target, with what is added.
    #[schemars(range(max = 1000))]
    pub heat_damage: f64,
    /// Multiplies the weapon's instability, with what is added.
    #[schemars(range(max = 1000))]
    pub instability: f64,
    /// Multiplies the weapon's shots, with what is added.
    #[schemars(range(max = 1000))]
    pub shots: f64,
    /// Multiplies the weapon's own heat, with what is added.
    #[schemars(range(max = 1000))]
    pub heat: f64,
}

impl Default for Factors {
    fn default() -> Self {
        Self {
            damage: 1.0,
            piercing: 1.0,
            heat_damage: 1.0,
            instability: 1.0,
            shots: 1.0,
            heat: 1.0,
        }
    }
}

impl Variation {
    /// The id of the mode that a weapon has if its file gives it no starting one.
    pub const BASE: &str = "BASE";

    /// One that changes nothing.
    pub fn named(id: impl Into<String>) -> Self {
        let id = id.into();
        Self { name: id.clone(), id, ..Self::default() }
    }

    /// Whether it changes nothing.
    pub fn is_plain(&self) -> bool {
        *self
            == Self {
                id: self.id.clone(),
                name: self.name.clone(),
                is_base: self.is_base,
                ..Self::default()
            }
    }

    /// Whether one volley can mix their rounds. Plain rounds with no id pass for any plain ones.
    pub fn is_same_kind(&self, other: &Self) -> bool {
        let is_nameless = self.id.is_empty() || other.id.is_empty();
        (is_nameless || self.id == other.id)
            && (self == other || self.is_plain() && other.is_plain())
    }

    /// By its id or its name, whatever the case.
    pub fn is_called(&self, name: &str) -> bool {
        [&self.id, &self.name].iter().any(|own| own.eq_ignore_ascii_case(name))
    }

    /// What it adds to a stat, and what it then multiplies that by.
    pub fn change(&self, stat: WeaponStat) -> (f64, f64) {
        use WeaponStat::*;
        let (ranges, times) = (self.ranges, self.multiply);
        match stat {
            Damage => (self.damage, times.damage),
            Piercing => (self.special.piercing, times.piercing),
            HeatDamage => (self.heat_damage, times.heat_damage),
            Instability => (self.instability, times.instability),
            Shots => (self.shots, times.shots),
            Heat => (self.heat, times.heat),
            Projectiles => (self.projectiles, 1.0),
            Accuracy => (self.accuracy, 1.0),
            Refire => (self.refire, 1.0),
            CritMultiplier => (self.crit_multiplier, 1.0),
            PipsIgnored => (self.pips_ignored, 1.0),
            MinRange => (ranges.min, 1.0),
            ShortRange => (ranges.short, 1.0),
            MediumRange => (ranges.medium, 1.0),
            LongRange => (ranges.long, 1.0),
            MaxRange => (ranges.max, 1.0),
            Clustering => (self.special.clustering, 1.0),
            JamChance => (self.special.jam_chance, 1.0),
            JamFactor => (0.0, 1.0),
        }
    }

    /// Lays an attachment's mode over this one.
    pub fn add(&mut self, upper: &Self) {
        self.damage += upper.damage;
        self.shots += upper.shots;
        self.projectiles += upper.projectiles;
        self.heat += upper.heat;
        self.instability += upper.instability;
        self.heat_damage += upper.heat_damage;
        self.accuracy += upper.accuracy;
        self.refire += upper.refire;
        self.crit_multiplier += upper.crit_multiplier;
        self.pips_ignored += upper.pips_ignored;
        self.ranges.min += upper.ranges.min;
        self.ranges.short += upper.ranges.short;
        self.ranges.medium += upper.ranges.medium;
        self.ranges.long += upper.ranges.long;
        self.ranges.max += upper.ranges.max;
        self.multiply.damage *= upper.multiply.damage;
        self.multiply.piercing *= upper.multiply.piercing;
        self.multiply.heat_damage *= upper.multiply.heat_damage;
        self.multiply.instability *= upper.multiply.instability;
        self.multiply.shots *= upper.multiply.shots;
        self.multiply.heat *= upper.multiply.heat;
        self.through_armor = self.through_armor.plus(upper.through_armor);
        self.ammo = upper.ammo.clone().or(self.ammo.take());
        self.clusters = upper.clusters.or(self.clusters);
        self.indirect = upper.indirect.or(self.indirect);
        self.special.add(&upper.special);
        self.name.clone_from(&upper.name);
    }
}
