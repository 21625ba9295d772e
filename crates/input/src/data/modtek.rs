//! Reads a `Mods` folder as ModTek does: which mods load, in what order, and with which files.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use lancesim_rules::Named;
use lancesim_rules::settings::Owner;

use super::field::{self, Field};
use super::findings::Findings;
use super::library::{Entry, Layering};
use super::{Kind, folders};
use crate::mod_json::owner_named;
use crate::{Diagnostic, Result, Severity, Source, Warnings};

pub(super) struct Mod {
    pub(super) name: String,
    pub(super) source: Source,
    needs: Vec<String>,
    follows: Vec<String>,
    conflicts: Vec<String>,
    pub(super) entries: Vec<Entry>,
}

impl Mod {
    pub(super) fn folder(&self) -> &Path {
        folder_of(self.source.path())
    }

    pub(super) fn is_cbtbe(&self) -> bool {
        owner_named(&self.name) == Some(Owner::Cbtbe)
    }

    /// Whether it is one of the two mods that are simulated.
    pub(super) fn has_rules(&self) -> bool {
        owner_named(&self.name).is_some()
    }

    /// Nothing if it is switched off.
    fn read(path: &Path, findings: &mut Findings) -> Result<Option<Self>> {
        let source = Source::read(path)?;
        field::with_file(&source, |root| {
            let mut enabled = root.flag_or("Enabled", true)?;
            // Some versions of ModTek keep the in-game switch in a file of its own.
            if let Some(state) = folders::resolve(folder_of(path), "modstate.json") {
                let read = |state: Field| state.flag_or("Enabled", enabled);
                let state = Source::read(state).and_then(|source| field::with_file(&source, read));
                enabled = findings
                    .general
                    .recover(state, "until then, mod.json decides")
                    .unwrap_or(enabled);
            }
            if !enabled {
                return Ok(None);
            }
            if let Some(list) = root.get("RemoveManifestEntries").filter(|it| it.is_set()) {
                let message = "ModTek has not followed `RemoveManifestEntries` since 2.0, so nothing is removed";
                findings.general.push(list.place().warning(message));
            }
            Ok(Some(Self {
                name: root.need("Name")?.text()?.to_owned(),
                source: source.clone(),
                needs: root.names("DependsOn")?,
                follows: root.names("OptionallyDependsOn")?,
                conflicts: root.names("ConflictsWith")?,
                entries: manifest(root, folder_of(path), findings)?,
            }))
        })
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new("."))
}

/// The enabled mods in load order. `earlier` are those of the folders before this one.
pub(super) fn load(
    mut files: Vec<PathBuf>,
    earlier: &[Mod],
    findings: &mut Findings,
) -> Result<Vec<Mod>> {
    files.sort();
    let (mut mods, mut names) = (Vec::new(), HashSet::new());
    for path in files {
        let read = Mod::read(&path, findings);
        let warnings = &mut findings.general;
        match read {
            Ok(Some(twin)) if !names.insert(twin.name.to_lowercase()) => {
                let message = format!("a second mod is called `{}`, and is not loaded", twin.name);
                warnings.push(Diagnostic::warning(message).in_file(path));
            }
            Ok(found) => mods.extend(found),
            // Playing on with default settings would pass for the pack's.
            Err(error)
                if folder_of(&path)
                    .file_name()
                    .is_some_and(|name| owner_named(&name.to_string_lossy()).is_some()) =>
            {
                return Err(error);
            }
            Err(error) => warnings.push(
                error.with_severity(Severity::Warning).help("until then, this mod is not loaded"),
            ),
        }
    }
    names.extend(earlier.iter().map(|it| it.name.to_lowercase()));
    let is_present = |name: &&String| names.contains(&name.to_lowercase());
    mods.retain(|it| {
        let Some(rival) = it.conflicts.iter().find(is_present) else { return true };
        let message = format!("`{}` conflicts with `{rival}`, and is not loaded", it.name);
        findings.general.push(Diagnostic::warning(message).in_file(it.source.path()));
        false
    });
    let needed = mods.iter().flat_map(|it| &it.needs);
    let absent: BTreeSet<_> = needed.filter(|name| !is_present(name)).map(String::as_str).collect();
    if !absent.is_empty() {
        let names = Vec::from_iter(absent).join(", ");
        findings.unrelated.push(
            Diagnostic::warning(format!("some mods depend on mods that are absent: {names}"))
                .help("they are read all the same, which is right if those hold only art"),
        );
    }
    Ok(in_load_order(mods, &mut findings.general))
}

/// ModTek goes through the names again and again, loading each mod whose dependencies it has.
fn in_load_order(mut mods: Vec<Mod>, warnings: &mut Warnings) -> Vec<Mod> {
    mods.sort_by_cached_key(|it| it.name.to_lowercase());
    let places: HashMap<_, usize> = mods.iter().map(|it| it.name.to_lowercase()).zip(0..).collect();
    let mut dependants = vec![Vec::new(); mods.len()];
    let mut waits_for = vec![0; mods.len()];
    for (place, it) in mods.iter().enumerate() {
        let names = it.needs.iter().chain(&it.follows);
        for &first in names.filter_map(|name| places.get(&name.to_lowercase())) {
            dependants[first].push(place);
            waits_for[place] += 1;
        }
    }
    let mut passes = vec![0; mods.len()];
    let mut ready: Vec<_> = (0..mods.len()).filter(|&place| waits_for[place] == 0).collect();
    while let Some(first) = ready.pop() {
        for &next in &dependants[first] {
            passes[next] = passes[next].max(passes[first] + usize::from(next < first));
            waits_for[next] -= 1;
            ready.extend((waits_for[next] == 0).then_some(next));
        }
    }
    let mut ordered = Vec::new();
    for (place, it) in mods.into_iter().enumerate() {
        let is_stuck = waits_for[place] > 0;
        if is_stuck {
            let message = format!("`{}` waits on mods that depend on one another", it.name);
            let warning = Diagnostic::warning(message).in_file(it.source.path());
            warnings.push(warning.help("ModTek would not load it; here it is read last"));
        }
        ordered.push(((is_stuck, passes[place]), it));
    }
    ordered.sort_by_key(|(order, _)| *order);
    ordered.into_iter().map(|(_, it)| it).collect()
}

/// A faulty entry costs only its own files.
fn manifest(root: Field, folder: &Path, findings: &mut Findings) -> Result<Vec<Entry>> {
    const INSTEAD: &str = "until then, the files of this entry are not read";
    let mut listings = Vec::new();
    for listed in root.list("Manifest") {
        let listing = Listing::read(listed, folder, &mut findings.unrelated);
        listings.extend(findings.general.recover(listing, INSTEAD).flatten());
    }
    let (mut entries, mut seen) = (Vec::new(), HashSet::new());
    for listing in listings.iter().filter(|it| it.is_read) {
        // A manifest may list a folder and also one inside it, which then says what its files are.
        let inner = Vec::from_iter(
            listings
                .iter()
                .map(|it| &it.path)
                .filter(|path| **path != listing.path && path.starts_with(&listing.path)),
        );
        let files = findings.general.recover(folders::json_files(&listing.path), INSTEAD);
        for file in
            files.into_iter().flatten().filter(|file| !inner.iter().any(|it| file.starts_with(it)))
        {
            let kind = listing.kind.or_else(|| Kind::of_path(file.strip_prefix(folder).ok()?));
            entries.push(Entry::file(kind, listing.id, file, listing.layering));
        }
    }
    if root.flag_or("LoadImplicitManifest", true)?
        && let Some(assets) = folders::resolve(folder, "StreamingAssets")
    {
        entries.extend(Entry::unlisted(&assets, Layering::Patch)?);
    }
    entries.retain(|entry| seen.insert((entry.kind, entry.path.clone())));
    Ok(entries)
}

/// One entry of a manifest.
struct Listing<'a> {
    kind: Option<Kind>,
    /// It names no type, or one of those that are read.
    is_read: bool,
    path: PathBuf,
    id: Option<&'a str>,
    layering: Layering,
}

impl<'a> Listing<'a> {
    fn read(listed: Field<'a>, folder: &Path, warnings: &mut Warnings) -> Result<Option<Self>> {
        let named = listed.name("Type")?.map(Kind::named);
        let (kind, written) = (named.flatten(), listed.need("Path")?);
        let Some(path) = folders::resolve(folder, written.text()?) else {
            warnings.extend(
                kind.map(|_| {
                    written.place().warning("the manifest lists a path that is not there")
                }),
            );
            return Ok(None);
        };
        let patches = listed.flag_or("ShouldMergeJSON", kind.is_none())?;
        Ok(Some(Self {
            kind,
            is_read: named != Some(None),
            id: listed.name("Id")?.filter(|_| path.is_file()),
            path,
            layering: if patches { Layering::Patch } else { Layering::Replace },
        }))
    }
}
