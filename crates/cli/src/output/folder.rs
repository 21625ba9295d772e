//! An output folder that one process holds, and whose files are written whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::Overwrite;
use super::origin::{Origin, Origins, RECORD};
use crate::console::Console;
use crate::failure::{Failure, Result};

const LOCK: &str = ".lancesim.lock";
/// Only the lock's holder writes, so one name serves, and what a kill leaves is soon overwritten.
const DRAFT: &str = ".lancesim.draft";

#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    pub(super) console: Console,
    overwrite: Overwrite,
    /// The files and data folders that the command read.
    inputs: Vec<PathBuf>,
    /// The system lets go of it however the process ends.
    lock: File,
}

impl Folder {
    /// Makes the folder if need be, locks it, and proves that it can be written.
    pub(crate) fn claim(
        console: &Console,
        path: &Path,
        overwrite: Overwrite,
        inputs: impl IntoIterator<Item = PathBuf>,
    ) -> Result<Self> {
        let refusal =
            |trouble: String| Failure::bad_input(format!("{trouble}\nhelp: choose another folder"));
        let unwritable = |error: io::Error| {
            let cause = if path.is_file() { "it is a file".to_owned() } else { error.to_string() };
            refusal(format!("cannot write to the folder {}: {cause}", path.display()))
        };
        let lock =
            fs::create_dir_all(path).and_then(|()| lock(&path.join(LOCK))).map_err(unwritable)?;
        let lock = lock.ok_or_else(|| {
            refusal(format!("{} is in use by another lancesim, until that ends", path.display()))
        })?;
        let mut inputs = Vec::from_iter(inputs);
        inputs.sort();
        inputs.dedup();
        let folder = Self { path: path.to_owned(), console: *console, overwrite, inputs, lock };
        new_draft(&path.join(DRAFT))
            .and_then(|mut draft| draft.write_all(LOCK.as_bytes()))
            .map_err(unwritable)?;
        Ok(folder)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Refuses if a file of any of these names would take the place of one that must stay.
    pub(crate) fn check<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Result {
        let origins = Origins::of(&self.path);
        let mut names: Vec<_> = names.into_iter().chain([RECORD]).collect();
        // A file can also be in the way of a subfolder.
        names.extend(names.clone().iter().filter_map(|name| Some(name.split_once('/')?.0)));
        names.sort_unstable();
        names.dedup();
        let objections: Vec<_> =
            names.iter().filter_map(|name| self.objection(name, origins.origin(name))).collect();
        if objections.is_empty() {
            return Ok(());
        }
        let help = if names.iter().any(|name| self.is_input(name, origins.origin(name))) {
            "choose another folder; not even --overwrite replaces an input"
        } else {
            "choose another folder, or allow it with --overwrite"
        };
        Err(Failure::bad_input(format!("{}\nhelp: {help}", objections.join("\n"))))
    }

    /// Writes the files, or none of them if one is refused.
    pub(crate) fn check_and_write(&self, files: &[lancesim_report::File]) -> Result {
        self.check(files.iter().map(|file| file.name.as_str()))?;
        self.write(files, &[]).map_err(Failure::Failed)
    }

    /// Takes away the `stale` files that are lancesim's, and writes every file that it can and may.
    /// The error has a line for each of the others.
    pub(super) fn write(
        &self,
        files: &[lancesim_report::File],
        stale: &[&str],
    ) -> Result<(), String> {
        let origins = Origins::of(&self.path);
        stale.iter().for_each(|name| self.remove(name, &origins));
        let mut record = origins.record.clone();
        // Old and new contents are both on record until the end, so that a kill disowns no file.
        files.iter().for_each(|file| record.add(file));
        self.write_unrecorded(RECORD, record.to_string().as_bytes())?;
        let mut failures = Vec::new();
        for file in files {
            let written = self.release(&file.name, &origins);
            match written.and_then(|()| self.write_unrecorded(&file.name, &file.bytes)) {
                Ok(()) => record.settle(file),
                Err(failure) => failures.push(failure),
            }
        }
        record.forget_missing(&self.path);
        failures.extend(self.write_unrecorded(RECORD, record.to_string().as_bytes()).err());
        if failures.is_empty() { Ok(()) } else { Err(failures.join("\n")) }
    }

    /// Replaces a file that has been [checked](Self::check), or leaves it as it was. With no record
    /// of it, later commands take it for the user's.
    pub(crate) fn write_unrecorded(&self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let path = self.path.join(name);
        // Beside the file, since a subfolder can be a link to another disk.
        let draft = path.with_file_name(DRAFT);
        let replace = || {
            fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
            let mut file = new_draft(&draft)?;
            file.write_all(bytes)?;
            // Or a power cut could leave the new name on an empty file.
            file.sync_data()?;
            drop(file);
            fs::rename(&draft, &path)
        };
        replace().map_err(|error| {
            // On a full disk, the next file needs the room.
            let _ = fs::remove_file(&draft);
            format!("cannot write {}: {error}", path.display())
        })
    }

    /// Copies a file to `STEM.EXTENSION`, or to `STEM-2.EXTENSION` and so on if that is taken.
    pub(super) fn keep_copy(&self, name: &str, stem: &str) -> Result<PathBuf, String> {
        let bytes = fs::read(self.path.join(name))
            .map_err(|error| format!("cannot read {}: {error}", self.path.join(name).display()))?;
        let extension = name.rsplit('.').next().unwrap_or_default();
        let numbered = (2..).map(|number: u64| format!("{stem}-{number}.{extension}"));
        let mut copies = [format!("{stem}.{extension}")].into_iter().chain(numbered);
        let copy = copies.find(|copy| self.path.join(copy).symlink_metadata().is_err());
        let copy = copy.expect("the numbers do not end");
        self.write_unrecorded(&copy, &bytes).map(|()| self.path.join(copy))
    }

    /// Why the file of this name must stay.
    fn objection(&self, name: &str, origin: Origin) -> Option<String> {
        let reason = match origin {
            _ if self.is_input(name, origin) => "is an input of this command",
            _ if self.overwrite.is_allowed => return None,
            Origin::Absent | Origin::Lancesim | Origin::EarlierVersion => return None,
            Origin::Edited => "was edited after lancesim wrote it",
            Origin::Unreadable => "cannot be read to see who wrote it",
            Origin::User => "was not written by lancesim",
        };
        Some(format!("will not replace {}, which {reason}", self.path.join(name).display()))
    }

    /// By any spelling or link. In a data folder, any JSON file of the user's may have been read.
    fn is_input(&self, name: &str, origin: Origin) -> bool {
        let Ok(path) = self.path.join(name).canonicalize() else { return false };
        let may_be_data = origin == Origin::User && name.ends_with(".json");
        let places = path.ancestors().take(if may_be_data { usize::MAX } else { 1 });
        places.filter(|_| path.is_file()).any(|place| {
            self.inputs.iter().any(|input| same_file::is_same_file(input, place).unwrap_or(false))
        })
    }

    /// Makes sure, at the last moment, that nothing is lost with the file of this name.
    fn release(&self, name: &str, origins: &Origins) -> Result<(), String> {
        let origin = origins.origin(name);
        self.objection(name, origin).map_or(Ok(()), Err)?;
        if origin == Origin::EarlierVersion {
            let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
            let copy = self.keep_copy(name, &format!("earlier/{stem}"))?;
            self.console
                .status(format_args!("Kept an earlier version's file as {}", copy.display()));
        }
        Ok(())
    }

    fn remove(&self, name: &str, origins: &Origins) {
        let path = self.path.join(name);
        let home = path.parent().filter(|_| name.contains('/') && name.ends_with(".json"));
        // An export with other files beside it has become part of an installed mod.
        let is_installed =
            home.is_some_and(|home| fs::read_dir(home).is_ok_and(|it| it.count() > 1));
        let is_ours = matches!(origins.origin(name), Origin::Lancesim | Origin::EarlierVersion);
        if is_ours && !is_installed && self.release(name, origins).is_ok() {
            // One that is held open stays, and is pointed out below.
            let _ = fs::remove_file(&path).and_then(|()| home.map_or(Ok(()), fs::remove_dir));
        }
        if path.exists() {
            let path = path.display();
            self.console.note(format_args!("note: {path} stays, but belongs to an earlier run"));
        }
    }
}

/// Never writes through a link that has the draft's name.
fn new_draft(path: &Path) -> io::Result<File> {
    let _ = fs::remove_file(path);
    File::create_new(path)
}

/// Gives nothing if another process holds the lock.
fn lock(path: &Path) -> io::Result<Option<File>> {
    let file = File::options().create(true).append(true).read(true).open(path)?;
    match file.try_lock() {
        // A holder removes the file as it leaves, and a lock on a removed file keeps nobody out.
        Ok(()) if !path.exists() => lock(path),
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        // Some clusters' file systems have no locks, and each shard has a folder of its own.
        Err(TryLockError::Error(error)) if error.kind() == ErrorKind::Unsupported => Ok(Some(file)),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // Neither does any harm if it stays. Lancesim's own lock file is empty.
        let _ = fs::remove_file(self.path.join(DRAFT));
        if self.lock.metadata().is_ok_and(|lock| lock.len() == 0) {
            let _ = fs::remove_file(self.path.join(LOCK));
        }
    }
}
