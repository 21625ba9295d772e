//! A weapon as its own file gives it, before its modes, its ammunition and gear have their say.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{AmmoBin, Explosion, Metres, Special, Variation, limits, named_enum};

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
    /// Shots in a volley. Each uses one round.
    #[schemars(range(max = limits::SHOTS))]
    pub shots: u32,
    /// Projectiles in each shot.
    #[schemars(range(min = 1, max = limits::SHOTS))]
    pub projectiles: u32,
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
    /// The kind of those rounds.
    #[schemars(skip)]
    pub internal_kind: Variation,
    /// Rounds of further kinds that it carries itself.
    #[schemars(skip)]
    pub internal_bins: Vec<AmmoBin>,
    /// Ids of ammunition that it cannot fire.
    pub barred_ammunition: Vec<String>,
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
    /// Multiplies its damage to an overheated mech. Below 0 it is its own mech that must be overheated.
    #[schemars(range(min = -100, max = 100))]
    pub overheated_multiplier: f64,
    /// Gear's factor on these also scales what modes and ammunition add.
    pub gear_scales: Vec<Carried>,
    /// What a hit leaves is given for each hit, and not once for the volley.
    pub effects_per_hit: bool,
    #[serde(flatten)]
    pub special: Special,
    /// Unless one of them is its base, it can also fire in none.
    #[schemars(skip)]
    pub modes: Vec<Variation>,
}

impl Weapon {
    /// The one that it starts in comes first. That is none, unless a mode is marked.
    pub fn each_mode(&self) -> impl Iterator<Item = Option<&Variation>> {
        let base = self.modes.iter().rposition(|mode| mode.is_base);
        let others = self.modes.iter().enumerate().filter(move |it| Some(it.0) != base);
        [base.map(|base| &self.modes[base])].into_iter().chain(others.map(|it| Some(it.1)))
    }
}

named_enum! {
    /// What a hit carries. Damage includes that which pierces.
    pub enum Carried {
        Damage = "damage",
        Heat = "heat",
        Instability = "instability",
    }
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
            projectiles: 1,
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
            internal_kind: Variation::default(),
            internal_bins: Vec::new(),
            barred_ammunition: Vec::new(),
            clusters: false,
            indirect: false,
            fires_in_melee: false,
            after_blow: AfterBlow::Usual,
            through_armor: ThroughArmor::default(),
            per_round: Explosion::default(),
            self_knockdown: 0.0,
            self_instability: 0.0,
            overheated_multiplier: 1.0,
            gear_scales: Vec::new(),
            effects_per_hit: false,
            special: Special::default(),
            modes: Vec::new(),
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

impl ThroughArmor {
    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            multiplier: self.multiplier + other.multiplier,
            shards: self.shards + other.shards,
            thickness: self.thickness + other.thickness,
        }
    }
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
