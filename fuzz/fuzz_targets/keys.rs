//! Lines of `KEY=VALUE`, laid over a scenario that has something of every sort.
#![no_main]

use std::sync::LazyLock;

use lancesim_fuzz::{leaves_folder, show};
use lancesim_input::{Changes, Override, Scenario, Warnings};

static SCENARIO: LazyLock<Scenario> = LazyLock::new(|| {
    let text = include_str!("../../crates/input/tests/scenarios/format-1.toml");
    Scenario::from_text(text, &Changes::default()).unwrap()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let none = Warnings::default();
    let mut set = Vec::new();
    for (key, value) in text.lines().filter_map(|line| line.split_once('=')).take(8) {
        if !leaves_folder(value) {
            show(SCENARIO.baseline().key(key), &none);
            set.extend(show(Override::new(key, value, "--set"), &none));
        }
    }
    if set.is_empty() {
        return;
    }
    let quick = SCENARIO.matchup(&set).ok();
    let resolved = show(SCENARIO.resolve(&Changes::setting(set)), &none);
    assert!(quick.as_ref() == resolved.as_ref().map(|resolved| &resolved.matchup));
    if let Some(resolved) = resolved {
        show(Ok(SCENARIO.baseline().differences(&resolved)), &resolved.warnings);
    }
});
