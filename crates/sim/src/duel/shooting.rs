//! A ranged attack. Each firing option in turn draws its rounds, rolls, deals its damage and leaves
//! its status. What the whole attack leads to is settled last.

use arrayvec::ArrayVec;
use lancesim_rules::hit_location::Table;
use lancesim_rules::to_hit::{self, Attacker, Defender, Shot};
use lancesim_rules::{Chance, Heat, Metres, Side, limits};

use super::Duel;
use super::damage::Damage;
use super::pending_damage::{Credit, PendingDamage};
use super::volley::{Hits, Rolls, Spread};
use crate::compiled::{Hit, OptionId};
use crate::set::{BinSet, GunId, GunSet};
use crate::{Cause, Counter, Event, UnitId};

/// The options that one attack fires, at most one for each gun.
pub(crate) type Salvo = ArrayVec<OptionId, { limits::WEAPONS }>;

/// How things stood as an attack began. No roll depends on the damage that it has done since.
struct Attack<'a> {
    id: UnitId,
    attacker: Attacker,
    defender: Defender,
    range: f32,
    size: i32,
    spread: Spread<'a>,
    /// By weapon category, after guard.
    damage_shares: [f32; 4],
    instability_share: f32,
    from_behind: bool,
}

impl<'a> Duel<'a> {
    #[inline]
    pub(crate) fn shoot(&mut self, id: UnitId, target: UnitId, salvo: &[OptionId]) {
        let mut pending = self.begin_damage(target, Cause::Weapon, Some(Credit::weapon(id)));
        self.fire(id, &mut pending, salvo);
        self.end_attack(id, &mut pending);
    }

    #[inline]
    pub(super) fn end_attack(&mut self, id: UnitId, pending: &mut PendingDamage) {
        self.unit_mut(id).damage_dealt += pending.removed;
        if !self.settings.cbtbe.permanent_evasion {
            self.add_pips(pending.victim, -1);
        }
        self.settle(pending);
    }

    /// Every gun that was chosen fires, even if the first one kills.
    pub(super) fn fire(&mut self, id: UnitId, pending: &mut PendingDamage, salvo: &[OptionId]) {
        let (attack, team) = (self.open_fire(id, pending.victim), self.unit(id).team);
        let mut rolls = Rolls { stream: self.dice.shots(), streak: self.teams[team].streak };
        for &option in salvo {
            self.fire_option(&attack, option, &mut rolls, pending);
        }
        self.teams[team].streak = rolls.streak;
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
        let attack = Attack {
            id,
            attacker: unit.as_attacker(rules, &unit.unit_type.odds, unit.gait),
            defender: victim.as_defender(&victim.unit_type.odds),
            range: unit.position.distance(victim.position),
            size: rules.size(unit.size_class, victim.size_class),
            spread: Spread {
                target: victim.unit_type,
                table,
                clustered: victim.is_mech().then_some(clustered),
                called: called_shot.then_some(unit.profile.called_shot),
            },
            damage_shares: victim.profile.defence.damage_taken.map(|share| share * guard_share),
            instability_share: guard_share * victim.instability_share(),
            from_behind,
        };
        let range = Metres(attack.range.into());
        self.tell(|_| Event::OpenedFire { unit: id, target, range, side, guard, called_shot });
        attack
    }

    #[inline]
    fn fire_option(
        &mut self,
        attack: &Attack,
        id: OptionId,
        rolls: &mut Rolls,
        pending: &mut PendingDamage,
    ) {
        let unit = &mut self.units[attack.id.index()];
        let (option, loaded) = (*unit.profile.option(id), unit.parts.loaded_bins);
        self.activation.fired |= GunSet::of(option.gun);
        let shots = unit.draw_rounds(option.bins, option.shots);
        if shots == 0 {
            return;
        }
        unit.heat.0 += option.heat;
        unit.counts[Counter::Shots] += shots;

        let shot = Shot {
            range: self.rules.range_modifiers[option.band(attack.range)],
            size: attack.size,
            refires: unit.fired.contains(option.gun),
        };
        let (settings, gunnery) = (self.settings, attack.attacker.ratings.gunnery);
        let modifiers =
            to_hit::of_shot(settings, &attack.attacker, &attack.defender, &option.aim, shot);
        let shown = self.rules.ranged[gunnery as usize].at(modifiers.total());
        self.tell(|duel| Event::Volley {
            unit: attack.id,
            part: duel.unit(attack.id).unit_type.parts.guns[option.gun.index()].part.index(),
            shots,
            base: Chance(to_hit::ranged_base(settings, gunnery)),
            modifiers,
            shown: shown.chance(),
            heat: Heat(option.heat),
        });
        let hits = self.roll_volley(rolls, shown, shots, &attack.spread, option.clusters);
        self.unit_mut(attack.id).counts[Counter::Hits] += hits.count();
        if self.is_logged() {
            self.tell_emptied(attack.id, loaded);
        }

        if pending.death.is_none() {
            let share = attack.damage_shares[option.category as usize];
            self.land_hits(attack, hits, &option.hit, share, pending);
            if option.hit.leaves_status && hits.count() > 0 {
                self.leave_status(attack.id, option.gun, pending.victim);
            }
        }
    }

    #[inline]
    fn land_hits(
        &mut self,
        attack: &Attack,
        hits: Hits,
        hit: &Hit,
        share: f32,
        pending: &mut PendingDamage,
    ) {
        let (count, each) = (hits.count() as f32, hit.damage * share);
        pending.removed += count * each;
        pending.instability += count * hit.instability * attack.instability_share;
        pending.heat += count * hit.heat;
        pending.stability_checks += u32::from(hit.forces_check & (hits.count() > 0));
        let damage = Damage {
            by_location: hits.by_location().map(|hits| hits * each),
            from_behind: attack.from_behind,
            crit_multiplier: hit.crit_multiplier,
        };
        self.deal(pending, damage);
    }

    fn leave_status(&mut self, id: UnitId, gun: GunId, target: UnitId) {
        if let Some(status) = &self.unit(id).unit_type.parts.guns[gun.index()].on_hit {
            self.give_status(target, status);
        }
    }

    #[cold]
    fn tell_emptied(&mut self, id: UnitId, were_loaded: BinSet) {
        for bin in were_loaded - self.unit(id).parts.loaded_bins {
            let part = self.unit(id).unit_type.parts.bins[bin.index()].index();
            self.tell(|_| Event::OutOfAmmo { unit: id, part });
        }
    }
}
