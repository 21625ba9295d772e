//! A unit as the AI sees it: its guns in batteries, the threat that it makes, and what heat leaves it.

use std::borrow::Cow;
use std::cell::OnceCell;

use lancesim_rules::heat::{self, AmmoRisk};
use lancesim_rules::melee::{Attack, Limb};
use lancesim_rules::movement::Gait;
use lancesim_rules::to_hit::WeaponAim;
use lancesim_rules::{
    Field, FireDoctrine, Ground, Matchup, Named, Settings, Style, WeaponCategory, check, fall,
    firing,
};

use super::batteries::{self, Battery, Falloff, Guns};
use super::blows::BlowEstimate;
use super::heat_price::HeatPrice;
use super::tactics::Manner;
use super::{Plan, Tactics};
use crate::Counter;
use crate::compiled::{PartDamage, Profile, UnitType};
use crate::duel::{Duel, Revisions, Unit};

/// Heat beyond its sinking that a unit can afford in an ordinary activation.
const SPARE_HEAT: f32 = 15.0;

/// A unit's type, and how it is now.
pub(super) type UnitState<'s> = (&'s UnitType, &'s Profile<'s>, &'s PartDamage);

/// What the AI keeps of one unit of a duel.
pub(super) struct KnownUnit<'a> {
    pub(super) tactics: &'a Tactics,
    pub(super) manner: &'a Manner,
    /// Without ammunition, and with it.
    pub(super) heat_prices: &'a [HeatPrice; 2],
    pub(super) summary: UnitSummary<'a>,
    /// Once its stats have changed them. They wait until a blow is within reach, which is seldom.
    blows: OnceCell<Vec<BlowEstimate>>,
    /// By attack: the limb that would strike, if it has one that can.
    pub(super) limbs: Limbs,
    revisions: Revisions,
    /// Its summary is still that of another field.
    is_misplaced: bool,
    /// Its attacks as it last decided, and its decisions since that count grew.
    pub(super) attacks: u32,
    pub(super) idle_activations: u32,
}

impl<'a> KnownUnit<'a> {
    #[inline]
    pub(super) fn new(plan: &Plan, tactics: &'a Tactics, drawn: Style, is_misplaced: bool) -> Self {
        let batteries = Cow::Borrowed(&*tactics.summary.batteries);
        let summary = UnitSummary { batteries, ..tactics.summary };
        let manner = tactics.manner(drawn);
        Self {
            tactics,
            summary,
            manner,
            heat_prices: tactics.heat_prices(plan, manner),
            attacks: 0,
            idle_activations: 0,
            limbs: tactics.limbs,
            blows: OnceCell::new(),
            revisions: Revisions::default(),
            is_misplaced,
        }
    }

    #[inline]
    pub(super) fn blows(&self, plan: &Plan, duel: &Duel, unit: &Unit) -> &[BlowEstimate] {
        if self.revisions.blows == 0 {
            return &self.tactics.blows;
        }
        let state = (unit.unit_type, &unit.profile, &unit.parts);
        self.blows.get_or_init(|| {
            BlowEstimate::all(plan, duel.settings, &self.tactics.doctrine, state).collect()
        })
    }

    /// For the start of a decision.
    #[inline]
    pub(super) fn note_attacks(&mut self, unit: &Unit) {
        let before = std::mem::replace(&mut self.attacks, unit.counts.total(Counter::Attacks));
        self.idle_activations = (self.idle_activations + 1) * u32::from(self.attacks == before);
    }

    #[inline]
    pub(super) fn update(&mut self, plan: &Plan, duel: &Duel, unit: &Unit) {
        if (self.revisions != unit.revisions) | self.is_misplaced {
            self.revise(plan, duel, unit);
        }
    }

    #[inline(never)]
    fn revise(&mut self, plan: &Plan, duel: &Duel, unit: &Unit) {
        let state = (unit.unit_type, &unit.profile, &unit.parts);
        let seen = std::mem::replace(&mut self.revisions, unit.revisions);
        if seen.blows != unit.revisions.blows {
            self.blows.take();
        }
        self.limbs = limbs(duel.settings, state);
        let room = std::mem::take(&mut self.summary.batteries).into_owned();
        let place = (duel.matchup, duel.field.conditions);
        self.summary = UnitSummary::new(plan, place, self.tactics, state, room);
        self.is_misplaced = false;
    }
}

pub(super) type Limbs = [Option<Limb>; Attack::ALL.len()];

pub(super) fn limbs(settings: &Settings, (of, profile, parts): UnitState) -> Limbs {
    std::array::from_fn(|attack| of.limb(settings, (&profile.stats, parts), Attack::ALL[attack]))
}

/// Those of a unit's volley that can be shot down.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Missiles {
    pub(super) count: f32,
    /// Of them all, as is their damage.
    pub(super) health: f32,
    pub(super) damage: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct UnitSummary<'a> {
    /// Those that are not resting. Those that do most for their heat come first.
    pub(super) batteries: Cow<'a, [Battery]>,
    /// The damage that it can keep up without overheating, if every shot hits.
    pub(super) firepower: f32,
    /// That damage by distance, after a walk: of its short guns, and of its long ones.
    pub(super) threat: [Falloff; 2],
    /// Of the battery that does most damage.
    pub(super) main_gun: WeaponAim,
    pub(super) missiles: Missiles,
    /// It has a gun that it can fire, now or once that has rested.
    pub(super) is_armed: bool,
    /// Of its support weapons.
    pub(super) support_damage: f32,
    /// By melee attack: the damage that it can keep up with the guns that fire after it.
    pub(super) after_blow: [f32; Attack::ALL.len()],
    /// The share of its firepower that follows a kick. With no guns it is 1, as kicks are all that it has.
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
        (matchup, field): (&Matchup, &Field),
        tactics: &Tactics,
        (of, profile, parts): UnitState,
        mut batteries: Vec<Battery>,
    ) -> Self {
        let (mut support_damage, mut volley_heat, mut after_blow) = (0.0, 0, [[0.0; 2]; _]);
        let (fires, mut missiles) =
            (tactics.doctrine.fire != FireDoctrine::None, Missiles::default());
        let options = profile
            .usable_options(parts)
            .filter(|(id, option)| fires && option.attacks && !tactics.barred.contains(id));
        batteries::gather(
            &matchup.settings,
            (of, profile, parts),
            options.map(|it| it.0),
            &mut batteries,
            |ways| {
                let (Battery { option: id, hits, heat, .. }, option) =
                    (ways[0], profile.option(ways[0].option));
                support_damage +=
                    hits.damage * f32::from(option.category == WeaponCategory::Support);
                let close_in = ways
                    .iter()
                    .map(|it| it.damage_at(profile.option(it.option), plan.melee_distance));
                let close_in = close_in.fold(0.0, f32::max);
                for (sums, _) in after_blow
                    .iter_mut()
                    .zip(of.parts.after_blow)
                    .filter(|it| it.1.contains(option.gun))
                {
                    *sums = [sums[0] + close_in, sums[1] + heat];
                }
                volley_heat += option.heat;
                if of.load(id).can_be_shot_down {
                    let count = (option.shots * option.rolls) as f32;
                    missiles.count += count;
                    missiles.health +=
                        count * firing::ams_damage_and_missile_health(of.special(id))[1] as f32;
                    missiles.damage += hits.damage;
                }
            },
        );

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
        let main_gun = main.map(|it| profile.option(it.option).aim).unwrap_or_default();
        let is_armed = !batteries.is_empty();
        batteries.retain(|it| !parts.resting_guns.contains(profile.option(it.option).gun));
        let furthest = stride.run.max(profile.jump).max(1.0);
        let settings = &plan.odds.settings;
        let stumble = |threshold| {
            check::piloting(settings, profile.piloting, threshold).failure().0 as f32
                * f32::from(profile.limps)
        };
        Self {
            firepower,
            threat,
            main_gun,
            missiles,
            is_armed,
            support_damage,
            after_blow,
            brawling: ((after_blow[Attack::Kick as usize] + 1.0) / (firepower + 1.0)).min(1.0),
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

fn evasion(plan: &Plan, profile: &Profile) -> [f32; 32] {
    let mut modifiers = [0.0; 32];
    for (row, pips) in modifiers.as_chunks_mut::<3>().0.iter_mut().zip(profile.pips.iter()) {
        *row = [Gait::Stay, Gait::Walk, Gait::Jump]
            .map(|gait| plan.evasion[pips[gait as usize] as usize] as f32);
    }
    modifiers
}
