//! What a scenario's baseline was, as far as a reader of the results needs to know.

use std::collections::BTreeMap;

use lancesim_input::{Difference, Scenario};
use lancesim_rules::settings::{Key, Kind, Value};
use lancesim_rules::{Ruleset, Settings};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub name: String,
    #[serde(with = "super::json::by_name")]
    pub ruleset: Ruleset,
    /// Nobody chose the ruleset.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ruleset_is_default: bool,
    pub seed: u64,
    /// Asked of each variant. A case's tally says how many were played.
    pub duels: u64,
    pub max_rounds: u32,
    pub lances: Vec<LanceSetup>,
    /// What follows `lancesim replay` to load this baseline, without `--duel`.
    pub replay: Vec<String>,
    /// Each heat table's key, with the lowest heat at which it acts.
    pub heat_thresholds: Vec<(String, i32)>,
    /// The settings that differ from the ruleset's defaults.
    pub changed: Vec<Change>,
    /// Every setting, by its key.
    pub settings: serde_json::Map<String, serde_json::Value>,
    /// If it has a population: the difficulties that its duels draw, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub population: Option<Vec<u32>>,
    /// By label: what a page calls each unit that has a fuller name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub titles: BTreeMap<String, String>,
    /// The most rows of drawn units that are kept, over all variants.
    #[serde(default)]
    pub unit_rows: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LanceSetup {
    pub name: String,
    pub team: String,
    /// Units that take the field at the start.
    pub size: usize,
    /// Whether each duel draws its own roster.
    pub drawn: bool,
    /// The units that can appear in it.
    #[serde(default)]
    pub units: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub key: String,
    pub from: String,
    pub to: String,
}

impl Setup {
    /// Enough for one run of two lances that draw from 2,000 units.
    pub const UNIT_ROWS: u64 = 4_000;

    /// The rows that its drawn lances need for their units, in one variant.
    pub fn drawn_units(&self) -> usize {
        self.lances.iter().filter(|lance| lance.drawn).map(|lance| lance.units).sum()
    }

    /// What a page calls the unit with this label.
    pub fn title<'a>(&'a self, label: &'a str) -> &'a str {
        self.titles.get(label).map_or(label, String::as_str)
    }

    pub fn new(scenario: &Scenario, seed: u64, duels: u64) -> Self {
        let baseline = scenario.baseline();
        let (matchup, settings) = (&baseline.matchup, &baseline.matchup.settings);
        let lances = matchup.lances.iter().map(|lance| LanceSetup {
            name: lance.name.clone(),
            team: matchup.teams[lance.team].clone(),
            size: lance.roster.size(),
            drawn: lance.roster.is_drawn(),
            units: lance.labels().count(),
        });
        let sides = matchup.population.as_ref().and_then(|it| it.sides.as_ref());
        let members = matchup.lances.iter().flat_map(|lance| &lance.members);
        let titles = members.map(|it| (it.label.clone(), it.title()));
        let stored = |key: &Key| (key.name().to_owned(), serde_json::json!(key.get(settings)));
        Self {
            name: scenario.name().to_owned(),
            ruleset: settings.ruleset,
            ruleset_is_default: baseline.ruleset_is_default,
            seed,
            duels,
            max_rounds: matchup.max_rounds,
            lances: lances.collect(),
            replay: Vec::new(),
            heat_thresholds: Key::all().filter_map(|key| heat_threshold(key, settings)).collect(),
            changed: baseline.changed_settings().into_iter().map(Change::from).collect(),
            settings: Key::all().map(stored).collect(),
            population: sides.map(|sides| sides.lances.levels()),
            titles: titles.filter(|(label, title)| label != title).collect(),
            unit_rows: Self::UNIT_ROWS,
        }
    }
}

impl From<Difference> for Change {
    fn from(Difference { key, from, to, .. }: Difference) -> Self {
        Self { key, from: from.to_string(), to: to.to_string() }
    }
}

fn heat_threshold(key: &Key, settings: &Settings) -> Option<(String, i32)> {
    let (Kind::HeatChances | Kind::HeatSteps, Value::Table(rows)) = (key.kind(), key.get(settings))
    else {
        return None;
    };
    let (heat, _) = rows.iter().find(|(_, effect)| *effect != 0.0)?;
    Some((key.name().to_owned(), heat.parse().ok()?))
}
