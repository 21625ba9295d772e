//! The files in `format-1` were written by lancesim 0.1.0. Every later version must open them, so
//! they are never written again.

use crate::desk::Desk;

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/batch/format-1/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn desk_with(results: &str) -> Desk {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("old")).unwrap();
    desk.write("old/run.json", results);
    desk
}

#[test]
fn results_of_format_1_give_the_figures_that_they_first_gave() {
    for (command, table) in [
        ("run", "summary.csv"),
        ("compare", "differences.csv"),
        ("sweep", "sweep.csv"),
        ("sensitivity", "sensitivity.csv"),
        ("tune", "goals.csv"),
        ("matrix", "ratings.csv"),
    ] {
        let desk = desk_with(&fixture(&format!("{command}.json")));
        desk.ends(0, "report old");
        let rebuilt = desk.read(&format!("old/{table}"));
        assert!(!desk.path("old/styles.csv").exists(), "{command}");
        for page in ["old/summary.md", "old/report.html"].map(|name| desk.read(name)) {
            assert!(!page.contains("of play") && !page.contains("veteran"), "{command}");
        }
        // Later versions may add rows, and columns at the end.
        for line in fixture(table).lines() {
            assert!(rebuilt.lines().any(|row| row.starts_with(line)), "{table} lacks {line}");
        }
    }
}

#[test]
fn shards_of_format_1_merge_to_the_figures_that_they_first_gave() {
    let desk = Desk::new();
    for shard in [1, 2] {
        desk.write(&format!("old/{shard}/run.json"), &fixture(&format!("shard-{shard}.json")));
    }
    desk.ends(0, "merge old/1 old/2 --out merged");
    assert_eq!(desk.read("merged/summary.csv"), fixture("merged.csv"));
}

#[test]
fn a_scenario_of_format_1_still_plays() {
    let desk = Desk::new();
    desk.write("old.toml", &fixture("scenario.toml"));
    desk.ends(0, "compare old.toml --out out");
    assert!(desk.read("out/summary.csv").contains("\nformat 1,divisor 5,shipped,Lights,200,"));
}

#[test]
fn a_newer_format_asks_for_a_newer_program() {
    let desk = desk_with(r#"{ "format": 2, "cases": "of another shape" }"#);
    desk.refuses("report old", "install a newer lancesim");
    desk.refuses("merge old --out new", "has format 2");
}

#[test]
fn results_cut_short_are_refused() {
    desk_with(&fixture("run.json")[..2_000]).refuses("report old", "run.json is damaged");
}

#[test]
fn a_sweep_without_its_values_is_refused() {
    let results = fixture("sweep.json").replace(r#""values": ["5","15"]"#, r#""values": []"#);
    desk_with(&results).refuses("report old", "its sweep has no values");
}

#[test]
fn a_checkpoint_of_an_earlier_version_is_never_mixed_with_new_duels() {
    let desk = Desk::new();
    let finished = fixture("checkpoint.json");
    let refusal = "the version of lancesim was `0.1.0`";
    desk.write("old/checkpoint.json", &finished);
    desk.refuses("run duel.toml --out old --resume", refusal);
    desk.write(
        "old/checkpoint.json",
        &finished.replace(r#""finished": true"#, r#""finished": false"#),
    );
    desk.refuses("run duel.toml --out old", refusal);
    desk.write("old/checkpoint.json", &finished);
    assert!(desk.ends(0, "run duel.toml --out old").contains("Played 300 duels"));
}

#[test]
fn a_folder_of_an_earlier_version_is_reported_again_and_loses_no_edit() {
    let desk = desk_with(&fixture("run.json"));
    desk.write("old/summary.csv", &fixture("summary.csv"));
    desk.write("old/summary.md", "My notes.\n");
    desk.refuses("report old", "summary.md, which was not written by lancesim");
    // That version kept no hashes, so an edit within one of its pages cannot be seen.
    let edited = "## format 1\n\nMy notes.\n\n</details>\n";
    desk.write("old/summary.md", edited);
    desk.ends(0, "report old");
    assert_eq!(desk.read("old/earlier/summary.md"), edited);
}
