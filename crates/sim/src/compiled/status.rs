//! A status: effects that come and go together. Gear, pilots' traits, hits, the ground and powers all give them.
//!
//! What holds a status decides when it starts and on whom: a unit type's are on from the start, a
//! gun's goes to whoever it hits, the ground's to whoever crosses it, and a power puts its own on those that it reaches.

use std::borrow::Cow;

use lancesim_rules::{
    Clock, Effect, EffectTarget, Lasting, Operation, Stat, WeaponFilter, WeaponStat,
};

use super::UnitType;
use crate::UnitId;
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
    /// It ends once the unit that gave it has acted this many times, or has died.
    ActivationsOf(UnitId, u32),
    /// It ends with this many more rounds.
    Rounds(u32),
    /// Until that part is switched again, or is lost.
    Switched(PartId),
    /// While the auras that reach its bearer stay the same: those that ask for a stat, or those that do not.
    Aura {
        has_needs: bool,
    },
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

impl Stacking {
    /// Whether that status counts toward this limit.
    pub(crate) fn takes_in(&self, other: &Status) -> bool {
        other.stacking.as_ref().is_some_and(|theirs| theirs.name == self.name)
    }
}

impl Status {
    pub(crate) fn new(duration: Duration, effects: Vec<FittedEffect>) -> Self {
        Self { effects, duration, stacking: None }
    }

    pub(crate) fn lasting(lasting: &Lasting, fit: impl FnMut(&Effect) -> FittedEffect) -> Self {
        let (name, limit) = (lasting.name.clone().into(), lasting.stacks as usize);
        Self {
            effects: lasting.effects.iter().map(fit).collect(),
            duration: match lasting.clock {
                Clock::Activations => Duration::Activations(lasting.duration),
                Clock::AttackersActivations => Duration::ActivationsOf(UnitId(0), lasting.duration),
                Clock::Rounds => Duration::Rounds(lasting.duration),
                Clock::Moves => Duration::Moves(lasting.duration),
                Clock::None => Duration::Always,
            },
            stacking: (limit > 0).then_some(Stacking { name, limit }),
        }
    }
}

/// A status for any unit that a hit or an aura may reach.
pub(crate) struct Portable {
    /// As it is on a unit whose weapons its effects all take.
    pub(crate) status: Status,
    /// Kept if an effect takes only some weapons, and so has to be fitted to each unit.
    selective: Option<Lasting>,
}

impl Portable {
    /// None if it changes nothing.
    pub(crate) fn lasting(lasting: &Lasting) -> Option<Self> {
        let is_idle = |effect: &Effect| effect.operation.is_sum() && effect.value == 0.0;
        let selects = |effect: &Effect| matches!(&effect.target, EffectTarget::Weapons(filter, _) if *filter != WeaponFilter::default());
        (!lasting.effects.iter().all(is_idle)).then(|| Self {
            status: Status::lasting(lasting, |effect| FittedEffect::new(effect, |_| GunSet::ALL)),
            selective: lasting.effects.iter().any(selects).then(|| lasting.clone()),
        })
    }

    pub(crate) fn fitted_to(&self, unit: &UnitType) -> Cow<'_, Status> {
        match &self.selective {
            Some(lasting) => Cow::Owned(Status::lasting(lasting, |effect| unit.fit(effect))),
            None => Cow::Borrowed(&self.status),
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
    built_in: impl Iterator<Item = &'e FittedEffect> + Clone,
    gained: &'e [ActiveStatus],
) -> impl Iterator<Item = &'e FittedEffect> + Clone {
    let gained = |sums: bool| {
        let effects = gained.iter().flat_map(|active| &active.status.effects);
        effects.filter(move |effect| effect.operation.is_sum() == sums)
    };
    built_in.chain(gained(true)).chain(gained(false))
}

/// An effect whose weapons are named by their numbers on one unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FittedEffect {
    pub(crate) target: FittedTarget,
    pub(crate) operation: Operation,
    pub(crate) value: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FittedTarget {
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
