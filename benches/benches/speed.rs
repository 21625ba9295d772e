//! The cost of an activation in draws of xoshiro256++, and how it scales.
//!
//! Timings alternate with timings of the draw, and the best of each counts, so that the ratios hold
//! on a machine that is busy or changes its clock. `cargo bench --bench speed -- WORD` runs only the
//! rows whose name holds that word.

use std::hint::black_box;
use std::time::Instant;

use lancesim_benches::{Work, benchmark, benchmark_of, play};
use lancesim_sim::Arena;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

const TRIES: usize = 15;
const THREAD_TRIES: usize = 5;
const BUSY_POWERS: &str = r#"powers = ["Pilot.Piloting.Sure_Footing", "Gear.Movement.MASC"]"#;
const TWO_POWERS: &str = r#"powers = ["Pilot.Guts.Coolant_Vent", "Pilot.Guts.Bulwark"]"#;

/// Its name, its matchup, and the duels in one timing.
type Row = (&'static str, fn() -> Arena, u64);

fn seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

fn seconds_per_draw() -> f64 {
    const DRAWS: u32 = 10_000_000;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(black_box(1));
    seconds(|| (0..DRAWS).fold(0, |all, _| all ^ random.next_u64())).0 / f64::from(DRAWS)
}

fn print_cost(name: &str, arena: &Arena, duels: u64) {
    let (mut draw, mut best, mut work) = (f64::MAX, f64::MAX, Work::default());
    for _ in 0..TRIES {
        draw = draw.min(seconds_per_draw());
        let (taken, done) = seconds(|| play(arena, 1..1 + duels));
        (best, work) = (best.min(taken), done);
    }
    let activations = work.activations as f64;
    println!(
        "{name:<24}{:>8.0}{:>8.0}{:>8.2}{:>8.1}{:>13.1}{:>11.0}",
        best / activations / draw,
        best / activations * 1e9,
        draw * 1e9,
        work.shots as f64 / activations,
        activations / work.duels as f64,
        work.duels as f64 / best,
    );
}

fn print_scaling(arena: &Arena) {
    const BATCH: u64 = 1_000;
    let time_with = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .expect("threads can start");
        let batches = (0..100)
            .into_par_iter()
            .map(|batch| play(arena, batch * BATCH..(batch + 1) * BATCH).duels);
        seconds(|| pool.install(|| batches.sum::<u64>())).0
    };
    let tries = (0..THREAD_TRIES).map(|_| [1, 2].map(time_with));
    let [one, two] =
        tries.fold([f64::MAX; 2], |best, this| [best[0].min(this[0]), best[1].min(this[1])]);
    println!("\ntwo threads are {:.2} times as fast as one, best of {THREAD_TRIES}", one / two);
}

fn main() {
    let word =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let rows: [Row; 6] = [
        ("benchmark, documented", || benchmark(""), 5_000),
        ("benchmark, shipped", || benchmark("[rules]\nruleset = \"shipped\""), 5_000),
        ("1 against 1", || benchmark_of(1, ""), 20_000),
        ("12 against 12", || benchmark_of(12, ""), 1_500),
        ("Coolant Vent, Bulwark", || benchmark_of(4, TWO_POWERS), 5_000),
        ("Sure Footing, MASC", || benchmark_of(4, BUSY_POWERS), 5_000),
    ];
    println!(
        "{:<24}{:>24}{:>8}{:>13}{:>11}",
        "", "draws and ns   ns a", "shots", "activations", "duels"
    );
    println!(
        "{:<24}{:>16}{:>8}{:>8}{:>13}{:>11}",
        "one thread", "an activation", "draw", "each", "a duel", "a second"
    );
    for (name, arena, duels) in rows.into_iter().filter(|row| row.0.contains(&word)) {
        print_cost(name, &arena(), duels);
    }
    if "threads".contains(&word) {
        print_scaling(&benchmark(""));
    }
}
