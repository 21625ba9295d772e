//! Packs that are odd but sound, and changes that do nothing.

use std::fs;

use tempfile::TempDir;

use crate::{CORPUS, errors, json, lancesim};

pub(crate) const CASES: &str = "crates/cli/tests/game_data/cases";

pub(crate) fn mods(case: &str) -> String {
    format!("{CASES}/{case}/Mods")
}

pub(crate) fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

pub(crate) fn path(folder: &TempDir) -> &str {
    folder.path().to_str().unwrap()
}

/// What a command that succeeds says on standard error.
pub(crate) fn said(arguments: &[&[&str]]) -> String {
    let output = lancesim(arguments);
    assert!(output.status.success(), "{}", errors(&output));
    errors(&output)
}

/// Plays two duels of the small fight.
pub(crate) fn fight(command: &str, options: &[&str]) -> String {
    let (scenario, out) = (format!("{CASES}/fight.toml"), TempDir::new().unwrap());
    said(&[&[command, &scenario, "--duels", "2", "--out", path(&out)], options])
}

#[track_caller]
pub(crate) fn assert_says(said: &str, phrases: &[&str]) {
    phrases.iter().for_each(|phrase| assert!(said.contains(phrase), "no {phrase:?} in\n{said}"));
}

#[test]
fn an_odd_pack_loads_with_at_most_one_warning() {
    let cases: [(&str, &[&str]); 8] = [
        ("critical-effects-list", &[]),
        ("default-at-no-location", &[]),
        ("gear-under-defaults", &[]),
        ("live-stats", &[]),
        ("nameless-category", &["`Name` is missing", "c.json:"]),
        ("fractional-weights", &["1.5 is read as 2", "\"v\": 1.5"]),
        ("patch-for-absent-unit", &["patches nothing", "`mechdef_stork_STK-0Z`"]),
        ("warning-flood", &["60 targets"]),
    ];
    for (case, phrases) in cases {
        let output = lancesim(&[&["check", "--data", &mods(case)]]);
        let said = errors(&output);
        assert_eq!(
            said.matches("warning").count() - said.matches("warning-").count(),
            phrases.len().min(1),
            "{said}"
        );
        assert_says(&said, phrases);
        assert_says(&String::from_utf8_lossy(&output.stdout), &["and 0 that cannot load"]);
    }
    let claw = json(&[&["show", "Gear_Claw", "--data", &mods("gear-under-defaults")]]);
    assert_eq!(claw["item"][0]["slots"], 1);
}

#[test]
fn a_replacement_drops_the_patches_before_it() {
    let data = ["--data", &mods("merge-then-replace")];
    assert_eq!(json(&[&["show", "PPC"], &data])["weapon"][0]["damage"].as_f64(), Some(40.0));
    assert_says(&fight("run", &data), &["this patch is lost"]);
}

#[test]
fn a_filter_needs_no_dot() {
    let shown = json(&[&["show", "HBK-4G", "--data", &mods("filter-without-dot")]]);
    let mut locations = shown["locations"].as_array().unwrap().iter();
    let leg = locations.find(|it| it["location"] == "left_leg").unwrap();
    assert_eq!(leg["armor"].as_f64(), Some(33.0));
}

#[test]
fn a_file_in_windows_1252_reads_alike_either_way_and_is_exported_whole() {
    let (pack, out) = (mods("windows-1252"), TempDir::new().unwrap());
    let file = format!("{pack}/SizeMatters/mod.json");
    for given in [["--data", &pack], ["--mod", &file]] {
        assert_says(&fight("run", &given), &["Windows-1252"]);
    }
    said(&[&[
        "export",
        "--mod",
        &file,
        "--set",
        "SizeMatters.TonnageDivisor=20",
        "--out",
        path(&out),
    ]]);
    let copy = fs::read_to_string(out.path().join("SizeMatters/mod.json")).unwrap();
    assert_says(&copy, &["\"Café Lance\"", "20"]);
}

#[test]
fn a_variants_file_that_does_nothing_is_named_with_the_reason() {
    let cases: [(&str, &[&str]); 3] = [
        ("misnamed", &["PPC_0_STOCK.json", "patches nothing", "mean `Weapon_PPC_PPC_0-STOCK`"]),
        ("copy", &["STOCK - Copy.json", "does not replace `Weapon_PPC_PPC_0-STOCK`"]),
        ("misspelt", &["warning: the game has no key `Damge`", "did you mean `Damage`?"]),
    ];
    for (case, phrases) in cases {
        assert_says(&fight("compare", &["--vs-data", &format!("{CASES}/ignored/{case}")]), phrases);
    }
    let (ppc, harder) = ("Weapon_PPC_PPC_0-STOCK.json", r#"{"Damage": 60}"#);
    let whole = include_str!("cases/merge-then-replace/Mods/B/weapon/Weapon_PPC_PPC_0-STOCK.json");
    let constants = "CombatGameConstants.json";
    let cases: [(&[(&str, &str)], &str); 9] = [
        (&[("Weapon_Gauss_Gauss_0-STOCK.json", harder)], "no fielded unit uses it"),
        (&[(ppc, r#"{"Damage": 50}"#)], "changes nothing that is played"),
        (&[(ppc, r#"{"TargetMechLegsOnly": true}"#)], "changes nothing that is played"),
        (&[(ppc, harder), (&format!("later/{ppc}"), whole)], "this patch is lost"),
        (&[(ppc, harder), ("Weapon_Laser_MediumLaser_0-STOCK.json.txt", harder)], "is not read"),
        (
            &[("Gear_HeatSink_Generic_Standrd.json", r#"{"DissipationCapacity": 6}"#)],
            "`Gear_HeatSink_Generic_Standard`",
        ),
        (&[("chassisdef_awesome_AWS-8Q.json", r#"{"Tonage": 60}"#)], "`Tonnage`?"),
        (&[(constants, r#"{"ToHit": {"ToHitBaseFlor": 0.5}}"#)], "`ToHitBaseFloor`?"),
        (&[("m/mod.json", r#"{"Name": "M"}"#), (&format!("m/weapon/{ppc}"), harder)], "`Manifest`"),
    ];
    for (files, phrase) in cases {
        assert_says(&fight("compare", &["--vs-data", path(&folder(files))]), &[phrase]);
    }
    let sound = fight("compare", &["--vs-data", path(&folder(&[(ppc, harder)]))]);
    assert!(!sound.contains("this file"), "{sound}");
}

#[test]
fn a_run_shows_only_the_warnings_about_what_it_fields() {
    let slip = r#"{"HeatGenerted": 1}"#;
    let data =
        folder(&[("Weapon_PPC_PPC_0-STOCK.json", slip), ("Weapon_Gauss_Gauss_0-STOCK.json", slip)]);
    let said = fight("run", &["--data", path(&data)]);
    assert_says(&said, &["Weapon_PPC_PPC_0-STOCK.json:1: the game has no key", "`lancesim check`"]);
    assert!(!said.contains("Gauss") && !said.contains("more of this kind"), "{said}");
    assert_says(&self::said(&[&["check", "--data", path(&data)]]), &["Gauss_0-STOCK.json:1"]);
}

#[test]
fn a_part_of_500_slots_and_a_vehicle_of_10500_tons_fight() {
    let data = folder(&[
        ("data/Weapon_PPC_PPC_0-STOCK.json", r#"{"InventorySize": 500}"#),
        ("data/vehiclechassisdef_SCHREK.json", r#"{"Tonnage": 10500}"#),
        ("s.toml", "lance = [{ units = ['SCHREK', 'AWS-8Q'] }, { units = ['AS7-D', 'AWS-8Q'] }]"),
    ]);
    let [patches, scenario, out] =
        ["data", "s.toml", "out"].map(|it| format!("{}/{it}", path(&data)));
    let tank = json(&[&["show", "SCHREK", "--data", &patches]]);
    assert_eq!(tank["unit"][0]["tons"].as_f64(), Some(10_500.0));
    said(&[&[
        "run",
        &scenario,
        "--data",
        &patches,
        "--ruleset",
        "shipped",
        "--duels",
        "50",
        "--out",
        &out,
    ]]);
}

#[test]
#[ignore = "needs the corpus"]
fn a_name_means_the_ordinary_unit_and_a_run_of_a_whole_pack_says_little() {
    let jenner = json(&[&["show", "JR7-D"], &CORPUS]);
    assert_eq!(jenner["unit"][0]["id"], "mechdef_jenner_JR7-D");
    fight("run", &CORPUS);
    let work =
        folder(&[("drawn.toml", "lance = [{ draw = { count = 4 } }, { draw = { count = 4 } }]")]);
    let [scenario, out] = ["drawn.toml", "out"].map(|it| format!("{}/{it}", path(&work)));
    let said = said(&[&["run", &scenario, "--duels", "20", "--out", &out], &CORPUS]);
    assert!(said.lines().count() <= 25, "{said}");
    assert!(
        work.path().join("out/summary.csv").exists()
            && work.path().join("out/metrics.csv").exists()
    );
}
