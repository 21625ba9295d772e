//! What `check` says of a file that passes.

use std::fmt::Write;

use lancesim_input::Warnings;
use lancesim_report::{Cell, Format, Table, counted};
use lancesim_rules::settings::Value;

/// What a sound file holds.
#[derive(Default)]
pub(super) struct Verdict {
    pub(super) summary: String,
    pub(super) details: String,
    /// Settings, each with its value and a word on where that comes from.
    pub(super) values: Vec<(String, Value, String)>,
}

impl Verdict {
    pub(super) fn describe(&self, name: &str, warnings: &Warnings, with_values: bool) -> String {
        let state = match warnings.count() {
            0 => "ok".to_owned(),
            count => counted(count as u64, "warning"),
        };
        let mut text = format!("{name}: {state}; {}\n{}", self.summary, self.details);
        if with_values && !self.values.is_empty() {
            let mut table = Table::new(["key", "note", "value"]);
            for (key, value, from) in &self.values {
                table.push([key.as_str(), from, &value.to_string()].map(Cell::from));
            }
            _ = write!(text, "\n{}", table.render(Format::Table));
        }
        text
    }
}
