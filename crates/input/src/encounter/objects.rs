//! The second pass over chunks and nodes: their properties.

use lancesim_rules::encounter::{
    Action, Condition, Delay, Kind, Message, ObjectId, Offset, Order, Pose, Spawner, State,
};
use lancesim_rules::{Metres, limits};

use super::builder::{Builder, ObjectClass};
use super::declare::{Declared, NodeType};
use super::fields::Fields;
use crate::tree::Node;
use crate::{Diagnostic, Result};

/// The game plays the dialogue that has this GUID when a mission starts.
const OPENING_DIALOGUE: &str = "73df8d9c-a274-48fd-98c9-2bd0d7860e83";
const DEFAULT_RADIUS: f64 = 70.0;
const DEFAULT_BOUNDARY: f64 = 800.0;
/// Between units that have no spawn point of their own, as in a plain duel.
const SPACING: f64 = 40.0;

/// A position or rotation as the game writes it, where y is up.
struct Vector {
    x: f64,
    y: f64,
    z: f64,
    is_world: bool,
}

fn vector(value: &Node) -> Result<Vector> {
    let outer = value.fields()?;
    let is_world = outer.get("Type").map(|it| it.one_of(&[("World", true), ("Local", false)]));
    let inner = outer.get("Value").unwrap_or(value).fields()?;
    let axis = |axis: &Node| axis.number(-limits::METRES..=limits::METRES);
    Ok(Vector {
        x: axis(inner.need("x")?)?,
        y: inner.get("y").map_or(Ok(0.0), axis)?,
        z: axis(inner.need("z")?)?,
        is_world: is_world.transpose()?.unwrap_or(false),
    })
}

fn length(value: Option<&Node>) -> Result<Option<f64>> {
    value.map(|value| value.number(1.0..=limits::METRES)).transpose()
}

impl<'a> Builder<'a> {
    /// Takes the field from the first boundary. Every other position depends on its middle.
    pub(super) fn boundary(&mut self, declared: &[Declared<'a>]) -> Result<()> {
        let mut boundaries = declared.iter().filter(|object| object.sort == NodeType::Boundary);
        let Some(Declared { fields, .. }) = boundaries.next() else { return Ok(()) };
        let size = [length(fields.get("Width|width"))?, length(fields.get("Length|length"))?];
        let position = fields.get("Position").map(vector).transpose()?;
        if size != [None; 2] || position.is_some() {
            self.encounter.bounds = Some(size.map(|side| Metres(side.unwrap_or(DEFAULT_BOUNDARY))));
        }
        self.middle = position.map_or(Offset::default(), |at| Offset { x: at.x, y: at.z });
        boundaries.try_for_each(|other| {
            let fault = Diagnostic::error("there is more than one boundary");
            self.tolerate(other.name, fault, "the first is the field")
        })
    }

    pub(super) fn define(&mut self, id: ObjectId, object: &Declared<'a>) -> Result<()> {
        let fields = &object.fields;
        let pose = self.pose(fields)?;
        let kind = match object.sort {
            NodeType::Chunk => self.chunk(id, fields)?,
            NodeType::Spawner | NodeType::Lance(_) => Kind::Spawner(self.spawner(object, pose)?),
            NodeType::Objective(objective_type) => {
                Kind::Objective(self.objective(objective_type, fields)?)
            }
            NodeType::Region => {
                fields.accept(&["ObjectiveGuid", "RegionDefId"]);
                fields.accept(&["ShowHexWhenActive", "AlwaysShowRegionWhenActive"]);
                let radius = length(fields.get("Radius|radius"))?.unwrap_or(DEFAULT_RADIUS);
                Kind::Region { radius: Metres(radius) }
            }
            NodeType::Dialogue => self.dialogue_node(id, object)?,
            NodeType::Swap => {
                let first = self.object(fields.need("TargetGuid1")?, ObjectClass::Other)?;
                let second = self.object(fields.need("TargetGuid2")?, ObjectClass::Other)?;
                first.zip(second).map_or(Kind::Inert, |pair| Kind::Swap(pair.into()))
            }
            NodeType::CombatState if fields.flag("DisableInjuries", false)? => {
                Kind::DisableInjuries
            }
            NodeType::CombatState | NodeType::Boundary | NodeType::Bookkeeping => {
                fields.accept(&["TeamGuid1", "TeamGuid2", "Width", "Length"]);
                Kind::Inert
            }
        };
        let defined = &mut self.encounter.objects[id.0];
        (defined.pose, defined.kind) = (pose, kind);
        if let Some(round) = fields.get_own("Arrives|arrives") {
            self.arrival(id, round)?;
        }
        match object.sort {
            // The scenario's reader knows the other keys of a lance.
            NodeType::Lance(_) => Ok(()),
            _ => fields.finish(&mut self.warnings),
        }
    }

    fn pose(&self, fields: &Fields) -> Result<Option<Pose>> {
        let rotation = fields.get("Rotation").map(vector).transpose()?;
        let Some(position) = fields.get("Position|position") else { return Ok(None) };
        let at = match position.each().ok().filter(|_| !position.is_object()) {
            Some([x, y]) if !position.in_build() => {
                let axis = |axis: &Node| axis.number(-limits::METRES..=limits::METRES);
                Offset { x: axis(x)?, y: axis(y)? }
            }
            Some(_) if !position.in_build() => {
                return Err(position.must_be("`[x, y]`, in metres from the field's middle"));
            }
            _ => vector(position).map(|at| Offset { x: at.x, y: at.z }.minus(self.middle))?,
        };
        Ok(Some(match rotation {
            Some(rotation) => Pose::turned(at, rotation.y),
            None if position.in_build() => Pose::turned(at, 0.0),
            None => Pose::facing_middle(at),
        }))
    }

    fn arrival(&mut self, id: ObjectId, round: &'a Node) -> Result<()> {
        let rounds = Some(round.whole(1..=limits::ROUNDS as i32)? as u32);
        let then = self.script(vec![Action::SetState(id, State::Active)]);
        let if_skipped = self.script(Vec::new());
        let delay = self.add_delay(Delay { brief: false, rounds, phases: None, then, if_skipped });
        let at_start = (Some(Message::BeforeSceneManipulation), Condition::Always);
        self.imply(at_start, Action::StartDelay(delay), round)
    }

    fn chunk(&mut self, id: ObjectId, fields: &Fields<'a>) -> Result<Kind> {
        fields.accept(&["ControlledByContract"]);
        if let Some(list) = fields.get("ConflictsWith|conflicts_with") {
            let demote = Action::Demote(self.objects(list, ObjectClass::Chunk)?);
            let woken = (Some(Message::StateChanged), Condition::StateChange(id, State::Active));
            self.imply(woken, demote, list)?;
        }
        let mut actions = Vec::new();
        for activator in fields.list("OnActiveExecute|on_active_execute")? {
            actions.extend(self.activator(&activator.fields()?)?);
        }
        let children = self.encounter.ids().filter(|child| self.entries[child.0].chunk == Some(id));
        Ok(Kind::Chunk { children: children.collect(), on_active: self.script(actions) })
    }

    fn activator(&mut self, fields: &Fields) -> Result<Option<Action>> {
        let kind = fields.need("Type|type")?;
        let action = if kind.spells("Dialogue") {
            let dialogue =
                self.object(fields.need("EncounterGuid|dialogue")?, ObjectClass::Dialogue)?;
            dialogue.map(Action::PlayDialogue)
        } else if kind.spells("SetChunkStateAtRandom") {
            let state = fields.get("Status|status").map_or(Ok(State::Active), Node::named)?;
            Some(self.set_one_of(fields.need("ChunkGuids|targets")?, state, false)?)
        } else {
            let known = ["Dialogue", "SetChunkStateAtRandom"];
            return self.unknown_type(kind, "activator", &known, "it is left out");
        };
        fields.finish(&mut self.warnings).map(|()| action)
    }

    fn dialogue_node(&mut self, id: ObjectId, object: &Declared<'a>) -> Result<Kind> {
        let on = match object.fields.get("Trigger|on") {
            Some(message) => self.message(message)?,
            None => (self.entries[id.0].guid == Some(OPENING_DIALOGUE))
                .then_some(Message::EncounterIntroComplete),
        };
        if on.is_some() {
            let heard = (on, Condition::InState(id, State::Active));
            self.imply(heard, Action::PlayDialogue(id), object.name)?;
        }
        Ok(Kind::Dialogue { only_once: object.fields.flag("ShowOnlyOnce", false)? })
    }

    /// The spawners of a build are given their lances later.
    fn spawner(&mut self, object: &Declared<'a>, pose: Option<Pose>) -> Result<Spawner> {
        let fields = &object.fields;
        fields.accept(&["SpawnType", "AlertLanceOnSpawn", "DefaultDetectionRange", "MountOn"]);
        fields.accept(&["SpawnPointRotations", "PreciseSpawnPoints"]);
        let lance = match object.sort {
            NodeType::Lance(index) => Some(index),
            _ if fields.value.in_build() => None,
            _ => Some(self.lance(fields.need("Lance|lance")?)?),
        };
        let own = lance.and_then(|lance| self.lances.get(lance));
        let team = match (own, fields.get("Team|team")) {
            (Some(lance), team) if team.is_none() || object.sort != NodeType::Spawner => lance.team,
            (None, None) if self.is_fragment => self.teams.player,
            _ => self.teams.find(fields.need("Team|team")?)?,
        };
        let guids = match lance {
            Some(_) => fields.get("SpawnPointGuids"),
            None => Some(fields.need("SpawnPointGuids")?),
        };
        let points = self.points(fields, guids, own.map_or(0, |it| it.roster.size()), pose)?;
        let mut orders = Vec::new();
        for order in fields.list("AI|orders")? {
            orders.extend(self.order(&order.fields()?)?);
        }
        if fields.value.in_build() && team == self.teams.player {
            orders.clear();
        }
        let mut tags = self.tags(fields.get("Tags|tags"))?;
        if !fields.value.in_build() {
            let names = [Some(object.name.text()?), own.map(|lance| lance.name.as_str())];
            for name in names.into_iter().flatten() {
                tags = tags | self.tag(name, object.name)?;
            }
        }
        Ok(Spawner { lance: lance.unwrap_or_default(), team, points, tags, orders })
    }

    /// A lance of the scenario, by name.
    pub(super) fn lance(&self, value: &Node) -> Result<usize> {
        let (name, names) = (value.text()?, self.lances.iter().map(|lance| &lance.name));
        let found = names.clone().position(|known| known.eq_ignore_ascii_case(name));
        found.or(self.is_fragment.then_some(0)).ok_or_else(|| {
            value.error(format!("the scenario has no lance `{name}`")).suggest(name, names)
        })
    }

    fn points(
        &self,
        fields: &Fields,
        guids: Option<&Node>,
        units: usize,
        pose: Option<Pose>,
    ) -> Result<Vec<Offset>> {
        let listed = guids.map(Node::each).transpose()?;
        let count = listed.map_or(units, <[_]>::len);
        if let Some(guids) = guids.filter(|_| count > limits::UNITS) {
            return Err(guids.error(format!("there can be at most {} units", limits::UNITS)));
        }
        let in_line =
            |slot| Offset { x: SPACING * (slot as f64 - (count as f64 - 1.0) / 2.0), y: 0.0 };
        let mut points: Vec<_> = (0..count).map(in_line).collect();
        let given = fields.get("SpawnPointPositions").map_or(Ok(&[][..]), Node::table)?;
        for (point, guid) in points.iter_mut().zip(listed.unwrap_or_default()) {
            let guid = guid.text()?;
            let Some(position) = given.iter().rfind(|it| it.name() == guid) else { continue };
            let Vector { x, z, is_world, .. } = vector(position)?;
            *point = match pose.filter(|_| is_world) {
                Some(pose) => pose.to_local(Offset { x, y: z }.minus(self.middle)),
                None => Offset { x, y: z },
            };
        }
        Ok(points)
    }

    fn order(&mut self, fields: &Fields<'a>) -> Result<Option<Order>> {
        let kind = fields.need("Type|type")?;
        let order = if kind.spells("StayInsideRegion") {
            self.object(fields.need("RegionGuid|region")?, ObjectClass::Region)?
                .map(Order::StayInside)
        } else if kind.spells("PrioritiseTaggedUnit") {
            let priority = fields.get("Priority|priority");
            Some(Order::Prioritise {
                tags: self.selector(Some(fields.need("Tags|tags")?))?,
                must_match_all: fields.flag("MustMatchAll|must_match_all", false)?,
                priority: priority.map_or(Ok(1), |it| it.whole(-1_000_000..=1_000_000))?,
            })
        } else if kind.spells("MagicKnowledgeByTag") {
            // Everyone sees everyone already.
            return Ok(None);
        } else {
            let known = ["StayInsideRegion", "PrioritiseTaggedUnit", "MagicKnowledgeByTag"];
            return self.unknown_type(kind, "order", &known, "it is left out");
        };
        fields.finish(&mut self.warnings).map(|()| order)
    }
}
