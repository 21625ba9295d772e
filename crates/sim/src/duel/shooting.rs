//! Ranged attacks: modifiers, ammunition, and a roll for each projectile.

use std::hint::select_unpredictable;

use lancesim_rules::hit_location::{self, Table};
use lancesim_rules::to_hit::{self, Modifiers, STREAK_STEPS_PER_PERCENT};
use lancesim_rules::{Chance, Heat, Metres, Side, Stat, WeaponCategory, stability};
use wide::f32x8;

use super::damage::{Credit, Harm};
use super::{Duel, Unit};
use crate::arena::{Gun, LocationTable, Tables, UNLIMITED_BIN, UnitOdds};
use crate::dice::{Dice, Die};
use crate::observer::Observer;
use crate::set::{bits, bits_where};
use crate::{Cause, Counter, Event, Means, Roll, UnitId};

/// What all the guns of one attack have in common, under one set of rules.
pub(crate) struct Aim<'a> {
    tables: &'a Tables,
    shared: Modifiers,
    range: f32,
    gunnery: usize,
    target_pips: i32,
    against_missiles: i32,
}

impl Aim<'_> {
    #[inline]
    fn modifiers(&self, attacker: &Unit, number: usize, gun: &Gun) -> Modifiers {
        let has = |guns: u64| (guns >> number & 1) as i32;
        Modifiers {
            range: self.tables.range(gun.band_ends, self.range),
            weapon: gun.accuracy,
            weapon_damaged: has(attacker.wear.damaged_guns)
                * self.tables.settings.to_hit.weapon_damaged,
            refire: has(attacker.fired) * gun.refire,
            actuators: attacker.condition.aim_penalties.0[gun.mount.location_index % 8].into(),
            size: i32::from(gun.mount.takes_size_modifier) * self.shared.size,
            evasion: self.tables.evasion(self.target_pips - gun.pips_ignored),
            target: self.shared.target
                + i32::from(gun.mount.category == WeaponCategory::Missile) * self.against_missiles,
            ..self.shared
        }
    }

    /// The chance that the game would show for this gun, in percent.
    #[inline]
    pub(crate) fn percent(&self, attacker: &Unit, number: usize, gun: &Gun) -> i32 {
        self.tables.ranged[self.gunnery].at(self.modifiers(attacker, number, gun).total())
    }
}

/// The odds of one volley or blow, and the streak that it carries on.
pub(super) struct Odds {
    percent: i32,
    streak_gain: i32,
    pub(super) streak: i32,
}

/// The hits of one volley: a byte for each location.
#[derive(Clone, Copy, Default)]
struct Hits {
    by_location: u64,
    count: u32,
}

impl Hits {
    #[inline]
    fn add(&mut self, location: usize, hit: bool) {
        self.by_location += u64::from(hit) << (8 * location);
        self.count += u32::from(hit);
    }

    #[inline]
    fn lanes(self) -> f32x8 {
        let bytes: wide::u8x16 = bytemuck::cast([self.by_location.to_le(), 0]);
        wide::i32x8::from_i16x8(wide::i16x8::from_u8x16_low(bytes)).round_float()
    }
}

/// Where the shots of one attack can land.
struct Spread<'a> {
    table: &'a LocationTable,
    /// By the location of the first hit, where the target is a mech.
    clustered: Option<&'a [LocationTable; 8]>,
    /// The multiplier of a called shot's first hit.
    called: Option<f64>,
}

impl<'a, D: Dice, O: Observer> Duel<'a, D, O> {
    /// `odds` are the attacker's and the target's, under the same rules as `tables`.
    #[inline]
    pub(crate) fn aim(
        &self,
        tables: &'a Tables,
        odds: [&UnitOdds; 2],
        id: UnitId,
        target: UnitId,
        range: f32,
    ) -> Aim<'a> {
        let (attacker, victim, own, theirs) =
            (self.unit(id), self.unit(target), self.profile(id), self.profile(target));
        let shared = Modifiers {
            gear: own.accuracy,
            movement: odds[0].moving[attacker.gait as usize],
            stood_up: i32::from(attacker.stood_up) * tables.settings.to_hit.stood_up,
            heat: tables.heat(attacker.heat).aim_penalty,
            impaired: attacker.impaired,
            size: tables.size(odds[0], odds[1]),
            target: odds[1].as_target + theirs.against_shots,
            target_down: to_hit::ranged_down_modifier(
                &tables.settings,
                victim.prone,
                victim.shut_down,
            ),
            ..Modifiers::default()
        };
        Aim {
            tables,
            shared,
            range,
            gunnery: own.gunnery,
            target_pips: victim.pips,
            against_missiles: theirs.against_missiles,
        }
    }

    /// A whole ranged attack. Returns the guns that fired.
    #[inline]
    pub(super) fn shoot(&mut self, id: UnitId, target: UnitId, range: f32) -> u64 {
        let guns = self.choose_guns(id, target, range, u64::MAX);
        if guns != 0 {
            let mut harm = self.begin_harm(
                target,
                Cause::Weapon,
                Some(Credit { attacker: id, means: Means::Weapon }),
            );
            self.fire(id, &mut harm, range, guns);
            self.end_attack(id, &mut harm);
        }
        guns
    }

    /// The guns that reach this far.
    #[inline]
    pub(crate) fn guns_in_range(&self, id: UnitId, range: f32) -> u64 {
        self.unit(id).condition.guns
            & bits_where(self.profile(id).guns.iter().map(|gun| range < gun.reach))
    }

    #[inline]
    pub(super) fn end_attack(&mut self, id: UnitId, harm: &mut Harm) {
        self.unit_mut(id).damage_dealt += harm.removed;
        if !self.arena.rules.settings.cbtbe.permanent_evasion {
            self.add_pips(harm.victim, -1);
        }
        self.settle(harm);
    }

    /// Every gun that was chosen fires, even if the first one kills.
    #[inline]
    pub(super) fn fire(&mut self, id: UnitId, harm: &mut Harm, range: f32, guns: u64) {
        let (target, rules) = (harm.victim, &self.arena.rules);
        let (attacker, victim, theirs) = (self.unit(id), self.unit(target), self.profile(target));
        let aim =
            self.aim(rules, [&attacker.blueprint.odds, &victim.blueprint.odds], id, target, range);
        let side = victim.side_facing(attacker.position);
        let (table, from_behind) = self.location_table(
            target,
            if victim.prone { Table::Prone } else { Table::Standard },
            side,
        );
        let called = || {
            rules.settings.hit_tables.called_shot
                * self.profile(id).stats.factor(Stat::CalledShot).max(1.0)
        };
        let spread = Spread {
            table,
            clustered: victim
                .is_mech()
                .then(|| self.arena.mech_tables.clustered(side, victim.prone)),
            called: (victim.prone | victim.shut_down).then(called),
        };
        let guard = theirs.guard[usize::from(victim.braced) + usize::from(victim.in_cover)]
            * usize::from(side != Side::Rear);
        let guard_share = rules.guard_shares[guard % 4];
        let (damage_taken, instability_share) =
            (theirs.damage_taken, guard_share * self.instability_share(target));
        let (team, called_shot) = (attacker.team, spread.called.is_some());
        self.tell(|_| Event::OpenedFire {
            unit: id,
            target,
            range: Metres(range.into()),
            side,
            guard,
            called_shot,
        });

        let mut stream = self.dice.shots();
        let mut streak = self.teams[team].streak;
        let (mut shots_fired, mut shots_hit, mut heat, mut impairs) = (0, 0, 0, 0);
        for number in bits(guns) {
            let gun = self.profile(id).guns[number];
            let shots = self.draw_rounds(id, &gun);
            if shots == 0 {
                continue;
            }
            let mut odds = self.odds(aim.percent(self.unit(id), number, &gun), streak);
            self.tell(|duel| Event::Volley {
                unit: id,
                part: gun.mount.part.into(),
                shots,
                base: Chance(to_hit::ranged_base(&rules.settings, aim.gunnery as i32)),
                modifiers: aim.modifiers(duel.unit(id), number, &gun),
                shown: Chance(f64::from(odds.percent) / 100.0),
                heat: Heat(gun.heat),
            });
            let hits = self.roll_volley(
                &mut stream,
                &mut odds,
                target,
                &spread,
                shots,
                gun.mount.clusters,
            );
            streak = odds.streak;
            (shots_fired, shots_hit, heat) =
                (shots_fired + shots, shots_hit + hits.count, heat + gun.heat);

            let (count, struck) = (hits.count as f32, hits.count > 0);
            let damage = gun.damage
                * guard_share
                * damage_taken[gun.mount.category as usize]
                * f32::from(harm.death.is_none());
            harm.removed += count * damage;
            harm.instability += count * gun.instability * instability_share;
            harm.heat += count * gun.heat_damage;
            harm.stability_checks +=
                u32::from(struck & stability::forces_check(&rules.settings, gun.instability));
            impairs = impairs.max(i32::from(struck) * gun.mount.impairs);
            self.deal(harm, hits.lanes() * damage, from_behind, gun.crit_multiplier);
        }
        self.teams[team].streak = streak;
        let attacker = self.unit_mut(id);
        attacker.heat.0 += heat;
        attacker.counts[Counter::Shots] += shots_fired;
        attacker.counts[Counter::Hits] += shots_hit;
        let victim = self.unit_mut(target);
        victim.impaired = victim.impaired.max(impairs);
    }

    /// The share of instability that a unit takes, before any guard.
    #[inline]
    pub(super) fn instability_share(&self, id: UnitId) -> f32 {
        let if_braced = self.arena.rules.settings.resolution.braced_instability as f32;
        self.profile(id).instability_taken
            * select_unpredictable(self.unit(id).braced, if_braced, 1.0)
    }

    /// Takes a volley's rounds from the gun's bins, and returns how many there were.
    #[inline]
    fn draw_rounds(&mut self, id: UnitId, gun: &Gun) -> u32 {
        let unit = self.unit_mut(id);
        let feeds = gun.mount.bins & unit.wear.bins;
        let first = &mut unit.rounds[feeds.trailing_zeros() as usize % 64];
        if (feeds != 0) & (*first > gun.shots) {
            *first -= gun.shots;
            return gun.shots;
        }
        self.draw_last_rounds(id, feeds, gun.shots)
    }

    #[cold]
    fn draw_last_rounds(&mut self, id: UnitId, feeds: u64, wanted: u32) -> u32 {
        let mut drawn = 0;
        for bin in bits(feeds).filter(|&bin| bin != UNLIMITED_BIN) {
            let unit = self.unit_mut(id);
            let taken = unit.rounds[bin].min(wanted - drawn);
            unit.rounds[bin] -= taken;
            drawn += taken;
            if unit.rounds[bin] == 0 {
                unit.wear.bins &= !(1 << bin);
                unit.stale = true;
                self.tell(|duel| Event::OutOfAmmo {
                    unit: id,
                    part: duel.unit(id).blueprint.bin_parts[bin].into(),
                });
            }
        }
        drawn
    }

    #[inline]
    pub(super) fn odds(&self, percent: i32, streak: i32) -> Odds {
        Odds {
            percent,
            streak,
            streak_gain: to_hit::streak_gain(&self.arena.rules.settings, percent),
        }
    }

    /// Rolls to hit. `place` says where, for whoever listens.
    #[inline]
    pub(super) fn roll_hit(
        &mut self,
        die: Die,
        odds: &mut Odds,
        place: Option<(UnitId, usize)>,
    ) -> bool {
        let hit = u64::from(die.0) < self.arena.rules.hit_rolls(odds.percent, odds.streak);
        self.tell(|duel| {
            let corrects = duel.arena.rules.settings.game.roll_correction;
            Event::Shot {
                roll: Roll(if corrects {
                    to_hit::corrected_roll(die.fraction())
                } else {
                    die.fraction()
                }),
                streak: f64::from(odds.streak) / f64::from(100 * STREAK_STEPS_PER_PERCENT),
                hit,
                location: place
                    .filter(|_| hit)
                    .map(|(target, index)| duel.unit(target).blueprint.location(index)),
            }
        });
        odds.streak = select_unpredictable(hit, 0, odds.streak + odds.streak_gain);
        hit
    }

    #[inline]
    fn roll_volley(
        &mut self,
        stream: &mut D::Stream,
        odds: &mut Odds,
        target: UnitId,
        spread: &Spread,
        shots: u32,
        clusters: bool,
    ) -> Hits {
        let settings = &self.arena.rules.settings;
        let (mut hits, mut table, mut left) = (Hits::default(), spread.table, shots);
        let clustered = spread.clustered.filter(|_| clusters);

        // While a hit changes the table for the next one, go shot by shot.
        let mut called = spread.called.unwrap_or(1.0);
        while left > 0 && (clustered.is_some() || spread.called.is_some()) {
            left -= 1;
            let dice = self.dice.shot(stream);
            let location =
                table.pick_called(dice.location, settings.game.called_shot_location, called);
            let hit = self.roll_hit(dice.hit, odds, Some((target, location)));
            hits.add(location, hit);
            if let Some(tables) = clustered.filter(|_| hit) {
                table = &tables[location];
                break;
            }
            called = select_unpredictable(
                hit,
                hit_location::decay_called_shot(settings, called),
                called,
            );
        }
        for _ in 0..left {
            let dice = self.dice.shot(stream);
            let location = table.pick(dice.location);
            hits.add(location, self.roll_hit(dice.hit, odds, Some((target, location))));
        }
        hits
    }
}
