//! Powers files, read as users write them.

mod equipping;
mod expressions;
mod faults;
mod format;
mod includes;
mod properties;

use std::fs;

use lancesim_input::powers::Library;
use lancesim_input::{Changes, Resolved, Result, Scenario, Source, Warnings};
use lancesim_rules::power::Power;

const BUILT_IN: &str = include_str!("../../src/powers/built_in.powers");
const EVERY_FIELD: &str = include_str!("every_field.powers");

/// A power called `A.B.C`, whose first field is on line 2. A `;` stands for a line break.
fn file(body: &str) -> String {
    format!("Power A.B.C {{\n{}\n}}\n", body.replace(';', "\n"))
}

fn load(text: &str) -> (Library, Warnings) {
    let mut warnings = Warnings::default();
    (Library::from_text(text, &mut warnings).unwrap(), warnings)
}

fn last_power(text: &str) -> Power {
    load(text).0.powers().last().unwrap().clone()
}

/// A duel that loads the first of these files. Blue's Jenner and Atlas are given the `powers`.
fn duel_with(files: &[(&str, &str)], powers: &[&str]) -> Result<Resolved> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let blue = format!("{{ name = 'Blue', units = ['JR7-D', 'AS7-D'], powers = {powers:?} }}");
    let text = format!("rules.powers = '{}'\nlance = [{blue}, {{ units = 'HBK-4P' }}]", files[0].0);
    let source = Source::from_text(folder.path().join("duel.toml"), text);
    Ok(Scenario::from_sources(&[source], &Changes::default(), &[])?[0].baseline().clone())
}
