//! Results by style of play.

mod fixed;
mod made_up;

use std::collections::HashMap;

use crate::Folder;
use crate::verdicts::headline;

type Record = HashMap<String, String>;

fn number(row: &Record, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// The row of a `styles.csv` for a variant, a style, a lance and a metric.
fn row<'a>(rows: &'a [Record], names: [&str; 4]) -> &'a Record {
    let is_it = |row: &&Record| ["variant", "style", "lance", "metric"].map(|it| &row[it]) == names;
    rows.iter().find(is_it).unwrap_or_else(|| panic!("no row for {names:?}"))
}

#[test]
fn the_total_is_the_weighted_mean_of_the_styles_in_every_command() {
    let folder = Folder::new();
    for line in [
        "run fight.toml",
        "run fight.toml --precision 0.05 --duels 1200",
        "compare fight.toml --vs field.distance=100",
        "sweep fight.toml --vary field.distance=100,300",
        "sensitivity fight.toml --keys lance.A.pilot.gunnery",
        "tune fight.toml --vary field.distance=100,300 --goal A.score=0..1",
    ] {
        let said = folder.run(&format!("{line} --out out --overwrite"), 0);
        for page in [said, folder.read("out/summary.md"), folder.read("out/report.html")] {
            assert!(page.contains("y style of play"), "{line}\n{page}");
        }
        let (rows, totals) = (folder.rows("out/styles.csv"), folder.rows("out/summary.csv"));
        // For each variant and style: the whole duel's three mishaps, and two lances.
        let of_a_lance = if line.starts_with("sensitivity") { 1 } else { 4 };
        assert_eq!(rows.len(), totals.len() / 2 * 3 * (3 + 2 * of_a_lance), "{line}");
        for all in rows.iter().filter(|row| row["style"] == "all") {
            let parts = ["veteran", "game"]
                .map(|style| row(&rows, [&all["variant"], style, &all["lance"], &all["metric"]]));
            assert_eq!(
                parts.map(|it| number(it, "duels")).iter().sum::<f64>(),
                number(all, "duels")
            );
            for column in ["estimate", "difference"].into_iter().filter(|&it| !all[it].is_empty()) {
                let sum = |row: &Record| number(row, column) * number(row, "duels");
                assert!((sum(parts[0]) + sum(parts[1]) - sum(all)).abs() < 1e-6, "{line}: {all:?}");
            }
        }
        for total in &totals {
            assert_eq!(
                row(&rows, [&total["variant"], "all", &total["lance"], "score"])["estimate"],
                total["score"]
            );
        }
    }
}

#[test]
fn attacks_are_their_parts_and_a_standing_oven_fires_at_one_range() {
    let folder = Folder::new();
    folder.run("run fight.toml --out fight", 0);
    let metric = |name: &str| folder.metric("fight", name);
    let parts = ["front", "side", "rear", "prone"].map(|part| metric(&format!("attacks.{part}")));
    assert!((parts.iter().sum::<f64>() - metric("attacks")).abs() < 1e-9);
    assert!(metric("attacks") > metric("melee_attacks"));

    folder
        .run("run oven.toml --duels 20 --set max_rounds=2 --set field.terrain=open --out oven", 0);
    let figures = ["attacks", "attacks.front", "metres_per_ranged_attack"];
    assert_eq!(figures.map(|name| folder.metric("oven", name)), [2.0, 2.0, 150.0]);
}

#[test]
fn shards_give_the_styles_of_the_whole() {
    let folder = Folder::new();
    // Some shards have one duel, and so lack a style.
    let compare = "compare fight.toml --vs field.distance=100 --duels 5";
    folder.run(&format!("{compare} --out whole"), 0);
    for shard in 1..=4 {
        folder.run(&format!("{compare} --shard {shard}/4 --out {shard}"), 0);
    }
    folder.run("merge 3 1 4 2 --out merged", 0);
    assert_eq!(folder.read("merged/styles.csv"), folder.read("whole/styles.csv"));
}

#[test]
fn a_goal_that_names_a_style_counts_its_duels_alone() {
    let folder = Folder::new();
    let goals = "--goal *.knockdowns@game=0..50 --goal A.attacks.front@Veteran=1..50";
    let said =
        folder.run(&format!("tune fight.toml --vary field.distance=100,300 {goals} --out out"), 0);
    assert!(said.contains("asks nothing of the other style"), "{said}");
    let (goals, styles) = (folder.rows("out/goals.csv"), folder.rows("out/styles.csv"));
    assert_eq!(goals[0]["goal"], "*.knockdowns@game=0..50");
    assert_eq!(goals[1]["goal"], "A.attacks.front@veteran=1..50");
    for column in ["estimate", "ci_low", "ci_high"] {
        assert_eq!(goals[0][column], row(&styles, ["tuned", "game", "", "knockdowns"])[column]);
    }
    for (goal, cause) in [
        ("A.score@mixed=0.5", "name veteran or game"),
        ("A.scor@game=0.5", "no metric is called `scor`"),
    ] {
        let said =
            folder.run(&format!("tune fight.toml --vary field.distance=100,300 --goal {goal}"), 2);
        assert!(said.replace('`', "").contains(&cause.replace('`', "")), "{said}");
    }
}

#[test]
fn a_change_that_no_style_can_dodge_holds_under_both() {
    let folder = Folder::new();
    // Shifted by 100, the oven never reaches the table. It fires in either style.
    let oven = "oven.toml --duels 400";
    for line in [
        format!("compare {oven} --vs CBTBE.Heat.shift=100"),
        format!("sweep {oven} --vary CBTBE.Heat.shift=0,100"),
    ] {
        let said = folder.run(&line, 0);
        assert!(headline(&said).starts_with("Most duels reached"), "{said}");
        let next = said.lines().skip_while(|line| *line != headline(&said)).nth(1).unwrap();
        assert!(next.starts_with("The main finding holds under both styles"), "{said}");
    }
}
