//! What a part does besides bearing on its own unit for as long as it works.
//!
//! Each field is also a key of `[item.NAME]` and `[weapon.NAME]`, with its doc comment as help.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Area, Chance, Effect, Heat, Lasting, Location, Metres, Settings, Stat, hit, limits, named_enum,
};

/// Effects on other units, which come and go as they move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Aura {
    /// Auras of one name share their limit. It starts as the name of the first stat.
    pub name: String,
    #[schemars(skip)]
    pub effects: Vec<Effect>,
    /// Metres from its carrier. An aura for the lance has no limit.
    pub range: Metres,
    /// Whom it reaches.
    pub reaches: Reach,
    /// Its carrier counts as a friend.
    pub includes_carrier: bool,
    /// The state of its part's switch in which it works.
    pub when: When,
    /// The most of its name that a unit bears. 0 is no limit.
    #[schemars(range(max = 1000))]
    pub stacks: u32,
    /// Stats that must be above 0 on the unit that it reaches.
    #[schemars(with = "Vec<String>")]
    pub needs: Vec<Stat>,
    /// Stats that must be above 0 on its carrier.
    #[schemars(with = "Vec<String>")]
    pub carrier_needs: Vec<Stat>,
}

impl Default for Aura {
    fn default() -> Self {
        Self {
            name: String::new(),
            effects: Vec::new(),
            range: Metres(0.0),
            reaches: Reach::Friends,
            includes_carrier: false,
            when: When::Always,
            stacks: 1,
            needs: Vec::new(),
            carrier_needs: Vec::new(),
        }
    }
}

named_enum! {
    pub enum Reach {
        Friends = "friends",
        Foes = "foes",
        /// Its carrier included.
        Lance = "lance",
    }
}

named_enum! {
    pub enum When {
        Always = "always",
        On = "on",
        Off = "off",
    }
}

/// Gear that is switched on and off, and can fail.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Switch {
    /// These hold while it is on. With charges, each lasts its own time instead.
    #[schemars(skip)]
    pub on: Vec<Lasting>,
    /// These hold while it is off.
    #[schemars(skip)]
    pub off: Vec<Effect>,
    /// It is on from the start.
    pub starts_on: bool,
    /// Its pilot can switch it.
    pub manual: bool,
    /// A fall switches it off.
    pub off_on_fall: bool,
    /// What the game's AI switches it on for. With none, that AI leaves it alone.
    pub game_uses: Vec<GearUse>,
    /// It comes on at this heat, after sinking.
    pub on_at_heat: Option<Heat>,
    /// It goes off below this heat, after sinking.
    pub off_below_heat: Option<Heat>,
    /// It comes on at this share of the overheat level, in place of on_at_heat.
    pub on_at_overheat: Option<f64>,
    /// It goes off below this share of the overheat level, in place of off_below_heat.
    pub off_below_overheat: Option<f64>,
    /// It comes on when an attack heats its unit by more than this.
    pub on_incoming_heat: Option<Heat>,
    /// The times that it can be used. It is then never on, and its effects last their duration.
    pub charges: Option<u32>,
    /// The least chance that it fails.
    pub fail_chance: Chance,
    /// What each round on adds to that chance, and each round off takes from it.
    pub fail_per_round: Chance,
    /// What each switching on adds to that chance.
    pub fail_per_use: Chance,
    /// What each point of Piloting under fail_piloting adds to that chance.
    pub fail_per_piloting: Chance,
    /// The Piloting above which it fails less, and below which more.
    pub fail_piloting: f64,
    /// The rounds that it must have been on before it can fail after a move.
    #[schemars(range(max = limits::ROUNDS))]
    pub safe_rounds: u32,
    /// It rolls as an activation ends, and not after the move.
    pub fails_at_end: bool,
    /// The share of failures that do harm.
    pub harmful_failures: Chance,
    /// The locations that a failure damages.
    pub fail_locations: Vec<Location>,
    /// What a failure does to the structure of each of them.
    pub fail_structure: f64,
    /// What a failure does to the armour of each of them.
    pub fail_armor: f64,
    /// Each of them also takes two critical hits.
    pub fail_crits: bool,
    /// A failure is a critical hit on one part among these locations.
    pub fail_crit_among: Vec<Location>,
    /// A failure is a critical hit on the part itself.
    pub fail_crits_itself: bool,
    /// The instability of a failure.
    pub fail_instability: f64,
}

impl Default for Switch {
    fn default() -> Self {
        Self {
            on: Vec::new(),
            off: Vec::new(),
            starts_on: false,
            manual: true,
            off_on_fall: false,
            game_uses: Vec::new(),
            on_at_heat: None,
            off_below_heat: None,
            on_at_overheat: None,
            off_below_overheat: None,
            on_incoming_heat: None,
            charges: None,
            fail_chance: Chance::NEVER,
            fail_per_round: Chance::NEVER,
            fail_per_use: Chance::NEVER,
            fail_per_piloting: Chance::NEVER,
            fail_piloting: 5.0,
            safe_rounds: 0,
            fails_at_end: false,
            harmful_failures: Chance::ALWAYS,
            fail_locations: Vec::new(),
            fail_structure: 0.0,
            fail_armor: 0.0,
            fail_crits: false,
            fail_crit_among: Vec::new(),
            fail_crits_itself: false,
            fail_instability: 0.0,
        }
    }
}

impl Switch {
    /// `stored` is what its rounds on and its uses have built up.
    pub fn failure(&self, stored: f64, piloting: i32) -> Chance {
        let of_pilot = (self.fail_piloting - f64::from(piloting)) * self.fail_per_piloting.0;
        Chance((stored.max(self.fail_chance.0) + of_pilot).clamp(0.0, 1.0))
    }

    /// What is stored after one more round.
    pub fn stored_after_round(&self, stored: f64, is_on: bool) -> f64 {
        let change = if is_on { self.fail_per_round.0 } else { -self.fail_per_round.0 };
        (stored.max(self.fail_chance.0) + change).max(self.fail_chance.0)
    }

    /// What is stored after it is switched on.
    pub fn stored_after_use(&self, stored: f64) -> f64 {
        stored.max(self.fail_chance.0) + self.fail_per_use.0
    }

    /// Whether it is on at this heat, after sinking.
    pub fn is_on_at(&self, settings: &Settings, heat: Heat, was_on: bool) -> bool {
        let (share, least) = match was_on {
            true => (self.off_below_overheat, self.off_below_heat),
            false => (self.on_at_overheat, self.on_at_heat),
        };
        let by_share = share.map(|share| share * hit::overheated_above(settings));
        by_share.or(least.map(|it| it.0.into())).map_or(was_on, |least| f64::from(heat.0) >= least)
    }

    /// Whether anything can switch it on, once it is off.
    pub fn can_come_on(&self) -> bool {
        self.manual
            || self.on_at_overheat.is_some()
            || self.on_at_heat.or(self.on_incoming_heat).is_some()
    }

    /// Whether anything but its pilot can switch it off.
    pub fn can_go_off(&self) -> bool {
        let chances = [self.fail_chance, self.fail_per_round, self.fail_per_piloting];
        chances.iter().any(|chance| chance.0 > 0.0)
            || self.off_on_fall
            || self.charges.is_some()
            || self.off_below_heat.is_some()
            || self.off_below_overheat.is_some()
    }

    pub fn can_do_harm(&self) -> bool {
        let in_locations = self.fail_structure + self.fail_armor > 0.0 || self.fail_crits;
        in_locations && !self.fail_locations.is_empty()
            || !self.fail_crit_among.is_empty()
            || self.fail_crits_itself
            || self.fail_instability > 0.0
    }
}

named_enum! {
    /// By the tags `cae_ai_*`.
    pub enum GearUse {
        Cool = "cool",
        Speed = "speed",
        Offence = "offence",
        Defence = "defence",
    }
}

/// An active probe, whose ping takes the place of an attack.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Probe {
    /// Metres within which a ping strips the evasion of foes and spoils their aim.
    pub range: Metres,
    /// The heat of a ping.
    pub heat: Heat,
    /// Rounds from one ping to the next.
    #[schemars(range(max = limits::ROUNDS))]
    pub cooldown: u32,
}

impl Default for Probe {
    /// The range of the base game's, as BattleTech Advanced describes it. The rest is assumed.
    fn default() -> Self {
        Self { range: Metres(250.0), heat: Heat(30), cooldown: 4 }
    }
}

/// What a part does to the units around its own when it is destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Blast {
    /// The chance that it goes off.
    pub chance: Chance,
    /// The unit's EngineExplode stats replace its numbers, where they are above 0.
    pub by_stats: bool,
    #[serde(flatten)]
    pub area: Area,
}

impl Default for Blast {
    fn default() -> Self {
        Self { chance: Chance::ALWAYS, by_stats: false, area: Area::default() }
    }
}
