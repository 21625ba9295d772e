//! `lancesim check`.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use lancesim_input::data::GameData;
use lancesim_input::mod_json::{self, ModFile};
use lancesim_input::{
    Changes, Diagnostic, Rulebook, Scenario, Severity, Source, Warnings, encounter, json, powers,
};
use lancesim_report::{Cell, Table};
use lancesim_rules::settings::Value;
use lancesim_rules::{Lance, Roster, Ruleset, Settings};

use super::list::value_cell;
use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::globs;
use crate::options::{Format, FormatOption, RulesOptions};

/// Check scenarios, mod.json files, data folders, contract builds and powers
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  lancesim check scenario.toml\n  \
    lancesim check Mods/CBTBehaviorsEnhanced/mod.json\n  lancesim check --data BATTLETECH")]
pub(crate) struct Args {
    /// Files or folders; each is checked as what it is
    #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath, required_unless_present_any = ["data", "mods"])]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    rules: RulesOptions,
}

enum Subject {
    Scenario(PathBuf),
    Mod(PathBuf),
    Build(PathBuf),
    Powers(PathBuf),
    /// Together, since each patches those before it.
    Data(Vec<PathBuf>),
}

/// What a sound file holds.
#[derive(Default)]
struct Verdict {
    summary: String,
    details: String,
    /// Settings, each with its value and a word on where that comes from.
    values: Vec<(String, Value, String)>,
}

impl Args {
    pub(crate) fn execute(self, console: &Console) -> Result {
        let options = self.rules.changes()?;
        let subjects = subjects(globs::expand(&self.files)?, &options);
        let format = self.output.format;
        // Standard output holds nothing but the table when a program is to read it.
        let say = |text: String| {
            if format == Format::Table {
                console.print(text)
            } else {
                console.status(text);
                Ok(())
            }
        };
        let (mut all_values, mut failed) = (Table::new(["file", "key", "value", "note"]), 0);
        let mut last_failure = None;
        for subject in &subjects {
            let mut warnings = Warnings::default();
            let verdict = subject.check(&options, &mut warnings);
            let strict = console.warn(warnings.iter().map(Diagnostic::styled));
            match verdict.map_err(Failure::from).and_then(|verdict| strict.map(|()| verdict)) {
                Ok(verdict) => {
                    say(verdict.describe(
                        &subject.name(),
                        &warnings,
                        format == Format::Table && subjects.len() == 1,
                    ))?;
                    for (key, value, from) in verdict.values {
                        all_values.push([
                            subject.name().into(),
                            key.into(),
                            value_cell(&value),
                            from.into(),
                        ]);
                    }
                }
                Err(failure) if subjects.len() == 1 => last_failure = Some(failure),
                Err(failure) => {
                    console.fail(&failure);
                    say(format!("{}: failed\n", subject.name()))?;
                    failed += 1;
                    last_failure = Some(Failure::bad_input(format!(
                        "{failed} of {} failed the check",
                        subjects.len()
                    )));
                }
            }
        }
        if format != Format::Table {
            console.print(all_values.render(format))?;
        }
        last_failure.map_or(Ok(()), Err)
    }
}

fn subjects(paths: Vec<PathBuf>, options: &Changes) -> Vec<Subject> {
    let (mut subjects, mut folders) = (Vec::new(), options.data.clone());
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        // Notepad adds .txt and people add .bak, so the telling extension need not be the last.
        let telling =
            name.rsplit('.').find(|part| ["toml", "powers", "json", "jsonc"].contains(part));
        match telling {
            _ if encounter::is_build(&path) => subjects.push(Subject::Build(path)),
            _ if is_simulated_mod(&path) => subjects.push(Subject::Mod(path.join("mod.json"))),
            _ if path.is_dir() => folders.push(path),
            Some("powers") => subjects.push(Subject::Powers(path)),
            Some("json" | "jsonc") => subjects.push(Subject::Mod(path)),
            _ => subjects.push(Subject::Scenario(path)),
        }
    }
    // A scenario is checked with these files in force. With none, they are what is to be checked.
    if !subjects.iter().any(|subject| matches!(subject, Subject::Scenario(_))) {
        let file =
            |path: &PathBuf| if path.is_dir() { path.join("mod.json") } else { path.clone() };
        subjects.extend(options.mods.iter().map(file).map(Subject::Mod));
    }
    subjects.extend((!folders.is_empty()).then_some(Subject::Data(folders)));
    subjects
}

fn is_simulated_mod(folder: &Path) -> bool {
    let is_ours = |source: Source| {
        json::parse(source.text()).is_ok_and(|root| mod_json::owner_of(&root).is_some())
    };
    Source::read(folder.join("mod.json")).is_ok_and(is_ours)
}

impl Subject {
    fn name(&self) -> String {
        match self {
            Self::Scenario(path) | Self::Mod(path) | Self::Build(path) | Self::Powers(path) => {
                path.display().to_string()
            }
            Self::Data(folders) => folders
                .iter()
                .map(|folder| folder.display().to_string())
                .collect::<Vec<_>>()
                .join(" + "),
        }
    }

    fn check(&self, options: &Changes, warnings: &mut Warnings) -> lancesim_input::Result<Verdict> {
        let brief = |summary| Verdict { summary, ..Verdict::default() };
        match self {
            Self::Scenario(path) => scenario(path, options, warnings),
            Self::Mod(path) => mod_file(path, options, warnings),
            Self::Build(path) => encounter::check(path, warnings).map(brief),
            Self::Powers(path) => powers::check(path, warnings).map(brief),
            Self::Data(folders) => {
                let book = Rulebook::load(&Changes { data: folders.clone(), ..options.clone() })?;
                let report = GameData::load(folders, &book.settings)?.report();
                warnings.extend(report.findings.iter().chain(&*book.warnings).cloned());
                let units = report.loaded.iter().map(|(_, count)| count).sum();
                let summary = format!(
                    "{} under the {} ruleset, and {} that cannot load",
                    counted(units, "unit"),
                    book.settings.ruleset,
                    report.failures.len()
                );
                Ok(Verdict { details: format!("\n{report}"), ..brief(summary) })
            }
        }
    }
}

fn scenario(
    path: &Path,
    options: &Changes,
    warnings: &mut Warnings,
) -> lancesim_input::Result<Verdict> {
    let scenario = Scenario::load(&[path.to_owned()], options, &[])?.remove(0);
    let baseline = scenario.baseline();
    warnings.extend(baseline.warnings.iter().cloned());
    let mut details = String::new();
    // An encounter adds an empty lance for the buildings that it puts up.
    let lances = || baseline.matchup.lances.iter().filter(|lance| lance.roster.size() > 0);
    for lance in lances() {
        _ = writeln!(details, "  {}: {}", lance.name, roster(lance));
    }
    for variant in scenario.variants() {
        let resolved = scenario.resolve(&variant.changes)?;
        if resolved.matchup == baseline.matchup {
            let message = format!("the variant `{}` changes nothing", variant.name);
            warnings.push(Diagnostic::warning(message).in_file(path));
        }
        warnings.extend(resolved.warnings);
    }
    let summary = format!(
        "{}, {} and {} under the {} ruleset",
        counted(lances().count(), "lance"),
        counted(scenario.variants().len(), "variant"),
        counted(scenario.duels() as usize, "duel"),
        baseline.matchup.settings.ruleset,
    );
    let changed = baseline.changed_settings().into_iter();
    let values = changed.map(|change| (change.key, change.to, "not the default".to_owned()));
    Ok(Verdict { summary, details, values: values.collect() })
}

fn roster(lance: &Lance) -> String {
    match &lance.roster {
        Roster::Drawn(draw) => {
            format!("{} drawn from {}", draw.size(), counted(lance.members.len(), "unit"))
        }
        Roster::Listed(listed) => {
            let members = || listed.iter().map(|&index| &lance.members[index]);
            let labels: Vec<_> = members().map(|member| member.label.as_str()).collect();
            format!(
                "{} ({} tons)",
                labels.join(", "),
                members().map(|member| member.unit.tons.0).sum::<f64>()
            )
        }
    }
}

fn mod_file(
    path: &Path,
    options: &Changes,
    warnings: &mut Warnings,
) -> lancesim_input::Result<Verdict> {
    let ruleset = options.ruleset.unwrap_or(Ruleset::Shipped);
    let file = ModFile::read(&Source::read(path)?, warnings)?;
    file.apply(&mut Settings::new(ruleset), warnings)?;
    if let Some(set) = options.set.first() {
        warnings.push(Diagnostic::warning(format!(
            "--set {set} is left out: a mod.json is checked as it stands"
        )));
    }
    let values = file.values_in_effect(ruleset)?.into_iter();
    Ok(Verdict {
        summary: format!("{} under the {ruleset} ruleset", file.name()),
        details: String::new(),
        values: values
            .map(|it| (it.key.name().to_owned(), it.value, it.origin.to_string()))
            .collect(),
    })
}

impl Verdict {
    fn describe(&self, name: &str, warnings: &Warnings, with_values: bool) -> String {
        let state = match warnings.iter().filter(|it| it.severity() == Severity::Warning).count() {
            0 => "ok".to_owned(),
            count => counted(count, "warning"),
        };
        let mut text = format!("{name}: {state}; {}\n{}", self.summary, self.details);
        if with_values && !self.values.is_empty() {
            let mut table = Table::new(["key", "note", "value"]);
            for (key, value, from) in &self.values {
                table.push([key.as_str(), from, &value.to_string()].map(Cell::from));
            }
            _ = write!(text, "\n{}", table.render(Format::Table));
        }
        text
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
