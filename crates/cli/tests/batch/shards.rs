use crate::desk::{COMPARE, Desk, RUN, SWEEP};

#[test]
fn merged_shards_give_the_files_of_one_run() {
    for command in [
        RUN,
        COMPARE,
        SWEEP,
        "sensitivity duel.toml --keys SizeMatters.* --duels 40",
        "survey --duels 300",
        // Fewer duels than shards.
        "compare duel.toml --vs SizeMatters.TonnageDivisor=5 --duels 2",
    ] {
        let desk = Desk::new();
        desk.ends(0, &format!("{command} --out whole"));
        for shard in 1..=3 {
            desk.ends(0, &format!("{command} --shard {shard}/3 --out shards/{shard}"));
        }
        desk.ends(0, "merge shards/* --out merged");
        desk.assert_same("whole", "merged", &["checkpoint.json"]);
    }
}

#[test]
fn a_note_that_passed_strict_in_a_shard_passes_it_in_the_merge() {
    let desk = Desk::new();
    // Some light mechs carry gear that is not modelled.
    desk.ends(0, "run duel.toml --duels 5 --shard 1/1 --strict --out only");
    assert!(desk.ends(0, "merge only --strict --out merged").contains("note: "));
}

#[test]
fn missing_repeated_and_mismatched_shards_are_refused() {
    let desk = Desk::new();
    for (out, options) in [
        ("one", "--shard 1/2"),
        ("two", "--shard 2/2"),
        ("seed", "--shard 2/2 --seed 2"),
        ("longer", "--shard 2/2 --duels 301"),
        ("third", "--shard 2/3"),
        ("whole", ""),
    ] {
        desk.ends(0, &format!("{RUN} {options} --out {out}"));
    }
    for (shards, words) in [
        ("one", "missing 1 of 2 shards: 2/2"),
        ("one two one", "shard 1/2 is repeated"),
        ("one seed", "the seed of duel was `1`, and is now `2`"),
        ("one longer", "the number of duels"),
        ("one third", "the number of shards"),
        ("one whole", "whole is not a shard"),
        ("one nowhere", "no run.json in nowhere"),
    ] {
        desk.refuses(&format!("merge {shards} --out merged"), words);
    }
    desk.refuses("merge one two --out one", "merge into another folder");
    desk.refuses("run duel.toml --shard 2/2 --out one", "a folder of its own");
    desk.write(
        "two/run.json",
        &desk.read("two/run.json").replace("\"partial\": false", "\"partial\": true"),
    );
    desk.refuses("merge one two --out merged", "finish it with --resume");
    assert!(!desk.path("merged").exists());
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel"]
fn the_manuals_line_for_gnu_parallel_gives_the_files_of_one_run() {
    use assert_cmd::assert::OutputAssertExt;

    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/batch.md");
    let manual = std::fs::read_to_string(manual).unwrap();
    let line = manual.lines().find(|line| line.starts_with("parallel ")).unwrap();
    let desk = Desk::new();
    desk.write("scenario.toml", crate::desk::SCENARIO);
    let programs = std::path::Path::new(env!("CARGO_BIN_EXE_lancesim")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", line]).current_dir(desk.path("")).env("PATH", path);
    shell.output().unwrap().assert().success();
    desk.ends(0, "run scenario.toml --out whole");
    desk.assert_same("whole", "results/whole", &["checkpoint.json"]);
}
