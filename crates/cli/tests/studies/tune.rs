use std::fs;

use crate::{Folder, mod_json};

/// The share of its shutdowns that a scenario keeps under the file that `tune` exports from `mod.json`.
fn share_left_by_the_export(folder: &Folder, scenario: &str, duels: u64) -> f64 {
    let search = "--vary CBTBE.Heat.Shutdown.scale=0.1..1 --goal *.shutdowns=0.5x";
    folder.run(&format!("tune {scenario} --mod mod.json {search} --duels {duels} --out tuned"), 0);
    let files = [("before", "mod.json"), ("after", "tuned/CBTBehaviorsEnhanced/mod.json")];
    let [before, after] = files.map(|(out, file)| {
        folder
            .run(&format!("run {scenario} --mod {file} --seed 77 --duels {duels} --out {out}"), 0);
        folder.metric(out, "shutdowns")
    });
    after / before
}

#[test]
fn the_exported_file_halves_shutdowns_and_keeps_its_comments() {
    let folder = Folder::new();
    folder.write("mod.json", &mod_json(r#""66": 0.9, "150": -1"#));
    let share = share_left_by_the_export(&folder, "oven.toml", 10_000);
    assert!((share - 0.5).abs() < 0.025, "{share}");
    assert!(folder.read("tuned/CBTBehaviorsEnhanced/mod.json").contains("// Ours."));
    assert_eq!(folder.rows("tuned/goals.csv")[0]["met"], "true");
}

#[test]
#[ignore = "needs the corpus"]
fn so_does_one_exported_from_the_newest_upstream_file() {
    let folder = Folder::new();
    let corpus = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/corpus/mod-json");
    let newest = format!("{corpus}/upstream-cbtbe/cbtbe_2025-04-26_4ec5499.mod.json");
    fs::copy(newest, folder.path("mod.json")).unwrap();
    let lances = "lance = [
        { units = ['HBK-4P', 'AWS-8Q'], doctrine = { heat_limit = 70 } },
        { units = ['TDR-5SE', 'GHR-5H'], doctrine = { heat_limit = 70 } },
    ]";
    folder.write("hot.toml", lances);
    let share = share_left_by_the_export(&folder, "hot.toml", 10_000);
    assert!((share - 0.5).abs() < 0.02, "{share}");
}

#[test]
fn an_impossible_goal_is_missed_with_status_3_and_the_manuals_rules_are_pointed_out() {
    let folder = Folder::new();
    let search = "--vary CBTBE.Heat.Shutdown.shift=0..30 --goal Oven.shutdown_rate=0.9";
    let said = folder.run(&format!("tune oven.toml {search} --duels 1000 --out out"), 3);
    assert!(said.contains("not for the game"), "{said}");
    let goal = &folder.rows("out/goals.csv")[0];
    assert_eq!(goal["met"], "false");
    assert!((goal["estimate"].parse::<f64>().unwrap() - 0.5725).abs() < 0.05);
}
