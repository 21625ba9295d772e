use lancesim_input::Scenario;
use lancesim_study::{Estimates, Findings, NamedMatchup, Request, Runner, TunePlan, Tuning};

use crate::{GUNNERY, OVEN, assert_refused, blank, scenario, set, shutdown_rate, strings};

fn tune_with(runner: &Runner, scenarios: &[Scenario], vary: &[&str], goals: &[&str]) -> Tuning {
    let plan = TunePlan::new(scenarios, &strings(vary), &strings(goals), false).unwrap();
    let mut results = blank(scenarios, 12_000);
    plan.play(runner, &mut results);
    let Some(Findings::Tune(tuning)) = results.findings else { panic!("no tuning") };
    tuning
}

fn tune(text: &str, vary: &[&str], goals: &[&str]) -> Tuning {
    tune_with(&Runner::default(), &[scenario("test", text)], vary, goals)
}

#[test]
fn a_known_divisor_is_found_with_all_the_values_that_give_its_rules() {
    let known =
        scenario("known", GUNNERY).matchup(&[set("SizeMatters.TonnageDivisor=11")]).unwrap();
    let tallies =
        Runner::default().play(&[Request::new(NamedMatchup::new("known", known), 99, 4_000)]);
    let hits = tallies[0].lance("Heavy").unwrap().estimate("hits_per_shot").unwrap().value;

    let goal = format!("Heavy.hits_per_shot={hits}");
    let tuning = tune(GUNNERY, &["SizeMatters.TonnageDivisor=5..40"], &[&goal]);
    // 35 tons hold the divisor three times from just above 35 / 4 to 35 / 3.
    assert_eq!(tuning.keys[0].same_rules, ["8.76", "11.66"]);
    assert_eq!(tuning.keys[0].value, "10");
    assert!(tuning.is_met() && tuning.exhaustive);
    assert_eq!(tuning.trials.len(), 8, "one for each modifier from 0 to 7");
    assert!(tuning.search_duels < 2 * 12_000, "{}", tuning.search_duels);
    assert_eq!(tuning.confirmation.unwrap().seed, 2);
}

#[test]
fn a_known_shift_is_found() {
    // From 10 to 21, 50 heat is safe and 75 heat is in the second row.
    let goal = format!("*.shutdown_rate={}", shutdown_rate(0.0, 0.3));
    let tuning = tune(OVEN, &["CBTBE.Heat.Shutdown.shift=-20..40"], &[&goal]);
    assert!(tuning.is_met());
    assert!(["10", "20"].contains(&&*tuning.keys[0].value), "{:?}", tuning.keys);
}

#[test]
fn half_the_baseline_is_reached_on_a_smooth_response() {
    let tuning = tune(OVEN, &["CBTBE.Heat.Shutdown.scale=0.1..1"], &["*.shutdown_rate=0.5x"]);
    let scale: f64 = tuning.keys[0].value.parse().unwrap();
    let miss = shutdown_rate(0.1 * scale, 0.6 * scale) - shutdown_rate(0.1, 0.6) / 2.0;
    assert!(miss.abs() < 0.01 && tuning.is_met(), "{scale} misses by {miss}");
    assert!(tuning.keys[0].value.len() <= "0.555".len());
}

#[test]
fn a_search_with_too_few_duels_for_its_goal_takes_more_before_it_reports_a_miss() {
    // At 500 duels the search's own error is twice the goal's tolerance.
    let scenarios = [scenario("oven", OVEN)];
    let (vary, goal) =
        (["CBTBE.Heat.Shutdown.66=0..1".to_owned()], ["*.shutdown_rate=0.4".to_owned()]);
    let plan = TunePlan::new(&scenarios, &vary, &goal, false).unwrap();
    let is_met = |&seed: &u64| {
        let mut results = blank(&scenarios, 500);
        results.scenarios[0].seed = seed;
        plan.play(&Runner::default(), &mut results);
        matches!(results.findings, Some(Findings::Tune(tuning)) if tuning.is_met())
    };
    let met = (1..=8).filter(is_met).count();
    assert!(met >= 6, "{met} of 8");
}

#[test]
fn two_keys_meet_a_goal_in_each_of_two_scenarios() {
    // In two rounds only the row for 50 heat counts.
    let short = OVEN.replace("max_rounds = 3", "max_rounds = 2");
    let scenarios = [scenario("long", OVEN), scenario("short", &short)];
    let vary = ["CBTBE.Heat.Shutdown.42=0..1", "CBTBE.Heat.Shutdown.66=0..1"];
    let goals = ["short:Oven.shutdown_rate=28%..32%", "long:*.shutdown_rate=0.63..0.67"];
    let tuning = tune_with(&Runner::default(), &scenarios, &vary, &goals);
    let [at_50, at_75] = [0, 1].map(|key| tuning.keys[key].value.parse().unwrap());
    assert!((shutdown_rate(at_50, 0.0) - 0.3).abs() < 0.02, "{at_50}");
    assert!((shutdown_rate(at_50, at_75) - 0.65).abs() < 0.02, "{at_75}");
    assert!(tuning.is_met());
}

#[test]
fn an_impossible_goal_is_missed_at_the_nearest_value_and_a_resumed_search_plays_nothing_again() {
    let (scenarios, first) = ([scenario("oven", OVEN)], Runner::default());
    let search = |runner| {
        tune_with(
            runner,
            &scenarios,
            &["CBTBE.Heat.Shutdown.scale=0.1..1"],
            &["*.shutdown_rate=0.9"],
        )
    };
    let tuning = search(&first);
    assert_eq!((tuning.is_met(), &*tuning.keys[0].value), (false, "1"));

    let resumed = Runner::new(None, first.journal());
    assert_eq!(search(&resumed), tuning);
    assert_eq!(resumed.progress().played, 0);
}

#[test]
fn each_mistake_is_named() {
    let scenarios = [scenario("oven", OVEN)];
    let refused = |vary: &[&str], goal: &str, cause: &str| {
        assert_refused(TunePlan::new(&scenarios, &strings(vary), &strings(&[goal]), false), cause);
    };
    refused(&["field.cover=0..1"; 7], "*.rounds=2", "from 1 to 6 keys");
    refused(&["CBTBE.Heat.shift=-50..0"], "*.rounds=2", "threshold");
    refused(&["field.cover=0..1"], "*.rounds", "no `=`");
    refused(&["field.cover=0..1"], "*.rounds<=2", "a value or a band");
    refused(&["field.cover=0..1"], "Oven.survival_rate=0.5", "only a unit");
}
