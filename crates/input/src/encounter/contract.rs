//! A scenario's `[contract]`: a build, its map, the chunks that are on, and who its spawners bring.

use std::path::{Path, PathBuf};

use lancesim_rules::encounter::{Kind, ObjectId, State};

use super::builder::{Builder, ObjectClass};
use super::declare::{Declared, NodeType};
use super::fields::Fields;
use super::files::{Files, file_name, is_json, json_files_under};
use super::map;
use crate::tree::{Dialect, Node};
use crate::{Diagnostic, Result, Source, Warnings};

pub(super) const COMMON: &str = "common.jsonc";

pub(super) struct Contract {
    table: Node,
    pub(super) build: Node,
    has_map: bool,
    /// The game's contract file.
    file: Option<Node>,
}

/// Reads a file that is named as a path from one of `folders`, or by its name alone within `tree`.
fn find(files: &Files, name: &Node, folders: [&Path; 2], tree: &Path) -> Result<Source> {
    let written = name.relative_path(name.text()?)?;
    let mut paths = folders.map(|folder| folder.join(&written)).to_vec();
    if !paths.iter().any(|path| path.is_file()) {
        let typed = written.to_string_lossy();
        let is_meant = |path: &PathBuf| {
            let names = [path.file_name(), path.file_stem()];
            names.into_iter().flatten().any(|name| name.eq_ignore_ascii_case(&*typed))
        };
        paths.extend(json_files_under(tree)?.into_iter().filter(is_meant));
    }
    files.read(&paths, name)
}

impl Contract {
    pub(super) fn load(
        scenario: &Node,
        files: &Files,
        warnings: &mut Warnings,
    ) -> Result<Option<Self>> {
        let Some(table) = scenario.get("contract") else { return Ok(None) };
        let fields = table.fields()?;
        fields.accept(&["build", "map", "file", "spawners", "chunks"]);
        fields.finish(warnings)?;
        let name = fields.need("build")?;
        let mut common = name.path()?;
        if !is_json(&common) {
            common.push(COMMON);
        }
        let common = files.read(&[common], name)?;
        let folder = common.path().parent().unwrap_or(Path::new(""));
        let contracts = folder.join("../../overrides/contracts");
        let map = fields.get("map").map(|map| find(files, map, [folder, map.folder()], folder));
        let file = fields.get("file").map(|it| find(files, it, [it.folder(), folder], &contracts));
        let (map, file) = (map.transpose()?, file.transpose()?);

        let mut build = Node::json_in(&common, Dialect::Build)?;
        if let Some(map) = &map {
            let map = Node::json_in(map, Dialect::Build)?;
            map::apply(&mut build, &map, warnings)?;
        }
        let file = file.map(|file| Node::json_in(&file, Dialect::Build)).transpose()?;
        Ok(Some(Self { table: table.clone(), build, has_map: map.is_some(), file }))
    }

    /// Applies the contract file's list of chunks, and then the scenario's.
    pub(super) fn switch_chunks(&self, declared: &[Declared], builder: &mut Builder) -> Result<()> {
        let mut starts: Vec<_> =
            builder.encounter.objects.iter().map(|it| Some(it.start)).collect();
        let mut controlled = Vec::new();
        for (index, chunk) in
            declared.iter().enumerate().filter(|(_, it)| it.sort == NodeType::Chunk)
        {
            if starts[index] == Some(State::ControlledByContract) {
                starts[index] = Some(State::Active);
            } else if !chunk.fields.flag("ControlledByContract", false)? {
                continue;
            }
            controlled.push(ObjectId(index));
        }
        let own_starts = starts.clone();
        if let Some(file) = &self.file {
            controlled.iter().for_each(|chunk| starts[chunk.0] = None);
            let file = file.fields()?;
            for entry in file.need("chunkList")?.each()? {
                let entry = entry.fields()?;
                let enabled = enabled_chunk(&entry, builder)?;
                if let Some(chunk) = enabled.filter(|chunk| controlled.contains(chunk)) {
                    starts[chunk.0] = Some(starting_state(&entry, builder)?);
                }
            }
        }
        let switches = self.table.fields()?.get("chunks");
        for switch in switches.map_or(Ok(&[][..]), Node::table)? {
            let chunk = builder.look_up(switch.name(), ObjectClass::Chunk, true);
            let ObjectId(index) = chunk.map_err(|error| error.at(&switch.place()))?;
            let is_on = switch.boolean()?;
            starts[index] = starts[index].or(own_starts[index]).filter(|_| is_on);
        }
        for (object, start) in builder.encounter.objects.iter_mut().zip(starts) {
            (object.start, object.disabled) = (start.unwrap_or(State::Finished), start.is_none());
        }
        Ok(())
    }

    /// Gives each of the build's spawners its lance.
    pub(super) fn assign_lances(&self, builder: &mut Builder) -> Result<()> {
        let fields = self.table.fields()?;
        let mut listed = vec![None; builder.entries.len()];
        for entry in fields.get("spawners").map_or(Ok(&[][..]), Node::table)? {
            let spawner = builder.look_up(entry.name(), ObjectClass::Spawner, true);
            let ObjectId(index) = spawner.map_err(|error| error.at(&entry.place()))?;
            if listed[index].replace(builder.lance(entry)?).is_some() {
                return Err(entry.error("this spawner is listed twice"));
            }
        }
        let mut unplaced = false;
        for (index, object) in builder.encounter.objects.iter_mut().enumerate() {
            let in_build = builder.entries[index].name.in_build();
            unplaced |= object.pose.is_none() && matches!(object.kind, Kind::Region { .. });
            let Kind::Spawner(spawner) = &mut object.kind else { continue };
            let usual = usize::from(spawner.team != builder.teams.player);
            spawner.lance = listed[index].unwrap_or(if in_build { usual } else { spawner.lance });
            if spawner.lance >= builder.lances.len() {
                let message = format!("there is no second lance for `{}` to bring", object.name);
                let help = "add a `[[lance]]` for the enemy, or list this one under `spawners`";
                return Err(fields.need("build")?.error(message).help(help));
            }
        }
        if unplaced && !self.has_map {
            let message = "with no `map`, this build's regions all lie in the middle of the field";
            let warning = Diagnostic::warning(message).at(&fields.need("build")?.place());
            builder
                .warnings
                .push(warning.help("name one of the files beside common.jsonc as `map`"));
        }
        Ok(())
    }
}

/// The chunk that an entry of `chunkList` switches on.
fn enabled_chunk(entry: &Fields, builder: &mut Builder) -> Result<Option<ObjectId>> {
    if !entry.flag("enableChunkFromContract", false)? {
        return Ok(None);
    }
    let guid = entry.need("encounterChunk")?.fields()?.need("EncounterObjectGuid")?;
    builder.object(guid, ObjectClass::Chunk)
}

/// Mission Control takes it from the list that, in the game's own contracts, names groups of chunks.
fn starting_state(entry: &Fields, builder: &mut Builder) -> Result<State> {
    let groups = entry.list("controlledByContractChunkGroupList")?;
    let is_not_group = |first: &&Node| !first.text().is_ok_and(|name| name.ends_with("ChunkGroup"));
    let Some(first) = groups.first().filter(is_not_group) else {
        return Ok(State::Active);
    };
    first.named().or_else(|fault| {
        builder.tolerate(first, fault, "the chunk starts `Active`").map(|()| State::Active)
    })
}

/// The map files of the build in a folder.
pub(super) fn maps_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = json_files_under(folder)?;
    files.retain(|path| !file_name(path).eq_ignore_ascii_case(COMMON));
    Ok(files)
}
