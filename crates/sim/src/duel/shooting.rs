//! A ranged attack: the rolls of every gun, and then their damage.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use lancesim_rules::hit_location::Table;
use lancesim_rules::{Chance, Heat, Metres, Side, limits, to_hit};

use super::ammo::draw_rounds;
use super::harm::{Credit, Harm};
use super::volley::{Hits, Roller, Spread};
use super::{Aim, ByGun, Duel, Unit};
use crate::dice::Dice;
use crate::lanes::Lanes;
use crate::observer::Observer;
use crate::set::bits;
use crate::{Cause, Counter, Event, UnitId};

/// Room for one attack's working, by gun.
pub(super) struct Volleys {
    modifiers: ByGun,
    hits: [Hits; limits::WEAPONS],
}

impl Default for Volleys {
    fn default() -> Self {
        Self { modifiers: ByGun::default(), hits: [Default::default(); limits::WEAPONS] }
    }
}

/// What stands between an attack and its target.
struct Exposure<'a> {
    spread: Spread<'a>,
    /// By weapon category, after guard.
    damage_shares: [f32; 4],
    instability_share: f32,
    from_behind: bool,
}

impl Unit<'_> {
    /// The share of instability that it takes, before any guard.
    #[inline(always)]
    pub(super) fn instability_share(&self) -> f32 {
        self.defence.instability_taken[usize::from(self.braced)]
    }
}

impl<'a, D: Dice, O: Observer> Duel<'a, D, O> {
    /// A whole ranged attack. Returns the guns that fired.
    #[inline(always)]
    pub(super) fn shoot(
        &mut self,
        lanes: impl Lanes,
        id: UnitId,
        target: UnitId,
        range: f32,
    ) -> u64 {
        let guns = self.choose_guns(lanes, id, target, range, u64::MAX);
        if guns != 0 {
            let mut harm = self.begin_harm(target, Cause::Weapon, Some(Credit::weapon(id)));
            self.fire(lanes, id, &mut harm, range, guns);
            self.end_attack(id, &mut harm);
        }
        guns
    }

    #[inline(always)]
    pub(super) fn end_attack(&mut self, id: UnitId, harm: &mut Harm) {
        self.unit_mut(id).damage_dealt += harm.removed;
        if !self.arena.rules.settings.cbtbe.permanent_evasion {
            self.add_pips(harm.victim, -1);
        }
        self.settle_inline(harm);
    }

    /// Every gun that was chosen fires, even if the first one kills.
    #[inline(always)]
    pub(super) fn fire(
        &mut self,
        lanes: impl Lanes,
        id: UnitId,
        harm: &mut Harm,
        range: f32,
        guns: u64,
    ) {
        let exposure = self.expose(id, harm.victim, range);
        let (attacker, target) = (&self.units[id.index()], &self.units[harm.victim.index()]);
        let aim = Aim {
            tables: &self.arena.rules,
            odds: [&attacker.blueprint.odds, &target.blueprint.odds],
            attacker,
            target,
            range,
        };
        aim.add_up(lanes, guns, &mut self.volleys.modifiers);
        // Taken before the target's state changes, as the chances were.
        let listed: Vec<_> = if O::LISTENS {
            bits(guns).map(|number| aim.modifiers(number)).collect()
        } else {
            Vec::new()
        };

        // Rolling every gun before dealing any damage is faster, and gives the same result as the
        // gun-by-gun order that a listener hears: no roll depends on the damage done.
        let mut stream = self.dice.shots();
        let mut left = guns;
        while left != 0 {
            let now = if O::LISTENS { left & left.wrapping_neg() } else { left };
            let modifiers = listed.get((guns & !left).count_ones() as usize);
            left &= !now;
            let landed = lanes.apart(
                #[inline(always)]
                || self.roll_guns(lanes, id, now, exposure.spread, &mut stream, modifiers),
            );
            for gun in bits(landed) {
                if harm.death.is_some() {
                    break;
                }
                self.land(lanes, id, gun, harm, &exposure);
            }
        }
    }

    #[inline(always)]
    fn land(
        &mut self,
        lanes: impl Lanes,
        id: UnitId,
        gun: usize,
        harm: &mut Harm,
        exposure: &Exposure,
    ) {
        let (hits, payload) =
            (&self.volleys.hits[gun % limits::WEAPONS], self.profile(id).guns[gun].payload);
        let (count, by_location) = (hits.count() as f32, hits.by_location(lanes));
        let damage = payload.damage * exposure.damage_shares[usize::from(payload.category) % 4];
        harm.removed += count * damage;
        harm.instability += count * payload.instability * exposure.instability_share;
        harm.heat += count * payload.heat;
        harm.stability_checks += u32::from(payload.forces_check);
        harm.impairs = harm.impairs.max(payload.impairs);
        self.deal(lanes, harm, by_location * damage, exposure.from_behind, payload.crit_multiplier);
    }

    #[inline(always)]
    fn expose(&mut self, id: UnitId, target: UnitId, range: f32) -> Exposure<'a> {
        let victim = self.unit(target);
        let side = victim.side_facing(self.unit(id).position);
        let table = select_unpredictable(victim.prone, Table::Prone, Table::Standard);
        let (table, from_behind) = self.location_table(target, table, side);
        let spread = Spread {
            target: victim.blueprint,
            table: *table,
            clustered: victim
                .is_mech()
                .then(|| self.arena.mech_tables.clustered(side, victim.prone)),
            called: (victim.prone | victim.shut_down).then_some(self.profile(id).called_shot),
        };
        let guard = victim.guard() * usize::from(side != Side::Rear);
        let guard_share = self.arena.rules.guard_shares[guard % 4];
        let exposure = Exposure {
            spread,
            damage_shares: victim.defence.damage_taken.map(|share| share * guard_share),
            from_behind,
            instability_share: guard_share * victim.instability_share(),
        };
        let (range, called_shot) = (Metres(range.into()), spread.called.is_some());
        self.tell(|_| Event::OpenedFire { unit: id, target, range, side, guard, called_shot });
        exposure
    }

    /// Fires some guns. Returns those that hit. `stream` is left for the attack's next guns.
    #[inline(always)]
    fn roll_guns(
        &mut self,
        lanes: impl Lanes,
        id: UnitId,
        guns: u64,
        spread: Spread,
        stream: &mut D::Stream,
        modifiers: Option<&to_hit::Modifiers>,
    ) -> u64 {
        let rules = &self.arena.rules;
        let attacker = &mut self.units[id.index()];
        let profile = &*attacker.profile;
        let team = &mut self.teams[attacker.team % limits::TEAMS];
        let mut roller = Roller {
            rules,
            stream: *stream,
            dice: &mut self.dice,
            observer: &mut self.observer,
            streak: team.streak,
        };
        let (shown_chances, mut landed) = (&rules.ranged[profile.gunnery], 0);
        let (fitted, mut all_hits) = (profile.guns.as_slice(), lanes.ints([0; 8]));
        for number in bits(guns) {
            let (gun, bins) = (&fitted[number], attacker.wear.bins);
            let shots = draw_rounds(&mut attacker.rounds, &mut attacker.wear, gun);
            if shots == 0 {
                continue;
            }
            let shown = shown_chances.within(self.volleys.modifiers[number]);
            if let Some(&modifiers) = modifiers.filter(|_| O::LISTENS) {
                let base = Chance(to_hit::ranged_base(&rules.settings, profile.gunnery as i32));
                let (part, shown) = (gun.mount.part.into(), shown.chance());
                roller.observer.hear(Event::Volley {
                    unit: id,
                    part,
                    shots,
                    base,
                    modifiers,
                    shown,
                    heat: Heat(gun.heat),
                });
            }
            attacker.heat.0 += gun.heat;
            attacker.counts[Counter::Shots] += shots;
            let hits = roller.volley(lanes, shown, spread, shots, gun.mount.clusters);
            for bin in bits(if O::LISTENS { bins & !attacker.wear.bins } else { 0 }) {
                roller.observer.hear(Event::OutOfAmmo {
                    unit: id,
                    part: attacker.blueprint.bin_parts[bin].into(),
                });
            }

            self.volleys.hits[number % limits::WEAPONS].set(hits);
            landed |= (hits.simd_gt(0).to_bitmask() & 1) << number;
            all_hits += hits;
        }
        attacker.counts[Counter::Hits] += all_hits.reduce_max() as u32;
        team.streak = roller.streak;
        *stream = roller.stream;
        landed
    }
}
