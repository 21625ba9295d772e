//! A unit's guns as the AI sees them: four batteries, each of guns with like ranges.

use lancesim_rules::{FireDoctrine, check, fall};
use wide::f32x4;

use crate::Arena;
use crate::arena::{Blueprint, Gun, Profile};
use crate::duel::Condition;
use crate::set::bits;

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
/// What the AI thinks a fall costs besides its damage.
const COST_OF_FALLING: f32 = 60.0;

fn distance_between(one: &Gun, other: &Gun) -> f32 {
    let bands = (one.band_ends - other.band_ends).abs().to_array();
    (one.reach - other.reach).abs() + bands[0] + bands[2]
}

/// The hardest-hitting guns found the batteries, and each of the rest joins the nearest.
pub(crate) fn group_into_batteries(guns: &mut [Gun]) {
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
    for gun in guns {
        let apart = |&battery: &usize| distance_between(&founders[battery], gun);
        gun.battery =
            (0..founders.len()).min_by(|a, b| apart(a).total_cmp(&apart(b))).unwrap_or_default();
    }
}

impl Gun {
    /// The damage if every shot hits.
    #[inline]
    pub(super) fn volley(&self) -> f32 {
        self.damage * self.shots as f32
    }
}

/// Each vector has a lane for each battery.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outlook {
    pub(super) damage: f32x4,
    pub(super) heat: f32x4,
    pub(super) min_range: f32x4,
    /// Where long range begins.
    pub(super) near_range: f32x4,
    pub(super) reach: f32x4,
    /// The damage that it can keep up without overheating.
    pub(super) threat: f32x4,
    /// The square of the distance at which each battery threatens, after a walk.
    pub(super) threat_reach_squared: f32x4,
    /// By gait: the cost of the fall that it risks.
    pub(super) stumble: f32x4,
    /// Of its guns together.
    pub(super) accuracy: i32,
    pub(super) support_damage: f32,
    pub(super) best_range: f32,
    /// The furthest at which it still shoots well.
    pub(super) far_range: f32,
}

/// Adds in one order on every platform, which `reduce_add` does not promise.
#[inline]
pub(super) fn sum(lanes: f32x4) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    (a + c) + (b + d)
}

impl Outlook {
    pub(crate) fn new(
        arena: &Arena,
        blueprint: &Blueprint,
        profile: &Profile,
        condition: &Condition,
    ) -> Self {
        let mut outlook = Self { stumble: stumble(arena, blueprint, condition), ..Self::default() };
        let guns =
            if blueprint.temper.doctrine.fire == FireDoctrine::None { 0 } else { condition.guns };
        let mut accuracy = 0.0;
        for number in bits(guns) {
            let gun = &profile.guns[number];
            let lane =
                f32x4::from([0.0, 1.0, 2.0, 3.0]).simd_eq(f32x4::splat(gun.battery as i32 as f32));
            let ([min, _, near, _], damage) = (gun.band_ends.to_array(), gun.volley());
            outlook.damage += lane & f32x4::splat(damage);
            outlook.heat += lane & f32x4::splat(gun.heat as f32);
            outlook.min_range = lane.select(f32x4::splat(min), outlook.min_range);
            outlook.near_range = lane.select(f32x4::splat(near), outlook.near_range);
            outlook.reach = lane.select(f32x4::splat(gun.reach), outlook.reach);
            outlook.support_damage += damage * (blueprint.support_guns >> number & 1) as i32 as f32;
            accuracy += damage
                * (gun.accuracy
                    + i32::from(condition.aim_penalties.0[gun.mount.location_index % 8]))
                    as f32;
        }
        let affordable = condition.sinking.0 as f32 + SPARE_HEAT;
        outlook.accuracy =
            profile.accuracy + (accuracy / sum(outlook.damage).max(1.0) + 1000.5) as i32 - 1000;
        outlook.threat = outlook.damage * (affordable / sum(outlook.heat).max(affordable));
        let walk = profile.strides[0].walk * f32::from(!blueprint.temper.holds());
        let threat_reach = (outlook.near_range + outlook.reach) * 0.5 + walk;
        outlook.threat_reach_squared = threat_reach * threat_reach;
        outlook.pick_ranges(affordable, arena.rules.settings.game_movement.melee_distance as f32);
        outlook
    }

    /// Tries the end of each battery's best band.
    fn pick_ranges(&mut self, affordable: f32, melee_distance: f32) {
        let tried = (self.near_range - MARGIN).fast_max(f32x4::splat(melee_distance));
        let [reached, near, too_close, heat] = self.in_range(tried);
        let damage =
            reached * AT_LONG_RANGE + near * (1.0 - AT_LONG_RANGE) - too_close * (1.0 - TOO_CLOSE);
        let worth = damage * affordable / heat.fast_max(f32x4::splat(affordable))
            * (tried * WORTH_OF_A_METRE + 1.0);
        let armed = self.damage.simd_gt(f32x4::ZERO);
        let mut best = (0.0, melee_distance);
        self.far_range = melee_distance;
        for (worth, range) in (armed & worth).to_array().into_iter().zip((armed & tried).to_array())
        {
            best = std::hint::select_unpredictable(worth > best.0, (worth, range), best);
            self.far_range = if range > self.far_range { range } else { self.far_range };
        }
        self.best_range = best.1;
    }

    /// At each of four distances: the damage of the batteries in range, of those short of long range
    /// and of those inside minimum range, and the heat of those in range.
    #[inline]
    pub(super) fn in_range(&self, distance: f32x4) -> [f32x4; 4] {
        let mut totals = [f32x4::ZERO; 4];
        for battery in 0..BATTERIES {
            let of = |lanes: &f32x4| f32x4::splat(lanes.as_array()[battery]);
            let (damage, reached) = (of(&self.damage), distance.simd_lt(of(&self.reach)));
            totals[0] += reached & damage;
            totals[1] += distance.simd_lt(of(&self.near_range)) & damage;
            totals[2] += distance.simd_lt(of(&self.min_range)) & damage;
            totals[3] += reached & of(&self.heat);
        }
        totals
    }

    /// What it threatens from this far away, if every shot hits.
    #[inline]
    pub(super) fn threat_at(&self, distance: f32) -> f32 {
        let reach = f32x4::splat(distance);
        sum((reach.simd_lt(self.reach) & (self.threat * AT_LONG_RANGE))
            + (reach.simd_lt(self.near_range) & (self.threat * (1.0 - AT_LONG_RANGE))))
    }

    pub(super) fn sustained_damage(&self) -> f32 {
        sum(self.threat)
    }
}

fn stumble(arena: &Arena, blueprint: &Blueprint, condition: &Condition) -> f32x4 {
    if !condition.limps {
        return f32x4::ZERO;
    }
    let settings = &arena.plan.odds.settings;
    let cost =
        COST_OF_FALLING + fall::damage(settings, blueprint.unit.tons, condition.piloting) as f32;
    let risk = |threshold| {
        check::piloting(settings, condition.piloting, threshold).failure().0 as f32 * cost
    };
    [0.0, 0.0, risk(settings.movement.fall_after_run), risk(settings.movement.fall_after_jump)]
        .into()
}
