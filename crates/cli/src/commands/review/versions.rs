//! The data folders before a change and after it.

use std::path::PathBuf;

use lancesim_input::data::{ChangedFile, data_folders, is_copy_of};
use tempfile::TempDir;

use super::git::Revision;
use crate::console::Console;
use crate::failure::{Failure, Result};

pub(super) struct Versions {
    pub(super) folders: [Vec<PathBuf>; 2],
    pub(super) files: Vec<ChangedFile>,
    /// They hold the folders that git restored.
    spares: Vec<TempDir>,
}

impl Versions {
    fn unchanged(data: &[PathBuf]) -> Self {
        let folders = Vec::from_iter(data.iter().flat_map(|it| data_folders(it)));
        Self { folders: [folders.clone(), folders], files: Vec::new(), spares: Vec::new() }
    }

    /// A whole copy of a folder takes its place, and any other folder patches them all.
    pub(super) fn of_folders(
        console: &Console,
        data: &[PathBuf],
        changed: &[PathBuf],
    ) -> Result<Self> {
        let mut versions = Self::unchanged(data);
        let [before, after] = &mut versions.folders;
        for folder in changed.iter().flat_map(|it| data_folders(it)) {
            let original = before.iter().rposition(|original| is_copy_of(&folder, original));
            if folder.is_dir() {
                versions
                    .files
                    .extend(ChangedFile::between(original.map(|it| &*before[it]), &folder)?);
            }
            match original {
                Some(place) => {
                    console.status(format_args!(
                        "{} takes the place of {}",
                        folder.display(),
                        before[place].display()
                    ));
                    after[place] = folder;
                }
                None => after.push(folder),
            }
        }
        Ok(versions)
    }

    /// The folders as they were at a git revision, and as they are.
    pub(super) fn of_revision(data: &[PathBuf], name: &str) -> Result<Self> {
        let (mut versions, mut is_tracked) = (Self::unchanged(data), false);
        let [before, after] = &mut versions.folders;
        for (old, new) in before.iter_mut().zip(&*after) {
            let Some(revision) = Revision::find(new, name)? else { continue };
            let spare =
                tempfile::Builder::new().prefix("lancesim-").tempdir().map_err(Failure::failed)?;
            if let Some(restored) = revision.restore(spare.path())? {
                versions.files.extend(ChangedFile::between(Some(&restored), new)?);
                *old = restored;
            }
            versions.spares.push(spare);
            is_tracked = true;
        }
        if !is_tracked {
            return Err(Failure::bad_input(
                "--against needs a --data folder that git tracks\nhelp: check the paths, or give a changed copy with --vs-data",
            ));
        }
        Ok(versions)
    }
}
