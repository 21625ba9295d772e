//! Whom to attack.

use std::hint::select_unpredictable;

use lancesim_rules::{Stat, TargetDoctrine, evasion};

use super::Mind;
use super::lanes::Lanes;
use crate::UnitId;
use crate::duel::Unit;

/// Keeps a foe that no gun reaches worth something, so that the nearest of them is chosen.
const LEAST_PROGRESS: f32 = 1e-5;
/// Of two equal targets, the nearer is better by this much for each metre.
const NEARNESS: f32 = 0.001;

#[derive(Clone, Copy)]
pub(super) struct Target<'d> {
    pub(super) id: UnitId,
    pub(super) unit: &'d Unit<'d>,
    pub(super) range: f32,
    /// The modifiers of a shot at it, but for range and the attacker's move.
    pub(super) modifier: i32,
}

impl<'d> Mind<'d> {
    #[inline(always)]
    pub(super) fn choose_target(&self, lanes: impl Lanes) -> Option<Target<'d>> {
        let (doctrine, foes) = (self.temper.doctrine.target, self.team.foes);
        let preferred = self.team.foes & self.orders.preferred_targets;
        // The usual case gets a loop of its own, with neither question in it.
        if doctrine == TargetDoctrine::Best && preferred.is_empty() {
            return self.best_of(lanes, foes, TargetDoctrine::Best);
        }
        std::hint::cold_path();
        let allowed = foes.filter(|&foe| preferred.is_empty() || preferred.contains(foe));
        self.best_of(lanes, allowed, doctrine)
    }

    #[inline(always)]
    fn best_of(
        &self,
        lanes: impl Lanes,
        foes: impl Iterator<Item = UnitId>,
        doctrine: TargetDoctrine,
    ) -> Option<Target<'d>> {
        let (unit, temper, odds) = (self.unit, self.temper, &self.plan.odds);
        let walk = if temper.holds() { 0.0 } else { self.stride.walk };
        let own_modifier = self.view.outlook.accuracy
            + odds.heat(unit.heat).aim_penalty
            + unit.profile.stats.whole(Stat::Impairment)
            + i32::from(unit.stood_up) * odds.settings.to_hit.stood_up;

        // A score above 0 orders as its bits do, so one integer holds it and the foe that it is for.
        let mut best = 0;
        let (mut range_bits, mut modifier) = (0.0f32.to_bits(), 0);
        for id in foes {
            let foe = &self.units[id.index()];
            let squared = unit.position.squared_distance(foe.position);
            let distance = squared.sqrt();
            let against = own_modifier
                + self.against_shots(foe)
                + evasion::modifier(&odds.settings, foe.pips)
                + i32::from(foe.prone) * odds.settings.to_hit.prone
                + i32::from(foe.shut_down) * odds.settings.to_hit.shut_down
                + odds.size(unit.size_class, foe.size_class);
            let score = match doctrine {
                TargetDoctrine::Best => {
                    let damage =
                        self.view.outlook.threat_at(lanes, squared, walk) * temper.chance(against);
                    // Dividing apart lets the division start before the damage is known.
                    let per_point = 1.0 / (foe.core() * (1.0 + NEARNESS * distance));
                    (damage + LEAST_PROGRESS * foe.core()) * per_point
                }
                TargetDoctrine::Nearest => 1.0 / (1.0 + distance),
                TargetDoctrine::Weakest => 1.0 / (foe.core() + NEARNESS * distance),
            };
            let ranked = u64::from(score.to_bits()) << 8 | u64::from(!id.0);
            (range_bits, modifier) = select_unpredictable(
                ranked > best,
                (distance.to_bits(), against),
                (range_bits, modifier),
            );
            best = best.max(ranked);
        }
        let id = (best != 0).then_some(UnitId(!(best as u8)))?;
        Some(Target {
            id,
            unit: &self.units[id.index()],
            range: f32::from_bits(range_bits),
            modifier,
        })
    }
}
