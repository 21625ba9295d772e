//! Scenario files and keys, through the crate's public face.

mod definitions;
mod draws;
mod faults;
mod files;
mod keys;
mod lances;
mod layering;
mod terrain;

use std::path::{Path, PathBuf};

use lancesim_input::{Changes, Diagnostic, Override, Resolved, Scenario, matchup};
use lancesim_rules::settings::Value;

const FORMAT_1: &str = include_str!("format-1.toml");
/// Two lances on one line, so that the lines after it count from 2.
const DUEL: &str =
    "lance = [{ name = 'A', units = ['HBK-4P'] }, { name = 'B', units = ['AWS-8Q'] }]\n";

fn load(text: &str) -> Scenario {
    Scenario::from_text(text, &Changes::default()).unwrap()
}

fn duel_and(more: &str) -> Scenario {
    load(&format!("{DUEL}{more}"))
}

fn changes(set: &[&str]) -> Result<Changes, Diagnostic> {
    let set = set.iter().map(|text| Override::parse(text, "--set"));
    set.collect::<Result<Vec<_>, _>>().map(Changes::setting)
}

fn under(scenario: &Scenario, set: &[&str]) -> Resolved {
    scenario.resolve(&changes(set).unwrap()).unwrap()
}

fn shown(resolved: &Resolved, key: &str) -> String {
    resolved.key(key).unwrap().value.to_string()
}

fn messages(resolved: &Resolved) -> Vec<&str> {
    let warnings = resolved.warnings.iter().map(Diagnostic::message);
    warnings.filter(|message| !message.starts_with("not modelled")).collect()
}

#[track_caller]
fn assert_says(error: &Diagnostic, words: &[&str]) {
    let text = format!("{}\n{}", error.message(), error.help_lines().join("\n"));
    for word in words {
        assert!(text.contains(word), "no `{word}` in {error:?}");
    }
}

fn write(folder: &Path, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, contents).unwrap();
    path
}

fn size_matters(settings: &str) -> String {
    format!(r#"{{ "Name": "SizeMatters", "Settings": {{ {settings} }} }}"#)
}

fn data_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/Mods")
}
