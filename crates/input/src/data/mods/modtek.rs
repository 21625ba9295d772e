//! ModTek: each mod's `mod.json` and `modstate.json`, which say which mods load, in what order, and with which files.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use lancesim_rules::Named;
use lancesim_rules::settings::Owner;

use serde::Deserialize;

use crate::data::findings::Findings;
use crate::data::format::{List, Name, Reference};
use crate::data::library::{Entry, Layering};
use crate::data::{Kind, folders};
use crate::mod_json::{Home, MOD_JSON};
use crate::tree::Node;
use crate::{Diagnostic, Result, Severity, Source, Warnings};

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct ModDef {
    name: String,
    depends_on: List<String>,
    optionally_depends_on: List<String>,
    conflicts_with: List<String>,
    manifest: List<Listing>,
    load_implicit_manifest: Option<bool>,
    remove_manifest_entries: List<Reference>,
    #[serde(rename = "DLL")]
    dll: Name,
    data_addendum_entries: List<Addendum>,
}

#[derive(Deserialize)]
struct Addendum {
    name: Name,
    path: Name,
}

/// One entry of a manifest.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Listing {
    r#type: Name,
    path: Reference,
    id: Name,
    #[serde(rename = "ShouldMergeJSON")]
    merges: Option<bool>,
}

pub(in crate::data) struct Mod {
    pub name: String,
    pub source: Source,
    def: ModDef,
}

impl Mod {
    pub(crate) fn folder(&self) -> &Path {
        folder_of(self.source.path())
    }

    pub(crate) fn is_cbtbe(&self) -> bool {
        Home::of_mod(&self.name).any(|home| home.owner == Owner::Cbtbe)
    }

    pub(crate) fn has_code(&self) -> bool {
        self.def.dll.get().is_some()
    }

    /// The files in which it adds to one of the game's lists, such as that of weapon categories.
    pub(crate) fn addenda(&self, list: &str) -> impl Iterator<Item = PathBuf> {
        let own = self.def.data_addendum_entries.iter().filter(move |it| it.name.is(list));
        own.filter_map(|it| folders::resolve(self.folder(), it.path.get()?))
    }

    /// The file that holds these keys of the mod. Some packs keep a choice of them in other folders,
    /// for an installer to copy, and then the first by name stands in.
    pub(crate) fn settings_file(&self, home: Home, warnings: &mut Warnings) -> Option<Source> {
        if home.file == MOD_JSON {
            return Some(self.source.clone());
        }
        let path = folders::resolve(self.folder(), home.file).or_else(|| {
            let beside = self
                .folder()
                .parent()?
                .read_dir()
                .ok()
                .filter(|_| home.owner == Owner::CustomAmmo)?;
            let folders = beside.flatten().map(|entry| entry.path());
            let found = folders.filter_map(|folder| folders::resolve(&folder, home.file)).min()?;
            let message =
                format!("`{}` has no {} of its own, so this one is played", self.name, home.file);
            warnings
                .push(Diagnostic::warning(message).with_severity(Severity::Note).in_file(&found));
            Some(found)
        })?;
        let source = Source::read(path).and_then(|source| Node::json(&source).map(|_| source));
        warnings.recover(source, "until then, the mod's own defaults hold")
    }

    /// Nothing if it is switched off.
    fn read(path: &Path, warnings: &mut Warnings) -> Result<Option<Self>> {
        let source = Source::read(path)?;
        let root = Node::json(&source)?;
        let switch = |root: &Node| root.get("Enabled").map_or(Ok(None), Node::read::<Option<bool>>);
        // Some versions of ModTek keep the in-game switch in a file of its own.
        let state = folders::resolve(folder_of(path), "modstate.json");
        let state = state.map_or(Ok(None), |path| switch(&Node::json(&Source::read(path)?)?));
        if warnings.recover(state, "until then, mod.json decides").flatten().or(switch(&root)?)
            == Some(false)
        {
            return Ok(None);
        }
        let def: ModDef = root.read_leniently(warnings)?;
        let message = "ModTek has not followed `RemoveManifestEntries` since 2.0, so this stays";
        warnings.extend(def.remove_manifest_entries.iter().map(|it| it.place.warning(message)));
        Ok(Some(Self { name: def.name.clone(), source, def }))
    }

    /// The files of its manifest, and then those under `StreamingAssets`.
    pub(crate) fn entries(&self, findings: &mut Findings) -> Vec<Entry> {
        const INSTEAD: &str = "until then, these files are not read";
        let (folder, manifest) = (self.folder(), &self.def.manifest);
        let paths =
            Vec::from_iter(manifest.iter().map(|it| folders::resolve(folder, &it.path.value)));
        let (mut entries, mut seen) = (Vec::new(), HashSet::new());
        for (listing, path) in manifest.iter().zip(&paths) {
            let kind = match listing.r#type.get().map(Kind::named) {
                Some(None) => continue,
                kind => kind.flatten(),
            };
            let Some(path) = path else {
                let message =
                    format!("the manifest lists `{}`, which is not there", listing.path.value);
                findings.unrelated.extend(kind.map(|_| listing.path.place.warning(message)));
                continue;
            };
            let patches = listing.merges.unwrap_or(kind.is_none());
            let layering = if patches { Layering::Patch } else { Layering::Replace };
            let id = listing.id.get().filter(|_| path.is_file());
            let mut files =
                findings.general.recover(folders::json_files(path), INSTEAD).unwrap_or_default();
            // A manifest may list a folder and also one inside it, which then says what its files are.
            for inner in paths.iter().flatten().filter(|it| *it != path && it.starts_with(path)) {
                files.retain(|file| !file.starts_with(inner));
            }
            for file in files {
                let kind = kind.or_else(|| Kind::of_path(file.strip_prefix(folder).ok()?));
                entries.push(Entry::file(kind, id, file, layering));
            }
        }
        if self.def.load_implicit_manifest != Some(false)
            && let Some(assets) = folders::resolve(folder, "StreamingAssets")
        {
            entries.extend(
                findings
                    .general
                    .recover(Entry::unlisted(&assets, Layering::Patch), INSTEAD)
                    .unwrap_or_default(),
            );
        }
        entries.retain(|entry| seen.insert((entry.kind, entry.path.clone())));
        entries
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new("."))
}

/// The enabled mods in load order. `earlier` are those of the folders before this one.
pub(in crate::data) fn load(
    mut files: Vec<PathBuf>,
    earlier: &[Mod],
    findings: &mut Findings,
) -> Result<Vec<Mod>> {
    files.sort();
    let (mut mods, mut names) = (Vec::new(), HashSet::new());
    for path in files {
        let warnings = &mut findings.general;
        match Mod::read(&path, warnings) {
            Ok(Some(twin)) if !names.insert(twin.name.to_lowercase()) => {
                let message = format!("a second mod is called `{}`, and is not loaded", twin.name);
                warnings.push(Diagnostic::warning(message).in_file(path));
            }
            Ok(found) => mods.extend(found),
            // Playing on with default settings would pass for the pack's.
            Err(error)
                if folder_of(&path).file_name().is_some_and(|name| {
                    Home::of_mod(&name.to_string_lossy()).any(Home::is_required)
                }) =>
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
        let Some(rival) = it.def.conflicts_with.iter().find(is_present) else { return true };
        let message = format!("`{}` conflicts with `{rival}`, and is not loaded", it.name);
        findings.general.push(Diagnostic::warning(message).in_file(it.source.path()));
        false
    });
    let needed = mods.iter().flat_map(|it| it.def.depends_on.iter());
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
        let names = it.def.depends_on.iter().chain(it.def.optionally_depends_on.iter());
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
