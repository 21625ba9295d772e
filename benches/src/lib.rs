//! What the benchmarks share: the scenarios that they play, and a way to play them as a run does.

use std::ops::Range;

use lancesim_sim::tally::{Detail, Tallier};
use lancesim_sim::{Arena, Counter, DuelRunner};

/// The program's own, so that the benchmarks measure what users run.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const BLUE: [&str; 4] = ["JR7-D", "HBK-4P", "SHD-2H", "CPLT-C1"];
const RED: [&str; 4] = ["FS9-H", "CN9-A", "GRF-1N", "TDR-5S"];

/// `scenarios/benchmark.toml`, followed by more TOML.
pub fn benchmark(more: &str) -> Arena {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../scenarios/benchmark.toml");
    let scenario = std::fs::read_to_string(path).expect("the benchmarks run in a checkout");
    arena(&format!("{scenario}\n{more}"))
}

/// The benchmark with its lances cut or repeated to this size, and with more lines in each.
pub fn benchmark_of(units_a_side: usize, lance_lines: &str) -> Arena {
    let lance = |name: &str, units: [&str; 4]| {
        let units: Vec<_> = units.iter().cycle().take(units_a_side).collect();
        format!("[[lance]]\nname = {name:?}\nunits = {units:?}\n{lance_lines}\n")
    };
    arena(&format!(
        "[field]\ndistance = 500\ncover = 0.25\n{}{}",
        lance("Blue", BLUE),
        lance("Red", RED)
    ))
}

/// Any four mechs of the pack against any four, if it is unpacked.
pub fn drawn_from_bta_light() -> Option<lancesim_rules::Matchup> {
    let corpus = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../target/corpus"));
    let data = ["game-1.0", "bta-light"].map(|name| corpus.join(name));
    if !data.iter().all(|folder| folder.is_dir()) {
        eprintln!("BTA-Light is left out, as it is not in {}.", corpus.display());
        return None;
    }
    let lances = "lance = [{ draw.count = 4 }, { draw.count = 4 }]";
    let matchup = lancesim_input::matchup(&format!("rules.data = {data:?}\n{lances}"));
    Some(matchup.unwrap_or_else(|error| panic!("{error}")))
}

fn arena(scenario: &str) -> Arena {
    Arena::new(&lancesim_input::matchup(scenario).expect("the benchmark's scenarios are sound"))
}

/// How much play some duels held.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    pub duels: u64,
    pub activations: u64,
    pub shots: u64,
}

/// Plays and tallies duels on this thread, as a worker of a run does.
pub struct Worker<'a> {
    player: DuelRunner<'a>,
    tallier: Tallier,
}

impl<'a> Worker<'a> {
    pub fn new(arena: &'a Arena) -> Self {
        let tallier = Tallier::new(arena.matchup(), arena.extra_metrics(), Detail::Full);
        Self { player: DuelRunner::new(arena), tallier }
    }

    /// Adds what the duels held to `work`.
    pub fn play(&mut self, duels: Range<u64>, work: &mut Work) {
        for duel in duels {
            let record = self.player.play(1, duel);
            self.tallier.add(duel, record);
            work.duels += 1;
            for unit in &record.units {
                work.activations += u64::from(unit.counts[Counter::Activations]);
                work.shots += u64::from(unit.counts[Counter::Shots]);
            }
        }
    }
}

/// Plays duels with a worker of their own.
pub fn play(arena: &Arena, duels: Range<u64>) -> Work {
    let (mut worker, mut work) = (Worker::new(arena), Work::default());
    worker.play(duels, &mut work);
    std::hint::black_box(worker.tallier.finish());
    work
}

/// Two lances of veterans that each draw one of all the mechs of these data folders.
pub fn every_mech(data: &[String]) -> lancesim_rules::Matchup {
    let scenario = format!(
        "rules = {{ ruleset = \"shipped\", data = {data:?} }}
        set.\"lance.*.doctrine.style\" = \"veteran\"
        lance = [{{ draw.count = 1 }}, {{ draw.count = 1 }}]"
    );
    lancesim_input::matchup(&scenario).unwrap_or_else(|error| panic!("{error}"))
}
