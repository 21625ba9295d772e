//! Decides what becomes of a folder's earlier duels, and keeps the new ones safe.

use std::path::PathBuf;

use lancesim_report::File;
use lancesim_study::{Checkpoint, Input, Journal, Results, Runner};

use super::arguments;
use crate::console::Console;
use crate::failure::{Failure, Result};
use crate::options::PlayOptions;
use crate::output::{CHECKPOINT, Folder, Overwrite, RESULTS, publish, read_stored};

const SHARD: &str = "--shard";
const MOST_CHANGES_SHOWN: usize = 12;

/// A command's folder and duels, which it shares with the thread that watches it.
pub(super) struct Run {
    folder: Folder,
    pub(super) runner: Runner,
    identity: Vec<Input>,
    /// The most that was asked of any variant.
    duels: u64,
}

impl Run {
    pub(super) fn start(
        console: &Console,
        options: &PlayOptions,
        folder: Folder,
        blank: &Results,
    ) -> Result<Self> {
        let duels = blank.scenarios.iter().map(|setup| setup.duels).max().unwrap_or(0);
        let mut identity = blank.identity();
        if let Some(shard) = options.shard {
            // Which duels fall to a shard depends on how many there are.
            identity.extend([Input::value(SHARD, shard), Input::value("--duels", duels)]);
        }
        let journal = journal(console, &folder, options, &identity, duels)?;
        let run = Self { folder, runner: Runner::new(options.shard, journal), identity, duels };
        // However soon it is killed, the folder now says which run it is for.
        run.save().map_err(Failure::Failed)?;
        Ok(run)
    }

    pub(super) fn save(&self) -> Result<(), String> {
        save(&self.folder, &self.checkpoint())
    }

    /// Writes the results and the last checkpoint. If it cannot, it says how to get them later.
    pub(super) fn finish(
        &self,
        console: &Console,
        results: &mut Results,
        exports: Vec<File>,
    ) -> Result {
        let published = publish(&self.folder, results, exports);
        let mut checkpoint = self.checkpoint();
        checkpoint.finished = published.is_ok() && !results.partial;
        if checkpoint.finished {
            checkpoint.journal.keep_used();
        }
        let saved = save(&self.folder, &checkpoint);
        let Err(trouble) = published.and(saved.clone()) else { return Ok(()) };
        checkpoint.finished = false;
        let home = saved.map(|()| self.folder.path().to_owned());
        Err(rescue(&trouble, home.or_else(|_| save_elsewhere(console, &checkpoint))))
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint::new(self.duels, self.identity.clone(), self.runner.journal())
    }
}

/// The duels to go on from. It refuses whatever would lose duels or mix those of different inputs.
fn journal(
    console: &Console,
    folder: &Folder,
    play: &PlayOptions,
    identity: &[Input],
    duels: u64,
) -> Result<Journal> {
    let (file, place) = (folder.path().join(CHECKPOINT), folder.path().display());
    let (resume, overwrite) = (play.resume, play.overwrite.is_allowed && !play.resume);
    let refuse =
        |message: String, help: &str| Err(Failure::bad_input(format!("{message}\nhelp: {help}")));
    if !file.exists() {
        if resume && folder.path().join(RESULTS).exists() {
            let message = format!("cannot resume: {place} has results, but no {CHECKPOINT}");
            return refuse(message, "leave out --resume to replace them");
        } else if resume {
            console.note(format_args!(
                "There is no checkpoint in {place}; starting from the first duel."
            ));
        }
        return Ok(Journal::default());
    }
    let start_again = format!("delete {} to start again", file.display());
    let or_overwrite = format!("{start_again}, or replace it with --overwrite and no --resume");
    let earlier = match read_stored(&file, Checkpoint::from_json) {
        Err(_) if overwrite => return Ok(Journal::default()),
        Err(error) => return Err(error.help(or_overwrite).into()),
        Ok(earlier) => earlier,
    };
    let changes = Input::changes(&earlier.inputs, identity);
    if earlier.is_edited && !overwrite {
        let message =
            format!("{} was edited after lancesim wrote it{}", file.display(), listed(&changes));
        return refuse(message, &or_overwrite);
    }
    let replaceable = earlier.finished || earlier.is_edited || earlier.journal.longest() == 0;
    if let (Some(theirs), Some(ours)) = (shard(&earlier.inputs), shard(identity))
        && theirs != ours
    {
        let message = format!("{place} holds shard {theirs}, and this is shard {ours}");
        refuse(message, "give each shard a folder of its own")
    } else if !resume && replaceable {
        Ok(Journal::default())
    } else if !changes.is_empty() {
        let trouble = if resume { "cannot resume the run" } else { "there is an unfinished run" };
        let message =
            format!("{trouble} in {place}, and the inputs have changed:{}", listed(&changes));
        refuse(message, &format!("undo the change, choose another --out, or {start_again}"))
    } else if duels < earlier.duels && duels < earlier.journal.longest() {
        let message = format!("the run in {place} has already played more than {duels} duels");
        refuse(message, &format!("go on with --duels {}, or {start_again}", earlier.duels))
    } else {
        console.status(format_args!("Going on from the checkpoint in {place}"));
        Ok(earlier.journal)
    }
}

fn shard(inputs: &[Input]) -> Option<&str> {
    inputs.iter().find_map(|input| match input {
        Input::Value { name, value } if name == SHARD => Some(value.as_str()),
        _ => None,
    })
}

fn listed(changes: &[String]) -> String {
    let more =
        changes.len().checked_sub(MOST_CHANGES_SHOWN + 1).map(|n| format!("and {} more", n + 1));
    let lines = changes.iter().take(MOST_CHANGES_SHOWN).chain(&more);
    lines.map(|line| format!("\n  {line}")).collect()
}

fn save(folder: &Folder, checkpoint: &Checkpoint) -> Result<(), String> {
    folder.write_unrecorded(CHECKPOINT, checkpoint.to_json().as_bytes())
}

/// The failure to write results, whose checkpoint is in `home` if it could be saved.
fn rescue(trouble: &str, home: Result<PathBuf, String>) -> Failure {
    let advice = match home {
        Ok(folder) => format!(
            "no duel is lost: the tallies are in {}. Close any program that has the files open, \
             move away those that are yours, or make room on the disk. This then writes the results \
             without playing those duels again:\n  {}",
            folder.join(CHECKPOINT).display(),
            arguments::resuming(&folder),
        ),
        Err(error) => format!(
            "the temporary folder could not take the tallies either ({error}). Make room, and add \
             --resume to go on from the last checkpoint that was written"
        ),
    };
    Failure::failed(format!("{trouble}\nhelp: {advice}"))
}

/// In the system's temporary folder, which is often on another disk.
fn save_elsewhere(console: &Console, checkpoint: &Checkpoint) -> Result<PathBuf, String> {
    let spare =
        tempfile::Builder::new().prefix("lancesim-").tempdir().map_err(|it| it.to_string())?;
    let folder = Folder::claim(console, spare.path(), Overwrite::default(), []);
    save(&folder.map_err(|_| "it cannot be written")?, checkpoint)?;
    Ok(spare.keep())
}
