//! Reads what an objective asks for.

use lancesim_rules::encounter::{Clock, Duration, Goal, Objective, Status};

use super::builder::{Builder, ObjectClass};
use super::fields::{Fields, Key};
use crate::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ObjectiveType {
    DestroyLance,
    DestroyUnits,
    Occupy,
    Defend,
    Timer,
    Generic,
}

pub(super) const OBJECTIVE_TYPES: [(&str, ObjectiveType); 6] = [
    ("DestroyLance", ObjectiveType::DestroyLance),
    ("DestroyXUnits", ObjectiveType::DestroyUnits),
    ("OccupyRegion", ObjectiveType::Occupy),
    ("DefendXUnits", ObjectiveType::Defend),
    ("Timer", ObjectiveType::Timer),
    ("Generic", ObjectiveType::Generic),
];

const CLOCKS: [(&str, Option<Clock>); 4] = [
    ("Rounds", Some(Clock::Rounds)),
    ("Phases", Some(Clock::Phases)),
    ("Instant", None),
    ("AfterMoveComplete", None),
];

const TIMER_ENDS: [(&str, Status); 6] = [
    ("IgnoreObjective", Status::Ignored),
    ("SucceedObjective", Status::Succeeded),
    ("FailObjective", Status::Failed),
    ("Ignore", Status::Ignored),
    ("Succeed", Status::Succeeded),
    ("Failed", Status::Failed),
];

const TAGS: Key = "RequiredTagsOnUnit|tags";

fn duration(fields: &Fields, key: Key, default: u32) -> Result<Option<Duration>> {
    let count = fields.count(key, default)?;
    let clock = fields.get("DurationType|duration_type");
    let clock = clock.map_or(Ok(Some(Clock::Rounds)), |clock| clock.one_of(&CLOCKS))?;
    Ok(clock.filter(|_| count > 0).map(|clock| Duration { clock, count }))
}

impl<'a> Builder<'a> {
    pub(super) fn objective(
        &mut self,
        objective_type: ObjectiveType,
        fields: &Fields<'a>,
    ) -> Result<Objective> {
        fields.accept(&["Title", "Priority", "ContractObjectiveGuid", "DisplayToUser"]);
        fields.accept(&["ProgressFormat", "Rewards"]);
        let primary = fields.flag("IsPrimaryObjective|primary", true)?;
        // Mission Control 1.5.2 reads the flag of every objective, and applies it to one kind.
        let primary =
            primary || (fields.value.in_build() && objective_type != ObjectiveType::DestroyLance);
        Ok(Objective {
            primary,
            goal: self.goal(objective_type, fields)?.unwrap_or(Goal::Scripted),
        })
    }

    /// None if nothing but a trigger can settle it.
    fn goal(&mut self, objective_type: ObjectiveType, fields: &Fields<'a>) -> Result<Option<Goal>> {
        Ok(match objective_type {
            ObjectiveType::DestroyLance => {
                let spawner =
                    self.object(fields.need("LanceToDestroyGuid|lance")?, ObjectClass::Spawner)?;
                spawner.map(|spawner| Goal::DestroyLance { spawner })
            }
            ObjectiveType::DestroyUnits => Some(Goal::DestroyUnits {
                tags: self.selector(Some(fields.need(TAGS)?))?,
                count: fields.count("NumberOfUnitsToDestroy|count", 1)?,
            }),
            ObjectiveType::Occupy => self.occupy(fields)?,
            ObjectiveType::Defend => Some(Goal::Defend {
                tags: self.selector(Some(fields.need(TAGS)?))?,
                count: fields.count("NumberOfUnitsToDefend|count", 1)?,
                duration: duration(fields, "DurationToDefend|duration", 0)?,
            }),
            ObjectiveType::Timer => {
                let lap = duration(fields, "DurationToCount|duration", 1)?.ok_or_else(|| {
                    fields.value.error("a timer must count at least one round or phase")
                })?;
                let then = fields.get("DurationCompleteType|then");
                Some(Goal::Timer {
                    lap,
                    laps: 1 + fields.count("RepeatCount|repeat", 0)?,
                    then: then.map_or(Ok(Status::Ignored), |then| then.one_of(&TIMER_ENDS))?,
                })
            }
            ObjectiveType::Generic => None,
        })
    }

    fn occupy(&mut self, fields: &Fields<'a>) -> Result<Option<Goal>> {
        let lance = fields.get("LanceToUseRegionGuid|lance");
        let spawner = lance.map_or(Ok(None), |lance| self.object(lance, ObjectClass::Spawner))?;
        let tags = match (fields.get(TAGS), spawner) {
            (tags @ Some(_), _) => self.selector(tags)?,
            // The units of a spawner carry its name.
            (None, Some(spawner)) if !fields.value.in_build() => {
                self.tag(self.entries[spawner.0].name.text()?, fields.value)?
            }
            (None, _) => self.tag("player_unit", fields.value)?,
        };
        let opposing = match fields.get("RequiredTagsOpposingUnits|opposing_tags") {
            None => self.tag("opposing_unit", fields.value)?,
            tags => self.selector(tags)?,
        };
        let count = fields.count("NumberOfUnitsToOccupy|count", 0)?;
        let duration = duration(fields, "DurationToOccupy|duration", 0)?;
        let dropship = fields.flag("UseDropship|dropship", false)?;
        let region = self.object(fields.need("RegionGuid|region")?, ObjectClass::Region)?;
        Ok(region.map(|region| Goal::Occupy { region, tags, opposing, count, duration, dropship }))
    }
}
