//! The files that an encounter names, each read once however many variants use it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::tree::Node;
use crate::{Result, Source, walk};

/// Builds keep their maps, and packs their contracts, in folders no deeper than this.
const DEPTH: usize = 4;

#[derive(Debug, Default)]
pub(crate) struct Files(Mutex<BTreeMap<PathBuf, Source>>);

impl Files {
    /// Every file read so far, in the order of their paths.
    pub(crate) fn sources(&self) -> Vec<Source> {
        self.cache().values().cloned().collect()
    }

    fn cache(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Source>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reads the first of `paths` that exists. `name` is what asked for it.
    pub(super) fn read(&self, paths: &[PathBuf], name: &Node) -> Result<Source> {
        let mut cache = self.cache();
        let Some(path) = paths.iter().find(|path| cache.contains_key(*path) || path.is_file())
        else {
            let wanted = paths.first().map_or(Path::new(""), PathBuf::as_path);
            // They are only suggestions, so a folder that cannot be listed offers none.
            let beside = json_files(wanted.parent().unwrap_or(wanted), 1).unwrap_or_default();
            let error = name.error(format!("there is no file `{}`", wanted.display()));
            return Err(error.suggest(
                &file_name(wanted),
                beside.iter().filter(|it| it.is_file()).map(|it| file_name(it)),
            ));
        };
        if !cache.contains_key(path) {
            cache.insert(path.clone(), Source::read(path)?);
        }
        Ok(cache[path].clone())
    }
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.to_string_lossy().to_lowercase().starts_with("json"))
}

/// A folder that is not there holds none.
fn json_files(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    if folder.try_exists().is_ok_and(|exists| !exists) {
        return Ok(Vec::new());
    }
    walk::files(folder, depth, is_json)
}

/// The JSON files in a folder and its subfolders, in order.
pub(super) fn json_files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    json_files(folder, DEPTH)
}
