//! A `mod.json`, applied under both rulesets and exported with a change.
#![no_main]

use lancesim_fuzz::show;
use lancesim_input::mod_json::{ModFile, export};
use lancesim_input::{Source, Warnings};
use lancesim_rules::{Named, Ruleset, Settings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut warnings = Warnings::default();
    let read =
        Source::from_bytes("mod.json", bytes).and_then(|it| ModFile::read(&it, &mut warnings));
    let Some(file) = show(read, &warnings) else { return };
    for &ruleset in Ruleset::ALL {
        let (mut settings, mut warnings) = (Settings::new(ruleset), Warnings::default());
        if show(file.apply(&mut settings, &mut warnings), &warnings).is_some() {
            (settings.size.tonnage_divisor, settings.piloting.fall_damage_per_ton) = (12.5, 1.5);
            show(export(std::slice::from_ref(&file), &settings, &[]), &Warnings::default());
        }
    }
});
