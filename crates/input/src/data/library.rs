//! Every definition as a stack of files: a base, and the patches laid over it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lancesim_rules::Named;

use super::findings::Findings;
use super::mods::advanced_merge::Merge;
use super::{Kind, built_in, folders};
use crate::tree::{Node, noting_misspelt};
use crate::words::{counted, some_of};
use crate::{Diagnostic, Digest, Result, Source, Warnings};

/// What a file does to an earlier definition with its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layering {
    Replace,
    Patch,
    /// No manifest says: a whole definition replaces, and part of one patches.
    ByContent,
}

/// One file of definitions.
#[derive(Clone)]
pub(super) struct Entry {
    /// Without one, it counts only if a definition has its id.
    pub(super) kind: Option<Kind>,
    id: String,
    pub(super) path: PathBuf,
    /// For a file that is not on disk.
    text: Option<Source>,
    layering: Layering,
}

impl Entry {
    pub(super) fn file(
        kind: Option<Kind>,
        id: Option<&str>,
        path: PathBuf,
        layering: Layering,
    ) -> Self {
        let id =
            id.map_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy(), Into::into);
        Self { kind, id: id.into_owned(), path, text: None, layering }
    }

    pub(super) fn text(source: Source) -> Self {
        let entry = Self::file(
            Kind::of_path(source.path()),
            None,
            source.path().into(),
            Layering::ByContent,
        );
        Self { text: Some(source), ..entry }
    }

    /// The definitions in a folder that is laid out as the game's own.
    pub(super) fn unlisted(folder: &Path, layering: Layering) -> Result<Vec<Self>> {
        let entry = |path: PathBuf| {
            Self::file(Kind::of_path(folders::within(folder, &path)), None, path, layering)
        };
        let mut entries = Vec::from_iter(folders::json_files(folder)?.into_iter().map(entry));
        // They have no order of their own, and a merge needs its target.
        entries.sort_by_key(|entry| entry.kind == Some(Kind::Merge));
        Ok(entries)
    }

    fn source(&self) -> Result<Source> {
        self.text.clone().map_or_else(|| Source::read(&self.path), Ok)
    }
}

/// A file, with its instructions if it is a merge.
type Layer = (Entry, Option<Arc<Merge>>);

pub(super) struct Stack {
    pub(super) kind: Kind,
    pub(super) id: String,
    /// The built-in catalogue has it, to stand in for a base that the data lacks.
    is_built_in: bool,
    layers: Vec<Layer>,
}

/// What a definition was built on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Base {
    #[default]
    File,
    BuiltIn,
    /// There are only patches.
    Missing,
}

/// What is learnt of a [`Stack`] in reading it, besides its value.
#[derive(Default)]
pub(super) struct Provenance {
    pub(super) base: Base,
    pub(super) digests: Vec<Digest>,
    /// Those that count, the lowest first.
    pub(super) files: Vec<PathBuf>,
    /// Faults that do not stop it from loading.
    pub(super) warnings: Warnings,
}

impl Stack {
    pub(super) fn has_files(&self) -> bool {
        !self.layers.is_empty()
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        self.layers.iter().map(|layer| layer.0.path.as_path())
    }

    /// Whether its first file is in no mod, and so was most likely named by hand.
    pub(super) fn starts_loose(&self) -> bool {
        self.layers.first().is_some_and(|layer| layer.0.layering == Layering::ByContent)
    }

    /// Merges the files and hands the result to `read`. The constants are also handed over before
    /// each patch, so that a faulty value leaves the one below it in force.
    pub(super) fn read<T>(
        &self,
        mut read: impl FnMut(&Node, &mut Provenance) -> Result<T>,
    ) -> (Result<T>, Provenance) {
        let mut from = Provenance {
            digests: vec![Digest::of([self.kind.name(), &self.id])],
            ..Provenance::default()
        };
        let mut patches = Vec::new();
        let (value, misspelt) = noting_misspelt(|| {
            let mut merged = self.base(&mut patches, &mut from)?;
            for patch in patches.into_iter().rev() {
                if self.kind == Kind::Constants {
                    read(&merged, &mut from)?;
                }
                match patch {
                    Patch::Tree(patch) => merged.merge(patch),
                    Patch::Merge(merge) => {
                        _ =
                            self.tolerate(merge.apply(&mut merged, &mut from.warnings), &mut from)?
                    }
                }
            }
            read(&merged, &mut from)
        });
        from.warnings.extend(misspelt);
        (value, from)
    }

    /// Every unit depends on a pack's settings, so these do without a file that is broken.
    fn tolerate<T>(&self, result: Result<T>, from: &mut Provenance) -> Result<Option<T>> {
        if self.kind.is_settings() {
            return Ok(from.warnings.recover(result, "until then, this file is left out"));
        }
        result.map(Some)
    }

    fn is_whole(&self, node: &Node) -> bool {
        self.kind.hallmarks().iter().all(|keys| keys.split('|').any(|key| node.at(key).is_some()))
    }

    /// Gathers the patches from the top down, so that a file that is replaced need not be sound.
    fn base<'a>(&'a self, patches: &mut Vec<Patch<'a>>, from: &mut Provenance) -> Result<Node> {
        let first_file = self.layers.iter().position(|(_, merge)| merge.is_none());
        for (place, (entry, merge)) in self.layers.iter().enumerate().rev() {
            from.files.insert(0, entry.path.clone());
            let source = entry.source().inspect(|source| from.digests.push(source.digest()));
            if let Some(merge) = merge {
                patches.push(Patch::Merge(merge));
                continue;
            }
            let Some(node) = self.tolerate(source.and_then(|it| Node::json(&it)), from)? else {
                continue;
            };
            let is_lowest = Some(place) == first_file && !self.is_built_in;
            match entry.layering {
                Layering::Replace => {}
                layering
                    if (is_lowest || layering == Layering::ByContent) && self.is_whole(&node) => {}
                _ if is_lowest => from.base = Base::Missing,
                _ => {
                    patches.push(Patch::Tree(node));
                    continue;
                }
            }
            from.warnings
                .extend(self.layers[..place].iter().filter_map(|lower| self.lost(&lower.0, entry)));
            return Ok(node);
        }
        if !self.is_built_in {
            return Ok(Node::empty_object());
        }
        from.base = Base::BuiltIn;
        Node::json(&built_in::source(self.kind, &self.id))
    }

    /// A warning, if what a `later` file replaces is a patch.
    fn lost(&self, entry: &Entry, later: &Entry) -> Option<Diagnostic> {
        let is_partial =
            || entry.source().and_then(|it| Node::json(&it)).is_ok_and(|it| !self.is_whole(&it));
        (entry.layering == Layering::Patch || entry.layering == Layering::ByContent && is_partial())
            .then(|| {
                let message = format!("this patch is lost, as a later file replaces `{}`", self.id);
                let help = format!("to keep it, load it after {}", later.path.display());
                Diagnostic::warning(message).in_file(&entry.path).help(help)
            })
    }
}

enum Patch<'a> {
    Tree(Node),
    Merge(&'a Merge),
}

/// Stacks by their id in lower case, and their family.
pub(super) struct Library(BTreeMap<(String, Kind), Stack>);

impl Library {
    /// Holds the built-in catalogue, and the constants for patches to fall on.
    pub(super) fn new() -> Self {
        let stacks = built_in::ids().map(|(kind, id)| {
            let key = (id.to_ascii_lowercase(), kind.family());
            (key, Stack { kind, id, is_built_in: true, layers: Vec::new() })
        });
        Self(stacks.collect())
    }

    pub(super) fn stacks(&self) -> impl Iterator<Item = &Stack> {
        self.0.values()
    }

    pub(super) fn get(&self, id: &str, kind: Kind) -> Option<&Stack> {
        self.0.get(&(id.to_ascii_lowercase(), kind.family()))
    }

    pub(super) fn has(&self, id: &str, kind: Kind) -> bool {
        self.get(id, kind).is_some()
    }

    /// Adds the files of one folder in their order, and says whether any is a definition.
    pub(super) fn add(&mut self, entries: Vec<Entry>, findings: &mut Findings) -> bool {
        for entry in &entries {
            let Some(kind) = entry.kind.filter(|&kind| kind != Kind::Merge) else { continue };
            let new =
                || Stack { kind, id: entry.id.clone(), is_built_in: false, layers: Vec::new() };
            let stack =
                self.0.entry((entry.id.to_ascii_lowercase(), kind.family())).or_insert_with(new);
            if entry.layering == Layering::Replace {
                (stack.kind, stack.is_built_in) = (kind, stack.is_built_in && kind.is_settings());
                stack.id.clone_from(&entry.id);
            }
        }
        let mut has_any = false;
        for entry in entries {
            if entry.kind == Some(Kind::Merge) {
                has_any = true;
                let merge = entry.source().and_then(|source| Merge::read(&source));
                if let Some(merge) = findings.general.recover(merge, "this merge is not applied") {
                    self.add_merge(
                        &Entry { layering: Layering::Patch, ..entry },
                        &Arc::new(merge),
                        findings,
                    );
                }
                continue;
            }
            let fits =
                |stack: &&mut Stack| entry.kind.is_none_or(|it| it.family() == stack.kind.family());
            if let Some(stack) = self.with_id(&entry.id).find(fits) {
                has_any = true;
                stack.layers.push((entry, None));
            }
        }
        has_any
    }

    fn add_merge(&mut self, entry: &Entry, merge: &Arc<Merge>, findings: &mut Findings) {
        let mut absent = Vec::new();
        for target in merge.targets() {
            let mut stacks = self.with_id(target).filter(|stack| merge.fits(stack.kind)).peekable();
            // Most merges are for events and contracts, which are not read.
            if stacks.peek().is_none() && Kind::of_path(Path::new(target)).is_some() {
                absent.push(format!("`{target}`"));
            }
            stacks.for_each(|stack| stack.layers.push((entry.clone(), Some(Arc::clone(merge)))));
        }
        if !absent.is_empty() {
            let count = counted(absent.len(), "target");
            let warning = Diagnostic::warning(format!("the data lacks {count} of this merge"));
            let help = format!(
                "check the ids, or first give the folder that defines {}",
                some_of(&absent, 3)
            );
            findings.unrelated.push(warning.in_file(&entry.path).help(help));
        }
    }

    fn with_id(&mut self, id: &str) -> impl Iterator<Item = &mut Stack> + use<'_> {
        let id = id.to_ascii_lowercase();
        let all_kinds = (id.clone(), Kind::ALL[0])..=(id, Kind::ALL[Kind::ALL.len() - 1]);
        self.0.range_mut(all_kinds).map(|(_, stack)| stack)
    }
}
