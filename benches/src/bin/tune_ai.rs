//! Tunes the veteran's weights by self-play over drawn lances, and prints them.
//!
//! `cargo run --release -p lancesim-benches --bin tune_ai -- STEPS [DATA_FOLDER]...`
//!
//! Each step nudges every weight up or down at random, plays that against the opposite nudge from
//! both seats, and moves the weights toward the winner. Given data folders, every fourth step is
//! played with their units. The result goes by hand into `sim/src/ai/weights.rs` and the doctrine's defaults.

use lancesim_rules::{Doctrine, Matchup};
use lancesim_sim::{AiWeights, Arena, DuelRunner, Outcome, UnitTypes};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Units in a lance, and the tons that they average.
const LANCES: [(u32, u32); 6] = [(4, 40), (2, 55), (4, 55), (3, 65), (4, 75), (3, 45)];
/// Duels from each seat in one step. A pack's arena takes longer to build, so it plays more.
const DUELS: [u64; 2] = [150, 600];
/// What a nudge multiplies or divides a weight by.
const NUDGE: f32 = 1.35;
/// The logarithm of a weight moves this many times the nudge's lead in score: first, and last.
const RATES: [f32; 2] = [0.3, 0.08];
/// It multiplies other weights, so it stays at 1.
const FIXED: &str = "heat_caution";

fn matchup((units, tons): (u32, u32), data: &[String]) -> Matchup {
    let (least, most) = (units * tons - 10, units * tons + 10);
    let lance = format!("{{ draw = {{ count = {units}, total_tons = [{least}, {most}] }} }}");
    let scenario = format!(
        "rules = {{ ruleset = \"shipped\", data = {data:?} }}
        set.\"lance.*.doctrine.style\" = \"veteran\"
        lance = [{lance}, {lance}]"
    );
    lancesim_input::matchup(&scenario).unwrap_or_else(|error| panic!("{error}"))
}

/// The first lance's score over these duels.
fn score(arena: &Arena, seed: u64, duels: u64) -> f32 {
    let mut runner = DuelRunner::new(arena);
    let points = (1..=duels).map(|duel| match runner.play(seed, duel).outcome {
        Outcome::Won(team) => f32::from(team == 0),
        _ => 0.5,
    });
    points.sum::<f32>() / duels as f32
}

/// Multiplies each weight by `factor`, or divides it, as the bits of `directions` say.
fn nudged(mut weights: AiWeights, directions: u64, factor: f32) -> AiWeights {
    for (bit, (_, weight)) in weights.each().into_iter().enumerate().filter(|it| it.1.0 != FIXED) {
        *weight *= if directions >> bit & 1 == 1 { factor } else { 1.0 / factor };
    }
    weights
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let steps: u64 =
        arguments.first().and_then(|it| it.parse().ok()).expect("give a number of steps");
    let matchups = [&[], &arguments[1..]].map(|data| LANCES.map(|lance| matchup(lance, data)));
    let mut types = [(); 2].map(|()| UnitTypes::default());
    let mut random = Xoshiro256PlusPlus::seed_from_u64(steps);
    let mut weights = AiWeights::veteran(&Doctrine::default());
    for step in 0..steps {
        let pack = usize::from(arguments.len() > 1 && step % 4 == 3);
        let (matchup, directions) =
            (&matchups[pack][step as usize / 4 % LANCES.len()], random.next_u64());
        let [up, down] = [NUDGE, 1.0 / NUDGE].map(|factor| nudged(weights, directions, factor));
        let [first, second] = [[up, down], [down, up]]
            .map(|seats| Arena::with_weights(&mut types[pack], matchup, &seats));
        let (seed, duels) = (random.next_u64(), DUELS[pack]);
        let (first, second) =
            rayon::join(|| score(&first, seed, duels), || score(&second, seed, duels));
        let rate = RATES[0] + (RATES[1] - RATES[0]) * step as f32 / steps as f32;
        let trust = if pack == 1 { 3.0 } else { 1.0 };
        weights = nudged(weights, directions, ((first - second) / 2.0 * rate * trust).exp());
    }
    for (name, weight) in weights.each() {
        println!("{name} = {weight:.4}");
    }
}
