//! Reads triggers and their conditionals.

use lancesim_rules::encounter::{
    Comparison, Condition, Message, ObjectId, Progress, ScriptId, State, Trigger,
};

use super::builder::{Builder, ObjectClass};
use super::fields::{Fields, choices_of};
use crate::tree::Node;
use crate::{Diagnostic, Result};

#[derive(Clone, Copy)]
pub(super) enum ConditionalType {
    AlwaysTrue,
    ObjectiveStatus,
    ObjectiveStatuses,
    MatchesState,
    DialogueMatches,
    WhoDied,
    SeeWhoIsAlive,
    UnitMatches,
    Round,
}

pub(super) const CONDITIONAL_TYPES: [(&str, ConditionalType); 9] = [
    ("AlwaysTrue", ConditionalType::AlwaysTrue),
    ("ObjectiveStatus", ConditionalType::ObjectiveStatus),
    ("ObjectiveStatuses", ConditionalType::ObjectiveStatuses),
    ("EncounterObjectMatchesState", ConditionalType::MatchesState),
    ("DialogueMatches", ConditionalType::DialogueMatches),
    ("WhoDied", ConditionalType::WhoDied),
    ("SeeWhoIsAlive", ConditionalType::SeeWhoIsAlive),
    ("UnitMatches", ConditionalType::UnitMatches),
    ("Round", ConditionalType::Round),
];

const OTHER_MESSAGE_NAMES: [(&str, Message); 2] =
    [("OnActorDestroyed", Message::UnitDestroyed), ("OnAmmoExploded", Message::AmmoExplosion)];

const OTHER_COMPARISON_NAMES: [(&str, Comparison); 4] = [
    ("Equal", Comparison::Equal),
    ("NotEqual", Comparison::NotEqual),
    ("LessThanOrEqual", Comparison::AtMost),
    ("GreaterThanOrEqual", Comparison::AtLeast),
];

fn comparison(fields: &Fields) -> Result<Comparison> {
    let value = fields.need("Operation|operation")?;
    value.find(&OTHER_COMPARISON_NAMES).map_or_else(|| value.named(), Ok)
}

fn test_named(kind: &Node) -> Option<ConditionalType> {
    let fits = |name: &str| kind.spells(name) || kind.spells(&format!("{name}Conditional"));
    CONDITIONAL_TYPES.iter().find(|(name, _)| fits(name)).map(|&(_, test)| test)
}

impl<'a> Builder<'a> {
    pub(super) fn trigger(&mut self, value: &'a Node) -> Result<()> {
        let fields = value.fields()?;
        let source = fields.need("Name|name")?;
        let name = source.text()?;
        let label = self.label(None, name);
        if label != name && !value.in_build() {
            return Err(source
                .error(format!("two triggers are named `{name}`"))
                .help("rename one"));
        }
        if let Some(kind) = fields.get("Type|type") {
            kind.one_of(&[("Generic", ())])?;
        }
        if value.in_build() && fields.get("Results").is_none() {
            let fault = Diagnostic::error(format!("`{name}` has no `Results`"));
            return self.tolerate(source, fault, "it is left out, as in the game");
        }
        // Its results come first, since a SkipIf among them must hear messages before it does.
        let script = self.results(Some(fields.need("Results|results")?), &label)?;
        self.listener(&fields, label, script, source)
    }

    /// Reads the half of a trigger that a SkipIf has too.
    pub(super) fn listener(
        &mut self,
        fields: &Fields<'a>,
        name: String,
        script: ScriptId,
        source: &'a Node,
    ) -> Result<()> {
        let on = self.message(fields.need("TriggerOn|on")?)?;
        let logic = fields.get("SucceedOn|succeed_on");
        let needs_any =
            logic.map_or(Ok(false), |it| it.one_of(&[("All", false), ("Any", true)]))?;
        let mut conditions = Vec::new();
        for conditional in fields.list("Conditionals|conditionals")? {
            conditions.extend(self.condition(conditional)?);
        }
        fields.finish(&mut self.warnings)?;
        let needs_any = needs_any && !conditions.is_empty();
        self.add_trigger(Trigger { name: Some(name), on, needs_any, conditions, script }, source)
    }

    pub(super) fn message(&mut self, value: &Node) -> Result<Option<Message>> {
        let (name, known) = (value.text()?, choices_of::<Message>());
        let fault = match value.find(&known).or_else(|| value.find(&OTHER_MESSAGE_NAMES)) {
            Some(Message::ChunkActivated) if value.in_build() => Diagnostic::error(format!(
                "Mission Control raises `{name}` for no chunk of a build"
            ))
            .help("use `OnEncounterStateChanged`"),
            Some(message) => return Ok(Some(message)),
            None => Diagnostic::error(format!("`{name}` is not a message that lancesim raises"))
                .suggest(name, known.iter().map(|(name, _)| name)),
        };
        self.tolerate(value, fault, "what waits for it can never fire").map(|()| None)
    }

    fn condition(&mut self, value: &'a Node) -> Result<Option<Condition>> {
        self.step(value)?;
        let fields = value.fields()?;
        fields.accept(&["Name|name"]);
        let kind = fields.need("Type|type")?;
        let Some(test) = test_named(kind) else {
            let then = "it is left out, so its trigger fires more easily";
            return self.unknown_type(kind, "conditional", &CONDITIONAL_TYPES.map(|it| it.0), then);
        };
        let condition = self.test(test, &fields)?;
        fields.finish(&mut self.warnings)?;
        Ok(Some(condition.unwrap_or(Condition::Never)))
    }

    /// None if it names something that does not exist.
    fn test(&mut self, test: ConditionalType, fields: &Fields<'a>) -> Result<Option<Condition>> {
        let count = |key| fields.need(key)?.whole(0..=1_000_000).map(|count| count as u32);
        Ok(match test {
            ConditionalType::AlwaysTrue => Some(Condition::Always),
            ConditionalType::ObjectiveStatus => {
                self.progress(fields)?.map(|(id, progress)| Condition::Objective(id, progress))
            }
            ConditionalType::ObjectiveStatuses => self.statuses(fields)?,
            ConditionalType::MatchesState => {
                let object = self.object(fields.need("Guid|target")?, ObjectClass::Other)?;
                let state = fields.need("Status|status")?.named()?;
                let object = object.filter(|_| state != State::Nothing);
                object.map(|object| Condition::StateChange(object, state))
            }
            ConditionalType::DialogueMatches => {
                let dialogue = fields.need("DialogueGuid|dialogue")?;
                self.object(dialogue, ObjectClass::Dialogue)?.map(Condition::Dialogue)
            }
            ConditionalType::WhoDied => {
                Some(Condition::Died(self.selector(Some(fields.need("KilledUnitTags|tags")?))?))
            }
            ConditionalType::UnitMatches => {
                Some(Condition::Unit(self.selector(Some(fields.need("UnitTags|tags")?))?))
            }
            ConditionalType::SeeWhoIsAlive => {
                let tags = self.selector(Some(fields.need("UnitTags|tags")?))?;
                Some(Condition::Alive(tags, comparison(fields)?, count("NumberAlive|count")?))
            }
            ConditionalType::Round => {
                Some(Condition::Round(comparison(fields)?, count("Round|round")?))
            }
        })
    }

    fn progress(&mut self, fields: &Fields) -> Result<Option<(ObjectId, Progress)>> {
        let objective = self.object(fields.need("Guid|objective")?, ObjectClass::Objective)?;
        let progress = fields.need("Status|status")?.named()?;
        Ok(objective.map(|objective| (objective, progress)))
    }

    fn statuses(&mut self, fields: &Fields<'a>) -> Result<Option<Condition>> {
        fields.accept(&["NotInContractObjectivesAreSuccesses"]);
        let (mut entries, mut all_exist) = (Vec::<(ObjectId, Progress)>::new(), true);
        for entry in fields.need("Statuses|statuses")?.each()? {
            let entry = entry.fields()?;
            entry.accept(&["Name|name"]);
            match self.progress(&entry)? {
                Some((id, _)) if entries.iter().any(|&(earlier, _)| earlier == id) => {
                    let message = format!("`{}` is listed twice", self.encounter[id].name);
                    return Err(entry.value.error(message).help("the game refuses that; keep one"));
                }
                Some(found) => entries.push(found),
                None => all_exist = false,
            }
            entry.finish(&mut self.warnings)?;
        }
        entries.retain(|&(objective, _)| !self.encounter[objective].disabled);
        Ok(all_exist.then_some(Condition::ObjectivesHaveBeen(entries)))
    }
}
