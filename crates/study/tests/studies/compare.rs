use lancesim_input::Scenario;
use lancesim_study::{ComparePlan, Contrast, Estimate, Findings, Precision, Proposal, Runner};

use crate::{OVEN, assert_near, assert_refused, blank, scenario, set, shutdown_rate};

const DRAWN: &str = r#"
    [[lance]]
    name = "Lights"
    draw = { count = 2, class = "light" }

    [[lance]]
    name = "Heavy"
    draw = { count = 1, class = "heavy" }
"#;

fn compare(scenarios: &[Scenario], vs: &[&str], duels: u64, fixed_ai: bool) -> Vec<Contrast> {
    let proposals: Vec<_> = vs.iter().map(|text| Proposal::setting(set(text))).collect();
    let plan = ComparePlan::new(scenarios, &proposals, false).unwrap();
    let mut results = blank(scenarios, duels);
    plan.play(&Runner::default(), &Precision::default(), fixed_ai, &mut results);
    let Some(Findings::Compare(comparison)) = results.findings else { panic!("no comparison") };
    comparison.contrasts
}

#[test]
fn a_variant_that_changes_nothing_differs_by_exactly_zero() {
    let same = ["SizeMatters.TonnageDivisor=15", "CBTBE.Debug=true"];
    for contrast in compare(&[scenario("drawn", DRAWN)], &same, 200, false) {
        assert!(contrast.same_rules && contrast.differences.len() > 100, "{}", contrast.variant);
        for row in &contrast.differences {
            assert_eq!(row.difference, Estimate::default(), "{row:?}");
            assert!(!row.is_measurable());
        }
    }
}

#[test]
fn a_difference_is_the_variant_less_the_baseline_and_only_the_lances_main_metrics_are_tested() {
    let contrasts =
        compare(&[scenario("oven", OVEN)], &["CBTBE.Heat.Shutdown.66=0.7"], 4_000, false);
    let rate = contrasts[0].difference(Some("Oven"), "shutdown_rate").unwrap();
    assert_near(rate.difference, shutdown_rate(0.1, 0.7) - shutdown_rate(0.1, 0.6));
    let tested = contrasts[0].differences.iter().filter(|row| row.p_adjusted.is_some());
    let tested: Vec<_> = tested.map(|row| (row.metric.as_str(), row.is_measurable())).collect();
    let lance = |shutdowns| {
        [
            ("score", false),
            ("shutdowns", shutdowns),
            ("ammo_explosions", false),
            ("knockdowns", false),
        ]
    };
    assert_eq!(tested, [lance(true), lance(false)].concat());
}

#[test]
fn a_fixed_ai_does_not_react_to_the_variant() {
    // It will not risk 0.55, so it holds its third shot until the table makes that safe.
    let careful = OVEN
        .replace("damage = 0", "damage = 1")
        .replace(r#"fire = "all""#, r#"style = "game", fire = "auto", acceptable_heat = 0.3"#);
    let scenarios = [scenario("careful", &careful)];
    let more_shots = |fixed_ai| {
        let contrasts = compare(&scenarios, &["CBTBE.Heat.Shutdown.66=0.1"], 200, fixed_ai);
        contrasts[0].difference(Some("Oven"), "shots").unwrap().difference.value
    };
    assert!(more_shots(false) > 0.8);
    assert_eq!(more_shots(true), 0.0);
}

#[test]
fn each_scenario_gets_its_own_variants_and_then_those_of_the_command() {
    let own = format!("{OVEN}\n[[variant]]\nname = 'hot'\nset = {{ 'weapon.heater.heat' = 70 }}");
    let scenarios = [scenario("own", &own), scenario("plain", OVEN)];
    let contrasts = compare(&scenarios, &["field.cover=0.5", "field.cover=0.5"], 10, false);
    let names: Vec<_> = contrasts.iter().map(|c| format!("{} {}", c.scenario, c.variant)).collect();
    let covered = ["field.cover=0.5", "field.cover=0.5 (2)"];
    let [own, plain] = ["own", "plain"].map(|name| covered.map(|vs| format!("{name} {vs}")));
    assert_eq!(names, [&["own hot".to_owned()][..], &own, &plain].concat());
}

#[test]
fn each_quirk_is_flipped_alone() {
    let scenarios = [scenario("oven", OVEN)];
    let baseline = scenarios[0].baseline();
    let plan = ComparePlan::new(&scenarios, &[], true).unwrap();
    let flipped: Vec<_> = plan.variants().map(|variant| baseline.differences(variant)).collect();
    assert_eq!(flipped.len(), 28);
    assert!(flipped.iter().all(|keys| keys.len() == 1 && keys[0].key.starts_with("Quirks.")));
    assert_refused(ComparePlan::new(&scenarios, &[], false), "nothing to compare with");
}
