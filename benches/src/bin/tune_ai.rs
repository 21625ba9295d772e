//! Tunes the veteran's weights by self-play over drawn lances, and prints them.
//!
//! `cargo run --release -p lancesim-benches --bin tune_ai -- STEPS [DATA_FOLDER]...`
//!
//! Each step nudges every weight up or down at random, plays that against the opposite nudge from
//! both seats, and moves the weights toward the winner. Many weights are about as strong as each other,
//! so a nudge also loses a little for a fight that is unlike the real ones in `docs/ai.md`.
//! Given data folders, every other step is played with their units, and only those steps look at the
//! fight's shape. The result goes by hand into `sim/src/ai/weights.rs` and the doctrine's defaults.

use lancesim_benches::every_mech;
use lancesim_rules::{Candidate, Doctrine, Draw, Lance, Matchup, Roster};
use lancesim_sim::{AiWeights, Arena, Aspect, Counter, DuelRunner, Outcome, UnitTypes};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The mechs that one step draws its lances from.
const POOL: usize = 24;
/// Duels from each seat in one step.
const DUELS: u64 = 200;
/// Duels of a nudge against itself, for the shape of its fights.
const SHAPE_DUELS: u64 = 80;
/// Fresh fights of the result against the start.
const TRIAL_FIGHTS: u32 = 100;
/// What a nudge multiplies or divides a weight by.
const NUDGE: f32 = 1.35;
/// The logarithm of a weight moves this many times the nudge's lead in score: first, and last.
const RATES: [f32; 2] = [0.1, 0.03];
/// It multiplies other weights, so it stays at 1.
const FIXED: &str = "heat_caution";

/// Two lances of two to four, drawn from a few mechs of about one weight.
fn close_fight(every_mech: &Matchup, random: &mut impl Rng) -> Matchup {
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let (tons, count, all) =
        (30.0 + below(60) as f64, [2, 3, 4, 4][below(4)], &every_mech.lances[0].members);
    let drawn = std::iter::repeat_with(|| &all[below(all.len())]);
    let members: Vec<_> =
        drawn.filter(|it| (it.unit.tons.0 - tons).abs() <= 20.0).take(POOL).cloned().collect();
    let slot = (0..POOL).map(|member| Candidate { member, tons: members[member].unit.tons });
    let draw = Draw::new(&vec![slot.collect(); count], None).expect("any roster fits");
    let roster = Roster::Drawn(draw.into());
    let lance = |team| Lance {
        name: String::new(),
        team,
        members: members.clone(),
        roster: roster.clone(),
    };
    Matchup { lances: vec![lance(0), lance(1)], ..every_mech.clone() }
}

/// The first lance's score over these duels.
fn score(arena: &Arena, seed: u64) -> f32 {
    let mut runner = DuelRunner::new(arena);
    let points = (1..=DUELS).map(|duel| match runner.play(seed, duel).outcome {
        Outcome::Won(team) => f32::from(team == 0),
        _ => 0.5,
    });
    points.sum::<f32>() / DUELS as f32
}

/// The score of the first weights, less a half, from both seats.
fn lead([one, other]: [AiWeights; 2], types: &mut UnitTypes, matchup: &Matchup, seed: u64) -> f32 {
    let [first, second] =
        [[one, other], [other, one]].map(|seats| Arena::with_weights(types, matchup, &seats));
    let (first, second) = rayon::join(|| score(&first, seed), || score(&second, seed));
    (first - second) / 2.0
}

/// The score that these duels' shape costs: for too many attacks from behind or too few from a side, for
/// short ranges and for time-outs. The limits allow for the game's style, which keeps further off.
fn misfit(arena: &Arena, seed: u64) -> f32 {
    let (mut runner, mut timeouts, mut sums) = (DuelRunner::new(arena), 0.0, [0.0; 5]);
    let [front, side, rear] = [Aspect::Front, Aspect::Side, Aspect::Rear].map(Counter::Attacks);
    let counters = [front, side, rear, Counter::RangedAttacks, Counter::RangedMetres];
    for duel in 1..=SHAPE_DUELS {
        let record = runner.play(seed, duel);
        timeouts += f32::from(record.outcome == Outcome::Timeout) / SHAPE_DUELS as f32;
        for (sum, counter) in sums.iter_mut().zip(counters) {
            *sum += record.units.iter().map(|unit| unit.counts[counter]).sum::<u32>() as f32;
        }
    }
    let [front, side, rear, shots, metres] = sums;
    let [aside, behind] = [side, rear].map(|attacks| attacks / (front + side + rear));
    let too_close = (195.0 - metres / shots).max(0.0) * 0.003;
    (behind - 0.135).max(0.0) + (0.28 - aside).max(0.0) + too_close + timeouts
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
    let mechs = [&[], &arguments[1..]].map(every_mech);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(steps);
    let start = AiWeights::veteran(&Doctrine::default());
    let mut weights = start;
    for step in 0..steps {
        let pack = usize::from(arguments.len() > 1 && step % 2 == 1);
        let (matchup, mut types) = (close_fight(&mechs[pack], &mut random), UnitTypes::default());
        let (directions, seed) = (random.next_u64(), random.next_u64());
        let [up, down] = [NUDGE, 1.0 / NUDGE].map(|factor| nudged(weights, directions, factor));
        let mut lead = lead([up, down], &mut types, &matchup, seed);
        if pack == 1 || arguments.len() == 1 {
            let [up, down] =
                [up, down].map(|it| Arena::with_weights(&mut types, &matchup, &[it; 2]));
            let (up, down) = rayon::join(|| misfit(&up, seed), || misfit(&down, seed));
            lead += down - up;
        }
        let rate = RATES[0] + (RATES[1] - RATES[0]) * step as f32 / steps as f32;
        weights = nudged(weights, directions, (lead * rate).exp());
    }
    for (name, weight) in weights.each() {
        println!("{name} = {weight:.4}");
    }
    for (name, mechs) in ["built-in mechs", "the data's"].into_iter().zip(&mechs) {
        let leads = (0..TRIAL_FIGHTS).map(|_| {
            let matchup = close_fight(mechs, &mut random);
            lead([weights, start], &mut UnitTypes::default(), &matchup, random.next_u64())
        });
        let score = 50.0 + 100.0 * leads.sum::<f32>() / TRIAL_FIGHTS as f32;
        println!("With {name}, they score {score:.1} % against those that it started from.");
    }
}
