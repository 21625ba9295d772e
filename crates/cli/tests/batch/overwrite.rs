//! No command replaces a file that lancesim did not write, or that was edited since.

use std::fs;

use crate::desk::{COMPARE, Desk, RUN};

const KEY: &str = "SizeMatters.TonnageDivisor";
const LIVE: &str = "Mods/SizeMatters/mod.json";
/// So many duels that a command which began to play them would never end.
const ENDLESS: &str = "--duels 1e12";

fn size_matters(cap: u32) -> String {
    format!(
        r#"{{ "Name": "SizeMatters", "Settings": {{ "TonnageDivisor": 15, "ModifierCap": {cap} }} }}"#
    )
}

/// With a working copy of a `mod.json`, and an installed one that differs.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("work/mod.json", &size_matters(3));
    desk.write(LIVE, &size_matters(5));
    desk
}

fn tune(options: &str) -> String {
    format!("tune duel.toml --goal Lights.score=0..1 {options}")
}

/// Each command that writes, up to its folder, and whether it plays duels for that.
fn writers(desk: &Desk) -> Vec<(String, bool)> {
    desk.write("second.toml", crate::desk::SCENARIO);
    desk.write("change/Weapon_PPC_PPC_0-STOCK.json", r#"{ "Damage": 55 }"#);
    desk.ends(0, "run duel.toml --duels 4 --shard 1/1 --out shard");
    let grid = "--vary field.cover=0,1 --vary field.distance=200,300 --vary max_rounds=9,10";
    let playing = [
        format!("{RUN} second.toml"),
        COMPARE.to_owned(),
        format!("sweep duel.toml {grid}"),
        format!("sensitivity duel.toml --keys {KEY}"),
        "matrix duel.toml".to_owned(),
        "survey".to_owned(),
        "review --vs-data change".to_owned(),
        tune(&format!("--mod work/mod.json --vary {KEY}=5,40")),
    ];
    let others = [
        "merge shard --out",
        "report shard --out",
        "replay duel.toml --out",
        "export --mod work/mod.json --out",
        "init --schema",
    ];
    let playing = playing.map(|line| (format!("{line} --out"), true));
    playing.into_iter().chain(others.map(|line| (line.to_owned(), false))).collect()
}

#[test]
fn a_users_file_at_any_path_that_a_command_writes_is_refused_at_once_and_unchanged() {
    let desk = desk();
    for (index, (line, plays)) in writers(&desk).into_iter().enumerate() {
        let [few, endless] = if plays { ["--duels 4", ENDLESS] } else { ["", ""] };
        desk.ends(0, &format!("{line} {index} {few}"));
        let written = desk.files(&index.to_string());
        assert!(written.len() >= 2, "{line}");
        for name in written.keys().map(|name| name.to_str().unwrap()) {
            desk.write(&format!("planted/{name}"), "mine");
            // Beside a scenario, `init --schema` writes only the schema.
            let status = if name == "scenario.toml" { 0 } else { 2 };
            desk.ends(status, &format!("{line} planted {endless}"));
            assert_eq!(desk.read(&format!("planted/{name}")), "mine", "{line}: {name}");
            assert!(status == 0 || desk.files("planted").len() == 1, "{line}: {name}");
            fs::remove_dir_all(desk.path("planted")).unwrap();
        }
    }
}

#[test]
fn its_own_files_are_replaced_until_they_are_edited_and_then_only_with_overwrite() {
    let desk = desk();
    for (index, (line, plays)) in writers(&desk).into_iter().enumerate() {
        let folder = index.to_string();
        let line = format!("{line} {folder} {}", if plays { "--duels 4" } else { "" });
        desk.ends(0, &line);
        desk.ends(0, &line);
        let mut written = desk.files(&folder);
        written.retain(|name, _| !name.ends_with("scenario.toml"));
        for (name, bytes) in &written {
            let (path, edited) = (desk.path(&folder).join(name), [bytes, &b" \n"[..]].concat());
            fs::write(&path, &edited).unwrap();
            desk.refuses(&line, "--overwrite");
            assert!(fs::read(&path).unwrap() == edited, "{line}: {}", name.display());
            fs::write(&path, bytes).unwrap();
        }
        written.keys().for_each(|name| fs::write(desk.path(&folder).join(name), "mine").unwrap());
        desk.ends(0, &format!("{line} --overwrite"));
        let replaced = desk.files(&folder);
        assert!(written.iter().all(|(name, bytes)| replaced[name] == *bytes), "{line}");
    }
}

#[test]
fn a_live_mod_json_is_replaced_only_with_overwrite() {
    let desk = desk();
    let export = format!("export --mod work/mod.json --set {KEY}=20 --out Mods");
    let tune = tune(&format!("--mod work/mod.json --vary {KEY}=5..40:5 {ENDLESS} --out Mods"));
    for line in [&export, &tune] {
        desk.refuses(line, "mod.json, which was not written by lancesim");
        assert_eq!(desk.read(LIVE), size_matters(5));
    }
    desk.ends(0, &format!("{export} --overwrite"));
    assert_eq!(desk.read(LIVE), size_matters(3).replace("15", "20"));
}

#[test]
fn an_input_is_never_replaced_by_any_spelling() {
    let desk = desk();
    fs::hard_link(desk.path(LIVE), desk.path("hard.json")).unwrap();
    desk.write("own.toml", &format!("rules.mods = ['{LIVE}']\n{}", crate::desk::SCENARIO));
    desk.write("out/summary.md", crate::desk::SCENARIO);
    let mut lines = vec![
        tune(&format!("--mod work/mod.json --vary {KEY}=10,@{LIVE} --out Mods")),
        tune(&format!("--mod {LIVE} --vary {KEY}=5..40 --out new/../Mods")),
        tune(&format!("--data Mods --mod work/mod.json --vary {KEY}=5..40 --out Mods")),
        format!("tune own.toml --mod work/mod.json --vary {KEY}=5,9 --goal *.rounds=9 --out Mods"),
        format!("export --mod {LIVE} --out other/../Mods"),
        "export --mod hard.json --out Mods".to_owned(),
        "run out/summary.md --out out".to_owned(),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("Mods", desk.path("link")).unwrap();
        lines.push(format!("export --mod {LIVE} --out link"));
        lines.push("export --mod link/SizeMatters/mod.json --out Mods".to_owned());
    }
    lines.push(format!("export --mod work/mod.json --set {KEY}=@{LIVE} --out Mods"));
    for line in lines {
        desk.refuses(&format!("{line} --overwrite"), "is an input of this command");
        assert_eq!(desk.read(LIVE), size_matters(5));
    }

    desk.ends(0, "run duel.toml --duels 4 --shard 1/1 --out shard");
    fs::remove_file(desk.path("shard/checkpoint.json")).unwrap();
    desk.refuses("merge shard --out shard --overwrite", "run.json, which is an input");
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link() {
    let desk = desk();
    fs::create_dir(desk.path("out")).unwrap();
    for name in ["summary.md", ".lancesim.draft"] {
        std::os::unix::fs::symlink(desk.path(LIVE), desk.path("out").join(name)).unwrap();
    }
    desk.refuses("run duel.toml --duels 4 --out out", "summary.md");
    desk.ends(0, "run duel.toml --duels 4 --out out --overwrite");
    assert_eq!(desk.read(LIVE), size_matters(5));
}

#[test]
fn files_that_a_command_does_not_write_are_not_in_its_way() {
    let desk = desk();
    let mine = ["out/sweep.csv", "out/charts/mine.svg", "out/charts/ratings.svg"];
    mine.iter().for_each(|name| desk.write(name, "mine"));
    desk.ends(0, "run duel.toml --duels 4 --out out");
    assert_eq!(mine.map(|name| desk.read(name)), ["mine"; 3]);
}

#[cfg(unix)]
#[test]
fn a_file_that_appears_while_the_duels_are_played_is_kept_too() {
    let desk = desk();
    let mut running = desk.spawn(&format!("{RUN} {ENDLESS} --out out"));
    desk.wait_for_duels("out");
    desk.write("out/summary.md", "mine");
    let (status, message) = running.interrupt();
    assert!(status == Some(1) && message.contains("no duel is lost"), "{message}");
    assert_eq!(desk.read("out/summary.md"), "mine");
}

#[test]
fn a_longer_run_shard_or_merge_leaves_its_run_json_beside_a_shorter_one() {
    let desk = desk();
    desk.ends(0, "run duel.toml --out run");
    desk.ends(0, "run duel.toml --shard 1/1 --out shard");
    desk.ends(0, "merge shard --out merge");
    for folder in ["run", "shard", "merge"] {
        let longer = desk.read(&format!("{folder}/run.json"));
        let said = desk.ends(0, &format!("run duel.toml --duels 10 --quiet --out {folder}"));
        assert!(
            said.contains("a longer run, of 300 duels") && said.contains("run-300-duels.json"),
            "{said}"
        );
        assert_eq!(desk.read(&format!("{folder}/run-300-duels.json")), longer);
        assert_eq!(desk.json(&format!("{folder}/run.json"))["cases"][0]["tally"]["duels"], 10);
    }
    let first = desk.read("run/run-300-duels.json");
    assert!(!desk.ends(0, "run duel.toml --seed 2 --out run").contains("longer"));
    assert!(desk.ends(0, "run duel.toml --duels 10 --out run").contains("run-300-duels-2.json"));
    assert_eq!(desk.read("run/run-300-duels.json"), first);
    desk.refuses("report run/run-300-duels.json", "another run");
    desk.ends(0, "report run/run-300-duels.json --out again");
}

#[test]
fn an_earlier_export_goes_unless_it_is_edited_installed_or_read() {
    let desk = desk();
    desk.write("cbtbe.json", r#"{ "Name": "CBTBehaviorsEnhanced", "Settings": {} }"#);
    let first = tune(&format!("--mod work/mod.json --vary {KEY}=5,40 --duels 4"));
    let second = tune("--mod cbtbe.json --vary CBTBE.Heat.shift=0,9 --duels 4");
    for out in ["stale", "edited", "installed", "read"] {
        desk.ends(0, &format!("{first} --out {out}"));
    }
    desk.ends(0, &format!("{second} --out stale"));
    desk.ends(0, &format!("{second} --out clean"));
    desk.assert_same("clean", "stale", &[]);
    assert!(!desk.path("stale/SizeMatters").exists());

    desk.write("edited/SizeMatters/mod.json", &size_matters(9));
    desk.write("installed/SizeMatters/SizeMatters.dll", "");
    for (line, out) in [
        (second.as_str(), "edited"),
        (&second, "installed"),
        ("run duel.toml --duels 4 --mod read/SizeMatters/mod.json", "read"),
    ] {
        let said = desk.ends(0, &format!("{line} --out {out} --overwrite"));
        assert!(said.contains("belongs to an earlier run"), "{said}");
        assert!(desk.path(out).join("SizeMatters/mod.json").exists());
    }
}
