//! The rules and the settings files of a pack's other combat mods.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::cases::{CASES, assert_says, fight, folder, mods, path, said};
use crate::{CORPUS, errors, json, lancesim};

const SMALL_PACK: [&str; 2] = ["--data", "crates/sim/tests/Mods"];

fn printed(arguments: &[&[&str]]) -> String {
    let output = lancesim(arguments);
    assert!(output.status.success(), "{}", errors(&output));
    String::from_utf8(output.stdout).unwrap()
}

/// The first value of a column in an answer of `calc`.
fn first(answer: &Value, column: &str) -> f64 {
    answer[0][column].as_f64().unwrap_or_else(|| panic!("no {column} in {answer}"))
}

/// A metric of a lance, from a run of one of the cases.
fn measured(case: &str, options: &[&str], lance: &str, metric: &str) -> f64 {
    let out = TempDir::new().unwrap();
    said(&[
        &[
            "run",
            &format!("{CASES}/{case}.toml"),
            "--out",
            path(&out),
            "--set",
            "field.terrain=open",
        ],
        options,
    ]);
    let mut rows = csv::Reader::from_path(out.path().join("metrics.csv"))
        .unwrap()
        .into_records()
        .map(Result::unwrap);
    rows.find(|row| [&row[2], &row[3], &row[4]] == [lance, "", metric]).unwrap()[6].parse().unwrap()
}

#[test]
fn a_packs_roll_correction_is_played() {
    let question = [
        "calc",
        "melee",
        "--hexes",
        "4",
        "--evasion",
        "6",
        "--piloting",
        "6",
        "--data",
        &mods("half-correction"),
    ];
    // The pack does not round chances, so it takes Piloting 6 to show the charge at 75 %.
    assert_says(&printed(&[&question]), &["chances as 75, ", "79.7"]);
    let shot = |strength: &str| {
        let rows = json(&[&[
            "calc",
            "shot",
            "--gunnery",
            "4",
            "--accuracy=-6",
            "--set",
            strength,
            "--data",
            &mods("half-correction"),
        ]]);
        [first(&rows, "shown_chance"), (first(&rows, "hit_chance") * 1000.0).round()]
    };
    assert_eq!(
        [shot("AIM.RollCorrectionStrength=0.5"), shot("AIM.RollCorrectionStrength=1")],
        [[0.75, 797.0], [0.75, 840.0]]
    );
}

#[test]
fn a_packs_flank_modifiers_are_played_and_aims_file_wins() {
    let from = |side, data: &str| {
        first(&json(&[&["calc", "shot", "--from", side, "--data", data]]), "modifier") - 8.0
    };
    assert_eq!(
        ["front", "left", "rear"].map(|side| from(side, &mods("flank-to-hit"))),
        [0.0, -1.0, -2.0]
    );
    let both = folder(&[
        ("CAC/mod.json", r#"{ "Name": "Custom Ammo Categories" }"#),
        ("CAC/AIM_settings.json", r#"{ "ToHitMechFromSide": -3 }"#),
        (
            "Spare/CustomAmmoCategoriesSettings.json",
            r#"{ "ToHitMechFromSide": -5, "ToHitMechFromRear": -6 }"#,
        ),
    ]);
    assert_eq!(["left", "rear"].map(|side| from(side, path(&both))), [-3.0, -6.0]);
}

#[test]
fn two_hits_of_60_heat_come_to_96() {
    let sure = ["--set", "AIM.MaxFinalHitChance=1", "--set", "AIM.RollCorrectionStrength=0"];
    assert_eq!(measured("heat-soft-cap/fight", &sure, "Target", "peak_heat"), 96.0);
}

#[test]
fn a_kick_that_fills_the_bar_fells() {
    let log =
        printed(&[&["replay", &format!("{CASES}/kick.toml"), "--find", "melee_attacks.kick"]]);
    assert_says(&log, &["falls with its stability bar full"]);
}

#[test]
fn check_lists_the_mods_and_their_unread_keys_and_a_run_names_those_left_out() {
    let listed = printed(&[&["check"], &SMALL_PACK]);
    assert_says(
        &listed,
        &[
            "partly modelled  IRTweaks",
            "not read         Crew",
            "IRTweaks/mod.json that are not read\n  Fixes.CalledShotTweaks\n",
        ],
    );
    assert_says(&fight("run", &SMALL_PACK), &["can change a fight, and are left out: Crew\n"]);
}

#[test]
fn a_faulty_setting_costs_only_itself_and_a_misspelt_one_is_named() {
    let pack = folder(&[(
        "P/mod.json",
        r#"{ "Name": "PanicSystem", "Settings": { "CritOver": "much", "HeadMaxModifer": 9, "AloneModifier": 7 } }"#,
    )]);
    assert_says(&said(&[&["check", "--data", path(&pack)]]), &["`CritOver`", "HeadMaxModifier"]);
    let value = |key| json(&[&["show", key, "--data", path(&pack)]])["key"][0]["value"].clone();
    assert_eq!(
        ["PanicSystem.Enabled", "PanicSystem.AloneModifier", "PanicSystem.CritOver"].map(value),
        ["true", "7", "0"]
    );
}

#[test]
fn a_key_that_is_not_in_force_is_warned_of() {
    assert_says(
        &fight("run", &["--set", "PanicSystem.CritOver=3"]),
        &["does nothing, as `PanicSystem.Enabled` decides"],
    );
    assert_says(
        &fight("run", &["--ruleset", "shipped", "--set", "Game.HitChanceStep=2"]),
        &["as `AIM.HitChanceStep` decides"],
    );
}

#[test]
fn export_and_tune_write_a_key_to_the_file_that_holds_it() {
    let (data, out) = (mods("half-correction"), TempDir::new().unwrap());
    let read = |file: &str| fs::read_to_string(out.path().join(file)).unwrap();
    let keys = [
        "--set",
        "AIM.RollCorrectionStrength=0.25",
        "--set",
        "TisButAScratch.minBloodBank=5",
        "--set",
        "IRTweaks.Combat.PainTolerance.ResistPerGuts=12",
    ];
    said(&[&["export", "--data", &data, "--out", path(&out)], &SMALL_PACK, &keys]);
    let original =
        fs::read_to_string(format!("../../{data}/CustomAmmoCategories/AIM_settings.json")).unwrap();
    assert_eq!(read("CustomAmmoCategories/AIM_settings.json"), original.replace("0.5", "0.25"));
    assert_says(&read("TisButAScratch/settings.json"), &[r#""minBloodBank": 5"#]);
    assert_says(&read("IRTweaks/mod.json"), &[r#""ResistPerGuts": 12"#]);

    let study = [
        "--vary",
        "AIM.MaxFinalHitChance=0.1..0.3",
        "--goal",
        "hits_per_shot=0.15..0.25",
        "--duels",
        "300",
        "--data",
        &data,
    ];
    let tuned = out.path().join("tuned");
    said(&[&["tune", &format!("{CASES}/fight.toml"), "--out", tuned.to_str().unwrap()], &study]);
    let written: Value =
        serde_json::from_str(&read("tuned/CustomAmmoCategories/AIM_settings.json")).unwrap();
    assert!((0.1..=0.3).contains(&written["MaxFinalHitChance"].as_f64().unwrap()), "{written}");
}

#[test]
fn a_squad_stays_out_of_lists_and_draws_and_naming_one_is_warned_of() {
    let squad = folder(&[(
        "chassisdef_locust_LCT-1V.json",
        r#"{ "CustomParts": { "SquadInfo": { "Troopers": 4 } } }"#,
    )]);
    let data = ["--data", path(&squad)];
    let listed = printed(&[&["list", "units"], &data]);
    assert!(listed.contains("LCT-1M") && !listed.contains("LCT-1V"), "{listed}");
    let named = fight("run", &[&data[..], &["--set", "lance.*.units=[\"LCT-1V\"]"]].concat());
    assert_says(&named, &["`LCT-1V` is a battle armour squad"]);
}

#[test]
#[ignore = "needs the corpus"]
fn bta_light_plays_by_its_own_mods() {
    let phase = |id| json(&[&["show", id], &CORPUS])["in_play"][0]["phase"].as_f64();
    assert_eq!(["mechdef_locust_LCT-1V", "mechdef_atlas_AS7-D"].map(phase), [Some(2.0), Some(9.0)]);

    let shown =
        |gunnery| first(&json(&[&["calc", "shot", "--gunnery", gunnery], &CORPUS]), "shown_chance");
    assert!((shown("7") - shown("5") - 0.02).abs() < 1e-9);

    let log = printed(&[&["replay", &format!("{CASES}/arm-bonus.toml"), "--duel", "1"], &CORPUS]);
    assert!(log.contains("weapon -2") && !log.contains("weapon -3"), "{log}");

    assert_eq!(measured("system-failure", &CORPUS, "Hot", "system_failures"), 1.0);
    assert_eq!(measured("system-failure", &CORPUS, "Hot", "deaths.engine"), 0.0);
}

#[test]
#[ignore = "needs the corpus"]
fn the_ais_heat_limits_under_the_two_packs() {
    let limit = |rules: &[&str], risk, ammo| {
        first(
            &json(&[
                &["calc", "ai-heat", "--guts", "5", "--acceptable", risk, "--ammo", ammo],
                rules,
            ]),
            "heat_limit",
        )
    };
    let bta = ["--mod", "target/corpus/bta-light/CBTBehaviorsEnhanced"];
    for (ammo, most) in [("none", 149.0), ("regular", 120.0)] {
        let limits = ["0.4", "0.6", "0.65", "0.8", "1.4", "3"].map(|risk| limit(&bta, risk, ammo));
        assert_eq!(limits, [54.0, 66.0, 66.0, 90.0, most, most]);
        let rogue_tech =
            ["--mod", "target/corpus/mod-json/roguetech/cbtbe_undated_1a3f432.mod.json"];
        assert_eq!(
            ["1.4", "1.5", "1.8", "2.1", "2.6", "3.4", "3.5"].map(|risk| limit(
                &rogue_tech,
                risk,
                ammo
            )),
            [149.0; 7]
        );
    }
}
