use std::fs;

use crate::desk::{Desk, SWEEP};

#[test]
fn a_folder_that_cannot_be_written_is_found_before_the_duels() {
    let desk = Desk::new();
    desk.refuses("run duel.toml --duels 1e12 --out duel.toml", "it is a file");
    desk.refuses("run duel.toml --duels 1e12 --out duel.toml/inside", "cannot write to the folder");
}

#[test]
fn two_runs_cannot_share_a_folder() {
    let desk = Desk::new();
    let _first = desk.spawn("run duel.toml --duels 1e12 --threads 1 --out out");
    desk.wait_for_duels("out");
    desk.refuses("run duel.toml --out out", "in use by another lancesim");
}

#[test]
fn a_file_that_cannot_be_replaced_loses_no_duel() {
    let desk = Desk::new();
    // As with a CSV that a spreadsheet holds open on Windows, nothing can take this name.
    fs::create_dir_all(desk.path("out/summary.csv")).unwrap();
    let message = desk.ends(1, "run duel.toml --out out");
    assert!(message.contains("summary.csv") && message.contains("--out out --resume"), "{message}");
    assert!(desk.path("out/metrics.csv").exists());

    fs::remove_dir(desk.path("out/summary.csv")).unwrap();
    assert!(desk.ends(0, "run duel.toml --out out --resume").contains("Played 0 duels"));
    desk.ends(0, "run duel.toml --out whole");
    desk.assert_same("whole", "out", &[]);
}

#[cfg(unix)]
#[test]
fn tallies_that_their_folder_cannot_take_go_to_the_temporary_one() {
    let desk = Desk::new();
    fs::create_dir(desk.path("spare")).unwrap();
    let mut command = desk.command("run duel.toml --duels 1e12 --out out");
    command.env("TMPDIR", desk.path("spare"));
    let mut running = crate::desk::Running::start(command);
    desk.wait_for_duels("out");
    // From here on, as on a full disk, nothing can be written there.
    fs::rename(desk.path("out"), desk.path("gone")).unwrap();
    while fs::write(desk.path("out"), "").is_err() {
        let _ = fs::remove_dir_all(desk.path("out"));
    }
    let (status, message) = running.interrupt();
    assert_eq!(status, Some(1));

    let spare = fs::read_dir(desk.path("spare")).unwrap().next().unwrap().unwrap().file_name();
    let spare = format!("spare/{}", spare.display());
    assert!(message.contains("no duel is lost") && message.contains(&spare), "{message}");
    let duels = &desk.json(&format!("{spare}/checkpoint.json"))["journal"][0]["tally"]["duels"];
    let resumed = desk.ends(0, &format!("run duel.toml --duels {duels} --out {spare} --resume"));
    assert!(resumed.contains("Played 0 duels"), "{resumed}");
}

#[test]
fn a_new_run_takes_away_the_last_ones_tables_but_not_the_users_files() {
    let desk = Desk::new();
    desk.ends(0, &format!("{SWEEP} --duels 10 --out out"));
    desk.write("out/notes.csv", "mine");
    desk.ends(0, "run duel.toml --duels 10 --out out");
    desk.ends(0, "run duel.toml --duels 10 --out clean");
    desk.assert_same("clean", "out", &["notes.csv"]);
    assert_eq!(desk.read("out/notes.csv"), "mine");
}
