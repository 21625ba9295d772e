//! Writes a command's results into its folder, and reads them back.

use std::fs;
use std::path::{Component, Path, PathBuf};

use lancesim_input::{Diagnostic, Source};
use lancesim_report::{File, counted};
use lancesim_study::Results;

use super::{CHECKPOINT, Folder, RESULTS};
use crate::failure::Result;

/// A sweep of 100,000 points stores about a tenth of this.
const MOST_STORED_BYTES: u64 = 4 << 30;

/// Refuses, before there are any results, if those of `command` or the `exports` could take the
/// place of a file that must stay.
pub(crate) fn check_results(folder: &Folder, command: &str, exports: &[String]) -> Result {
    let mut names = Vec::new();
    for subfolder in ["", "charts/"] {
        let entries = fs::read_dir(folder.path().join(subfolder)).into_iter().flatten().flatten();
        // Where case does not count, `Summary.md` is in the way of `summary.md`.
        names.extend(
            entries.map(|it| format!("{subfolder}{}", it.file_name().display()).to_lowercase()),
        );
    }
    names.retain(|name| lancesim_report::may_write(command, name));
    folder.check(
        names.iter().chain(exports).map(String::as_str).chain([RESULTS, CHECKPOINT, "charts"]),
    )
}

/// Writes every file that it can, `run.json` first. The error has a line for each that it cannot.
pub(crate) fn publish(
    folder: &Folder,
    results: &mut Results,
    exports: Vec<File>,
) -> Result<(), String> {
    let mut files = lancesim_report::files(results);
    files.extend(exports);
    results.files = files.iter().map(|file| file.name.clone()).collect();
    files.insert(0, File::new(RESULTS, results.to_json()));

    let earlier = read_results(folder.path()).unwrap_or_default();
    if earlier.most_duels() > results.most_duels() {
        let duels = earlier.most_duels();
        let copy = folder.keep_copy(RESULTS, &format!("run-{duels}-duels"))?;
        folder.console.note(format_args!(
            "note: this replaces a longer run, of {}. Its {RESULTS} is kept as {}, from which \
             `lancesim report` makes its files again",
            counted(duels, "duel"),
            copy.display()
        ));
    }
    // An earlier run's `sweep.csv` or export must not pass for this one's.
    let is_inside =
        |name: &str| Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
    let stale =
        earlier.files.iter().filter(|name| !results.files.contains(name) && is_inside(name));
    folder.write(&files, &stale.map(String::as_str).collect::<Vec<_>>())
}

/// The `run.json` of a folder, or the file itself.
pub(crate) fn results_file(path: &Path) -> PathBuf {
    if path.is_file() { path.to_owned() } else { path.join(RESULTS) }
}

pub(crate) fn read_results(path: &Path) -> Result<Results, Diagnostic> {
    let file = results_file(path);
    if !file.exists() {
        let missing = Diagnostic::error(format!("there is no {RESULTS} in {}", path.display()));
        return Err(missing.help("give the folder that a finished run wrote its results to"));
    }
    read_stored(&file, Results::from_json)
}

pub(crate) fn read_stored<T>(
    file: &Path,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<T, Diagnostic> {
    let source = Source::read_up_to(file, MOST_STORED_BYTES)?;
    let refusal = |error| Diagnostic::error(format!("{} {error}", file.display()));
    parse(source.text()).map_err(refusal)
}
