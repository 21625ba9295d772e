use crate::*;

const SIZE: &str = r#"{ "Name": "SizeMatters", "Settings": { "ModifierCap": 3, "Nonsense": 1 } }"#;
const POWER: &str = "Power Gear.Cooling.Flush {\nAttribMod {\nAttrib Heat\nMagnitude -15\n}\n}";

#[test]
fn each_file_is_checked_as_what_it_is_and_a_bad_one_stops_no_other() {
    let folder = Folder::with(&[
        ("bad.toml", "x = 1"),
        ("duel.toml.txt", DUEL),
        ("mod.json", SIZE),
        ("my.powers", POWER),
    ]);
    let outcome = folder.run(&["check", "*"]);
    assert_eq!(outcome.status, 2);
    let lines = [
        "bad.toml: failed",
        "duel.toml.txt: ok; 2 lances",
        "mod.json: 1 warning; SizeMatters",
        "my.powers: ok; 1 power",
    ];
    assert_holds(&outcome.stdout, &lines);
    assert_holds(&outcome.stderr, &["bad.toml:1:1", "1 of 4 failed"]);
}

#[test]
fn a_mod_json_shows_the_values_that_take_effect() {
    let folder = Folder::with(&[("mod.json", SIZE)]);
    let rows = [
        "mod.json,SizeMatters.ModifierCap,3,line 1\n",
        "mod.json,SizeMatters.TonnageDivisor,5,the mod's fallback\n",
    ];
    let csv = folder.output(&["check", "mod.json", "--format", "csv"]);
    assert!(csv.starts_with("file,key,value,note\n"));
    assert_holds(&csv, &rows);
    assert_eq!(folder.run(&["check", "mod.json", "--strict"]).status, 2);
}

#[test]
fn a_contract_alone_is_refused_as_a_contract() {
    let folder = Folder::with(&[("Raid.json", r#"{ "ID": "Raid", "chunkList": [] }"#)]);
    let outcome = folder.run(&["check", "Raid.json"]);
    assert_eq!(outcome.status, 2);
    assert_holds(&outcome.stderr, &["Raid.json", "`file` in a scenario's `[contract]`"]);
    assert!(!outcome.stderr.contains("mod.json"), "{}", outcome.stderr);
}

#[test]
fn every_variant_is_checked() {
    let variant = |set| format!("{DUEL}[[variant]]\nname = 'v'\nset = {{ {set} }}");
    let folder = Folder::with(&[
        ("same.toml", &format!("field.terrain = 'open'\n{}", variant("'field.cover' = 0"))),
        ("bad.toml", &variant("'field.cover' = 2")),
    ]);
    assert_holds(&folder.run(&["check", "same.toml"]).stderr, &["the variant `v` changes nothing"]);
    let bad = folder.run(&["check", "bad.toml"]);
    assert_eq!(bad.status, 2);
    assert_holds(&bad.stderr, &["bad.toml:9:", "from 0 to 1"]);
}

#[test]
fn what_is_not_modelled_is_said_but_passes_strict() {
    let folder = Folder::with(&[("s.toml", &DUEL.replace("AWS-8Q", "CTF-0X"))]);
    let outcome = folder.run(&["check", "s.toml", "--strict"]);
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    assert_holds(
        &outcome.stderr,
        &["note: not modelled: ECM's stealth, and its guard against indirect fire (CTF-0X)"],
    );
}

#[test]
fn a_data_folder_is_reported_however_it_is_given() {
    let folder = Folder::with(&[]);
    let report = folder.output(&["check", "--data", &fixture_mods()]);
    assert_holds(&report, &["1 unit under the shipped ruleset", "Loaded"]);
    assert_eq!(folder.output(&["check", &fixture_mods()]), report);
}

#[test]
fn a_scenario_is_checked_with_a_report_on_its_data_and_on_each_variants() {
    let data = format!("data = ['{}']\n", fixture_mods());
    let folder = Folder::with(&[
        ("own.toml", &format!("[rules]\n{data}{DUEL}")),
        ("variant.toml", &format!("{DUEL}[[variant]]\nname = 'v'\n{data}")),
        ("none.toml", DUEL),
    ]);
    let reports = |arguments: &[&str]| folder.output(arguments).matches("1 of 1 mech").count();
    assert_eq!(
        ["own.toml", "variant.toml", "none.toml"].map(|it| reports(&["check", it])),
        [1, 1, 0]
    );
    assert_eq!(reports(&["check", "own.toml", "--data", &fixture_mods()]), 1);
    assert_holds(&folder.run(&["check", "own.toml"]).stderr, &["CBTBE_Charge_Target_Damage_Mult"]);
}

#[test]
#[ignore = "needs the corpus"]
fn real_builds_and_settings_are_told_apart() {
    let corpus = workspace().join("target/corpus").display().to_string();
    let folder = Folder::with(&[]);
    let build =
        folder.output(&["check", &format!("{corpus}/mission-control/contractTypeBuilds/SoloDuel")]);
    assert_holds(&build, &["trigger"]);
    let settings = folder.run(&["check", &format!("{corpus}/mod-json/roguetech/cbtbe_*")]);
    assert_eq!(settings.status, 0);
    assert_holds(&settings.stderr, &["`Piloting`", "outside `Settings`", "FallDamagePerTon"]);
}
