//! Which melee attack to make, if any.

use lancesim_rules::melee::{self, Attack, Limb, Spec};
use lancesim_rules::movement::Gait;
use lancesim_rules::{Metres, Named, Stat, Stats, Tons, UnitKind};

use super::{Action, Decision};
use crate::arena::Blueprint;
use crate::dice::Dice;
use crate::duel::{Duel, Move};
use crate::observer::Observer;
use crate::set::bits;
use crate::{Arena, UnitId};

/// The target that a blow's cost to the attacker is measured against.
const REFERENCE_TONS: f32 = 100.0;
/// A unit this little further than the melee distance is already in place.
const IN_PLACE: f32 = 1.0;

/// What the AI expects of one attack with a sound limb.
#[derive(Clone, Copy, Debug, Default)]
struct Guess {
    /// For each hex, where the attack counts them.
    damage: f32,
    instability: f32,
    /// For each ton of the target: from the first hex, and from each further one.
    own_damage: [f32; 2],
    modifier: i32,
    pips_ignored: i32,
    uses_piloting_delta: bool,
    unsteadies: bool,
    vehicle_pips_removed: i32,
    /// After a miss, and after a hit.
    unsteadies_attacker: [bool; 2],
    support_fires: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MeleeGuesses {
    by_attack: [Guess; Attack::ALL.len()],
    /// The attacks that both the rules and its doctrine allow, as bits.
    open: u8,
}

impl MeleeGuesses {
    pub(crate) fn new(arena: &Arena, blueprint: &Blueprint, stats: &Stats) -> Self {
        let mut guesses = Self::default();
        let (settings, plain) = (&arena.plan.odds.settings, Stats::default());
        let allowed = bits(blueprint.temper.melee.into()).map(|attack| Attack::ALL[attack]);
        let open =
            |attack: &Attack| attack.is_open_to(&arena.rules.settings, blueprint.kind, stats);
        for attack in allowed.filter(open).filter(|_| !stats.is_on(Stat::Flying)) {
            let spec = Spec::new(settings, attack, stats);
            let target = (Tons(REFERENCE_TONS.into()).into(), &plain);
            let blow = |hexes| {
                spec.blow(settings, (blueprint.unit.tons, stats), target, Limb::default(), hexes)
            };
            let first = blow(1);
            let second = if attack == Attack::Charge { blow(2) } else { first };
            guesses.open |= 1 << attack as u8;
            guesses.by_attack[attack as usize] = Guess {
                damage: spec.target_hits(settings, first.target_damage).sum::<f64>() as f32,
                instability: first.target_instability as f32,
                own_damage: [first.attacker_damage, second.attacker_damage - first.attacker_damage]
                    .map(|damage| damage as f32 / REFERENCE_TONS),
                modifier: spec.modifier,
                pips_ignored: spec.pips_ignored,
                uses_piloting_delta: spec.uses_piloting_delta,
                unsteadies: spec.unsteadies_target,
                vehicle_pips_removed: spec.vehicle_pips_removed,
                unsteadies_attacker: [
                    spec.unsteadies_attacker_on_miss,
                    spec.unsteadies_attacker_on_hit,
                ],
                support_fires: attack.lets_fire(settings, lancesim_rules::Location::CenterTorso),
            };
        }
        guesses
    }
}

/// A melee attack that can be made, with the move that makes it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Opening {
    pub(super) decision: Decision,
    /// In points of damage.
    pub(super) worth: f32,
    /// Those that the move earns.
    pub(super) pips: i32,
}

impl<D: Dice, O: Observer> Duel<'_, D, O> {
    #[inline]
    pub(super) fn melee_distance(&self) -> f32 {
        self.arena.rules.settings.game_movement.melee_distance as f32
    }

    /// The best attack that is worth making, for a unit that can go this far by each gait.
    #[inline]
    pub(super) fn best_blow(
        &self,
        id: UnitId,
        target: UnitId,
        range: f32,
        reach: [f32; 4],
    ) -> Option<Opening> {
        let in_place = range <= self.melee_distance() + IN_PLACE;
        let within = |gait: Gait, attacks: &[Attack]| {
            let reached = range <= reach[gait as usize] || (in_place && gait == Gait::Walk);
            attacks.iter().fold(0, |bits, &attack| bits | u8::from(reached) << attack as u8)
        };
        let reached = within(Gait::Walk, &[Attack::Kick, Attack::Punch, Attack::PhysicalWeapon])
            | (within(Gait::Run, &[Attack::Charge]) * u8::from(!in_place))
            | within(Gait::Jump, &[Attack::Dfa]);
        let attacks = reached & self.profile(id).melee_guesses.open;
        if attacks == 0 { None } else { self.weigh_blows(id, target, range, attacks) }
    }

    #[inline(never)]
    fn weigh_blows(&self, id: UnitId, target: UnitId, range: f32, attacks: u8) -> Option<Opening> {
        let (unit, victim, settings) =
            (self.unit(id), self.unit(target), &self.arena.rules.settings);
        if unit.stood_up || self.profile(target).stats.is_on(Stat::Flying) {
            return None;
        }
        let in_place = range <= self.melee_distance() + IN_PLACE;
        let length = if in_place { 0.0 } else { range - self.melee_distance() };
        let to = unit.position + unit.position.toward(victim.position, range, unit.facing) * length;

        let mut best: Option<((bool, f32), Opening)> = None;
        for attack in bits(attacks.into()).map(|attack| Attack::ALL[attack]) {
            let Some(limb) = unit.condition.limbs[attack as usize] else { continue };
            if victim.prone && !attack.reaches_prone(settings) {
                continue;
            }
            let gait =
                if in_place && attack.gait() == Gait::Walk { Gait::Stay } else { attack.gait() };
            let hexes = if attack == Attack::Charge {
                melee::hexes(settings, Metres(range.into()))
            } else {
                1
            };
            let pips = self.profile(id).pips(self.arena, gait, length);
            let (worth, unsteadies) =
                self.guess_blow(id, target, (attack, limb, gait, hexes), pips);
            let rank = (unsteadies && victim.pips > 0, worth);
            if worth > 0.0 && best.as_ref().is_none_or(|best| rank > best.0) {
                let step = Move { gait, to, length, target: Some(target), range: range - length };
                best = Some((
                    rank,
                    Opening {
                        decision: Decision { step, action: Action::Melee { attack, hexes } },
                        worth,
                        pips,
                    },
                ));
            }
        }
        best.map(|best| best.1)
    }

    /// What the attack is worth, and whether it would make the target unsteady.
    #[inline]
    fn guess_blow(
        &self,
        id: UnitId,
        target: UnitId,
        (attack, limb, gait, hexes): (Attack, Limb, Gait, u32),
        own_pips: i32,
    ) -> (f32, bool) {
        let plan = &self.arena.plan.odds;
        let (settings, unit, victim) = (&plan.settings, self.unit(id), self.unit(target));
        let (own, theirs) = (self.profile(id), self.profile(target));
        let (guess, temper) =
            (&own.melee_guesses.by_attack[attack as usize], &unit.blueprint.temper);
        let modifier = guess.modifier
            + limb.modifier(settings, attack)
            + temper.odds.moving[gait as usize]
            + i32::from(guess.uses_piloting_delta) * (theirs.piloting.rating - own.piloting.rating)
            + plan.evasion(victim.pips - guess.pips_ignored)
            + victim.blueprint.temper.odds.as_target
            + theirs.against_blows
            + melee::down_modifier(settings, victim.prone, victim.shut_down);
        let chance = plan.real_chance(plan.blow_percent(
            own.piloting.rating,
            victim.blueprint.kind,
            modifier,
        ));

        let force = hexes as f32 * limb.strength(settings, attack) as f32;
        let (bar, standing) = (victim.condition.bar, victim.is_mech() && !victim.prone);
        let instability = victim.instability + guess.instability * force;
        let unsteadies = standing && guess.unsteadies;
        let pips_stripped = match victim.blueprint.kind {
            UnitKind::Vehicle => victim.pips.min(guess.vehicle_pips_removed),
            _ => victim.pips * i32::from(unsteadies || (standing && instability >= bar.unsteady)),
        };
        let fells = standing && victim.unsteady && instability >= bar.full;
        let of_fall = victim.core() * settings.melee.pilot_injury_utility as f32
            / (theirs.health - victim.injuries).max(1) as f32;
        let own_damage = (guess.own_damage[0] + guess.own_damage[1] * (hexes as f32 - 1.0))
            * victim.blueprint.melee_weight.tons.0 as f32;
        let on_hit =
            guess.damage * force * melee::damage_multiplier(settings, victim.blueprint.kind) as f32
                + pips_stripped as f32 * settings.melee.pip_removed_utility as f32
                + f32::from(fells) * of_fall
                - own_damage;
        let [after_miss, after_hit] = guess.unsteadies_attacker.map(f32::from);
        let pips_lost = own_pips as f32
            * (after_miss + (after_hit - after_miss) * chance)
            * f32::from(unit.is_mech());
        let support = unit.condition.outlook.support_damage * f32::from(guess.support_fires);
        let worth = chance * on_hit + support * temper.chance(plan.evasion(victim.pips))
            - pips_lost * settings.melee.pip_lost_utility as f32
            - unit.condition.outlook.stumble.as_array()[gait as usize];
        // A negative multiplier must not turn a bad charge into a good one.
        let suicidal = attack == Attack::Charge && own_damage > unit.core() && worth > 0.0;
        (if suicidal { worth * settings.charge.suicide_worth as f32 } else { worth }, unsteadies)
    }
}
