//! The built-in catalogue, and the game's and modpacks' files.

mod behaviour;
mod corpus;
mod faults;
mod ground;
mod layering;
mod parts;
mod settings;
mod stock;
mod weapons;

use std::fs;
use std::path::{Path, PathBuf};

use lancesim_input::data::GameData;
use lancesim_input::{Changes, Resolved, Scenario};
use lancesim_rules::{Pilot, Ruleset, Settings, Stats, Unit, outfit};
use tempfile::TempDir;

/// A small pack of our own: a cut-down MechEngineer, and one mech that uses it.
fn pack() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/Mods")
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn try_load(folders: &[&Path]) -> lancesim_input::Result<GameData> {
    let folders: Vec<_> = folders.iter().map(PathBuf::from).collect();
    GameData::load(&folders, &Settings::new(Ruleset::Shipped))
}

fn load(folders: &[&Path]) -> GameData {
    try_load(folders).unwrap()
}

/// The small pack with some loose files laid over it.
fn pack_with(files: &[(&str, &str)]) -> GameData {
    load(&[&pack(), folder(files).path()])
}

/// A scenario's baseline with these folders.
fn played(text: &str, folders: &[&Path]) -> Resolved {
    let changes =
        Changes { data: folders.iter().map(PathBuf::from).collect(), ..Changes::default() };
    Scenario::from_text(text, &changes).unwrap().baseline().clone()
}

fn said(resolved: &Resolved) -> Vec<String> {
    resolved.warnings.iter().map(|it| it.message().to_owned()).collect()
}

fn settings(data: &GameData) -> Settings {
    let mut settings = Settings::new(Ruleset::Shipped);
    data.apply(&mut settings);
    settings
}

fn stats(data: &GameData, unit: &Unit) -> Stats {
    outfit::stats(&settings(data), unit, &Pilot::default())
}
