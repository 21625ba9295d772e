//! Finds the game's folders, and the files in them.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::{Diagnostic, Result, Warnings, walk};

/// Where an installation keeps the base game's definitions, on Windows and Linux or on macOS.
const BASE_GAME: [&str; 3] = [
    "BattleTech_Data/StreamingAssets/data",
    "Contents/Resources/Data/StreamingAssets/data",
    "BattleTech.app/Contents/Resources/Data/StreamingAssets/data",
];
const MODS: [&str; 3] =
    ["Mods", "Contents/Resources/Mods", "BattleTech.app/Contents/Resources/Mods"];
/// Packs group their mods in folders, as in `Core/MechEngineer`.
const MOD_DEPTH: usize = 3;

/// The data folders of an installation: the base game's, then `Mods`.
///
/// Given its `Mods` folder, it looks beside that. Any other folder of data stands for itself.
pub(crate) fn find_folders(game: &Path) -> Result<Vec<PathBuf>> {
    must_be_folder(game)?;
    let is_mods = game.file_name().is_some_and(|name| name.eq_ignore_ascii_case("Mods"));
    let found = installed(game.parent().filter(|_| is_mods).unwrap_or(game));
    if !found.is_empty() {
        return Ok(found);
    }
    let is_definition = |path: &PathBuf| super::Kind::of_path(within(game, path)).is_some();
    if holds_mods(game) || json_files(game)?.iter().any(is_definition) {
        return Ok(vec![game.to_owned()]);
    }
    Err(nothing_in(game))
}

/// The root of an installation stands for its data folders, and any other folder for itself.
pub fn data_folders(folder: &Path) -> Vec<PathBuf> {
    let inside = installed(folder);
    if inside.is_empty() { vec![folder.to_owned()] } else { inside }
}

/// Whether the game is installed here.
pub fn is_installation(root: &Path) -> bool {
    BASE_GAME.iter().any(|path| resolve(root, path).is_some())
}

/// Whether a folder is another version of the `original`, and no patch for it: it has over half of
/// its files under the same paths.
pub fn is_copy_of(folder: &Path, original: &Path) -> bool {
    let files = json_files(original).unwrap_or_default();
    let is_shared =
        |it: &&PathBuf| it.strip_prefix(original).is_ok_and(|it| folder.join(it).exists());
    holds_mods(folder) == holds_mods(original)
        && 2 * files.iter().filter(is_shared).count() > files.len()
}

/// Whether the folder is a mod, or holds any.
pub(super) fn holds_mods(folder: &Path) -> bool {
    mod_files(folder, &mut Warnings::default()).next().is_some()
}

/// The data folders inside, if this is the root of an installation.
pub(super) fn installed(root: &Path) -> Vec<PathBuf> {
    let first = |paths: &[&str]| paths.iter().find_map(|path| resolve(root, path));
    let mods = first(&MODS).filter(|folder| holds_mods(folder));
    first(&BASE_GAME).into_iter().chain(mods).collect()
}

pub(super) fn must_be_folder(path: &Path) -> Result<()> {
    let problem = match (path.is_dir(), path.exists()) {
        (true, _) => return Ok(()),
        (_, true) => "this is a file, where a folder of game data is needed",
        _ => "there is no such folder",
    };
    Err(Diagnostic::error(problem).in_file(path).help("check the path"))
}

pub(super) fn nothing_in(folder: &Path) -> Diagnostic {
    Diagnostic::error("this folder holds neither mods nor the game's definitions")
        .in_file(folder)
        .help("give the game's folder, its BattleTech_Data/StreamingAssets/data, or a Mods folder")
}

/// A file's path from the data folder on, that folder's own name included.
pub(super) fn within<'a>(folder: &Path, file: &'a Path) -> &'a Path {
    file.strip_prefix(folder.parent().unwrap_or(folder)).unwrap_or(file)
}

/// Follows a path as Windows would: with either slash, and in any case.
pub(super) fn resolve(from: &Path, path: &str) -> Option<PathBuf> {
    let mut names = path.split(['/', '\\']).filter(|name| !["", "."].contains(name));
    names.try_fold(from.to_owned(), |folder, name| {
        let exact = folder.join(name);
        if exact.exists() {
            return Some(exact);
        }
        let entries = folder.join(".").read_dir().ok()?.flatten().map(|entry| entry.file_name());
        entries.filter(|own| own.eq_ignore_ascii_case(name)).min().map(|own| folder.join(own))
    })
}

/// Every JSON file at or under a path.
pub(super) fn json_files(path: &Path) -> Result<Vec<PathBuf>> {
    let is_json = |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
    walk::files(path, usize::MAX, is_json)
}

/// The `mod.json` of each mod at or under a folder. Warns of each place that may hide another.
pub(super) fn mod_files(folder: &Path, warnings: &mut Warnings) -> impl Iterator<Item = PathBuf> {
    let mut pending = vec![(folder.to_owned(), 0)];
    std::iter::from_fn(move || {
        while let Some((folder, depth)) = pending.pop() {
            let (mut entries, mut faults) = (Vec::new(), Vec::new());
            for entry in WalkDir::new(&folder).min_depth(1).max_depth(1).follow_links(true) {
                match entry {
                    Ok(entry) => entries.extend(Some(entry).filter(walk::is_visible)),
                    Err(fault) => faults.extend(unreadable(&fault)),
                }
            }
            let is_manifest =
                |entry: &&DirEntry| entry.file_name().eq_ignore_ascii_case("mod.json");
            if let Some(entry) = entries.iter().find(is_manifest) {
                return Some(entry.path().to_owned());
            }
            warnings.extend(faults);
            let inner =
                entries.into_iter().filter(|it| depth < MOD_DEPTH && it.file_type().is_dir());
            pending.extend(inner.map(|entry| (entry.into_path(), depth + 1)));
        }
        None
    })
}

/// Nothing for a link back to a parent, which hides no mod.
fn unreadable(fault: &walkdir::Error) -> Option<Diagnostic> {
    let message = format!("cannot read this, so no mod in it is loaded: {}", fault.io_error()?);
    Some(Diagnostic::warning(message).in_file(fault.path()?).help("mend it, or remove it"))
}
