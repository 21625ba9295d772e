//! Intervals against published values, and their coverage worked out exactly.

use lancesim_sim::tally::{Detail, Pairing, Row, Tallier};
use lancesim_sim::{DuelRecord, ExtraKind, ExtraMetric};
use serde_json::json;
use statrs::distribution::{Binomial, Discrete};

use super::*;

/// A row with one metric, from its stored sums.
fn row(duels: u64, metric: &str, sums: &[u64]) -> Row {
    let stored = json!({ "lance": "Blue", "duels": duels, "sums": { metric: sums } });
    serde_json::from_str(&stored.to_string()).unwrap()
}

/// An event that happened once in each of `events` duels.
fn seen(metric: &str, events: u64, duels: u64) -> Estimate {
    row(duels, metric, &[events, events]).estimate(metric).unwrap()
}

/// The difference of a ratio, from each duel's count and base in the baseline and in the variant.
fn paired(duels: &[([u32; 2], [u32; 2])], pairing: Pairing) -> Difference {
    let scenario =
        r#"lance = [{ name = "A", units = ["JR7-D"] }, { name = "B", units = ["JR7-D"] }]"#;
    let matchup = lancesim_input::matchup(scenario).unwrap();
    let extra = |name: &str, kind| ExtraMetric::new(name, None, kind);
    let extras = [extra("ratio", ExtraKind::Ratio(1)), extra("base", ExtraKind::Mean)];
    let mut baseline = Tallier::new(&matchup, &extras, Detail::Summary);
    let mut variant =
        Tallier::new(&matchup, &extras, Detail::Summary).paired_with(&baseline, pairing);
    let mut record = DuelRecord::default();
    for (duel, (before, after)) in (1..).zip(duels) {
        record.extras = before.into();
        baseline.add(duel, &record);
        record.extras = after.into();
        variant.add_paired(duel, &record, &baseline);
    }
    variant.finish().whole().unwrap().difference("ratio").unwrap()
}

fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

/// The chance that the interval holds the truth, over every likely number of events.
fn coverage(chance: f64, duels: u64, interval: impl Fn(u64) -> Estimate) -> f64 {
    let binomial = Binomial::new(chance, duels).unwrap();
    let likely = (0..=duels).filter(|&events| binomial.pmf(events) > 1e-6);
    let covering =
        likely.filter(|&events| (interval(events).low..=interval(events).high).contains(&chance));
    covering.map(|events| binomial.pmf(events)).sum()
}

#[test]
fn a_rate_has_wilsons_interval() {
    // Newcombe (1998), Statistics in Medicine 17: 857, table II, method 3.
    for (events, duels, low, high) in [
        (81, 263, 0.2553, 0.3662),
        (0, 20, 0.0, 0.1611),
        (1, 29, 0.0061, 0.1718),
        (29, 29, 0.8830, 1.0),
    ] {
        let estimate = seen("shutdown_rate", events, duels);
        assert_near(estimate.low, low, 5e-5);
        assert_near(estimate.high, high, 5e-5);
    }
}

#[test]
fn what_never_varied_still_has_an_interval() {
    let unseen = seen("shutdowns", 0, 1_000);
    assert_eq!((unseen.value, unseen.low), (0.0, 0.0));
    assert_near(unseen.high, Z * Z / 1_000.0, 1e-12);
    let always_three = row(1_000, "activations", &[3_000, 9_000]).estimate("activations").unwrap();
    assert!(always_three.low < 3.0 && 3.0 < always_three.high && always_three.margin() < 0.004);
    let always_drawn = seen("score", 1_000, 1_000);
    assert!(always_drawn.value == 0.5 && always_drawn.low < 0.5 && always_drawn.margin() < 0.004);
}

#[test]
fn a_common_mean_has_the_usual_interval_in_its_own_unit() {
    // Half the duels deal 100 points and half 300: a deviation of 100, and an error of 0.1.
    let tenths = row(1_000_000, "damage_dealt", &[2_000_000_000, 5_000_000_000_000]);
    let estimate = tenths.estimate("damage_dealt").unwrap();
    assert_near(estimate.low, 200.0 - 0.196, 2e-4);
    assert_near(estimate.high, 200.0 + 0.196, 2e-4);
}

#[test]
fn appearances_that_always_agree_count_as_one() {
    // Two in each of 100 duels, which both shut down in 30 and neither in 70.
    let clustered = row(100, "shutdown_rate", &[60, 120, 200, 400, 120]);
    assert_near(
        clustered.estimate("shutdown_rate").unwrap().high,
        seen("shutdown_rate", 30, 100).high,
        1e-12,
    );
}

#[test]
fn a_ratio_with_no_base_has_no_estimate() {
    assert_eq!(row(10, "hits_per_shot", &[0; 5]).estimate("hits_per_shot"), None);
}

#[test]
fn intervals_cover_rare_and_common_events() {
    for (chance, duels) in [(0.001, 500), (0.001, 3_000), (0.001, 10_000), (0.02, 200), (0.2, 100)]
    {
        for metric in ["shutdown_rate", "shutdowns"] {
            let covered = coverage(chance, duels, |events| seen(metric, events, duels));
            assert!((0.905..0.995).contains(&covered), "{metric}, {chance}, {duels}: {covered}");
        }
    }
}

#[test]
fn the_interval_of_a_difference_covers_a_rare_one() {
    for duels in [1_000, 3_000, 6_000] {
        let covered = coverage(0.001, duels, |events| {
            let duels: Vec<_> =
                (0..duels).map(|duel| ([0, 1], [(duel < events).into(), 1])).collect();
            paired(&duels, Pairing::Different).estimate()
        });
        assert!(covered > 0.95, "{duels}: {covered}");
    }
}

#[test]
fn only_the_same_matchup_has_a_difference_of_no_width() {
    let duels = [([3, 7], [3, 7]), ([1, 3], [1, 3])];
    let same = paired(&duels, Pairing::Same);
    assert_eq!((same.value, same.low, same.high, same.p), (0.0, 0.0, 0.0, 1.0));
    let lucky = paired(&duels, Pairing::Different);
    assert!(lucky.value == 0.0 && lucky.low < 0.0 && lucky.high > 0.0);
}

#[test]
fn the_variance_of_a_difference_of_ratios_is_that_of_its_residuals() {
    let duels = [([1, 4], [3, 5]), ([2, 2], [2, 2]), ([1, 4], [5, 13])];
    let difference = paired(&duels, Pairing::Different);
    assert_near(difference.baseline, 0.4, 1e-12);
    assert_near(difference.value, 0.1, 1e-12);
    // (y - 0.5 x) / 20 less (y - 0.4 x) / 10 is 0.085, -0.07 and -0.015.
    assert_near(difference.variance, 0.012_35, 1e-12);
}
