//! What the fuzz targets share.

use lancesim_input::{Result, Warnings};

/// Words the outcome as the program would, since showing a fault can go wrong too.
pub fn show<T>(outcome: Result<T>, warnings: &Warnings) -> Option<T> {
    for diagnostic in outcome.as_ref().err().into_iter().chain(warnings.iter().take(4)) {
        std::hint::black_box((diagnostic.to_string(), diagnostic.brief()));
    }
    outcome.ok()
}

/// Whether it could hold a path out of the current folder, which a run must not read. An escape
/// that spells one has a backslash too.
pub fn leaves_folder(text: &str) -> bool {
    let mut code = text.lines().filter(|line| !line.starts_with('#'));
    code.any(|line| line.contains(['/', '\\']) || line.contains(".."))
}
