//! How long game data takes to load: against a plain JSON parser, and against its own size.

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use lancesim_input::data::GameData;
use lancesim_rules::{Ruleset, Settings};
use walkdir::WalkDir;

const TRIES: usize = 5;
const MOST_TIME_RATIO: f64 = 2.0;
const MOST_MEGABYTES: f64 = 500.0;
/// Time for each file in the largest pack, over that in the smallest.
const MOST_GROWTH: f64 = 2.0;
/// One of these keys marks a file that defines a unit, a chassis, a part, a pilot or a lance.
const MARKS: [&str; 6] = [
    "\"ChassisID\"",
    "\"MovementCapDefID\"",
    "\"MaxWalkDistance\"",
    "\"InventorySize\"",
    "\"BaseGunnery\"",
    "\"LanceUnits\"",
];

fn main() {
    // One thread, as the parser that it is measured against has.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../target/corpus");
    let folders = ["game-1.0", "bta-light"].map(|name| corpus.join(name));
    let all_cores = fastest(|| load(&folders));
    let peak = peak_megabytes();
    let loading = pool.install(|| fastest(|| load(&folders)));
    let files = definition_files(&folders);
    let parsing = fastest(|| files.iter().for_each(|file| parse(file)));
    let ratio = loading.as_secs_f64() / parsing.as_secs_f64();
    println!("serde_json on {} files  {parsing:.0?}", files.len());
    println!("loading, one thread       {loading:.0?}, {ratio:.2} times as long");
    println!("loading, all cores        {all_cores:.0?}");
    if let Some(peak) = peak {
        println!("peak memory               {peak:.0} MB");
    }
    let [small, _, large] = [1_000, 4_000, 16_000].map(|mechs| {
        let pack = [generate(mechs)];
        let each = pool.install(|| fastest(|| load(&pack))) / mechs;
        fs::remove_dir_all(&pack[0]).unwrap();
        println!("{mechs:>6} generated mechs    {each:.1?} each");
        each.as_secs_f64()
    });
    assert!(ratio <= MOST_TIME_RATIO, "loading is too slow");
    assert!(peak.is_none_or(|peak| peak < MOST_MEGABYTES), "loading takes too much memory");
    assert!(large / small <= MOST_GROWTH, "loading grows faster than the pack");
}

fn fastest(work: impl Fn()) -> Duration {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..TRIES).map(time).min().unwrap()
}

fn load(folders: &[PathBuf]) {
    let data = GameData::load(folders, &Settings::new(Ruleset::Shipped)).unwrap();
    assert!(data.catalogue.units().count() >= 1_000);
}

fn definition_files(folders: &[PathBuf]) -> Vec<PathBuf> {
    let paths = folders.iter().flat_map(WalkDir::new).map(|entry| entry.unwrap().into_path());
    let is_definition = |text: String| MARKS.iter().any(|mark| text.contains(mark));
    paths.filter(|path| fs::read_to_string(path).is_ok_and(is_definition)).collect()
}

/// A file that strict JSON rejects still counts for as far as the parser gets.
fn parse(file: &Path) {
    let _ = black_box(serde_json::from_slice::<serde_json::Value>(&fs::read(file).unwrap()));
}

/// Only Linux tells.
fn peak_megabytes() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().trim_end_matches("kB").trim().parse::<f64>().ok()? / 1024.0)
}

/// A pack with a chassis, a weapon, a merge and a lance for each mech, ten mechs to a mod.
fn generate(mechs: u32) -> PathBuf {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/input/tests/data/Mods");
    let read = |file| fs::read_to_string(fixture.join("Heron Pack").join(file)).unwrap();
    let (chassis, weapon) =
        (read("units/chassisdef_heron_HRN-1.json"), read("weapons/twin_cannon.json"));
    let chassis = chassis.replace("beak", "Hatchet").replacen(
        '{',
        r#"{"MovementCapDefID": "movedef_atlas_AS7-D","#,
        1,
    );
    let lance = read("lances/lancedef_marsh.json");
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("pack-{mechs}"));
    for number in 0..mechs {
        let group = number / 10;
        let manifest = format!(
            r#"{{"Name": "m{group}", "DependsOn": ["m{}"], "Manifest": [{{"Type": "AdvancedJSONMerge", "Path": "edits"}}]}}"#,
            group + 1
        );
        let mech = format!(
            r#"{{"ChassisID": "chassisdef_{number}", "Locations": [],
            "inventory": [{{"MountedLocation": "Head", "ComponentDefID": "Weapon_{number}"}}]}}"#
        );
        let merge = format!(
            r#"{{"TargetID": "Weapon_{number}", "Instructions": [{{"JSONPath": "Damage", "Action": "Replace", "Value": 5}}]}}"#
        );
        let files = [
            ("mod.json".to_owned(), &manifest),
            (format!("edits/{number}.json"), &merge),
            (format!("StreamingAssets/mechdef_{number}.json"), &mech),
            (format!("StreamingAssets/chassisdef_{number}.json"), &chassis),
            (format!("StreamingAssets/Weapon_{number}.json"), &weapon),
            (format!("StreamingAssets/lancedef_{number}.json"), &lance),
        ];
        for (path, text) in files {
            let path = root.join(format!("m{group}")).join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
    }
    root
}
