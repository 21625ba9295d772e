//! A volley whose projectiles each have a fate of their own: they spread, burst, lock on or get shot down.

use lancesim_rules::{Heat, Metres, Special, area, firing, hit, limits};

use super::Duel;
use super::area::Bursts;
use super::hits::Victims;
use super::shooting::{Attack, Fired};
use super::volley::{Gathering, Hits, Rolled, Roller};
use crate::compiled::{FiringOption, Hit, OptionId};
use crate::dice::{Die, Purpose};
use crate::set::UnitSet;
use crate::{Counter, Event, Point, UnitId};

/// A volley that has been rolled, and has not landed.
pub(super) struct Flight {
    pub(super) id: OptionId,
    option: FiringOption,
    /// What each hit does.
    hit: Hit,
    /// Each with the unit that it was rolled against. Those at one unit are neighbours.
    pub(super) projectiles: Vec<(UnitId, Rolled)>,
}

impl Duel<'_> {
    /// Draws an option's rounds, and rolls its projectiles.
    #[inline(never)]
    pub(super) fn launch(
        &mut self,
        attack: &Attack,
        (id, option): Fired,
        roller: &mut Roller,
    ) -> Flight {
        let (unit, target) = (self.unit(attack.id), self.unit(attack.target));
        let (special, loaded) = (unit.unit_type.special(id), unit.parts.loaded_bins);
        let adapt =
            |victim: &super::Unit| option.adapted(special, unit.pips, &victim.unit_type.unit);
        let option = if option.adapts { adapt(target) } else { *option };
        let shots =
            firing::shots_from(special, unit.parts.rounds_in(option.bins & loaded), option.shots);
        let (rolls, hit) = option.split_at(special, attack.range);
        let gathering =
            Gathering::of(&option).or((special.shells == Some(true)).then_some(Gathering(0.0)));
        let mut volleys = Vec::new();
        for (victim, count) in self.spread_over(attack, special, shots * rolls) {
            let (aim, mut all) = (self.aim(attack.id, victim), Vec::new());
            let aimed = if victim == attack.target { attack } else { &aim };
            let shown = self.shown_chance(aimed, &option);
            match special.one_roll {
                Some(true) => roller.all_or_none(shown, count, &aimed.spread, gathering, &mut all),
                _ => _ = roller.volley(shown, count, &aimed.spread, gathering, |it| all.push(it)),
            }
            volleys.push((aim, all));
        }
        let is_fired = |rolled: &&Rolled| rolled.hit || special.streak != Some(true);
        let projectiles = Vec::from_iter(volleys.iter().flat_map(|(aim, all)| {
            all.iter().filter(is_fired).map(|&rolled| (aim.target, rolled))
        }));
        let fired = (projectiles.len() as u32).div_ceil(rolls);
        let unit = &mut self.units[attack.id.index()];
        unit.draw_rounds(self.settings, option.bins, firing::rounds_for(special, fired));
        unit.counts[Counter::Shots] += projectiles.len() as u32;
        let mut heat =
            if shots > 0 { self.pay_for_shots(attack.id, (id, &option), fired) } else { Heat(0) };
        if self.is_logged() {
            for (aim, all) in &volleys {
                let is_stray = aim.target != attack.target;
                let aimed = if is_stray { aim } else { attack };
                self.tell_volley(aimed, (id, &option), all, std::mem::take(&mut heat), is_stray);
            }
            if fired < shots {
                let part = self.unit(attack.id).unit_type.part_of(option.gun).index();
                self.tell(|_| Event::Withheld { unit: attack.id, part, shots: shots - fired });
            }
            self.tell_empty_bins(attack.id, loaded);
        }
        Flight { id, option, hit: self.varied(attack, (id, &option), hit), projectiles }
    }

    /// The units around a target, each with how likely a projectile that spreads this far is to pick it.
    pub(crate) fn strays(
        &self,
        id: UnitId,
        target: UnitId,
        radius: f32,
    ) -> impl Iterator<Item = (UnitId, f32)> + Clone {
        let middle = self.unit(target).position;
        let weight =
            move |it| firing::weight_of_stray(radius, self.unit(it).position.distance(middle));
        (self.alive - UnitSet::of(id)).map(move |it| (it, weight(it))).filter(|it| it.1 > 0.0)
    }

    /// How many of the projectiles go at each unit, the target first.
    fn spread_over(
        &mut self,
        attack: &Attack,
        special: &Special,
        count: u32,
    ) -> Vec<(UnitId, u32)> {
        let radius = FiringOption::spread_at(special, attack.range);
        let mut counts = vec![(attack.target, count)];
        if radius > 0.0 {
            let others =
                self.strays(attack.id, attack.target, radius).filter(|it| it.0 != attack.target);
            let weights = Vec::from_iter([(attack.target, radius)].into_iter().chain(others));
            let total: f32 = weights.iter().map(|it| it.1).sum();
            counts = weights.iter().map(|it| (it.0, 0)).collect();
            for _ in 0..count {
                let mut left = self.dice.roll(Purpose::Stray).fraction() as f32 * total;
                let picked = weights.iter().position(|it| {
                    left -= it.1;
                    left < 0.0
                });
                counts[picked.unwrap_or(weights.len() - 1)].1 += 1;
            }
        }
        counts.retain(|it| it.1 > 0);
        counts
    }

    /// A hit after fall-off, variance and overheating.
    fn varied(&mut self, attack: &Attack, (id, option): Fired, hit: Hit) -> Hit {
        let (of, settings) = (self.unit(attack.id).unit_type, self.settings);
        let special = of.special(id);
        let mut factor = hit::falloff(special, option.ranges(), Metres(attack.range.into()));
        if special.variance > 0.0 && option.hit.damage > 0.0 {
            let uniform = || self.dice.pair(Purpose::Variance).map(Die::fraction);
            let strayed = hit::variance(settings, special.variance, uniform);
            let of_shot = f64::from(option.hit.damage) / option.share_of_shot(special);
            factor = (factor + strayed * settings.multipliers.damage / of_shot).max(0.0);
        }
        let [own, theirs] = [attack.id, attack.target].map(|it| self.unit(it).heat);
        factor *=
            hit::overheating(settings, of.weapon(option.gun).overheated_multiplier, own, theirs);
        hit.scaled(hit::factors(special, factor))
    }

    /// Deals the hits of the projectiles that are left, and notes where they burst.
    #[inline(never)]
    pub(super) fn land(&mut self, attack: &Attack, flight: &Flight, victims: &mut Victims) {
        let special = self.unit(attack.id).unit_type.special(flight.id);
        let area = special.bursts_over();
        let (direct, around) = match &area {
            Some(area) => flight.hit.and_area(self.settings, area),
            None => (Some(flight.hit), Default::default()),
        };
        let at_each_unit = flight.projectiles.chunk_by(|a, b| a.0 == b.0);
        for some in at_each_unit.flat_map(|all| all.chunks(limits::SHOTS as usize)) {
            let (victim, hits) = (some[0].0, Hits::from_iter(some.iter().map(|it| it.1)));
            self.unit_mut(attack.id).counts[Counter::Hits] += hits.count();
            let stray = (victim != attack.target).then(|| self.aim(attack.id, victim));
            if let Some(hit) = &direct {
                let (aimed, pending) =
                    (stray.as_ref().unwrap_or(attack), victims.pending(self, attack.id, victim));
                self.land_hits(aimed, (flight.id, &flight.option), hit, hits, pending);
            }
        }
        if area.is_none() && !special.lights_fires() {
            return;
        }
        let (mut places, mut has_lit) = (Vec::new(), false);
        for &(victim, rolled) in &flight.projectiles {
            let mut place = self.unit(victim).position;
            if !rolled.hit {
                let [x, y] = area::miss(special, self.dice.pair(Purpose::Stray).map(Die::fraction));
                place = place + Point { x: x as f32, y: y as f32 };
            }
            has_lit |= (!rolled.hit || special.fire_on_hit == Some(true))
                && self.light_fire(special, place);
            places.push(place);
        }
        if has_lit {
            let part = self.unit(attack.id).unit_type.part_of(flight.option.gun).index();
            self.tell(|_| Event::LitFire { unit: attack.id, part });
        }
        victims.bursts.extend(area.map(|area| {
            Bursts {
                area,
                amounts: around,
                places,
                spared: self.spared_by(attack.id, special),
                option: Some(flight.id),
                struck: flight
                    .projectiles
                    .iter()
                    .filter(|it| it.1.hit && direct.is_some())
                    .map(|it| it.0)
                    .collect(),
            }
        }));
    }
}
