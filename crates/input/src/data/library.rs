//! Every definition as a stack of files: a base, and the patches laid over it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lancesim_rules::Named;

use super::advanced::Merge;
use super::field::{self, Field};
use super::findings::Findings;
use super::{Kind, built_in, folders};
use crate::tree::Node;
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

enum Layer {
    File(Entry),
    Merge(Arc<Merge>),
}

impl Layer {
    fn source(&self) -> Result<Source> {
        match self {
            Self::File(entry) => entry.source(),
            Self::Merge(merge) => Ok(merge.source.clone()),
        }
    }

    fn path(&self) -> &Path {
        match self {
            Self::File(entry) => &entry.path,
            Self::Merge(merge) => merge.source.path(),
        }
    }

    fn layering(&self) -> Layering {
        match self {
            Self::File(entry) => entry.layering,
            Self::Merge(_) => Layering::Patch,
        }
    }
}

pub(super) struct Stack {
    pub(super) kind: Kind,
    pub(super) id: String,
    /// The built-in catalogue has it, to stand in for a base that the data lacks.
    is_built_in: bool,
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

/// What is learnt of a [`Stack`] in reading it, besides its value.
pub(super) struct Provenance {
    pub(super) base: Base,
    pub(super) digest: Digest,
    /// Those that count, the lowest first.
    pub(super) files: Vec<PathBuf>,
    /// Faults that do not stop it from loading.
    pub(super) warnings: Warnings,
}

impl Stack {
    pub(super) fn has_files(&self) -> bool {
        !self.layers.is_empty()
    }

    /// Whether its first file is in no mod, and so was most likely named by hand.
    pub(super) fn starts_loose(&self) -> bool {
        self.layers.first().is_some_and(|layer| layer.layering() == Layering::ByContent)
    }

    /// Merges the files and hands the result to `read`. The constants are also handed over before
    /// each patch, so that a faulty value leaves the one below it in force.
    pub(super) fn read<T>(
        &self,
        mut read: impl FnMut(Field, &mut Provenance) -> Result<T>,
    ) -> (Result<T>, Provenance) {
        // One for each layer, and last the built-in stand-in if it may be needed.
        let stand_in = self.is_built_in.then(|| Ok(built_in::source(self.kind, &self.id)));
        let files: Vec<_> = self.layers.iter().map(Layer::source).chain(stand_in).collect();
        let blank = |_| Source::from_text("", "");
        let sources: Vec<_> = files.iter().map(|file| file.clone().unwrap_or_else(blank)).collect();
        let parse =
            |origin: usize| files[origin].clone().and_then(|_| field::parse(&sources[origin]));

        let digests = sources.iter().map(Source::digest);
        let digest =
            Digest::of([Digest::of([self.kind.name(), &self.id])].into_iter().chain(digests));
        let mut from = Provenance {
            base: Base::File,
            digest,
            files: Vec::new(),
            warnings: Warnings::default(),
        };
        let value = self.layers_in_force(parse, &mut from).and_then(|(mut merged, patches)| {
            for (origin, patch) in patches {
                if self.kind == Kind::Constants {
                    read(Field::root(&merged), &mut from)?;
                }
                if let Some(patch) = patch {
                    merged.merge(patch);
                } else if let Layer::Merge(merge) = &self.layers[origin] {
                    let applied = merge.apply(&mut merged, &mut from.warnings);
                    self.tolerate(applied, &mut from)?;
                }
            }
            read(Field::root(&merged), &mut from)
        });
        (value, from)
    }

    /// Every unit depends on a pack's settings, so these do without a file that is broken.
    fn tolerate<T>(&self, result: Result<T>, from: &mut Provenance) -> Result<Option<T>> {
        if self.kind.is_settings() {
            return Ok(from.warnings.recover(result, "until then, this file is left out"));
        }
        result.map(Some)
    }

    /// The base, and the patches over it, each by its layer. A merge has no tree of its own.
    #[expect(clippy::type_complexity, reason = "used once")]
    fn layers_in_force(
        &self,
        parse: impl Fn(usize) -> Result<Node>,
        from: &mut Provenance,
    ) -> Result<(Node, Vec<(usize, Option<Node>)>)> {
        let is_whole = |node: &Node| self.kind.hallmarks().iter().all(|key| node.at(key).is_some());
        let first_file = self.layers.iter().position(|layer| matches!(layer, Layer::File(_)));
        // From the top down, so that a file that is replaced need not be sound.
        let (mut patches, mut whole) = (Vec::new(), None);
        for (origin, layer) in self.layers.iter().enumerate().rev() {
            if whole.is_some() {
                let is_patch = match layer.layering() {
                    Layering::ByContent => parse(origin).is_ok_and(|node| !is_whole(&node)),
                    layering => layering == Layering::Patch,
                };
                if let Some(later) = from.files.first().filter(|_| is_patch) {
                    let message =
                        format!("this patch is lost, as a later file replaces `{}`", self.id);
                    let help = format!("to keep it, load it after {}", later.display());
                    from.warnings
                        .push(Diagnostic::warning(message).in_file(layer.path()).help(help));
                }
                continue;
            }
            from.files.insert(0, layer.path().to_owned());
            if let Layer::Merge(_) = layer {
                patches.push((origin, None));
                continue;
            }
            let Some(node) = self.tolerate(parse(origin), from)? else { continue };
            let is_lowest = Some(origin) == first_file && !self.is_built_in;
            match layer.layering() {
                Layering::Replace => {}
                layering if (is_lowest || layering == Layering::ByContent) && is_whole(&node) => {}
                _ if is_lowest => from.base = Base::Missing,
                _ => {
                    patches.push((origin, Some(node)));
                    continue;
                }
            }
            whole = Some(node);
        }
        patches.reverse();
        let base = match whole {
            Some(node) => node,
            None if self.is_built_in => {
                from.base = Base::BuiltIn;
                parse(self.layers.len())?
            }
            None => Node::json(&Source::from_text("", "{}"))?,
        };
        Ok((base, patches))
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

    pub(super) fn has(&self, id: &str, kind: Kind) -> bool {
        self.0.contains_key(&(id.to_ascii_lowercase(), kind.family()))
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
                let merge = entry.source().and_then(Merge::read);
                if let Some(merge) = findings.general.recover(merge, "this merge is not applied") {
                    self.add_merge(&Arc::new(merge), findings);
                }
                continue;
            }
            let fits =
                |stack: &&mut Stack| entry.kind.is_none_or(|it| it.family() == stack.kind.family());
            if let Some(stack) = self.with_id(&entry.id).find(fits) {
                has_any = true;
                stack.layers.push(Layer::File(entry));
            }
        }
        has_any
    }

    fn add_merge(&mut self, merge: &Arc<Merge>, findings: &mut Findings) {
        let mut absent = Vec::new();
        for target in &merge.targets {
            let mut stacks = self.with_id(target).filter(|stack| merge.fits(stack.kind)).peekable();
            // Most merges are for events and contracts, which are not read.
            if stacks.peek().is_none() && Kind::of_path(Path::new(target)).is_some() {
                absent.push(format!("`{target}`"));
            }
            stacks.for_each(|stack| stack.layers.push(Layer::Merge(Arc::clone(merge))));
        }
        if !absent.is_empty() {
            let count = counted(absent.len(), "target");
            let warning = Diagnostic::warning(format!("the data lacks {count} of this merge"));
            let help = format!(
                "check the ids, or first give the folder that defines {}",
                some_of(&absent, 3)
            );
            findings.unrelated.push(warning.in_file(merge.source.path()).help(help));
        }
    }

    fn with_id(&mut self, id: &str) -> impl Iterator<Item = &mut Stack> + use<'_> {
        let id = id.to_ascii_lowercase();
        let all_kinds = (id.clone(), Kind::ALL[0])..=(id, Kind::ALL[Kind::ALL.len() - 1]);
        self.0.range_mut(all_kinds).map(|(_, stack)| stack)
    }
}
