//! `draw`.

use crate::*;

fn drawing(draw: &str) -> String {
    format!("lance = [{{ name = 'A', draw = {{ {draw} }} }}, {{ units = ['JR7-D'] }}]\n")
}

fn pool(resolved: &Resolved) -> Vec<(String, f64)> {
    resolved.matchup.lances[0]
        .members
        .iter()
        .map(|member| (member.label.clone(), member.unit.tons.0))
        .collect()
}

fn labels(draw: &str) -> Vec<String> {
    pool(load(&drawing(draw)).baseline()).into_iter().map(|unit| unit.0).collect()
}

#[test]
fn the_conditions_narrow_the_pool() {
    assert_eq!(labels("count = 1").len(), 77);
    assert_eq!(
        labels("count = 1, from = ['HBK-*', 'AS7-D', 'BULLDOG'], except = 'HBK-4G'"),
        ["HBK-4P", "AS7-D", "BULLDOG"]
    );
    assert_eq!(
        labels("count = 1, from = ['HBK-4P', 'AS7-D', 'JR7-D'], class = ['light', 'assault']"),
        ["AS7-D", "JR7-D"]
    );
    assert_eq!(
        labels("count = 1, from = ['HBK-4P', 'AS7-D', 'JR7-D'], tons = [35, 50]"),
        ["HBK-4P", "JR7-D"]
    );
    let tagged = drawing("count = 1, tags = ['Mine', 'hot']")
        + "[unit.x]\nbase = 'JR7-D'\ntags = ['hot', 'mine']";
    assert_eq!(pool(load(&tagged).baseline()), [("x".into(), 35.0)]);
}

#[test]
fn every_variant_draws_from_the_baselines_pool() {
    let scenario =
        load(&drawing("count = 2, from = ['JR7-D', 'HBK-4P'], tons = [20, 50], total_tons = 85"));
    let heavier = under(&scenario, &["unit.JR7-D.tons=90"]);
    assert_eq!(pool(&heavier), [("JR7-D".into(), 90.0), ("HBK-4P".into(), 50.0)]);
    assert_eq!(heavier.matchup.lances[0].roster, scenario.baseline().matchup.lances[0].roster);
}

#[test]
fn a_key_changes_one_condition_and_keeps_the_rest() {
    let scenario = load(&drawing("count = 2, from = ['JR7-D', 'HBK-4P']"));
    let resolved = under(&scenario, &["lance.A.draw.count=5"]);
    assert_eq!((resolved.matchup.lances[0].roster.size(), pool(&resolved).len()), (5, 2));
}

#[test]
fn a_draw_that_nothing_fits_names_the_condition() {
    let refusals: [(_, &[_]); 6] = [
        (
            "count = 4, class = 'light', tons = [60, 70]",
            &["`tons` rules out", "from 20 to 35 tons"],
        ),
        ("count = 4, tags = 'no_such_tag'", &["none has the tag `no_such_tag`"]),
        ("count = 2, class = 'light', total_tons = [200, 300]", &["between 40 and 70 tons"]),
        ("count = 2, from = 'XYZ-*'", &["fits `XYZ-*`"]),
        ("class = 'light'", &["count"]),
        ("count = 1_000_000", &["from 1 to 128"]),
    ];
    for (draw, words) in refusals {
        let error = matchup(&drawing(draw)).unwrap_err();
        assert_says(&error, words);
        assert_eq!(error.line(), Some(1));
    }
}
