//! The ping of an active probe.

use std::borrow::Cow;

use lancesim_rules::{Probe, Stat, probe};

use super::Duel;
use crate::compiled::Status;
use crate::set::{PartId, UnitSet};
use crate::{Event, UnitId};

impl Duel<'_> {
    /// The unit's first working probe, if it can ping now.
    #[inline]
    pub(crate) fn ready_probe(&self, id: UnitId) -> Option<(PartId, Probe)> {
        let unit = self.unit(id);
        let part = *unit.unit_type.gear.probes.iter().find(|&&part| unit.parts.works(part))?;
        let probe = unit.unit_type.unit.parts[part.index()].part.probe?;
        (self.round >= unit.gear.next_ping).then_some((part, probe))
    }

    pub(crate) fn foes_pinged(&self, id: UnitId, probe: &Probe) -> UnitSet {
        let unit = self.unit(id);
        let range = |foe| f64::from(self.unit(foe).position.distance(unit.position));
        self.teams[unit.team].foes.filter(|&foe| range(foe) <= probe.range.0).collect()
    }

    /// The pips that a ping takes from a unit.
    pub(crate) fn pips_pinged(&self, id: UnitId) -> i32 {
        let unit = self.unit(id);
        let is_proof = unit.profile.stats.is_on(Stat::ProbeProof);
        self.settings.to_hit.pips_pinged.min(unit.pips) * i32::from(!is_proof)
    }

    /// Takes the place of the unit's attack.
    pub(crate) fn ping(&mut self, id: UnitId) {
        let Some((part, probe)) = self.ready_probe(id) else { return };
        let foes = self.foes_pinged(id, &probe);
        self.unit_mut(id).gear.next_ping = self.round + probe.cooldown;
        self.tell(|_| Event::Pinged { unit: id, part: part.index(), foes: foes.collect() });
        self.add_heat(id, probe.heat);
        for foe in foes {
            self.add_pips(foe, -self.pips_pinged(foe));
            let of = self.unit(foe).unit_type;
            self.give(foe, Cow::Owned(Status::lasting(&probe::impairment(), |it| of.fit(it))), id);
        }
    }
}
