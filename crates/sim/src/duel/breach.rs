//! Hull breaches, where the air is thin or there is none.

use lancesim_rules::{EffectTarget, Location, Stat, breach};

use super::pending_damage::PendingDamage;
use super::{Duel, Unit};
use crate::compiled::Stale;
use crate::set::LocationSet;
use crate::{Cause, Counter, Failure, Luck};

impl Unit<'_> {
    fn is_sealed(&self, location: Location) -> bool {
        let of = self.unit_type;
        let working = of.parts.in_location[location].iter().filter(|&&part| self.parts.works(part));
        let mut effects = working.flat_map(|part| &of.unit.parts[part.index()].part.effects);
        of.bare_stats.is_on(Stat::BreachImmunity)
            || effects
                .any(|it| it.target == EffectTarget::Unit(Stat::BreachImmunity) && it.value > 0.0)
    }
}

impl Duel<'_> {
    /// As an attack ends, each location that lost structure to it rolls once.
    #[inline(never)]
    pub(super) fn roll_breaches(&mut self, pending: &mut PendingDamage) {
        let (id, chance) =
            (pending.victim, breach::chance(self.settings, self.field.conditions.biome));
        for at in (pending.lost_structure - self.unit(id).breached).filter(|_| chance.0 > 0.0) {
            let unit = self.unit(id);
            let (unit_type, location) = (unit.unit_type, unit.unit_type.location(at));
            let is_at_risk = pending.death.is_none()
                && unit.kind != lancesim_rules::UnitKind::Building
                && unit.structure[location] > 0.0
                && breach::can_open(self.settings, location)
                && !unit.is_sealed(location);
            if !is_at_risk || !self.happens(id, Luck::Breach(location), chance) {
                continue;
            }
            self.count(id, Counter::HullBreaches);
            self.unit_mut(id).breached |= LocationSet::of(at);
            let earlier_cause = std::mem::replace(&mut pending.cause, Cause::Breach);
            if location == Location::Head || !self.unit(id).is_mech() {
                pending.kill(Failure::Pilot);
            } else {
                self.lose_parts(pending, &unit_type.parts.in_location[location], Stale::default());
            }
            pending.cause = earlier_cause;
        }
    }
}
