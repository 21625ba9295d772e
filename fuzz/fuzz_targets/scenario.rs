//! A scenario's bytes, to the matchups of its baseline and its first variants.
#![no_main]

use lancesim_fuzz::{leaves_folder, show};
use lancesim_input::{Changes, Scenario, Source, Warnings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let none = Warnings::default();
    let Some(source) = show(Source::from_bytes("scenario.toml", bytes), &none) else { return };
    if leaves_folder(source.text()) {
        return;
    }
    let loaded = Scenario::from_sources(&[source], &Changes::default(), &[]);
    for scenario in show(loaded, &none).into_iter().flatten() {
        let baseline = scenario.baseline();
        show(Ok(baseline.digest()), &baseline.warnings);
        for variant in scenario.variants().iter().take(2) {
            show(scenario.resolve(&variant.changes).map(|it| baseline.differences(&it)), &none);
        }
    }
});
