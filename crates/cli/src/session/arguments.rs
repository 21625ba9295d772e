//! The command line, as results record it and as hints repeat it.

use std::ffi::OsStr;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, CommandFactory};
use lancesim_input::Scenario;
use lancesim_report::shell_line;
use lancesim_rules::Ruleset;
use lancesim_study::Input;

use crate::options::parse_count;
use crate::{Cli, typed};

/// Options that change nothing in the results.
const INCIDENTAL: [&str; 10] = [
    "out",
    "overwrite",
    "threads",
    "format",
    "quiet",
    "strict",
    "resume",
    "shard",
    "open",
    "fail-above",
];
/// Options that decide how many duels are played, and may differ when a run is resumed.
const STOPPING: [&str; 2] = ["duels", "precision"];
/// Options that `replay` needs to show a baseline's duel.
const REPLAYING: [&str; 5] = ["seed", "ruleset", "mod", "data", "set"];
/// Options that results record as they were resolved, since a default may be the same.
const RESOLVED: [&str; 2] = ["seed", "ruleset"];

/// How a path is written: [`portable`] for files, or [`in_full`] for this terminal.
pub(super) type Spelling = fn(&Path) -> String;

/// The options that were given, in one order and spelling however they were typed.
pub(super) struct Arguments {
    pub(super) command: String,
    given: Vec<Given>,
    spell: Spelling,
}

struct Given {
    /// Without its dashes. Empty for a scenario.
    option: String,
    value: Option<String>,
    is_path: bool,
}

impl Arguments {
    pub(super) fn of_this_process(spell: Spelling) -> Self {
        let mut cli = Cli::command();
        let matches =
            cli.try_get_matches_from_mut(typed::words()).expect("they were parsed before");
        let (name, matches) = matches.subcommand().expect("clap requires a command");
        let options = cli.find_subcommand(name).into_iter().flat_map(clap::Command::get_arguments);
        let mut given: Vec<_> = options.flat_map(|option| given(option, matches, spell)).collect();
        given.retain(|given| !INCIDENTAL.contains(&given.option.as_str()));
        given.sort_by_key(|given| !given.option.is_empty());
        Self { command: name.to_owned(), given, spell }
    }

    pub(super) fn reproducing(&self) -> Vec<String> {
        self.words(|_| true)
    }

    pub(super) fn replaying(&self, scenario: &Scenario) -> Vec<String> {
        let mut words = vec![(self.spell)(scenario.path())];
        words.extend(self.words(|option| REPLAYING.contains(&option)));
        // The mod.json that made this the default may be a variant's, which `replay` is not given.
        let baseline = scenario.baseline();
        let ruleset = baseline.matchup.settings.ruleset;
        if baseline.ruleset_is_default
            && ruleset != Ruleset::Documented
            && !self.given.iter().any(|given| given.option == "mod")
        {
            words.extend(["--ruleset".to_owned(), ruleset.to_string()]);
        }
        words
    }

    pub(super) fn stopping(&self) -> Vec<String> {
        self.words(|option| option == "precision")
    }

    /// The options that decide what happens in a duel. Files count by their hashes instead.
    pub(super) fn deciding(&self) -> impl Iterator<Item = Input> {
        let decides = |given: &&Given| {
            let option = given.option.as_str();
            !given.is_path && !STOPPING.contains(&option) && !RESOLVED.contains(&option)
        };
        self.given.iter().filter(decides).map(|given| {
            Input::value(format!("--{}", given.option), given.value.as_deref().unwrap_or("on"))
        })
    }

    fn words(&self, wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let words = |Given { option, value, .. }: &Given| match value {
            Some(value) if option.is_empty() => vec![value.clone()],
            // Alone, it would be read as an option.
            Some(value) if value.starts_with('-') => vec![format!("--{option}={value}")],
            _ => [format!("--{option}")].into_iter().chain(value.clone()).collect(),
        };
        self.given.iter().filter(|given| wanted(&given.option)).flat_map(words).collect()
    }
}

fn given(option: &Arg, matches: &ArgMatches, spell: Spelling) -> Vec<Given> {
    let (id, name) = (option.get_id().as_str(), option.get_long().unwrap_or_default());
    let is_path = matches.try_get_many::<PathBuf>(id).is_ok();
    let with = |value| Given { option: name.to_owned(), value, is_path };
    let spelt = |raw: &OsStr| match raw.to_string_lossy() {
        _ if is_path => spell(Path::new(raw)),
        text if name == "duels" => parse_count(&text).map_or(text.into(), |n| n.to_string()),
        text => respell_files(&text, spell),
    };
    if !matches.try_contains_id(id).unwrap_or(false)
        || matches.value_source(id) != Some(ValueSource::CommandLine)
    {
        Vec::new()
    } else if option.get_action().takes_values() {
        matches.get_raw(id).into_iter().flatten().map(|raw| with(Some(spelt(raw)))).collect()
    } else {
        vec![with(None)]
    }
}

/// A key's value may name files, as `KEY=@FILE` or `KEY=@FILE,@FILE`.
fn respell_files(text: &str, spell: Spelling) -> String {
    let Some((key, files)) = text.split_once("=@") else { return text.to_owned() };
    let files: Vec<_> = files.split(",@").map(|file| spell(Path::new(file))).collect();
    format!("{key}=@{}", files.join(",@"))
}

/// A path as results may hold it: with forward slashes, and never absolute. Of one outside the
/// working folder only the name is left, with its folder if that is all that tells mods apart.
pub(crate) fn portable(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let path = path.strip_prefix(here).unwrap_or(path);
    let parts: Vec<_> = (path.components())
        .filter(|part| matches!(part, Component::Normal(_) | Component::ParentDir))
        .map(|part| part.as_os_str().to_string_lossy())
        .collect();
    let kept = match parts.last() {
        None => return ".".to_owned(),
        Some(name) if path.has_root() => 1 + usize::from(name.eq_ignore_ascii_case("mod.json")),
        Some(_) => parts.len(),
    };
    let path = parts[parts.len().saturating_sub(kept)..].join("/");
    // Or it would be read as an option.
    if path.starts_with('-') { format!("./{path}") } else { path }
}

pub(super) fn in_full(path: &Path) -> String {
    path.display().to_string().replace(MAIN_SEPARATOR, "/")
}

/// The command that was typed, changed to go on with the run in this folder.
pub(super) fn resuming(folder: &Path) -> String {
    let mut typed = typed::words().into_iter().map(|word| word.to_string_lossy().into_owned());
    let mut words = Vec::new();
    while let Some(word) = typed.next() {
        if word == "--out" {
            typed.next();
        } else if word != "--resume" && !word.starts_with("--out=") {
            words.push(word);
        }
    }
    let options = ["--out".to_owned(), folder.display().to_string(), "--resume".to_owned()];
    let before_operands = words.iter().position(|word| word == "--").unwrap_or(words.len());
    words.splice(before_operands..before_operands, options);
    shell_line(&words)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn no_absolute_path_is_kept() {
        let inside = std::env::current_dir().unwrap().join("scenarios/a.toml");
        for (path, expected) in [
            ("./scenarios/a.toml", "scenarios/a.toml"),
            ("../a.toml", "../a.toml"),
            (inside.to_str().unwrap(), "scenarios/a.toml"),
            ("/home/kim/a.toml", "a.toml"),
            ("/games/Mods/SizeMatters/mod.json", "SizeMatters/mod.json"),
        ] {
            assert_eq!(portable(Path::new(path)), expected);
        }
        assert_eq!(respell_files("K=@/x/a.json,@/y/b.json", portable), "K=@a.json,@b.json");
    }
}
