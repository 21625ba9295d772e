//! Powers files, read as users write them.

mod equipping;
mod expressions;
mod faults;
mod format;
mod includes;
mod properties;

use lancesim_input::Warnings;
use lancesim_input::powers::Library;
use lancesim_rules::power::Power;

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
