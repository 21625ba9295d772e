//! `lancesim review`, of patches to the built-in units.

use std::process::Command;

use lancesim_input::{Changes, Rulebook};

use crate::desk::{Desk, number};

const AC20: &str = "Weapon_Autocannon_AC20_0-STOCK.json";

fn touched(desk: &Desk, folder: &str) -> Vec<String> {
    let changes = desk.csv(&format!("{folder}/changes.csv"));
    let mut names = Vec::from_iter(changes.iter().map(|it| it["name"].clone()));
    names.sort();
    names
}

#[test]
fn a_stronger_weapon_touches_exactly_its_carriers_and_they_gain() {
    let desk = Desk::plain();
    desk.write(&format!("change/{AC20}"), r#"{ "Damage": 200, "Description": { "Details": "" } }"#);
    let mut review = desk.command("review --vs-data change --duels 600 --fail-above 2 --out out");
    review.assert().code(3);
    let header = "id,name,duels,baseline,difference,ci_low,ci_high,p_adjusted,";
    assert!(desk.read("out/changes.csv").starts_with(header));

    let units = Rulebook::load(&Changes::default()).unwrap().armoury.units();
    let carriers = units.iter().filter(|unit| unit.parts.iter().any(|it| it.part.name == "AC20"));
    let mut carriers = Vec::from_iter(carriers.map(|unit| unit.name.as_str()));
    carriers.sort_unstable();
    assert!(carriers.contains(&"HBK-4G"));
    assert_eq!(touched(&desk, "out"), carriers);

    let hunchback = desk.csv("out/changes.csv").into_iter().find(|it| it["name"] == "HBK-4G");
    assert!(number(&hunchback.unwrap(), "ci_low") > 0.0);
    let summary = desk.read("out/summary.md");
    for words in ["On average they gain", "| Damage | 100 | 200 | played |", "| no effect |"] {
        assert!(summary.contains(words), "no `{words}` in {summary}");
    }
    desk.run("review --vs-data change --duels 600 --fail-above 90 --out out --resume");
}

#[test]
fn a_changed_description_touches_nobody_and_plays_nothing() {
    let desk = Desk::plain();
    desk.write(&format!("change/{AC20}"), r#"{ "Description": { "Details": "Big." } }"#);
    let printed = desk.run("review --vs-data change --fail-above 0 --duels 1e12 --out out");
    assert!(printed.contains("No unit is touched, so no duel was played."), "{printed}");
    assert!(touched(&desk, "out").is_empty());
}

#[test]
fn against_a_revision_it_sees_edits_and_new_files_and_leaves_the_repository_alone() {
    let desk = Desk::plain();
    let git = |line: &str| {
        let mut git = Command::new("git");
        git.current_dir(desk.path("pack")).args(["-c", "user.name=a", "-c", "user.email=a@b.c"]);
        let output = git.args(line.split(' ')).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        output.stdout
    };
    let settings = |divisor: u32| {
        format!(r#"{{ "Name": "SizeMatters", "Settings": {{ "TonnageDivisor": {divisor} }} }}"#)
    };
    desk.write("pack/Mods/SizeMatters/mod.json", &settings(15));
    desk.write("pack/Mods/Guns/mod.json", r#"{ "Name": "Guns" }"#);
    for line in ["init -q", "add .", "commit -q --no-gpg-sign -m first"] {
        git(line);
    }
    let review = "review --data pack/Mods --against HEAD --duels 100 --out";
    assert!(desk.run(&format!("{review} same")).contains("no duel was played"));

    let gun = format!("pack/Mods/Guns/StreamingAssets/data/weapon/{AC20}");
    desk.write(&gun, r#"{ "Damage": 125 }"#);
    desk.write("pack/Mods/SizeMatters/mod.json", &settings(5));
    let before = git("status --porcelain");
    let printed = desk.run(&format!("{review} out"));
    assert!(printed.contains("TonnageDivisor") && printed.contains("weight class"), "{printed}");
    assert!(touched(&desk, "out").contains(&"HBK-4G".to_owned()));
    assert_eq!(git("status --porcelain"), before);
    let refusal = desk.refuse("review --data pack/Mods --against nowhere", 2);
    assert!(refusal.contains("no revision `nowhere`"), "{refusal}");
}
