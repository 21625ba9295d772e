use lancesim_study::{Findings, Runner, SurveyPlan};

use crate::{assert_near, assert_refused, blank, scenario};

const PLANTED: &str = r#"
    population = { lances = "any", kinds = ["mech"], bouts = false }
    unit.twin = { base = "HBK-4P" }
    unit.armoured = { base = "HBK-4P", armor = 300, structure = 300 }
    unit.unarmed = { base = "HBK-4P", equipment = { head = [] }, armor = 0 }
"#;

#[test]
fn a_twin_rates_as_its_original_and_a_tougher_or_weaker_copy_does_not() {
    let scenarios = [scenario("planted", PLANTED)];
    let mut results = blank(&scenarios, 8_000);
    SurveyPlan::new(&scenarios[0]).unwrap().play(&Runner::default(), &mut results);
    let Some(Findings::Survey(survey)) = results.findings else { panic!("no survey") };
    let unit = |name| survey.units.iter().find(|unit| unit.name == name).unwrap();
    let [original, twin, armoured, unarmed] =
        ["HBK-4P", "twin", "armoured", "unarmed"].map(|name| unit(name).rating.unwrap());
    assert_near(twin, original.value);
    assert!(armoured.low > original.high && unarmed.high < original.low);
    assert!(unit("AS7-D").rating.unwrap().low > unit("LCT-1V").rating.unwrap().high);

    // Tonnage itself is allowed for: no class lies above or below the trend as a whole.
    for class in ["light", "medium", "heavy", "assault"] {
        let own = survey.units.iter().filter(|it| it.class.to_string() == class);
        let gaps = Vec::from_iter(own.map(|it| survey.above_trend(it).unwrap().value));
        assert!((gaps.iter().sum::<f64>() / gaps.len() as f64).abs() < 0.015, "{class}");
    }
}

#[test]
fn lances_that_are_played_differently_cannot_be_surveyed() {
    let uneven = scenario("uneven", &format!("set.'lance.A.pilot.guts' = 9\n{PLANTED}"));
    assert_refused(SurveyPlan::new(&uneven), "cannot rate");
}
