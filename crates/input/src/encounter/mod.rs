//! Encounters: a scenario's own triggers and objectives, and Mission Control's contract builds.
//!
//! Both are read by one builder, in two passes, so that anything can name anything else.

mod builder;
mod check;
mod contract;
mod declare;
mod fields;
mod files;
mod keys;
mod lances;
mod lint;
mod map;
mod objectives;
mod objects;
mod results;
mod schema;
mod script;
mod teams;
mod triggers;

use std::sync::Arc;

use lancesim_rules::{Matchup, Unit};

pub use check::{check, check_text, is_build, is_contract};
pub(crate) use files::Files;
pub(crate) use keys::{child, owns_key};
pub(crate) use schema::{LanceTable, Tables};

use self::builder::Builder;
use self::contract::Contract;
use self::script::Script;
use self::teams::Teams;
use crate::tree::Node;
use crate::{Result, Warnings};

/// The fields of a scenario that describe an encounter.
pub(crate) const FIELDS: &[&str] =
    &["contract", "encounter", "trigger", "objective", "region", "dialogue", "chunk", "spawner"];
/// Those of a `[[lance]]`.
pub(crate) const LANCE_FIELDS: &[&str] = &["late", "arrives", "tags", "position", "orders"];

/// A contract has several stages, and long marches between them.
const CONTRACT_ROUNDS: u32 = 100;

/// A scenario, and what is needed to read the encounter in it.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) root: &'a Node,
    /// Keys that [`owns_key`] accepts, split at their dots, with their values.
    pub(crate) overrides: &'a [(Vec<String>, Node)],
    pub(crate) max_rounds_given: bool,
    /// Finds a unit by name.
    pub(crate) unit: &'a dyn Fn(&str) -> Result<Arc<Unit>>,
    pub(crate) files: &'a Files,
}

/// Whether a scenario describes an encounter rather than a plain duel.
pub(crate) fn is_present(root: &Node) -> bool {
    let has_any = |node: &Node, keys: &[&str]| keys.iter().any(|key| node.get(key).is_some());
    let lances = root.get("lance").map(Node::list).unwrap_or_default();
    has_any(root, FIELDS) || lances.iter().any(|lance| has_any(lance, LANCE_FIELDS))
}

/// Gives a matchup its scenario's encounter, if it has one. That can add teams and a lance of
/// buildings, and it puts allied lances in one team.
pub(crate) fn attach(
    matchup: &mut Matchup,
    request: Request,
    warnings: &mut Warnings,
) -> Result<()> {
    if request.overrides.is_empty() && !is_present(request.root) {
        return Ok(());
    }
    // A script reads alike in TOML and in Mission Control's JSON, which has numbers in quotes.
    let mut tree = request.root.clone();
    tree.allow_quoted_values();
    for (key, value) in request.overrides {
        keys::set(&mut tree, key, value, &matchup.lances)
            .map_err(|error| error.at(&value.name_place()))?;
    }
    let contract = Contract::load(&tree, request.files, warnings)?;
    let script_files = script_files(&tree, request.files)?;
    let lance_tables = lances::tables(&tree, &matchup.lances);

    let root = tree.fields()?;
    let settings = root.get("encounter").map(Node::fields).transpose()?;
    let mut lances = matchup.lances.clone();
    let mut teams = match &contract {
        Some(_) => lances::take_sides(&mut lances, &root, warnings)?,
        None => Teams::of_scenario(matchup.teams.clone(), lances.first().map_or(0, |it| it.team)),
    };
    if let Some(settings) = &settings {
        teams.read_relations(settings)?;
    }
    teams.ensure_rival(root.value)?;

    let mut builder = Builder::new(teams, &lances);
    let mut script = Script::default();
    if let Some(contract) = &contract {
        script.add_build(&contract.build, &mut builder)?;
    }
    script.add_lists(&root, &mut builder)?;
    for file in &script_files {
        script.add_file(file, &mut builder)?;
    }
    script.add_lances(&lance_tables, contract.is_some(), &builder)?;
    builder.register(&script.objects)?;
    if let Some(contract) = &contract {
        contract.switch_chunks(&script.objects, &mut builder)?;
    }
    script.define(&mut builder)?;
    if let Some(contract) = &contract {
        contract.assign_lances(&mut builder)?;
        if !request.max_rounds_given {
            matchup.max_rounds = CONTRACT_ROUNDS;
        }
    }

    let building = settings.as_ref().and_then(|settings| settings.get("building"));
    settings.iter().try_for_each(|settings| settings.finish(warnings))?;
    lances::install(builder, matchup, building, request, warnings)
}

/// The JSON files that `encounter.file` names.
fn script_files(scenario: &Node, files: &Files) -> Result<Vec<Node>> {
    let Some(settings) = scenario.get("encounter") else { return Ok(Vec::new()) };
    let read = |name: &Node| Node::json(&files.read(&[name.path()?], name)?);
    settings.fields()?.list("file")?.iter().map(read).collect()
}
