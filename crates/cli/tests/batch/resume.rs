use std::time::{Duration, Instant};

use crate::desk::{COMPARE, Desk, RUN, SCENARIO, SWEEP};

#[test]
fn adding_duels_gives_the_files_of_one_longer_run() {
    for command in [RUN, COMPARE, SWEEP] {
        let desk = Desk::new();
        desk.ends(0, &format!("{command} --duels 150 --out whole"));
        desk.ends(0, &format!("{command} --duels 100 --out grown"));
        let messages = desk.ends(0, &format!("{command} --duels 150 --out grown --resume"));
        assert!(messages.contains("00 that were played already"), "{messages}");
        desk.assert_same("whole", "grown", &[]);
    }
}

#[test]
fn every_study_resumes_without_playing_a_duel_twice() {
    let desk = Desk::new();
    desk.write("change/Weapon_PPC_PPC_0-STOCK.json", r#"{ "Damage": 55 }"#);
    for command in [
        "survey --duels 300",
        "review --vs-data change --duels 200",
        "run duel.toml --precision 0.05 --duels 2k",
        "sensitivity duel.toml --keys SizeMatters.* --duels 40",
        "matrix duel.toml --units HBK-* --duels 20",
        "tune duel.toml --vary SizeMatters.TonnageDivisor=5..8 --goal Lights.score=0..1 --duels 100",
    ] {
        desk.ends(0, &format!("{command} --out first"));
        desk.ends(0, &format!("{command} --out again"));
        let messages = desk.ends(0, &format!("{command} --out again --resume"));
        assert!(messages.contains("Played 0 duels"), "{messages}");
        desk.assert_same("first", "again", &[]);
    }
}

#[test]
fn changed_inputs_are_refused_by_name_and_nothing_is_touched() {
    let desk = Desk::new();
    desk.ends(0, "run duel.toml --out out");
    let before = desk.files("out");
    let resume = "run duel.toml --out out --resume";
    desk.refuses(&format!("{resume} --seed 2"), "the seed of duel was `1`, and is now `2`");
    desk.refuses(&format!("{resume} --set field.distance=300"), "field.distance=300");
    desk.refuses(&format!("{resume} --ruleset shipped"), "ruleset");
    desk.refuses(&format!("{resume} --duels 100"), "go on with --duels 300");
    desk.refuses(&format!("{SWEEP} --out out --resume"), "the command was `run`");
    desk.write("duel.toml", &format!("{SCENARIO}\n[set]\n\"SizeMatters.TonnageDivisor\" = 7"));
    desk.refuses(resume, "duel.toml has changed");
    desk.refuses(resume, "SizeMatters.TonnageDivisor");
    assert!(before == desk.files("out"));
}

#[test]
fn a_damaged_checkpoint_is_refused_with_a_way_out() {
    let desk = Desk::new();
    desk.ends(0, "run duel.toml --duels 10 --out out");
    desk.write("out/checkpoint.json", &desk.read("out/checkpoint.json")[..500]);
    desk.refuses("run duel.toml --out out --resume", "checkpoint.json to start again");
}

#[test]
fn a_sweep_killed_twenty_times_ends_with_the_same_bytes() {
    const KILLS: u32 = 20;
    let desk = Desk::new();
    // Each kill comes at a scattered moment soon after a checkpoint, so the run must outlast them.
    let started = Instant::now();
    desk.ends(0, &format!("{SWEEP} --duels 1000 --threads 1 --out timed"));
    let duels = (1000.0 * 6.0 / started.elapsed().as_secs_f64()) as u64;
    let sweep = |out: &str| format!("{SWEEP} --duels {duels} --threads 1 --resume --out {out}");

    let mut whole = desk.spawn(&sweep("whole"));
    for kill in 0..KILLS {
        let running = desk.spawn(&sweep("killed"));
        if kill == KILLS / 2 {
            desk.wait_for_duels("killed");
        }
        std::thread::sleep(Duration::from_millis((kill * 7919 % 331).into()));
        drop(running);
    }
    assert!(desk.ends(0, &sweep("killed")).contains("played already"));
    assert!(whole.0.wait().unwrap().success());
    desk.assert_same("whole", "killed", &[]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_writes_partial_results_and_says_how_to_go_on() {
    for command in [RUN, COMPARE, SWEEP] {
        let desk = Desk::new();
        let mut running = desk.spawn(&format!("{command} --duels 1e9 --out part"));
        desk.wait_for_duels("part");
        let (status, messages) = running.interrupt();
        assert_eq!(status, Some(130));
        assert!(messages.contains("--duels 1e9 --out part --resume"), "{messages}");

        let results = desk.json("part/run.json");
        assert_eq!(results["partial"], true);
        assert!(desk.read("part/report.html").to_lowercase().contains("partial"));
        desk.refuses(&format!("{command} --seed 2 --out part"), "there is an unfinished run");

        let duels = results["cases"][0]["tally"]["duels"].as_u64().unwrap() + 10;
        desk.ends(0, &format!("{command} --duels {duels} --out part --resume"));
        desk.ends(0, &format!("{command} --duels {duels} --out whole"));
        desk.assert_same("whole", "part", &[]);
    }
}
