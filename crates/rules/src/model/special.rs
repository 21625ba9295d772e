//! What CustomAmmoCategories lets a weapon, each of its modes and its ammunition all say.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Lasting, Metres, limits, named_enum};

/// Declares [`Special`], with the rule by which each field of two layers combines.
macro_rules! special {
    (
        added { $($(#[$sum_meta:meta])* $sum:ident,)+ }
        added_chances { $($(#[$chance_meta:meta])* $chance:ident,)+ }
        multiplied { $($(#[$product_meta:meta])* $product:ident,)+ }
        replaced { $($(#[$first_meta:meta])* $first:ident: $First:ty,)+ }
    ) => {
        /// Each field is also a key of a weapon, a mode and ammunition, with its doc comment as help.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        pub struct Special {
            $($(#[$sum_meta])* #[schemars(range(min = -limits::AMOUNT))] pub $sum: f64,)+
            $($(#[$chance_meta])* #[schemars(range(min = -1, max = 1))] pub $chance: f64,)+
            $($(#[$product_meta])* #[schemars(range(max = 1000))] pub $product: f64,)+
            $($(#[$first_meta])* pub $first: Option<$First>,)+
            /// The Gunnery above which it jams less, and below which more. None is 5.
            pub jam_gunnery: Option<f64>,
            /// Its area damage spares its own unit, and friends that carry the part of this id.
            pub spares: Option<String>,
            /// Powers of the attacker's pips, by which its numbers are multiplied if it has any.
            pub by_pips: ByPips,
            /// By a tag of the target: a to-hit modifier.
            #[schemars(skip)]
            pub accuracy_by_tag: BTreeMap<String, f64>,
            /// What a hit leaves on its target.
            #[schemars(skip)]
            pub on_hit: Vec<Lasting>,
        }

        impl Default for Special {
            fn default() -> Self {
                Self {
                    $($sum: 0.0,)+ $($chance: 0.0,)+ $($product: 1.0,)+ $($first: None,)+
                    jam_gunnery: None,
                    spares: None,
                    by_pips: ByPips::default(),
                    accuracy_by_tag: BTreeMap::new(),
                    on_hit: Vec::new(),
                }
            }
        }

        impl Special {
            /// Lays another over this one.
            pub fn add(&mut self, upper: &Self) {
                $(self.$sum += upper.$sum;)+
                $(self.$chance += upper.$chance;)+
                $(self.$product *= upper.$product;)+
                $(self.$first = upper.$first.or(self.$first);)+
                self.jam_gunnery = self.jam_gunnery.or(upper.jam_gunnery);
                self.spares = upper.spares.clone().or(self.spares.take());
                self.by_pips.add(upper.by_pips);
                for (tag, modifier) in &upper.accuracy_by_tag {
                    *self.accuracy_by_tag.entry(tag.clone()).or_default() += modifier;
                }
                self.on_hit.extend_from_slice(&upper.on_hit);
            }
        }
    };
}

special! {
    added {
        /// To-hit modifier of every shot but those over a hill.
        direct_accuracy,
        /// Metres within which it cannot fire.
        forbidden_range,
        /// Damage of each shot that goes straight to structure, besides the rest.
        piercing,
        /// How much more its later hits gather on the location of the first, if it clusters.
        clustering,
        /// Metres around the target within which each projectile picks a unit, friends included.
        spread,
        /// The most by which its damage strays, either way.
        variance,
        /// Below 1, the share of its damage that is left at its longest range. Above 1, its factor at medium range. 0 is off.
        falloff,
        /// Activations that it must skip after firing.
        cooldown,
        /// The damage of an anti-missile hit. 0 counts as 1.
        ams_damage,
        /// The anti-missile damage that destroys one of its missiles. 0 counts as 1.
        missile_health,
        /// Anti-missile fire takes the missiles with most of this first.
        missile_priority,
        /// Metres by which a miss lands off, at the least.
        least_miss,
        /// Metres by which a miss lands off, at the most.
        most_miss,
        /// The heat that its fire gives a unit that ends a move there.
        fire_heat,
        /// The rounds for which its fire burns.
        fire_rounds,
        /// Metres that its fire reaches past the patch where it lands.
        fire_radius,
    }
    added_chances {
        /// The chance to jam after a volley.
        jam_chance,
        /// What each point of Gunnery under jam_gunnery adds to that chance.
        jam_per_gunnery,
        /// The chance of an anti-missile shot to hit. A missile's own is added to it.
        ams_chance,
        /// The chance that a projectile sets the ground alight.
        fire_chance,
    }
    multiplied {
        /// Multiplies its damage to armour.
        armor_multiplier,
        /// Multiplies its damage to structure.
        structure_multiplier,
        /// The shots that one round gives.
        shots_per_round,
        /// The share of jams that do harm, where jams do.
        harmful_jams,
        /// Multiplies the chance of anti-missile fire to hit its missiles.
        missile_exposure,
        /// The share of a shell's amounts that is left if it cannot burst.
        unburst_share,
    }
    replaced {
        /// A shot's projectiles roll one by one, and share its amounts. None is true.
        pellets: bool,
        /// Each pellet carries the whole shot's amounts.
        whole_pellets: bool,
        /// Projectiles roll one by one with the whole shot's amounts, even without pellets.
        projectiles_roll: bool,
        /// One roll decides whether all its projectiles hit.
        one_roll: bool,
        /// Projectiles that would miss are not fired, and cost no rounds or heat.
        streak: bool,
        /// A shot bursts into its projectiles on the way.
        shells: bool,
        /// Metres that a shell must fly before it can burst. None is 30.
        burst_after: Metres,
        /// Metres around the target over which a burst shell spreads.
        burst_radius: Metres,
        /// Its damage grows with range, from minimum to medium, instead of falling.
        falloff_reversed: bool,
        /// The shape of its fall-off. None is quadratic.
        falloff_curve: Curve,
        /// Metres at which its fall-off starts.
        falloff_start: Metres,
        /// Metres at which its fall-off ends.
        falloff_end: Metres,
        /// Fall-off, variance and overheating change its damage. None is true.
        varies_damage: bool,
        /// They change its heat to the target.
        varies_heat: bool,
        /// They change its instability.
        varies_instability: bool,
        /// Cover does not guard against it.
        ignores_cover: bool,
        /// It cannot fire at a flying unit.
        spares_fliers: bool,
        /// A jam is a critical hit on it instead.
        jam_damages: bool,
        /// A jam destroys it instead.
        jam_destroys: bool,
        /// A jam never clears.
        jam_lasts: bool,
        /// It shoots at missiles that are fired at its unit, and makes no attacks.
        ams: bool,
        /// It shoots at those fired at friends too.
        guards_friends: bool,
        /// It has its shots for each attack, and not for each round.
        ams_every_attack: bool,
        /// Its projectiles are missiles. None goes by its category.
        is_missile: bool,
        /// Anti-missile fire cannot hit them.
        ams_immune: bool,
        /// A hit sets the ground alight too, and not only a miss.
        fire_on_hit: bool,
        /// What each projectile does around where it lands.
        area: Area,
    }
}

impl Special {
    pub fn is_ams(&self) -> bool {
        self.ams == Some(true) || self.guards_friends == Some(true)
    }

    /// The area, if it has one that reaches anywhere.
    pub fn bursts_over(&self) -> Option<Area> {
        self.area.filter(|area| area.range.0 > 0.0)
    }

    pub fn lights_fires(&self) -> bool {
        self.fire_chance > 0.0 && self.fire_heat > 0.0 && self.fire_rounds >= 1.0
    }
}

named_enum! {
    /// How a share from 0 to 1 is bent.
    pub enum Curve {
        Linear = "linear",
        Quadratic = "quadratic",
        Cubic = "cubic",
        SquareRoot = "square_root",
    }
}

impl Curve {
    pub fn of(self, share: f64) -> f64 {
        match self {
            Self::Linear => share,
            Self::Quadratic => share * share,
            Self::Cubic => share * share * share,
            Self::SquareRoot => share.sqrt(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Area {
    /// Metres at which nothing is left of it. 0 is no area.
    pub range: Metres,
    /// Damage at its middle. With this and its heat at 0, the shot's own go to the area instead.
    pub damage: f64,
    /// Heat at its middle.
    pub heat: f64,
    /// Instability at its middle.
    pub instability: f64,
    /// How it thins with distance. None is linear.
    pub curve: Option<Curve>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ByPips {
    /// The power of the attacker's pips that multiplies its damage.
    #[schemars(range(min = -4, max = 4))]
    pub damage: f64,
    /// The power of the attacker's pips that multiplies its own heat.
    #[schemars(range(min = -4, max = 4))]
    pub heat: f64,
    /// The power of the attacker's pips that multiplies its heat to the target.
    #[schemars(range(min = -4, max = 4))]
    pub heat_damage: f64,
    /// The power of the attacker's pips that multiplies its instability.
    #[schemars(range(min = -4, max = 4))]
    pub instability: f64,
}

impl ByPips {
    fn add(&mut self, other: Self) {
        self.damage += other.damage;
        self.heat += other.heat;
        self.heat_damage += other.heat_damage;
        self.instability += other.instability;
    }
}
