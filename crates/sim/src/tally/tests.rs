//! Made-up duels, whose sums can be worked out by hand.

use lancesim_rules::{Matchup, Roster, Style};
use proptest::prelude::*;

use super::*;
use crate::{
    Aspect, Counter, Counts, DuelRecord, ExtraKind, ExtraMetric, Failure, Knockdown, Outcome,
    RoundRecord, UnitRecord,
};

/// Blue has a Jenner and a Hunchback, and Red a Locust.
fn matchup() -> Matchup {
    let scenario = r#"lance = [
        { name = "Blue", units = ["JR7-D", "HBK-4P"] },
        { name = "Red", units = ["LCT-1V"] },
    ]"#;
    lancesim_input::matchup(scenario).unwrap()
}

fn unit(lance: usize, member: usize, counted: &[(Counter, u32)]) -> UnitRecord {
    let mut counts = Counts::default();
    counted.iter().for_each(|&(counter, count)| counts[counter] = count);
    UnitRecord { lance, member, counts }
}

fn duel(outcome: Outcome, units: Vec<UnitRecord>) -> DuelRecord {
    DuelRecord { outcome, rounds: 1, units, ..DuelRecord::default() }
}

fn tally_from(first: u64, duels: &[DuelRecord]) -> Tally {
    let mut tallier = Tallier::new(&matchup(), &[], Detail::Full);
    (first..).zip(duels).for_each(|(number, record)| tallier.add(number, record));
    tallier.finish()
}

fn sums(row: Option<&Row>, metric: &str) -> [i128; 5] {
    row.unwrap().cell(metric).unwrap().moments().to_array()
}

#[test]
fn a_lance_adds_its_units_up_but_counts_a_duel_once_for_a_rate() {
    let jenner =
        unit(0, 0, &[(Counter::Shutdowns, 2), (Counter::PeakHeat, 70), (Counter::Activations, 5)]);
    let hunchback =
        unit(0, 1, &[(Counter::Shutdowns, 1), (Counter::PeakHeat, 90), (Counter::Activations, 4)]);
    let locust = unit(
        1,
        0,
        &[(Counter::Deaths(Failure::Legs), 1), (Counter::Knockdowns(Knockdown::LegLoss), 1)],
    );
    let quiet = vec![unit(0, 0, &[(Counter::Activations, 1)]), unit(0, 1, &[]), unit(1, 0, &[])];
    let tally = tally_from(
        1,
        &[duel(Outcome::Won(0), vec![jenner, hunchback, locust]), duel(Outcome::Timeout, quiet)],
    );

    let (blue, red) = (tally.lance("Blue"), tally.lance("Red"));
    assert_eq!(sums(blue, "shutdowns"), [3, 9, 2, 2, 3]);
    assert_eq!(sums(blue, "shutdown_rate"), [1, 1, 2, 2, 1]);
    assert_eq!(sums(blue, "shutdowns_per_activation"), [3, 9, 10, 82, 27]);
    assert_eq!(sums(blue, "peak_heat")[0], 90);
    assert_eq!([sums(blue, "score")[0], sums(red, "score")[0]], [3, 1]);
    for metric in ["deaths", "deaths.legs", "killed_by", "knockdowns", "draw_rate.timeout"] {
        assert_eq!(sums(tally.whole(), metric)[0], 1, "{metric}");
    }
    assert_eq!(sums(tally.units("Red").next(), "survival_rate"), [1, 1, 2, 2, 1]);
    assert_eq!(tally.first_duel("draw_rate"), Some(2));
    assert_eq!(tally.first_duel("knockdowns.jump"), None);
}

#[test]
fn attacks_add_up_their_sides_and_a_range_is_for_each_ranged_attack() {
    let attacker = |front, rear, ranged, metres| {
        let sides =
            [(Counter::Attacks(Aspect::Front), front), (Counter::Attacks(Aspect::Rear), rear)];
        let range = [(Counter::RangedAttacks, ranged), (Counter::RangedMetres, metres)];
        duel(Outcome::Timeout, vec![unit(0, 0, &[sides, range].concat())])
    };
    let tally = tally_from(1, &[attacker(2, 1, 2, 500), attacker(0, 1, 1, 100)]);
    assert_eq!(sums(tally.whole(), "attacks"), [4, 10, 2, 2, 4]);
    assert_eq!(sums(tally.whole(), "attacks.rear"), [2, 2, 2, 2, 2]);
    assert_eq!(sums(tally.lance("Blue"), "metres_per_ranged_attack"), [600, 260_000, 3, 5, 1_100]);
}

#[test]
fn a_large_study_keeps_few_metrics_of_a_style() {
    let record = DuelRecord { style: Some(Style::Game), ..DuelRecord::default() };
    let cells = [Detail::Totals, Detail::Summary, Detail::Lances].map(|detail| {
        let mut tallier = Tallier::new(&matchup(), &[], detail);
        tallier.add(1, &record);
        let tally = tallier.finish();
        tally.styles().flat_map(|(_, it)| it.rows()).flat_map(Row::cells).count()
    });
    // The whole duel has three mishaps and its time-outs. A lance has its score, then the mishaps too.
    assert_eq!(cells, [0, 4 + 2, 4 + 2 * 4]);
}

#[test]
fn a_unit_drawn_twice_is_one_sample_with_a_base_of_two() {
    let jenner = |shutdowns| unit(0, 0, &[(Counter::Shutdowns, shutdowns)]);
    let rosters = [vec![jenner(1), jenner(2)], vec![jenner(4)], vec![]];
    let tally = tally_from(1, &rosters.map(|units| duel(Outcome::Mutual, units)));
    let seen: Vec<_> = tally.units("Blue").collect();
    assert_eq!(
        seen.iter().map(|row| (row.unit(), row.duels())).collect::<Vec<_>>(),
        [(Some("JR7-D"), 2)]
    );
    assert_eq!(sums(Some(seen[0]), "shutdowns"), [7, 25, 3, 5, 10]);
    assert_eq!(sums(Some(seen[0]), "shutdown_rate"), [3, 5, 3, 5, 5]);
}

#[test]
fn the_largest_counts_are_still_exact() {
    let most = [(Counter::DamageDealt, u32::MAX)];
    let record = duel(Outcome::Timeout, vec![unit(0, 0, &most), unit(0, 1, &most)]);
    let each = 2 * i128::from(u32::MAX);
    let tally = tally_from(1, &[record.clone(), record]);
    assert_eq!(sums(tally.lance("Blue"), "damage_dealt")[..2], [2 * each, 2 * each * each]);
}

#[test]
fn rounds_keep_the_survivors_of_duels_that_are_over() {
    let lasting = |alive: &[u32]| {
        let round = |&units_alive| [RoundRecord { units_alive, ..RoundRecord::default() }; 2];
        let by_round = alive.iter().flat_map(round).collect();
        DuelRecord { rounds: alive.len() as u32, by_round, ..DuelRecord::default() }
    };
    let tally = tally_from(1, &[lasting(&[2, 2, 1]), lasting(&[2]), lasting(&[1])]);
    let blue: Vec<_> =
        tally.rounds().iter().map(|round| (round[0].units_alive, round[0].survivors)).collect();
    assert_eq!(blue, [(5, 3), (2, 0), (1, 1)]);
    let lengths: Vec<_> =
        tally.lengths().iter().map(|length| (length.duels, length.first_duel)).collect();
    assert_eq!(lengths, [(2, Some(2)), (0, None), (1, Some(1))]);
}

#[test]
fn extra_metrics_join_their_rows_and_can_be_probed() {
    let extra = |name: &str, lance, kind| ExtraMetric { name: name.to_owned(), lance, kind };
    let extras =
        [extra("waves", None, ExtraKind::Mean), extra("uses", Some(1), ExtraKind::Ratio(0))];
    let record = |extras: [u32; 2]| DuelRecord { extras: extras.into(), ..DuelRecord::default() };
    let mut tallier = Tallier::new(&matchup(), &extras, Detail::Summary);
    tallier.add(1, &record([2, 0]));
    tallier.add(2, &record([3, 5]));
    let tally = tallier.finish();
    assert_eq!(sums(tally.whole(), "waves"), [5, 13, 2, 2, 5]);
    assert_eq!(sums(tally.lance("Red"), "uses"), [5, 25, 5, 13, 15]);
    assert!(tally.lance("Blue").unwrap().cell("uses").is_none());

    let mut probe = Probe::new(&matchup(), &extras, None, "USES").unwrap();
    assert_eq!([[2, 0], [3, 5]].map(|extras| probe.occurred(&record(extras))), [false, true]);
    assert!(Probe::new(&matchup(), &extras, Some(0), "uses").is_none());
}

#[test]
fn an_extra_metric_that_the_baseline_lacks_was_0_there() {
    let extras = [ExtraMetric { name: "uses".to_owned(), lance: None, kind: ExtraKind::Mean }];
    let mut baseline = Tallier::new(&matchup(), &[], Detail::Summary);
    let mut variant = Tallier::new(&matchup(), &extras, Detail::Summary)
        .paired_with(&baseline, Pairing::Different);
    baseline.add(1, &DuelRecord::default());
    variant.add_paired(1, &DuelRecord { extras: vec![3], ..DuelRecord::default() }, &baseline);
    let tally = variant.finish();
    let uses = tally.whole().unwrap().cell("uses").unwrap();
    assert_eq!(uses.shift().baseline(uses.moments()).to_array(), [0, 0, 1, 1, 0]);
}

fn any_duel() -> impl Strategy<Value = DuelRecord> {
    let any_unit = (0..2_usize, prop::collection::vec(0..4_u32, Counter::COUNT)).prop_map(
        |(member, counts)| UnitRecord {
            lance: 0,
            member,
            counts: Counts(counts.try_into().unwrap()),
        },
    );
    let any_style = prop::sample::select(vec![None, Some(Style::Veteran), Some(Style::Game)]);
    (prop::collection::vec(any_unit, 0..4), 1..5_u32, 0..2_usize, any_style).prop_map(
        |(units, rounds, team, style)| DuelRecord {
            rounds,
            style,
            ..duel(Outcome::Won(team), units)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn parts_merge_to_the_whole_in_either_order(
        early in prop::collection::vec(any_duel(), 0..6),
        late in prop::collection::vec(any_duel(), 0..6),
    ) {
        let mut merged = tally_from(1 + early.len() as u64, &late);
        merged.merge(&tally_from(1, &early));
        prop_assert_eq!(merged, tally_from(1, &[early, late].concat()));
    }

    #[test]
    fn a_style_has_the_sums_of_its_duels_alone(duels in prop::collection::vec(any_duel(), 0..8)) {
        let tally = tally_from(1, &duels);
        for style in [Some(Style::Veteran), Some(Style::Game)] {
            let own: Vec<_> = duels.iter().filter(|it| it.style == style).cloned().collect();
            let alone = tally_from(1, &own);
            let groups = alone.rows().iter().filter(|row| row.unit().is_none());
            prop_assert!(tally.of_style(style).map_or(&[][..], Tally::rows).iter().eq(groups));
        }
    }

    #[test]
    fn a_paired_tally_gives_back_its_baseline(
        duels in prop::collection::vec((any_duel(), any_duel()), 1..8),
    ) {
        // The variant lists Blue's units the other way round, so rows must be matched by name.
        let mut reversed = matchup();
        reversed.lances[0].members.reverse();
        reversed.lances[0].roster = Roster::Listed(vec![1, 0]);
        let mut baseline = Tallier::new(&matchup(), &[], Detail::Full);
        let mut variant = Tallier::new(&reversed, &[], Detail::Full).paired_with(&baseline, Pairing::Different);
        for (number, (before, after)) in (1..).zip(&duels) {
            baseline.add(number, before);
            variant.add_paired(number, after, &baseline);
        }
        let (baseline, variant) = (baseline.finish(), variant.finish());
        for row in baseline.rows() {
            let names = |row: &Row| (row.lance.clone(), row.unit.clone());
            let paired = variant.rows().iter().find(|other| names(other) == names(row)).unwrap();
            for cell in row.cells() {
                let paired = paired.cell(cell.metric().name()).unwrap();
                prop_assert_eq!(&paired.shift().baseline(paired.moments()), cell.moments());
            }
        }
    }
}
