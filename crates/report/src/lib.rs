//! Writes results for people and programs: CSV, the terminal's summary, Markdown, SVG and HTML.
//!
//! Everything is made from [`Results`] alone and touches no file, so the same results always give
//! the same bytes.

mod chart;
mod document;
mod figure;
mod findings;
mod names;
mod page;
mod plot;
mod replay;
mod sheets;
mod table;
mod text;
mod words;

use lancesim_study::Results;

pub use findings::WHY_NOTHING_DIFFERS;
pub use names::may_write;
pub use replay::{DuelName, Story};
pub use table::{Cell, Format, Table};
pub use words::{command_line, counted, grouped, shell_line};

/// One file of a report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Its path within the results' folder, with `/` after a folder.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn new(name: impl Into<String>, text: String) -> Self {
        Self { name: name.into(), bytes: text.into_bytes() }
    }
}

/// The CSV files, `report.html`, `summary.md` and each chart as an SVG file.
pub fn files(results: &Results) -> Vec<File> {
    let document = findings::document(results);
    let mut files: Vec<File> =
        sheets::all(results).into_iter().map(|sheet| File::new(sheet.name, sheet.csv())).collect();
    files.push(File::new("report.html", document.html()));
    files.push(File::new("summary.md", document.markdown()));
    let partial =
        if results.partial || results.shard.is_some() { " · partial results" } else { "" };
    for (section, chart) in document.charts() {
        let footer =
            format!("lancesim · {} · {}{partial}", section.heading, document.facts.join(" · "));
        files.push(File::new(format!("charts/{}.svg", chart.name), chart.svg(&footer)));
    }
    debug_assert!(files.iter().all(|file| may_write(&results.command, &file.name)));
    files
}

/// What goes to standard output: a summary with ANSI styles, or the rows of the command's main CSV file.
pub fn terminal(results: &Results, format: Format) -> String {
    let main_sheet = || sheets::all(results).swap_remove(0);
    match format {
        Format::Table => findings::document(results).terminal(),
        Format::Csv => main_sheet().csv(),
        Format::Json => main_sheet().json(),
    }
}
