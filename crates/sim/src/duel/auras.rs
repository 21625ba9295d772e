//! Auras, and the C3 networks that they can jam.

use lancesim_rules::{Reach, Stat, When};

use super::{Duel, Unit};
use crate::compiled::{CompiledAura, Duration, Portable};
use crate::set::UnitSet;
use crate::{Point, UnitId};

/// An aura that is working, with what says whom it reaches.
struct Source<'a> {
    own: &'a CompiledAura,
    carrier: UnitId,
    position: Point,
    /// Those that it reaches if they are in its range.
    candidates: UnitSet,
    range: f64,
}

/// Lists that are kept from one renewal to the next, for their room.
#[derive(Default)]
pub(super) struct AuraLists<'a> {
    /// First those that ask for no stat, then the others.
    sources: [Vec<Source<'a>>; 2],
    reaching: Vec<&'a Portable>,
}

impl<'a> Duel<'a> {
    /// Auras that ask for a stat go second, since the others can change it.
    #[inline(never)]
    pub(super) fn renew_auras(&mut self) {
        let AuraLists { mut sources, mut reaching } = std::mem::take(&mut self.aura_lists);
        self.list_sources(&mut sources);
        for (has_needs, sources) in [false, true].into_iter().zip(&sources) {
            for id in self.alive {
                reaching.clear();
                self.list_auras(id, sources, &mut reaching);
                let borne = &mut self.unit_mut(id).gear.auras[usize::from(has_needs)];
                let is_same = |(old, new): (&&Portable, &&Portable)| std::ptr::eq(*old, *new);
                if borne.len() != reaching.len() || !borne.iter().zip(&reaching).all(is_same) {
                    borne.clone_from(&reaching);
                    let of = self.unit(id).unit_type;
                    let statuses = reaching.iter().map(|it| it.fitted_to(of));
                    self.replace_statuses(id, Duration::Aura { has_needs }, statuses);
                }
            }
        }
        self.aura_lists = AuraLists { sources, reaching };
    }

    fn list_sources(&self, sources: &mut [Vec<Source<'a>>; 2]) {
        sources.iter_mut().for_each(Vec::clear);
        for id in self.carriers.auras & self.alive {
            let (carrier, team) = (self.unit(id), &self.teams[self.unit(id).team]);
            let is_working = |own: &&CompiledAura| {
                let is_on = || carrier.is_switched_on(own.part);
                let when = own.aura.when;
                !carrier.shut_down
                    && carrier.parts.works(own.part)
                    && (when == When::Always || is_on() == (when == When::On))
            };
            for own in carrier.unit_type.gear.auras.iter().filter(is_working) {
                let aura = &own.aura;
                let (candidates, range) = match aura.reaches {
                    Reach::Lance => {
                        let lance = self.alive.filter(|&it| self.unit(it).lance == carrier.lance);
                        (lance.collect(), f64::INFINITY)
                    }
                    Reach::Friends if aura.includes_carrier => (team.units, aura.range.0),
                    Reach::Friends => (team.units - UnitSet::of(id), aura.range.0),
                    Reach::Foes => (team.foes, aura.range.0),
                };
                let has_needs = !(aura.needs.is_empty() && aura.carrier_needs.is_empty());
                let source =
                    Source { own, carrier: id, position: carrier.position, candidates, range };
                sources[usize::from(has_needs)].push(source);
            }
        }
    }

    fn list_auras(&self, id: UnitId, sources: &[Source<'a>], reaching: &mut Vec<&'a Portable>) {
        let unit = self.unit(id);
        let has =
            |unit: &Unit, stats: &[Stat]| stats.iter().all(|&it| unit.profile.stats.is_on(it));
        for &Source { own, carrier, position, candidates, range } in sources {
            let has_room = || {
                own.status.status.stacking.as_ref().is_none_or(|stacking| {
                    let alike = reaching.iter().filter(|it| stacking.takes_in(&it.status));
                    alike.count() < stacking.limit
                })
            };
            if candidates.contains(id)
                && f64::from(position.distance(unit.position)) <= range
                && has(unit, &own.aura.needs)
                && has(self.unit(carrier), &own.aura.carrier_needs)
                && has_room()
            {
                reaching.push(&own.status);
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
