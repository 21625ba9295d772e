use crate::*;

#[test]
fn the_starter_runs_and_compares_without_a_warning() {
    let folder = Folder::with(&[]);
    assert_holds(&folder.output(&["init"]), &["lancesim run scenario.toml"]);
    for command in ["run", "compare"] {
        assert_holds(
            &folder.output(&[command, "scenario.toml", "--duels", "20", "--strict"]),
            &["Blue"],
        );
    }
}

#[test]
fn a_scenario_that_is_there_is_never_replaced() {
    let folder = Folder::with(&[("scenario.toml", "mine")]);
    assert_eq!(folder.run(&["init"]).status, 2);
    assert_holds(&folder.output(&["init", "--schema"]), &["#:schema"]);
    assert_eq!(folder.read("scenario.toml"), "mine");
    assert_eq!(folder.read("scenario.schema.json"), lancesim_input::schema());
}

#[test]
fn from_a_pack_it_can_field_the_packs_units_under_the_shipped_ruleset() {
    let folder = Folder::with(&[]);
    folder.output(&["init", "my study", "--from", &fixture_mods()]);
    assert_holds(&folder.read("my study/scenario.toml"), &["\nruleset = \"shipped\""]);
    let run = ["run", "my study/scenario.toml", "--duels", "400", "--out", "out"];
    assert_holds(&folder.output(&run), &["shipped", "By weight class"]);
    assert_holds(&folder.read("out/metrics.csv"), &[",HRN-1,"]);
}

#[test]
#[ignore = "needs the corpus"]
fn from_a_whole_pack_it_runs() {
    let folder = Folder::with(&[]);
    folder.output(&[
        "init",
        "--from",
        &workspace().join("target/corpus/bta-light").to_string_lossy(),
    ]);
    assert_holds(&folder.output(&["run", "scenario.toml", "--duels", "20"]), &["shipped"]);
}

#[test]
fn a_folder_with_no_game_in_it_is_refused_before_anything_is_written() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run(&["init", "study", "--from", "."]).status, 2);
    assert!(!folder.0.path().join("study").exists());
}
