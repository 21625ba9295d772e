//! A status: effects that come and go together. Gear, pilots' traits, hits, the ground and powers all give them.
//!
//! What holds a status decides when it starts and on whom: a unit type's are on from the start, a
//! gun's goes to whoever it hits, the ground's to whoever crosses it, and a power puts its own on those that it reaches.

use std::borrow::Cow;

use lancesim_rules::{Effect, EffectTarget, Operation, Stat, WeaponFilter, WeaponStat};

use crate::set::{GunSet, PartId};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Status {
    pub(crate) effects: Vec<FittedEffect>,
    pub(crate) duration: Duration,
    pub(crate) stacking: Option<Stacking>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Duration {
    Always,
    WhileWorking(PartId),
    /// It ends once its bearer has acted this many times.
    Activations(u32),
    /// It ends with this many more moves of its bearer.
    Moves(u32),
    /// It ends as its bearer next begins to act.
    UntilItActs,
    /// Until the power that gave it takes it back.
    Held,
}

/// A unit bears at most `limit` statuses of one name. A further one replaces the oldest.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stacking {
    pub(crate) name: Cow<'static, str>,
    pub(crate) limit: usize,
}

impl Status {
    pub(crate) fn new(duration: Duration, effects: Vec<FittedEffect>) -> Self {
        Self { effects, duration, stacking: None }
    }

    /// What a PPC's hit does.
    pub(super) fn impairment(modifier: i32) -> Self {
        let effect = Effect::on(Stat::Impairment, Operation::Add, modifier.into());
        Self {
            effects: vec![FittedEffect::new(&effect, |_| GunSet::NONE)],
            duration: Duration::Activations(1),
            stacking: Some(Stacking { name: "sensors impaired".into(), limit: 1 }),
        }
    }
}

/// A status that a unit has gained in a duel.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ActiveStatus<'a> {
    /// It is owned where a power works out its size as it is used.
    pub(crate) status: Cow<'a, Status>,
    /// What is left of its duration.
    pub(crate) left: Duration,
}

impl<'a> ActiveStatus<'a> {
    pub(crate) fn new(status: Cow<'a, Status>) -> Self {
        Self { left: status.duration, status }
    }
}

/// The effects on a unit, in the one order in which they apply.
///
/// Those that it was built with come first, as listed. Of those gained since, sums go before the
/// rest, so that the order in which they were gained does not matter.
pub(super) fn effects_in_order<'e>(
    built_in: impl Iterator<Item = &'e Status> + Clone,
    gained: &'e [ActiveStatus],
) -> impl Iterator<Item = &'e FittedEffect> + Clone {
    let gained = |sums: bool| {
        let effects = gained.iter().flat_map(|active| &active.status.effects);
        effects.filter(move |effect| effect.operation.is_sum() == sums)
    };
    built_in.flat_map(|status| &status.effects).chain(gained(true)).chain(gained(false))
}

/// An effect whose weapons are named by their numbers on one unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FittedEffect {
    pub(super) target: FittedTarget,
    pub(super) operation: Operation,
    pub(super) value: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum FittedTarget {
    Unit(Stat),
    Guns(GunSet, WeaponStat),
}

impl FittedEffect {
    /// `guns` finds those that a filter takes.
    pub(crate) fn new(effect: &Effect, guns: impl FnOnce(&WeaponFilter) -> GunSet) -> Self {
        let target = match &effect.target {
            EffectTarget::Unit(stat) => FittedTarget::Unit(*stat),
            EffectTarget::Weapons(filter, stat) => FittedTarget::Guns(guns(filter), *stat),
        };
        Self { target, operation: effect.operation, value: effect.value }
    }
}
