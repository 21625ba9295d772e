//! `lancesim replay`.

use crate::desk::{Desk, number};

/// The word after each `marker`, as a number.
fn after(text: &str, marker: &str) -> Vec<f64> {
    let word =
        |rest: &str| rest.split([' ', ',', ':', '\n']).next()?.trim_end_matches('.').parse().ok();
    text.split(marker).skip(1).filter_map(word).collect()
}

#[test]
fn replays_add_up_to_the_run_that_counted_them() {
    let desk = Desk::plain();
    desk.run("compare duel.toml --duels 6 --seed 9 --out out");
    let summary = desk.csv("out/summary.csv");
    for (variant, rows) in
        [("", &summary[..2]), (" --vs SizeMatters.TonnageDivisor=1", &summary[2..])]
    {
        let told: String = (1..=6)
            .map(|duel| desk.run(&format!("replay duel.toml --seed 9 --duel {duel}{variant}")))
            .collect();
        let total = |metric: &str| {
            (6.0 * rows.iter().map(|row| number(row, metric)).sum::<f64>()).round() as usize
        };
        assert_eq!(
            told.matches("Victory for Blue").count() as f64,
            (6.0 * number(&rows[0], "win_rate")).round()
        );
        assert_eq!(told.matches("\nRound ").count(), total("rounds") / 2);
        assert_eq!(told.matches(" is destroyed: ").count(), total("deaths"));
        assert_eq!(told.matches(" falls ").count(), total("knockdowns"));
        assert_eq!(told.matches(" shuts down!").count(), total("shutdowns"));
    }
}

#[test]
fn every_roll_that_is_shown_explains_its_result() {
    let desk = Desk::plain();
    let told: String = (1..=12)
        .map(|duel| desk.run(&format!("replay duel.toml --duel {duel} --set CBTBE.Heat.shift=-10")))
        .collect();
    let (mut chance, mut shots, mut checks) = (0.0, 0, 0);
    for line in told.lines().map(str::trim) {
        if let Some((before, _)) = line.split_once(" % to hit (base ") {
            chance = before.rsplit(' ').next().unwrap().parse().unwrap();
        } else if let Some(rolls) = line.strip_prefix("Roll ") {
            for shot in rolls.split(", ") {
                let roll =
                    after(&format!("@{shot}"), "@")[0] - after(shot, " - ").iter().sum::<f64>();
                assert_eq!(roll < chance - 1e-9, shot.contains("hits"), "{line}, at {chance} %");
                shots += 1;
            }
        } else if let (&[roll], &[bonus], &[needed]) =
            (&after(line, ": rolls ")[..], &after(line, " + ")[..], &after(line, "needs ")[..])
        {
            assert_eq!(roll + bonus > needed - 1e-9, line.contains(" passes "), "{line}");
            checks += 1;
        }
    }
    assert!(shots > 100 && checks > 10, "{shots} shots and {checks} checks");
}

#[test]
fn a_search_finds_the_first_duel_with_an_event() {
    let desk = Desk::plain();
    let found = desk.run("replay duel.toml --find red.killed_by.melee --duel 3 --duels 1000");
    let duel = after(&found, ", duel ")[0] as u64;
    let has_it = |told: &str| {
        let is_red = |line: &str| {
            line.trim_start().starts_with("PNT-9R") || line.trim_start().starts_with("SHD-2H")
        };
        told.lines().any(|line| is_red(line) && line.contains("to a melee blow"))
    };
    assert!(duel >= 3 && has_it(&found), "{found}");
    assert!(
        (3..duel).all(|earlier| !has_it(&desk.run(&format!("replay duel.toml --duel {earlier}"))))
    );
}

#[test]
fn each_notable_duel_has_a_command_that_shows_it() {
    let desk = Desk::plain();
    desk.run("run duel.toml --seed 4 --set field.distance=300 --out out");
    let summary = desk.read("out/summary.md");
    let commands: Vec<&str> =
        summary.lines().filter_map(|line| line.strip_prefix("    lancesim replay ")).collect();
    let lengths =
        ["the shortest, ", "a typical one, ", "the longest, "].map(|why| after(&summary, why)[0]);
    assert!(commands.len() >= 3 && lengths.is_sorted() && lengths[0] < lengths[2], "{summary}");
    for (command, rounds) in commands.iter().zip(lengths) {
        assert_eq!(
            desk.run(&format!("replay {command}")).matches("\nRound ").count() as f64,
            rounds
        );
    }
}

#[test]
fn a_variant_goes_by_its_name() {
    let desk = Desk::plain();
    let named = desk
        .command("replay duel.toml --format csv --variant")
        .arg("red 1")
        .output()
        .unwrap()
        .stdout;
    let named = String::from_utf8(named).unwrap();
    assert_eq!(named, desk.run("replay duel.toml --format csv --set SizeMatters.TonnageDivisor=1"));
    assert_ne!(named, desk.run("replay duel.toml --format csv --variant baseline"));
}

#[test]
fn what_cannot_be_replayed_is_explained() {
    let desk = Desk::plain();
    assert!(
        desk.refuse("replay duel.toml --variant green --out out", 2)
            .contains("`baseline` or `Red 1`")
    );
    assert!(desk.refuse("replay duel.toml --find shutdown --out out", 2).contains("`shutdowns`"));
    assert!(desk.refuse("replay duel.toml --duel 0 --out out", 2).contains("from 1"));
    assert!(
        desk.refuse("replay duel.toml --find kills.physical_weapon --out out", 1)
            .contains("duels 1 to 100")
    );
    assert!(!desk.path("out").exists());
}

#[test]
fn duels_in_place_of_duel_is_warned_of() {
    let said = Desk::plain().refuse("replay duel.toml --duels 7 --strict", 2);
    assert!(said.contains("give --duel N"), "{said}");
}
