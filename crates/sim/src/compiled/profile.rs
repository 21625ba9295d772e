//! What follows from a unit's statuses and damage, worked out when they change and not when it is read.

use std::borrow::Cow;

use lancesim_rules::check::{self, Skill};
use lancesim_rules::critical::SINKING_PER_ENGINE_HIT;
use lancesim_rules::movement::{self, Gait, Speeds};
use lancesim_rules::outfit::{self, WeaponStats};
use lancesim_rules::sight::Eyes;
use lancesim_rules::stability::Bar;
use lancesim_rules::to_hit::{self, Ratings};
use lancesim_rules::{
    Heat, Metres, Named, Operation, Settings, Stat, Stats, UnitKind, evasion, initiative, power,
};

use super::status::{FittedTarget, effects_in_order};
use super::{
    ActiveStatus, FiringOption, FittedEffect, Load, OptionId, PartDamage, Stale, UnitType, tables,
};
use crate::Point;
use crate::set::{GunId, GunSet};

/// How far a unit walks and runs, in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stride {
    pub(crate) walk: f32,
    pub(crate) run: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Defence {
    /// By weapon category.
    pub(crate) damage_taken: [f32; 4],
    /// Not braced, and braced.
    pub(crate) instability_taken: [f32; 2],
    pub(crate) crits_taken: f32,
    pub(crate) health: i32,
    /// The guard level from none, one and both of bracing and cover.
    pub(crate) guard: [u8; 3],
    pub(crate) flying: bool,
    pub(crate) entrenched_by_walking: bool,
    pub(crate) piercing_proof: bool,
}

/// A unit in a duel borrows its lists from its type until one of them changes.
#[derive(Clone, Debug, Default, PartialEq)]
#[repr(C)]
pub(crate) struct Profile<'a> {
    pub(crate) ratings: Ratings,
    /// What it adds to the modifier of each range band.
    pub(crate) range_aim: [i32; 5],
    /// As bits: the C3 networks that it is on.
    pub(crate) networks: u8,
    /// The left edge of the arc in which it fires, if it faces +x.
    pub(crate) firing_arc: Point,
    pub(crate) phase: i32,
    pub(crate) defence: Defence,
    pub(crate) eyes: Eyes,
    pub(crate) bar: Bar,
    /// After damage to its legs.
    pub(crate) piloting: Skill,
    /// It rolls to stay up after running or jumping.
    pub(crate) limps: bool,
    pub(crate) guts_bonus: f64,
    pub(crate) guts: Skill,
    /// What multiplies the weight of the location that its first hit is called at.
    pub(crate) called_shot: f64,
    /// What its sinks remove, before the field has its say.
    pub(crate) dissipation: f64,
    /// Gained in every activation.
    pub(crate) idle_heat: Heat,
    /// By gait, for a move of full length.
    pub(crate) move_heat: [Heat; 4],
    /// The length of its longest jump.
    pub(crate) jump: f32,
    /// By the thresholds of the heat table that slow it.
    pub(crate) strides: Cow<'a, [Stride]>,
    /// By how many of the distances that earn pips a move passes, then by gait.
    pub(crate) pips: Cow<'a, [[i32; 4]]>,
    /// In the order of their guns.
    pub(crate) options: Cow<'a, [FiringOption]>,
    pub(crate) stats: Stats,
}

impl<'a> Profile<'a> {
    pub(crate) fn new(
        settings: &Settings,
        of: &UnitType,
        damage: &PartDamage,
        gained: &[ActiveStatus],
    ) -> Self {
        let changes = effects_in_order(of.effects.left(damage), gained).filter_map(|effect| {
            match effect.target {
                FittedTarget::Unit(stat) => Some((stat, effect.operation, effect.value)),
                FittedTarget::Guns(..) => None,
            }
        });
        let stats = outfit::changed(of.bare_stats, changes, &settings.lists.ordered_stats);
        let options = Cow::Owned(Vec::with_capacity(of.parts.loads.len()));
        let mut profile = Self { stats, options, ..Self::default() };
        profile.refresh(Stale::ALL, settings, of, damage, gained);
        profile
    }

    #[inline]
    pub(crate) fn borrowed(&'a self) -> Self {
        let (strides, pips) = (Cow::Borrowed(&*self.strides), Cow::Borrowed(&*self.pips));
        Self { strides, pips, options: Cow::Borrowed(&self.options), ..*self }
    }

    /// Works out again the stats that these effects bear on, now that they have come or gone.
    pub(crate) fn restate<'e>(
        &mut self,
        settings: &Settings,
        effects: impl Iterator<Item = &'e FittedEffect>,
        of: &UnitType,
        damage: &PartDamage,
        gained: &[ActiveStatus],
    ) -> Stale {
        let (mut stale, mut is_done) = (Stale::default(), [false; Stat::ALL.len()]);
        for changed in effects {
            let stat = match changed.target {
                FittedTarget::Unit(stat) if is_done[stat as usize] => continue,
                FittedTarget::Unit(stat) => stat,
                FittedTarget::Guns(guns, _) => {
                    stale |= Stale::of_guns(guns);
                    continue;
                }
            };
            is_done[stat as usize] = true;
            let effects = effects_in_order(of.effects.left_on(Some(stat), damage), gained);
            let own = effects.filter(|effect| effect.target == changed.target);
            let is_sorted = settings.lists.ordered_stats.contains(&stat);
            let before = self.stats[stat];
            self.stats[stat] = Operation::fold(
                of.bare_stats[stat],
                own.map(|it| (it.operation, it.value)),
                is_sorted,
            );
            stale |= Stale::of(stat).when(self.stats[stat] != before);
        }
        stale
    }

    pub(crate) fn refresh(
        &mut self,
        stale: Stale,
        settings: &Settings,
        of: &UnitType,
        damage: &PartDamage,
        gained: &[ActiveStatus],
    ) {
        let (stats, is_mech) = (&self.stats, of.unit.kind == UnitKind::Mech);
        if stale.has(Stale::RATINGS) {
            self.ratings = Ratings::new(stats);
            self.range_aim = to_hit::own_range_modifiers(stats);
        }
        if stale.has(Stale::NETWORKS) {
            self.networks = to_hit::networks(settings, stats);
        }
        if stale.has(Stale::ARC) {
            let own = Some(stats[Stat::FiringArc]).filter(|&arc| arc > 0.0);
            let arc = own.unwrap_or(settings.to_hit.firing_arc);
            let [x, y] = power::turn(arc.min(180.0).to_radians()).map(|part| part as f32);
            self.firing_arc = Point { x, y };
        }
        if stale.has(Stale::PILOT) {
            self.eyes = Eyes::new(settings, stats);
            self.phase = initiative::phase(settings, stats);
            self.guts = Skill::guts(settings, &of.pilot, stats);
            self.guts_bonus = check::guts_bonus(settings, self.guts);
            self.called_shot =
                settings.hit_tables.called_shot * stats.factor(Stat::CalledShot).max(1.0);
        }
        if stale.has(Stale::DEFENCE) {
            self.defence = Defence::new(settings, of.unit.kind, stats);
        }
        if stale.has(Stale::BALANCE) {
            let malus =
                stats.whole(Stat::ActuatorMalus) + damage.hindering_actuators.piloting_malus();
            self.bar = Bar::new(settings, stats, damage.gyro_hits, damage.lost_leg);
            self.piloting = Skill::piloting(settings, &of.pilot, stats).with_malus(malus);
            self.limps = is_mech && malus != 0;
        }
        if is_mech && stale.has(Stale::HEAT) {
            let of_engine = f64::from(damage.engine_hits) * SINKING_PER_ENGINE_HIT;
            self.dissipation =
                stats[Stat::HeatSinkCapacity] - (damage.lost_dissipation + of_engine);
            self.idle_heat = Heat(stats.whole(Stat::EndMoveHeat));
            for gait in [Gait::Walk, Gait::Run] {
                self.move_heat[gait as usize] = movement::heat(settings, stats, gait, Metres(0.0));
            }
        }
        if is_mech && stale.has(Stale::JUMP) {
            let mounted = of.parts.undamaged.jump_jets;
            let jump = movement::jump(settings, &of.unit, stats, damage.jump_jets, mounted);
            self.jump = jump.0 as f32;
            self.move_heat[Gait::Jump as usize] = movement::heat(settings, stats, Gait::Jump, jump);
        }
        if stale.has(Stale::STRIDES) {
            refill(&mut self.strides, strides(settings, of, stats));
        }
        if stale.has(Stale::PIPS) {
            refill(&mut self.pips, pips(settings, of.unit.kind, stats));
        }
        if stale.has(Stale::OPTIONS) {
            self.renew_options(stale.guns, settings, of, damage, gained);
        }
        if stale.has(Stale::OPTIONS | Stale::GUN_DAMAGE) {
            self.note_gun_damage(settings, of, damage);
        }
    }

    /// A new profile has none, and gets those of every gun.
    fn renew_options(
        &mut self,
        guns: GunSet,
        settings: &Settings,
        of: &UnitType,
        damage: &PartDamage,
        gained: &[ActiveStatus],
    ) {
        let mut latest: Option<(GunId, WeaponStats)> = None;
        for (place, load) in of.parts.loads.iter().enumerate().filter(|it| guns.contains(it.1.gun))
        {
            let (_, geared) = match &latest {
                Some(known) if known.0 == load.gun => known,
                _ => latest.insert((load.gun, geared(settings, of, load, damage, gained))),
            };
            let option = FiringOption::new(settings, of, OptionId(place as u16), geared);
            match self.options.get(place) {
                Some(old) if *old == option => {}
                Some(_) => self.options.to_mut()[place] = option,
                None => self.options.to_mut().push(option),
            }
        }
    }

    fn note_gun_damage(&mut self, settings: &Settings, of: &UnitType, damage: &PartDamage) {
        for place in 0..self.options.len() {
            let FiringOption { gun, aim, .. } = self.options[place];
            let arm = of.parts.guns[gun.index()].location;
            let now = (
                i32::from(damage.damaged_guns.contains(gun)) * settings.to_hit.weapon_damaged,
                damage.hindering_actuators.aim_penalty(arm),
            );
            if now != (aim.damaged, aim.actuators) && !damage.lost_guns.contains(gun) {
                let aim = &mut self.options.to_mut()[place].aim;
                (aim.damaged, aim.actuators) = now;
            }
        }
    }

    #[inline]
    pub(crate) fn option(&self, id: OptionId) -> &FiringOption {
        &self.options[usize::from(id.0)]
    }

    /// Those whose guns work and have a round to fire, though they may be resting.
    #[inline]
    pub(crate) fn usable_options(
        &self,
        damage: &PartDamage,
    ) -> impl Iterator<Item = (OptionId, &FiringOption)> + Clone {
        (0..).map(OptionId).zip(self.options.iter()).filter(|(_, option)| {
            !damage.lost_guns.contains(option.gun) && damage.can_feed(option.bins)
        })
    }
}

/// Keeps the list's room, if it has any.
fn refill<T: Clone>(list: &mut Cow<[T]>, items: impl Iterator<Item = T>) {
    match list {
        Cow::Owned(list) => drop(list.splice(.., items)),
        Cow::Borrowed(_) => *list = items.collect(),
    }
}

impl Defence {
    fn new(settings: &Settings, kind: UnitKind, stats: &Stats) -> Self {
        use Stat::*;
        let by_category =
            [BallisticDamageTaken, EnergyDamageTaken, MissileDamageTaken, SupportDamageTaken];
        Self {
            damage_taken: by_category
                .map(|stat| (stats.factor(stat) * stats.factor(DamageTaken)) as f32),
            instability_taken: [1.0, settings.resolution.braced_instability]
                .map(|share| (share * stats.factor(InstabilityTaken)) as f32),
            crits_taken: stats.factor(CritsTaken) as f32,
            health: outfit::health(settings, stats),
            guard: [0, 1, 2]
                .map(|sources| evasion::guard_level(kind, stats, sources > 0, sources > 1) as u8),
            flying: stats.is_on(Flying),
            piercing_proof: stats.is_on(PiercingProof),
            entrenched_by_walking: stats.is_on(EntrenchedByWalking),
        }
    }
}

fn strides(settings: &Settings, of: &UnitType, stats: &Stats) -> impl Iterator<Item = Stride> {
    let thresholds = settings.heat.movement.rows().iter().map(|row| row.0);
    [Heat(0)].into_iter().chain(thresholds).map(move |heat| {
        let Speeds { walk, run } = match of.unit.kind {
            UnitKind::Mech => {
                movement::mech(settings, stats, movement::heat_penalty(settings, heat))
            }
            _ => outfit::speeds(settings, &of.unit, stats),
        };
        Stride { walk: walk.0 as f32, run: run.0 as f32 }
    })
}

fn pips(settings: &Settings, kind: UnitKind, stats: &Stats) -> impl Iterator<Item = [i32; 4]> {
    let just_past = tables::pip_distances(settings).into_iter().map(f32::next_up);
    [0.0].into_iter().chain(just_past).map(move |moved| {
        let moved = Metres(moved.into());
        std::array::from_fn(|gait| evasion::pips(settings, kind, stats, Gait::ALL[gait], moved))
    })
}

/// The numbers of a load's gun, after the effects on it.
fn geared(
    settings: &Settings,
    of: &UnitType,
    load: &Load,
    damage: &PartDamage,
    gained: &[ActiveStatus],
) -> WeaponStats {
    let effects = effects_in_order(of.effects.left_on(None, damage), gained);
    let changes = effects.filter_map(|effect| match effect.target {
        FittedTarget::Guns(guns, stat) if guns.contains(load.gun) => {
            Some((stat, effect.operation, effect.value))
        }
        _ => None,
    });
    outfit::changed(WeaponStats::new(load.weapon()), changes, &settings.lists.ordered_weapon_stats)
}
