//! Game data and modpacks, through the program.

mod cases;
mod other_mods;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Output;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

const PACK: [&str; 2] = ["--data", "crates/input/tests/data/Mods"];
const CORPUS: [&str; 4] = ["--data", "target/corpus/game-1.0", "--data", "target/corpus/bta-light"];

fn lancesim(arguments: &[&[&str]]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lancesim"));
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    command.current_dir(root).args(arguments.concat()).output().unwrap()
}

fn errors(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

fn json(arguments: &[&[&str]]) -> Value {
    let output = lancesim(&[&arguments.concat(), &["--format", "json"]]);
    assert!(output.status.success(), "{}", errors(&output));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn show_gives_a_unit_with_its_gear_applied_and_what_is_not_modelled() {
    let heron = json(&[&["show", "hrn-1"], &PACK]);
    let number = |path| heron.pointer(path).and_then(Value::as_f64);
    assert_eq!([number("/unit/0/walk_m"), number("/unit/0/dissipation")], [Some(90.0), Some(63.0)]);
    assert_eq!(number("/in_play/0/run_m"), Some(90.0 * 1.5));
    let legs_only = json!({ "effect": "weapon's TargetMechLegsOnly", "from": "twin_cannon" });
    assert!(heron["unmodelled"].as_array().unwrap().contains(&legs_only));
}

#[test]
fn show_applies_effects_and_keys_to_a_units_weapons() {
    let annihilator = json(&[&["show", "ANH-1A", "--set", "weapon.AC10.damage=50"]]);
    let weapons = annihilator["weapons"].as_array().unwrap();
    let cannon = weapons.iter().find(|weapon| weapon["name"] == "AC10").unwrap();
    assert_eq!(cannon["damage"].as_f64(), Some(60.0));
}

#[test]
fn show_knows_every_sort_of_name() {
    let cases = [
        ("twin_cannon", "/weapon/0/shots", json!(2)),
        ("hot_shells", "/item/0/slots", json!(1)),
        ("pilot_wader", "/pilot/0/guts", json!(8)),
        ("lancedef_marsh", "/slots/1/units", json!("HRN-1")),
        ("Coolant_Vent", "/power/0/name", json!("Pilot.Guts.Coolant_Vent")),
        ("game.tohit.tohitbasefloor", "/key/0/value", json!("0.8")),
    ];
    for (name, path, expected) in cases {
        assert_eq!(json(&[&["show", name], &PACK]).pointer(path), Some(&expected), "{name}");
    }
}

#[test]
fn show_suggests_a_name_for_one_that_it_does_not_know() {
    let output = lancesim(&[&["show", "MediumLazer"]]);
    assert_eq!(output.status.code(), Some(2));
    assert!(errors(&output).contains("`MediumLaser`"));
}

/// Plays the scenarios, and gives what was said and the units that `metrics.csv` has acting.
fn play(scenarios: &[String], data: &[&str]) -> (String, BTreeSet<String>) {
    let folder = TempDir::new().unwrap();
    for (number, scenario) in scenarios.iter().enumerate() {
        fs::write(folder.path().join(format!("{number}.toml")), scenario).unwrap();
    }
    let [all, out] = ["*.toml", "out"].map(|name| folder.path().join(name).display().to_string());
    let output = lancesim(&[&["run", &all, "--duels", "4", "--out", &out], data]);
    assert!(output.status.success(), "{}", errors(&output));
    let metrics = fs::read_to_string(folder.path().join("out/metrics.csv")).unwrap();
    let rows = metrics.lines().map(|line| line.rsplit(',').collect::<Vec<_>>());
    let acting = rows.filter(|cells| cells[4] == "activations" && !cells[5].is_empty());
    (errors(&output), acting.map(|cells| cells[5..].join(",")).collect())
}

#[test]
fn a_run_fields_a_lance_of_the_data_and_lists_each_unmodelled_effect_once() {
    let scenario = "[[lance]]\nname = 'A'\nlance = 'lancedef_marsh'\n\
        [[lance]]\nname = 'B'\nunits = ['HRN-1', 'HBK-4G']\npilot = 'pilot_wader'";
    let (said, units) = play(&[scenario.into()], &PACK);
    for note in ["TargetMechLegsOnly", "AbilityDefGu8", "{CUR_TEAM.faction}"] {
        assert_eq!(said.matches(note).count(), 1, "{note} in {said}");
    }
    assert!(units.iter().any(|unit| unit.starts_with("HRN-1,A")), "{units:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn check_finds_the_misspelt_stats_of_a_pack() {
    let output = lancesim(&[&["check"], &CORPUS]);
    assert!(output.status.success(), "{}", errors(&output));
    assert!(String::from_utf8_lossy(&output.stdout).contains("1431 of 1431 mechs"));
    assert!(errors(&output).contains("no stat `CBTBE_Physical_Target_Instability_Multi`"));
}

#[test]
#[ignore = "needs the corpus"]
fn every_unit_of_the_game_and_of_a_pack_is_listed_and_fights() {
    for (folder, least) in [("target/corpus/dlc-1.9", 99), ("target/corpus/bta-light", 1_419)] {
        let data = ["--data", "target/corpus/game-1.0", "--data", folder];
        let listed = json(&[&["list", "units"], &data]);
        let units = listed.as_array().unwrap();
        assert!(units.iter().filter(|unit| unit["kind"] == "mech").count() >= least);
        let ids: Vec<_> = units.iter().map(|unit| unit["id"].as_str().unwrap()).collect();
        let scenario = |ids: &[&str]| {
            format!(
                "[[lance]]\nname = 'A'\nunits = {ids:?}\n[[lance]]\nname = 'B'\ndraw = {{ count = 28 }}"
            )
        };
        let (_, fought) = play(&Vec::from_iter(ids.chunks(100).map(scenario)), &data);
        assert_eq!(fought.iter().filter(|unit| unit.contains(",A,")).count(), ids.len());
    }
}
