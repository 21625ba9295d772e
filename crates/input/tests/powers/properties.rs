//! Whatever the text, the reader gives powers or an error with a line, and never panics.

use lancesim_input::Warnings;
use lancesim_input::powers::Library;
use lancesim_rules::power::{Facts, Reading, Who};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::{BUILT_IN, EVERY_FIELD, file};

const ODD_WORDS: [&str; 24] = [
    "{",
    "}",
    "\"",
    "//",
    ",",
    "\n",
    "\r",
    "\0",
    "é",
    "\u{feff}",
    "k",
    "cur.",
    "@Class_",
    ".",
    "-0",
    "1e999",
    "-1",
    "0",
    "Include",
    "Power",
    "AttribMod",
    "Activate",
    "Spawn",
    "NULL",
];

const EXPRESSION_WORDS: [&str; 20] = [
    "1",
    "0",
    "-2.5",
    "1e308",
    "heat",
    "cur.ToHit",
    "source>",
    "target>",
    "rand",
    "A.B.C",
    "+",
    "*",
    "/",
    "%",
    "-",
    "<",
    "&&",
    "!",
    "negate",
    "@Class_Heavy",
];

fn read(text: &str) -> Option<Library> {
    let mut warnings = Warnings::default();
    let read = Library::from_text(text, &mut warnings);
    for diagnostic in warnings.iter().chain(read.as_ref().err()) {
        assert!(diagnostic.line().is_some() && !diagnostic.to_string().is_empty(), "{diagnostic}");
    }
    read.ok()
}

struct Always(f64);

impl Facts for Always {
    fn read(&mut self, _: Who, _: Reading) -> f64 {
        self.0
    }

    fn rand(&mut self) -> f64 {
        0.5
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 400,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_characters(characters in prop::collection::vec(any::<char>(), 0..80)) {
        let text = String::from_iter(characters);
        read(&text);
        read(&file(&text));
    }

    #[test]
    fn sound_files_with_words_swapped(
        sound in select(&[EVERY_FIELD, BUILT_IN][..]),
        edits in prop::collection::vec(any::<(Index, Index)>(), 1..4),
        odd in prop::option::of(select(&ODD_WORDS[..])),
    ) {
        let mut words: Vec<_> = sound.split_inclusive([' ', '\n']).filter(|it| *it != " ").collect();
        for (to, from) in edits {
            let (to, word) = (to.index(words.len()), *from.get(&words));
            words[to] = odd.unwrap_or(word);
        }
        read(&words.concat());
    }

    #[test]
    fn sound_files_cut_short(end in any::<Index>()) {
        read(&EVERY_FIELD[..end.index(EVERY_FIELD.len())]);
    }

    #[test]
    fn an_expression_that_loads_has_a_finite_value(
        words in prop::collection::vec(select(&EXPRESSION_WORDS[..]), 1..7),
        reading in any::<f64>(),
    ) {
        if let Some(library) = read(&file(&format!("HighlightEval {}", words.join(" ")))) {
            let expression = library.powers().last().unwrap().highlight.as_ref().unwrap();
            prop_assert!(expression.value(&mut Always(reading)).is_finite());
        }
    }
}
