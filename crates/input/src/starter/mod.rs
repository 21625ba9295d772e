//! The scenario that `lancesim init` writes.

use std::path::{Path, PathBuf};

use lancesim_rules::{Ruleset, Unit, UnitKind};

use crate::catalogue::Catalogue;
use crate::{Changes, Diagnostic, Result, Rulebook, data};

/// A commented scenario that runs as it is.
pub const STARTER: &str = include_str!("scenario.toml");

/// The starter's units, with their tons.
const UNITS: [(&str, f64); 8] = [
    ("JR7-D", 35.0),
    ("HBK-4P", 50.0),
    ("SHD-2H", 55.0),
    ("CPLT-C1", 65.0),
    ("FS9-H", 35.0),
    ("CN9-A", 50.0),
    ("GRF-1N", 55.0),
    ("TDR-5S", 65.0),
];

/// The starter for an installation: its folders, its rules, and units that load from it.
///
/// The scenario is to be saved in `folder`, which need not exist yet.
pub fn for_game(game: &Path, folder: &Path) -> Result<String> {
    let data = data::find_folders(game)?;
    let paths = data.iter().map(|found| quoted(&seen_from(folder, found)?));
    let rules = format!(
        "ruleset = \"shipped\"    # what the mods' code does\ndata = [{}]\n",
        paths.collect::<Result<Vec<_>>>()?.join(", ")
    );
    let (before, after) = STARTER.split_once("[rules]\n").expect("the starter has rules");
    let after = after.split_once("\n\n").expect("a blank line ends them").1;
    let mut text = format!("{before}[rules]\n{rules}\n{after}");

    let book =
        Rulebook::load(&Changes { ruleset: Some(Ruleset::Shipped), data, ..Changes::default() })?;
    let (catalogue, mut fielded, mut names) = (book.armoury.catalogue(), Vec::new(), Vec::new());
    for (name, tons) in UNITS {
        let unit = stand_in(catalogue, name, tons, &fielded).ok_or_else(|| {
            Diagnostic::error("no mech loads from this folder")
                .in_file(game)
                .help("`lancesim check` on it says why")
        })?;
        let is_unique = catalogue.unit(&unit.name).is_ok_and(|found| found.id == unit.id);
        names.push(
            toml::Value::from(if is_unique { unit.name.as_str() } else { &unit.id }).to_string(),
        );
        fielded.push(unit);
    }
    for (stock, own) in UNITS.chunks(4).zip(names.chunks(4)) {
        let stock: Vec<_> = stock.iter().map(|(name, _)| format!("\"{name}\"")).collect();
        text = text.replace(&stock.join(", "), &own.join(", "));
    }
    Ok(text)
}

/// The mech of that name if the data has it, or else the nearest in weight.
fn stand_in<'a>(
    catalogue: &'a Catalogue,
    name: &str,
    tons: f64,
    taken: &[&Unit],
) -> Option<&'a Unit> {
    let is_armed = |unit: &Unit| unit.parts.iter().any(|mounted| mounted.part.weapon.is_some());
    let mechs = catalogue
        .drawable()
        .map(AsRef::as_ref)
        .filter(|unit: &&Unit| unit.kind == UnitKind::Mech && is_armed(unit));
    mechs.min_by_key(|unit| {
        let is_taken = taken.iter().any(|other| other.id == unit.id);
        (is_taken, unit.name != name, (unit.tons.0 - tons).abs() as u32)
    })
}

/// Relative if it lies within the scenario's folder, so that the two can move together.
fn seen_from(folder: &Path, path: &Path) -> Result<PathBuf> {
    let absolute = |path: &Path| {
        std::path::absolute(path).map_err(|cause| {
            Diagnostic::error(format!("cannot tell where this is: {cause}")).in_file(path)
        })
    };
    let (folder, path) = (absolute(folder)?, absolute(path)?);
    Ok(path.strip_prefix(&folder).map_or(path.clone(), |within| Path::new(".").join(within)))
}

fn quoted(path: &Path) -> Result<String> {
    let text = path.to_str().ok_or_else(|| {
        Diagnostic::error("a scenario cannot hold this path, which is not Unicode")
            .in_file(path)
            .help("rename the folder")
    })?;
    Ok(toml::Value::from(text).to_string())
}
