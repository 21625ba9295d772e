//! The effects that a pack gives to critical hits. They follow from the damage to a unit's parts.

use lancesim_rules::{CriticalEffects, Fatal};

use super::pending_damage::PendingDamage;
use super::{Duel, Unit};
use crate::Failure;
use crate::compiled::{Duration, Stale};
use crate::set::PartId;

impl<'a> Unit<'a> {
    fn critical_effects(&self, part: PartId) -> Option<&'a CriticalEffects> {
        self.unit_type.unit.parts[part.index()].part.critical_effects.as_deref()
    }

    /// By the first part of each group: the hits that the group has taken.
    fn hits_by_group(&self) -> [u8; 256] {
        let (parts, mut hits) = (&self.unit_type.parts, [0u8; 256]);
        for &(part, first) in &parts.critical {
            let [whole, left] =
                [&parts.undamaged, &self.parts].map(|it| it.crits_left[part.index()]);
            // The last point of a part of a group stands for no slot.
            let is_slot_less =
                left == 0 && self.critical_effects(part).is_some_and(|it| it.group.is_some());
            hits[first.index()] =
                hits[first.index()].saturating_add(whole - left - u8::from(is_slot_less));
        }
        hits
    }

    /// The hits that would destroy the part's group, if it is in one.
    pub(super) fn hits_left_in_group(&self, part: PartId) -> Option<usize> {
        self.critical_effects(part)?.group.as_ref()?;
        let &(_, first) = self.unit_type.parts.critical.iter().find(|it| it.0 == part)?;
        let taken = self.hits_by_group()[first.index()];
        Some(self.critical_effects(first)?.hits_to_destroy().saturating_sub(taken.into()))
    }
}

impl Duel<'_> {
    /// Follows any damage to a part that has critical effects.
    #[inline(never)]
    pub(super) fn renew_critical_effects(&mut self, pending: &mut PendingDamage) {
        let unit = self.unit(pending.victim);
        let (hits, parts) = (unit.hits_by_group(), &unit.unit_type.parts.critical);
        let (mut effects, mut ended, mut doomed) = (Vec::with_capacity(16), Vec::new(), Vec::new());
        for &(part, first) in parts.iter().filter(|it| hits[it.1.index()] > 0) {
            let (Some(of), hits) = (unit.critical_effects(first), usize::from(hits[first.index()]))
            else {
                continue;
            };
            effects.extend(of.after(hits).iter().filter(|_| part == first));
            if hits >= of.hits_to_destroy() {
                ended.extend(&of.ends);
                doomed.extend(unit.parts.works(part).then_some(part));
                match of.fatal {
                    Some(Fatal::Engine) => pending.kill(Failure::Engine),
                    Some(Fatal::Pilot) if unit.is_mech() => pending.kill(Failure::Head),
                    Some(Fatal::Pilot) => pending.kill(Failure::Pilot),
                    None => {}
                }
            }
        }
        if pending.death.is_some() {
            return;
        }
        if !doomed.is_empty() {
            // Losing them comes back here.
            return self.lose_parts(pending, &doomed, Stale::default());
        }
        let effects =
            effects.into_iter().filter(|it| !ended.contains(&&it.id)).map(|it| &it.effect);
        self.give_effects(pending.victim, effects, Duration::Always, Some("critical hits"));
    }
}
