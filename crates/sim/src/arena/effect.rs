//! An effect that is ready to apply to a profile.

use lancesim_rules::{Effect, EffectTarget, Operation, Stat, WeaponFilter, WeaponStat, limits};

/// The weapons that it changes are named by their numbers, as bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FittedEffect {
    pub(super) target: FittedTarget,
    pub(super) operation: Operation,
    value: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum FittedTarget {
    Unit(Stat),
    Guns(u64, WeaponStat),
}

impl FittedEffect {
    /// `guns` finds those that a filter takes.
    pub(crate) fn new(effect: &Effect, guns: impl FnOnce(&WeaponFilter) -> u64) -> Self {
        let target = match &effect.target {
            EffectTarget::Unit(stat) => FittedTarget::Unit(*stat),
            EffectTarget::Weapons(filter, stat) => FittedTarget::Guns(guns(filter), *stat),
        };
        Self { target, operation: effect.operation, value: effect.value }
    }

    /// False only for stats that powers often flip and that leave a unit's condition as it is,
    /// once its outlook has taken in its strides.
    pub(crate) fn bears_on_condition(&self) -> bool {
        use Stat::*;
        !matches!(
            self.target,
            FittedTarget::Unit(
                DamageTaken
                    | ExtraGuard
                    | Guard
                    | InstabilityTaken
                    | Phase
                    | RunMultiMod
                    | WalkSpeed
                    | ExtraPips
                    | MaxPips
                    | ChargeDamageMulti
                    | DfaDamageMulti
                    | KickDamageMulti
                    | PunchDamageMulti
                    | WeaponDamageMulti
            )
        )
    }

    /// Stacked effects could otherwise reach infinity.
    #[inline]
    pub(super) fn apply(&self, current: f64) -> f64 {
        self.operation.apply(current, self.value).clamp(-limits::AMOUNT, limits::AMOUNT)
    }
}
