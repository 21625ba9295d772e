//! What encounters and powers can learn from a duel, and do to it.

use lancesim_rules::fall::Clusters;
use lancesim_rules::hit_location::Table;
use lancesim_rules::{Location, Side, Stat, evasion};

use super::Duel;
use super::damage::CanCrit;
use super::pending_damage::Credit;
use crate::{Cause, Event, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occurrence {
    Death { killer: Option<UnitId> },
    Shutdown,
    Knockdown,
    AmmoExplosion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Happening {
    pub(crate) unit: UnitId,
    pub(crate) what: Occurrence,
}

impl Duel<'_> {
    /// Counts it for this round, and keeps it for the scripts.
    #[inline]
    pub(super) fn note(&mut self, unit: UnitId, what: Occurrence) {
        let lance = self.this_round(unit);
        *match what {
            Occurrence::Death { .. } => &mut lance.deaths,
            Occurrence::Shutdown => &mut lance.shutdowns,
            Occurrence::Knockdown => &mut lance.knockdowns,
            Occurrence::AmmoExplosion => &mut lance.ammo_explosions,
        } += 1;
        self.happenings.push(Happening { unit, what });
    }

    /// Negative strips them.
    pub(crate) fn add_pips(&mut self, id: UnitId, added: i32) {
        let unit = self.unit_mut(id);
        let (before, pips_left) =
            (unit.pips, unit.pips.saturating_add(added).clamp(0, evasion::MOST_PIPS));
        unit.pips = pips_left;
        if pips_left < before {
            self.tell(move |_| Event::EvasionStripped { unit: id, pips_left });
        }
    }

    /// Takes a living unit off the field without killing it.
    pub(crate) fn withdraw(&mut self, id: UnitId) {
        if std::mem::take(&mut self.unit_mut(id).alive) {
            self.discharge(id);
        }
    }

    pub(crate) fn set_team(&mut self, id: UnitId, team: usize) {
        if self.unit(id).alive {
            self.discharge(id);
            self.unit_mut(id).team = team;
            self.enlist(id);
            self.find_foes();
        }
    }

    /// Negative steadies. A mech that was unsteady falls if this fills its bar.
    pub(crate) fn add_instability(&mut self, id: UnitId, added: f32, by: UnitId) {
        if !self.unit(id).alive {
            return;
        }
        if added < 0.0 {
            let unit = self.unit_mut(id);
            unit.instability = (unit.instability + added).max(unit.profile.bar.floor);
            unit.unsteady &= unit.instability >= unit.profile.bar.unsteady;
            return;
        }
        let mut pending = self.begin_damage(id, Cause::Weapon, Some(Credit::weapon(by)));
        pending.instability = added * self.unit(id).instability_share();
        self.settle(&mut pending);
    }

    /// Deals damage that no guard stops, with the usual crits, injuries, falls and kill credit.
    /// Each hit lands on `location`, or else is rolled on the side that faces `by`.
    pub(crate) fn add_damage(
        &mut self,
        id: UnitId,
        hits: Clusters,
        location: Option<Location>,
        by: UnitId,
    ) {
        let victim = self.unit(id);
        if !victim.alive {
            return;
        }
        let taken = victim.profile.stats.factor(Stat::DamageTaken);
        let share = (taken * self.settings.multipliers.damage) as f32;
        let mut pending = self.begin_damage(id, Cause::Weapon, Some(Credit::weapon(by)));
        if let Some(location) =
            location.filter(|location| victim.kind.locations().contains(location))
        {
            self.deal_one(&mut pending, location.into(), hits.sum::<f64>() as f32 * share, false);
        } else {
            let side =
                if by == id { Side::Front } else { victim.side_facing(self.unit(by).position) };
            let table = if victim.prone { Table::Prone } else { Table::Standard };
            self.scatter(&mut pending, (table, side), hits, share, CanCrit::All);
        }
        if by != id {
            self.unit_mut(by).damage_dealt += pending.removed;
        }
        self.settle(&mut pending);
    }
}
