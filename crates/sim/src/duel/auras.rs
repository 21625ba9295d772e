//! Auras, and the C3 networks that they can jam.

use lancesim_rules::{Reach, Stat, When};

use super::{Duel, Unit};
use crate::UnitId;
use crate::compiled::{Duration, Portable};
use crate::set::UnitSet;

impl<'a> Duel<'a> {
    /// Auras that ask for a stat go second, since the others can change it.
    #[inline(never)]
    pub(super) fn renew_auras(&mut self) {
        let mut reaching = Vec::new();
        for has_needs in [false, true] {
            for id in self.alive {
                reaching.clear();
                self.list_auras(id, has_needs, &mut reaching);
                let borne = &mut self.unit_mut(id).gear.auras[usize::from(has_needs)];
                if !borne
                    .iter()
                    .map(|&it| &raw const *it)
                    .eq(reaching.iter().map(|&it| &raw const *it))
                {
                    borne.clone_from(&reaching);
                    let of = self.unit(id).unit_type;
                    let statuses = reaching.iter().map(|it| it.fitted_to(of));
                    self.replace_statuses(id, Duration::Aura { has_needs }, statuses);
                }
            }
        }
    }

    fn list_auras(&self, id: UnitId, has_needs: bool, reaching: &mut Vec<&'a Portable>) {
        let unit = self.unit(id);
        let has =
            |unit: &Unit, stats: &[Stat]| stats.iter().all(|&it| unit.profile.stats.is_on(it));
        for source in self.carriers.auras & self.alive {
            let carrier = self.unit(source);
            for own in carrier.unit_type.gear.auras.iter().filter(|_| !carrier.shut_down) {
                let aura = &own.aura;
                if has_needs == (aura.needs.is_empty() && aura.carrier_needs.is_empty()) {
                    continue;
                }
                let is_near =
                    || f64::from(carrier.position.distance(unit.position)) <= aura.range.0;
                let reaches = match aura.reaches {
                    Reach::Lance => carrier.lance == unit.lance,
                    Reach::Friends if source == id => aura.includes_carrier,
                    Reach::Friends => carrier.team == unit.team && is_near(),
                    Reach::Foes => self.teams[carrier.team].foes.contains(id) && is_near(),
                };
                let is_working = || {
                    let is_on = || carrier.is_switched_on(own.part);
                    carrier.parts.works(own.part)
                        && (aura.when == When::Always || is_on() == (aura.when == When::On))
                };
                let has_room = || {
                    own.status.status.stacking.as_ref().is_none_or(|stacking| {
                        let alike = reaching.iter().filter(|it| stacking.takes_in(&it.status));
                        alike.count() < stacking.limit
                    })
                };
                if reaches
                    && is_working()
                    && has(unit, &aura.needs)
                    && has(carrier, &aura.carrier_needs)
                    && has_room()
                {
                    reaching.push(&own.status);
                }
            }
        }
    }

    /// How far the target is from the nearest other unit on this one's C3 networks. Endless if there is none.
    #[inline]
    pub(crate) fn networked_range(&self, id: UnitId, target: &Unit) -> f32 {
        let unit = self.unit(id);
        if unit.profile.networks == 0 {
            return f32::INFINITY;
        }
        let friends = (self.teams[unit.team].units - UnitSet::of(id)).map(|it| self.unit(it));
        let linked =
            friends.filter(|it| it.profile.networks & unit.profile.networks != 0 && !it.shut_down);
        linked.map(|it| it.position.distance(target.position)).fold(f32::INFINITY, f32::min)
    }
}
