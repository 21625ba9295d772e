//! The studies, played on scenarios whose answers follow from arithmetic.

mod compare;
mod coverage;
mod matrix;
mod precision;
mod review;
mod sensitivity;
mod survey;
mod sweep;
mod tune;

use lancesim_input::{Changes, Override, Scenario};
use lancesim_study::{Estimate, Results, Setup};

/// The oven ends its three activations at 25, 50 and 75 heat, and Guts 1 takes 0.05 off each
/// chance. So its `shutdown_rate` is 1 - (1 - 0.05) x (1 - 0.55).
const OVEN: &str = r#"
    max_rounds = 3
    field = { terrain = "open", distance = 150 }
    weapon.heater = { base = "MediumLaser", damage = 0, heat = 55 }
    unit.oven = { base = "HBK-4P", dissipation = 30, equipment = { right_torso = ["heater"] } }

    [[lance]]
    name = "Oven"
    units = ["oven"]
    pilot = { guts = 1 }
    doctrine = { movement = "hold", fire = "all", melee = false }

    [[lance]]
    name = "Target"
    units = ["AWS-8Q"]
    doctrine = { movement = "hold", fire = "none", melee = false }
"#;

/// 35 tons against 70, standing still. The size modifier is 35 / divisor, rounded toward zero.
const GUNNERY: &str = r#"
    max_rounds = 2
    field = { terrain = "open", distance = 150 }

    [[lance]]
    name = "Light"
    units = ["JR7-D"]
    doctrine = { movement = "hold", fire = "none", melee = false }

    [[lance]]
    name = "Heavy"
    units = ["GHR-5H"]
    doctrine = { movement = "hold", fire = "all", melee = false }
"#;

/// The oven's `shutdown_rate`, given the table's chances at 50 and 75 heat.
fn shutdown_rate(at_50: f64, at_75: f64) -> f64 {
    let passes = |chance: f64| 1.0 - (chance - 0.05).max(0.0);
    1.0 - passes(at_50) * passes(at_75)
}

fn set(assignment: &str) -> Override {
    Override::parse(assignment, "--set").unwrap()
}

fn scenario(name: &str, text: &str) -> Scenario {
    Scenario::from_text(&format!("name = '{name}'\n{text}"), &Changes::default()).unwrap()
}

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

/// What a study is given to fill in.
fn blank(scenarios: &[Scenario], duels: u64) -> Results {
    let setup = |one: &Scenario| Setup::new(one, 1, duels);
    let mut results = Results::new("test");
    results.scenarios = scenarios.iter().map(setup).collect();
    results
}

/// Allows twice the interval, so that no test hangs on one seed's luck.
#[track_caller]
fn assert_near(estimate: Estimate, exact: f64) {
    assert!((estimate.value - exact).abs() <= 2.0 * estimate.margin(), "{estimate:?}, not {exact}");
}

#[track_caller]
fn assert_refused<T>(outcome: lancesim_input::Result<T>, cause: &str) {
    let message = outcome.err().expect("it should be refused").to_string();
    assert!(message.contains(cause), "{message}");
}
