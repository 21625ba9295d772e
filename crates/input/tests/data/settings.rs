//! The files that every unit needs: one faulty entry costs only itself.

use std::fs;
use std::path::{Path, PathBuf};

use lancesim_input::data::GameData;
use lancesim_rules::{Location, System};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

use crate::{folder, load, pack, pack_with, settings, try_load};

fn with_resource(kind: &str, text: &str, gear: &str) -> GameData {
    let manifest = json!({"Name": "M", "Manifest": [
        {"Type": kind, "Path": "own.json"}, {"Type": "UpgradeDef", "Path": "thing.json"}]});
    pack_with(&[("mod.json", &manifest.to_string()), ("own.json", text), ("thing.json", gear)])
}

#[test]
fn a_category_gives_the_critical_effects_for_mechs_beside_one_with_no_name() {
    let categories = r#"{"Settings": [{"DefaultCustoms": {}}, {"Name": "Reactor", "DefaultCustoms": {
        "CASE": [{"MaximumDamage": 5}], "MechCriticalEffects": [
            {"LinkedStatisticName": "SensorsHits", "UnitTypes": ["Tank"]},
            {"LinkedStatisticName": "Hits", "DeathMethod": "EngineDestroyed", "UnitTypes": ["Mech"]},
            {"LinkedStatisticName": "LifeSupportHits"}]}}]}"#;
    let data = with_resource(
        "CCCategories",
        categories,
        r#"{"Custom": {"Category": {"CategoryID": "Reactor"}}}"#,
    );
    let part = data.catalogue.part("thing").unwrap();
    assert_eq!((part.system, part.case.unwrap().max_damage), (Some(System::Engine), Some(5.0)));
    assert_eq!(data.warnings[0].brief(), "own.json:1: `Name` is missing");
}

#[test]
fn a_parts_own_flags_replace_those_of_its_category() {
    let categories =
        r#"{"Settings": [{"Name": "Plate", "DefaultCustoms": {"Flags": ["ignore_damage"]}}]}"#;
    for (own, slots) in [("", 0), (r#""Flags": ["default"]"#, 2)] {
        let gear = format!(r#"{{"InventorySize": 2, "Custom": {{"Category": "Plate", {own}}}}}"#);
        let data = with_resource("CCCategories", categories, &gear);
        assert_eq!(data.catalogue.part("thing").unwrap().slots, slots);
    }
}

#[test]
fn a_default_that_is_absent_or_nowhere_stops_no_mech() {
    let defaults = r#"{"Settings": [{"CategoryID": "Odd", "Defaults": [{"Location": "Arms", "DefID": "beak"},
        {"Location": "Head", "DefID": "ghost"}, {"Location": "Tail", "DefID": "beak"},
        {"Location": "Head", "DefID": "thing"}]}]}"#;
    let data = with_resource("CCDefaults", defaults, "{}");
    let heron = data.catalogue.unit("HRN-1").unwrap();
    assert!(heron.parts.iter().any(|it| it.part.id == "thing" && it.location == Location::Head));
    assert_eq!(heron.unmodelled, ["beak, which is mounted at no one location"]);
    let findings = data.report().findings;
    for fault in ["own.json:2: the data lacks `ghost`", "own.json:2: `Location` must be"] {
        assert!(findings.iter().any(|it| it.brief().starts_with(fault)), "{findings:?}");
    }
}

#[test]
fn a_faulty_constant_leaves_the_value_below_it() {
    let patch =
        r#"{"ToHit": {"ToHitBaseFloor": "high", "ToHitGunneryDivisor": 0, "ToHitLight": 4}}"#;
    for (text, light, faults) in
        [(patch, 4, 2), (r#"{"ToHit": [1]}"#, 3, 1), (r#"{"ToHit": "#, 3, 1)]
    {
        let [first, second] = [r#"{"ToHit": {"ToHitLight": 3}}"#, text]
            .map(|text| folder(&[("CombatGameConstants.json", text)]));
        let data = load(&[&pack(), first.path(), second.path()]);
        let to_hit = settings(&data).to_hit;
        assert_eq!((to_hit.base_floor, to_hit.light), (0.8, light));
        assert_eq!(data.warnings.count(), faults, "{:?}", data.warnings);
    }
}

#[test]
fn a_faulty_manifest_entry_costs_only_its_own_files() {
    let manifest = r#"{"Name": "M", "Manifest": [{"Type": "WeaponDef"}, {"Type": "UpgradeDef", "Path": "fan.json"}]}"#;
    let data = pack_with(&[("mod.json", manifest), ("fan.json", "{}")]);
    assert!(data.catalogue.part("fan").is_ok());
    assert_eq!(data.warnings[0].brief(), "mod.json:1: `Path` is missing");
}

#[test]
fn a_faulty_or_misspelt_setting_of_a_mod_costs_only_itself() {
    let engine = "{\"Engine\": {\"AdditionalWalkSpeed\": 7,\n\"RunMultiplier\": [2],\n\"MinimJumpHeet\": 1}}";
    let data = pack_with(&[("mod.json", r#"{"Name": "MechEngineer"}"#), ("Settings.json", engine)]);
    // Rating 200 over 50 tons, at the mod's own 24 m for each point.
    assert_eq!(data.catalogue.unit("HRN-1").unwrap().walk.0, 7.0 + 4.0 * 24.0);
    let [faulty, misspelt] = [0, 1].map(|place| &data.warnings[place]);
    assert!(faulty.brief().starts_with("Settings.json:2: `RunMultiplier` must be"), "{faulty}");
    assert_eq!(misspelt.line(), Some(3));
    assert_eq!(misspelt.help_lines(), ["did you mean `MinimJumpHeat`?"]);
}

#[test]
fn a_setting_that_is_null_is_not_taken_as_its_default_in_silence() {
    let json = r#"{"Name": "PanicSystem", "Settings": {"UnsteadyModifier": null}}"#;
    let mods = folder(&[("PanicSystem/mod.json", json)]);
    let lances = "lance = [{ units = ['HRN-1'] }, { units = ['HRN-1'] }]";
    let said = crate::said(&crate::played(lances, &[&crate::pack(), mods.path()]));
    assert!(
        said.iter().any(|it| it == "`UnsteadyModifier` must be a number, not `null`"),
        "{said:?}"
    );
}

#[test]
fn the_two_mods_own_files_must_be_sound() {
    let error = try_load(&[folder(&[("SizeMatters/mod.json", "{")]).path()]).unwrap_err();
    assert_eq!(error.brief(), "mod.json:1: this `{` is never closed");
}

/// The JSON pointer of every value inside.
fn pointers(value: &Value, own: &str, all: &mut Vec<String>) {
    let items =
        value.as_array().into_iter().flatten().enumerate().map(|(at, it)| (at.to_string(), it));
    let members =
        value.as_object().into_iter().flatten().map(|(key, it)| (key.replace('/', "~1"), it));
    for (key, inner) in items.chain(members) {
        all.push(format!("{own}/{key}"));
        pointers(inner, &format!("{own}/{key}"), all);
    }
}

/// The lines that the value at a pointer fills, once the whole is printed.
fn lines_of(root: &Value, pointer: &str) -> std::ops::RangeInclusive<usize> {
    let mut marked = root.clone();
    let value = std::mem::replace(marked.pointer_mut(pointer).unwrap(), json!("MARK"));
    let first = 1 + format!("{marked:#}").lines().position(|it| it.contains("\"MARK\"")).unwrap();
    first..=first + format!("{value:#}").lines().count() - 1
}

#[test]
#[ignore = "needs the corpus"]
fn a_packs_settings_load_with_any_one_entry_damaged() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/corpus/bta-light");
    let is_wanted = |path: &PathBuf| {
        let name = path.file_name().unwrap().to_str().unwrap();
        ["Categories_", "Defaults_", "UnitTypes_", "CombatGameConstants"]
            .iter()
            .any(|it| name.starts_with(it))
            || [
                "MechEngineer/Settings.json",
                "MechEngineer/mod.json",
                "IRBTModUtils/mod.json",
                "CustomComponents/mod.json",
                "BT Advanced Core/mod.json",
            ]
            .iter()
            .any(|it| path.ends_with(it))
    };
    let files = walkdir::WalkDir::new(&corpus).sort_by_file_name().into_iter();
    let files = Vec::from_iter(files.map(|it| it.unwrap().into_path()).filter(is_wanted));
    let copy = folder(&[]);
    let mut originals = Vec::new();
    for file in &files {
        let text = fs::read_to_string(file).unwrap();
        let value: Value = jsonc_parser::parse_to_serde_value(
            text.trim_start_matches('\u{feff}'),
            &Default::default(),
        )
        .unwrap();
        let path = copy.path().join(file.strip_prefix(&corpus).unwrap());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, format!("{value:#}")).unwrap();
        // Only a mod's folder is searched.
        let own = file.strip_prefix(&corpus).unwrap().iter().next().unwrap();
        let manifest = copy.path().join(own).join("mod.json");
        if !manifest.exists() {
            fs::copy(corpus.join(own).join("mod.json"), manifest).unwrap();
        }
        originals.push((path, value));
    }
    let clean = load(&[copy.path()]).warnings;
    assert_eq!(clean.count(), 0, "{clean:?}");

    let (mut random, mut noticed) = (TestRng::deterministic_rng(RngAlgorithm::ChaCha), 0);
    for (path, original) in &originals {
        let mut all = Vec::new();
        pointers(original, "", &mut all);
        // Most keys are for the mech bay, and damage to them would show nothing.
        let read = [
            "Name",
            "CategoryID",
            "DefID",
            "Location",
            "DefaultCustoms",
            "Engine",
            "Path",
            "RatingToModifier",
            "ToHit",
            "Heat",
            "HitTables",
        ];
        all.retain(|pointer| pointer.rsplit('/').take(2).any(|key| read.contains(&key)));
        for _ in 0..all.len().min(4) {
            let (pointer, mut damaged) =
                (&all[random.random_range(0..all.len())], original.clone());
            let (parent, key) = pointer.rsplit_once('/').unwrap();
            let value = damaged.pointer_mut(pointer).unwrap();
            let mut blamed = pointer.as_str();
            match random.random_range(0..4) {
                0 => *value = if value.is_string() { json!(7) } else { json!("seven") },
                1 => *value = json!([value.take()]),
                2 => *value = json!({"inner": value.take()}),
                _ => {
                    damaged
                        .pointer_mut(parent)
                        .unwrap()
                        .as_object_mut()
                        .map(|it| it.shift_remove(key));
                    blamed = parent;
                }
            }
            fs::write(path, format!("{damaged:#}")).unwrap();
            let data = load(&[copy.path()]);
            for warning in &data.warnings[..data.warnings.count()] {
                let is_placed = warning.path() == Some(path)
                    && lines_of(&damaged, blamed).contains(&warning.line().unwrap());
                assert!(is_placed, "{pointer} of {}: {warning}", path.display());
            }
            noticed += data.warnings.count().min(1);
        }
        fs::write(path, format!("{original:#}")).unwrap();
    }
    assert!(originals.len() > 15 && noticed > 25, "{noticed} in {} files", originals.len());
}
