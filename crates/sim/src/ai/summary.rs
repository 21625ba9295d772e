//! A unit as the AI sees it: its guns in batteries, the threat that it makes, and what heat leaves it.

use std::borrow::Cow;

use lancesim_rules::heat::{self, AmmoRisk};
use lancesim_rules::melee::{Attack, Limb};
use lancesim_rules::movement::Gait;
use lancesim_rules::to_hit::WeaponAim;
use lancesim_rules::{
    FireDoctrine, Ground, Matchup, Named, Settings, Style, WeaponCategory, check, fall,
};

use super::blows::BlowEstimate;
use super::tactics::Manner;
use super::{Plan, Tactics};
use crate::Counter;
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
    pub(super) manner: &'a Manner,
    pub(super) summary: UnitSummary<'a>,
    pub(super) blows: Cow<'a, [BlowEstimate]>,
    /// By attack: the limb that would strike, if it has one that can.
    pub(super) limbs: Limbs,
    revisions: Revisions,
    /// Its attacks as it last decided, and its decisions since that count grew.
    pub(super) attacks: u32,
    pub(super) idle_activations: u32,
}

impl<'a> KnownUnit<'a> {
    #[inline]
    pub(super) fn new(tactics: &'a Tactics, drawn: Style) -> Self {
        let batteries = Cow::Borrowed(&*tactics.summary.batteries);
        let summary = UnitSummary { batteries, ..tactics.summary };
        Self {
            tactics,
            summary,
            manner: tactics.manner(drawn),
            attacks: 0,
            idle_activations: 0,
            limbs: tactics.limbs,
            blows: Cow::Borrowed(&tactics.blows),
            revisions: Revisions::default(),
        }
    }

    /// For the start of a decision.
    #[inline]
    pub(super) fn note_attacks(&mut self, unit: &Unit) {
        let before = std::mem::replace(&mut self.attacks, unit.counts.total(Counter::Attacks));
        self.idle_activations = (self.idle_activations + 1) * u32::from(self.attacks == before);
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
        let room = std::mem::take(&mut self.summary.batteries).into_owned();
        self.summary = UnitSummary::new(plan, duel.matchup, self.tactics, state, room);
    }
}

pub(super) type Limbs = [Option<Limb>; Attack::ALL.len()];

pub(super) fn limbs(settings: &Settings, (of, profile, parts): UnitState) -> Limbs {
    std::array::from_fn(|attack| of.limb(settings, (&profile.stats, parts), Attack::ALL[attack]))
}

/// Guns that fire at the same odds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Battery {
    /// That of its first gun.
    pub(super) option: OptionId,
    pub(super) hits: Hits,
    pub(super) heat: f32,
}

/// What some guns do to their target if every shot hits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hits {
    pub(super) damage: f32,
    pub(super) heat: f32,
    pub(super) instability: f32,
}

impl Hits {
    #[inline]
    pub(super) fn and(self, option: &FiringOption) -> Self {
        let (hit, shots) = (option.hit, option.shots as f32);
        Self {
            damage: self.damage + hit.damage * shots,
            heat: self.heat + hit.heat * shots,
            instability: self.instability + hit.instability * shots,
        }
    }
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
    /// Of its support weapons.
    pub(super) support_damage: f32,
    /// By melee attack: the damage that it can keep up with the guns that fire after it.
    pub(super) after_blow: [f32; Attack::ALL.len()],
    /// The share of its firepower that follows a kick.
    pub(super) brawling: f32,
    /// The furthest range at which it does most, and the furthest at which any gun does its best.
    pub(super) best_range: f32,
    pub(super) long_range: f32,
    /// From 1 down to 0 by distance: how well it can get behind a foe, or strike it.
    pub(super) closeness: Falloff,
    /// By gait: the chance that it falls.
    pub(super) stumble: [f32; 4],
    pub(super) fall_damage: f32,
    /// The modifier of the evasion that it earns: after staying, a walk or a run, and a jump, for each
    /// count of the distances for pips that the move passes.
    pub(super) evasion: [f32; 32],
    /// By [`Ground`]: the heat that an activation takes away.
    pub(super) cooling: [i32; Ground::ALL.len()],
    /// Of all its guns.
    pub(super) volley_heat: i32,
    /// That is more than it sinks.
    pub(super) runs_hot: bool,
    pub(super) ammo_risk: AmmoRisk,
}

impl UnitSummary<'_> {
    /// `batteries` is a list to reuse.
    pub(super) fn new(
        plan: &Plan,
        matchup: &Matchup,
        tactics: &Tactics,
        (of, profile, parts): UnitState,
        mut batteries: Vec<Battery>,
    ) -> Self {
        batteries.clear();
        let (mut support_damage, mut volley_heat, mut after_blow) = (0.0, 0, [[0.0; 2]; _]);
        let fires = tactics.doctrine.fire != FireDoctrine::None;
        for (id, option) in profile.usable_options(parts).filter(|_| fires) {
            let (hits, heat) = (Hits::default().and(option), option.heat as f32);
            support_damage += hits.damage * f32::from(option.category == WeaponCategory::Support);
            let close_in = hits.damage * SHARE_BY_BAND[option.band(plan.melee_distance)];
            for (sums, _) in after_blow
                .iter_mut()
                .zip(of.parts.after_blow)
                .filter(|it| it.1.contains(option.gun))
            {
                *sums = [sums[0] + close_in, sums[1] + heat];
            }
            volley_heat += option.heat;
            match batteries.iter_mut().find(|it| has_same_odds(profile.option(it.option), option)) {
                Some(battery) => {
                    (battery.hits, battery.heat) = (battery.hits.and(option), battery.heat + heat)
                }
                None => batteries.push(Battery { option: id, hits, heat }),
            }
        }
        let heat_for_damage = |it: &Battery| it.heat / (it.hits.damage + it.hits.heat + 0.001);
        batteries.sort_by(|a, b| heat_for_damage(a).total_cmp(&heat_for_damage(b)));

        let field = &matchup.field;
        let cooling = std::array::from_fn(|ground| {
            let mask = &field.masks.grounds[ground];
            let sunk = heat::sunk(
                &matchup.settings,
                field.heat_sinking() * mask.sinking,
                profile.dissipation,
            );
            sunk.0 - profile.idle_heat.0 - mask.heat
        });
        let guns = Guns {
            batteries: &batteries,
            profile,
            affordable: cooling[0].max(0) as f32 + SPARE_HEAT,
        };
        let stride = if tactics.holds() { Default::default() } else { profile.strides[0] };
        let threat = guns.threat(stride.walk);
        let firepower = threat[0].whole + threat[1].whole;
        let after_blow = after_blow
            .map(|[damage, heat]: [f32; 2]| damage * guns.affordable / heat.max(guns.affordable));
        let [best_range, long_range] = guns.ranges(plan.melee_distance);
        let main = batteries.iter().max_by(|a, b| a.hits.damage.total_cmp(&b.hits.damage));
        let furthest = stride.run.max(profile.jump).max(1.0);
        let settings = &plan.odds.settings;
        let stumble = |threshold| {
            check::piloting(settings, profile.piloting, threshold).failure().0 as f32
                * f32::from(profile.limps)
        };
        Self {
            firepower,
            threat,
            main_gun: main.map(|it| profile.option(it.option).aim).unwrap_or_default(),
            support_damage,
            after_blow,
            brawling: (after_blow[Attack::Kick as usize] / (firepower + 1.0)).min(1.0),
            best_range,
            long_range,
            closeness: Falloff { whole: 1.0, end: furthest, slope: 2.0 / furthest },
            stumble: [
                0.0,
                0.0,
                stumble(settings.movement.fall_after_run),
                stumble(settings.movement.fall_after_jump),
            ],
            fall_damage: fall::damage(settings, of.unit.tons, profile.piloting) as f32,
            evasion: evasion(plan, profile),
            cooling,
            volley_heat,
            runs_hot: volley_heat > cooling[0],
            ammo_risk: match [of.parts.explosive_bins, of.parts.volatile_bins]
                .map(|it| parts.can_feed(it))
            {
                [_, true] => AmmoRisk::Volatile,
                [true, _] => AmmoRisk::Regular,
                _ => AmmoRisk::None,
            },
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
    (one.reach, one.band_ends, one.aim, one.category, one.indirect)
        == (other.reach, other.band_ends, other.aim, other.category, other.indirect)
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
            *damage += battery.hits.damage;
            *long_range += battery.hits.damage * option.band_ends[2];
            *reach += battery.hits.damage * option.reach;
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
                damage += reaches * battery.hits.damage * SHARE_BY_BAND[option.band(range)];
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

fn evasion(plan: &Plan, profile: &Profile) -> [f32; 32] {
    let mut modifiers = [0.0; 32];
    for (row, pips) in modifiers.as_chunks_mut::<3>().0.iter_mut().zip(profile.pips.iter()) {
        *row = [Gait::Stay, Gait::Walk, Gait::Jump]
            .map(|gait| plan.evasion[pips[gait as usize] as usize] as f32);
    }
    modifiers
}
