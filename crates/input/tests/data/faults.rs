//! Files as people really write them, and files that are broken.

use std::fs;

use lancesim_input::data::GameData;
use lancesim_input::{Diagnostic, Source};
use lancesim_rules::{Ruleset, Settings};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use walkdir::WalkDir;

use crate::{folder, load, pack, pack_with, settings, try_load};

/// Each file of the small pack, by its path in it.
fn pack_files() -> Vec<(String, String)> {
    let files = WalkDir::new(pack()).sort_by_file_name().into_iter().map(Result::unwrap);
    let read = |file: walkdir::DirEntry| {
        let path = file.path().strip_prefix(pack()).unwrap().to_str().unwrap().to_owned();
        (path, fs::read_to_string(file.path()).unwrap())
    };
    files.filter(|file| file.file_type().is_file()).map(read).collect()
}

/// Rewrites what stands between each pair of quotes, given what follows the pair.
fn requote(text: &str, change: fn(&str, &str) -> String) -> String {
    let pieces: Vec<_> = text.split('"').collect();
    let piece = |(place, piece): (usize, &&str)| match place % 2 {
        0 => (*piece).to_owned(),
        _ => change(piece, pieces[place + 1]),
    };
    pieces.iter().enumerate().map(piece).collect::<Vec<_>>().join("\"")
}

#[test]
fn untidy_files_read_as_clean_ones_do() {
    type Habit = fn(&str) -> String;
    let habits: [(&str, Habit); 8] = [
        ("comments", |text| format!("// note\n{}", text.replace('[', "[ /* list */"))),
        ("trailing commas", |text| text.replace(']', ",]").replace("\n}", ",\n}")),
        ("missing commas", |text| text.replace(",\n", "\n")),
        ("duplicate keys", |text| {
            text.replace("\"Damage\"", "\"Damage\": 1, \"FlatJammingChance\": 0, \"Damage\"")
        }),
        ("quoted numbers", |text| {
            text.replace(": 45", ": \"45\"")
                .replace(": 50", ": \"50.0\"")
                .replace("true", "\"True\"")
        }),
        ("key case", |text| {
            requote(
                text,
                |it, next| if next.starts_with(':') { it.to_uppercase() } else { it.to_owned() },
            )
        }),
        ("byte order mark", |text| format!("\u{feff}{text}")),
        ("CRLF", |text| text.replace('\n', "\r\n")),
    ];
    let describe = |data: &GameData| {
        let lance = data.catalogue.lance("lancedef_marsh").unwrap();
        // Notes quote a key as it is written.
        format!("{lance:?} {:?}", settings(data)).to_lowercase().replace("weapon's ", "")
    };
    let clean = describe(&load(&[&pack()]));
    for (name, habit) in habits {
        let files: Vec<_> =
            pack_files().into_iter().map(|(path, text)| (path, habit(&text))).collect();
        let files: Vec<_> =
            files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
        assert!(describe(&load(&[folder(&files).path()])) == clean, "{name}");
    }
}

#[test]
fn a_broken_file_is_placed_and_stops_only_what_needs_it() {
    for (text, message) in [
        ("{\n\"Damage\" 5}", "expected `:`"),
        ("{\n\"Damage\": \"lots\"}", "`Damage` must be a number"),
        ("{\n\"ShotsWhenFired\": 1e9}", "`ShotsWhenFired` must be from 0 to "),
    ] {
        let data = pack_with(&[("weapon/twin_cannon.json", text)]);
        let error = Diagnostic::from(data.catalogue.unit("HRN-1").unwrap_err());
        assert!(error.brief().starts_with(&format!("twin_cannon.json:2: {message}")), "{error}");
        assert!(data.catalogue.unit("HBK-4P").is_ok());
        let report = data.report();
        assert!(report.findings.iter().any(|it| it.brief() == error.brief()));
        assert_eq!(
            Vec::from_iter(report.failures.iter().map(|it| &it.id)),
            ["mechdef_heron_HRN-1"]
        );
    }
}

#[test]
fn a_mech_whose_own_file_is_broken_still_answers_to_its_variant() {
    let error = pack_with(&[("mechdef_heron_HRN-1.json", "")]).catalogue.unit("HRN-1").unwrap_err();
    assert!(error.to_string().contains("holds no JSON"), "{error}");
}

#[test]
fn a_unit_is_reported_with_every_part_that_it_lacks() {
    let item = |id| format!(r#"{{"MountedLocation": "Head", "ComponentDefID": "{id}"}}"#);
    let mech = format!(r#"{{"inventory": [{}, {}]}}"#, item("ghost"), item("wraith"));
    let report = pack_with(&[("mechdef_heron_HRN-1.json", &mech)]).report();
    assert_eq!(report.failures[0].why.message(), "the data lacks `ghost`, `wraith`");
    assert!(report.to_string().contains("0 of 1 mech\n"));
}

#[test]
fn a_unit_with_more_than_the_engine_holds_does_not_load() {
    for (id, count, message) in [
        ("twin_cannon", 65, "`HRN-1` has over 64 weapons"),
        ("beak", 251, "`HRN-1` has over 250 parts"),
    ] {
        let item = |id| format!(r#"{{"MountedLocation": "Head", "ComponentDefID": "{id}"}},"#);
        let mech = format!(r#"{{"inventory": [{}{}]}}"#, item("core_200"), item(id).repeat(count));
        let report = pack_with(&[("mechdef_heron_HRN-1.json", &mech)]).report();
        assert_eq!(report.failures[0].why.message(), message);
    }
}

#[cfg(unix)]
#[test]
fn a_mod_folder_that_cannot_be_read_is_named() {
    let mods = folder(&[("a/mod.json", r#"{"Name": "A"}"#)]);
    let link = mods.path().join("b");
    std::os::unix::fs::symlink("moved", &link).unwrap();
    let data = load(&[mods.path()]);
    assert_eq!(data.warnings.iter().map(Diagnostic::path).collect::<Vec<_>>(), [Some(&*link)]);
    assert_eq!(data.report().mods, 1);
}

#[test]
fn a_folder_with_no_data_is_an_error() {
    let empty = folder(&[("notes.json", "{}")]);
    assert!(try_load(&[empty.path()]).unwrap_err().message().contains("neither mods nor"));
    assert_eq!(
        try_load(&[&empty.path().join("x")]).unwrap_err().message(),
        "there is no such folder"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_mech_with_one_value_spoilt_loads_or_is_reported(
        file in any::<prop::sample::Index>(),
        place in any::<prop::sample::Index>(),
        value in prop::sample::select(vec!["null", "-1", "0", "1e300", "[]", "{}", "\"\"", "[[1]]"]),
    ) {
        let mut files = pack_files();
        files.retain(|(path, _)| !path.contains("mod.json") && !path.contains("Settings"));
        let spoilt = file.index(files.len());
        let text = &mut files[spoilt].1;
        let colons: Vec<_> = text.match_indices("\":").map(|(at, _)| at + 2).collect();
        text.insert_str(*place.get(&colons), &format!("{value}, \"was\":"));
        let sources = files.into_iter().map(|(path, text)| {
            Source::from_text(format!("upgrades/{}", path.replace("bins", "ammunitionBox")), text)
        });
        let data = GameData::from_sources(sources, &Settings::new(Ruleset::Shipped));
        let is_reported = data.report().failures.iter().any(|it| it.id.contains("heron"));
        prop_assert_ne!(data.catalogue.unit("mechdef_heron_HRN-1").is_ok(), is_reported);
    }
}

#[test]
fn a_value_of_the_wrong_shape_does_not_pass_for_an_absent_one() {
    let heron =
        |patch: &str| pack_with(&[("weapon/twin_cannon.json", patch)]).catalogue.unit("HRN-1");
    let custom = |block: &str| format!(r#"{{"Custom": {{{block}}}}}"#);
    for (patch, message) in [
        (custom(r#""Flags": ["ignore_damage", 3]"#), "`Flags` must be text"),
        (custom(r#""Flags": {"flags": true}"#), "`flags` must be text"),
        (custom(r#""Flags": {"flag": ["ignore_damage"]}"#), "`flags` is missing"),
        (custom(r#""CASE": 20"#), "`CASE` must be a block"),
        (custom(r#""ComponentExplosion": 15"#), "`ComponentExplosion` must be a block"),
        (custom(r#""Linked": ["xl_side"]"#), "`Linked` must be a block"),
        (r#"{"Custom": "CASE"}"#.to_owned(), "`Custom` must be a block"),
        (r#"{"ComponentTags": ["a"]}"#.to_owned(), "`ComponentTags` must be a block"),
    ] {
        let error = Diagnostic::from(heron(&patch).unwrap_err());
        assert!(error.brief().starts_with(&format!("twin_cannon.json:1: {message}")), "{error}");
    }
    for flags in ["{}", "[]", r#"["default"]"#, r#"{"flags": ["default"]}"#] {
        assert!(heron(&custom(&format!(r#""Flags": {flags}"#))).is_ok(), "{flags}");
    }
}
