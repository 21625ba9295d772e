use lancesim_study::{Estimates, Findings, Precision, Results, Runner, SweepPlan};

use crate::{OVEN, assert_near, assert_refused, blank, scenario, shutdown_rate, strings};

fn sweep(vary: &[&str], precision: &[&str], duels: u64) -> Results {
    let scenarios = [scenario("oven", OVEN)];
    let plan = SweepPlan::new(&scenarios, &strings(vary), false).unwrap();
    let precision = Precision::new(&strings(precision), &scenarios).unwrap();
    let mut results = blank(&scenarios, duels);
    plan.play(&Runner::default(), &precision, &mut results);
    results
}

#[test]
fn every_point_of_a_grid_has_the_rate_that_its_table_gives() {
    let vary = ["cbtbe.heat.shutdown.shift=0..10:10", "CBTBE.Heat.Shutdown.scale=0.5,1"];
    let results = sweep(&vary, &[], 2_000);
    let Some(Findings::Sweep(grid)) = &results.findings else { panic!("no sweep") };
    assert_eq!(grid.axes[0].key, "CBTBE.Heat.Shutdown.shift");
    // Shifted by 10, the rows that 50 and 75 heat reach are none and the second.
    let expected = [
        (["0", "0.5"], shutdown_rate(0.05, 0.3)),
        (["0", "1"], shutdown_rate(0.1, 0.6)),
        (["10", "0.5"], shutdown_rate(0.0, 0.15)),
        (["10", "1"], shutdown_rate(0.0, 0.3)),
    ];
    assert_eq!(results.cases.len(), expected.len());
    for (index, (case, (values, rate))) in results.cases.iter().zip(expected).enumerate() {
        assert_eq!(grid.values(index), values);
        assert_near(case.tally.whole().unwrap().estimate("shutdown_rate").unwrap(), rate);
    }
}

#[test]
fn each_point_stops_as_soon_as_its_own_interval_is_narrow() {
    let results = sweep(&["CBTBE.Heat.Shutdown.scale=0,1"], &["*.shutdown_rate=0.0165"], 100_000);
    let duels: Vec<_> = results.cases.iter().map(|case| case.tally.duels()).collect();
    assert_eq!(duels, [1_000, 4_000]);
}

#[test]
fn a_grid_that_cannot_be_played_is_refused_with_its_cause() {
    let scenarios = [scenario("oven", OVEN)];
    let refused = |vary: &[&str], cause| {
        assert_refused(SweepPlan::new(&scenarios, &strings(vary), false), cause);
    };
    refused(&["SizeMatters.TonageDivisor=5..10"], "SizeMatters.TonnageDivisor");
    refused(&["field.distance=500..100"], "the range is empty");
    refused(&["field.distance=1..400:1", "field.cover=0..1:0.001"], "400400 points");
    refused(&["field.cover=0..2:0.01"], "from 0 to 1");
    refused(&["lance.Oven.pilot.guts=1..3:0.5"], "1.5");
    refused(&["field.cover=0,1", "FIELD.cover=0.5"], "varied twice");
    refused(&["CBTBE.Heat.shift=-10,0", "CBTBE.Heat.Movement.shift=-10,0"], "threshold");
}
