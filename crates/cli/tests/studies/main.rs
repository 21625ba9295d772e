//! The study commands, run as a user runs them.

mod compare;
mod hidden;
mod refusals;
mod shells;
mod styles;
mod tune;
mod typing;
mod verdicts;
mod warnings;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;

/// Its `shutdown_rate` is 1 - 0.95 x 0.45.
const OVEN: &str = include_str!("../../../../scenarios/exact-shutdown.toml");

const FIGHT: &str = "duels = 40
lance = [{ name = 'A', units = 'HBK-4G' }, { name = 'B', units = 'SHD-2H' }]
";

/// A working folder with `oven.toml` and `fight.toml` in it.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("oven.toml", OVEN);
        folder.write("fight.toml", FIGHT);
        folder
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Standard output, then standard error.
    #[track_caller]
    fn run(&self, line: &str, status: i32) -> String {
        let mut command = cargo_bin_cmd!("lancesim");
        let output = command.current_dir(&self.0).args(line.split_whitespace()).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}\n{text}");
        text
    }

    fn rows(&self, name: &str) -> Vec<HashMap<String, String>> {
        let mut reader = csv::Reader::from_path(self.path(name)).unwrap();
        reader.deserialize().collect::<Result<_, _>>().unwrap()
    }

    /// The estimate of a metric of the whole duel.
    fn metric(&self, results: &str, metric: &str) -> f64 {
        let rows = self.rows(&format!("{results}/metrics.csv"));
        let row = rows.iter().find(|row| row["lance"].is_empty() && row["metric"] == metric);
        row.unwrap()["estimate"].parse().unwrap()
    }
}

/// A `mod.json` of CBT Behaviors Enhanced with this table of shutdowns.
fn mod_json(rows: &str) -> String {
    format!(
        r#"{{
    "Name": "CBTBehaviorsEnhanced",
    // Ours.
    "Settings": {{ "Heat": {{ "Shutdown": {{ {rows} }} }} }}
}}"#
    )
}
