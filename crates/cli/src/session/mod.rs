//! What every command that plays duels shares: its folder, checkpoints, progress and output files.

mod arguments;
mod default_folder;
mod monitor;
mod resume;

use std::sync::Arc;
use std::time::Instant;

use lancesim_input::{Resolved, Scenario, Warnings};
use lancesim_report::File;
use lancesim_study::{Checked, Checkpoint, Input, Results, Runner, Setup};

use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::options::PlayOptions;
use crate::output::{Folder, check_results, publish};
use arguments::Arguments;
use default_folder::default_folder;
use monitor::Monitor;

pub(crate) use arguments::portable;

/// The files that a command read, and what they gave cause to warn about.
#[derive(Default)]
pub(crate) struct Sources {
    pub(crate) files: Vec<lancesim_input::Input>,
    pub(crate) warnings: Warnings,
    /// The files that it will write besides its results.
    pub(crate) exports: Vec<String>,
}

impl Sources {
    pub(crate) fn of<'a>(resolved: impl IntoIterator<Item = &'a Resolved>) -> Self {
        let mut sources = Self::default();
        for resolved in resolved {
            sources.files.extend(resolved.inputs.iter().cloned());
            sources.warnings.extend(resolved.warnings.iter().cloned());
        }
        sources
    }

    /// Of the baselines and of the values that a study tries.
    pub(crate) fn with_varied(scenarios: &[Scenario], varied: &Checked) -> Self {
        let mut sources = Self::of(scenarios.iter().map(Scenario::baseline));
        sources.files.extend(varied.files.iter().cloned());
        sources.warnings.extend(varied.warnings.iter().cloned());
        sources
    }
}

/// One command's hold on its output folder, from before the first duel until the results are written.
pub(crate) struct Session<'a> {
    console: &'a Console,
    play: &'a PlayOptions,
    blank: Results,
    /// For each scenario. Unlike the files, the terminal may show absolute paths, so that its
    /// hints can be pasted.
    typed_replays: Vec<Vec<String>>,
    run: Arc<Run>,
    monitor: Monitor,
    started: Instant,
}

/// What the session shares with the thread that watches it.
struct Run {
    folder: Folder,
    runner: Runner,
    identity: Vec<Input>,
    /// The most that was asked of any variant.
    duels: u64,
}

impl Run {
    fn checkpoint(&self) -> Checkpoint {
        Checkpoint::new(self.duels, self.identity.clone(), self.runner.journal())
    }
}

impl<'a> Session<'a> {
    /// Shows the warnings and claims the folder. Call it once all input is known to be sound.
    pub(crate) fn open(
        console: &'a Console,
        play: &'a PlayOptions,
        scenarios: &[Scenario],
        sources: Sources,
    ) -> Result<Self> {
        console.warn(sources.warnings.iter())?;
        let arguments = Arguments::of_this_process(portable);
        let blank = blank_results(play, &arguments, scenarios, &sources);
        let duels = blank.scenarios.iter().map(|setup| setup.duels).max().unwrap_or(0);
        let mut identity = blank.identity();
        if let Some(shard) = play.shard {
            // Which duels fall to a shard depends on how many there are.
            identity.extend([Input::value(resume::SHARD, shard), Input::value("--duels", duels)]);
        }

        let path = play.out.clone().unwrap_or_else(|| default_folder(&blank, &arguments));
        let inputs = sources.files.into_iter().flat_map(|file| file.paths);
        let folder = Folder::claim(console, &path, play.overwrite, inputs)?;
        check_results(&folder, &blank.command, &sources.exports)?;
        let journal = resume::journal(console, &folder, play, &identity, duels)?;
        let run =
            Arc::new(Run { folder, runner: Runner::new(play.shard, journal), identity, duels });
        // However soon it is killed, the folder now says which run it is for.
        resume::save(&run.folder, &run.checkpoint()).map_err(Failure::Failed)?;
        let monitor = Monitor::start(*console, &run)?;
        let typed = Arguments::of_this_process(arguments::in_full);
        let typed_replays = scenarios.iter().map(|scenario| typed.replaying(scenario)).collect();
        Ok(Self { console, play, blank, typed_replays, run, monitor, started: Instant::now() })
    }

    pub(crate) fn runner(&self) -> &Runner {
        &self.run.runner
    }

    /// With everything but the cases and findings.
    pub(crate) fn results(&self) -> Results {
        self.blank.clone()
    }

    /// Writes the files and prints the results. It fails as interrupted if they are partial.
    pub(crate) fn finish(self, results: Results) -> Result {
        self.finish_with(results, Vec::new())
    }

    /// As [`finish`](Self::finish), with files besides the report's.
    pub(crate) fn finish_with(self, mut results: Results, exports: Vec<File>) -> Result {
        let Self { console, play, typed_replays, run, monitor, started, .. } = self;
        drop(monitor);
        console.status(monitor::timing(run.runner.progress(), started.elapsed()));
        results.partial = run.runner.interrupted();

        let published = publish(&run.folder, &mut results, exports);
        let mut checkpoint = run.checkpoint();
        checkpoint.finished = published.is_ok() && !results.partial;
        if checkpoint.finished {
            checkpoint.journal.keep_used();
        }
        let saved = resume::save(&run.folder, &checkpoint);
        for (setup, replay) in results.scenarios.iter_mut().zip(typed_replays) {
            setup.replay = replay;
        }
        let printed = console.print(lancesim_report::terminal(&results, play.output.format));
        if let Some(trouble) = published.err().or(saved.clone().err()) {
            return Err(resume::rescue(
                console,
                &trouble,
                saved.is_ok().then(|| run.folder.path()),
                checkpoint,
            ));
        }
        printed?;

        let folder = run.folder.path();
        if results.partial {
            let command = arguments::resuming(folder);
            console.note(format_args!(
                "Interrupted. The partial results are in {}. To go on:\n  {command}",
                folder.display()
            ));
            return Err(Failure::Interrupted);
        }
        console.status(format_args!("The results are in {}", folder.display()));
        Ok(())
    }
}

fn blank_results(
    play: &PlayOptions,
    arguments: &Arguments,
    scenarios: &[Scenario],
    sources: &Sources,
) -> Results {
    let setup = |scenario: &Scenario| {
        let seed = play.seed.unwrap_or(scenario.seed());
        let duels = play.duels.unwrap_or(scenario.duels());
        let mut setup = Setup::new(scenario.name(), &scenario.baseline().matchup, seed, duels);
        setup.replay = arguments.replaying(scenario);
        setup.ruleset_is_default = scenario.baseline().ruleset_is_default;
        setup
    };
    let mut results = Results::new(arguments.command());
    results.arguments = arguments.reproducing();
    results.shard = play.shard;
    // Repeats stay, as they tell which variant read which file.
    let files = sources.files.iter();
    let files =
        files.map(|file| Input::File { file: file.name.clone(), sha256: file.digest.to_string() });
    results.inputs = files.chain(arguments.deciding()).collect();
    results.warnings = sources.warnings.stored();
    results.scenarios = scenarios.iter().map(setup).collect();
    results
}
