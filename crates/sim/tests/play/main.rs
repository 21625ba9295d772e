//! The play is credible: fair to both sides, and better where it should be better.

use lancesim_input::{Changes, Override, Scenario};
use lancesim_sim::{Arena, Counter, DuelRunner, Event, Outcome, replay};

const DUELS: u64 = 4_000;
const BENCHMARK: &str = include_str!("../../../../scenarios/benchmark.toml");
const BLUE: &str = r#"["JR7-D", "HBK-4P", "SHD-2H", "CPLT-C1"]"#;
const RED: &str = r#"["FS9-H", "CN9-A", "GRF-1N", "TDR-5S"]"#;

/// Shares of the duels, and the first lance's shutdowns in a duel.
#[derive(Debug, Default)]
struct Shares {
    wins: [f64; 2],
    draws: f64,
    shutdowns: f64,
}

impl Shares {
    fn score(&self) -> f64 {
        self.wins[0] + self.draws / 2.0
    }
}

fn benchmark(ruleset: &str, changes: &[(&str, &str)]) -> Arena {
    let set = changes
        .iter()
        .map(|(key, value)| Override::parse(&format!("{key}={value}"), "--set").unwrap());
    let scenario = format!("{BENCHMARK}\n[rules]\nruleset = {ruleset:?}");
    Arena::new(&Scenario::from_text(&scenario, &Changes::setting(set)).unwrap().baseline().matchup)
}

/// The benchmark with these changes, under each ruleset.
fn play(changes: &[(&str, &str)]) -> [Shares; 2] {
    ["documented", "shipped"].map(|ruleset| {
        let arena = benchmark(ruleset, changes);
        let (mut player, mut shares, one) =
            (DuelRunner::new(&arena), Shares::default(), 1.0 / DUELS as f64);
        for duel in 1..=DUELS {
            let record = player.play(1, duel);
            match record.outcome {
                Outcome::Won(team) => shares.wins[team] += one,
                _ => shares.draws += one,
            }
            let first_lance = record.units.iter().filter(|unit| unit.lance == 0);
            shares.shutdowns += first_lance
                .map(|unit| f64::from(unit.counts[Counter::Shutdowns]) * one)
                .sum::<f64>();
        }
        shares
    })
}

fn mirror(change: (&str, &str)) -> [Shares; 2] {
    play(&[("lance.Red.units", BLUE), change])
}

/// No score has a larger one.
fn standard_error() -> f64 {
    0.5 / (DUELS as f64).sqrt()
}

#[test]
fn a_mirror_match_is_even() {
    for shares in play(&[("lance.Red.units", BLUE)]) {
        assert!((shares.score() - 0.5).abs() < 4.0 * standard_error(), "{shares:?}");
    }
}

#[test]
fn the_benchmark_is_decided_and_the_order_of_its_lances_does_not_matter() {
    let swapped = play(&[("lance.Blue.units", RED), ("lance.Red.units", BLUE)]);
    for (usual, swapped) in play(&[]).iter().zip(swapped) {
        assert!(usual.draws < 0.02, "{usual:?}");
        let difference = usual.score() - (1.0 - swapped.score());
        assert!(difference.abs() < 4.0 * 2f64.sqrt() * standard_error(), "{usual:?} {swapped:?}");
    }
}

#[test]
fn scoring_moves_beats_holding_and_closing() {
    for (movement, least) in [("hold", 0.9), ("close", 0.75)] {
        for shares in mirror(("lance.Red.doctrine.movement", movement)) {
            assert!(shares.wins[0] >= least, "against {movement}: {shares:?}");
        }
    }
}

#[test]
fn better_pilots_win_more() {
    for pilot in ["{ gunnery = 9 }", "{ gunnery = 7, piloting = 7, guts = 7, tactics = 7 }"] {
        for shares in mirror(("lance.Blue.pilot", pilot)) {
            assert!(shares.score() > 0.5 + 4.0 * standard_error(), "{pilot}: {shares:?}");
        }
    }
}

#[test]
fn accepting_less_heat_gives_fewer_shutdowns() {
    let [careful, usual] =
        ["0.25", "0.6"].map(|risk| play(&[("lance.Blue.doctrine.acceptable_heat", risk)]));
    for (careful, usual) in careful.iter().zip(usual) {
        assert!(careful.shutdowns < 0.8 * usual.shutdowns, "{careful:?} {usual:?}");
    }
}

#[test]
fn a_replay_is_the_duel_that_a_run_counts_and_its_events_add_up_to_the_counts() {
    for ruleset in ["documented", "shipped"] {
        let arena = benchmark(ruleset, &[]);
        let mut player = DuelRunner::new(&arena);
        for duel in 1..=300 {
            let replay = replay(&arena, 7, duel);
            assert_eq!(&replay.record, player.play(7, duel));
            let events = || replay.steps.iter().flat_map(|step| &step.events);
            let counted =
                |counter| replay.record.units.iter().map(|unit| unit.counts[counter]).sum::<u32>();
            let shots = events()
                .map(|event| if let Event::Volley { shots, .. } = event { *shots } else { 0 });
            assert_eq!(shots.sum::<u32>(), counted(Counter::Shots));
            let damage = |event: &Event| {
                if let Event::Damaged { armor, structure, .. } = event {
                    armor + structure
                } else {
                    0.0
                }
            };
            let (told, counted) =
                (events().map(damage).sum::<f32>(), counted(Counter::DamageTaken) as f32 / 10.0);
            assert!((told - counted).abs() < 0.5, "duel {duel}: {told} told, {counted} counted");
        }
    }
}
