//! Everything that follows from a unit's stats, worked out when they change rather than when it is read.

use lancesim_rules::check::{self, Skill};
use lancesim_rules::movement::{self, Gait, Speeds};
use lancesim_rules::outfit::{self, WeaponStats};
use lancesim_rules::{
    Heat, Location, Metres, Operation, Settings, Stat, Stats, UnitKind, WeaponCategory, WeaponStat,
    evasion, heat, limits, stability, to_hit,
};

use super::blueprint::Mount;
use super::effect::FittedTarget;
use super::{Arena, Blueprint, FittedEffect};
use crate::ai::{self, MeleeGuesses};
use crate::lanes::{Lanes, with_lanes};
use crate::set::bits_where;

/// What each of a gun's hits does.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Payload {
    pub(crate) damage: f32,
    pub(crate) instability: f32,
    pub(crate) heat: f32,
    pub(crate) crit_multiplier: f32,
    /// The weapon's category, as an index.
    pub(crate) category: u8,
    /// For the whole volley, as is the next.
    pub(crate) forces_check: bool,
    pub(crate) impairs: i32,
}

/// A weapon as it fires now. What a volley reads comes first, and fills one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Gun {
    pub(crate) payload: Payload,
    pub(crate) shots: u32,
    pub(crate) heat: i32,
    pub(crate) mount: Mount,
    /// Where minimum, short, medium and long range end.
    pub(crate) band_ends: [f32; 4],
    pub(crate) reach: f32,
    pub(crate) accuracy: i32,
    pub(crate) refire: i32,
    pub(crate) pips_ignored: i32,
    /// The group of like ranges that the AI counts it in.
    pub(crate) battery: usize,
}

impl Gun {
    fn new(settings: &Settings, kind: UnitKind, mount: Mount, stats: &WeaponStats) -> Self {
        let [min, short, medium, long, reach] =
            to_hit::band_ends(stats.ranges()).map(|end| end.0 as f32);
        let in_arm = if mount.location.is_arm() { settings.to_hit.arm_mounted } else { 0 };
        let instability = stats.amount(WeaponStat::Instability) as f32;
        let heat = heat::generated(settings, stats.amount(WeaponStat::Heat));
        Self {
            band_ends: [min, short, medium, long],
            reach,
            payload: Payload {
                damage: (stats.amount(WeaponStat::Damage) * settings.multipliers.damage) as f32,
                instability,
                heat: stats.amount(WeaponStat::HeatDamage) as f32,
                crit_multiplier: stats.amount(WeaponStat::CritMultiplier) as f32,
                category: mount.category as u8,
                forces_check: stability::forces_check(settings, instability),
                impairs: mount.impairs,
            },
            shots: stats.whole(WeaponStat::Shots).max(0) as u32,
            heat: if kind == UnitKind::Mech { heat.0 } else { 0 },
            accuracy: stats.whole(WeaponStat::Accuracy) + in_arm,
            refire: stats.whole(WeaponStat::Refire).max(0),
            pips_ignored: stats.whole(WeaponStat::PipsIgnored),
            battery: 0,
            mount,
        }
    }
}

/// A walk and a run in metres, with how exposed the AI thinks each leaves it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stride {
    pub(crate) walk: f32,
    pub(crate) run: f32,
    pub(crate) walk_exposure: f32,
    pub(crate) run_exposure: f32,
}

/// Eight guns, one to a lane.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Rack {
    pub(crate) reach: [f32; 8],
    pub(crate) band_ends: [[f32; 8]; 4],
    pub(crate) heat: [i32; 8],
    pub(crate) refire: [i32; 8],
    pub(crate) accuracy: [i32; 8],
    pub(crate) bins: [u64; 8],
}

impl Rack {
    fn new(guns: &[Gun]) -> Self {
        fn each<T: Default>(guns: &[Gun], read: impl Fn(&Gun) -> T) -> [T; 8] {
            std::array::from_fn(|lane| guns.get(lane).map(&read).unwrap_or_default())
        }
        Self {
            reach: each(guns, |gun| gun.reach),
            band_ends: std::array::from_fn(|band| each(guns, |gun| gun.band_ends[band])),
            heat: each(guns, |gun| gun.heat),
            refire: each(guns, |gun| gun.refire),
            accuracy: each(guns, |gun| gun.accuracy),
            bins: each(guns, |gun| gun.mount.bins),
        }
    }
}

/// What an attacker needs to know of a unit. The unit keeps a copy at hand.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Defence {
    /// The to-hit modifiers against it: for any shot, more for missiles, and for melee.
    pub(crate) against_shots: i32,
    pub(crate) against_missiles: i32,
    pub(crate) against_blows: i32,
    /// What the AI counts against a shot at it, its class included.
    pub(crate) believed_against_shots: i32,
    /// By weapon category.
    pub(crate) damage_taken: [f32; 4],
    /// Not braced, and braced.
    pub(crate) instability_taken: [f32; 2],
    pub(crate) crits_taken: f32,
    pub(crate) health: i32,
    pub(crate) piloting: i32,
    pub(crate) size_class: u32,
    /// The guard level from none, one and both of bracing and cover.
    pub(crate) guard: [u8; 3],
    pub(crate) flying: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    pub(crate) guns: Vec<Gun>,
    pub(crate) racks: Vec<Rack>,
    /// Sets of guns, as bits. An unusual one ignores pips or size.
    pub(crate) missile_guns: u64,
    pub(crate) unusual_guns: u64,
    /// Left, then right.
    pub(crate) arm_guns: [u64; 2],
    /// By the heat table's slowdown.
    pub(crate) strides: Vec<Stride>,
    /// By the row of the distance moved, then by gait.
    pub(crate) pips_by_row: Vec<[i32; 4]>,
    /// Of staying, walking and running. That of a jump depends on its length.
    pub(crate) move_heat: [Heat; 4],
    /// Gained in every activation.
    pub(crate) idle_heat: Heat,
    pub(crate) phase: i32,
    pub(crate) gunnery: usize,
    pub(crate) piloting: Skill,
    pub(crate) guts_bonus: f64,
    /// Its own to-hit modifier.
    pub(crate) accuracy: i32,
    /// What multiplies the weight of the location that its first hit is called at.
    pub(crate) called_shot: f64,
    pub(crate) defence: Defence,
    pub(crate) melee_guesses: MeleeGuesses,
    pub(crate) stats: Stats,
}

impl Profile {
    /// Works it out from the effects of the parts that are left, and then those of `extra`.
    pub(crate) fn derive(
        &mut self,
        arena: &Arena,
        blueprint: &Blueprint,
        crits_left: &[u8; 256],
        extra: &[FittedEffect],
    ) {
        let settings = &arena.rules.settings;
        let own = blueprint.effects_holding(crits_left);
        // Sums go before products, so that the order in which powers were used does not matter.
        let is_sum = |effect: &&FittedEffect| effect.operation == Operation::Add;
        let extra = extra.iter().filter(is_sum).chain(extra.iter().filter(|it| !is_sum(it)));
        let effects = own.filter_map(|(effect, holds)| holds.then_some(effect)).chain(extra);

        self.stats = blueprint.bare_stats;
        for effect in effects.clone() {
            if let FittedTarget::Unit(stat) = effect.target {
                self.stats[stat] = effect.apply(self.stats[stat]);
            }
        }
        self.guns.clear();
        for (gun, &(mount, mut stats)) in blueprint.mounts.iter().enumerate() {
            for effect in effects.clone() {
                match effect.target {
                    FittedTarget::Guns(guns, stat) if guns >> gun & 1 == 1 => {
                        stats[stat] = effect.apply(stats[stat])
                    }
                    _ => {}
                }
            }
            self.guns.push(Gun::new(settings, blueprint.kind, mount, &stats));
        }
        self.arrange_guns();
        self.derive_movement(arena, blueprint);
        self.derive_numbers(settings, blueprint);
        self.melee_guesses = MeleeGuesses::new(arena, blueprint, &self.stats);
    }

    fn arrange_guns(&mut self) {
        ai::group_into_batteries(&mut self.guns);
        self.racks.clear();
        self.racks.extend(self.guns.chunks(8).map(Rack::new));
        let those = |test: &dyn Fn(&Gun) -> bool| bits_where(self.guns.iter().map(test));
        self.missile_guns = those(&|gun| gun.mount.category == WeaponCategory::Missile);
        self.unusual_guns = those(&|gun| gun.pips_ignored != 0 || !gun.mount.takes_size_modifier);
        self.arm_guns = [Location::LeftArm, Location::RightArm]
            .map(|arm| those(&|gun| gun.mount.location == arm));
    }

    fn derive_movement(&mut self, arena: &Arena, blueprint: &Blueprint) {
        let (rules, stats) = (&arena.rules, &self.stats);
        let settings = &rules.settings;
        let just_past = rules.pip_distances.iter().map(|distance| distance.next_up());
        self.pips_by_row.clear();
        self.pips_by_row.extend([0.0].into_iter().chain(just_past).map(|moved| {
            [Gait::Stay, Gait::Walk, Gait::Run, Gait::Jump].map(|gait| {
                evasion::pips(settings, blueprint.kind, stats, gait, Metres(moved.into()))
            })
        }));

        let speeds = |heat| match blueprint.kind {
            UnitKind::Mech => {
                movement::mech(settings, stats, movement::heat_penalty(settings, heat))
            }
            _ => outfit::speeds(settings, &blueprint.unit, stats),
        };
        let stride = |Speeds { walk, run }| {
            let (walk, run) = (walk.0 as f32, run.0 as f32);
            let exposure = |moved| {
                arena.plan.exposure(
                    self.pips_by_row[with_lanes!(arena.level, lanes => rules.pip_row(lanes, moved))]
                        [Gait::Walk as usize],
                )
            };
            Stride { walk, run, walk_exposure: exposure(walk), run_exposure: exposure(run) }
        };
        let thresholds = settings.heat.movement.rows().iter().map(|row| row.0);
        self.strides.clear();
        self.strides.extend([Heat(0)].into_iter().chain(thresholds).map(speeds).map(stride));
    }

    fn derive_numbers(&mut self, settings: &Settings, blueprint: &Blueprint) {
        let (stats, pilot, kind) = (&self.stats, &blueprint.pilot, blueprint.kind);
        // The room may have been another unit's.
        (self.move_heat, self.idle_heat) = Default::default();
        if kind == UnitKind::Mech {
            for gait in [Gait::Walk, Gait::Run] {
                self.move_heat[gait as usize] = movement::heat(settings, stats, gait, Metres(0.0));
            }
            self.idle_heat = Heat(stats.whole(Stat::EndMoveHeat));
        }
        self.phase = stats.whole(Stat::Phase);
        self.gunnery = stats.whole(Stat::Gunnery).clamp(0, limits::SKILL.into()) as usize;
        self.piloting = Skill::piloting(settings, pilot, stats);
        self.guts_bonus = check::guts_bonus(settings, Skill::guts(settings, pilot, stats));
        self.accuracy = stats.whole(Stat::Accuracy);
        self.called_shot =
            settings.hit_tables.called_shot * stats.factor(Stat::CalledShot).max(1.0);

        let by_category = [
            Stat::BallisticDamageTaken,
            Stat::EnergyDamageTaken,
            Stat::MissileDamageTaken,
            Stat::SupportDamageTaken,
        ];
        let against_shots =
            stats.whole(Stat::ToHitThisUnit) + stats.whole(Stat::ToHitThisUnitDirect);
        self.defence = Defence {
            against_shots,
            against_missiles: stats.whole(Stat::ToHitThisUnitMissile),
            against_blows: stats.whole(Stat::ToHitThisUnit) + stats.whole(Stat::ToHitThisUnitMelee),
            believed_against_shots: against_shots + blueprint.temper.odds.as_target,
            damage_taken: by_category
                .map(|stat| (stats.factor(stat) * stats.factor(Stat::DamageTaken)) as f32),
            instability_taken: [1.0, settings.resolution.braced_instability]
                .map(|share| (share * stats.factor(Stat::InstabilityTaken)) as f32),
            crits_taken: stats.factor(Stat::CritsTaken) as f32,
            health: outfit::health(settings, stats),
            piloting: self.piloting.rating,
            size_class: blueprint.size_class,
            guard: [0, 1, 2]
                .map(|sources| evasion::guard_level(kind, stats, sources > 0, sources > 1) as u8),
            flying: stats.is_on(Stat::Flying),
        };
    }

    /// By gait: the pips that a move of this length earns.
    #[inline(always)]
    pub(crate) fn pips(&self, lanes: impl Lanes, arena: &Arena, moved: f32) -> &[i32; 4] {
        &self.pips_by_row[arena.rules.pip_row(lanes, moved)]
    }
}
