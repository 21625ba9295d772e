//! The cost of an activation in draws of xoshiro256++, and how it scales.
//!
//! Each matchup's duels are played in batches of a few milliseconds, which take turns with every
//! other matchup's and with the draw. The best time of each batch counts, so that the ratios hold on
//! a machine that is busy or changes its clock.
//!
//! `cargo bench --bench speed -- WORD` runs only the first row and those whose name holds that word.
//! The row of BTA-Light needs its folders in `target/corpus`, where `.ci/run` unpacks them.
//! The word `pairs` gives a row to every pair of the built-in powers.

use std::hint::black_box;
use std::time::Instant;

use lancesim_benches::{Work, Worker, benchmark, benchmark_of, drawn_from_bta_light, play};
use lancesim_sim::Arena;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

const TRIES: usize = 20;
const BATCHES: usize = 30;
const THREAD_TRIES: usize = 5;

const POWERS: [&str; 9] = [
    "Pilot.Guts.Coolant_Vent",
    "Pilot.Guts.Bulwark",
    "Pilot.Piloting.Sure_Footing",
    "Pilot.Tactics.Sensor_Lock",
    "Pilot.Tactics.Master_Tactician",
    "Gear.Movement.MASC",
    "Gear.Myomer.TSM",
    "Gear.Cooling.Coolant_Pod",
    "Support.Artillery.Artillery_Strike",
];
/// The pairs that cost most, by the duel and by the activation.
const DEAREST_PAIRS: [&str; 2] = ["Coolant_Vent, Sure_Footing", "MASC, TSM"];

struct Row {
    name: String,
    arena: Arena,
    duels_a_batch: u64,
}

fn row(name: &str, arena: Arena, duels_a_batch: u64) -> Row {
    Row { name: name.into(), arena, duels_a_batch }
}

fn pairs_of_powers() -> impl Iterator<Item = Row> {
    let pairs =
        (0..POWERS.len()).flat_map(|one| (one + 1..POWERS.len()).map(move |other| [one, other]));
    pairs.map(|pair| {
        let pair = pair.map(|index| POWERS[index]);
        let name = pair.map(|name| name.rsplit('.').next().unwrap_or(name)).join(", ");
        row(&name, benchmark_of(4, &format!("powers = {pair:?}")), 30)
    })
}

fn seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

fn seconds_per_draw() -> f64 {
    const DRAWS: u32 = 200_000;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(black_box(1));
    seconds(|| (0..DRAWS).fold(0, |all, _| all ^ random.next_u64())).0 / f64::from(DRAWS)
}

/// The seconds of a draw, and each row's seconds with the work done in them.
fn measure(rows: &[Row]) -> (f64, Vec<(f64, Work)>) {
    let start = |row| (Worker::new(row), [f64::MAX; BATCHES], Work::default());
    let mut trials: Vec<_> = rows.iter().map(|row| start(&row.arena)).collect();
    let mut draw = f64::MAX;
    for _ in 0..TRIES {
        for (row, (worker, best, work)) in rows.iter().zip(&mut trials) {
            *work = Work::default();
            for (batch, best) in (0..).zip(best) {
                draw = draw.min(seconds_per_draw());
                let first = 1 + batch * row.duels_a_batch;
                *best = best.min(seconds(|| worker.play(first..first + row.duels_a_batch, work)).0);
            }
        }
    }
    (draw, trials.into_iter().map(|(_, best, work)| (best.iter().sum(), work)).collect())
}

fn print_costs(rows: &[Row]) {
    let (draw, costs) = measure(rows);
    let each = |&(seconds, work): &(f64, Work)| {
        [work.activations, work.duels].map(|count| seconds / count as f64)
    };
    println!("One thread. A draw takes {:.2} ns.\n", draw * 1e9);
    println!(
        "{:36}{:^21}{:>12}{:>10}  cost against the first",
        "", "an activation", "activations", "duels"
    );
    println!(
        "{:36}{:>7}{:>7}{:>7}{:>12}{:>10}  activation   duel",
        "", "draws", "ns", "shots", "a duel", "a second"
    );
    for (row, cost @ (_, work)) in rows.iter().zip(&costs) {
        let ([activation, duel], first) = (each(cost), each(&costs[0]));
        println!(
            "{:36}{:>7.0}{:>7.0}{:>7.1}{:>12.1}{:>10.0}{:>12.2}{:>7.2}",
            row.name,
            activation / draw,
            activation * 1e9,
            work.shots as f64 / work.activations as f64,
            work.activations as f64 / work.duels as f64,
            1.0 / duel,
            activation / first[0],
            duel / first[1],
        );
    }
}

fn print_scaling(name: &str, arena: &Arena) {
    const BATCH: u64 = 500;
    let time_with = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .expect("threads can start");
        let batches = (0..16)
            .into_par_iter()
            .map(|batch| play(arena, batch * BATCH..(batch + 1) * BATCH).duels);
        seconds(|| pool.install(|| batches.sum::<u64>())).0
    };
    let tries = (0..THREAD_TRIES).map(|_| [1, 2].map(time_with));
    let [one, two] =
        tries.fold([f64::MAX; 2], |best, this| [best[0].min(this[0]), best[1].min(this[1])]);
    println!(
        "\nOn {name}, two threads are {:.2} times as fast as one, best of {THREAD_TRIES}",
        one / two
    );
}

fn main() {
    let word =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let shipped = |more: &str| benchmark(&format!("[rules]\nruleset = \"shipped\"\n{more}"));
    let pack = drawn_from_bta_light();
    let others = [
        row("benchmark, open field", shipped("[set]\n\"field.terrain\" = \"open\""), 50),
        row("benchmark, documented", benchmark(""), 30),
        row("1 against 1", benchmark_of(1, ""), 150),
        row("12 against 12", benchmark_of(12, ""), 8),
    ];
    let of_pack = pack.as_ref().map(|it| row("drawn from BTA-Light", Arena::new(it), 30));
    let others = of_pack.into_iter().chain(others);
    let mut rows = vec![row("benchmark, shipped", shipped(""), 30)];
    if word == "pairs" {
        rows.extend(pairs_of_powers());
    } else {
        let dearest = pairs_of_powers().filter(|pair| DEAREST_PAIRS.contains(&pair.name.as_str()));
        rows.extend(others.chain(dearest).filter(|row| row.name.contains(&word)));
    }
    print_costs(&rows);
    if "threads".contains(&word) {
        print_scaling("the benchmark", &shipped(""));
        pack.iter().for_each(|it| print_scaling("BTA-Light", &Arena::new(it)));
    }
}
