//! A unit as the AI sees it: its guns in batteries, the threat that it makes, and what heat leaves it.

use std::borrow::Cow;

use lancesim_rules::heat::AmmoRisk;
use lancesim_rules::melee::{Attack, Limb};
use lancesim_rules::to_hit::WeaponAim;
use lancesim_rules::{FireDoctrine, Heat, Named, Settings, check, fall};

use super::blows::BlowEstimate;
use super::{Plan, Tactics};
use crate::compiled::{FiringOption, OptionId, PartDamage, Profile, UnitType};
use crate::duel::{Duel, Revisions, Unit};

/// How far inside the end of a band a unit aims to stand.
const MARGIN: f32 = 20.0;
/// Heat beyond its sinking that a unit can afford in an ordinary activation.
const SPARE_HEAT: f32 = 15.0;
/// Of two ranges that do equal damage, the further is safer.
const WORTH_OF_A_METRE: f32 = 0.0005;
/// By band: about the share of damage that is left after its modifier.
const SHARE_BY_BAND: [f32; 5] = [0.3, 1.0, 1.0, 0.6, 0.6];
/// A gun that reaches further than this counts toward the threat at long range.
const LONG_REACH: f32 = 350.0;

/// A unit's type, and how it is now.
pub(super) type UnitState<'s> = (&'s UnitType, &'s Profile<'s>, &'s PartDamage);

/// What the AI keeps of one unit of a duel.
pub(super) struct KnownUnit<'a> {
    pub(super) tactics: &'a Tactics,
    pub(super) summary: UnitSummary<'a>,
    pub(super) blows: Cow<'a, [BlowEstimate]>,
    /// By attack: the limb that would strike, if it has one that can.
    pub(super) limbs: Limbs,
    revisions: Revisions,
}

impl<'a> KnownUnit<'a> {
    #[inline]
    pub(super) fn new(tactics: &'a Tactics) -> Self {
        let batteries = Cow::Borrowed(&*tactics.summary.batteries);
        let summary = UnitSummary { batteries, ..tactics.summary };
        Self {
            tactics,
            summary,
            limbs: tactics.limbs,
            blows: Cow::Borrowed(&tactics.blows),
            revisions: Revisions::default(),
        }
    }

    #[inline]
    pub(super) fn update(&mut self, plan: &Plan, duel: &Duel, unit: &Unit) {
        if self.revisions != unit.revisions {
            self.revise(plan, duel, unit);
        }
    }

    #[inline(never)]
    fn revise(&mut self, plan: &Plan, duel: &Duel, unit: &Unit) {
        let state = (unit.unit_type, &unit.profile, &unit.parts);
        let seen = std::mem::replace(&mut self.revisions, unit.revisions);
        if seen.blows != unit.revisions.blows {
            self.blows =
                BlowEstimate::all(plan, duel.settings, &self.tactics.doctrine, state).collect();
        }
        self.limbs = limbs(duel.settings, state);
        let sinking = duel.field.sinking(duel.settings, unit.profile.dissipation);
        let room = std::mem::take(&mut self.summary.batteries).into_owned();
        self.summary = UnitSummary::new(plan, self.tactics, state, sinking, room);
    }
}

pub(super) type Limbs = [Option<Limb>; Attack::ALL.len()];

pub(super) fn limbs(settings: &Settings, (of, _, parts): UnitState) -> Limbs {
    std::array::from_fn(|attack| of.limb(settings, parts, Attack::ALL[attack]))
}

/// Guns that fire at the same odds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Battery {
    /// That of its first gun.
    pub(super) option: OptionId,
    /// If every shot hits.
    pub(super) damage: f32,
    pub(super) heat: f32,
}

/// A threat that is whole up to some distance, and then falls evenly to nothing at `end`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Falloff {
    pub(super) whole: f32,
    pub(super) end: f32,
    /// What it loses with each metre.
    pub(super) slope: f32,
}

impl Falloff {
    #[inline]
    pub(super) fn at(&self, distance: f32) -> f32 {
        let left = (self.end - distance) * self.slope;
        if left < 0.0 {
            0.0
        } else if left < self.whole {
            left
        } else {
            self.whole
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct UnitSummary<'a> {
    /// Those that do most for their heat come first.
    pub(super) batteries: Cow<'a, [Battery]>,
    /// The damage that it can keep up without overheating, if every shot hits.
    pub(super) firepower: f32,
    /// That damage by distance, after a walk: of its short guns, and of its long ones.
    pub(super) threat: [Falloff; 2],
    /// Of the battery that does most damage.
    pub(super) main_gun: WeaponAim,
    /// Of the guns that can fire after a blow.
    pub(super) support_damage: f32,
    /// The furthest range at which it does most, and the furthest at which any gun does its best.
    pub(super) best_range: f32,
    pub(super) long_range: f32,
    /// By gait: the cost of the fall that it risks.
    pub(super) stumble: [f32; 4],
    /// The heat that an activation takes away.
    pub(super) cooling: i32,
    /// The most heat that it can have after firing and end within its limit.
    pub(super) heat_room: i32,
    pub(super) carries_ammo: bool,
}

impl UnitSummary<'_> {
    /// `batteries` is a list to reuse.
    pub(super) fn new(
        plan: &Plan,
        tactics: &Tactics,
        (of, profile, parts): UnitState,
        sinking: Heat,
        mut batteries: Vec<Battery>,
    ) -> Self {
        batteries.clear();
        let mut support_damage = 0.0;
        let fires = tactics.doctrine.fire != FireDoctrine::None;
        for (id, option) in profile.usable_options(parts).filter(|_| fires) {
            let (damage, heat) = (option.hit.damage * option.shots as f32, option.heat as f32);
            support_damage += damage * f32::from(of.parts.support_guns.contains(option.gun));
            match batteries.iter_mut().find(|it| has_same_odds(profile.option(it.option), option)) {
                Some(battery) => {
                    (battery.damage, battery.heat) = (battery.damage + damage, battery.heat + heat)
                }
                None => batteries.push(Battery { option: id, damage, heat }),
            }
        }
        let heat_for_damage = |it: &Battery| it.heat / (it.damage + 0.001);
        batteries.sort_by(|a, b| heat_for_damage(a).total_cmp(&heat_for_damage(b)));

        let risk =
            match [of.parts.explosive_bins, of.parts.volatile_bins].map(|it| parts.can_feed(it)) {
                [_, true] => AmmoRisk::Volatile,
                [true, _] => AmmoRisk::Regular,
                _ => AmmoRisk::None,
            };
        let guns =
            Guns { batteries: &batteries, profile, affordable: sinking.0 as f32 + SPARE_HEAT };
        let threat = guns.threat(if tactics.holds() { 0.0 } else { profile.strides[0].walk });
        let [best_range, long_range] = guns.ranges(plan.melee_distance);
        let main = batteries.iter().max_by(|a, b| a.damage.total_cmp(&b.damage));
        let cooling = sinking.0 - profile.idle_heat.0;
        Self {
            firepower: threat[0].whole + threat[1].whole,
            threat,
            main_gun: main.map(|it| profile.option(it.option).aim).unwrap_or_default(),
            support_damage,
            best_range,
            long_range,
            stumble: if profile.limps { stumble(plan, tactics, of, profile) } else { [0.0; 4] },
            cooling,
            heat_room: tactics.heat_limits[risk as usize].0 + cooling,
            carries_ammo: risk != AmmoRisk::None,
            batteries: Cow::Owned(batteries),
        }
    }

    /// What it threatens from a distance if it first walks, and every shot hits.
    #[inline]
    pub(super) fn threat_at(&self, distance: f32) -> f32 {
        self.threat[0].at(distance) + self.threat[1].at(distance)
    }
}

/// A gun that is worse for firing twice running has odds of its own.
fn has_same_odds(one: &FiringOption, other: &FiringOption) -> bool {
    (one.reach, one.band_ends, one.aim, one.category)
        == (other.reach, other.band_ends, other.aim, other.category)
        && one.aim.refire == 0
}

struct Guns<'g> {
    batteries: &'g [Battery],
    profile: &'g Profile<'g>,
    /// The heat that they can make, round after round.
    affordable: f32,
}

impl Guns<'_> {
    fn each(&self) -> impl Iterator<Item = (&Battery, &FiringOption)> {
        self.batteries.iter().map(|battery| (battery, self.profile.option(battery.option)))
    }

    fn threat(&self, walk: f32) -> [Falloff; 2] {
        let (mut sums, mut heat) = ([[0.0; 3]; 2], 0.0);
        for (battery, option) in self.each() {
            let [damage, long_range, reach] = &mut sums[usize::from(option.reach > LONG_REACH)];
            *damage += battery.damage;
            *long_range += battery.damage * option.band_ends[2];
            *reach += battery.damage * option.reach;
            heat += battery.heat;
        }
        sums.map(|[damage, long_range, reach]| {
            let whole = damage * self.affordable / heat.max(self.affordable);
            let [start, end] = [long_range, reach].map(|sum| sum / damage.max(0.001) + walk);
            Falloff { whole, end: end + MARGIN, slope: whole / (end + MARGIN - start) }
        })
    }

    /// Tries the end of each battery's best band. A unit with no gun left does best in melee.
    fn ranges(&self, melee_distance: f32) -> [f32; 2] {
        let (mut best, mut most, mut furthest) = (melee_distance, 0.0, melee_distance);
        for (_, tried) in self.each() {
            let range = (tried.band_ends[2] - MARGIN).max(melee_distance);
            let (mut damage, mut heat) = (0.0, 0.0);
            for (battery, option) in self.each() {
                let reaches = f32::from(range < option.reach);
                damage += reaches * battery.damage * SHARE_BY_BAND[option.band(range)];
                heat += reaches * battery.heat;
            }
            let worth = damage / heat.max(self.affordable) * (1.0 + range * WORTH_OF_A_METRE);
            if worth > most {
                (best, most) = (range, worth);
            }
            furthest = furthest.max(range);
        }
        [best, furthest]
    }
}

fn stumble(plan: &Plan, tactics: &Tactics, of: &UnitType, profile: &Profile) -> [f32; 4] {
    let (settings, piloting) = (&plan.odds.settings, profile.piloting);
    let cost = tactics.weights.fall + fall::damage(settings, of.unit.tons, piloting) as f32;
    let risk = |threshold| check::piloting(settings, piloting, threshold).failure().0 as f32 * cost;
    [0.0, 0.0, risk(settings.movement.fall_after_run), risk(settings.movement.fall_after_jump)]
}
