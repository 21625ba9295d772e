//! A `Mods` folder, to a population of its units: ModTek's manifests and merges, and each mod's
//! settings. Each file begins with a line such as `=== Pack/mod.json`.
#![no_main]

use std::fs;

use lancesim_fuzz::show;
use lancesim_input::{Changes, Scenario, Warnings};

/// What a manifest's path out of the folder would hold.
const ESCAPES: [&str; 4] = ["..", "\"/", "\"\\", "\\u"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    if ESCAPES.iter().any(|it| text.contains(it)) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in text.split("=== ").filter_map(|file| file.split_once('\n')) {
        let path = folder.path().join(name.trim_start_matches('/'));
        // Not every name can be a file's.
        _ = fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(&path, text));
    }
    let changes = Changes { data: vec![folder.path().to_owned()], ..Changes::default() };
    let scenario = Scenario::from_text("[population]", &changes);
    if let Some(scenario) = show(scenario, &Warnings::default()) {
        let baseline = scenario.baseline();
        show(Ok(baseline.data_report().map(|it| it.to_string())), &baseline.warnings);
    }
});
