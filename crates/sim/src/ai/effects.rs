//! What effects are worth to the unit that bears them, in points of damage for each activation.

use lancesim_rules::{Operation, Stat, WeaponStat};

use super::Mind;
use crate::UnitId;
use crate::compiled::{Duration, FittedEffect, FittedTarget, Status};

/// About the share of shots that hit.
pub(super) const USUAL_CHANCE: f32 = 0.6;
/// The share of those hits that a point of modifier makes or takes.
pub(super) const PER_MODIFIER: f32 = 0.05 / USUAL_CHANCE;
/// The share of damage that comes from weapons of any one category.
const OF_A_CATEGORY: f32 = 0.3;
/// A weapon's damage, for effects that add to it.
const USUAL_DAMAGE: f64 = 25.0;
/// The metres of a walk that earn about a point of evasion.
const METRES_FOR_A_PIP: f32 = 50.0;
/// The share of a unit's activations in which it strikes.
const SHARE_OF_BLOWS: f32 = 0.15;
/// The most activations for which it counts on a status.
const LONGEST: u32 = 3;

/// How a unit stands in the fight.
#[derive(Clone, Copy)]
pub(super) struct Stakes {
    pub(super) id: UnitId,
    /// The damage that it deals in an activation, and that it takes in a round.
    pub(super) dealt: f32,
    pub(super) taken: f32,
    /// What a point of heat costs it.
    pub(super) heat: f32,
}

impl Mind<'_> {
    /// What these units deal together in a round.
    pub(super) fn fire_of(&self, units: impl Iterator<Item = UnitId>) -> f32 {
        units.map(|id| self.known[id.index()].summary.firepower).sum::<f32>() * USUAL_CHANCE
    }

    /// Of a foe at which the unit's team is firing.
    pub(super) fn stakes_of_target(&self, id: UnitId) -> Stakes {
        let team = &self.duel.teams[self.unit.team];
        let heat =
            self.weights.heat_dealt * (1.0 + f32::from(self.known[id.index()].summary.runs_hot));
        let taken = self.fire_of(team.units) / (team.fighters.max(1) as f32).sqrt();
        Stakes { id, dealt: self.fire_of([id].into_iter()), taken, heat }
    }

    /// What a status that the unit gives a foe is worth over its whole time.
    pub(super) fn worth_of_status(&self, stakes: &Stakes, status: &Status) -> f32 {
        let activations = match status.duration {
            Duration::Activations(count) | Duration::Rounds(count) | Duration::Moves(count) => {
                count
            }
            Duration::ActivationsOf(_, count) => count - 1,
            _ => LONGEST,
        };
        let borne = &self.duel.unit(stakes.id).statuses;
        let is_full = status.stacking.as_ref().is_some_and(|stacking| {
            borne.iter().filter(|it| stacking.takes_in(&it.status)).count() >= stacking.limit
        });
        // One that replaces another only makes it last longer.
        let gained = activations.min(LONGEST) as f32 * if is_full { 0.3 } else { 1.0 };
        -self.gain(stakes, &status.effects) * gained
    }

    pub(super) fn gain(&self, stakes: &Stakes, effects: &[FittedEffect]) -> f32 {
        effects.iter().map(|effect| self.gain_of_one(stakes, effect)).sum()
    }

    fn gain_of_one(&self, stakes: &Stakes, effect: &FittedEffect) -> f32 {
        use Stat::*;
        let (Stakes { dealt, taken, heat, .. }, unit) = (*stakes, self.duel.unit(stakes.id));
        let known = &self.known[stakes.id.index()];
        let change = |from: f64| (effect.operation.apply(from, effect.value) - from) as f32;
        let stat = match effect.target {
            FittedTarget::Unit(stat) => stat,
            FittedTarget::Guns(_, stat) => {
                let as_share = |usual: f64| change(usual) / usual as f32;
                return match stat {
                    WeaponStat::Accuracy => -change(0.0) * PER_MODIFIER * dealt,
                    WeaponStat::PipsIgnored => change(0.0) * PER_MODIFIER * dealt,
                    WeaponStat::Damage => as_share(USUAL_DAMAGE) * dealt,
                    WeaponStat::Heat => {
                        -as_share(USUAL_DAMAGE) * known.summary.volley_heat as f32 * heat
                    }
                    _ => 0.0,
                };
            }
        };
        let stats = &unit.unit_type.profile.stats;
        // Speed is evasion, and the choice of range and side.
        let per_metre = PER_MODIFIER * (taken + dealt) / METRES_FOR_A_PIP;
        let of_blows = SHARE_OF_BLOWS * known.tactics.melee_damage;
        change(stats[stat])
            * match stat {
                Accuracy | Impairment | EcmJammed => -PER_MODIFIER * dealt,
                ToHitThisUnit | ToHitThisUnitDirect | ExtraPips | EcmShield => PER_MODIFIER * taken,
                ToHitThisUnitMissile => PER_MODIFIER * taken * OF_A_CATEGORY,
                DamageTaken => -taken,
                BallisticDamageTaken | EnergyDamageTaken | MissileDamageTaken => {
                    -taken * OF_A_CATEGORY
                }
                HeatSinkCapacity if unit.is_mech() => heat,
                EndMoveHeat if unit.is_mech() => -heat,
                WalkSpeed => per_metre,
                RunMultiMod => per_metre * stats[WalkSpeed] as f32 * 0.5,
                KickDamageMulti | PunchDamageMulti | WeaponDamageMulti
                    if effect.operation != Operation::Set =>
                {
                    of_blows
                }
                _ => 0.0,
            }
    }
}
