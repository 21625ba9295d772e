//! Everything that follows from a unit's stats, worked out when they change rather than when it is read.

use lancesim_rules::check::{self, Skill};
use lancesim_rules::movement::{self, Gait, Speeds};
use lancesim_rules::outfit::{self, WeaponStats};
use lancesim_rules::{
    Heat, Metres, Settings, Stat, Stats, UnitKind, WeaponStat, evasion, heat, limits, to_hit,
};
use wide::f32x4;

use super::blueprint::{FittedTarget, Mount};
use super::{Arena, Blueprint, FittedEffect};
use crate::ai::{self, MeleeGuesses};

/// A weapon as it fires now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gun {
    /// Where minimum, short, medium and long range end.
    pub(crate) band_ends: f32x4,
    pub(crate) reach: f32,
    pub(crate) damage: f32,
    pub(crate) instability: f32,
    pub(crate) heat_damage: f32,
    pub(crate) crit_multiplier: f32,
    pub(crate) shots: u32,
    pub(crate) heat: i32,
    pub(crate) accuracy: i32,
    pub(crate) refire: i32,
    pub(crate) pips_ignored: i32,
    /// The group of like ranges that the AI counts it in.
    pub(crate) battery: usize,
    pub(crate) mount: Mount,
}

impl Gun {
    fn new(settings: &Settings, kind: UnitKind, mount: Mount, stats: &WeaponStats) -> Self {
        let [min, short, medium, long, reach] =
            to_hit::band_ends(stats.ranges()).map(|end| end.0 as f32);
        let in_arm = if mount.location.is_arm() { settings.to_hit.arm_mounted } else { 0 };
        let heat = heat::generated(settings, stats.amount(WeaponStat::Heat));
        Self {
            band_ends: [min, short, medium, long].into(),
            reach,
            damage: (stats.amount(WeaponStat::Damage) * settings.multipliers.damage) as f32,
            instability: stats.amount(WeaponStat::Instability) as f32,
            heat_damage: stats.amount(WeaponStat::HeatDamage) as f32,
            crit_multiplier: stats.amount(WeaponStat::CritMultiplier) as f32,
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

/// A walk and a run in metres, with the pips that each earns in full.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stride {
    pub(crate) walk: f32,
    pub(crate) run: f32,
    pub(crate) walk_pips: i32,
    pub(crate) run_pips: i32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    pub(crate) guns: Vec<Gun>,
    /// By the heat table's slowdown.
    pub(crate) strides: Vec<Stride>,
    /// By the row of the distance moved: pips on the ground, and for a jump.
    pips: Vec<[i32; 2]>,
    /// Of staying, walking and running. That of a jump depends on its length.
    pub(crate) move_heat: [Heat; 4],
    /// Gained in every activation.
    pub(crate) idle_heat: Heat,
    pub(crate) phase: i32,
    pub(crate) health: i32,
    pub(crate) gunnery: usize,
    pub(crate) piloting: Skill,
    pub(crate) guts_bonus: f64,
    /// Its own to-hit modifier.
    pub(crate) accuracy: i32,
    /// The to-hit modifiers against it: for any shot, more for missiles, and for melee.
    pub(crate) against_shots: i32,
    pub(crate) against_missiles: i32,
    pub(crate) against_blows: i32,
    /// By weapon category.
    pub(crate) damage_taken: [f32; 4],
    pub(crate) instability_taken: f32,
    pub(crate) crits_taken: f32,
    /// The guard level from none, one and both of bracing and cover.
    pub(crate) guard: [usize; 3],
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
        let working = |part: &Option<u8>| part.is_none_or(|part| crits_left[usize::from(part)] > 0);
        let effects =
            blueprint.effects.iter().filter(|row| working(&row.0)).map(|row| &row.1).chain(extra);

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
        ai::group_into_batteries(&mut self.guns);
        self.derive_movement(arena, blueprint);
        self.derive_numbers(settings, blueprint);
        self.melee_guesses = MeleeGuesses::new(arena, blueprint, &self.stats);
    }

    fn derive_movement(&mut self, arena: &Arena, blueprint: &Blueprint) {
        let (rules, stats) = (&arena.rules, &self.stats);
        let settings = &rules.settings;
        let just_past = rules.pip_distances.iter().map(|distance| distance.next_up());
        self.pips.clear();
        self.pips.extend([0.0].into_iter().chain(just_past).map(|moved| {
            [Gait::Walk, Gait::Jump].map(|gait| {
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
            let pips = |moved| self.pips[rules.pip_row(moved)][0];
            Stride { walk, run, walk_pips: pips(walk), run_pips: pips(run) }
        };
        let thresholds = settings.heat.movement.rows().iter().map(|row| row.0);
        self.strides.clear();
        self.strides.extend([Heat(0)].into_iter().chain(thresholds).map(speeds).map(stride));
    }

    fn derive_numbers(&mut self, settings: &Settings, blueprint: &Blueprint) {
        let (stats, pilot, kind) = (&self.stats, &blueprint.pilot, blueprint.kind);
        if kind == UnitKind::Mech {
            for gait in [Gait::Walk, Gait::Run] {
                self.move_heat[gait as usize] = movement::heat(settings, stats, gait, Metres(0.0));
            }
            self.idle_heat = Heat(stats.whole(Stat::EndMoveHeat));
        }
        self.phase = stats.whole(Stat::Phase);
        self.health = outfit::health(settings, stats);
        self.gunnery = stats.whole(Stat::Gunnery).clamp(0, limits::SKILL.into()) as usize;
        self.piloting = Skill::piloting(settings, pilot, stats);
        self.guts_bonus = check::guts_bonus(settings, Skill::guts(settings, pilot, stats));
        self.accuracy = stats.whole(Stat::Accuracy);
        self.against_shots =
            stats.whole(Stat::ToHitThisUnit) + stats.whole(Stat::ToHitThisUnitDirect);
        self.against_missiles = stats.whole(Stat::ToHitThisUnitMissile);
        self.against_blows =
            stats.whole(Stat::ToHitThisUnit) + stats.whole(Stat::ToHitThisUnitMelee);
        let by_category = [
            Stat::BallisticDamageTaken,
            Stat::EnergyDamageTaken,
            Stat::MissileDamageTaken,
            Stat::SupportDamageTaken,
        ];
        self.damage_taken =
            by_category.map(|stat| (stats.factor(stat) * stats.factor(Stat::DamageTaken)) as f32);
        self.instability_taken = stats.factor(Stat::InstabilityTaken) as f32;
        self.crits_taken = stats.factor(Stat::CritsTaken) as f32;
        self.guard =
            [0, 1, 2].map(|sources| evasion::guard_level(kind, stats, sources > 0, sources > 1));
    }

    /// The pips that a move earns.
    #[inline]
    pub(crate) fn pips(&self, arena: &Arena, gait: Gait, moved: f32) -> i32 {
        let earned = self.pips[arena.rules.pip_row(moved)][usize::from(gait == Gait::Jump)];
        earned * i32::from(gait != Gait::Stay)
    }
}

impl FittedEffect {
    /// Stacked effects could otherwise reach infinity.
    #[inline]
    fn apply(&self, current: f64) -> f64 {
        self.operation.apply(current, self.value).clamp(-limits::AMOUNT, limits::AMOUNT)
    }
}
