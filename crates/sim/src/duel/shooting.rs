//! A ranged attack. Each firing option in turn draws its rounds, rolls, deals its damage and leaves
//! its status. What the whole attack leads to is settled last.

use arrayvec::ArrayVec;
use lancesim_rules::hit_location::Table;
use lancesim_rules::to_hit::{self, RangedOdds};
use lancesim_rules::{Chance, Heat, Metres, Side, heat, limits, stability};

use super::Duel;
use super::damage::Damage;
use super::pending_damage::{Credit, PendingDamage};
use super::volley::{Hits, Roller, Spread};
use crate::compiled::{FiringOption, OptionId, ShownChance, ShownChances};
use crate::set::{BinSet, GunSet};
use crate::{Aspect, Cause, Counter, Event, UnitId};

/// The options that one attack fires, at most one for each gun.
pub(crate) type Salvo = ArrayVec<OptionId, { limits::WEAPONS }>;

/// How things stood as an attack began. No roll depends on the damage that it has done since.
struct Attack<'a> {
    id: UnitId,
    target: UnitId,
    odds: RangedOdds<'a>,
    chances: &'a ShownChances,
    range: f32,
    /// The guns that fired in the attacker's last activation.
    fired_before: GunSet,
    spread: Spread<'a>,
    /// By weapon category, after guard.
    damage_shares: [f32; 4],
    instability_share: f32,
    heat_as_damage: f32,
    from_behind: bool,
}

impl<'a> Duel<'a> {
    #[inline]
    pub(crate) fn shoot(&mut self, id: UnitId, target: UnitId, salvo: &[OptionId]) {
        let range = self.unit(id).position.distance(self.unit(target).position);
        self.count_attack(id, target);
        self.count(id, Counter::RangedAttacks);
        self.unit_mut(id).counts[Counter::RangedMetres] += (range + 0.5) as u32;
        let mut pending = self.begin_damage(target, Cause::Weapon, Some(Credit::weapon(id)));
        self.fire(id, &mut pending, salvo);
        self.end_attack(id, &mut pending);
        self.feel_own_fire(id);
    }

    #[inline]
    pub(super) fn count_attack(&mut self, id: UnitId, target: UnitId) {
        let (from, victim) = (self.unit(id).position, self.unit(target));
        let aspect = match victim.side_facing(from) {
            Side::Front => Aspect::Front,
            Side::Left | Side::Right => Aspect::Side,
            Side::Rear => Aspect::Rear,
        };
        self.count(id, Counter::Attacks(if victim.prone { Aspect::Prone } else { aspect }));
    }

    #[inline]
    pub(super) fn end_attack(&mut self, id: UnitId, pending: &mut PendingDamage) {
        self.unit_mut(id).damage_dealt += pending.removed;
        if !self.settings.cbtbe.permanent_evasion {
            self.add_pips(pending.victim, -1);
        }
        if !pending.lost_structure.is_empty() {
            self.roll_breaches(pending);
        }
        self.settle(pending);
    }

    /// Every gun that was chosen fires, even if the first one kills.
    pub(super) fn fire(&mut self, id: UnitId, pending: &mut PendingDamage, salvo: &[OptionId]) {
        let (attack, team) = (self.open_fire(id, pending.victim), self.unit(id).team);
        let (stream, streak) = (self.dice.shots(), self.teams[team].streak);
        let mut roller = Roller { rules: self.rules, stream, streak };
        // Nothing that an attack does changes the attacker's options, so they can be held apart.
        let options = std::mem::take(&mut self.unit_mut(id).profile.options);
        for option in salvo.iter().map(|id| &options[usize::from(id.0)]) {
            let hits = self.fire_option(&attack, option, &mut roller);
            if pending.death.is_none() {
                self.land_hits(&attack, option, hits, pending);
            }
        }
        self.unit_mut(id).profile.options = options;
        self.teams[team].streak = roller.streak;
    }

    #[inline]
    fn open_fire(&mut self, id: UnitId, target: UnitId) -> Attack<'a> {
        let (unit, victim, rules) = (self.unit(id), self.unit(target), self.rules);
        let side = victim.side_facing(unit.position);
        let table = if victim.prone { Table::Prone } else { Table::Standard };
        let (table, from_behind) = self.location_table(target, table, side);
        let clustered = self.compiled.mech_tables.clustered(side, victim.prone);
        let called_shot = victim.prone | victim.shut_down;
        let guard = victim.guard() * usize::from(side != Side::Rear);
        let guard_share = rules.guard_shares[guard];
        let attacker = unit.as_attacker(rules, &unit.unit_type.odds, unit.gait);
        let defender = victim.as_defender(&victim.unit_type.odds, Some(side));
        let between = unit.between(rules, victim, self.line_of_fire(unit, victim));
        let share = guard_share * between.line.damage_share(self.settings) as f32;
        let attack = Attack {
            id,
            target,
            odds: RangedOdds::new(self.settings, &attacker, &defender, between),
            chances: &rules.ranged[attacker.ratings.gunnery as usize],
            range: unit.position.distance(victim.position),
            fired_before: unit.fired,
            spread: Spread {
                table,
                clustered: victim.is_mech().then_some(clustered),
                called: called_shot.then_some(unit.profile.called_shot),
            },
            damage_shares: victim.profile.defence.damage_taken.map(|taken| taken * share),
            instability_share: stability::share_of_hit(
                self.settings,
                guard_share,
                victim.own_instability_share(),
            ) * victim.ground.mask.instability as f32,
            heat_as_damage: rules.heat_as_damage[victim.kind as usize],
            from_behind,
        };
        let range = Metres(attack.range.into());
        self.tell(move |_| Event::OpenedFire { unit: id, target, range, side, guard, called_shot });
        attack
    }

    /// Draws its rounds and rolls them.
    #[inline]
    fn fire_option(&mut self, attack: &Attack, option: &FiringOption, roller: &mut Roller) -> Hits {
        let unit = &mut self.units[attack.id.index()];
        self.activation.fired |= GunSet::of(option.gun);
        let (loaded, shots) = (unit.parts.loaded_bins, unit.draw_rounds(option.bins, option.shots));
        if shots == 0 {
            return Hits::default();
        }
        let range = unit.range_modifier(self.rules, option.band(attack.range));
        let refires = attack.fired_before.contains(option.gun);
        let shown = attack.chances.at(attack.odds.total(&option.aim, range, refires));
        let hits = match &mut self.log {
            None => roller.volley(shown, shots, &attack.spread, option.clusters, |_| {}),
            Some(_) => self.logged_volley(attack, option, roller, shown, shots, loaded),
        };
        let unit = self.unit_mut(attack.id);
        unit.heat.0 += option.heat;
        unit.counts[Counter::Shots] += shots;
        unit.counts[Counter::Hits] += hits.count();
        hits
    }

    /// The same rolls, with their events. `loaded` is the bins as they were before.
    #[cold]
    #[inline(never)]
    fn logged_volley(
        &mut self,
        attack: &Attack,
        option: &FiringOption,
        roller: &mut Roller,
        shown: ShownChance,
        shots: u32,
        loaded: BinSet,
    ) -> Hits {
        let (id, rules, gun) = (attack.id, self.rules, option.gun);
        let (parts, target) = (&self.unit(id).unit_type.parts, self.unit(attack.target).unit_type);
        let range = self.unit(id).range_modifier(rules, option.band(attack.range));
        self.tell(|duel| Event::Volley {
            unit: id,
            part: parts.guns[gun.index()].part.index(),
            shots,
            base: Chance(to_hit::ranged_base(duel.settings, duel.unit(id).profile.ratings.gunnery)),
            modifiers: attack.odds.modifiers(&option.aim, range, attack.fired_before.contains(gun)),
            shown: shown.chance(),
            heat: Heat(option.heat),
        });
        let hits = roller.volley(shown, shots, &attack.spread, option.clusters, |rolled| {
            self.tell(|_| rolled.event(rules, Some(target.location(rolled.at))));
        });
        for bin in loaded - self.unit(id).parts.loaded_bins {
            self.tell(|_| Event::OutOfAmmo { unit: id, part: parts.bins[bin.index()].index() });
        }
        hits
    }

    /// Deals their damage, and leaves the gun's status.
    #[inline]
    fn land_hits(
        &mut self,
        attack: &Attack,
        option: &FiringOption,
        hits: Hits,
        pending: &mut PendingDamage,
    ) {
        let (hit, count) = (&option.hit, hits.count() as f32);
        let each = hit.damage * attack.damage_shares[option.category as usize]
            + hit.heat * attack.heat_as_damage;
        pending.removed += count * each;
        pending.instability += count * hit.instability * attack.instability_share;
        if hit.heat > 0.0 {
            let victim = self.unit(attack.target);
            let carried = f64::from(count * hit.heat);
            pending.heat +=
                heat::of_hits(self.settings, &victim.profile.stats, victim.heat, carried) as f32;
        }
        pending.stability_checks += u32::from(hit.forces_check & (hits.count() > 0));
        let (from_behind, crits) = (attack.from_behind, Some(&hit.crits));
        self.deal(pending, &Damage { by_location: hits.times(each), each, from_behind, crits });
        if hit.leaves_status
            && hits.count() > 0
            && let Some(status) =
                &self.unit(attack.id).unit_type.parts.guns[option.gun.index()].on_hit
        {
            self.give_status(attack.target, status);
        }
    }
}
