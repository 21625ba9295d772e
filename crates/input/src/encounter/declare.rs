//! The first pass over chunks and nodes: what each is, its names, and the state that it starts in.

use std::collections::HashMap;

use lancesim_rules::encounter::{Kind, MOST_OBJECTS, Object, ObjectId, State};

use super::builder::{Builder, Entry, ObjectClass};
use super::fields::Fields;
use super::objectives::{OBJECTIVE_TYPES, ObjectiveType};
use super::script::Script;
use crate::tree::Node;
use crate::{Diagnostic, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NodeType {
    Chunk,
    Spawner,
    /// The spawner of a `[[lance]]` that has no other, by its index.
    Lance(usize),
    Objective(ObjectiveType),
    Region,
    Boundary,
    Dialogue,
    Swap,
    CombatState,
    Bookkeeping,
}

impl NodeType {
    fn class(self) -> ObjectClass {
        match self {
            Self::Chunk => ObjectClass::Chunk,
            Self::Spawner | Self::Lance(_) => ObjectClass::Spawner,
            Self::Objective(_) => ObjectClass::Objective,
            Self::Region => ObjectClass::Region,
            Self::Dialogue => ObjectClass::Dialogue,
            _ => ObjectClass::Other,
        }
    }
}

const CHUNK_SUBTYPES: [&str; 7] = [
    "PlayerLance",
    "Lance",
    "DestroyWholeLance",
    "Container",
    "Dialogue",
    "Placement",
    "EncounterBoundary",
];

/// By `Type` and `SubType`, but for objectives and spawners.
const NODES: [(&str, &str, NodeType); 6] = [
    ("Region", "Normal", NodeType::Region),
    ("Region", "Boundary", NodeType::Boundary),
    ("Dialogue", "Simple", NodeType::Dialogue),
    ("SwapPlacement", "EncounterStructure", NodeType::Swap),
    ("CombatState", "DisablePilotDeath", NodeType::CombatState),
    ("ContractEdit", "SwapTeamFactions", NodeType::Bookkeeping),
];

/// An object whose properties are yet to be read.
pub(super) struct Declared<'a> {
    pub(super) sort: NodeType,
    pub(super) name: &'a Node,
    pub(super) fields: Fields<'a>,
    /// The index of its chunk.
    pub(super) chunk: Option<usize>,
}

impl<'a> Script<'a> {
    pub(super) fn add(
        &mut self,
        sort: NodeType,
        fields: Fields<'a>,
        chunk: Option<usize>,
    ) -> Result<()> {
        if self.objects.len() == MOST_OBJECTS {
            let message = format!("an encounter can have at most {MOST_OBJECTS} chunks and nodes");
            return Err(fields.value.error(message));
        }
        fields.accept(&["Type|type", "SubType"]);
        self.objects.push(Declared { sort, name: fields.need("Name|name")?, fields, chunk });
        Ok(())
    }

    pub(super) fn add_chunk(&mut self, value: &'a Node, builder: &mut Builder) -> Result<()> {
        let fields = value.fields()?;
        if let Some(subtype) = fields.get("SubType")
            && !CHUNK_SUBTYPES.iter().any(|name| subtype.spells(name))
        {
            builder.unknown_type::<()>(subtype, "chunk", &CHUNK_SUBTYPES, "it is a plain group")?;
        }
        let (children, chunk) = (fields.list("Children|children")?, self.objects.len());
        self.add(NodeType::Chunk, fields, None)?;
        // A scenario's chunk can also list objects by name, which is read once all have one.
        for child in children.iter().filter(|it| it.in_build() || it.as_str().is_none()) {
            self.add_node(child, Some(chunk), builder)?;
        }
        Ok(())
    }

    /// Outside a build, an objective's subtype can stand as its type, and others need no subtype.
    pub(super) fn add_node(
        &mut self,
        value: &'a Node,
        chunk: Option<usize>,
        builder: &mut Builder,
    ) -> Result<()> {
        let fields = value.fields()?;
        let subtype =
            if value.in_build() { Some(fields.need("SubType")?) } else { fields.get("SubType") };
        let kind = fields.need("Type|type")?;
        let fits = |name, subname| kind.spells(name) && subtype.is_none_or(|it| it.spells(subname));
        let objective_type = match subtype {
            Some(subtype) => subtype.find(&OBJECTIVE_TYPES).filter(|_| kind.spells("Objective")),
            None => kind.find(&OBJECTIVE_TYPES),
        };
        let sort = (kind.spells("Spawner").then_some(NodeType::Spawner))
            .or(objective_type.map(NodeType::Objective))
            .or(NODES.iter().find(|(name, subname, _)| fits(name, subname)).map(|node| node.2));
        if let Some(sort) = sort {
            return self.add(sort, fields, chunk);
        }
        let name = subtype.unwrap_or(kind).text()?;
        let full = subtype
            .map_or(Ok(name.to_owned()), |_| kind.text().map(|it| format!("{it}/{name}")))?;
        let known = OBJECTIVE_TYPES
            .map(|objective_type| objective_type.0)
            .into_iter()
            .chain(NODES.map(|node| node.1));
        let fault = Diagnostic::error(format!("unknown type `{full}`"));
        let fault = fault.suggest(name, known.filter(|&known| known != name));
        builder.tolerate(subtype.unwrap_or(kind), fault, "it is left out, as in the game")
    }
}

impl<'a> Builder<'a> {
    /// Gives each object its id, its names and its chunk.
    pub(super) fn register(&mut self, declared: &[Declared<'a>]) -> Result<()> {
        let key = |it: &Declared| it.name.text().map(|name| (it.sort.class(), name.to_lowercase()));
        let mut uses = HashMap::<_, usize>::new();
        for object in declared {
            let count = uses.entry(key(object)?).or_default();
            *count += 1;
            if *count > 1 && !object.name.in_build() && object.chunk.is_none() {
                let message = format!("another {} has this name", object.sort.class());
                return Err(object.name.error(message).help("rename one of them"));
            }
        }
        for object in declared {
            let (class, name) = (object.sort.class(), object.name.text()?);
            // Builds name most objectives alike, so their chunks tell them apart.
            let label = match object.chunk.filter(|_| key(object).is_ok_and(|key| uses[&key] > 1)) {
                Some(chunk) => format!("{}/{name}", self.encounter.objects[chunk].name),
                None => name.to_owned(),
            };
            let label = self.label(Some(class), &label);
            let guid = object.fields.get("Guid|guid").map(Node::text).transpose()?;
            let chunk = object.chunk.map(ObjectId);
            self.entries.push(Entry { class, name: object.name, guid, chunk });
            self.index_last(&label)?;
            self.encounter.objects.push(Object {
                name: label,
                start: starting_state(object)?,
                disabled: false,
                pose: None,
                kind: Kind::Inert,
            });
        }
        self.adopt_named_children(declared)
    }

    fn adopt_named_children(&mut self, declared: &[Declared<'a>]) -> Result<()> {
        for (chunk, object) in
            declared.iter().enumerate().filter(|(_, it)| it.sort == NodeType::Chunk)
        {
            let children = object.fields.list("Children|children")?;
            for child in children.iter().filter(|child| child.as_str().is_some()) {
                let Some(id) = self.object(child, ObjectClass::Other)? else { continue };
                let entry = &mut self.entries[id.0];
                if entry.class == ObjectClass::Chunk {
                    return Err(child.error("a chunk cannot hold another"));
                }
                if entry.chunk.replace(ObjectId(chunk)).is_some() {
                    return Err(child.error("this is already in a chunk"));
                }
            }
        }
        Ok(())
    }

    /// Makes each node wait for its chunk. To be called once the chunks' own states are final.
    pub(super) fn inherit_states(&mut self) {
        for (index, entry) in self.entries.iter().enumerate() {
            let Some(chunk) = entry.chunk else { continue };
            let Object { start, disabled, .. } = self.encounter[chunk];
            if start != State::Active {
                let node = &mut self.encounter.objects[index];
                (node.start, node.disabled) = (start, disabled);
            }
        }
    }
}

fn starting_state(object: &Declared) -> Result<State> {
    let fields = &object.fields;
    let given = match object.sort {
        NodeType::Chunk => fields.get("StartingStatus|starting_status"),
        _ => fields.get_own("StartingStatus|starting_status"),
    };
    let arrives = fields.get_own("Arrives|arrives").is_some();
    let late = fields.get_own("Late|late").map_or(Ok(false), Node::boolean)?;
    let usual = if late || arrives { State::Inactive } else { State::Active };
    given.map_or(Ok(usual), Node::named)
}
