//! Copies of mods' files that give the settings which were simulated.

use lancesim_rules::settings::{Key, Kind, Owner, Value};
use lancesim_rules::{Ruleset, Settings};

use super::homes::HOMES;
use super::{ModFile, edit, manual_alias, manual_only, names};
use crate::tree::Node;
use crate::{Diagnostic, Result, Source, Warnings};

/// Edited files, checked but not yet written.
#[derive(Clone, Debug)]
pub struct Export {
    pub files: Vec<ExportedFile>,
    /// One for each override that the files cannot hold.
    pub warnings: Warnings,
}

#[derive(Clone, Debug)]
pub struct ExportedFile {
    /// In a `Mods` folder.
    pub path: String,
    pub owner: Owner,
    /// Some override is one of its keys, whether or not that changes it.
    pub is_named: bool,
    pub text: String,
    /// Its text before the export.
    pub original: String,
    pub changes: Vec<Change>,
}

/// One key that was written.
#[derive(Clone, Debug)]
pub struct Change {
    pub key: &'static Key,
    /// The value in effect before, whether or not the file had the key.
    pub from: Value,
    pub to: Value,
}

/// Edits each file until it gives its mod's part of `wanted`, and reads it back to be sure.
///
/// `overrides` are the keys as the user typed them. Those that a file lacks are written even if
/// their value is a default, and those that no file can hold are named in the warnings.
pub fn export(files: &[ModFile], wanted: &Settings, overrides: &[&str]) -> Result<Export> {
    let mut export = Export { files: Vec::new(), warnings: Warnings::default() };
    for (index, file) in files.iter().enumerate() {
        if let Some(other) = files[..index].iter().find(|other| other.owner() == file.owner()) {
            let other = other.source.path().display();
            let error = Diagnostic::error(format!("this and {other} are files of the same mod"));
            return Err(error.in_file(file.source.path()).help("export one of them at a time"));
        }
        export.files.push(edited(file, wanted, overrides, &mut export.warnings)?);
    }
    export.warnings.extend(overrides.iter().filter_map(|name| without_a_file(name, files)));
    Ok(export)
}

fn edited(
    file: &ModFile,
    wanted: &Settings,
    overrides: &[&str],
    warnings: &mut Warnings,
) -> Result<ExportedFile> {
    let mut expected = file.settings(wanted.ruleset)?;
    let (mut source, mut changes) = (file.source.clone(), Vec::new());
    for key in names::keys(file.owner()) {
        let (from, to) = (key.get(&expected), key.get(wanted));
        let named = overrides.iter().any(|name| names_key(name, key));
        if from == to && !(named && file.entry(key, Ruleset::Shipped).is_none()) {
            continue;
        }
        if let Some(reason) = obstacle(key, &to) {
            warnings.push(left_out(key.name()).help(reason));
            continue;
        }
        let path: Vec<_> =
            file.home.block().into_iter().chain(names::path(key.name()).split('.')).collect();
        let text = edit::set(source.text(), &Node::json(&source)?, &path, key.kind(), &to);
        source = Source::from_text(source.path(), text);
        key.copy(wanted, &mut expected);
        changes.push(Change { key, from, to });
    }
    let reloaded =
        ModFile::of(file.home, &source, &mut Warnings::default())?.settings(wanted.ruleset)?;
    if let Some(key) = Key::all().find(|key| key.get(&reloaded) != key.get(&expected)) {
        let message = format!("the edited copy does not give `{}` its value", key.name());
        let error = Diagnostic::error(message).in_file(source.path());
        return Err(error.help(format!("set it to `{}` by hand", key.get(&expected))));
    }
    let is_named = overrides.iter().any(|name| owner_of(name) == Some(file.owner()));
    Ok(ExportedFile {
        path: file.path_in_mods(),
        owner: file.owner(),
        is_named,
        text: source.text().to_owned(),
        original: file.source.text().to_owned(),
        changes,
    })
}

/// Whether an override is the key itself, or one of its rows or adjustments.
fn names_key(name: &str, key: &Key) -> bool {
    let table = name.rsplit_once('.').map_or(name, |parts| parts.0);
    [name, table].into_iter().any(|name| {
        let found = Key::named(name).or_else(|| manual_alias(name));
        found.is_some_and(|found| found.name() == key.name())
    })
}

/// Why the mod could not read this value from a file.
fn obstacle(key: &Key, value: &Value) -> Option<&'static str> {
    match value {
        _ if manual_only(key.name()) => Some("only the manual has it; change `TonnageDivisor`"),
        Value::None => Some("the mod always has this cap; give it a value that is never reached"),
        Value::Texts(names) if names.is_empty() => Some("the mod fills an empty list with its own"),
        Value::Table(rows) if rows.is_empty() && key.kind() != Kind::Table => {
            Some("the mod fills an empty table with its own; give it one row with a value of 0")
        }
        _ => None,
    }
}

fn owner_of(name: &str) -> Option<Owner> {
    lancesim_rules::Named::named(name.split('.').next().unwrap_or(name))
}

fn without_a_file(name: &str, files: &[ModFile]) -> Option<Diagnostic> {
    let owner = owner_of(name);
    let is_switch = owner.and_then(Owner::switch).is_some_and(|key| names_key(name, key));
    let help = match owner {
        _ if is_switch => "add the mod to the pack, or set `Enabled` in its mod.json".to_owned(),
        Some(owner) if files.iter().any(|file| file.owner() == owner) => return None,
        Some(Owner::Game) => "it belongs in the game's CombatGameConstants.json".to_owned(),
        Some(Owner::Quirks) => "it stands for a change to the mod's code".to_owned(),
        _ => match HOMES.iter().find(|home| Some(home.owner) == owner) {
            Some(home) => format!("give the {} of {} with --mod", home.file, home.mod_name),
            None => "it belongs to the scenario or the game's data, not to a mod".to_owned(),
        },
    };
    Some(left_out(name).help(help))
}

fn left_out(name: &str) -> Diagnostic {
    Diagnostic::warning(format!("`{name}` is not exported: no given mod.json can hold it"))
}
