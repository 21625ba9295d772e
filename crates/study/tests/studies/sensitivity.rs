use lancesim_study::{Findings, Runner, Sensitivity, SensitivityPlan, SkipReason};

use crate::{GUNNERY, OVEN, assert_near, assert_refused, blank, scenario, shutdown_rate, strings};

fn sensitivity(text: &str, keys: &[&str], duels: u64) -> Sensitivity {
    let scenarios = [scenario("test", text)];
    let plan = SensitivityPlan::new(&scenarios, &strings(keys), "10%", false).unwrap();
    let mut results = blank(&scenarios, duels);
    plan.play(&Runner::default(), &mut results);
    let Some(Findings::Sensitivity(found)) = results.findings else { panic!("no sensitivity") };
    found
}

#[test]
fn settings_are_ranked_by_the_size_of_their_effect() {
    let found = sensitivity(OVEN, &["cbtbe.heat.shutdown.*", "*PerPointOfGuts"], 5_000);
    let ranked = found.ranked("test", "shutdown_rate");
    let baseline = shutdown_rate(0.1, 0.6);
    let expected = [
        ("CBTBE.Heat.Shutdown.scale", "1.1", shutdown_rate(0.11, 0.66)),
        ("CBTBE.SkillChecks.ModPerPointOfGuts", "0.055", shutdown_rate(0.095, 0.595)),
        // 50 and 75 heat stay within the same rows.
        ("CBTBE.Heat.Shutdown.shift", "5", baseline),
    ];
    assert_eq!(ranked.len(), expected.len());
    for ((change, effect), (key, to, rate)) in ranked.into_iter().zip(expected) {
        assert_eq!((&*change.key, &*change.to), (key, to));
        assert_near(effect.difference, rate - baseline);
    }
}

#[test]
fn a_nudge_grows_until_it_changes_a_rule_and_what_cannot_be_nudged_is_listed() {
    let found = sensitivity(
        GUNNERY,
        &["SizeMatters.*", "CBTBE.Melee.DFA.EnableTrooperDFAButSeriouslyGetOnStratOpsAlready"],
        10,
    );
    let mut changes = found.nudges.iter().flat_map(|nudge| &nudge.changes);
    // 35 tons still hold 16.5 and 13.5 twice, but 18 only once.
    let divisor = changes.find(|change| change.key == "SizeMatters.TonnageDivisor").unwrap();
    assert_eq!((&*divisor.from, &*divisor.to), ("15", "18"));
    for (key, reason) in [
        ("SizeMatters.VirtualTonnage.Building", SkipReason::SameRules),
        ("SizeMatters.ModifierCap", SkipReason::Unset),
        (
            "CBTBE.Melee.DFA.EnableTrooperDFAButSeriouslyGetOnStratOpsAlready",
            SkipReason::NotModelled,
        ),
    ] {
        assert!(found.skipped.iter().any(|s| s.key == key && s.reason == reason), "{key}");
    }
}

#[test]
fn a_pattern_reaches_the_numbers_of_powers() {
    let found = sensitivity(OVEN, &["power.*Coolant_Vent*"], 1);
    let nudged = found.nudges.iter().map(|nudge| &nudge.changes[0].key);
    let keys: Vec<_> = nudged.chain(found.skipped.iter().map(|skipped| &skipped.key)).collect();
    assert!(!keys.is_empty() && keys.iter().all(|key| key.starts_with("power.")), "{keys:?}");
}

#[test]
fn a_pattern_that_gives_nothing_to_nudge_is_refused() {
    let scenarios = [scenario("oven", OVEN)];
    for (keys, cause) in
        [("CBTBE.Haet.*", "no numeric or boolean"), ("CBTBE.Heat.Shutdown", ".shift")]
    {
        assert_refused(SensitivityPlan::new(&scenarios, &strings(&[keys]), "10%", false), cause);
    }
    assert_refused(SensitivityPlan::new(&scenarios, &[], "10", false), "at most 100%");
}
