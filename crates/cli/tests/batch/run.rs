use std::process::Stdio;

use crate::desk::{COMPARE, Desk, RUN, SCENARIO, SWEEP};

#[test]
fn the_files_are_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    for command in [RUN, COMPARE, SWEEP] {
        for threads in [1, 2, 7] {
            desk.ends(0, &format!("{command} --threads {threads} --out on-{threads}"));
        }
        desk.assert_same("on-1", "on-2", &[]);
        desk.assert_same("on-1", "on-7", &[]);
    }
}

#[test]
fn no_file_holds_an_absolute_path() {
    let (desk, elsewhere) = (Desk::new(), Desk::new());
    let mut run = desk.command("run --duels 20 --out");
    assert!(
        run.arg(desk.path("out"))
            .arg(elsewhere.path("duel.toml"))
            .output()
            .unwrap()
            .status
            .success()
    );
    desk.ends(0, "run --out relative ./duel.toml --duels 2e1");
    desk.assert_same("out", "relative", &[]);
}

#[test]
fn each_different_run_has_a_default_folder_of_its_own() {
    let desk = Desk::new();
    let folders_after = |options: &str| {
        desk.ends(0, &format!("{RUN} {options}"));
        std::fs::read_dir(desk.path("results/duel")).unwrap().count()
    };
    assert_eq!(folders_after("--duels 10"), 1);
    assert_eq!(folders_after("--duels 1e1 --seed 1 --threads 1 --quiet"), 1);
    assert_eq!(folders_after("--duels 11"), 2);
    assert_eq!(folders_after("--duels 10 --seed 2"), 3);
    assert_eq!(folders_after("--duels 10 --set field.distance=300"), 4);
    assert_eq!(folders_after("--duels 10 --shard 1/2"), 5);
    desk.write("duel.toml", &SCENARIO.replace("HBK-4P", "HBK-4G"));
    assert_eq!(folders_after("--duels 10"), 6);
}

#[test]
fn a_pattern_plays_every_scenario_that_it_matches() {
    let desk = Desk::new();
    desk.write("second.toml", SCENARIO);
    desk.ends(0, "run *.toml --duels 5 --out out");
    let summary = desk.read("out/summary.csv");
    assert!(summary.contains("\nduel,baseline,") && summary.contains("\nsecond,baseline,"));
    desk.refuses("run *.tom", "no file matches `*.tom`");
}

#[test]
fn bad_input_touches_no_file() {
    let desk = Desk::new();
    for options in ["--duels 0", "--threads 0", "--shard 3/2", "--set SizeMatters.TonnageDivisor=0"]
    {
        desk.ends(2, &format!("{RUN} {options} --out out"));
    }
    assert!(!desk.path("out").exists());
}

#[test]
fn strict_makes_a_warning_an_error_and_the_results_keep_it_otherwise() {
    let desk = Desk::new();
    desk.write("mod.json", r#"{ "Name": "SizeMatters", "Settings": { "TonageDivisor": 5 } }"#);
    desk.refuses("run duel.toml --mod mod.json --out out --strict", "TonageDivisor");
    assert!(!desk.path("out").exists());
    assert!(
        desk.ends(0, "run duel.toml --mod mod.json --out out --quiet").contains("TonageDivisor")
    );
    assert!(desk.json("out/run.json")["warnings"].to_string().contains("TonageDivisor"));
}

#[test]
fn the_hint_to_replay_a_baseline_keeps_a_ruleset_that_a_variant_brought() {
    let desk = Desk::new();
    desk.write("mod.json", r#"{ "Name": "SizeMatters", "Settings": { "TonnageDivisor": 5 } }"#);
    desk.ends(0, "compare duel.toml --vs-mod mod.json --duels 5 --out out");
    let expected = serde_json::json!(["duel.toml", "--ruleset", "shipped"]);
    assert_eq!(desk.json("out/run.json")["scenarios"][0]["replay"], expected);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let desk = Desk::new();
    for line in
        ["run duel.toml --out out", "completions bash", "list keys", "replay duel.toml --duel 1"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = desk.command(line);
        command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(command.status().unwrap().code(), Some(0), "{line}");
    }
    assert!(desk.path("out/summary.csv").exists());
}

#[test]
fn completions_name_the_commands_and_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let output = Desk::new().run(&format!("completions {shell}")).success();
        let script = String::from_utf8_lossy(&output.get_output().stdout);
        assert!(script.contains("sensitivity") && script.contains("shard"), "{shell}");
    }
}
