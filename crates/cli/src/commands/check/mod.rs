//! `lancesim check`.

mod subject;
mod verdict;

use std::path::PathBuf;

use clap::ValueHint;
use lancesim_input::{Changes, Warnings};
use lancesim_report::{Table, row};

use self::subject::{Subject, subjects};
use self::verdict::Verdict;
use super::list::value_cell;
use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::globs;
use crate::options::{Format, FormatOption, RulesOptions, idle};

/// Check scenarios, mod.json files, data folders, contract builds and powers
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  lancesim check scenario.toml\n  \
    lancesim check Mods/CBTBehaviorsEnhanced/mod.json\n  lancesim check --data BATTLETECH")]
pub(crate) struct Args {
    /// Files or folders; each is checked as what it is
    #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath, required_unless_present_any = ["data", "mods"])]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    rules: RulesOptions,
}

impl Args {
    pub(crate) fn execute(self, console: &Console) -> Result {
        let options = self.rules.changes()?;
        let subjects = subjects(globs::expand(&self.files)?, &options);
        if !subjects.iter().any(Subject::takes_rules) {
            let why = "builds and powers are checked as they stand";
            console.warn(self.rules.given().map(|option| idle(option, why)))?;
        }
        let format = self.output.format;
        // Standard output holds nothing but the table when a program is to read it.
        let say = |text: String| {
            if format == Format::Table {
                console.print(text)
            } else {
                console.status(text);
                Ok(())
            }
        };
        let is_alone = subjects.len() == 1;
        let (mut all_values, mut failures) =
            (Table::new(["file", "key", "value", "note"]), Vec::new());
        for subject in &subjects {
            let name = subject.name();
            match check(subject, &options, console) {
                Ok((verdict, warnings)) => {
                    say(verdict.describe(&name, &warnings, is_alone && format == Format::Table))?;
                    for (key, value, from) in verdict.values {
                        all_values.push(row![&name, key, value_cell(&value), from]);
                    }
                }
                Err(failure) => {
                    if !is_alone {
                        console.fail(&failure);
                        say(format!("{name}: failed\n"))?;
                    }
                    failures.push(failure);
                }
            }
        }
        if format != Format::Table {
            console.print(all_values.render(format))?;
        }
        match failures.len() {
            0 => Ok(()),
            _ if is_alone => Err(failures.remove(0)),
            failed => {
                Err(Failure::bad_input(format!("{failed} of {} failed the check", subjects.len())))
            }
        }
    }
}

/// Shows the warnings, even of a subject that then fails.
fn check(subject: &Subject, options: &Changes, console: &Console) -> Result<(Verdict, Warnings)> {
    let mut warnings = Warnings::default();
    let verdict = subject.check(options, &mut warnings);
    let strict = console.warn_as(&warnings, Warnings::in_full);
    let verdict = verdict?;
    strict.map(|()| (verdict, warnings))
}
