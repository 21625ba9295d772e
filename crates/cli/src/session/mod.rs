//! What every command that plays duels shares: its folder, checkpoints, progress and output files.

mod arguments;
mod default_folder;
mod monitor;
mod resume;

use std::sync::Arc;
use std::time::Instant;

use lancesim_input::Scenario;
use lancesim_report::File;
use lancesim_study::{Input, Results, Runner, Setup, Sources};

use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::options::PlayOptions;
use crate::output::{Folder, check_results};
use arguments::Arguments;
use default_folder::default_folder;
use monitor::Monitor;
use resume::Run;

pub(crate) use arguments::portable;

/// Shows the warnings, claims the folder, has `study` fill in the cases and findings, and writes and
/// prints the results. Call it once all input is known to be sound.
pub(crate) fn play(
    console: &Console,
    options: &PlayOptions,
    scenarios: &[Scenario],
    sources: &Sources,
    study: impl FnOnce(&Runner, &mut Results),
) -> Result {
    play_and_export(console, options, scenarios, sources, &[], |runner, results| {
        study(runner, results);
        Ok(Vec::new())
    })
}

/// As [`play`], for a study that also gives files of its own, with these names.
pub(crate) fn play_and_export(
    console: &Console,
    options: &PlayOptions,
    scenarios: &[Scenario],
    sources: &Sources,
    exports: &[String],
    study: impl FnOnce(&Runner, &mut Results) -> Result<Vec<File>>,
) -> Result {
    console.warn(sources.warnings.iter())?;
    let arguments = Arguments::of_this_process(portable);
    let mut results = blank_results(options, &arguments, scenarios, sources);
    let path = options.out.clone().unwrap_or_else(|| default_folder(&results, &arguments));
    let inputs = sources.files.iter().flat_map(|file| file.paths.clone());
    let folder = Folder::claim(console, &path, options.overwrite, inputs)?;
    check_results(&folder, &results.command, exports)?;
    let run = Arc::new(Run::start(console, options, folder, &results)?);

    let (monitor, started) = (Monitor::start(*console, &run)?, Instant::now());
    let exports = study(&run.runner, &mut results)?;
    drop(monitor);
    console.status(monitor::timing(run.runner.progress(), started.elapsed()));
    results.partial = run.runner.interrupted();
    let written = run.finish(console, &mut results, exports);

    // Unlike the files, the terminal may show absolute paths, so that its hints can be pasted.
    let typed = Arguments::of_this_process(arguments::in_full);
    for (setup, scenario) in results.scenarios.iter_mut().zip(scenarios) {
        setup.replay = typed.replaying(scenario);
    }
    written.and(console.print(lancesim_report::terminal(&results, options.output.format)))?;
    if results.partial {
        let (command, path) = (arguments::resuming(&path), path.display());
        console.note(format!(
            "Interrupted. The partial results are in {path}. To go on:\n  {command}"
        ));
        return Err(Failure::Interrupted);
    }
    console.status(format_args!("The results are in {}", path.display()));
    if options.open {
        // The run is done and stored, so a missing browser is no failure of it.
        let report = path.join("report.html");
        if let Err(error) = opener::open(std::path::absolute(&report).unwrap_or(report.clone())) {
            console.note(format_args!("warning: cannot show {}: {error}", report.display()));
        }
    }
    Ok(())
}

fn blank_results(
    options: &PlayOptions,
    arguments: &Arguments,
    scenarios: &[Scenario],
    sources: &Sources,
) -> Results {
    let setup = |scenario: &Scenario| {
        let seed = options.seed.unwrap_or(scenario.seed());
        let duels = options.duels.unwrap_or(scenario.duels());
        let (replay, unit_rows) = (arguments.replaying(scenario), options.unit_rows);
        Setup { replay, unit_rows, ..Setup::new(scenario, seed, duels) }
    };
    // Repeats stay, as they tell which variant read which file.
    let files = sources.files.iter();
    let files =
        files.map(|file| Input::File { file: file.name.clone(), sha256: file.digest.to_string() });
    Results {
        arguments: arguments.reproducing(),
        shard: options.shard,
        inputs: files.chain(arguments.deciding()).collect(),
        warnings: sources.warnings.stored(),
        scenarios: scenarios.iter().map(setup).collect(),
        ..Results::new(&arguments.command)
    }
}
