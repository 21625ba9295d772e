//! Decides what becomes of a folder's earlier duels, and keeps the new ones safe.

use std::fs;
use std::path::{Path, PathBuf};

use lancesim_study::{Checkpoint, Input, Journal};

use super::publish::{RESULTS, read_stored};
use super::{Folder, arguments};
use crate::console::Console;
use crate::failure::{Failure, Result};

pub(super) const CHECKPOINT: &str = "checkpoint.json";
pub(super) const SHARD: &str = "--shard";
const MOST_CHANGES_SHOWN: usize = 12;

/// The duels to go on from. It refuses whatever would lose duels or mix those of different inputs.
pub(super) fn journal(
    console: &Console,
    folder: &Folder,
    resume: bool,
    identity: &[Input],
    duels: u64,
) -> Result<Journal> {
    let (file, place) = (folder.path().join(CHECKPOINT), folder.path().display());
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
    let earlier = match read_stored(&file, Checkpoint::from_json) {
        Err(Failure::BadInput(message)) => {
            return refuse(message.trim_end().to_owned(), &start_again);
        }
        other => other?,
    };
    let changes = Input::changes(&earlier.inputs, identity);
    let replaceable = earlier.finished || earlier.journal.longest() == 0;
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

pub(super) fn save(folder: &Folder, checkpoint: &Checkpoint) -> std::result::Result<(), String> {
    folder.write(CHECKPOINT, checkpoint.to_json().as_bytes())
}

/// Says how to get results that could not be written. If the checkpoint was not `saved_in` their
/// folder either, it goes to the system's temporary one, which is often on another disk.
pub(super) fn rescue(
    trouble: &str,
    saved_in: Option<&Path>,
    mut checkpoint: Checkpoint,
) -> Failure {
    checkpoint.finished = false;
    let advice = match saved_in
        .map_or_else(|| save_elsewhere(&checkpoint), |path| Ok(path.to_owned()))
    {
        Ok(folder) => format!(
            "no duel is lost: the tallies are in {}. Close any program that has the files open, or \
             make room on the disk. This then writes the results without playing those duels again:\n  {}",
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

fn save_elsewhere(checkpoint: &Checkpoint) -> std::io::Result<PathBuf> {
    let folder = tempfile::Builder::new().prefix("lancesim-").tempdir()?;
    fs::write(folder.path().join(CHECKPOINT), checkpoint.to_json())?;
    Ok(folder.keep())
}
