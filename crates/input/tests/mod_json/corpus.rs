use std::path::{Path, PathBuf};

use lancesim_input::Source;
use lancesim_input::mod_json::export;
use lancesim_rules::settings::{Key, Owner, Value};
use lancesim_rules::{Named, Ruleset, Settings};

use crate::{Loaded, load, table};

/// The files of one folder, oldest first.
fn files(folder: &str) -> Vec<PathBuf> {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/corpus/mod-json");
    let entries = corpus.join(folder).read_dir().expect("the corpus is unpacked");
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

fn sound_files() -> Vec<PathBuf> {
    ["upstream-cbtbe", "upstream-sizematters", "bta", "roguetech"].map(files).concat()
}

fn read(path: &Path, ruleset: Ruleset) -> Loaded {
    Loaded::from(&Source::read(path).unwrap(), ruleset).unwrap()
}

#[test]
#[ignore = "needs the corpus"]
fn every_sound_file_loads_under_both_rulesets() {
    assert_eq!(sound_files().len(), 66);
    for (path, &ruleset) in
        sound_files().iter().flat_map(|p| Ruleset::ALL.iter().map(move |r| (p, r)))
    {
        let loaded = read(path, ruleset);
        assert!(loaded.warnings.iter().all(|warning| warning.line().is_some()), "{path:?}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_newest_upstream_files_give_the_shipped_defaults_and_five_dead_keys() {
    let mut dead = Vec::new();
    for folder in ["upstream-cbtbe", "upstream-sizematters"] {
        let loaded = read(files(folder).last().unwrap(), Ruleset::Shipped);
        assert_eq!(loaded.settings, Settings::new(Ruleset::Shipped));
        let name = |message: &str| message.split('`').nth(1).unwrap().to_owned();
        dead.extend(loaded.warnings.iter().map(|warning| name(warning.message())));
    }
    assert_eq!(
        dead.join(" "),
        "Melee.Swarm Melee.AllowMeleeFromSprint Piloting.ShowAllStabilityRolls \
         Piloting.StandAttemptFallChance TonnageCap"
    );
}

#[test]
#[ignore = "needs the corpus"]
fn the_broken_file_shows_its_conflict() {
    let source = Source::read(&files("broken")[0]).unwrap();
    let error = Loaded::from(&source, Ruleset::Shipped).err().unwrap();
    assert_eq!(error.line(), Some(114));
    assert!(error.to_string().contains("<<<<<<<"));
}

#[test]
#[ignore = "needs the corpus"]
fn roguetechs_fall_damage_does_nothing() {
    let loaded = read(&files("roguetech")[0], Ruleset::Shipped);
    let warning = loaded.warning("`Piloting` is outside `Settings`");
    assert!(warning.contains("`FallDamagePerTon` of 0.5 does nothing"));
    assert_eq!(loaded.settings.piloting.fall_damage_per_ton, 1.0);
}

#[test]
#[ignore = "needs the corpus"]
fn every_sound_file_can_be_exported() {
    for path in sound_files() {
        let mut loaded = read(&path, Ruleset::Shipped);
        let defaults = Settings::new(Ruleset::Shipped);
        let owner = loaded.file.owner();
        Key::all().for_each(|key| key.copy(&defaults, &mut loaded.settings));
        if owner == Owner::Cbtbe {
            loaded.set("CBTBE.Heat.PilotInjury", table(&[(90, 0.15), (123, 0.3), (147, 0.4)]));
        } else {
            loaded.set("SizeMatters.TonnageDivisor", Value::Number(12.5));
        }
        let export = export(&[loaded.file], &loaded.settings, &[]).unwrap();
        let copy = load(&export.files[0].text, Ruleset::Shipped).unwrap();
        assert_eq!(copy.settings, loaded.settings, "{path:?}");
    }
}
