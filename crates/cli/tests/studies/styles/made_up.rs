//! Verdicts on made-up duels, which take the place of those in stored results.

use lancesim_rules::Style;
use lancesim_sim::tally::{Detail, Pairing, Tallier};
use lancesim_sim::{DuelRecord, Outcome};
use lancesim_study::{Estimate, Findings, Results};

use super::{number, row};
use crate::verdicts::headline;
use crate::{FIGHT, Folder};

const DISAGREE: &str = "Warning: the styles of play disagree in sign";

/// Runs a study, edits what it stored, and gives the summary of the result, which is in `out`.
fn edited(folder: &Folder, study: &str, then: &str, edit: impl Fn(&mut Results)) -> String {
    folder.run(&format!("{study} --out real --overwrite"), 0);
    let mut results = Results::from_json(&folder.read("real/run.json")).unwrap();
    edit(&mut results);
    folder.write("edited/run.json", &results.to_json());
    folder.run(&format!("{then} edited --out out --overwrite"), 0)
}

/// Of 200 duels in each style, A wins the first 100 in the first case, and this many in the second.
fn with_wins(results: &mut Results, wins: [u64; 2]) {
    let matchup = lancesim_input::matchup(FIGHT).unwrap();
    let mut first = Tallier::new(&matchup, &[], Detail::Summary);
    let mut second =
        Tallier::new(&matchup, &[], Detail::Summary).paired_with(&first, Pairing::Different);
    for (style, wins) in [Style::Veteran, Style::Game].into_iter().zip(wins) {
        for duel in 1..=200 {
            let outcome = |wins| Outcome::Won(usize::from(duel > wins));
            let record = |wins| DuelRecord {
                outcome: outcome(wins),
                style: Some(style),
                ..DuelRecord::default()
            };
            first.add(duel, &record(100));
            second.add_paired(duel, &record(wins), &first);
        }
    }
    (results.cases[0].tally, results.cases[1].tally) = (first.finish(), second.finish());
}

#[test]
fn compare_says_first_how_the_styles_agree() {
    let folder = Folder::new();
    let study = "compare fight.toml --vs field.distance=100 --shard 1/1 --ruleset shipped";
    for (wins, verdict) in [
        ([130, 134], "The main finding holds under both styles of play."),
        ([160, 100], "The change shows only under the veteran style."),
        (
            [104, 111],
            "The main finding holds under the game style, but the veteran style has too few",
        ),
        ([102, 99], "Neither style of play shows a measurable change."),
        ([140, 61], DISAGREE),
    ] {
        let said = edited(&folder, study, "merge", |results| with_wins(results, wins));
        assert!(headline(&said).starts_with(verdict), "{wins:?}\n{said}");
    }
    // 40 of 200 duels differ, by 1. Their variance is 0.16 / 200, and unpaired it would be 0.46 / 200.
    // The interval allows for 1.96² more of them.
    let rows = folder.rows("out/styles.csv");
    let veteran = row(&rows, ["field.distance=100", "veteran", "A", "score"]);
    let margin = 1.96 * (0.16 / 200.0 + (1.96_f64 / 200.0).powi(2)).sqrt();
    assert_eq!(veteran["difference"], "0.2");
    assert!((number(veteran, "difference_high") - 0.2 - margin).abs() < 1e-5, "{veteran:?}");
}

#[test]
fn sweep_finds_opposite_trends_that_cancel_in_the_total() {
    let folder = Folder::new();
    let study = "sweep fight.toml --vary field.distance=100,300";
    for (wins, verdict) in [
        ([160, 160], "The main finding holds under both styles of play."),
        ([122, 122], "Each style has too few duels"),
        ([160, 40], DISAGREE),
    ] {
        let said = edited(&folder, study, "report", |results| with_wins(results, wins));
        assert!(headline(&said).starts_with(verdict), "{wins:?}\n{said}");
    }
}

#[test]
fn tune_says_first_whether_each_style_meets_the_goal() {
    let folder = Folder::new();
    let study = "tune fight.toml --vary field.distance=100,300 --goal A.score=0..1";
    let near = |value| Estimate { value, low: value - 0.02, high: value + 0.02 };
    for (before, after, verdict) in [
        (0.2, [0.5, 0.51], "A.score=0..1 is met under both styles of play."),
        (
            0.2,
            [0.5, 0.56],
            "There are too few duels to tell whether A.score=0..1 is met under the game",
        ),
        (
            0.2,
            [0.6, 0.46],
            "The answer does not hold under both styles of play: A.score=0..1 is missed under the veteran",
        ),
        (0.5, [0.6, 0.4], DISAGREE),
    ] {
        let said = edited(&folder, study, "report", |results| {
            let Some(Findings::Tune(tuning)) = &mut results.findings else { unreachable!() };
            for (goal, after) in tuning.goals[0].by_style.iter_mut().zip(after) {
                (goal.baseline, goal.estimate) = (near(before), near(after));
                (goal.band, goal.met) = ([0.45, 0.55], (0.45..=0.55).contains(&after));
            }
        });
        assert!(headline(&said).starts_with(verdict), "{after:?}\n{said}");
    }
}
