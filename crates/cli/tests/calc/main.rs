//! `calc` and `export`, run as a user runs them.

mod engine;
mod export;
mod topics;
mod vectors;

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;

struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

/// Runs a line of arguments separated by spaces.
fn lancesim_in(folder: &Path, line: &str) -> Run {
    let mut command = cargo_bin_cmd!("lancesim");
    let output = command.current_dir(folder).args(line.split_whitespace()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn calc(line: &str) -> Run {
    lancesim_in(Path::new("."), &format!("calc {line}"))
}

/// The lines of an answer as CSV, the header first.
fn csv_lines(line: &str) -> Vec<String> {
    let run = calc(&format!("{line} --format csv"));
    assert_eq!(run.status, Some(0), "{line}: {}", run.stderr);
    run.stdout.lines().map(str::to_owned).collect()
}
