//! Carries out a charge, death from above, kick, punch or blow with a weapon.

use lancesim_rules::melee::{self, Attack, Blow, Limb, Spec};
use lancesim_rules::stability::Recovery;
use lancesim_rules::{Chance, Metres, Side, UnitKind, stability, to_hit};

use super::Duel;
use super::damage::CanCrit;
use super::pending_damage::{Credit, PendingDamage};
use super::volley::Roller;
use crate::compiled::OptionId;
use crate::{Cause, Counter, Event, UnitId};

impl Duel<'_> {
    /// A whole melee attack, after the move in. The `support` weapons fire after the blow.
    #[inline(never)]
    pub(crate) fn strike(
        &mut self,
        id: UnitId,
        target: UnitId,
        attack: Attack,
        support: &[OptionId],
    ) {
        let (settings, attacker, victim) = (self.settings, self.unit(id), self.unit(target));
        let Some(limb) =
            attacker.unit_type.limb(settings, (&attacker.profile.stats, &attacker.parts), attack)
        else {
            return;
        };
        let (own, theirs) = (&attacker.profile.stats, &victim.profile.stats);
        let spec = Spec::new(settings, attack, own);
        let run_up = Metres(self.activation.from.distance(victim.position).into());
        let hexes = if attack == Attack::Charge { melee::hexes(settings, run_up) } else { 1 };
        let (tons, weight) = (attacker.unit_type.unit.tons, victim.unit_type.melee_weight);
        let blow = spec.blow(settings, (tons, own), (weight, theirs), limb, hexes);
        let side = victim.side_facing(attacker.position);

        self.count_attack(id, target);
        self.count(id, Counter::MeleeAttacks(attack));
        let hit = self.swing(id, target, &spec, limb, side, hexes);
        let credit = Some(Credit { attacker: id, means: attack.into() });
        let mut pending = self.begin_damage(target, Cause::Melee, credit);
        if hit {
            self.land_blow(id, &mut pending, &spec, blow, side);
        }
        if pending.death.is_none() && !support.is_empty() {
            (pending.cause, pending.credit) = (Cause::Weapon, Some(Credit::weapon(id)));
            self.fire(id, &mut pending, support);
        }
        if hit {
            pending.credit = credit;
        }
        self.end_attack(id, &mut pending);
        if self.unit(id).alive {
            self.recoil(id, &spec, blow, hit);
        }
        self.feel_own_fire(id);
        let (tweaks, unit) = (&settings.tweaks, self.unit(id));
        if tweaks.enabled
            && tweaks.juggernaut_braces
            && unit.alive
            && !unit.prone
            && unit.unit_type.pilot.has(&tweaks.juggernaut)
        {
            self.brace(id);
        }
    }

    /// Rolls to hit.
    fn swing(
        &mut self,
        id: UnitId,
        target: UnitId,
        spec: &Spec,
        limb: Limb,
        side: Side,
        hexes: u32,
    ) -> bool {
        let (rules, unit, victim) = (self.rules, self.unit(id), self.unit(target));
        let attacker = unit.as_attacker(rules, &unit.unit_type.odds, unit.gait);
        let defender = victim.as_defender(&victim.unit_type.odds, Some(side));
        let modifiers = to_hit::of_blow(self.settings, &attacker, &defender, spec, limb);
        let (piloting, team) = (attacker.ratings.piloting, unit.team);
        let shown = rules.blow_chance(piloting, victim.kind, modifiers.total());
        self.tell(move |duel| Event::Blow {
            unit: id,
            target,
            attack: spec.attack,
            side,
            hexes,
            base: Chance(to_hit::melee_base(duel.settings, piloting)),
            modifiers,
            shown: shown.chance(),
        });
        let (stream, streak) = (self.dice.shots(), self.teams[team].streak);
        let mut roller = Roller { rules, stream, streak };
        let hit = roller.blow(shown, |rolled| self.tell(|_| rolled.event(rules, None)));
        self.teams[team].streak = roller.streak;
        hit
    }

    fn land_blow(
        &mut self,
        id: UnitId,
        pending: &mut PendingDamage,
        spec: &Spec,
        blow: Blow,
        side: Side,
    ) {
        let (target, settings) = (pending.victim, self.settings);
        let victim = self.unit(target);
        let (kind, theirs) = (victim.kind, &victim.profile.stats);
        let table = spec.attack.table(settings, &self.unit(id).profile.stats, side, victim.prone);
        let share = melee::damage_share(settings, kind, theirs);

        let instability = blow.target_instability as f32;
        let is_absolute = settings.quirks.melee_instability_absolute;
        pending.instability +=
            instability * if is_absolute { 1.0 } else { victim.instability_share() };
        pending.fells_at_once = settings.quirks.one_blow_fells;
        pending.stability_checks += u32::from(stability::forces_check(settings, instability));
        pending.unsteadies = spec.unsteadies_target;
        let hits = spec.target_hits(settings, blow.target_damage);
        self.scatter(pending, table, hits, share as f32, CanCrit::First.if_quirk(settings));
        self.delay_for_blow(id, target);
        self.unit_mut(target).braced &= !settings.resolution.melee_ends_brace;
        if kind == UnitKind::Vehicle {
            self.add_pips(target, -spec.vehicle_pips_removed);
        }
    }

    /// What the attack does to the one who made it.
    fn recoil(&mut self, id: UnitId, spec: &Spec, blow: Blow, hit: bool) {
        let cause = if spec.attack == Attack::Dfa { Cause::OwnDfa } else { Cause::OwnCharge };
        let unsteadies =
            if hit { spec.unsteadies_attacker_on_hit } else { spec.unsteadies_attacker_on_miss };
        let (settings, unit, is_jump) = (self.settings, self.unit(id), spec.attack == Attack::Dfa);
        let (own, bar) = (blow.attacker_instability as f32, unit.profile.bar);
        let mut pending = self.begin_damage(id, cause, None);
        pending.instability = match settings.quirks.melee_instability_absolute {
            true if is_jump => {
                let landing = Recovery::DeathFromAbove.amount(settings);
                bar.recover(bar.clamp(self.activation.instability + own), landing)
                    - unit.instability
            }
            true => own,
            false => own * unit.instability_share(),
        };
        (pending.was_unsteady, pending.unsteadies) = (self.activation.was_unsteady, unsteadies);
        pending.fells_at_once =
            settings.quirks.one_blow_fells && (is_jump || spec.attack == Attack::Charge && !hit);
        if hit && blow.attacker_damage > 0.0 {
            let (hits, table) =
                (spec.attacker_hits(blow.attacker_damage), (spec.attack.own_table(), Side::Front));
            self.scatter(&mut pending, table, hits, 1.0, CanCrit::None.if_quirk(settings));
        }
        self.settle(&mut pending);
    }
}
