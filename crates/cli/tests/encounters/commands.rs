//! The commands, on the example encounters.

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;

/// What a command prints for an example. It must succeed, and warn of nothing.
fn output(command: &str, example: &str, options: &str) -> String {
    let folder = TempDir::new().unwrap();
    let scenario = format!("{}/../../scenarios/{example}.toml", env!("CARGO_MANIFEST_DIR"));
    let mut lancesim = cargo_bin_cmd!("lancesim");
    lancesim
        .current_dir(&folder)
        .args([command, &scenario, "--strict"])
        .args(options.split_whitespace());
    String::from_utf8(lancesim.assert().success().get_output().stdout.clone()).unwrap()
}

/// The estimates of a metric, one for each variant.
fn estimates(command: &str, example: &str, options: &str, metric: &str) -> Vec<f64> {
    let out = TempDir::new().unwrap();
    let scenario = format!("{}/../../scenarios/{example}.toml", env!("CARGO_MANIFEST_DIR"));
    let mut lancesim = cargo_bin_cmd!("lancesim");
    lancesim.args([command, &scenario, "--duels", "200", "--out"]).arg(out.path());
    lancesim.args(options.split_whitespace()).assert().success();
    let rows = csv::Reader::from_path(out.path().join("metrics.csv")).unwrap().into_records();
    let rows = rows.map(Result::unwrap).filter(|row| &row[4] == metric);
    rows.map(|row| row[6].parse().unwrap()).collect()
}

#[test]
fn a_run_reports_objectives_and_triggers_beside_the_outcome() {
    let run = |metric| estimates("run", "hold-the-ridge", "", metric)[0];
    assert!(run("win_rate") > 0.0);
    assert_eq!(run("objective_rate.Hold"), run("win_rate"));
    assert_eq!(run("trigger_rate.Held"), run("win_rate"));
    assert!(run("trigger_round.Held") >= 4.0);
}

#[test]
fn studies_can_vary_an_encounters_own_fields() {
    // No lance can hold for 40 rounds of the 30 that there are.
    let held =
        |command, options| estimates(command, "hold-the-ridge", options, "objective_rate.Hold");
    for rates in [
        held("compare", "--vs objective.Hold.duration=40"),
        held("sweep", "--vary objective.hold.duration=1,40"),
    ] {
        assert!(rates[0] > 0.0 && rates[rates.len() - 1] == 0.0, "{rates:?}");
    }
}

#[test]
fn a_replay_shows_triggers_and_arrivals() {
    let story = output("replay", "reinforcements", "--duel 1");
    let fired = story.find("Trigger Call_for_help fires on OnUnitDestroyed.").unwrap();
    assert!(story[fired..].contains("Reserve arrives, for Garrison."), "{story}");
}

#[test]
fn a_matrix_lets_each_unit_play_each_part() {
    let folder = TempDir::new().unwrap();
    let score = |more: &str| -> f64 {
        let scenario =
            format!("lance = [{{ units = ['JR7-D'] }}, {{ units = ['JR7-D'] }}]\n{more}");
        std::fs::write(folder.path().join("s.toml"), scenario).unwrap();
        let out = TempDir::new().unwrap();
        let mut lancesim = cargo_bin_cmd!("lancesim");
        lancesim.current_dir(&folder).args(["matrix", "s.toml", "--units", "AWS-8Q,LCT-1V"]);
        lancesim.args(["--duels", "100", "--out"]).arg(out.path()).assert().success();
        let rows = csv::Reader::from_path(out.path().join("matrix.csv")).unwrap().into_records();
        let row = rows.map(Result::unwrap).find(|row| &row[0] == "AWS-8Q").unwrap();
        assert_eq!(&row[2], "100");
        row[3].parse().unwrap()
    };
    // The player always wins this one, before either can kill the other.
    assert_eq!(
        score("[[objective]]\nname = 'o'\ntype = 'DestroyXUnits'\ntags = 'unit_mech'\ncount = 0"),
        0.5
    );
    assert!(score("[encounter]") > 0.8);
}
