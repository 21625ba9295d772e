//! Gathers an encounter's objects and triggers from wherever they are written.

use lancesim_rules::encounter::ObjectId;

use super::LANCE_FIELDS;
use super::builder::Builder;
use super::declare::{Declared, NodeType};
use super::fields::{Fields, Key};
use crate::Result;
use crate::tree::Node;

/// Lists whose items need not say what they are.
const LISTS: [(Key, NodeType); 3] = [
    ("Spawners|spawner", NodeType::Spawner),
    ("Regions|region", NodeType::Region),
    ("Dialogues|dialogue", NodeType::Dialogue),
];

#[derive(Default)]
pub(super) struct Script<'a> {
    /// In the order of their ids.
    pub(super) objects: Vec<Declared<'a>>,
    triggers: Vec<&'a Node>,
}

impl<'a> Script<'a> {
    /// A build's `common.jsonc`, with its map applied.
    pub(super) fn add_build(&mut self, build: &'a Node, builder: &mut Builder) -> Result<()> {
        let build = build.fields()?;
        build.need("Key")?.text()?;
        for chunk in build.list("Chunks")? {
            self.add_chunk(chunk, builder)?;
        }
        self.triggers.extend(build.list("Triggers")?);
        build.finish(&mut builder.warnings)
    }

    /// The lists of a scenario, or of a JSON file that is laid out like one.
    pub(super) fn add_lists(&mut self, root: &Fields<'a>, builder: &mut Builder) -> Result<()> {
        for chunk in root.list("Chunks|chunk")? {
            self.add_chunk(chunk, builder)?;
        }
        for (key, sort) in LISTS {
            for item in root.list(key)? {
                self.add(sort, item.fields()?, None)?;
            }
        }
        for objective in root.list("Objectives|objective")? {
            self.add_node(objective, None, builder)?;
        }
        self.triggers.extend(root.list("Triggers|trigger")?);
        Ok(())
    }

    /// One trigger, a list of them, or a block of lists.
    pub(super) fn add_file(&mut self, file: &'a Node, builder: &mut Builder) -> Result<()> {
        let is_trigger = ["TriggerOn", "Results"].iter().any(|key| file.get(key).is_some());
        if is_trigger || file.is_array() {
            self.triggers.extend(file.each()?);
            return Ok(());
        }
        let root = file.fields()?;
        root.accept(&["Key", "Metadata"]);
        self.add_lists(&root, builder)?;
        root.finish(&mut builder.warnings)
    }

    /// Gives a spawner to each lance that has none, unless a contract is to bring it in.
    pub(super) fn add_lances(
        &mut self,
        tables: &'a [Node],
        has_contract: bool,
        builder: &Builder,
    ) -> Result<()> {
        let mut spawned = vec![has_contract; builder.lances.len()];
        for spawner in self.objects.iter().filter(|object| object.sort == NodeType::Spawner) {
            if !spawner.fields.value.in_build() {
                spawned[builder.lance(spawner.fields.need("Lance|lance")?)?] = true;
            }
        }
        for (index, table) in tables.iter().enumerate() {
            let fields = table.fields()?;
            if !spawned[index] {
                self.add(NodeType::Lance(index), fields, None)?;
            } else if let Some(value) = LANCE_FIELDS.iter().find_map(|key| fields.get(key)) {
                let message =
                    format!("`{}` has no effect, as spawners bring this lance", value.name());
                return Err(value.error(message).help("give it to a `[[spawner]]` instead"));
            }
        }
        Ok(())
    }

    /// Reads every property. The objects must have been registered.
    pub(super) fn define(&self, builder: &mut Builder<'a>) -> Result<()> {
        builder.inherit_states();
        builder.boundary(&self.objects)?;
        for (index, object) in self.objects.iter().enumerate() {
            builder.define(ObjectId(index), object)?;
        }
        self.triggers.iter().try_for_each(|&trigger| builder.trigger(trigger))?;
        builder.teams.write_to(&mut builder.encounter);
        Ok(())
    }
}
