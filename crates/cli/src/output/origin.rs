//! Tells the files that lancesim wrote from those of the user.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::{fmt, fs};

use lancesim_input::Digest;
use lancesim_report::File;
use lancesim_study::Results;

use super::{CHECKPOINT, RESULTS, read_results};

/// Not `.json`, which ModTek or `--data` could take for a definition.
pub(super) const RECORD: &str = ".lancesim.files";
const HEADER: &str = "# What lancesim wrote here. It replaces a file only while this hash fits.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// There is no file, or else a folder, whose place no file can take.
    Absent,
    Lancesim,
    /// It looks like the work of a version that kept no record, so an edit could go unseen.
    EarlierVersion,
    Edited,
    Unreadable,
    User,
}

/// The name and hash of each file that lancesim wrote in a folder.
#[derive(Clone, Default)]
pub(super) struct Record(BTreeSet<(String, String)>);

impl Record {
    fn parse(text: &str) -> Option<Self> {
        let entry = |line: &str| {
            let (hash, name) = line.split_once("  ")?;
            Some((name.to_owned(), hash.to_owned()))
        };
        text.strip_prefix(HEADER)?.lines().skip(1).map(entry).collect::<Option<_>>().map(Self)
    }

    pub(super) fn add(&mut self, file: &File) {
        self.0.insert((file.name.clone(), hash(&file.bytes)));
    }

    /// Forgets the file's earlier contents.
    pub(super) fn settle(&mut self, file: &File) {
        self.0.retain(|(name, _)| *name != file.name);
        self.add(file);
    }

    pub(super) fn forget_missing(&mut self, folder: &Path) {
        self.0.retain(|(name, _)| folder.join(name).is_file());
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        self.0.iter().try_for_each(|(name, hash)| writeln!(f, "{hash}  {name}"))
    }
}

fn hash(bytes: &[u8]) -> String {
    Digest::of([bytes]).to_string()
}

pub(super) struct Origins<'a> {
    folder: &'a Path,
    pub(super) record: Record,
    /// For files that are not on record: the folder's results, and the files that they give today.
    rebuilt: OnceCell<Option<(Results, Vec<File>)>>,
}

impl<'a> Origins<'a> {
    pub(super) fn of(folder: &'a Path) -> Self {
        let text = fs::read_to_string(folder.join(RECORD)).unwrap_or_default();
        Self { folder, record: Record::parse(&text).unwrap_or_default(), rebuilt: OnceCell::new() }
    }

    pub(super) fn origin(&self, name: &str) -> Origin {
        let path = self.folder.join(name);
        match path.symlink_metadata() {
            Ok(entry) if entry.is_file() => {}
            // Lancesim makes no links.
            Ok(_) if !path.is_dir() => return Origin::User,
            _ => return Origin::Absent,
        }
        let Ok(bytes) = fs::read(path) else { return Origin::Unreadable };
        let mut recorded = self.record.0.iter().filter(|entry| entry.0 == name).peekable();
        match name {
            // It changes too often to be on record, and is judged by what it holds.
            CHECKPOINT => Origin::Lancesim,
            RECORD if str::from_utf8(&bytes).ok().and_then(Record::parse).is_some() => {
                Origin::Lancesim
            }
            _ if recorded.peek().is_none() => self.unrecorded(name, &bytes),
            _ if recorded.any(|entry| entry.1 == hash(&bytes)) => Origin::Lancesim,
            _ => Origin::Edited,
        }
    }

    fn unrecorded(&self, name: &str, bytes: &[u8]) -> Origin {
        let rebuild = || {
            let results = read_results(self.folder).ok()?;
            let mut files = lancesim_report::files(&results);
            files.push(File::new(RESULTS, results.to_json()));
            Some((results, files))
        };
        let Some((results, files)) = self.rebuilt.get_or_init(rebuild) else { return Origin::User };
        let is_older = results.version != env!("CARGO_PKG_VERSION");
        match files.iter().find(|file| file.name == name) {
            Some(file) if file.bytes == bytes => Origin::Lancesim,
            Some(file) if is_older && resembles(bytes, file) => Origin::EarlierVersion,
            _ => Origin::User,
        }
    }
}

/// From one version to the next, a table only gains rows and columns, and a page keeps its last tag.
fn resembles(old: &[u8], today: &File) -> bool {
    let [old, new] = [old, &today.bytes].map(String::from_utf8_lossy);
    if today.name.ends_with(".csv") {
        let mut rows = new.lines();
        !old.is_empty() && old.lines().all(|row| rows.any(|longer| longer.starts_with(row)))
    } else {
        new.rfind(['<', '}']).is_some_and(|last| old.ends_with(&new[last..]))
    }
}
