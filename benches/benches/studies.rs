//! A sweep's speed against a plain run's, how its time grows, and what pairing the dice saves.

use std::time::Instant;

use lancesim_input::{Changes, Override, Scenario};
use lancesim_study::{
    ComparePlan, Findings, NamedMatchup, Precision, Proposal, Request, Results, Runner, Setup,
    SweepPlan,
};

const BENCHMARK: &str = include_str!("../../scenarios/benchmark.toml");
const DUELS: u64 = 100_000;
/// So that the plan and the tallies of a point outweigh its duels.
const FEW_DUELS: u64 = 2;

fn blank(scenario: &Scenario, duels: u64) -> Results {
    let mut results = Results::new("bench");
    results.scenarios.push(Setup::new(scenario, 1, duels));
    results
}

fn run(scenario: &Scenario) {
    let subject = NamedMatchup::new("benchmark", scenario.baseline().matchup.clone());
    Runner::default().play(&[Request::new(subject, 1, DUELS)]);
}

/// The check of its plan included. All its points play much the same duels as the plain run.
fn sweep(scenarios: &[Scenario], points: u64, duels: u64) {
    let vary = format!("CBTBE.Piloting.FallDamagePerTon=1..1.{:06}:0.000001", points - 1);
    let plan = SweepPlan::new(scenarios, &[vary], false).expect("the grid is sound");
    assert_eq!(plan.cases() as u64, points);
    plan.play(&Runner::default(), &Precision::default(), &mut blank(&scenarios[0], duels));
}

/// The time of `work` over that of `reference`, which take turns: the median of three.
fn ratio(work: impl Fn(), reference: impl Fn()) -> f64 {
    let time = |work: &dyn Fn()| {
        let started = Instant::now();
        work();
        started.elapsed().as_secs_f64()
    };
    let mut ratios = [(); 3].map(|()| time(&work) / time(&reference));
    ratios.sort_by(f64::total_cmp);
    ratios[1]
}

fn pairing_gains(scenarios: &[Scenario]) {
    let proposals = ["CBTBE.Piloting.FallDamagePerTon=1.2", "SizeMatters.TonnageDivisor=20"]
        .map(|text| Proposal::setting(Override::parse(text, "--vs").expect("the key exists")));
    let plan = ComparePlan::new(scenarios, &proposals, false).expect("the variants are sound");
    let mut results = blank(&scenarios[0], DUELS);
    plan.play(&Runner::default(), &Precision::default(), false, &mut results);
    let Some(Findings::Compare(comparison)) = results.findings else { unreachable!() };
    for contrast in comparison.contrasts {
        let gain = contrast.pairing_gain.expect("some duels end differently");
        println!("{}: pairing needs {gain:.1} times fewer duels", contrast.variant);
    }
}

fn main() {
    let scenarios = [Scenario::from_text(BENCHMARK, &Changes::default()).expect("it loads")];
    pairing_gains(&scenarios);
    for points in [10, 100, 1_000] {
        let duels = DUELS / points;
        let speed = 100.0 / ratio(|| sweep(&scenarios, points, duels), || run(&scenarios[0]));
        println!("{points} points of {duels} duels: {speed:.0} % of a plain run's duels a second");
    }
    let growth =
        ratio(|| sweep(&scenarios, 10_000, FEW_DUELS), || sweep(&scenarios, 1_000, FEW_DUELS));
    println!("ten times the points, at {FEW_DUELS} duels each: {growth:.1} times the time");
}
