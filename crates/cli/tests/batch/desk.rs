//! An empty working folder with one small scenario in it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use assert_cmd::assert::{Assert, OutputAssertExt};
use tempfile::TempDir;

pub(crate) const SCENARIO: &str = r#"
duels = 300

[[lance]]
name = "Lights"
draw = { count = 2, class = "light" }

[[lance]]
name = "Hunchback"
units = ["HBK-4P"]
"#;

pub(crate) const RUN: &str = "run duel.toml";
pub(crate) const COMPARE: &str = "compare duel.toml --vs SizeMatters.TonnageDivisor=5";
pub(crate) const SWEEP: &str = "sweep duel.toml --vary SizeMatters.TonnageDivisor=5..15:5";

pub(crate) struct Desk(TempDir);

impl Desk {
    pub(crate) fn new() -> Self {
        let desk = Self(tempfile::Builder::new().prefix("my pack").tempdir().unwrap());
        desk.write("duel.toml", SCENARIO);
        desk
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lancesim"));
        command.current_dir(&self.0).args(line.split_whitespace());
        command
    }

    pub(crate) fn spawn(&self, line: &str) -> Running {
        Running::start(self.command(line))
    }

    pub(crate) fn run(&self, line: &str) -> Assert {
        self.command(line).output().unwrap().assert()
    }

    /// Runs a command that must end with this status, and gives its standard error.
    pub(crate) fn ends(&self, status: i32, line: &str) -> String {
        String::from_utf8(self.run(line).code(status).get_output().stderr.clone()).unwrap()
    }

    /// Asserts that a command is refused as bad input, with these words.
    #[track_caller]
    pub(crate) fn refuses(&self, line: &str, words: &str) {
        let message = self.ends(2, line);
        assert!(message.contains(words), "no `{words}` in: {message}");
    }

    /// Until a folder's checkpoint holds some duels.
    pub(crate) fn wait_for_duels(&self, folder: &str) {
        let checkpoint = self.path(folder).join("checkpoint.json");
        let started = Instant::now();
        while !fs::read_to_string(&checkpoint).is_ok_and(|text| text.contains("tally")) {
            assert!(started.elapsed() < Duration::from_secs(120), "no checkpoint in {folder}");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// Every file under a folder, by its path from there.
    pub(crate) fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let root = self.path(folder);
        let pattern = format!("{}/**/*", glob::Pattern::escape(root.to_str().unwrap()));
        let files = glob::glob(&pattern).unwrap().map(Result::unwrap).filter(|path| path.is_file());
        files
            .map(|path| (path.strip_prefix(&root).unwrap().to_owned(), fs::read(&path).unwrap()))
            .collect()
    }

    /// Asserts that two folders have the same files with the same bytes, but for any named.
    #[track_caller]
    pub(crate) fn assert_same(&self, first: &str, second: &str, except: &[&str]) {
        let [first, second] = [first, second].map(|folder| {
            let mut files = self.files(folder);
            files.retain(|name, _| !except.iter().any(|skipped| name == Path::new(skipped)));
            files
        });
        assert!(first.contains_key(Path::new("run.json")));
        assert_eq!(first.keys().collect::<Vec<_>>(), second.keys().collect::<Vec<_>>());
        for (name, bytes) in &first {
            assert!(*bytes == second[name], "{} differs", name.display());
        }
    }
}

/// Killed when dropped, so that a failed test leaves no endless run behind.
pub(crate) struct Running(pub(crate) Child);

impl Running {
    pub(crate) fn start(mut command: Command) -> Self {
        Self(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap())
    }

    /// Does what Ctrl-C does, and gives the exit status and standard error.
    #[cfg(unix)]
    pub(crate) fn interrupt(&mut self) -> (Option<i32>, String) {
        let signal = format!("kill -INT {}", self.0.id());
        Command::new("sh").args(["-c", &signal]).output().unwrap().assert().success();
        let messages = std::io::read_to_string(self.0.stderr.take().unwrap()).unwrap();
        (self.0.wait().unwrap().code(), messages)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
