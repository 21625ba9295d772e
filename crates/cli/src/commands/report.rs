//! `lancesim report`.

use std::path::{Path, PathBuf};

use clap::ValueHint;

use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::options::FormatOption;
use crate::output::{Folder, Overwrite, read_results, results_file};

/// Write a report again from its run.json
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lancesim report results/whole")]
pub(crate) struct Args {
    /// A folder of results, or its run.json, which is only read
    #[arg(value_name = "DIR", value_hint = ValueHint::AnyPath)]
    results: PathBuf,
    /// Folder for the report, its charts and the CSV files [default: beside the run.json]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    output: FormatOption,
}

impl Args {
    pub(crate) fn execute(self, console: &Console) -> Result {
        let results = read_results(&self.results)?;
        console.warn(lancesim_input::Warnings::from_stored(&results.warnings))?;
        let (out, input) =
            (self.out.as_deref().unwrap_or(self.home()), results_file(&self.results));
        let folder = Folder::claim(console, out, self.overwrite, [input])?;
        if read_results(out).is_ok_and(|there| there != results) {
            return Err(Failure::bad_input(format!(
                "{} holds the results of another run\nhelp: choose another folder with --out",
                out.display()
            )));
        }
        folder.check_and_write(&lancesim_report::files(&results))?;
        console.print(lancesim_report::terminal(&results, self.output.format))?;
        console.status(format_args!("The report is {}", out.join("report.html").display()));
        Ok(())
    }

    /// The folder that holds the `run.json`.
    fn home(&self) -> &Path {
        match self.results.parent().filter(|_| self.results.is_file()) {
            Some(parent) if parent.as_os_str().is_empty() => Path::new("."),
            Some(parent) => parent,
            None => &self.results,
        }
    }
}
