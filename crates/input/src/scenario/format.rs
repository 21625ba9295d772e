//! The tables of a scenario. Each doc comment on a field is its help, in editors and in `list keys`.
//!
//! A [`Node`] is read later, since keys can still change it; `with` gives its type for the schema.

use std::collections::BTreeMap;

use lancesim_rules::{Doctrine, Pilot, Ruleset, Tons, UnitKind, WeightClass, limits};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::field::FieldTable;
use super::population::PopulationTable;
use super::schema::{Or, SetTable};
use crate::armoury::format::{ItemTable, UnitTable, WeaponTable};
use crate::encounter;
use crate::tree::{Node, Whole};

/// The version of the format that this release writes, and the newest that it reads.
pub(super) const FORMAT: u32 = 1;
pub(super) const DUELS: u64 = 100_000;
pub(super) const SEED: u64 = 1;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct ScenarioTable {
    /// The version of the scenario format.
    #[schemars(with = "Whole<1, { FORMAT as i64 }>")]
    pub(super) format: Option<Node>,
    /// Its name in results. Default: the file's.
    pub(super) name: Option<String>,
    /// Duels of each variant.
    #[schemars(with = "Whole<1, { crate::limits::DUELS as i64 }>", extend("default" = DUELS))]
    pub(super) duels: Option<Whole<1, { crate::limits::DUELS as i64 }>>,
    /// Decides the dice.
    #[schemars(with = "u64", range(max = u64::MAX), extend("default" = SEED))]
    pub(super) seed: Option<u64>,
    /// Where the rules come from.
    pub(super) rules: RulesTable,
    #[schemars(with = "SetTable")]
    pub(super) set: Option<Node>,
    /// Who fights.
    #[schemars(with = "Vec<LanceTable>")]
    pub(super) lance: Vec<Node>,
    /// What `compare` plays beside the baseline.
    #[schemars(with = "Vec<VariantTable>")]
    pub(super) variant: Vec<Node>,
    /// Weapons to define, or to change everywhere.
    #[schemars(with = "BTreeMap<String, WeaponTable>")]
    pub(super) weapon: Option<Node>,
    /// Ammunition, heat sinks, CASE and other gear.
    #[schemars(with = "BTreeMap<String, ItemTable>")]
    pub(super) item: Option<Node>,
    /// Units to define, or to change everywhere.
    #[schemars(with = "BTreeMap<String, UnitTable>")]
    pub(super) unit: Option<Node>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct RulesTable {
    /// The mods' manuals or their code.
    pub(super) ruleset: Option<Ruleset>,
    /// The mod.json files of CBT Behaviors Enhanced and Size Matters.
    #[schemars(with = "Vec<String>")]
    pub(super) mods: Vec<Node>,
    /// Game and Mods folders; later ones patch earlier ones.
    #[schemars(with = "Vec<String>")]
    pub(super) data: Vec<Node>,
    /// Powers files.
    #[schemars(with = "Vec<String>")]
    pub(super) powers: Vec<Node>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct VariantTable {
    /// Its name in results.
    name: Option<String>,
    /// The mods' manuals or their code.
    pub(super) ruleset: Option<Ruleset>,
    /// Each replaces the baseline's mod.json of the same mod.
    #[schemars(with = "Vec<String>")]
    pub(super) mods: Vec<Node>,
    /// Folders that patch the baseline's.
    #[schemars(with = "Vec<String>")]
    pub(super) data: Vec<Node>,
    #[schemars(with = "SetTable")]
    pub(super) set: Option<Node>,
}

/// Where a duel is fought, and for how long.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub(super) struct Conditions {
    /// Rounds after which a duel is a draw.
    #[schemars(range(min = 1, max = limits::ROUNDS))]
    pub(super) max_rounds: u32,
    pub(super) field: FieldTable,
    pub(super) population: PopulationTable,
}

impl Default for Conditions {
    fn default() -> Self {
        Self {
            max_rounds: 30,
            field: FieldTable::default(),
            population: PopulationTable::default(),
        }
    }
}

#[derive(JsonSchema)]
#[expect(dead_code, reason = "a lance is read key by key")]
struct LanceTable {
    /// Its name in results and keys.
    name: String,
    /// Lances of one team are allies. Default: its own.
    team: String,
    /// The units that it fields.
    units: Vec<Or<String, UnitEntry>>,
    /// The id of a lance in the game's data, in place of units.
    lance: String,
    #[serde(flatten)]
    draw: DrawTable,
    /// The id of a pilot in the game's data, or a table of skills.
    pilot: Or<String, PilotTable>,
    doctrine: Doctrine,
    /// The powers that each of its units has.
    powers: Vec<String>,
    #[serde(flatten)]
    arrival: encounter::LanceTable,
}

/// An item of `units` with settings of its own.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct UnitEntry {
    /// The unit's variant, id or name.
    #[schemars(with = "String")]
    pub(super) unit: Node,
    /// Its name in results.
    pub(super) name: Option<String>,
    /// How many of it.
    pub(super) count: Option<Whole<1, { limits::UNITS as i64 }>>,
    /// The id of a pilot in the game's data, or a table of skills.
    #[schemars(with = "Option<Or<String, PilotTable>>")]
    pub(super) pilot: Option<Node>,
    #[schemars(with = "Option<Doctrine>")]
    pub(super) doctrine: Option<Node>,
    /// Powers, by name.
    #[schemars(with = "Option<Vec<String>>")]
    pub(super) powers: Option<Node>,
}

#[derive(JsonSchema)]
#[expect(dead_code, reason = "a pilot is read key by key")]
struct PilotTable {
    /// The id of a pilot in the game's data, whose skills the rest change.
    base: String,
    #[serde(flatten)]
    skills: Pilot,
}

/// Who is in the cockpit, and how they fight.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Crew {
    pub(super) pilot: Pilot,
    pub(super) doctrine: Doctrine,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub(super) struct DrawTable {
    pub(super) draw: DrawFilter,
}

/// What the units of a drawn lance must be. An empty list asks for nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(super) struct DrawFilter {
    /// Units drawn for each duel, with replacement.
    #[schemars(range(min = 1, max = limits::UNITS))]
    pub(super) count: Option<u32>,
    /// The kind of unit. Without it, mechs; or, with from, whatever that names.
    pub(super) kind: Option<UnitKind>,
    /// A weight class, or a list of them.
    pub(super) class: Vec<WeightClass>,
    /// The tonnage of each unit, or [low, high].
    pub(super) tons: Option<[Tons; 2]>,
    /// The tonnage of the whole lance, or [low, high]. Every such roster is equally likely.
    #[schemars(inner(range(max = limits::TONS * limits::UNITS as f64)))]
    pub(super) total_tons: Option<[Tons; 2]>,
    /// Tags that each unit must have, all of them.
    pub(super) tags: Vec<String>,
    /// The units to draw from, as names or patterns such as HBK-*.
    pub(super) from: Vec<String>,
    /// Units never drawn, as names or patterns.
    pub(super) except: Vec<String>,
}
