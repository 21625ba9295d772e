//! `check`, `list`, `show` and `init`, and bad input as the program meets it.

mod check;
mod init;
mod list;
mod refusals;
mod show;

use std::path::{Path, PathBuf};

const DUEL: &str =
    "[[lance]]\nname = 'A'\nunits = ['HBK-4P']\n[[lance]]\nname = 'B'\nunits = ['AWS-8Q']\n";

/// An empty folder to run the program in.
struct Folder(tempfile::TempDir);

struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    fn run(&self, arguments: &[&str]) -> Outcome {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_lancesim"));
        let output = command.args(arguments).current_dir(self.0.path()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Standard output of a command that must succeed.
    #[track_caller]
    fn output(&self, arguments: &[&str]) -> String {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, 0, "{}", outcome.stderr);
        outcome.stdout
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[track_caller]
fn assert_holds(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(text.contains(piece), "no `{piece}` in:\n{text}");
    }
}

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn fixture_mods() -> String {
    workspace().join("crates/input/tests/data/Mods").display().to_string()
}
