//! Reads what triggers do.

use lancesim_rules::encounter::{Action, Delay, DelayId, ObjectId, ScriptId, State, Status};
use lancesim_rules::limits;

use super::builder::{Builder, ObjectClass};
use super::fields::{Fields, Key};
use super::teams::Role;
use crate::tree::Node;
use crate::{Diagnostic, Result};

#[derive(Clone, Copy)]
pub(super) enum ResultType {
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

pub(super) const RESULT_TYPES: [(&str, ResultType); 24] = [
    ("SetStatus", ResultType::SetStatus),
    ("SetState", ResultType::SetStatus),
    ("SetStatusAtRandom", ResultType::SetStatusAtRandom),
    ("SetStateAtRandom", ResultType::SetStatusAtRandom),
    ("TriggerResultAtRandom", ResultType::AtRandom),
    ("Delay", ResultType::Delay),
    ("CompleteObjective", ResultType::CompleteObjective),
    ("IgnoreChunks", ResultType::IgnoreChunks),
    ("SetTeamByLanceSpawnerGuid", ResultType::SetLanceTeam),
    ("SetTeamByTag", ResultType::SetTeamByTag),
    ("SetUnitEvasionTicksByTag", ResultType::SetPips),
    ("SetLanceEvasionTicksByTag", ResultType::SetPips),
    ("ModifyUnitEvasionTicksByTag", ResultType::AddPips),
    ("ModifyLanceEvasionTicksByTag", ResultType::AddPips),
    ("SetTemporaryUnitPhaseInitiativeByTag", ResultType::SetPhase),
    ("Dialogue", ResultType::Dialogue),
    ("ExecuteGameLogic", ResultType::Execute),
    ("TagUnitsInRegion", ResultType::TagBuildings),
    ("SetUnitsInRegionToBeTaggedObjectiveTargets", ResultType::TagBuildings),
    ("EndCombatRetreat", ResultType::Retreat),
    ("SetIsObjectiveTargetByTag", ResultType::Presentation(None)),
    ("DestroyBuildingsAtLanceSpawns", ResultType::Presentation(Some("LanceSpawnerGuid|lance"))),
    ("CameraFocus", ResultType::Presentation(Some("EncounterGuid|target"))),
    ("CameraShake", ResultType::Presentation(None)),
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
        let Some(result_type) = kind.find(&RESULT_TYPES) else {
            return self.unknown_type(
                kind,
                "result",
                &RESULT_TYPES.map(|it| it.0),
                "it is left out",
            );
        };
        let action = self.action(result_type, &fields, owner)?;
        if !matches!(result_type, ResultType::Presentation(_)) {
            fields.finish(&mut self.warnings)?;
        }
        Ok(Some(action.unwrap_or(Action::Nothing)))
    }

    /// None if it does nothing, or names something that does not exist.
    fn action(
        &mut self,
        result_type: ResultType,
        fields: &Fields<'a>,
        owner: &str,
    ) -> Result<Option<Action>> {
        Ok(match result_type {
            ResultType::SetStatus => {
                let object =
                    self.object(fields.need("EncounterGuid|target")?, ObjectClass::Other)?;
                let state = state(fields)?;
                object.map(|object| Action::SetState(object, state))
            }
            ResultType::SetStatusAtRandom => {
                let targets = fields.need("EncounterGuids|targets")?;
                Some(self.set_one_of(targets, state(fields)?, true)?)
            }
            ResultType::AtRandom => {
                Some(Action::OneOf(self.results(Some(fields.need("Results|results")?), owner)?))
            }
            ResultType::Delay => Some(Action::StartDelay(self.delay(fields, owner)?)),
            ResultType::CompleteObjective => {
                let outcomes = [("Succeed", Status::Succeeded), ("Failed", Status::Failed)];
                let status = fields.get("CompletionType|completion");
                let status = status.map_or(Ok(Status::Succeeded), |it| it.one_of(&outcomes))?;
                let objective = fields.need("ObjectiveGuid|objective")?;
                self.object(objective, ObjectClass::Objective)?.map(|id| Action::Settle(id, status))
            }
            ResultType::IgnoreChunks => Some(Action::Ignore(
                self.objects(fields.need("EncounterGuids|targets")?, ObjectClass::Chunk)?,
            )),
            ResultType::SetLanceTeam => {
                fields.accept(&["AlertLance"]);
                let team = self.teams.find(fields.need("Team|team")?)?;
                let add = self.tags(fields.get("ApplyTags|apply_tags"))?;
                let spawner =
                    self.object(fields.need("LanceSpawnerGuid|lance")?, ObjectClass::Spawner)?;
                spawner.map(|spawner| Action::SetLanceTeam { spawner, team, add })
            }
            ResultType::SetTeamByTag => {
                fields.accept(&["AlertLance"]);
                Some(Action::SetBuildingTeam {
                    team: self.teams.find(fields.need("Team|team")?)?,
                    tags: self.selector(Some(fields.need("Tags|tags")?))?,
                    add: self.tags(fields.get("ApplyTags|apply_tags"))?,
                })
            }
            ResultType::SetPips | ResultType::AddPips | ResultType::SetPhase => {
                let tags = self.selector(Some(fields.need("Tags|tags")?))?;
                let amount = |key, least| fields.need(key)?.whole(least..=100);
                Some(match result_type {
                    ResultType::SetPips => Action::SetPips(tags, amount("Amount|amount", 0)?),
                    ResultType::AddPips => Action::AddPips(tags, amount("Amount|amount", -100)?),
                    _ => Action::SetPhase(tags, amount("Initiative|initiative", -100)?),
                })
            }
            ResultType::Dialogue => self.dialogue(fields)?,
            ResultType::Execute => {
                let other = fields.get("EncounterGuid|target");
                let target = fields.get("ChunkGuid|chunk").or(other);
                let target = target.map_or_else(|| fields.need("ChunkGuid|chunk"), Ok)?;
                self.object(target, ObjectClass::Other)?.map(Action::Execute)
            }
            ResultType::TagBuildings => self.tag_buildings(fields)?,
            ResultType::Retreat => {
                fields.accept(&["EffortOverride"]);
                Some(Action::Retreat)
            }
            ResultType::Presentation(key) => {
                if let Some(target) = key.and_then(|key| fields.get(key)) {
                    self.object(target, ObjectClass::Other)?;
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
            match self.object(item, ObjectClass::Other)? {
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
        Ok(self.object(dialogue, ObjectClass::Dialogue)?.map(Action::PlayDialogue))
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
            self.object(fields.need("RegionGuid|region")?, ObjectClass::Region)?;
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
