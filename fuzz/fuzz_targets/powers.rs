//! A powers file, to a library and its keys.
#![no_main]

use lancesim_fuzz::show;
use lancesim_input::Warnings;
use lancesim_input::powers::Library;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut warnings = Warnings::default();
    let read = Library::from_text(&String::from_utf8_lossy(bytes), &mut warnings);
    if let Some(library) = show(read, &warnings) {
        std::hint::black_box((library.keys(), library.definition(library.powers().len() - 1)));
    }
});
