//! The keys and their three defaults, against the shared list of the mods' settings.

use std::path::Path;

use lancesim_rules::settings::{Key, Owner, Role};
use lancesim_rules::{Ruleset, Settings};

#[test]
#[ignore = "needs the corpus"]
fn every_key_has_the_listed_defaults_and_role() {
    let list = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/facts/mod-settings.csv");
    let rows = crate::rows(&std::fs::read_to_string(list).expect("the shared folder is there"));
    let mods = [Owner::Cbtbe, Owner::SizeMatters];
    assert_eq!(rows.len(), Key::all().filter(|key| mods.contains(&key.owner())).count());

    let mut fallback = Settings::new(Ruleset::Shipped);
    mods.into_iter().for_each(|owner| fallback.fall_back(owner));
    let columns = [
        ("documented", Settings::new(Ruleset::Documented)),
        ("shipped", Settings::new(Ruleset::Shipped)),
        ("mod_fallback", fallback),
    ];
    for row in &rows {
        let (key, note) = (Key::named(&row["key"]).expect(&row["key"]), &row["note"]);
        assert_eq!(key.name(), row["key"]);
        for (column, settings) in &columns {
            let listed = if note.starts_with("only in the manual") { "documented" } else { column };
            assert_eq!(key.get(settings).to_string(), row[listed], "{column} {}", key.name());
        }
        let role = match note.split(';').next() {
            Some("accepted") => Role::NoEffect,
            // The list was made before hull breaches were played.
            Some("not modelled") if !key.name().contains("Breaches") => Role::NotModelled,
            _ => Role::Modelled,
        };
        assert_eq!(key.role(), role, "{}", key.name());
    }
}

#[test]
fn every_default_is_within_its_own_bounds() {
    for ruleset in [Ruleset::Documented, Ruleset::Shipped] {
        let (defaults, mut copy) = (Settings::new(ruleset), Settings::new(ruleset));
        for key in Key::all() {
            assert_eq!(key.set(&mut copy, &key.get(&defaults)), Ok(()), "{}", key.name());
        }
        assert_eq!(copy, defaults);
    }
}
