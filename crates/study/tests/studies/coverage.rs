//! The 95 % interval of a difference must hold its exact value for at least 91 % of seeds.

use lancesim_input::{Changes, Scenario};
use lancesim_study::{ComparePlan, Findings, Precision, Proposal, Runner};
use rayon::prelude::*;

use crate::{OVEN, blank, set, shutdown_rate, strings};

const SEEDS: u64 = 400;

/// `chances` are the table's at 75 heat, before and after. At 50 heat it has `at_50` in both.
fn assert_covered(at_50: f64, chances: [f64; 2], precision: &[&str], duels: u64) {
    let row = |heat: i32, chance: f64| set(&format!("CBTBE.Heat.Shutdown.{heat}={chance}"));
    let before = Changes::setting([row(42, at_50), row(66, chances[0])]);
    let scenarios = [Scenario::from_text(OVEN, &before).unwrap()];
    let precision = Precision::new(&strings(precision), &scenarios).unwrap();
    let plan =
        ComparePlan::new(&scenarios, &[Proposal::setting(row(66, chances[1]))], false).unwrap();
    let exact = shutdown_rate(at_50, chances[1]) - shutdown_rate(at_50, chances[0]);
    let covers = |&seed: &u64| {
        let mut results = blank(&scenarios, duels);
        results.scenarios[0].seed = seed;
        plan.play(&Runner::default(), &precision, false, &mut results);
        assert!(results.stop.is_none_or(|stop| stop.reached));
        let Some(Findings::Compare(found)) = results.findings else { panic!("no comparison") };
        let difference =
            found.contrasts[0].difference(Some("Oven"), "shutdown_rate").unwrap().difference;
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
