//! Tells what each file is, and checks it as that.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use lancesim_input::data::{DataReport, GameData};
use lancesim_input::mod_json::{self, ModFile};
use lancesim_input::{
    Changes, Diagnostic, Rulebook, Scenario, Source, Warnings, encounter, powers,
};
use lancesim_report::counted;
use lancesim_rules::{Lance, Roster, Ruleset, Settings};

use super::verdict::Verdict;

pub(super) enum Subject {
    Scenario(PathBuf),
    Mod(PathBuf),
    Build(PathBuf),
    /// One of the game's contracts, which means nothing without its build.
    Contract(PathBuf),
    Powers(PathBuf),
    /// Together, since each patches those before it.
    Data(Vec<PathBuf>),
}

pub(super) fn subjects(paths: Vec<PathBuf>, options: &Changes) -> Vec<Subject> {
    let (mut subjects, mut folders) = (Vec::new(), options.data.clone());
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        // Notepad adds .txt and people add .bak, so the telling extension need not be the last.
        let telling =
            name.rsplit('.').find(|part| ["toml", "powers", "json", "jsonc"].contains(part));
        match telling {
            Some("json" | "jsonc") if encounter::is_contract(&path) => {
                subjects.push(Subject::Contract(path))
            }
            _ if encounter::is_build(&path) => subjects.push(Subject::Build(path)),
            _ if mod_json::is_simulated_mod(&path) => {
                subjects.push(Subject::Mod(path.join("mod.json")))
            }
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

impl Subject {
    pub(super) fn name(&self) -> String {
        match self {
            Self::Scenario(path)
            | Self::Mod(path)
            | Self::Build(path)
            | Self::Contract(path)
            | Self::Powers(path) => path.display().to_string(),
            Self::Data(folders) => folders
                .iter()
                .map(|folder| folder.display().to_string())
                .collect::<Vec<_>>()
                .join(" + "),
        }
    }

    pub(super) fn takes_rules(&self) -> bool {
        matches!(self, Self::Scenario(_) | Self::Mod(_) | Self::Data(_))
    }

    pub(super) fn check(
        &self,
        options: &Changes,
        warnings: &mut Warnings,
    ) -> lancesim_input::Result<Verdict> {
        let brief = |summary| Verdict { summary, ..Verdict::default() };
        match self {
            Self::Scenario(path) => scenario(path, options, warnings),
            Self::Mod(path) => mod_file(path, options, warnings),
            Self::Build(path) => encounter::check(path, warnings).map(brief),
            Self::Contract(path) => {
                Err(Diagnostic::error("a contract can only be checked with its build")
                    .in_file(path)
                    .help("name it as `file` in a scenario's `[contract]`, and check the scenario"))
            }
            Self::Powers(path) => powers::check(path, warnings).map(brief),
            Self::Data(folders) => {
                let mut changes = options.clone();
                changes.data.clone_from(folders);
                let book = Rulebook::load(&changes)?;
                let report = GameData::load(folders, &book.settings)?.report();
                let units = report.loaded.iter().map(|&(_, count)| count as u64).sum();
                let summary = format!(
                    "{} under the {} ruleset, and {} that cannot load",
                    counted(units, "unit"),
                    book.settings.ruleset,
                    report.failures.len()
                );
                let details = data_details(report, warnings);
                warnings.extend(book.warnings);
                Ok(Verdict { details, ..brief(summary) })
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
    // The folders of --data replace the scenario's, and are a subject of their own.
    if let Some(report) = options.data.is_empty().then(|| baseline.data_report()).flatten() {
        details += &data_details(report, warnings);
    }
    for variant in scenario.variants() {
        let resolved = scenario.resolve(&variant.changes)?;
        let has_data = !variant.changes.data.is_empty();
        if let Some(report) = has_data.then(|| resolved.data_report()).flatten() {
            _ = writeln!(details, "\nWith the data of the variant `{}`:", variant.name);
            details += &data_details(report, warnings);
        }
        if resolved.matchup == baseline.matchup {
            let message = format!("the variant `{}` changes nothing", variant.name);
            warnings.push(Diagnostic::warning(message).in_file(path));
        }
        warnings.extend(resolved.warnings);
    }
    let summary = format!(
        "{}, {} and {} under the {} ruleset",
        counted(lances().count() as u64, "lance"),
        counted(scenario.variants().len() as u64, "variant"),
        counted(scenario.duels(), "duel"),
        baseline.matchup.settings.ruleset,
    );
    let changed = baseline.changed_settings().into_iter();
    let values = changed.map(|change| (change.key, change.to, "not the default".to_owned()));
    Ok(Verdict { summary, details, values: values.collect() })
}

fn data_details(report: DataReport, warnings: &mut Warnings) -> String {
    let details = format!("\n{report}");
    warnings.extend(report.findings);
    details
}

fn roster(lance: &Lance) -> String {
    match &lance.roster {
        Roster::Drawn(_) | Roster::Population(_) => {
            format!(
                "{} drawn from {}",
                lance.roster.size(),
                counted(lance.labels().count() as u64, "unit")
            )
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
    for set in &options.set {
        warnings.push(Diagnostic::warning(format!(
            "--set {set} is left out: a mod.json is checked as it stands"
        )));
    }
    let values = file.values_in_effect(ruleset)?.into_iter();
    Ok(Verdict {
        summary: format!("{} under the {ruleset} ruleset", file.name()),
        details: file.unread().iter().map(|key| format!("  not read: {key}\n")).collect(),
        values: values
            .map(|it| (it.key.name().to_owned(), it.value, it.origin.to_string()))
            .collect(),
    })
}
