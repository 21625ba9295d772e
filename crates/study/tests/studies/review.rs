use lancesim_study::{Findings, ReviewPlan, Runner};

use crate::{blank, scenario};

#[test]
fn of_a_hundred_changes_with_no_true_effect_at_most_ten_are_reported() {
    // A hand's breadth of range is worth nothing, but it moves the units, and so changes their luck.
    let scenarios = [300.0, 300.1].map(|range| {
        let gun = format!("{{ base = 'LargeLaser', ranges = [0, 150, {range}, {range}, 450] }}");
        let refit = |unit| format!("unit.{unit}.equipment.right_torso = ['gun', 'gun', 'gun']\n");
        let refits = ["HBK-4G", "JR7-D", "TDR-5S"].map(refit).concat();
        scenario("pack", &format!("weapon.gun = {gun}\n{refits}[population]"))
    });
    let plan = ReviewPlan::new(scenarios.each_ref(), &[]).unwrap();
    let (mut reported, mut moved) = (0, 0);
    for seed in 0..100 {
        let mut results = blank(&scenarios[..1], 100);
        results.scenarios[0].seed = seed;
        plan.play(&Runner::default(), &mut results);
        let Some(Findings::Review(review)) = results.findings else { panic!("no review") };
        let scores = review.units.iter().filter_map(|unit| unit.score());
        let scores = Vec::from_iter(scores.chain(&review.mean));
        assert_eq!(scores.len(), 4);
        reported += u32::from(scores.iter().any(|it| it.p_adjusted.unwrap() < 0.05));
        moved += u32::from(scores.iter().any(|it| it.difference.value != 0.0));
    }
    assert!(reported <= 10 && moved > 90, "{reported} reported, of {moved} that moved by luck");
}
