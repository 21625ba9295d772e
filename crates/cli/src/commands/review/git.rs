//! A data folder as it was at a git revision. Neither the repository nor its work tree is changed.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use lancesim_input::data::ChangedFile;

use crate::failure::{Failure, Result};

/// A folder that git tracks, and a commit of its repository.
pub(super) struct Revision<'a> {
    folder: &'a Path,
    commit: String,
}

fn git(folder: &Path, words: &[&str]) -> Command {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).args(words).stdin(Stdio::null());
    command
}

/// Its standard output, or else what it said.
fn output(command: &mut Command) -> Result<Result<String, String>> {
    let output = command.output().map_err(|error| {
        Failure::bad_input(format!("--against needs git, which cannot be started: {error}\nhelp: install it, or use --vs-data"))
    })?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim_end_matches(['\r', '\n']).to_owned();
    Ok(if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) })
}

fn must(command: &mut Command) -> Result<String> {
    output(command)?.map_err(|said| Failure::failed(format!("git failed: {said}")))
}

impl<'a> Revision<'a> {
    /// None if git tracks nothing in the folder, as is usual for the game's own.
    pub(super) fn find(folder: &'a Path, name: &str) -> Result<Option<Self>> {
        match output(&mut git(folder, &["ls-files"]))? {
            Ok(tracked) if !tracked.is_empty() => {}
            // Another user's repository is refused in other words, and must not pass for no repository.
            Err(said)
                if folder
                    .canonicalize()
                    .is_ok_and(|it| it.ancestors().any(|it| it.join(".git").exists())) =>
            {
                return Err(Failure::failed(format!(
                    "git cannot read {}: {said}",
                    folder.display()
                )));
            }
            _ => return Ok(None),
        }
        let commit = format!("{name}^{{commit}}");
        let commit =
            output(&mut git(folder, &["rev-parse", "--verify", "--end-of-options", &commit]))?;
        let commit = commit.map_err(|_| {
            Failure::bad_input(format!(
                "the repository of {} has no revision `{name}`\nhelp: name a branch, a tag or a commit; a shallow clone must fetch it first",
                folder.display()
            ))
        })?;
        Ok(Some(Self { folder, commit }))
    }

    fn paths(&self, words: &[&str]) -> Result<Vec<String>> {
        let listed = must(&mut git(self.folder, words))?;
        Ok(listed.split_terminator('\0').map(str::to_owned).collect())
    }

    /// Makes the old version under `spare`, unless nothing differs. Files that git ignores are
    /// taken to have been there as they are.
    pub(super) fn restore(&self, spare: &Path) -> Result<Option<PathBuf>> {
        let differing = |filter| {
            self.paths(&[
                "diff",
                "-z",
                "--name-only",
                "--no-renames",
                "--relative",
                filter,
                &self.commit,
                "--",
                ".",
            ])
        };
        let (changed, added) = (differing("--diff-filter=a")?, differing("--diff-filter=A")?);
        let untracked = self.paths(&["ls-files", "-z", "--others", "--exclude-standard"])?;
        if let Some(inner) =
            changed.iter().find(|path| self.folder.join(path).join(".git").exists())
        {
            return Err(Failure::bad_input(format!(
                "`{inner}` is a submodule that has changed, and --against does not look into those\nhelp: check out both versions, and use --vs-data"
            )));
        }
        let newer =
            HashSet::<_>::from_iter(changed.iter().chain(&added).chain(&untracked).map(Path::new));
        if newer.is_empty() {
            return Ok(None);
        }
        let failed = |error| {
            Failure::failed(format!("cannot make the old version in {}: {error}", spare.display()))
        };
        // A folder's own name can say what its files are, so the copy keeps it.
        let top = PathBuf::from(must(&mut git(self.folder, &["rev-parse", "--show-toplevel"]))?);
        let root = spare.join(top.file_name().unwrap_or("pack".as_ref()));
        let old = root.join(must(&mut git(self.folder, &["rev-parse", "--show-prefix"]))?);
        fs::create_dir_all(&old).map_err(failed)?;
        for file in ChangedFile::candidates(self.folder)? {
            let within = file.strip_prefix(self.folder).unwrap_or(&file);
            if !within.ancestors().any(|path| newer.contains(path)) {
                let copy = old.join(within);
                copy.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed)?;
                fs::copy(&file, copy).map_err(failed)?;
            }
        }
        let (index, list) = (spare.join(".index"), spare.join(".list"));
        fs::write(&list, changed.join("\0")).map_err(failed)?;
        must(git(self.folder, &["read-tree", &self.commit]).env("GIT_INDEX_FILE", &index))?;
        let prefix = format!("--prefix={}/", root.display());
        let mut restore =
            git(self.folder, &["checkout-index", "-z", "--stdin", "--force", &prefix]);
        must(restore.env("GIT_INDEX_FILE", &index).stdin(fs::File::open(&list).map_err(failed)?))?;
        Ok(Some(old))
    }
}
