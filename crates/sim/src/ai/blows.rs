//! The melee attacks that a unit can make, and what each is worth.

use arrayvec::ArrayVec;
use lancesim_rules::melee::{self, Attack, Limb, Spec};
use lancesim_rules::movement::Gait;
use lancesim_rules::stability::Recovery;
use lancesim_rules::{
    Doctrine, FireDoctrine, Location, Metres, Named, Settings, Stat, Stats, Style, Tons, UnitKind,
};

use super::summary::UnitState;
use super::{Action, Decision, Mind, Plan, Tactics, Target};
use crate::compiled::UnitType;
use crate::duel::{Move, Unit};

/// The target that a blow's cost to the attacker is measured against.
const REFERENCE_TONS: f32 = 100.0;
/// A unit this little further than the melee distance is already in place.
pub(super) const IN_PLACE: f32 = 1.0;

/// What the AI expects of one attack with a sound limb. Where the attack counts hexes, its amounts are for one.
#[derive(Clone, Copy, Debug)]
pub(super) struct BlowEstimate {
    pub(super) spec: Spec,
    reaches_prone: bool,
    damage: f32,
    instability: f32,
    /// For each ton of the target: from the first hex, and from each further one.
    own_damage: [f32; 2],
    /// For each ton of the target.
    own_instability: f32,
}

impl BlowEstimate {
    /// Of the attacks that the duel's `rules` and the doctrine allow.
    pub(super) fn all(
        plan: &Plan,
        rules: &Settings,
        doctrine: &Doctrine,
        (of, profile, _): UnitState,
    ) -> impl Iterator<Item = Self> {
        let (settings, stats) = (&plan.odds.settings, &profile.stats);
        let strikes = doctrine.fire != FireDoctrine::None && !stats.is_on(Stat::Flying);
        let is_open = move |attack: &Attack| {
            strikes
                && doctrine.melee.contains(attack)
                && attack.is_open_to(rules, of.unit.kind, stats)
        };
        Attack::ALL.iter().copied().filter(is_open).map(move |attack| {
            const PLAIN: &Stats = &Stats::DEFAULT;
            let (spec, limb) = (Spec::new(settings, attack, stats), Limb::default());
            let target = (Tons(REFERENCE_TONS.into()).into(), PLAIN);
            let blow = |hexes| spec.blow(settings, (of.unit.tons, stats), target, limb, hexes);
            let first = blow(1);
            let further = if attack == Attack::Charge { blow(2) } else { first };
            let own_damage =
                [first.attacker_damage, further.attacker_damage - first.attacker_damage];
            Self {
                spec,
                reaches_prone: attack.reaches_prone(rules),
                damage: spec.target_hits(settings, first.target_damage).sum::<f64>() as f32,
                instability: first.target_instability as f32,
                own_damage: own_damage.map(|damage| damage as f32 / REFERENCE_TONS),
                own_instability: first.attacker_instability as f32 / REFERENCE_TONS,
            }
        })
    }
}

/// The damage of a unit's best kick, punch or blow with a weapon.
pub(super) fn hardest_on_foot(settings: &Settings, of: &UnitType) -> f32 {
    let (stats, tons) = (&of.profile.stats, of.unit.tons);
    let is_open = |attack: &&Attack| {
        attack.gait() == Gait::Walk && attack.is_open_to(settings, of.unit.kind, stats)
    };
    let damage = |&attack: &Attack| {
        let (spec, target) = (Spec::new(settings, attack, stats), (tons.into(), &Stats::DEFAULT));
        spec.blow(settings, (tons, stats), target, Limb::default(), 1).target_damage as f32
    };
    Attack::ALL.iter().filter(is_open).map(damage).fold(0.0, f32::max)
}

/// The share of its armour and structure that these locations have lost.
fn share_lost(unit: &Unit, locations: &[Location]) -> f64 {
    let whole = &unit.unit_type.plating;
    let points =
        |of: &dyn Fn(Location) -> f32| f64::from(locations.iter().map(|&at| of(at)).sum::<f32>());
    1.0 - points(&|at| unit.armor[0][at.index()] + unit.structure[at])
        / points(&|at| whole.armor[at] + whole.structure[at])
}

/// A melee attack that is within reach, with the move that makes it.
#[derive(Clone, Copy, Debug)]
pub(super) struct BlowCandidate<'d> {
    pub(super) estimate: &'d BlowEstimate,
    pub(super) limb: Limb,
    pub(super) gait: Gait,
    pub(super) length: f32,
}

pub(super) type BlowCandidates<'d> = ArrayVec<BlowCandidate<'d>, { Attack::ALL.len() }>;

/// What comes of a blow, on average.
#[derive(Clone, Copy, Debug)]
pub(super) struct BlowValue {
    /// In points of damage.
    pub(super) worth: f32,
    /// The attacker's evasion, and the chance that it loses that by becoming unsteady.
    pub(super) pips: i32,
    pub(super) unsteadied: f32,
}

impl<'d> Mind<'d> {
    /// A veteran weighs any blow. CleverGirl lets the game's AI do so only in four cases, and a unit
    /// with no gun left has no other way to fight.
    #[inline]
    pub(super) fn may_strike(&self, target: &Target) -> bool {
        let (Tactics { behaviour, melee_damage, .. }, summary) = (self.tactics, &self.own.summary);
        let others = || {
            summary
                .batteries
                .iter()
                .filter(|it| !it.is_alternative)
                .map(|it| it.hits.damage)
                .sum::<f32>()
                - summary.support_damage
        };
        self.own.manner.style == Style::Veteran
            || self.unit.profile.stats.is_on(Stat::HasPhysicalWeapon)
            || !target.unit.is_mech()
            || *melee_damage
                > behaviour.melee_ratio as f32 * self.known[target.id.index()].tactics.melee_damage
            || summary.support_damage >= behaviour.punchbot_ratio as f32 * others()
    }

    /// The game's AI jumps onto a target only on sound legs, and if that is hurt enough.
    fn may_jump_on(&self, target: &Target) -> bool {
        let behaviour = &self.tactics.behaviour;
        self.own.manner.style == Style::Veteran
            || share_lost(self.unit, &[Location::LeftLeg, Location::RightLeg])
                < behaviour.most_leg_damage_for_dfa
                && share_lost(target.unit, target.unit.kind.locations())
                    >= behaviour.least_target_damage_for_dfa
    }

    /// For a unit that can go this far over open ground by each gait.
    #[inline]
    pub(super) fn list_blows(&self, target: &Target, reach: [f32; 4]) -> BlowCandidates<'d> {
        let (mut blows, range) = (BlowCandidates::new(), target.range);
        let paces = self.paces(target.unit.position);
        let reach: [f32; 4] = std::array::from_fn(|gait| reach[gait] * paces[gait]);
        let in_place = range <= self.plan.melee_distance + IN_PLACE;
        let is_near = reach.iter().fold(in_place, |near, &reach| near | (range <= reach));
        if !is_near | self.unit.stood_up | target.unit.profile.defence.flying {
            return blows;
        }
        let length = if in_place { 0.0 } else { range - self.plan.melee_distance };
        for estimate in self.blows() {
            let gait = match estimate.spec.attack.gait() {
                Gait::Walk if in_place => Gait::Stay,
                Gait::Run if in_place => continue,
                Gait::Jump if range <= reach[Gait::Jump as usize] && !self.may_jump_on(target) => {
                    continue;
                }
                gait => gait,
            };
            let reaches = gait == Gait::Stay || range <= reach[gait as usize];
            if reaches
                && (estimate.reaches_prone || !target.unit.prone)
                && let Some(limb) = self.own.limbs[estimate.spec.attack as usize]
            {
                blows.push(BlowCandidate { estimate, limb, gait, length });
            }
        }
        blows
    }

    pub(super) fn value_blow(&self, target: &Target, candidate: &BlowCandidate) -> BlowValue {
        let (&BlowCandidate { estimate, limb, gait, length }, unit) = (candidate, self.unit);
        let (settings, spec, summary) =
            (&self.plan.odds.settings, &estimate.spec, &self.own.summary);
        let chance = self.blow_chance(target, candidate);
        let hexes = match spec.attack {
            Attack::Charge => melee::hexes(self.duel.settings, Metres(target.range.into())) as f32,
            _ => 1.0,
        };
        let tons = target.unit.unit_type.melee_weight.tons.0 as f32;
        let own_damage = (estimate.own_damage[0] + estimate.own_damage[1] * (hexes - 1.0)) * tons;
        let own_instability = estimate.own_instability * hexes * tons;
        let tips = (own_instability > 0.0)
            & (own_instability + unit.instability >= unit.profile.bar.unsteady);
        let [after_miss, after_hit] =
            [spec.unsteadies_attacker_on_miss, spec.unsteadies_attacker_on_hit]
                .map(|flag| f32::from((flag | tips) & unit.is_mech()));
        let unsteadied = after_miss + (after_hit - after_miss) * chance;
        let pips = unit.pips_for(self.duel.rules, gait, length);

        let (weights, force) = (self.weights, hexes * limb.strength(settings, spec.attack) as f32);
        let gain = self.gain_of_blow(target, estimate, force) * weights.blow;
        let of_unsteadiness =
            pips as f32 * settings.melee.pip_lost_utility as f32 + weights.own_unsteadiness;
        let mut worth = chance * (gain - own_damage * weights.own_damage)
            - unsteadied * of_unsteadiness
            - (summary.stumble[gait as usize]
                + self.own_fall(spec.attack, own_instability, chance))
                * (weights.fall + summary.fall_damage);
        let after_blow = summary.after_blow[spec.attack as usize];
        if after_blow > 0.0 {
            worth += after_blow * self.usual_chance(target);
        }
        // A negative multiplier must not turn a bad charge into a good one.
        if spec.attack == Attack::Charge && own_damage > unit.core() && worth > 0.0 {
            worth *= settings.charge.suicide_worth as f32;
        }
        BlowValue { worth, pips, unsteadied }
    }

    /// The chance that the instability of its own charge or jump fells it.
    #[inline]
    fn own_fall(&self, attack: Attack, added: f32, chance_to_hit: f32) -> f32 {
        let (settings, bar) = (&self.plan.odds.settings, self.unit.profile.bar);
        let total = bar.clamp(self.unit.instability + added);
        let (total, share) = match attack {
            Attack::Dfa => (bar.recover(total, Recovery::DeathFromAbove.amount(settings)), 1.0),
            Attack::Charge => (total, 1.0 - chance_to_hit),
            _ => return 0.0,
        };
        share
            * f32::from(settings.quirks.one_blow_fells & self.unit.is_mech() & (total >= bar.full))
    }

    /// What a hit is worth: its damage, the pips that it strips and the fall that it brings. `force`
    /// multiplies the estimate.
    #[inline]
    fn gain_of_blow(&self, target: &Target, estimate: &BlowEstimate, force: f32) -> f32 {
        let (settings, victim, spec) = (&self.plan.odds.settings, target.unit, &estimate.spec);
        let (bar, defence) = (victim.profile.bar, &victim.profile.defence);
        let instability = victim.instability + force * estimate.instability;
        let unsteadies = spec.unsteadies_target | (instability >= bar.unsteady);
        let stripped = match victim.kind {
            UnitKind::Vehicle => victim.pips.min(spec.vehicle_pips_removed),
            _ => victim.pips * i32::from(unsteadies),
        };
        let can_fall =
            victim.unsteady | (settings.quirks.one_blow_fells & victim.is_mech() & !victim.prone);
        let fells = can_fall & (instability >= bar.full);
        let of_fall = victim.core() * settings.melee.pilot_injury_utility as f32
            / (defence.health - victim.injuries).max(1) as f32;
        force
            * estimate.damage
            * melee::damage_share(settings, victim.kind, &victim.profile.stats) as f32
            + stripped as f32 * settings.melee.pip_removed_utility as f32
            + f32::from(fells) * of_fall
            + f32::from(unsteadies & !victim.unsteady & !victim.prone & victim.is_mech())
                * self.weights.unsteadying
    }

    /// Among attacks worth making, one that unsteadies comes first if the target has evasion.
    pub(super) fn value_blows(
        &self,
        target: &Target,
        blows: &BlowCandidates,
    ) -> ArrayVec<Option<BlowValue>, { Attack::ALL.len() }> {
        let value = |blow| Some(self.value_blow(target, blow)).filter(|it| it.worth > 0.0);
        let mut values: ArrayVec<_, _> = blows.iter().map(value).collect();
        let unsteadies = |blow: &BlowCandidate| blow.estimate.spec.unsteadies_target;
        if target.unit.is_mech()
            && target.unit.pips > 0
            && blows.iter().zip(&values).any(|(blow, value)| unsteadies(blow) && value.is_some())
        {
            blows
                .iter()
                .zip(&mut values)
                .filter(|it| !unsteadies(it.0))
                .for_each(|it| *it.1 = None);
        }
        values
    }

    pub(super) fn strike(&self, target: &Target, blow: &BlowCandidate) -> Decision {
        let (from, attack) = (self.unit.position, blow.estimate.spec.attack);
        let ahead = from.toward(target.unit.position, target.range, self.unit.facing);
        let step = self.step(blow.gait, from + ahead * blow.length, blow.length, target);
        Decision {
            step: Move { onto_target: attack == Attack::Dfa, ..step },
            action: Action::Strike(attack),
        }
    }
}
