//! A unit as the AI sees it: its guns as four batteries of like ranges, and what heat leaves it.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use lancesim_rules::heat::AmmoRisk;
use lancesim_rules::movement::Gait;
use lancesim_rules::{FireDoctrine, Heat, Stat, check, fall, to_hit};

use super::candidates::FLANKING_RANGE;
use super::lanes::{Lanes, with_lanes};
use super::{Plan, Temper};
use crate::compiled::{FiringOption as Gun, PartDamage, Profile, Tables, UnitType};
use crate::set::BinSet;

pub(super) const BATTERIES: usize = 4;

/// How far inside the end of a band a unit aims to stand.
const MARGIN: f32 = 20.0;
/// Heat beyond its sinking that a unit can afford in an ordinary activation.
const SPARE_HEAT: f32 = 15.0;
/// Of two ranges that do equal damage, the further is safer.
const WORTH_OF_A_METRE: f32 = 0.0005;
/// The share of damage left at long range, and inside minimum range.
const AT_LONG_RANGE: f32 = 0.6;
const TOO_CLOSE: f32 = 0.3;
/// A unit with no gun gains nothing as it closes, so without a stronger pull it would hide.
const PULL_WHEN_DISARMED: f32 = 6.0;
/// What the AI thinks a fall costs besides its damage.
const COST_OF_FALLING: f32 = 60.0;

fn distance_between(one: &Gun, other: &Gun) -> f32 {
    let apart = |band: usize| (one.band_ends[band] - other.band_ends[band]).abs();
    (one.reach - other.reach).abs() + apart(0) + apart(2)
}

/// The hardest-hitting guns found the batteries, and each of the rest joins the nearest.
fn group_into_batteries(guns: &[Gun]) -> Vec<usize> {
    let mut founders = arrayvec::ArrayVec::<Gun, BATTERIES>::new();
    while !founders.is_full() {
        let unlike = guns
            .iter()
            .filter(|gun| founders.iter().all(|founder| distance_between(founder, gun) > 0.0));
        let Some(strongest) = unlike.max_by(|a, b| a.volley().total_cmp(&b.volley())) else {
            break;
        };
        founders.push(*strongest);
    }
    let nearest = |gun| {
        let apart = |&battery: &usize| distance_between(&founders[battery], gun);
        (0..founders.len()).min_by(|a, b| apart(a).total_cmp(&apart(b))).unwrap_or_default()
    };
    guns.iter().map(nearest).collect()
}

impl Gun {
    /// The damage if every shot hits.
    #[inline]
    pub(super) fn volley(&self) -> f32 {
        self.hit.damage * self.shots as i32 as f32
    }
}

type ByBattery = [f32; BATTERIES];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outlook {
    damage: ByBattery,
    heat: ByBattery,
    /// The squares of where each battery's reach ends, its long range begins and its minimum range ends.
    squared_ends: [ByBattery; 3],
    /// Where each battery's reach ends, then where its long range begins.
    ends: [ByBattery; 2],
    /// The threat that is lost at each of those.
    steps: [ByBattery; 2],
    /// The damage that it can keep up without overheating.
    pub(super) threat: ByBattery,
    /// The square of the distance at which each battery threatens, after a walk.
    pub(super) threat_reach_squared: ByBattery,
    /// Of its guns together.
    pub(super) accuracy: i32,
    pub(super) support_damage: f32,
    /// What a metre beyond its best range costs.
    pub(super) pull: f32,
    /// The range that each candidate move aims for. The first is its best.
    pub(super) ranges: [f32; 8],

    /// By gait, as is the next: the cost of the fall that it risks.
    pub(super) stumble: [f32; 4],
    pub(super) move_heat: [f32; 4],
    /// The row of its longest jump among the distances that earn pips.
    jump_row: usize,
    pub(super) jump_exposure: f32,
    /// The heat that an activation takes away.
    pub(super) cooling: i32,
    /// The most heat that it can have after firing and end within its limit.
    pub(super) heat_room: i32,
    pub(super) carries_ammo: bool,
}

#[inline(always)]
fn sum([a, b, c, d]: ByBattery) -> f32 {
    (a + c) + (b + d)
}

impl Outlook {
    pub(super) fn new(
        plan: &Plan,
        rules: &Tables,
        temper: &Temper,
        of: &UnitType,
        (profile, parts): (&Profile, &PartDamage),
        sinking: Heat,
    ) -> Self {
        let carries = |bins: BinSet| usize::from(parts.can_feed(bins));
        let risk = [AmmoRisk::None, AmmoRisk::Regular, AmmoRisk::Volatile]
            [carries(of.parts.explosive_bins) + carries(of.parts.volatile_bins)];
        let cooling = sinking.0 - profile.idle_heat.0;
        let mut outlook = Outlook {
            stumble: if profile.limps { stumble(plan, of, profile) } else { [0.0; 4] },
            move_heat: profile.move_heat.map(|heat| heat.0 as f32),
            jump_row: rules.pip_row(profile.jump),
            cooling,
            heat_room: temper.heat_limits[risk as usize].0 + cooling,
            carries_ammo: risk != AmmoRisk::None,
            ..Outlook::default()
        };

        let batteries = group_into_batteries(&profile.options);
        let (mut accuracy, mut min_range) = (0.0, [0.0; BATTERIES]);
        for (id, gun) in
            profile.usable_options(parts).filter(|_| temper.doctrine.fire != FireDoctrine::None)
        {
            let (battery, damage) = (batteries[usize::from(id.0)], gun.volley());
            outlook.damage[battery] += damage;
            outlook.heat[battery] += gun.heat as f32;
            min_range[battery] = gun.band_ends[0];
            (outlook.ends[0][battery], outlook.ends[1][battery]) = (gun.reach, gun.band_ends[2]);
            outlook.support_damage += damage * f32::from(of.parts.support_guns.contains(gun.gun));
            let (attacker, defender, shot) = Default::default();
            let own = to_hit::of_shot(&rules.settings, &attacker, &defender, &gun.aim, shot);
            accuracy += damage * (own.weapon + own.weapon_damaged + own.actuators) as f32;
        }
        outlook.squared_ends =
            [outlook.ends[0], outlook.ends[1], min_range].map(|ends| ends.map(|end| end * end));
        let affordable = sinking.0 as f32 + SPARE_HEAT;
        outlook.accuracy = profile.stats.whole(Stat::Accuracy)
            + (accuracy / sum(outlook.damage).max(1.0) + 10_000.5) as i32
            - 10_000;
        let share = affordable / sum(outlook.heat).max(affordable);
        outlook.threat = outlook.damage.map(|damage| damage * share);
        outlook.steps =
            [AT_LONG_RANGE, 1.0 - AT_LONG_RANGE].map(|part| outlook.threat.map(|it| it * part));
        outlook.note_strides(plan, temper, profile);
        let must_close = sum(outlook.damage) == 0.0 && temper.melee != 0;
        outlook.pull = temper.pull * if must_close { PULL_WHEN_DISARMED } else { 1.0 };
        with_lanes!(plan.level, lanes => outlook.pick_ranges(lanes, affordable, plan.melee_distance));
        outlook
    }

    /// Works out the part that depends on how far it walks and on the pips that it earns.
    #[inline(always)]
    pub(crate) fn note_strides(&mut self, plan: &Plan, temper: &Temper, profile: &Profile) {
        self.jump_exposure = plan.exposure(profile.pips[self.jump_row][Gait::Jump as usize]);
        let walk = if temper.holds() { 0.0 } else { profile.strides[0].walk };
        let [reach, long_range] = self.ends;
        self.threat_reach_squared = std::array::from_fn(|battery| {
            let metres = (reach[battery] + long_range[battery]) * 0.5 + walk;
            metres * metres
        });
    }

    /// Tries the end of each battery's best band. A unit with no gun left does best in melee.
    #[inline(always)]
    fn pick_ranges(&mut self, lanes: impl Lanes, affordable: f32, melee_distance: f32) {
        let tried = (lanes.twice(self.ends[1]) - MARGIN).max(melee_distance);
        let [reached, near, too_close, heat] = self.in_range(lanes, tried * tried);
        let damage =
            reached * AT_LONG_RANGE + near * (1.0 - AT_LONG_RANGE) - too_close * (1.0 - TOO_CLOSE);
        let worth = damage * affordable / heat.max(affordable) * (tried * WORTH_OF_A_METRE + 1.0);
        let armed = lanes.twice(self.damage).simd_gt(0.0);
        let (worth, tried) =
            (lanes.only(armed, worth), armed.select(tried, lanes.splat(melee_distance)));
        let best = tried.as_array()
            [worth.simd_eq(worth.reduce_max()).to_bitmask().trailing_zeros() as usize % 8];
        let far = tried.max(best + FLANKING_RANGE).reduce_max();
        self.ranges = [best, best, best, best, 0.0, far, FLANKING_RANGE, FLANKING_RANGE];
    }

    /// At each squared distance: the damage of the batteries in range, of those short of long range and of
    /// those inside minimum range, and the heat of those in range.
    #[inline(always)]
    pub(super) fn in_range<L: Lanes>(&self, lanes: L, squared: f32x8<L>) -> [f32x8<L>; 4] {
        let [reach, long_range, min_range] = &self.squared_ends;
        // Adding to -0 changes nothing, so the first battery's sums compile away.
        let mut totals = [lanes.splat(-0.0); 4];
        for battery in 0..BATTERIES {
            let (damage, reached) =
                (lanes.splat(self.damage[battery]), squared.simd_lt(reach[battery]));
            totals[0] += lanes.only(reached, damage);
            totals[1] += lanes.only(squared.simd_lt(long_range[battery]), damage);
            totals[2] += lanes.only(squared.simd_lt(min_range[battery]), damage);
            totals[3] += lanes.only(reached, lanes.splat(self.heat[battery]));
        }
        totals
    }

    /// What it threatens from a squared distance if it first walks this far, and every shot hits.
    #[inline(always)]
    pub(super) fn threat_at(&self, lanes: impl Lanes, squared: f32, walk: f32) -> f32 {
        let ends = lanes.floats(bytemuck::cast(self.ends)) + walk;
        let steps = lanes.floats(bytemuck::cast(self.steps));
        lanes.sum(lanes.only((ends * ends).simd_gt(squared), steps))
    }

    pub(super) fn sustained_damage(&self) -> f32 {
        sum(self.threat)
    }
}

fn stumble(plan: &Plan, of: &UnitType, profile: &Profile) -> [f32; 4] {
    let settings = &plan.odds.settings;
    let cost = COST_OF_FALLING + fall::damage(settings, of.unit.tons, profile.piloting) as f32;
    let risk = |threshold| {
        check::piloting(settings, profile.piloting, threshold).failure().0 as f32 * cost
    };
    [0.0, 0.0, risk(settings.movement.fall_after_run), risk(settings.movement.fall_after_jump)]
}
