//! Writes results for people and programs: CSV, the terminal's summary, Markdown, SVG and HTML.
//!
//! Everything is made from [`Results`] alone and touches no file, so the same results always give
//! the same bytes.

mod chart;
mod document;
mod figure;
mod findings;
mod page;
mod plot;
mod replay;
mod sheets;
mod table;
mod text;
mod words;

use lancesim_study::Results;

pub use replay::{DuelName, Story};
pub use table::{Cell, Format, Table};
// Public only for the program's own messages.
#[doc(hidden)]
pub use words::counted;

/// One file of a report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Its path within the results' folder, with `/` after a folder.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// The CSV files, `report.html`, `summary.md` and each chart as an SVG file.
pub fn files(results: &Results) -> Vec<File> {
    let file = |name: &str, text: String| File { name: name.to_owned(), bytes: text.into_bytes() };
    let document = findings::document(results);
    let mut files: Vec<File> =
        sheets::all(results).into_iter().map(|sheet| file(sheet.name, sheet.csv())).collect();
    files.push(file("report.html", document.html()));
    files.push(file("summary.md", document.markdown()));
    let partial = if document.cautions.is_empty() { "" } else { " · partial results" };
    for (section, chart) in document.charts() {
        let footer =
            format!("lancesim · {} · {}{partial}", section.heading, document.facts.join(" · "));
        files.push(file(&format!("charts/{}.svg", chart.name), chart.svg(&footer)));
    }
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
