//! Powers through the program, as a user meets them.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;

const OVEN: &str = include_str!("../../../../scenarios/exact-shutdown.toml");

/// Sinks 10 more in every activation.
const FAN: &str = "Power Gear.Cooling.Fan {
    Type kAuto
    AttribMod {
        Attrib HeatSinkCapacity
        Magnitude 10
    }
}";

/// A folder with `oven.toml`, whose oven carries the fan of `fan.powers`.
fn oven_with_fan() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let oven = OVEN.replace("units = [\"oven\"]", "units = [\"oven\"]\npowers = [\"Fan\"]");
    fs::write(folder.path().join("oven.toml"), oven + "[rules]\npowers = [\"fan.powers\"]")
        .unwrap();
    fs::write(folder.path().join("fan.powers"), FAN).unwrap();
    folder
}

/// Standard output, then standard error.
#[track_caller]
fn run(folder: &TempDir, line: &str, status: i32) -> String {
    let mut command = cargo_bin_cmd!("lancesim");
    let output = command.current_dir(folder).args(line.split(' ')).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{line}\n{text}");
    text
}

/// One column of the rows of the oven's lance, for this metric if the file has several.
fn column(file: &Path, metric: Option<&str>, name: &str) -> Vec<f64> {
    let mut reader = csv::Reader::from_path(file).unwrap();
    let rows = reader.deserialize::<HashMap<String, String>>().map(Result::unwrap);
    let fits = |row: &HashMap<String, String>| {
        row["lance"] == "Oven"
            && metric.is_none_or(|it| row["metric"] == it && row["unit"].is_empty())
    };
    rows.filter(fits).map(|row| row[name].parse().unwrap()).collect()
}

#[test]
fn a_powers_number_can_be_swept() {
    let folder = oven_with_fan();
    let vary = "--vary power.Fan.AttribMod.1.Magnitude=0,10,20";
    run(&folder, &format!("sweep oven.toml {vary} --duels 10k --out out"), 0);
    // The third round ends at 75, 45 and 15 heat. At 45 the chance is 0.1, less 0.05 for Guts 1.
    let rates = column(&folder.path().join("out/sweep.csv"), None, "shutdown_rate");
    assert_eq!(rates.len(), 3);
    for (found, exact) in rates.into_iter().zip([0.5725_f64, 0.05, 0.0]) {
        assert!((found - exact).abs() <= 4.0 * (exact * (1.0 - exact) / 1e4).sqrt(), "{found}");
    }
}

#[test]
fn uses_are_counted_in_a_variant_of_a_baseline_that_has_no_powers() {
    let folder = oven_with_fan();
    let variant = "--set lance.Oven.powers=[] --vs lance.Oven.powers=Coolant_Vent";
    run(&folder, &format!("compare oven.toml {variant} --duels 200 --out out"), 0);
    let metrics = folder.path().join("out/metrics.csv");
    assert_eq!(column(&metrics, Some("power_uses.Coolant_Vent"), "estimate"), [1.0]);
}

#[test]
fn a_variant_that_removes_a_power_differs_by_all_its_uses() {
    let folder = oven_with_fan();
    let variants = "--vs lance.Oven.powers=[] --vs lance.Oven.powers=Coolant_Vent";
    run(&folder, &format!("compare oven.toml {variants} --duels 200 --out out"), 0);
    // An auto power with only a lasting effect comes on once in a duel.
    let fan =
        |name| column(&folder.path().join("out/differences.csv"), Some("power_uses.Fan"), name);
    assert_eq!(fan("baseline"), [1.0, 1.0]);
    assert_eq!(fan("difference"), [-1.0, -1.0]);
}

#[test]
fn a_replay_shows_the_power_and_its_effect() {
    let story = run(&oven_with_fan(), "replay oven.toml --duel 1", 0);
    assert!(story.contains("turns on Fan"), "{story}");
    assert!(story.contains("gets HeatSinkCapacity +10 from Fan"), "{story}");
}

#[test]
fn check_passes_a_sound_file_and_points_at_a_slip() {
    let folder = oven_with_fan();
    assert!(run(&folder, "check fan.powers", 0).contains("1 power"));
    fs::write(folder.path().join("fan.powers"), FAN.replace("Magnitude", "Magnitud")).unwrap();
    for line in ["check fan.powers", "run oven.toml"] {
        let error = run(&folder, line, 2);
        assert!(error.contains("fan.powers:5") && error.contains("`Magnitud`"), "{error}");
    }
}
