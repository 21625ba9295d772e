//! A ranged attack. Each firing option in turn draws its rounds, rolls, deals its damage and leaves
//! its status. What the whole attack leads to is settled last.

use arrayvec::ArrayVec;
use lancesim_rules::hit_location::Table;
use lancesim_rules::to_hit::{self, RangedOdds};
use lancesim_rules::{Chance, Heat, Metres, Side, firing, limits, stability};

use super::Duel;
use super::hits::Victims;
use super::pending_damage::{Credit, PendingDamage};
use super::volley::{Gathering, Hits, Rolled, Roller, Spread};
use crate::compiled::{FiringOption, OptionId, ShownChance, ShownChances};
use crate::set::{BinSet, GunSet};
use crate::{Aspect, Cause, Counter, Event, UnitId};

/// The options that one attack fires, at most one for each gun.
pub(crate) type Salvo = ArrayVec<OptionId, { limits::WEAPONS }>;

/// An option that is being fired, with its number.
pub(super) type Fired<'o> = (OptionId, &'o FiringOption);

/// How things stood toward one unit as an attack began. No roll depends on the damage done since.
pub(super) struct Attack<'a> {
    pub(super) id: UnitId,
    pub(super) target: UnitId,
    odds: RangedOdds<'a>,
    chances: &'a ShownChances,
    pub(super) range: f32,
    /// From the nearest friend on the attacker's C3 network.
    friends_range: f32,
    /// The guns that fired in the attacker's last activation.
    fired_before: GunSet,
    pub(super) spread: Spread<'a>,
    /// What guard and the line of fire let through: of a shot that minds cover, and of one that does not.
    pub(super) damage_shares: [f32; 2],
    pub(super) instability_share: f32,
    pub(super) heat_as_damage: f32,
    pub(super) from_behind: bool,
    side: Side,
    guard: usize,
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
        if !self.settings.cbtbe.permanent_evasion {
            self.add_pips(pending.victim, -1);
        }
        self.end_damage(id, pending);
        while let Some(option) = self.activation.strained.pop_at(0) {
            self.strain_gun(id, option);
        }
    }

    /// Settles what a unit has done to one victim. Harm to its own side is not damage dealt.
    #[inline]
    pub(super) fn end_damage(&mut self, id: UnitId, pending: &mut PendingDamage) {
        if self.unit(id).team != self.unit(pending.victim).team {
            self.unit_mut(id).damage_dealt += pending.removed;
        }
        if !pending.lost_structure.is_empty() {
            self.roll_breaches(pending);
        }
        self.settle(pending);
    }

    /// Every gun that was chosen fires, even if the first one kills.
    pub(super) fn fire(&mut self, id: UnitId, pending: &mut PendingDamage, salvo: &[OptionId]) {
        let (attack, team) = (self.aim(id, pending.victim), self.unit(id).team);
        let Attack { target, side, guard, .. } = attack;
        let (range, called_shot) = (Metres(attack.range.into()), attack.spread.called.is_some());
        self.tell(move |_| Event::OpenedFire { unit: id, target, range, side, guard, called_shot });
        let (stream, streak) = (self.dice.shots(), self.teams[team].streak);
        let mut roller = Roller { rules: self.rules, stream, streak };
        let (mut interceptors, mut flights) = (self.interceptors(id, target, salvo), Vec::new());
        let mut victims = Victims::new(pending);
        // No hit changes the attacker's options, so they can be held apart.
        let options = std::mem::take(&mut self.unit_mut(id).profile.options);
        for &which in salvo {
            let option = &options[usize::from(which.0)];
            if option.is_simple && interceptors.is_empty() {
                let hits = self.fire_option(&attack, (which, option), &mut roller);
                self.land_hits(&attack, (which, option), &option.hit, hits, victims.target);
                continue;
            }
            flights.push(self.launch(&attack, (which, option), &mut roller));
            // Anti-missile fire must first know every missile.
            if interceptors.is_empty() {
                flights.drain(..).for_each(|flight| self.land(&attack, &flight, &mut victims));
            }
        }
        if !flights.is_empty() {
            self.intercept(id, &mut flights, &mut interceptors);
            flights.iter().for_each(|flight| self.land(&attack, flight, &mut victims));
        }
        self.unit_mut(id).profile.options = options;
        self.teams[team].streak = roller.streak;
        self.end_bystanders(id, victims);
    }

    #[inline]
    pub(super) fn aim(&self, id: UnitId, target: UnitId) -> Attack<'a> {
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
        let of_line = between.line.damage_share(self.settings) as f32;
        let without_cover = victim.profile.defence.guard[usize::from(victim.braced)];
        Attack {
            id,
            target,
            odds: RangedOdds::new(self.settings, &attacker, &defender, between),
            chances: &rules.ranged[attacker.ratings.gunnery as usize],
            range: unit.position.distance(victim.position),
            friends_range: self.networked_range(id, victim),
            fired_before: unit.fired,
            spread: Spread {
                table,
                clustered: victim.is_mech().then_some(clustered),
                called: called_shot.then_some(unit.profile.called_shot),
            },
            damage_shares: [guard, guard.min(without_cover.into())]
                .map(|it| rules.guard_shares[it] * of_line),
            instability_share: stability::share_of_hit(
                self.settings,
                guard_share,
                victim.own_instability_share(),
            ) * victim.ground.mask.instability as f32,
            heat_as_damage: rules.heat_as_damage[victim.kind as usize],
            from_behind,
            side,
            guard,
        }
    }

    /// The modifier of the range band that an option fires in.
    #[inline]
    fn range_modifier(&self, attack: &Attack, option: &FiringOption) -> i32 {
        let band = option.networked_band(attack.range, attack.friends_range);
        self.unit(attack.id).range_modifier(self.rules, band)
    }

    #[inline]
    pub(super) fn shown_chance(&self, attack: &Attack, option: &FiringOption) -> ShownChance {
        let refires = attack.fired_before.contains(option.gun);
        attack.chances.at(attack.odds.total(
            &option.aim,
            self.range_modifier(attack, option),
            refires,
        ))
    }

    /// Notes that an option has fired so many of its shots, and returns the heat of that.
    #[inline]
    pub(super) fn pay_for_shots(&mut self, id: UnitId, (which, option): Fired, shots: u32) -> Heat {
        let unit = &mut self.units[id.index()];
        let mut heat = Heat(option.heat);
        if shots < option.shots {
            heat = firing::heat_of_short_volley(self.settings, heat, shots, option.shots);
        }
        unit.heat.0 += heat.0;
        if shots > 0 {
            self.activation.fired |= GunSet::of(option.gun);
            if option.cools_down || option.jam.chance(&unit.profile.stats).0 > 0.0 {
                self.activation.strained.push(which);
            }
        }
        heat
    }

    /// Draws the rounds of a simple option, and rolls them.
    #[inline]
    fn fire_option(&mut self, attack: &Attack, fired: Fired, roller: &mut Roller) -> Hits {
        let (unit, option) = (&mut self.units[attack.id.index()], fired.1);
        let loaded = unit.parts.loaded_bins;
        let shots = unit.draw_rounds(self.settings, option.bins, option.shots);
        if shots == 0 {
            return Hits::default();
        }
        let (heat, rolls) = (self.pay_for_shots(attack.id, fired, shots), shots * option.rolls);
        let (shown, gathering) = (self.shown_chance(attack, option), Gathering::of(option));
        let hits = match &mut self.log {
            None => roller.volley(shown, rolls, &attack.spread, gathering, |_| {}),
            Some(_) => self.logged_volley(attack, fired, roller, (rolls, heat), loaded),
        };
        let unit = self.unit_mut(attack.id);
        unit.counts[Counter::Shots] += rolls;
        unit.counts[Counter::Hits] += hits.count();
        hits
    }

    /// The same rolls, with their events. `loaded` is the bins as they were before.
    #[cold]
    #[inline(never)]
    fn logged_volley(
        &mut self,
        attack: &Attack,
        fired: Fired,
        roller: &mut Roller,
        (rolls, heat): (u32, Heat),
        loaded: BinSet,
    ) -> Hits {
        let (shown, mut all) = (self.shown_chance(attack, fired.1), Vec::new());
        let hits =
            roller.volley(shown, rolls, &attack.spread, Gathering::of(fired.1), |it| all.push(it));
        self.tell_volley(attack, fired, &all, heat, false);
        self.tell_empty_bins(attack.id, loaded);
        hits
    }

    #[cold]
    pub(super) fn tell_volley(
        &mut self,
        attack: &Attack,
        (which, option): Fired,
        rolls: &[Rolled],
        heat: Heat,
        is_stray: bool,
    ) {
        let (id, rules, gun) = (attack.id, self.rules, option.gun);
        let (of, target) = (self.unit(id).unit_type, self.unit(attack.target).unit_type);
        let range = self.range_modifier(attack, option);
        self.tell(|duel| Event::Volley {
            unit: id,
            part: of.part_of(gun).index(),
            loading: of.name_of(which),
            stray: is_stray.then_some(attack.target),
            shots: rolls.len() as u32,
            base: Chance(to_hit::ranged_base(duel.settings, duel.unit(id).profile.ratings.gunnery)),
            modifiers: attack.odds.modifiers(&option.aim, range, attack.fired_before.contains(gun)),
            shown: duel.shown_chance(attack, option).chance(),
            heat,
        });
        for rolled in rolls {
            self.tell(|_| rolled.event(rules, Some(target.location(rolled.at))));
        }
    }
}
