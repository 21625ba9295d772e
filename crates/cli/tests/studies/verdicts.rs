//! A verdict claims no more than the duels show.

use crate::Folder;

/// The first line of the summary's finding, which follows its title and cautions.
pub(crate) fn headline(said: &str) -> &str {
    let mut paragraphs = said.split("\n\n").skip(1);
    paragraphs.find(|text| !text.contains("The game plays")).unwrap().lines().next().unwrap()
}

#[test]
fn halving_a_rare_rate_is_not_met_by_changing_nothing() {
    let folder = Folder::new();
    // With the AI's limit fixed, lower thresholds can only add shutdowns.
    let goal = "--vary CBTBE.Heat.shift=-4..0:2 --goal B.shutdown_rate=0.5x --fixed-ai";
    let said =
        folder.run(&format!("tune fight.toml --ruleset shipped {goal} --duels 2000 --out out"), 3);
    assert!(said.contains("The goal was missed"), "{said}");
    assert_eq!(folder.rows("out/goals.csv")[0]["met"], "false");
}

#[test]
fn a_goal_is_not_met_by_seeing_too_few_events() {
    let folder = Folder::new();
    // No duel of one round has a shutdown, and 640 of them cannot show a rate of under 0.1 %.
    let tune = "tune fight.toml --set max_rounds=1 --vary field.distance=100,200 --out out --goal";
    for goal in ["B.shutdown_rate=0.5x", "B.shutdown_rate=0..0.001"] {
        assert!(folder.run(&format!("{tune} {goal}"), 3).contains("too few such events"), "{goal}");
    }
    folder.run(&format!("{tune} B.shutdown_rate=0..0.5"), 0);
    let said = folder.run("compare fight.toml --set max_rounds=1 --vs field.distance=100", 0);
    assert!(said.contains("Too few were seen to judge shutdowns"), "{said}");
}

#[test]
fn every_headline_says_first_that_most_duels_timed_out() {
    let folder = Folder::new();
    for (line, status) in [
        ("run fight.toml", 0),
        ("compare fight.toml --vs field.distance=100", 0),
        ("sweep fight.toml --vary field.distance=100,200", 0),
        ("sweep fight.toml --vary field.distance=100..200:0.1 --duels 1", 0),
        ("sensitivity fight.toml --keys field.distance --set field.distance=100", 0),
        ("matrix fight.toml", 0),
        // A stalemate scores exactly 0.5.
        ("tune fight.toml --vary field.distance=100,200 --goal A.score=0.45..0.55", 3),
    ] {
        let said = folder.run(&format!("{line} --set max_rounds=1"), status);
        assert!(headline(&said).starts_with("Most duels reached max_rounds"), "{line}\n{said}");
        assert!(!said.contains("Neither side"), "{said}");
    }
    assert!(!folder.run("run fight.toml", 0).contains("max_rounds"));
}

#[test]
fn a_stalemate_is_not_the_evenest_fight() {
    let folder = Folder::new();
    let uneven = "fight.toml --set lance.B.units=LCT-1V --vary max_rounds=1,30";
    let said = folder.run(&format!("sweep {uneven} --set field.distance=700"), 0);
    assert!(said.contains("nearest to even at 30"), "{said}");
}

#[test]
fn the_default_ruleset_says_that_the_game_plays_another() {
    let folder = Folder::new();
    for (option, times) in [("", 1), ("--ruleset documented", 0), ("--ruleset shipped", 0)] {
        let said = folder.run(&format!("run fight.toml {option} --out out"), 0);
        for text in [said, folder.read("out/summary.md"), folder.read("out/report.html")] {
            assert_eq!(text.matches("The game plays shipped").count(), times, "{option}");
        }
        assert!(!folder.read("out/charts/heat.svg").contains("partial"));
    }
}

#[test]
fn a_change_that_no_fielded_unit_uses_is_a_warning_and_no_measurement() {
    let folder = Folder::new();
    // Units of one weight have no use for it.
    folder.write("fight.toml", &crate::FIGHT.replace("SHD-2H", "HBK-4P"));
    let key = "SizeMatters.TonnageDivisor";
    for (line, verdict) in [
        (format!("compare fight.toml --vs {key}=5"), "Nothing was measured"),
        (format!("sweep fight.toml --vary {key}=5,90"), "Nothing was measured"),
        (format!("sensitivity fight.toml --keys {key}"), "No setting could be nudged"),
        (format!("tune fight.toml --vary {key}=5..90 --goal A.score=0..1"), "Nothing was tuned"),
    ] {
        let line = format!("{line} --ruleset shipped");
        let said = folder.run(&line, 0);
        assert!(headline(&said).starts_with(verdict) && !said.contains("measurabl"), "{said}");
        let said = folder.run(&format!("{line} --strict"), 2);
        assert!(said.contains("changes nothing: no fielded unit uses the change"), "{said}");
        let said = folder.run(&format!("{line} --set lance.B.units=LCT-1V --strict"), 0);
        assert!(!said.contains(verdict), "{said}");
    }
    folder.run(
        &format!("sweep fight.toml --vary {key}=5,90 --vary lance.B.units=HBK-4P,LCT-1V --strict"),
        0,
    );
    let said = folder.run("compare fight.toml --set field.cover=1 --vs field.cover=1 --strict", 2);
    assert!(said.contains("the baseline has the same values"), "{said}");
}

#[test]
fn so_is_a_change_of_the_rules_that_no_duel_meets() {
    let folder = Folder::new();
    // No duel lasts that long.
    let line = "fight.toml --set max_rounds=500";
    let said = folder.run(&format!("compare {line} --vs max_rounds=600"), 0);
    assert!(said.contains("warning: `max_rounds=600` changed no duel"), "{said}");
    assert!(
        headline(&said).starts_with("Nothing was measured") && !said.contains("measurabl"),
        "{said}"
    );
    for study in ["sweep --vary max_rounds=600,700", "sensitivity --keys max_rounds"] {
        let said = folder.run(&format!("{study} {line}"), 0);
        assert!(headline(&said).starts_with("Nothing was measured"), "{said}");
    }
}
