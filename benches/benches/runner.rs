//! What tallying costs, and how the runner's time grows with duels and variants, on one thread.

use std::hint::black_box;
use std::time::Instant;

use lancesim_rules::Matchup;
use lancesim_sim::tally::{Detail, Pairing, Tallier};
use lancesim_sim::{Arena, DuelRecord, DuelRunner};
use lancesim_study::{NamedMatchup, Request, Runner};

const BENCHMARK: &str = include_str!("../../scenarios/benchmark.toml");
const DRAWN: &str =
    r#"lance = [{ name = "A", draw = { count = 4 } }, { name = "B", draw = { count = 4 } }]"#;
/// Few enough to stay in the cache, as the record of a duel just played does.
const RECORDS: u64 = 64;
const PASSES: u64 = 500;

/// In seconds.
fn best_of_five<T>(mut work: impl FnMut() -> T) -> f64 {
    let time = |_| {
        let started = Instant::now();
        black_box(work());
        started.elapsed().as_secs_f64()
    };
    (0..5).map(time).fold(f64::INFINITY, f64::min)
}

fn records(arena: &Arena, seed: u64) -> Vec<DuelRecord> {
    let mut player = DuelRunner::new(arena);
    (1..=RECORDS).map(|duel| player.play(seed, duel).clone()).collect()
}

fn tallying(name: &str, matchup: &Matchup) {
    let arena = Arena::new(matchup);
    let (ours, theirs) = (records(&arena, 1), records(&arena, 2));
    let tallier = || Tallier::new(matchup, &[], Detail::Full);
    let duels = || (1..=RECORDS * PASSES).zip(ours.iter().zip(&theirs).cycle());
    let alone = best_of_five(|| {
        let mut tallier = tallier();
        duels().for_each(|(duel, (record, _))| tallier.add(duel, record));
        tallier.finish()
    });
    // Other dice make nearly every count differ, which is the worst case.
    let both = best_of_five(|| {
        let mut baseline = tallier();
        let mut variant = tallier().paired_with(&baseline, Pairing::Different);
        for (duel, (before, after)) in duels() {
            baseline.add(duel, before);
            variant.add_paired(duel, after, &baseline);
        }
        variant.finish()
    });
    let play = best_of_five(|| records(&arena, 1)) * PASSES as f64;
    let [alone, paired, play] =
        [alone, both - alone, play].map(|time| time * 1e6 / (RECORDS * PASSES) as f64);
    println!(
        "{name}: playing {play:.1} µs a duel, tallying {alone:.2} µs ({:.1} %), paired {paired:.2} µs",
        100.0 * alone / play
    );
}

fn running(matchup: &Matchup, variants: usize, duels: u64) -> f64 {
    let request = |variant: usize| {
        let subject = NamedMatchup::lazy(variant.to_string(), || matchup.clone());
        let mut request = Request::new(subject, 1, duels);
        request.detail = Detail::Summary;
        request
    };
    best_of_five(|| Runner::default().play(&(0..variants).map(request).collect::<Vec<_>>()))
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().expect("no thread has started");
    let [listed, drawn] =
        [BENCHMARK, DRAWN].map(|text| lancesim_input::matchup(text).expect("it loads"));
    tallying("benchmark", &listed);
    tallying("four drawn from all stock mechs, a side", &drawn);

    let by_duels = running(&listed, 1, 50_000) / running(&listed, 1, 5_000);
    println!("ten times the duels: {by_duels:.1} times the time");
    let by_variants = running(&listed, 1_000, 50) / running(&listed, 100, 50);
    println!("ten times the variants: {by_variants:.1} times the time");
}
