//! What is worked out once for an arena: who listens to what, and where each metric is counted.

use std::sync::Arc;

use lancesim_rules::encounter::{
    Clock, Condition, Encounter, Goal, Kind, Message, Object, ObjectId, State, Status, Tags,
};
use lancesim_rules::{Matchup, Named};

use super::ObjectState;
use crate::set::UnitSet;
use crate::{ExtraKind, ExtraMetric};

pub(crate) struct Compiled {
    pub(super) encounter: Arc<Encounter>,
    /// Each object as a duel starts.
    pub(super) start: Vec<ObjectState>,
    pub(super) objectives: Vec<ObjectId>,
    pub(super) spawners: Vec<ObjectId>,
    pub(super) regions: Vec<ObjectId>,
    /// By [`Message`], the triggers that hear it.
    pub(super) listeners: Vec<Vec<usize>>,
    /// Where each trigger's latches begin.
    pub(super) first_latch: Vec<usize>,
    pub(super) latch_count: usize,
    /// By lance, then member.
    pub(super) member_tags: Vec<Vec<Tags>>,
    pub(super) counts_phases: bool,
    /// By object, the extra metric that counts an objective's success or a chunk's activation.
    pub(super) object_metric: Vec<Option<usize>>,
    /// By trigger, the extra metric that counts its firing. The next one sums its rounds.
    pub(super) trigger_metric: Vec<Option<usize>>,
}

impl Compiled {
    /// Adds its metrics to `extras`; their places there are those in a duel's `record.extras`.
    pub(crate) fn new(matchup: &Matchup, extras: &mut Vec<ExtraMetric>) -> Self {
        let encounter = matchup.encounter.clone().unwrap_or_default();
        let mut add = |family: &str, name: &str, kind| {
            extras.push(ExtraMetric { name: format!("{family}.{name}"), lance: None, kind });
            extras.len() - 1
        };
        let mut object_metric = vec![None; encounter.objects.len()];
        for (id, _) in encounter.objectives().filter(|&(id, _)| !encounter[id].disabled) {
            object_metric[id.0] = Some(add("objective_rate", &encounter[id].name, ExtraKind::Rate));
        }
        let trigger_metric = encounter.triggers.iter().map(|trigger| {
            let name = trigger.name.as_ref()?;
            let rate = add("trigger_rate", name, ExtraKind::Rate);
            add("trigger_round", name, ExtraKind::Ratio(rate));
            Some(rate)
        });
        let trigger_metric = trigger_metric.collect();
        for (object, metric) in encounter.objects.iter().zip(&mut object_metric) {
            if matches!(object.kind, Kind::Chunk { .. }) && object.start == State::Inactive {
                *metric = Some(add("chunk_rate", &object.name, ExtraKind::Rate));
            }
        }

        let mut listeners = vec![Vec::new(); Message::ALL.len()];
        let (mut first_latch, mut latch_count) = (Vec::new(), 0);
        for (index, trigger) in encounter.triggers.iter().enumerate() {
            trigger.on.into_iter().for_each(|message| listeners[message as usize].push(index));
            first_latch.push(latch_count);
            latch_count += trigger.conditions.iter().map(latches).sum::<usize>();
        }
        let lances = matchup.lances.iter();
        let member_tags =
            lances.map(|it| it.members.iter().map(|it| encounter.tags_of(it)).collect());
        Self {
            start: encounter.objects.iter().map(at_start).collect(),
            objectives: encounter.objectives().map(|(id, _)| id).collect(),
            spawners: encounter.spawners().map(|(id, _)| id).collect(),
            regions: encounter
                .ids()
                .filter(|&id| matches!(encounter[id].kind, Kind::Region { .. }))
                .collect(),
            counts_phases: !listeners[Message::PhaseBegin as usize].is_empty()
                || encounter.delays.iter().any(|delay| delay.phases.is_some())
                || encounter.objectives().any(|(_, it)| clock_of(&it.goal) == Some(Clock::Phases)),
            member_tags: member_tags.collect(),
            listeners,
            first_latch,
            latch_count,
            object_metric,
            trigger_metric,
            encounter,
        }
    }
}

pub(super) fn latches(condition: &Condition) -> usize {
    match condition {
        Condition::ObjectivesHaveBeen(entries) => entries.len(),
        _ => 0,
    }
}

pub(super) fn clock_of(goal: &Goal) -> Option<Clock> {
    match goal {
        Goal::Occupy { duration, .. } | Goal::Defend { duration, .. } => {
            duration.map(|it| it.clock)
        }
        Goal::Timer { lap, .. } => Some(lap.clock),
        _ => None,
    }
}

/// That of an objective that has just been put into this state.
pub(super) fn status_in(state: State) -> Status {
    match state {
        State::Active => Status::Active,
        State::Finished => Status::Ignored,
        _ => Status::Waiting,
    }
}

fn at_start(object: &Object) -> ObjectState {
    ObjectState {
        state: object.start,
        pose: object.pose,
        spent: false,
        units: UnitSet::NONE,
        team: if let Kind::Spawner(spawner) = &object.kind { spawner.team } else { 0 },
        status: status_in(object.start),
        primary: !object.disabled && matches!(&object.kind, Kind::Objective(it) if it.primary),
        elapsed: 0,
        progress: 0,
    }
}
