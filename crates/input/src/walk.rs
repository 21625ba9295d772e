//! Lists the files under a folder.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::{Diagnostic, Result};

/// Not ModTek's cache, git's store or the `._` twins that macOS leaves.
pub(crate) fn is_visible(entry: &DirEntry) -> bool {
    entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// The wanted files at a path or up to `depth` below it, in the same order on every system.
pub(crate) fn files(
    path: &Path,
    depth: usize,
    is_wanted: fn(&Path) -> bool,
) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let walk = WalkDir::new(path).max_depth(depth).follow_links(true);
    for entry in walk.into_iter().filter_entry(is_visible) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_wanted(entry.path()) => {
                files.push(entry.into_path());
            }
            Ok(_) => {}
            // The files of a link back to a parent are listed already.
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => match error.path() {
                // Reading it fails in turn, which stops only what needs it.
                Some(file) if is_wanted(file) => files.push(file.to_owned()),
                Some(link) if link.is_symlink() && !link.exists() => {}
                _ => return Err(Diagnostic::error(format!("cannot list files: {error}"))),
            },
        }
    }
    files.sort_by_cached_key(|file| file.to_string_lossy().replace('\\', "/"));
    Ok(files)
}
