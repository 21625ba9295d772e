//! `lancesim check` on a build, a map or a file of triggers.

use std::path::Path;

use lancesim_rules::encounter::{Encounter, State};

use super::builder::Builder;
use super::contract::{COMMON, maps_in};
use super::files::{file_name, is_json};
use super::script::Script;
use super::teams::Teams;
use super::{lint, map};
use crate::tree::{Dialect, Node};
use crate::words::counted;
use crate::{Diagnostic, Result, Source, Warnings};

fn mentions(source: &Source, key: &str) -> bool {
    source.text().contains(&format!("\"{key}\""))
}

/// Whether [`check`] is the one to read a path: a build's folder, a file in it, or a file of triggers.
pub fn is_build(path: &Path) -> bool {
    let keys = ["TriggerOn", "Chunks", "Objectives", "Spawners", "EncounterLayerId"];
    let is_script = |source: Source| keys.iter().any(|key| mentions(&source, key));
    path.join(COMMON).is_file()
        || file_name(path).eq_ignore_ascii_case(COMMON)
        || is_json(path) && Source::read(path).is_ok_and(is_script)
}

/// Whether a file is one of the game's contracts, which means nothing without its build.
pub fn is_contract(path: &Path) -> bool {
    let lists_chunks = |source| Node::json(&source).is_ok_and(|it| it.get("chunkList").is_some());
    Source::read(path).is_ok_and(lists_chunks)
}

/// Reads a build with every map in its folder, or one file of it, and says what it holds.
pub fn check(path: &Path, warnings: &mut Warnings) -> Result<String> {
    if path.is_dir() {
        let (common, maps) = (Source::read(path.join(COMMON))?, maps_in(path)?);
        let summary = read(&common, None, Dialect::Build, warnings)?;
        for map in &maps {
            with_map(&common, &Source::read(map)?, warnings)?;
        }
        return Ok(format!("a contract build with {summary}, and {}", counted(maps.len(), "map")));
    }
    let source = Source::read(path)?;
    if mentions(&source, "Overrides") {
        let mut commons = path.ancestors().skip(1).map(|folder| folder.join(COMMON));
        let common = commons.find(|common| common.is_file()).ok_or_else(|| {
            let error = Diagnostic::error(format!("there is no {COMMON} for this map"));
            error.in_file(path).help("check it in its build's folder")
        })?;
        let summary = read(&Source::read(common)?, Some(&source), Dialect::Build, warnings)?;
        Ok(format!("a map of a contract build with {summary}"))
    } else if mentions(&source, "Key") || file_name(path).eq_ignore_ascii_case(COMMON) {
        Ok(format!("a contract build with {}", read(&source, None, Dialect::Build, warnings)?))
    } else {
        let summary = read(&source, None, Dialect::Json, warnings)?;
        Ok(format!("{summary}; check the scenario that uses them to have their names checked"))
    }
}

/// As [`check`], for the text of a `common.jsonc` and of a map.
pub fn check_text(common: &str, map: Option<&str>, warnings: &mut Warnings) -> Result<String> {
    let map = map.map(|text| Source::from_text("map.jsonc", text));
    read(&Source::from_text(COMMON, common), map.as_ref(), Dialect::Build, warnings)
}

/// Adds the warnings that only this map brings on, saying which map it is.
fn with_map(common: &Source, map: &Source, warnings: &mut Warnings) -> Result<()> {
    let mut found = Warnings::default();
    let blame = |fault: Diagnostic| fault.help(format!("this is with {}", file_name(map.path())));
    read(common, Some(map), Dialect::Build, &mut found).map_err(blame)?;
    let new: Vec<_> = found.into_iter().filter(|warning| !warnings.contains(warning)).collect();
    warnings.extend(new.into_iter().map(blame));
    Ok(())
}

fn read(
    source: &Source,
    map: Option<&Source>,
    dialect: Dialect,
    warnings: &mut Warnings,
) -> Result<String> {
    let mut tree = Node::json_in(source, dialect)?;
    if let Some(map) = map {
        let map = Node::json_in(map, dialect)?;
        map::apply(&mut tree, &map, warnings)?;
    }
    let (mut builder, mut script) = (Builder::new(Teams::of_contract(), &[]), Script::default());
    builder.is_fragment = dialect == Dialect::Json;
    builder.teams.takes_any_name = builder.is_fragment;
    match dialect {
        Dialect::Build => script.add_build(&tree, &mut builder)?,
        _ => script.add_file(&tree, &mut builder)?,
    }
    builder.register(&script.objects)?;
    let objects = builder.encounter.objects.iter_mut();
    objects
        .filter(|it| it.start == State::ControlledByContract)
        .for_each(|it| it.start = State::Active);
    script.define(&mut builder)?;
    if let Some([width, _]) = builder.encounter.bounds {
        lint::positions(&mut builder, width);
    }
    if dialect == Dialect::Build {
        // The game's units bring tags of their own, which all begin alike.
        let own = builder.encounter.tags.iter().filter(|tag| tag.starts_with("unit_"));
        let carried = builder.encounter.tags_among(own);
        lint::tags(&mut builder, carried);
        lint::dead_ends(&mut builder);
    }
    warnings.extend(builder.warnings);
    Ok(summary(&builder.encounter))
}

fn summary(encounter: &Encounter) -> String {
    let triggers = encounter.triggers.iter().filter(|trigger| trigger.name.is_some());
    let counts = [
        counted(encounter.spawners().count(), "spawner"),
        counted(encounter.objectives().count(), "objective"),
        counted(triggers.count(), "trigger"),
    ];
    counts.join(", ")
}
