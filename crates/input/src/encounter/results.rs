//! Reads what triggers do.

use lancesim_rules::encounter::{Action, Delay, DelayId, ObjectId, ScriptId, State, Status};
use lancesim_rules::limits;

use super::builder::{Builder, Class};
use super::fields::{Fields, Key};
use super::teams::Role;
use crate::tree::Node;
use crate::{Diagnostic, Result};

#[derive(Clone, Copy)]
pub(super) enum Verb {
    SetStatus,
    SetStatusAtRandom,
    AtRandom,
    Delay,
    CompleteObjective,
    IgnoreChunks,
    SetLanceTeam,
    SetTeamByTag,
    SetPips,
    AddPips,
    SetPhase,
    Dialogue,
    Execute,
    TagBuildings,
    Retreat,
    /// Has no bearing on a fight. The key, if any, names an object.
    Presentation(Option<Key>),
}

pub(super) const VERBS: [(&str, Verb); 24] = [
    ("SetStatus", Verb::SetStatus),
    ("SetState", Verb::SetStatus),
    ("SetStatusAtRandom", Verb::SetStatusAtRandom),
    ("SetStateAtRandom", Verb::SetStatusAtRandom),
    ("TriggerResultAtRandom", Verb::AtRandom),
    ("Delay", Verb::Delay),
    ("CompleteObjective", Verb::CompleteObjective),
    ("IgnoreChunks", Verb::IgnoreChunks),
    ("SetTeamByLanceSpawnerGuid", Verb::SetLanceTeam),
    ("SetTeamByTag", Verb::SetTeamByTag),
    ("SetUnitEvasionTicksByTag", Verb::SetPips),
    ("SetLanceEvasionTicksByTag", Verb::SetPips),
    ("ModifyUnitEvasionTicksByTag", Verb::AddPips),
    ("ModifyLanceEvasionTicksByTag", Verb::AddPips),
    ("SetTemporaryUnitPhaseInitiativeByTag", Verb::SetPhase),
    ("Dialogue", Verb::Dialogue),
    ("ExecuteGameLogic", Verb::Execute),
    ("TagUnitsInRegion", Verb::TagBuildings),
    ("SetUnitsInRegionToBeTaggedObjectiveTargets", Verb::TagBuildings),
    ("EndCombatRetreat", Verb::Retreat),
    ("SetIsObjectiveTargetByTag", Verb::Presentation(None)),
    ("DestroyBuildingsAtLanceSpawns", Verb::Presentation(Some("LanceSpawnerGuid|lance"))),
    ("CameraFocus", Verb::Presentation(Some("EncounterGuid|target"))),
    ("CameraShake", Verb::Presentation(None)),
];

/// `Status` wins over the older `State`.
fn state(fields: &Fields) -> Result<State> {
    let given = fields.get("Status|status").or(fields.get("State|state"));
    given.map_or(Ok(State::Active), Node::named)
}

impl<'a> Builder<'a> {
    /// `owner` is the name of the trigger that they belong to.
    pub(super) fn results(&mut self, list: Option<&'a Node>, owner: &str) -> Result<ScriptId> {
        let mut actions = Vec::new();
        for result in list.map_or(Ok(&[][..]), Node::each)? {
            actions.extend(self.result(result, owner)?);
        }
        Ok(self.script(actions))
    }

    fn result(&mut self, value: &'a Node, owner: &str) -> Result<Option<Action>> {
        self.step(value)?;
        let fields = value.fields()?;
        fields.accept(&["Name|name"]);
        let kind = fields.need("Type|type")?;
        let Some(verb) = kind.find(&VERBS) else {
            let name = kind.text()?;
            let fault = Diagnostic::error(format!("unknown type of result `{name}`"))
                .suggest(name, VERBS.map(|(name, _)| name));
            return self.tolerate(kind, fault, "it is left out").map(|()| None);
        };
        let action = self.action(verb, &fields, owner)?;
        if !matches!(verb, Verb::Presentation(_)) {
            fields.finish(&mut self.warnings)?;
        }
        Ok(Some(action.unwrap_or(Action::Nothing)))
    }

    /// None if it does nothing, or names something that does not exist.
    fn action(&mut self, verb: Verb, fields: &Fields<'a>, owner: &str) -> Result<Option<Action>> {
        Ok(match verb {
            Verb::SetStatus => {
                let object = self.object(fields.need("EncounterGuid|target")?, Class::Other)?;
                let state = state(fields)?;
                object.map(|object| Action::SetState(object, state))
            }
            Verb::SetStatusAtRandom => {
                let targets = fields.need("EncounterGuids|targets")?;
                Some(self.set_one_of(targets, state(fields)?, true)?)
            }
            Verb::AtRandom => {
                Some(Action::OneOf(self.results(Some(fields.need("Results|results")?), owner)?))
            }
            Verb::Delay => Some(Action::StartDelay(self.delay(fields, owner)?)),
            Verb::CompleteObjective => {
                let outcomes = [("Succeed", Status::Succeeded), ("Failed", Status::Failed)];
                let status = fields.get("CompletionType|completion");
                let status = status.map_or(Ok(Status::Succeeded), |it| it.one_of(&outcomes))?;
                let objective = fields.need("ObjectiveGuid|objective")?;
                self.object(objective, Class::Objective)?.map(|id| Action::Settle(id, status))
            }
            Verb::IgnoreChunks => Some(Action::Ignore(
                self.objects(fields.need("EncounterGuids|targets")?, Class::Chunk)?,
            )),
            Verb::SetLanceTeam => {
                fields.accept(&["AlertLance"]);
                let team = self.teams.find(fields.need("Team|team")?)?;
                let add = self.tags(fields.get("ApplyTags|apply_tags"))?;
                let spawner =
                    self.object(fields.need("LanceSpawnerGuid|lance")?, Class::Spawner)?;
                spawner.map(|spawner| Action::SetLanceTeam { spawner, team, add })
            }
            Verb::SetTeamByTag => {
                fields.accept(&["AlertLance"]);
                Some(Action::SetBuildingTeam {
                    team: self.teams.find(fields.need("Team|team")?)?,
                    tags: self.selector(Some(fields.need("Tags|tags")?))?,
                    add: self.tags(fields.get("ApplyTags|apply_tags"))?,
                })
            }
            Verb::SetPips | Verb::AddPips | Verb::SetPhase => {
                let tags = self.selector(Some(fields.need("Tags|tags")?))?;
                let amount = |key, least| fields.need(key)?.whole(least..=100);
                Some(match verb {
                    Verb::SetPips => Action::SetPips(tags, amount("Amount|amount", 0)?),
                    Verb::AddPips => Action::AddPips(tags, amount("Amount|amount", -100)?),
                    _ => Action::SetPhase(tags, amount("Initiative|initiative", -100)?),
                })
            }
            Verb::Dialogue => self.dialogue(fields)?,
            Verb::Execute => {
                let other = fields.get("EncounterGuid|target");
                let target = fields.get("ChunkGuid|chunk").or(other);
                let target = target.map_or_else(|| fields.need("ChunkGuid|chunk"), Ok)?;
                self.object(target, Class::Other)?.map(Action::Execute)
            }
            Verb::TagBuildings => self.tag_buildings(fields)?,
            Verb::Retreat => {
                fields.accept(&["EffortOverride"]);
                Some(Action::Retreat)
            }
            Verb::Presentation(key) => {
                if let Some(target) = key.and_then(|key| fields.get(key)) {
                    self.object(target, Class::Other)?;
                }
                None
            }
        })
    }

    /// A pick that names nothing is wasted. One that the contract disabled is drawn again if
    /// `redraw`, which comes to leaving it out.
    pub(super) fn set_one_of(&mut self, list: &Node, state: State, redraw: bool) -> Result<Action> {
        let mut picks = Vec::new();
        for item in list.each()? {
            match self.object(item, Class::Other)? {
                Some(id) if redraw && self.encounter[id].disabled => {}
                Some(id) => picks.push(Action::SetState(id, state)),
                None => picks.push(Action::Nothing),
            }
        }
        Ok(Action::OneOf(self.script(picks)))
    }

    fn dialogue(&mut self, fields: &Fields) -> Result<Option<Action>> {
        fields.accept(&["IsInterrupt"]);
        let dialogue =
            match (fields.get("DialogueGuid|dialogue"), fields.get("DialogueSequenceGuid")) {
                (Some(dialogue), _) | (None, Some(dialogue)) => dialogue,
                (None, None) => fields.need("DialogueGuid|dialogue")?,
            };
        Ok(self.object(dialogue, Class::Dialogue)?.map(Action::PlayDialogue))
    }

    pub(super) fn add_delay(&mut self, delay: Delay) -> DelayId {
        self.encounter.delays.push(delay);
        DelayId(self.encounter.delays.len() - 1)
    }

    fn delay(&mut self, fields: &Fields<'a>, owner: &str) -> Result<DelayId> {
        let clock = |key| fields.count(key, 0).map(|count| Some(count).filter(|&count| count > 0));
        let seconds = fields.get("Time|time").map_or(Ok(0.0), |time| time.number(-1e6..=1e6))?;
        let delay = Delay {
            brief: seconds > 0.0,
            rounds: clock("Rounds|rounds")?,
            phases: clock("Phases|phases")?,
            then: self.results(Some(fields.need("Results|results")?), owner)?,
            if_skipped: self.results(fields.get("ResultsIfSkipped|results_if_skipped"), owner)?,
        };
        if !delay.brief && delay.rounds.or(delay.phases).is_none() {
            let fault = Diagnostic::error("this delay has no `Time`, `Rounds` or `Phases` above 0");
            self.tolerate(fields.value, fault, "its results never run")?;
        }
        let id = self.add_delay(delay);
        if let Some(skip) = fields.get("SkipIf|skip_if") {
            let listener = skip.fields()?;
            listener.accept(&["Name|name"]);
            let name = self.label(None, &format!("{owner}/SkipIf"));
            let script = self.script(vec![Action::SkipDelay(id)]);
            self.listener(&listener, name, script, skip)?;
        }
        Ok(id)
    }

    fn tag_buildings(&mut self, fields: &Fields<'a>) -> Result<Option<Action>> {
        fields.accept(&["IsObjectiveTarget"]);
        let region: Option<ObjectId> =
            self.object(fields.need("RegionGuid|region")?, Class::Region)?;
        let add = self.tags(Some(fields.need("Tags|tags")?))?;
        let team = fields.get("Team|team").map(|team| self.teams.find(team)).transpose()?;
        let count = fields.get("NumberOfUnits|count");
        let count = count.map_or(Ok(0), |count| count.whole(0..=limits::UNITS as i32))? as u32;
        if let Some(kind) = fields.get("UnitType|unit_type").filter(|it| !it.spells("Building")) {
            let fault = Diagnostic::error("Mission Control tags only a `Building`");
            return self.tolerate(kind, fault, "this has no effect").map(|()| None);
        }
        // Those that nobody is given are the world's, which fights no one.
        let owner = team.map_or_else(|| self.teams.with_role(Role::World, fields.value), Ok)?;
        self.buildings.get_or_insert((0, owner)).0 += count.max(1) as usize;
        Ok(region.map(|region| Action::TagBuildings { region, count, team, owner, add }))
    }
}
