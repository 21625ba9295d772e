//! Every definition as a stack of files: a base, and the patches laid over it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lancesim_rules::Named;

use super::advanced::Merge;
use super::field::{self, Field};
use super::{Kind, built_in, folders, stat_names};
use crate::json::Node;
use crate::{Diagnostic, Digest, Result, Severity, Source, Warnings};

/// What a file does to an earlier definition with its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layering {
    Replace,
    Patch,
    /// No manifest says: a whole definition replaces, and part of one patches.
    ByContent,
}

enum Content {
    File(PathBuf),
    Text(Source),
}

/// One file of definitions.
pub(super) struct Entry {
    pub(super) kind: Kind,
    pub(super) id: String,
    content: Content,
    layering: Layering,
}

impl Entry {
    pub(super) fn file(kind: Kind, id: Option<&str>, path: PathBuf, layering: Layering) -> Self {
        let id = id.map_or_else(|| stem(&path), String::from);
        Self { kind, id, content: Content::File(path), layering }
    }

    pub(super) fn text(source: Source) -> Option<Self> {
        let (kind, id) = (Kind::of_path(source.path())?, stem(source.path()));
        Some(Self { kind, id, content: Content::Text(source), layering: Layering::ByContent })
    }

    /// The definitions in a folder that is laid out as the game's own.
    pub(super) fn unlisted(folder: &Path, layering: Layering) -> Result<Vec<Self>> {
        let entry = |path: PathBuf| {
            Some(Self::file(Kind::of_path(folders::within(folder, &path))?, None, path, layering))
        };
        Ok(folders::json_files(folder)?.into_iter().filter_map(entry).collect())
    }

    pub(super) fn path(&self) -> &Path {
        match &self.content {
            Content::File(path) => path,
            Content::Text(source) => source.path(),
        }
    }

    fn source(&self) -> Result<Source> {
        match &self.content {
            Content::File(path) => Source::read_lossy(path),
            Content::Text(source) => Ok(source.clone()),
        }
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

enum Layer {
    File(Entry),
    Merge(Arc<Merge>),
}

pub(super) struct Stack {
    pub(super) kind: Kind,
    pub(super) id: String,
    /// The built-in catalogue has it, to stand in for a base that the data lacks.
    pub(super) is_built_in: bool,
    layers: Vec<Layer>,
}

/// What a definition was built on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Base {
    File,
    BuiltIn,
    /// There are only patches.
    Missing,
}

/// The outcome of reading a [`Stack`].
pub(super) struct Reading<T> {
    pub(super) value: Result<T>,
    pub(super) base: Base,
    pub(super) digest: Digest,
    /// Faults that do not stop it from loading.
    pub(super) findings: Vec<Diagnostic>,
}

impl Stack {
    pub(super) fn has_files(&self) -> bool {
        !self.layers.is_empty()
    }

    /// Merges the files and hands the result to `read`.
    pub(super) fn read<T>(&self, read: impl FnOnce(Field, Base) -> Result<T>) -> Reading<T> {
        let (mut base, mut findings) = (Base::File, Vec::new());
        let mut digests = vec![Digest::of([self.kind.name(), &self.id])];
        let value = self.sources().and_then(|sources| {
            digests.extend(sources.iter().map(Source::digest));
            let merged = self.merged(&sources, &mut base, &mut findings)?;
            let root = Field::root(&merged, &sources);
            if self.kind.unit().is_none() {
                stat_names::find_misspelt(root, &mut findings);
            }
            read(root, base).map_err(|error| match base {
                Base::Missing => error.help(format!(
                    "if this file only patches `{}`, give the folder that defines it first",
                    self.id
                )),
                _ => error,
            })
        });
        Reading { value, base, digest: Digest::of(digests), findings }
    }

    /// One for each layer, and last the built-in stand-in if it may be needed.
    fn sources(&self) -> Result<Vec<Source>> {
        let source = |layer: &Layer| match layer {
            Layer::File(entry) => entry.source(),
            Layer::Merge(merge) => Ok(merge.source.clone()),
        };
        let stand_in = self.is_built_in.then(|| built_in::source(self.kind, &self.id));
        self.layers.iter().map(source).chain(stand_in.map(Ok)).collect()
    }

    fn merged<'a>(
        &self,
        sources: &'a [Source],
        base: &mut Base,
        findings: &mut Vec<Diagnostic>,
    ) -> Result<Node<'a>> {
        // From the top down, so that a file that is replaced need not be sound.
        let mut patches = Vec::new();
        let mut whole = None;
        for (origin, layer) in self.layers.iter().enumerate().rev() {
            let Layer::File(entry) = layer else {
                patches.push((origin, None));
                continue;
            };
            let node = field::parse(&sources[origin], origin)?;
            let is_whole = || self.kind.hallmarks().iter().all(|key| node.at(key).is_some());
            let is_first = origin == 0 && !self.is_built_in;
            match entry.layering {
                Layering::Replace => {}
                Layering::ByContent if is_whole() => {}
                _ if is_first && is_whole() => {}
                _ if is_first => *base = Base::Missing,
                _ => {
                    patches.push((origin, Some(node)));
                    continue;
                }
            }
            whole = Some(node);
            break;
        }
        let mut merged = match whole {
            Some(node) => node,
            None => {
                *base = Base::BuiltIn;
                field::parse(&sources[self.layers.len()], self.layers.len())?
            }
        };
        for (origin, patch) in patches.into_iter().rev() {
            match (patch, &self.layers[origin]) {
                (Some(patch), _) => merged.merge(patch),
                (None, Layer::Merge(merge)) => merge.apply(&mut merged, origin, findings)?,
                (None, Layer::File(_)) => unreachable!("a file always gives a patch"),
            }
        }
        Ok(merged)
    }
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

    /// Adds the files of one folder. As in ModTek, its patches fall on its last replacement.
    pub(super) fn add(&mut self, mut entries: Vec<Entry>, warnings: &mut Warnings) {
        entries.sort_by_key(|entry| entry.kind == Kind::Merge || entry.layering == Layering::Patch);
        for entry in entries {
            if entry.kind == Kind::Merge {
                match entry.source().and_then(Merge::read) {
                    Ok(merge) => self.add_merge(&Arc::new(merge), warnings),
                    Err(error) => warnings.push(
                        error.with_severity(Severity::Warning).help("this merge is not applied"),
                    ),
                }
                continue;
            }
            let key = (entry.id.to_ascii_lowercase(), entry.kind.family());
            let new = || Stack {
                kind: entry.kind,
                id: entry.id.clone(),
                is_built_in: false,
                layers: Vec::new(),
            };
            let stack = self.0.entry(key).or_insert_with(new);
            if entry.layering == Layering::Replace {
                *stack = new();
            }
            stack.layers.push(Layer::File(entry));
        }
    }

    fn add_merge(&mut self, merge: &Arc<Merge>, warnings: &mut Warnings) {
        for target in &merge.targets {
            let mut stacks = self.with_id(target).filter(|stack| merge.fits(stack.kind)).peekable();
            // Most merges are for events and contracts, which are not read.
            if stacks.peek().is_none() && Kind::of_path(Path::new(target)).is_some() {
                let message = format!("this merge is for `{target}`, which is not in the data");
                warnings.push(Diagnostic::warning(message).in_file(merge.source.path()));
            }
            stacks.for_each(|stack| stack.layers.push(Layer::Merge(Arc::clone(merge))));
        }
    }

    pub(super) fn remove(&mut self, id: &str) {
        for kind in Kind::ALL {
            self.0.remove(&(id.to_ascii_lowercase(), *kind));
        }
    }

    fn with_id(&mut self, id: &str) -> impl Iterator<Item = &mut Stack> + use<'_> {
        let id = id.to_ascii_lowercase();
        let all_kinds = (id.clone(), Kind::ALL[0])..=(id, Kind::ALL[Kind::ALL.len() - 1]);
        self.0.range_mut(all_kinds).map(|(_, stack)| stack)
    }
}
