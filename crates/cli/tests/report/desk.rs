//! A folder with a scenario in it, where commands are run.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::process::Output;

use assert_cmd::Command;
use tempfile::TempDir;

pub(crate) const SCRIPT: &str = "<script>alert(1)</script>";
pub(crate) const FORMULA: &str = "=1+1";

/// Each kind of report, as a folder's name and the command that fills it.
pub(crate) const KINDS: [(&str, &str); 8] = [
    ("run", "run duel.toml"),
    ("compare", "compare duel.toml"),
    ("curve", "sweep duel.toml --vary SizeMatters.TonnageDivisor=5..60:5"),
    ("words", "sweep duel.toml --vary field.biome=lunar,polar"),
    ("grid", "sweep duel.toml --vary field.distance=200,400,600 --vary CBTBE.Heat.shift=-10,0,10"),
    ("sensitivity", "sensitivity duel.toml --keys CBTBE.Piloting.*"),
    (
        "tune",
        "tune duel.toml --vary SizeMatters.TonnageDivisor=10..40 --goal *.knockdown_rate=0.01..1",
    ),
    ("matrix", "matrix duel.toml --units HBK-*,AWS-*,LCT-*"),
];

pub(crate) type Record = HashMap<String, String>;

pub(crate) struct Desk(TempDir);

impl Desk {
    /// Two lances of these names, and this many variants.
    pub(crate) fn new([first, second]: [&str; 2], variants: usize) -> Self {
        let mut scenario = format!(
            "name = '{first} v {second}'\nduels = 100\n\
             [[lance]]\nname = '{first}'\nunits = ['JR7-D', 'HBK-4P']\n\
             [[lance]]\nname = '{second}'\nunits = ['PNT-9R', 'SHD-2H']\n"
        );
        for divisor in 1..=variants {
            scenario += &format!(
                "[[variant]]\nname = '{second} {divisor}'\nset = {{ 'SizeMatters.TonnageDivisor' = {divisor} }}\n"
            );
        }
        Self::with(&scenario)
    }

    pub(crate) fn plain() -> Self {
        Self::new(["Blue", "Red"], 1)
    }

    pub(crate) fn with(scenario: &str) -> Self {
        let desk = Self(TempDir::new().unwrap());
        fs::write(desk.path("duel.toml"), scenario).unwrap();
        desk
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The arguments are split at spaces.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lancesim"));
        command
            .current_dir(self.0.path())
            .args(arguments.split(' '))
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    /// The standard output of a command that must succeed.
    pub(crate) fn run(&self, arguments: &str) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert!(status.success(), "{arguments}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    /// The standard error of a command that must end with this status.
    pub(crate) fn refuse(&self, arguments: &str, status: i32) -> String {
        let output = self.command(arguments).assert().code(status).stdout("").get_output().clone();
        String::from_utf8(output.stderr).unwrap()
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub(crate) fn csv(&self, name: &str) -> Vec<Record> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// The paths of the files that a folder's `run.json` lists.
    pub(crate) fn files(&self, folder: &str) -> Vec<String> {
        let stored: serde_json::Value =
            serde_json::from_str(&self.read(&format!("{folder}/run.json"))).unwrap();
        stored["files"]
            .as_array()
            .unwrap()
            .iter()
            .map(|name| format!("{folder}/{}", name.as_str().unwrap()))
            .collect()
    }
}

pub(crate) fn number(record: &Record, column: &str) -> f64 {
    record[column].parse().unwrap_or_else(|_| panic!("{column} of {record:?}"))
}
