//! Every plain field of a scenario, with its bounds and its help.

use lancesim_rules::melee::Attack;
use lancesim_rules::{
    AmmoBin, Biome, Case, Chance, Doctrine, FireDoctrine, Heat, Metres, MoveDoctrine, Part, Pilot,
    TargetDoctrine, Tons, Unit, UnitKind, Weapon, WeaponCategory, WeightClass, limits,
};

use super::{Field, Fields, Typed};
use crate::bounds::{AMOUNT, Bounds, METRES};

const MODIFIER: Bounds = -100.0..=100.0;
const FACTOR: Bounds = 0.0..=100.0;
const SHARE: Bounds = 0.0..=1.0;
const SKILL: Bounds = 1.0..=limits::SKILL as f64;
const COUNT: Bounds = 0.0..=100.0;

macro_rules! fields {
    ($TABLE:ident of $Owner:ty {
        $(#[doc = $help:literal] $name:literal => $($path:ident).+: $Type:ty $(, in $bounds:expr)?;)+
    }) => {
        pub(crate) static $TABLE: Fields<$Owner> = Fields(&[$(Field {
            name: $name,
            help: $help.trim_ascii_start(),
            shape: || <$Type>::shape(fields!(@bounds $($bounds)?)),
            get: |owner| owner.$($path).+.value(),
            set: |owner, node| {
                owner.$($path).+ = <$Type>::read(node, fields!(@bounds $($bounds)?))?;
                Ok(())
            },
        }),+]);
    };
    (@bounds) => { AMOUNT };
    (@bounds $bounds:expr) => { $bounds };
}

/// Where a duel is fought, and for how long.
#[derive(Clone, Debug)]
pub(crate) struct Venue {
    pub(crate) field: lancesim_rules::Field,
    pub(crate) max_rounds: u32,
}

impl Default for Venue {
    fn default() -> Self {
        Self { field: Default::default(), max_rounds: 30 }
    }
}

fields!(VENUE of Venue {
    /// Rounds after which a duel is a draw.
    "max_rounds" => max_rounds: u32, in 1.0..=limits::ROUNDS as f64;
    /// Metres between the teams at the start; [low, high] draws one for each duel.
    "field.distance" => field.distance: [Metres; 2], in METRES;
    /// Metres along each side of the square field.
    "field.size" => field.size: Metres, in 1.0..=limits::METRES;
    /// Changes how well heat is sunk.
    "field.biome" => field.biome: Biome;
    /// Chance that a move ends in cover.
    "field.cover" => field.cover: Chance, in SHARE;
});

/// Who is in the cockpit, and how they fight.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crew {
    pub(crate) pilot: Pilot,
    pub(crate) doctrine: Doctrine,
}

fields!(CREW of Crew {
    /// Skill at ranged attacks.
    "pilot.gunnery" => pilot.gunnery: u8, in SKILL;
    /// Skill at melee and at staying upright.
    "pilot.piloting" => pilot.piloting: u8, in SKILL;
    /// Skill at heat checks, and health.
    "pilot.guts" => pilot.guts: u8, in SKILL;
    /// Skill at called shots and at short range.
    "pilot.tactics" => pilot.tactics: u8, in SKILL;
    /// What abilities add to the Guts modifier of the skill table.
    "pilot.guts_ability_bonus" => pilot.guts_ability_bonus: i32, in MODIFIER;
    /// What abilities add to the Piloting modifier of the skill table.
    "pilot.piloting_ability_bonus" => pilot.piloting_ability_bonus: i32, in MODIFIER;
    /// auto takes the move that scores best, close runs into melee, hold only turns.
    "doctrine.movement" => doctrine.movement: MoveDoctrine;
    /// auto keeps within the heat limit, all fires everything in range, none never attacks.
    "doctrine.fire" => doctrine.fire: FireDoctrine;
    /// best makes most progress toward a kill; or the nearest, or the weakest.
    "doctrine.target" => doctrine.target: TargetDoctrine;
    /// true, false, or a list of the melee attacks that it may make.
    "doctrine.melee" => doctrine.melee: Vec<Attack>;
    /// The most risk of a shutdown or an explosion that it fires into.
    "doctrine.acceptable_heat" => doctrine.acceptable_heat: Chance, in 0.0..=10.0;
    /// The most heat that it keeps, in place of the limit from acceptable_heat.
    "doctrine.heat_limit" => doctrine.heat_limit: Option<Heat>, in 0.0..=limits::HEAT as f64;
    /// Weight of the damage that it expects to take, against the damage that it deals.
    "doctrine.caution" => doctrine.caution: f64, in FACTOR;
    /// Damage that it gives up for each metre closer to its best range.
    "doctrine.pull" => doctrine.pull: f64, in FACTOR;
    /// Weight of the risk of shutting down or exploding when it picks a move.
    "doctrine.heat_caution" => doctrine.heat_caution: f64, in FACTOR;
    /// How much more it thinks damage is worth from a flank.
    "doctrine.flank_bonus" => doctrine.flank_bonus: f64, in FACTOR;
    /// How much more it thinks damage is worth from behind.
    "doctrine.rear_bonus" => doctrine.rear_bonus: f64, in FACTOR;
});

/// What the units of a drawn lance must be. An empty list asks for nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Wanted {
    pub(crate) count: Option<u32>,
    pub(crate) kind: Option<UnitKind>,
    pub(crate) class: Vec<WeightClass>,
    pub(crate) tons: Option<[Tons; 2]>,
    pub(crate) total_tons: Option<[Tons; 2]>,
    pub(crate) tags: Vec<String>,
    pub(crate) from: Vec<String>,
    pub(crate) except: Vec<String>,
}

fields!(DRAW of Wanted {
    /// Units drawn for each duel, with replacement.
    "draw.count" => count: Option<u32>, in 1.0..=limits::UNITS as f64;
    /// The kind of unit. Without it, mechs; or, with from, whatever that names.
    "draw.kind" => kind: Option<UnitKind>;
    /// A weight class, or a list of them.
    "draw.class" => class: Vec<WeightClass>;
    /// The tonnage of each unit, or [low, high].
    "draw.tons" => tons: Option<[Tons; 2]>, in 0.0..=limits::TONS;
    /// The tonnage of the whole lance, or [low, high]. Every such roster is equally likely.
    "draw.total_tons" => total_tons: Option<[Tons; 2]>, in 0.0..=limits::TONS * limits::UNITS as f64;
    /// Tags that each unit must have, all of them.
    "draw.tags" => tags: Vec<String>;
    /// The units to draw from, as names or patterns such as HBK-*.
    "draw.from" => from: Vec<String>;
    /// Units never drawn, as names or patterns.
    "draw.except" => except: Vec<String>;
});

fields!(WEAPON of Weapon {
    /// Damage of each shot.
    "damage" => damage: f64;
    /// Projectiles in a volley. Each uses one round.
    "shots" => shots: u32, in 1.0..=limits::SHOTS as f64;
    /// Heat to the attacker for the whole volley.
    "heat" => heat: f64;
    /// Instability of each shot.
    "instability" => instability: f64;
    /// Heat to the target for each shot.
    "heat_damage" => heat_damage: f64;
    /// To-hit modifier; negative is easier.
    "accuracy" => accuracy: f64, in MODIFIER;
    /// To-hit modifier when it also fired in the round before.
    "refire" => refire: f64, in MODIFIER;
    /// Multiplies the chance of a critical hit.
    "crit_multiplier" => crit_multiplier: f64, in FACTOR;
    /// Evasion pips that it ignores.
    "pips_ignored" => pips_ignored: f64, in COUNT;
    /// Metres within which it takes the minimum range penalty.
    "ranges.min" => ranges.min: Metres, in METRES;
    /// Metres at which short range ends.
    "ranges.short" => ranges.short: Metres, in METRES;
    /// Metres at which medium range ends.
    "ranges.medium" => ranges.medium: Metres, in METRES;
    /// Metres at which long range ends.
    "ranges.long" => ranges.long: Metres, in METRES;
    /// Metres from which it cannot fire.
    "ranges.max" => ranges.max: Metres, in METRES;
    /// The category of the bins that feed it, such as AC20, or none.
    "ammo" => ammo: Option<String>;
    /// Rounds that it carries itself and uses first.
    "internal_ammo" => internal_ammo: u32;
    /// Later hits gather around the first, as those of LRMs do.
    "clusters" => clusters: bool;
    /// It can fire after a melee blow.
    "fires_in_melee" => fires_in_melee: bool;
    /// To-hit modifier that a hit puts on the target's next activation.
    "impairs" => impairs: i32, in MODIFIER;
    /// What effects and damage reduction count it as.
    "category" => category: WeaponCategory;
    /// The game's Type, such as Laser, which effects can select.
    "family" => family: String;
    /// The game's WeaponSubType, such as MediumLaser, which effects can select.
    "subtype" => subtype: String;
    /// Tags, such as IgnoreSizeMatters.
    "tags" => tags: Vec<String>;
});

fields!(BIN of AmmoBin {
    /// Makes it a bin that feeds the weapons with the same ammo.
    "ammo" => category: String;
    /// Rounds in a full bin.
    "rounds" => rounds: u32;
    /// Damage that each round left adds to the bin's explosion.
    "per_round.damage" => per_round.damage: f64;
    /// Heat that each round left adds to the bin's explosion.
    "per_round.heat" => per_round.heat: f64;
    /// Instability that each round left adds to the bin's explosion.
    "per_round.instability" => per_round.instability: f64;
    /// Heat rolls a second time for volatile bins.
    "volatile" => volatile: bool;
    /// Scales its damage when heat picks the most damaging volatile bin.
    "volatile_weight" => volatile_weight: f64, in FACTOR;
});

fields!(CASE of Case {
    /// The most of an explosion that reaches structure, as with CASE II.
    "case.max_damage" => max_damage: Option<f64>;
    /// It protects the whole unit, not only where it is mounted.
    "case.all_locations" => all_locations: bool;
});

fields!(PART of Part {
    /// Critical slots that it fills.
    "slots" => slots: u16, in 0.0..=limits::SLOTS as f64;
    /// Critical hits that destroy it, where the usual number does not hold.
    "crits" => crits: Option<u8>, in 1.0..=100.0;
    /// Heat that it sinks in an activation.
    "dissipation" => dissipation: f64;
    /// The jump jets that it counts as.
    "jump_jets" => jump_jets: u8, in COUNT;
    /// Damage to structure when it is destroyed, as of a Gauss rifle.
    "explosion.damage" => explosion.damage: f64;
    /// Heat to its unit when it is destroyed.
    "explosion.heat" => explosion.heat: f64;
    /// Instability to its unit when it is destroyed.
    "explosion.instability" => explosion.instability: f64;
});

fields!(UNIT of Unit {
    /// Decides its locations and the rules that it follows.
    "kind" => kind: UnitKind;
    /// Its weight, which also sets its class.
    "tons" => tons: Tons, in 0.01..=limits::TONS;
    /// Decides its initiative.
    "class" => class: WeightClass;
    /// Tags, for draw and for a turret's tonnage.
    "tags" => tags: Vec<String>;
    /// Metres of a walk.
    "walk" => walk: Metres, in METRES;
    /// Metres of a vehicle's sprint. A mech's run comes from its walk.
    "sprint" => sprint: Metres, in METRES;
    /// Metres of a jump, in place of what its jets give.
    "jump" => jump: Option<Metres>, in METRES;
    /// The size of its stability bar.
    "stability" => stability: f64, in 1.0..=limits::AMOUNT;
    /// All the heat that it sinks in an activation, in place of the sum of its sinks.
    "dissipation" => dissipation: Option<f64>;
    /// It punches and swings with the left arm.
    "punches_with_left_arm" => punches_with_left_arm: bool;
});
