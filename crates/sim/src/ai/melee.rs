//! Which melee attack to make, if any. The five are weighed at once, one to a lane.

use fearless_simd::prelude::*;
use lancesim_rules::melee::{self, Attack, Limb, Spec};
use lancesim_rules::movement::Gait;
use lancesim_rules::{
    Location, Metres, Named, Settings, Stat, Stats, Tons, UnitKind, evasion, to_hit,
};

use super::bits;
use super::lanes::Lanes;
use super::target::Target;
use super::{Action, Decision, Mind, Plan, Temper};
use crate::duel::{Move, Unit};

/// The target that a blow's cost to the attacker is measured against.
const REFERENCE_TONS: f32 = 100.0;
/// A unit this little further than the melee distance is already in place.
const IN_PLACE: f32 = 1.0;

const CHARGE: u64 = 1 << Attack::Charge as u8;
const DFA: u64 = 1 << Attack::Dfa as u8;
const ON_FOOT: u64 =
    1 << Attack::Kick as u8 | 1 << Attack::Punch as u8 | 1 << Attack::PhysicalWeapon as u8;

type ByAttack<T> = [T; 8];

/// What the AI expects of each attack with a sound limb. Sets of attacks are bits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MeleeGuesses {
    /// Those that both the rules and its doctrine allow.
    open: u64,
    reach_prone: u64,
    unsteady_target: u64,
    /// For each hex, where the attack counts them, as is the next.
    damage: ByAttack<f32>,
    instability: ByAttack<f32>,
    /// For each ton of the target: from the first hex, and from each further one.
    own_damage: [ByAttack<f32>; 2],
    own_instability: ByAttack<f32>,
    modifier: ByAttack<i32>,
    /// 1 or 0, as are the next two.
    piloting_delta: ByAttack<i32>,
    /// After a miss, and after a hit.
    unsteady_attacker: [ByAttack<f32>; 2],
    support_fires: ByAttack<f32>,
    vehicle_pips_removed: ByAttack<f32>,
}

impl MeleeGuesses {
    pub(crate) fn new(plan: &Plan, rules: &Settings, temper: &Temper, unit: &Unit) -> Self {
        let mut guesses = Self::default();
        let (stats, settings, plain) = (&unit.profile.stats, &plan.odds.settings, Stats::default());
        for lane in bits(temper.melee.into()) {
            let attack = Attack::ALL[lane];
            if !attack.is_open_to(rules, unit.kind, stats) || stats.is_on(Stat::Flying) {
                continue;
            }
            let spec = Spec::new(settings, attack, stats);
            let target = (Tons(REFERENCE_TONS.into()).into(), &plain);
            let blow = |hexes| {
                spec.blow(
                    settings,
                    (unit.unit_type.unit.tons, stats),
                    target,
                    Limb::default(),
                    hexes,
                )
            };
            let (first, second) = (blow(1), blow(2));
            guesses.open |= 1 << lane;
            guesses.reach_prone |= u64::from(attack.reaches_prone(rules)) << lane;
            guesses.unsteady_target |= u64::from(spec.unsteadies_target) << lane;
            guesses.damage[lane] =
                spec.target_hits(settings, first.target_damage).sum::<f64>() as f32;
            guesses.instability[lane] = first.target_instability as f32;
            guesses.own_damage[0][lane] = first.attacker_damage as f32 / REFERENCE_TONS;
            guesses.own_damage[1][lane] =
                (second.attacker_damage - first.attacker_damage) as f32 / REFERENCE_TONS;
            guesses.own_instability[lane] = first.attacker_instability as f32 / REFERENCE_TONS;
            guesses.modifier[lane] = spec.modifier;
            guesses.piloting_delta[lane] = spec.uses_piloting_delta.into();
            guesses.unsteady_attacker[0][lane] = spec.unsteadies_attacker_on_miss.into();
            guesses.unsteady_attacker[1][lane] = spec.unsteadies_attacker_on_hit.into();
            guesses.support_fires[lane] = attack.lets_fire(settings, Location::CenterTorso).into();
            guesses.vehicle_pips_removed[lane] = spec.vehicle_pips_removed as f32;
        }
        guesses
    }
}

/// What the AI makes of the limbs that a unit has left.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fists {
    /// The attacks that it has a limb for, as bits.
    able: u64,
    modifier: ByAttack<i32>,
    strength: ByAttack<f32>,
}

impl Fists {
    #[inline(always)]
    pub(crate) fn new(plan: &Plan, rules: &Settings, unit: &Unit) -> Self {
        let (settings, mut fists) = (&plan.odds.settings, Self::default());
        for (lane, limb) in Attack::ALL.iter().map(|&attack| unit.limb(rules, attack)).enumerate() {
            if let Some(limb) = limb {
                fists.able |= 1 << lane;
                fists.modifier[lane] = limb.modifier(settings, Attack::ALL[lane]);
                fists.strength[lane] = limb.strength(settings, Attack::ALL[lane]) as f32;
            }
        }
        fists
    }
}

/// A melee attack that can be made, with the move that makes it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Opening {
    pub(super) decision: Decision,
    /// In points of damage.
    pub(super) worth: f32,
    /// How easily it expects to be hit afterwards.
    pub(super) exposure: f32,
}

/// The move into melee.
#[derive(Clone, Copy)]
struct Approach {
    length: f32,
    on_foot: Gait,
    hexes: u32,
}

#[inline(always)]
fn by_gait<T: Copy>(running: T, jumping: T, on_foot: T) -> ByAttack<T> {
    [running, jumping, on_foot, on_foot, on_foot, on_foot, on_foot, on_foot]
}

impl Mind<'_> {
    /// The best attack that is worth making, for a unit that can go this far by each gait.
    #[inline(always)]
    pub(super) fn best_blow(
        &self,
        lanes: impl Lanes,
        target: Target,
        reach: [f32; 4],
    ) -> Option<Opening> {
        let (unit, guesses, range) = (self.unit, &self.view.guesses, target.range);
        let in_place = range <= self.plan.melee_distance + IN_PLACE;
        let within = |gait: Gait| range <= reach[gait as usize];
        let reached = (u64::from(within(Gait::Walk) | in_place) * ON_FOOT)
            | (u64::from(within(Gait::Run) & !in_place) * CHARGE)
            | (u64::from(within(Gait::Jump)) * DFA);
        let legal = guesses.open
            & self.view.fists.able
            & (guesses.reach_prone | (u64::from(!target.unit.prone) * 0xff));
        let attacks =
            (reached & legal) * u64::from(!(unit.stood_up | target.unit.profile.defence.flying));
        if attacks == 0 {
            return None;
        }

        let approach = Approach {
            length: (range - self.plan.melee_distance) * f32::from(!in_place),
            on_foot: if in_place { Gait::Stay } else { Gait::Walk },
            hexes: melee::hexes(&self.rules.settings, Metres(range.into())),
        };
        let (worth, exposure) = self.weigh_blows(lanes, target, approach);
        let worthwhile = attacks & worth.simd_gt(0.0).to_bitmask();
        if worthwhile == 0 {
            return None;
        }
        let unsteadying = worthwhile
            & (guesses.unsteady_target * u64::from(target.unit.is_mech() & (target.unit.pips > 0)));
        let worth =
            lanes.only(lanes.mask(if unsteadying == 0 { worthwhile } else { unsteadying }), worth);
        let most = worth.reduce_max();
        let lane = worth.simd_eq(most).to_bitmask().trailing_zeros() as usize % 8;

        let (attack, Approach { length, on_foot, .. }) = (Attack::ALL[lane], approach);
        let to =
            unit.position + unit.position.toward(target.unit.position, range, unit.facing) * length;
        let gait = by_gait(Gait::Run, Gait::Jump, on_foot)[lane];
        let step = Move {
            onto_target: attack == Attack::Dfa,
            ..self.step(gait, to, length, target.id, range - length)
        };
        let action = Action::Strike(attack);
        Some(Opening {
            decision: Decision { step, action },
            worth: most,
            exposure: exposure.as_array()[lane],
        })
    }

    #[inline(always)]
    fn chances_to_strike<L: Lanes>(
        &self,
        lanes: L,
        target: Target,
        on_foot: Gait,
    ) -> fearless_simd::f32x8<L> {
        let (guesses, odds, victim) = (&self.view.guesses, &self.plan.odds, target.unit);
        let (settings, moving) = (&odds.settings, &self.temper.odds.moving);
        let evasion =
            evasion::modifier(&odds.settings, victim.pips - settings.game.melee_pips_ignored);
        let from_above =
            evasion::modifier(&odds.settings, victim.pips - settings.game.dfa_pips_ignored);
        let of_gait = by_gait(
            moving[Gait::Run as usize] + evasion,
            moving[Gait::Jump as usize] + from_above,
            moving[on_foot as usize] + evasion,
        );
        let spec = Spec::new(settings, Attack::Kick, &self.profile.stats);
        let defender = victim.as_defender(&self.views[target.id.index()].temper.odds);
        let shared =
            to_hit::of_blow(settings, &Default::default(), &defender, &spec, Limb::default())
                .target
                + melee::down_modifier(settings, victim.prone, victim.shut_down)
                - i32::from(victim.kind == UnitKind::Turret) * 10_000;
        let modifiers = lanes.ints(guesses.modifier)
            + lanes.ints(self.view.fists.modifier)
            + lanes.ints(of_gait)
            + lanes.ints(guesses.piloting_delta)
                * (victim.profile.ratings.piloting - self.unit.profile.ratings.piloting)
            + shared;
        self.temper.blow_chances(lanes, modifiers)
    }

    /// What each attack is worth, and how exposed it leaves the attacker.
    #[inline(always)]
    fn weigh_blows<L: Lanes>(
        &self,
        lanes: L,
        target: Target,
        approach: Approach,
    ) -> (fearless_simd::f32x8<L>, fearless_simd::f32x8<L>) {
        let (unit, victim, plan, guesses) = (self.unit, target.unit, self.plan, &self.view.guesses);
        let (settings, outlook) = (&plan.odds.settings, &self.view.outlook);
        let chance = self.chances_to_strike(lanes, target, approach.on_foot);
        let hexes =
            lanes.mask(CHARGE).select(lanes.splat(approach.hexes as i32 as f32), lanes.splat(1.0));
        let force = hexes * lanes.floats(self.view.fists.strength);

        let mut gain = force
            * lanes.floats(guesses.damage)
            * melee::damage_multiplier(settings, victim.kind) as f32;
        let (pips, for_pip) =
            (lanes.splat(victim.pips as f32), settings.melee.pip_removed_utility as f32);
        if victim.kind == UnitKind::Vehicle {
            gain += pips.min(lanes.floats(guesses.vehicle_pips_removed)) * for_pip;
        } else if victim.is_mech() {
            let (bar, instability) = (
                victim.profile.bar,
                force * lanes.floats(guesses.instability) + victim.instability,
            );
            gain += lanes.only(
                lanes.mask(guesses.unsteady_target) | instability.simd_ge(bar.unsteady),
                pips * for_pip,
            );
            let of_fall = victim.core() * settings.melee.pilot_injury_utility as f32
                / (victim.profile.defence.health - victim.injuries).max(1) as f32;
            gain += lanes.only(
                instability.simd_ge(bar.full),
                lanes.splat(of_fall * f32::from(victim.unsteady)),
            );
        }

        let tons = victim.unit_type.melee_weight.tons.0 as f32;
        let own_damage = (lanes.floats(guesses.own_damage[0])
            + lanes.floats(guesses.own_damage[1]) * (hexes - 1.0))
            * tons;
        let own_instability =
            lanes.floats(guesses.own_instability) * hexes * tons + unit.instability;
        let (after_miss, after_hit) = (
            lanes.floats(guesses.unsteady_attacker[0]),
            lanes.floats(guesses.unsteady_attacker[1]),
        );
        let by_instability =
            own_instability.simd_ge(unit.profile.bar.unsteady) & lanes.mask(CHARGE | DFA);
        let unsteadied = by_instability
            .select(lanes.splat(1.0), after_miss + (after_hit - after_miss) * chance)
            * f32::from(unit.is_mech());
        let pips_by_gait = self.profile.pips[self.rules.pip_row(approach.length)];
        let [on_ground, jumping] =
            [approach.on_foot, Gait::Jump].map(|gait| pips_by_gait[gait as usize]);
        let own_pips =
            lanes.mask(DFA).select(lanes.splat(jumping as f32), lanes.splat(on_ground as f32));
        let evading = lanes
            .mask(DFA)
            .select(lanes.splat(plan.exposure(jumping)), lanes.splat(plan.exposure(on_ground)));

        let support = outlook.support_damage
            * self.temper.chance(evasion::modifier(&plan.odds.settings, victim.pips));
        let worth = chance * (gain - own_damage) + lanes.floats(guesses.support_fires) * support
            - own_pips * unsteadied * settings.melee.pip_lost_utility as f32
            - lanes.floats(by_gait(
                outlook.stumble[Gait::Run as usize],
                outlook.stumble[Gait::Jump as usize],
                0.0,
            ));
        // A negative multiplier must not turn a bad charge into a good one.
        let suicidal = lanes.mask(CHARGE) & own_damage.simd_gt(unit.core()) & worth.simd_gt(0.0);
        (
            suicidal.select(worth * settings.charge.suicide_worth as f32, worth),
            evading + (-evading + plan.exposure(0)) * unsteadied,
        )
    }
}
