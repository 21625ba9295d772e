//! An output folder that one process holds, and whose files are written whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::failure::{Failure, Result};

const LOCK: &str = ".lancesim.lock";
/// Only the lock's holder writes, so one name serves, and what a kill leaves is soon overwritten.
const DRAFT: &str = ".lancesim.draft";
/// Keeps whole paths well within the 260 characters that Windows allows.
const LONGEST_NAME: usize = 60;

#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    /// The system lets go of it however the process ends.
    _lock: File,
}

impl Folder {
    /// Makes the folder if need be, locks it, and proves that it can be written.
    pub(crate) fn claim(path: &Path) -> Result<Self> {
        let unwritable = |error: io::Error| {
            let cause = if path.is_file() { "it is a file".to_owned() } else { error.to_string() };
            Failure::bad_input(format!(
                "cannot write to the folder {}: {cause}\nhelp: choose another with --out",
                path.display()
            ))
        };
        let Some(lock) =
            fs::create_dir_all(path).and_then(|()| lock(&path.join(LOCK))).map_err(unwritable)?
        else {
            return Err(Failure::bad_input(format!(
                "{} is in use by another lancesim\nhelp: wait for it, or choose another folder with --out",
                path.display()
            )));
        };
        let folder = Self { path: path.to_owned(), _lock: lock };
        fs::write(path.join(DRAFT), LOCK).map_err(unwritable)?;
        Ok(folder)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn has_checkpoint(&self) -> bool {
        self.path.join(super::resume::CHECKPOINT).exists()
    }

    /// Writes every file that it can. The error has a line for each that it cannot.
    pub(crate) fn write_all(
        &self,
        files: &[lancesim_report::File],
    ) -> std::result::Result<(), String> {
        let failures: Vec<_> =
            files.iter().filter_map(|file| self.write(&file.name, &file.bytes).err()).collect();
        if failures.is_empty() { Ok(()) } else { Err(failures.join("\n")) }
    }

    /// Replaces a file, or leaves it as it was. The error is a whole message.
    pub(crate) fn write(&self, name: &str, bytes: &[u8]) -> std::result::Result<(), String> {
        let (draft, path) = (self.path.join(DRAFT), self.path.join(name));
        let replace = || {
            fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
            let mut file = File::create(&draft)?;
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
        for name in [DRAFT, LOCK] {
            // Neither does any harm if it stays.
            let _ = fs::remove_file(self.path.join(name));
        }
    }
}

/// A folder's name, made from any text, that Windows accepts too.
pub(super) fn legal_name(text: &str) -> String {
    let words: Vec<_> = text
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .collect();
    let name: String = words.join("-").chars().take(LONGEST_NAME).collect();
    let upper = name.to_uppercase();
    let is_port = (upper.starts_with("COM") || upper.starts_with("LPT"))
        && upper.chars().count() == 4
        && upper.ends_with(char::is_numeric);
    match upper.as_str() {
        "" => "scenario".to_owned(),
        device if is_port || ["CON", "PRN", "AUX", "NUL"].contains(&device) => name + "_",
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_becomes_one_that_windows_accepts() {
        for (text, name) in [
            ("lights-vs-heavies", "lights-vs-heavies"),
            ("What if: 3 v 2?", "What-if-3-v-2"),
            ("../../up", "up"),
            ("Légers 軽量.", "Légers-軽量"),
            ("con", "con_"),
            ("LPT1", "LPT1_"),
            ("<>", "scenario"),
        ] {
            assert_eq!(legal_name(text), name);
        }
    }

    #[test]
    fn a_folder_has_one_holder_at_a_time_and_is_left_tidy() {
        let root = tempfile::tempdir().unwrap();
        let folder = Folder::claim(root.path()).unwrap();
        folder.write("a.csv", b"whole").unwrap();
        assert!(Folder::claim(root.path()).is_err());
        drop(folder);
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
        assert!(Folder::claim(root.path()).is_ok());
    }
}
