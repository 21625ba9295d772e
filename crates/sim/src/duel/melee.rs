//! Carries out a charge, death from above, kick, punch or blow with a weapon.

use lancesim_rules::melee::{self, Attack, Blow, Limb, Spec};
use lancesim_rules::to_hit::{self, Modifiers};
use lancesim_rules::{Chance, Side, Stat, UnitKind, stability};

use super::Duel;
use super::harm::{Credit, Harm};
use super::volley::Roller;
use crate::dice::Dice;
use crate::lanes::Lanes;
use crate::observer::Observer;
use crate::set::bits_where;
use crate::{Cause, Counter, Event, UnitId};

impl<D: Dice, O: Observer> Duel<'_, D, O> {
    /// A whole melee attack, after the move in. `was_unsteady` is from before that move.
    /// Returns the support weapons that fired.
    #[inline(always)]
    pub(super) fn strike(
        &mut self,
        lanes: impl Lanes,
        id: UnitId,
        target: UnitId,
        attack: Attack,
        hexes: u32,
        was_unsteady: bool,
    ) -> u64 {
        let settings = &self.arena.rules.settings;
        let (attacker, victim) = (self.unit(id), self.unit(target));
        let Some(limb) = attacker.condition.limbs[attack as usize] else { return 0 };
        let (own, theirs) = (&self.profile(id).stats, &self.profile(target).stats);
        let spec = Spec::new(settings, attack, own);
        let blow = spec.blow(
            settings,
            (attacker.blueprint.unit.tons, own),
            (victim.blueprint.melee_weight, theirs),
            limb,
            hexes,
        );
        let side = victim.side_facing(attacker.position);

        self.count(id, Counter::MeleeAttacks(attack));
        let hit = self.roll_blow(id, target, &spec, limb, side, hexes);
        let credit = Some(Credit { attacker: id, means: attack.into() });
        let mut harm = self.begin_harm(target, Cause::Melee, credit);
        if hit {
            self.land_blow(id, &mut harm, &spec, blow, side);
        }
        let fired =
            if harm.death.is_none() { self.fire_support(lanes, id, &mut harm, attack) } else { 0 };
        if hit {
            harm.credit = credit;
        }
        self.end_attack(id, &mut harm);
        self.recoil(id, &spec, blow, hit, was_unsteady);
        fired
    }

    #[inline(always)]
    fn roll_blow(
        &mut self,
        id: UnitId,
        target: UnitId,
        spec: &Spec,
        limb: Limb,
        side: Side,
        hexes: u32,
    ) -> bool {
        let rules = &self.arena.rules;
        let (attacker, victim, own, theirs) =
            (self.unit(id), self.unit(target), self.profile(id), self.profile(target));
        let modifiers = Modifiers {
            attack: spec.modifier,
            actuators: limb.modifier(&rules.settings, spec.attack),
            gear: own.accuracy,
            movement: attacker.blueprint.odds.moving[attacker.gait as usize],
            impaired: attacker.impaired,
            piloting: spec.piloting_modifier(own.piloting.rating, theirs.piloting.rating),
            evasion: rules.evasion(victim.pips - spec.pips_ignored),
            target: victim.blueprint.odds.as_target + victim.defence.against_blows,
            target_down: melee::down_modifier(&rules.settings, victim.prone, victim.shut_down),
            ..Modifiers::default()
        };
        let piloting = own.piloting.rating;
        let shown = rules.blow_chance(piloting, victim.kind, modifiers.total());
        let team = attacker.team;
        self.tell(|_| Event::Blow {
            unit: id,
            target,
            attack: spec.attack,
            side,
            hexes,
            base: Chance(to_hit::melee_base(&rules.settings, piloting)),
            modifiers,
            shown: shown.chance(),
        });
        let mut stream = self.dice.shots();
        let (die, streak) = (self.dice.shot(&mut stream).hit, self.teams[team].streak);
        let mut roller =
            Roller { rules, dice: &mut self.dice, stream, observer: &mut self.observer, streak };
        let hit = roller.hits(die, &mut roller.odds(shown), || None);
        self.teams[team].streak = roller.streak;
        hit
    }

    #[inline(always)]
    fn land_blow(&mut self, id: UnitId, harm: &mut Harm, spec: &Spec, blow: Blow, side: Side) {
        let (target, settings) = (harm.victim, &self.arena.rules.settings);
        let (victim, theirs) = (self.unit(target), &self.profile(target).stats);
        let kind = victim.kind;
        let (table, side) = spec.attack.table(&self.profile(id).stats, side, victim.prone);
        let taken = theirs.factor(Stat::DamageTaken) * theirs.factor(Stat::MeleeDamageTaken);
        let share = melee::damage_multiplier(settings, kind) * settings.multipliers.damage * taken;

        harm.instability += blow.target_instability as f32 * self.unit(target).instability_share();
        harm.stability_checks +=
            u32::from(stability::forces_check(settings, blow.target_instability as f32));
        harm.unsteadies = spec.unsteadies_target;
        self.scatter(
            harm,
            table,
            side,
            spec.target_hits(settings, blow.target_damage),
            share as f32,
        );
        self.unit_mut(target).braced &= !settings.resolution.melee_ends_brace;
        if kind == UnitKind::Vehicle {
            self.add_pips(target, -spec.vehicle_pips_removed);
        }
    }

    #[inline(always)]
    fn fire_support(
        &mut self,
        lanes: impl Lanes,
        id: UnitId,
        harm: &mut Harm,
        attack: Attack,
    ) -> u64 {
        let settings = &self.arena.rules.settings;
        let support = self.unit(id).blueprint.support_guns & self.unit(id).condition.guns;
        if support == 0 {
            return 0;
        }
        let free = bits_where(
            self.profile(id).guns.iter().map(|gun| attack.lets_fire(settings, gun.mount.location)),
        );
        let range = self.unit(id).position.distance(self.unit(harm.victim).position);
        let guns = self.choose_guns(lanes, id, harm.victim, range, support & free);
        if guns != 0 {
            (harm.cause, harm.credit) = (Cause::Weapon, Some(Credit::weapon(id)));
            self.fire(lanes, id, harm, range, guns);
        }
        guns
    }

    /// What the attack does to the one who made it.
    #[inline(always)]
    fn recoil(&mut self, id: UnitId, spec: &Spec, blow: Blow, hit: bool, was_unsteady: bool) {
        let cause = if spec.attack == Attack::Dfa { Cause::OwnDfa } else { Cause::OwnCharge };
        let mut harm = Harm {
            was_unsteady,
            instability: blow.attacker_instability as f32 * self.unit(id).instability_share(),
            unsteadies: if hit {
                spec.unsteadies_attacker_on_hit
            } else {
                spec.unsteadies_attacker_on_miss
            },
            ..self.begin_harm(id, cause, None)
        };
        if hit && blow.attacker_damage > 0.0 {
            self.scatter(
                &mut harm,
                spec.attack.own_table(),
                Side::Front,
                spec.attacker_hits(blow.attacker_damage),
                1.0,
            );
        }
        self.settle(&mut harm);
    }
}
