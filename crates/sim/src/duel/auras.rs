//! Auras, and the C3 networks that they can jam.

use lancesim_rules::{Reach, Stat, When};

use super::{Duel, Unit};
use crate::compiled::{CompiledAura, Duration, Portable};
use crate::set::UnitSet;
use crate::{Point, UnitId};

/// One unit's aura.
struct Source<'a> {
    own: &'a CompiledAura,
    carrier: UnitId,
    reached: UnitSet,
}

/// All of a unit that decides whom its auras reach, and which reach it.
#[derive(Clone, Copy, Default, PartialEq)]
struct Circumstances {
    position: Point,
    team: usize,
    hostile_to: u8,
    is_present: bool,
    shut_down: bool,
    changes: u32,
}

/// Whom each aura reaches, kept so that only the units that have changed need testing again.
#[derive(Default)]
pub(super) struct Auras<'a> {
    /// First those that ask for no stat, then the others.
    sources: [Vec<Source<'a>>; 2],
    /// By unit, when it was last tested.
    tested: Vec<Circumstances>,
    /// Kept for its room.
    reaching: Vec<&'a Portable>,
}

impl Auras<'_> {
    pub(super) fn clear(&mut self) {
        self.sources.iter_mut().for_each(Vec::clear);
        self.tested.clear();
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.sources.iter().all(Vec::is_empty)
    }
}

impl<'a> Duel<'a> {
    pub(super) fn start_auras(&mut self, carrier: UnitId) {
        for own in &self.unit(carrier).unit_type.gear.auras {
            let has_needs = !(own.aura.needs.is_empty() && own.aura.carrier_needs.is_empty());
            let source = Source { own, carrier, reached: UnitSet::NONE };
            self.auras.sources[usize::from(has_needs)].push(source);
        }
    }

    /// Auras that ask for a stat go second, since the others can change it.
    #[inline(never)]
    pub(super) fn renew_auras(&mut self) {
        let mut changed = self.take_changed();
        if changed.is_empty() {
            return;
        }
        if self.renew_some_auras(false, changed) {
            changed |= self.take_changed();
        }
        self.renew_some_auras(true, changed);
    }

    /// The units whose circumstances are not what they were at the last call.
    fn take_changed(&mut self) -> UnitSet {
        let mut changed = UnitSet::NONE;
        self.auras.tested.resize(self.units.len(), Circumstances::default());
        for ((id, unit), tested) in (0..).map(UnitId).zip(&self.units).zip(&mut self.auras.tested) {
            let now = Circumstances {
                position: unit.position,
                team: unit.team,
                hostile_to: self.teams[unit.team].hostile_to,
                is_present: unit.alive,
                shut_down: unit.shut_down,
                changes: unit.changes,
            };
            if now != *tested {
                *tested = now;
                changed.insert(id);
            }
        }
        changed
    }

    /// Returns whether any of them has come or gone.
    fn renew_some_auras(&mut self, has_needs: bool, changed: UnitSet) -> bool {
        let mut sources = std::mem::take(&mut self.auras.sources[usize::from(has_needs)]);
        let mut affected = UnitSet::NONE;
        for source in &mut sources {
            let tested =
                if changed.contains(source.carrier) { self.alive } else { self.alive & changed };
            let (before, now) = (source.reached & tested, self.reached_by(source, tested));
            source.reached = (source.reached - before) | now;
            affected |= (before - now) | (now - before);
        }
        affected.for_each(|id| self.bear_auras(id, has_needs, &sources));
        self.auras.sources[usize::from(has_needs)] = sources;
        !affected.is_empty()
    }

    /// Of these units.
    #[inline]
    fn reached_by(&self, source: &Source, tested: UnitSet) -> UnitSet {
        let (CompiledAura { aura, part, .. }, carrier) = (source.own, self.unit(source.carrier));
        let team = &self.teams[carrier.team];
        let candidates = match aura.reaches {
            Reach::Lance => tested.filter(|&it| self.unit(it).lance == carrier.lance).collect(),
            Reach::Friends if aura.includes_carrier => tested & team.units,
            Reach::Friends => (tested & team.units) - UnitSet::of(source.carrier),
            Reach::Foes => tested & team.foes,
        };
        let has =
            |unit: &Unit, stats: &[Stat]| stats.iter().all(|&it| unit.profile.stats.is_on(it));
        let is_working = || {
            carrier.alive
                && !carrier.shut_down
                && carrier.parts.works(*part)
                && (aura.when == When::Always
                    || carrier.is_switched_on(*part) == (aura.when == When::On))
                && has(carrier, &aura.carrier_needs)
        };
        if candidates.is_empty() || !is_working() {
            return UnitSet::NONE;
        }
        let range = if aura.reaches == Reach::Lance { f64::INFINITY } else { aura.range.0 };
        let reaches = |unit: &Unit| {
            (f64::from(carrier.position.distance(unit.position)) <= range) & has(unit, &aura.needs)
        };
        candidates.filter(|&it| reaches(self.unit(it))).collect()
    }

    /// Gives a unit the statuses of the sources that reach it, as many of each as stack.
    fn bear_auras(&mut self, id: UnitId, has_needs: bool, sources: &[Source<'a>]) {
        let mut reaching = std::mem::take(&mut self.auras.reaching);
        reaching.clear();
        for Source { own, .. } in sources.iter().filter(|it| it.reached.contains(id)) {
            let has_room = own.status.status.stacking.as_ref().is_none_or(|stacking| {
                reaching.iter().filter(|it| stacking.takes_in(&it.status)).count() < stacking.limit
            });
            reaching.extend(has_room.then_some(&own.status));
        }
        let borne = &mut self.unit_mut(id).gear.auras[usize::from(has_needs)];
        let is_same = |(old, new): (&&Portable, &&Portable)| std::ptr::eq(*old, *new);
        if borne.len() != reaching.len() || !borne.iter().zip(&reaching).all(is_same) {
            borne.clone_from(&reaching);
            let of = self.unit(id).unit_type;
            let statuses = reaching.iter().map(|it| it.fitted_to(of));
            self.replace_statuses(id, Duration::Aura { has_needs }, statuses);
        }
        self.auras.reaching = reaching;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Arena, DuelRunner};

    /// Returns how often what the auras reached had changed.
    fn agrees_with_testing_everyone(scenario: &str) -> usize {
        let arena = Arena::new(&lancesim_input::matchup(scenario).unwrap());
        let (mut runner, mut changes, mut last) = (DuelRunner::new(&arena), 0, Vec::new());
        let reached = |duel: &Duel| {
            Vec::from_iter(duel.auras.sources.iter().flatten().map(|it| it.reached & duel.alive))
        };
        for number in 0..200 {
            runner.duel.dice.begin_duel(1, number);
            runner.deploy();
            for (round, id) in (1..10).flat_map(|round| (0..8).map(move |id| (round, UnitId(id)))) {
                runner.duel.round = round;
                if runner.duel.alive.contains(id) {
                    runner.activate(id);
                }
                let duel = &mut runner.duel;
                duel.renew_auras();
                let kept = reached(duel);
                duel.auras.tested.clear();
                duel.renew_auras();
                assert_eq!(kept, reached(duel), "duel {number}, round {round}");
                changes += usize::from(std::mem::replace(&mut last, kept) != last);
            }
        }
        changes
    }

    #[test]
    fn testing_only_the_units_that_have_changed_misses_nothing() {
        let scenario = r#"
            item.c3.add.ADD_ENCOUNTER_TAG_C3_Network = 1
            item.jammer.aura = { range = 200, reaches = "foes", add.ADD_ENCOUNTER_TAG_C3_Network = -2 }
            item.master.aura = { range = 150, needs = ["ADD_ENCOUNTER_TAG_C3_Network"], add.AccuracyModifier = -1 }
            unit.linked = { base = "JR7-D", extra_equipment.left_arm = ["c3"] }
            unit.screen = { base = "HBK-4P", extra_equipment.left_arm = ["jammer", "master"] }
            lance = [{ units = ["linked", "screen", "linked", "screen"] }, { units = ["linked", "screen", "linked", "screen"] }]"#;
        assert!(agrees_with_testing_everyone(scenario) > 1_000);
    }

    #[test]
    #[ignore = "needs the corpus"]
    fn nor_does_it_with_the_auras_of_a_pack() {
        let corpus = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/corpus");
        let data = ["game-1.0", "bta-light"].map(|name| format!("{corpus}/{name}"));
        let lances = "lance = [{ draw.count = 4 }, { draw.count = 4 }]";
        assert!(agrees_with_testing_everyone(&format!("rules.data = {data:?}\n{lances}")) > 1_000);
    }
}
