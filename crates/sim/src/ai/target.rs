//! Whom to attack.

use std::hint::select_unpredictable;

use lancesim_rules::{TargetDoctrine, to_hit};

use crate::UnitId;
use crate::dice::Dice;
use crate::duel::Duel;
use crate::observer::Observer;

/// Keeps a foe that no gun reaches worth something, so that the nearest of them is chosen.
const LEAST_THREAT: f32 = 0.01;
/// Of two equal targets, the nearer is better by this much for each metre.
const NEARNESS: f32 = 0.001;

impl<D: Dice, O: Observer> Duel<'_, D, O> {
    /// The target and its distance, for a unit that can first walk this far.
    #[inline]
    pub(super) fn choose_target(&self, id: UnitId, walk: f32) -> Option<(UnitId, f32)> {
        let unit = self.unit(id);
        let temper = &unit.blueprint.temper;
        let foes = self.teams[unit.team].foes;
        let preferred = foes & unit.orders.preferred_targets;
        let candidates = if preferred.is_empty() { foes } else { preferred };
        let walk = if temper.holds() { 0.0 } else { walk };

        let mut best = (f32::MIN, id, 0.0);
        for foe in candidates {
            let target = self.unit(foe);
            let distance = unit.position.distance(target.position);
            let score = match temper.doctrine.target {
                TargetDoctrine::Best => {
                    let threat = unit.condition.outlook.threat_at(distance - walk);
                    let progress =
                        threat * temper.chance(self.guess_modifier(id, foe)) / target.core();
                    (progress + LEAST_THREAT / (1.0 + distance)) / (1.0 + NEARNESS * distance)
                }
                TargetDoctrine::Nearest => -distance,
                TargetDoctrine::Weakest => -target.core() - NEARNESS * distance,
            };
            best = select_unpredictable(score > best.0, (score, foe, distance), best);
        }
        (best.1 != id).then_some((best.1, best.2))
    }

    /// The modifiers of a shot at the target, but for range and the attacker's move.
    #[inline]
    pub(super) fn guess_modifier(&self, id: UnitId, target: UnitId) -> i32 {
        let odds = &self.arena.plan.odds;
        let (unit, victim) = (self.unit(id), self.unit(target));
        let (own, theirs) = (&unit.blueprint.temper.odds, &victim.blueprint.temper.odds);
        let of_attacker = unit.condition.outlook.accuracy
            + odds.heat(unit.heat).aim_penalty
            + unit.impaired
            + i32::from(unit.stood_up) * odds.settings.to_hit.stood_up;
        let of_target = theirs.as_target
            + self.profile(target).against_shots
            + odds.evasion(victim.pips)
            + to_hit::ranged_down_modifier(&odds.settings, victim.prone, victim.shut_down);
        of_attacker + of_target + odds.size(own, theirs)
    }

    /// The damage that it expects from firing at this range.
    pub(super) fn guess_damage(&self, id: UnitId, target: UnitId, range: f32) -> f32 {
        let unit = self.unit(id);
        unit.condition.outlook.threat_at(range)
            * unit.blueprint.temper.chance(self.guess_modifier(id, target))
    }
}
