//! Writes a command's results into its folder, and reads them back.

use std::fs;
use std::path::{Component, Path};

use lancesim_input::{Diagnostic, Source};
use lancesim_report::File;
use lancesim_study::{ReadError, Results};

use super::Folder;
use crate::failure::Result;

pub(super) const RESULTS: &str = "run.json";
/// A sweep of 100,000 points stores about a tenth of this.
const MOST_STORED_BYTES: u64 = 4 << 30;

/// Writes every file that it can, `run.json` first. The error has a line for each that it cannot.
pub(crate) fn publish(
    folder: &Folder,
    results: &mut Results,
    more_files: Vec<File>,
) -> std::result::Result<(), String> {
    let mut files = lancesim_report::files(results);
    files.extend(more_files);
    results.files = files.iter().map(|file| file.name.clone()).collect();
    remove_stale(folder.path(), &results.files);
    files.insert(0, File { name: RESULTS.to_owned(), bytes: results.to_json().into_bytes() });
    folder.write_all(&files)
}

/// An earlier run's `sweep.csv` must not pass for this one's. Only its tables and charts go.
fn remove_stale(folder: &Path, current: &[String]) {
    let earlier = read_results(folder).map(|results| results.files).unwrap_or_default();
    for name in earlier.iter().filter(|name| !current.contains(name)).map(Path::new) {
        let is_inside = name.components().all(|part| matches!(part, Component::Normal(_)));
        if is_inside && name.extension().is_some_and(|kind| kind == "csv" || kind == "svg") {
            // One that is held open stays, but the new run.json does not list it.
            let _ = fs::remove_file(folder.join(name));
        }
    }
}

/// The results in a folder, or in the `run.json` itself.
pub(crate) fn read_results(path: &Path) -> Result<Results> {
    let file = if path.is_file() { path.to_owned() } else { path.join(RESULTS) };
    if !file.exists() {
        let missing = Diagnostic::error(format!("there is no {RESULTS} in {}", path.display()));
        return Err(missing
            .help("give the folder that a finished run wrote its results to")
            .into());
    }
    read_stored(&file, Results::from_json)
}

pub(super) fn read_stored<T>(
    file: &Path,
    parse: impl Fn(&str) -> std::result::Result<T, ReadError>,
) -> Result<T> {
    let source = Source::read_up_to(file, MOST_STORED_BYTES)?;
    let refusal = |error| Diagnostic::error(format!("{} {error}", file.display())).into();
    parse(source.text()).map_err(refusal)
}
