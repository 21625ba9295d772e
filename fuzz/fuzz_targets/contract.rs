//! A contract build's `common.jsonc` and, after a line `===`, one of its map files.
#![no_main]

use lancesim_fuzz::show;
use lancesim_input::{Warnings, encounter};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let (common, map) = match text.split_once("\n===\n") {
        Some((common, map)) => (common, Some(map)),
        None => (&*text, None),
    };
    let mut warnings = Warnings::default();
    show(encounter::check_text(common, map, &mut warnings), &warnings);
});
