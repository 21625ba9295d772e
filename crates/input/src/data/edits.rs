//! What differs between the files of two versions of a pack, value by value.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::GameData;
use super::library::{Library, Stack};
use crate::tree::Node;
use crate::{Result, Source, walk};

/// What tells an item of a list from its neighbours, wherever it stands.
const ITEM_NAMES: [&str; 6] =
    ["statisticData.statName", "ComponentDefID", "Location", "Id", "Name", "Description.Id"];

/// A file that one version has and the other lacks, or has otherwise.
#[derive(Clone, Debug)]
pub struct ChangedFile {
    /// Its path within its folder, with forward slashes.
    pub name: String,
    /// Where it is before the change, and after.
    paths: [Option<PathBuf>; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// Such as `Locations[Head].AssignedArmor`.
    pub key: String,
    /// Before and after. None where there is no such value.
    pub values: [Option<String>; 2],
}

/// The edits to one definition, or to a file that holds none.
#[derive(Clone, Debug)]
pub struct FileEdits {
    pub file: String,
    /// The id of the definition.
    pub id: Option<String>,
    /// The definition is of a unit, or of something that units are built from.
    pub is_of_units: bool,
    pub edits: Vec<Edit>,
}

impl ChangedFile {
    /// Those of a folder that can bear on a fight: its data and its mods' code.
    pub fn candidates(folder: &Path) -> Result<Vec<PathBuf>> {
        walk::files(folder, usize::MAX, |path| {
            path.extension()
                .is_some_and(|it| ["json", "dll"].iter().any(|end| it.eq_ignore_ascii_case(end)))
        })
    }

    /// Those that differ between two folders. With no `old` one, every file is new.
    pub fn between(old: Option<&Path>, new: &Path) -> Result<Vec<Self>> {
        let mut files = BTreeMap::<String, [Option<PathBuf>; 2]>::new();
        for (side, folder) in [old, Some(new)].into_iter().enumerate() {
            let Some(folder) = folder else { continue };
            for path in Self::candidates(folder)? {
                let within = path.strip_prefix(folder).unwrap_or(&path).iter();
                let name = Vec::from_iter(within.map(|part| part.to_string_lossy())).join("/");
                files.entry(name).or_default()[side] = Some(path);
            }
        }
        let bytes = |path: &Option<PathBuf>| std::fs::read(path.as_ref()?).ok();
        let changed = files.into_iter().filter(|(_, [old, new])| bytes(old) != bytes(new));
        Ok(changed.map(|(name, paths)| Self { name, paths }).collect())
    }

    /// Of a file that holds no definition. A mod's settings in a patch replace those in the `data`.
    fn own_edits(&self, data: Option<&GameData>) -> Vec<Edit> {
        let [mut old, new] = self.paths.each_ref().map(Option::as_deref);
        let last_two =
            |path: &Path| Vec::from_iter(path.iter().rev().take(2).map(OsStr::to_ascii_lowercase));
        let in_force = data.iter().flat_map(|it| &it.mod_files).map(|it| it.1.path());
        old = old.or(in_force.rev().find(|path| Some(last_two(path)) == new.map(last_two)));
        match [old, new].map(|path| path.map(|it| Node::json(&Source::read(it)?)).transpose()) {
            [Ok(old), Ok(new)] => edits([old, new]),
            _ => {
                let values = [old.map(|_| "old".to_owned()), new.map(|_| "new".to_owned())];
                vec![Edit { key: "the whole file".to_owned(), values }]
            }
        }
    }
}

impl FileEdits {
    /// A definition is compared as all its files make it, so a patch shows what it really changes.
    pub(crate) fn all(files: &[ChangedFile], data: [Option<&GameData>; 2]) -> Vec<Self> {
        let (built_in, mut stacks) = (Library::new(), HashMap::<&Path, Vec<&Stack>>::new());
        for stack in data.iter().flatten().flat_map(|it| it.library.stacks()) {
            stack.files().for_each(|file| stacks.entry(file).or_default().push(stack));
        }
        let (mut all, mut seen) = (Vec::new(), BTreeSet::new());
        for file @ ChangedFile { name, paths } in files {
            let own = paths.iter().flatten().filter_map(|path| stacks.get(path.as_path()));
            let own = Vec::from_iter(own.flatten());
            if own.is_empty() {
                let edits = file.own_edits(data[0]);
                all.push(Self { file: name.clone(), id: None, is_of_units: false, edits });
            }
            for Stack { id, kind, .. } in own {
                let read = |data: Option<&GameData>| {
                    let library = data.map_or(&built_in, |it| &it.library);
                    library.get(id, *kind)?.read(|root, _| Ok(root.clone())).0.ok()
                };
                all.extend(seen.insert((id.to_lowercase(), kind.family())).then(|| Self {
                    file: name.clone(),
                    id: Some(id.clone()),
                    is_of_units: kind.is_of_units(),
                    edits: edits(data.map(read)),
                }));
            }
        }
        all
    }
}

fn edits(trees: [Option<Node>; 2]) -> Vec<Edit> {
    let [old, new] = trees.map(|tree| {
        let mut values = BTreeMap::new();
        tree.iter().for_each(|root| flatten(root, "", &mut values));
        values
    });
    let keys = BTreeSet::from_iter(old.keys().chain(new.keys()));
    let edit = |key: &String| Edit {
        key: key.clone(),
        values: [&old, &new].map(|it| it.get(key).cloned()),
    };
    keys.into_iter().map(edit).filter(|edit| edit.values[0] != edit.values[1]).collect()
}

fn flatten(node: &Node, path: &str, values: &mut BTreeMap<String, String>) {
    if node.is_object() {
        for member in node.members() {
            flatten(member, format!("{path}.{}", member.name()).trim_start_matches('.'), values);
        }
    } else if node.is_array() {
        let mut counts = HashMap::<String, usize>::new();
        for (index, item) in node.items().iter().enumerate() {
            let name =
                item.as_str().or_else(|| ITEM_NAMES.iter().find_map(|it| item.at(it)?.as_str()));
            let name = name.map_or(index.to_string(), str::to_owned);
            let path = match *counts.entry(name.clone()).and_modify(|it| *it += 1).or_insert(1) {
                1 => format!("{path}[{name}]"),
                count => format!("{path}[{name} #{count}]"),
            };
            match item.as_str() {
                Some(_) => _ = values.insert(path, "listed".to_owned()),
                None => flatten(item, &path, values),
            }
        }
    } else {
        let number = node.as_f64().map(|number| number.to_string());
        values.insert(path.to_owned(), number.unwrap_or_else(|| node.to_string()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_go_by_name_and_numbers_by_value() {
        let tree = |text| Node::json(&Source::from_text("a.json", text)).ok();
        let old =
            r#"{"Tons": 5.0, "Tags": ["a", "b"], "Parts": [{"Id": "x", "n": 1}, {"Id": "y"}]}"#;
        let new = r#"{"Tons": 5, "Tags": ["b"], "Parts": [{"Id": "y"}, {"Id": "x", "n": 2}]}"#;
        let edit = |key: &str, values: [Option<&str>; 2]| Edit {
            key: key.into(),
            values: values.map(|it| it.map(String::from)),
        };
        let expected =
            [edit("Parts[x].n", [Some("1"), Some("2")]), edit("Tags[a]", [Some("listed"), None])];
        assert_eq!(edits([tree(old), tree(new)]), expected);
    }
}
