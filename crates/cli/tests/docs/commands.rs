//! The commands in the README and the docs.
//!
//! Those in `console` blocks run, in a scratch copy of the example files, and must print every line
//! shown, in order. Those in `sh` blocks need the reader's own files, so only their options are checked.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{blessing, lancesim, repository};

/// Stands for lines that a page leaves out.
const GAP: &str = "...";

fn pages() -> Vec<PathBuf> {
    let docs = glob::glob(repository().join("docs/*.md").to_str().unwrap()).unwrap();
    docs.map(Result::unwrap).chain([repository().join("README.md")]).collect()
}

/// The text of each block of this language.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

fn words(command: &str) -> Vec<String> {
    shlex::split(command).unwrap_or_else(|| panic!("a shell could not read `{command}`"))
}

fn scratch_copy() -> tempfile::TempDir {
    let scratch = tempfile::tempdir().unwrap();
    for folder in ["scenarios", "docs/examples"] {
        for file in glob::glob(repository().join(folder).join("**/*.*").to_str().unwrap())
            .unwrap()
            .map(Result::unwrap)
        {
            let copy = scratch.path().join(file.strip_prefix(repository()).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(file, copy).unwrap();
        }
    }
    scratch
}

/// Standard output and standard error.
fn output(folder: &Path, command: &str, shown: &str) -> [String; 2] {
    match words(command).as_slice() {
        [cat, file] if cat == "cat" => {
            [fs::read_to_string(folder.join(file)).unwrap(), String::new()]
        }
        [program, arguments @ ..] if program == "lancesim" => {
            let run = lancesim(folder, arguments);
            let streams = [run.stdout, run.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
            let missed_a_goal = run.status.code() == Some(3);
            assert!(
                run.status.success() || missed_a_goal || shown.contains("error"),
                "`{command}` failed: {}",
                streams[1]
            );
            streams
        }
        _ => panic!("a console block can hold only lancesim and cat, not `{command}`"),
    }
}

fn first_line_not_printed<'a>(shown: &'a str, streams: &[String; 2]) -> Option<&'a str> {
    let mut streams = streams.each_ref().map(|stream| stream.lines());
    shown.lines().filter(|line| !matches!(line.trim(), GAP | "")).find(|line| {
        !streams.iter_mut().any(|stream| {
            let mut rest = stream.clone();
            let found = rest.any(|printed| printed.trim_end() == line.trim_end());
            if found {
                *stream = rest;
            }
            found
        })
    })
}

#[test]
fn console_blocks_show_what_their_commands_print() {
    let mut stale = Vec::new();
    for path in pages() {
        let (page, scratch) = (fs::read_to_string(&path).unwrap(), scratch_copy());
        let mut blessed = page.clone();
        for block in blocks(&page, "console") {
            for example in format!("\n{block}").split("\n$ ").skip(1) {
                let end = example
                    .match_indices('\n')
                    .map(|found| found.0)
                    .find(|&at| !example[..at].ends_with('\\'));
                let (command, shown) = example.split_at(end.unwrap_or(example.len()));
                let streams = output(scratch.path(), command, shown);
                if let Some(line) = first_line_not_printed(shown, &streams) {
                    stale.push(format!("{}: `{command}` does not print: {line}", path.display()));
                    blessed = blessed.replace(
                        example.trim_end(),
                        format!("{command}\n{}", streams[0]).trim_end(),
                    );
                }
            }
        }
        if blessing() {
            fs::write(path, blessed).unwrap();
        }
    }
    assert!(stale.is_empty() || blessing(), "{}", stale.join("\n"));
}

#[test]
fn other_commands_use_options_that_exist() {
    let mut checked = 0;
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap().replace("\\\n", " ");
        for line in blocks(&page, "sh").into_iter().flat_map(str::lines) {
            let Some(command) =
                line.strip_prefix("lancesim ").or(line.strip_prefix("cargo run --release -- "))
            else {
                continue;
            };
            let mut arguments = words(command);
            arguments.truncate(
                arguments
                    .iter()
                    .position(|word| word.starts_with(['>', '|', '&']))
                    .unwrap_or(usize::MAX),
            );
            // The options before it are read first, so a wrong one is still an error.
            arguments.push("--help".to_owned());
            let run = lancesim(&repository(), &arguments);
            assert!(
                run.status.success(),
                "{}: `{line}`: {}",
                path.display(),
                String::from_utf8_lossy(&run.stderr)
            );
            checked += 1;
        }
    }
    assert!(checked > 0);
}
