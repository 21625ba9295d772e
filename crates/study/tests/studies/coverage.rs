//! The 95 % interval of a difference must hold its exact value for at least 91 % of seeds.

use lancesim_sim::tally::Detail;
use lancesim_study::{Cohort, Estimates, Precision, Request, Runner, Subject};
use rayon::prelude::*;

use crate::{OVEN, scenario, set, shutdown_rate, strings};

const SEEDS: u64 = 200;

/// `chances` are the table's at 75 heat, before and after. At 50 heat it has `at_50` in both.
fn assert_covered(at_50: f64, chances: [f64; 2], precision: &[&str], duels: u64) {
    let scenarios = [scenario("oven", OVEN)];
    let precision = Precision::new(&strings(precision), &scenarios).unwrap();
    let [baseline, variant] = chances.map(|at_75| {
        let rows = [(42, at_50), (66, at_75)];
        let rows = rows.map(|(heat, chance)| set(&format!("CBTBE.Heat.Shutdown.{heat}={chance}")));
        Subject::new(at_75.to_string(), scenarios[0].matchup(&rows).unwrap())
    });
    let exact = shutdown_rate(at_50, chances[1]) - shutdown_rate(at_50, chances[0]);
    let covers = |&seed: &u64| {
        let alone = Request::new(variant.clone(), seed, duels);
        let paired = Request { baseline: Some(baseline.clone()), detail: Detail::Summary, ..alone };
        let cohort = Cohort { scenario: 0, requests: vec![paired] };
        let (tallies, stop) = precision.play(&Runner::default(), vec![cohort]);
        assert!(stop.is_none_or(|stop| stop.reached));
        let difference = tallies[0].lance("Oven").unwrap().difference("shutdown_rate").unwrap();
        difference.low <= exact && exact <= difference.high
    };
    let covered = (0..SEEDS).into_par_iter().filter(covers).count() as u64;
    println!("{covered} of {SEEDS} intervals hold {exact:.4}");
    assert!(covered * 100 >= SEEDS * 91);
}

#[test]
fn of_a_common_event() {
    assert_covered(0.1, [0.6, 0.7], &[], 500);
}

#[test]
fn of_a_common_event_with_a_precision() {
    assert_covered(0.1, [0.6, 0.7], &["Oven.shutdown_rate=0.017"], Precision::CAP);
}

#[test]
fn of_one_duel_in_a_thousand() {
    assert_covered(0.0, [0.05, 0.051], &[], 1_500);
}

#[test]
fn of_one_duel_in_a_thousand_with_a_precision() {
    assert_covered(0.0, [0.05, 0.051], &["Oven.shutdown_rate=0.002"], Precision::CAP);
}
