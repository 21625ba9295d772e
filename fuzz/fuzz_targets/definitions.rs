//! Game data, to units and their report. Each file begins with a line such as `=== mech/x.json`.
#![no_main]

use lancesim_fuzz::show;
use lancesim_input::data::GameData;
use lancesim_input::Source;
use lancesim_rules::{Ruleset, Settings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let files = text.split("=== ").filter_map(|file| file.split_once('\n'));
    let sources = files.map(|(path, text)| Source::from_text(path, text));
    let mut settings = Settings::new(Ruleset::Shipped);
    let data = GameData::from_sources(sources, &settings);
    data.apply(&mut settings);
    show(Ok(data.report().to_string()), &data.warnings);
});
