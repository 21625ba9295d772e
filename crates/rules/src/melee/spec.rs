//! Gathers each attack's settings and the attacker's stats into one shape.

use super::Attack;
use crate::Stat::{self, *};
use crate::{Settings, Stats, rounding};

/// The inputs of one amount of damage or instability.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Formula {
    pub(super) per_ton: f64,
    pub(super) added: f64,
    pub(super) multiplier: f64,
    pub(super) by_hexes: bool,
}

/// One attack as one unit makes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spec {
    pub attack: Attack,
    /// The attack's own to-hit modifier, with the attacker's stat for it.
    pub modifier: i32,
    pub pips_ignored: i32,
    pub uses_piloting_delta: bool,
    pub unsteadies_attacker_on_hit: bool,
    pub unsteadies_attacker_on_miss: bool,
    pub unsteadies_target: bool,
    pub vehicle_pips_removed: i32,
    /// The most damage in one hit.
    pub(super) cluster: f64,
    pub(super) extra_hits: u32,
    /// Damage, then instability, as in the two below.
    pub(super) to_target: [Formula; 2],
    pub(super) to_attacker: [Formula; 2],
    /// The stats of whoever suffers the attack that reduce it.
    pub(super) reductions: [Stat; 2],
}

/// The flags and pips that every attack's settings name alike.
macro_rules! with_flags {
    ($group:expr, $rest:expr) => {
        Spec {
            unsteadies_attacker_on_hit: $group.unsteady_attacker_on_hit,
            unsteadies_attacker_on_miss: $group.unsteady_attacker_on_miss,
            unsteadies_target: $group.unsteady_target_on_hit,
            vehicle_pips_removed: $group.vehicle_pips_removed,
            ..$rest
        }
    };
}

impl Spec {
    #[inline]
    pub fn new(settings: &Settings, attack: Attack, stats: &Stats) -> Self {
        let plain = |modifier: i32, to_target, reductions| Self {
            attack,
            modifier,
            pips_ignored: settings.game.melee_pips_ignored,
            uses_piloting_delta: false,
            unsteadies_attacker_on_hit: stats.is_on(WeaponUnsteadiesAttackerOnHit),
            unsteadies_attacker_on_miss: stats.is_on(WeaponUnsteadiesAttackerOnMiss),
            unsteadies_target: stats.is_on(WeaponUnsteadiesTargetOnHit),
            vehicle_pips_removed: settings.physical_weapon.vehicle_pips_removed,
            cluster: f64::INFINITY,
            extra_hits: 0,
            to_target,
            to_attacker: Default::default(),
            reductions,
        };
        let formula = |per_ton: f64, added: Stat, multiplier: Stat| Formula {
            per_ton,
            added: stats[added],
            multiplier: stats.factor(multiplier),
            by_hexes: attack == Attack::Charge,
        };
        let own_or =
            |stat: Stat, default: f64| if stats.is_on(stat) { stats.factor(stat) } else { default };
        let extra_hits = |stat: Stat| rounding::down(stats.factor(stat)) as u32;
        match attack {
            Attack::Charge => {
                let charge = &settings.charge;
                let to_target = [
                    formula(charge.target_damage, ChargeDamageMod, ChargeDamageMulti),
                    formula(
                        charge.target_instability,
                        ChargeInstabilityMod,
                        ChargeInstabilityMulti,
                    ),
                ];
                let own_damage =
                    formula(charge.attacker_damage, ChargeOwnDamageMod, ChargeOwnDamageMulti);
                let to_attacker = [
                    Formula { by_hexes: charge.self_damage_by_hexes, ..own_damage },
                    formula(
                        charge.attacker_instability,
                        ChargeOwnInstabilityMod,
                        ChargeOwnInstabilityMulti,
                    ),
                ];
                let spec = plain(
                    stats.whole(ChargeAttackMod),
                    to_target,
                    [ChargeDamageTaken, ChargeInstabilityTaken],
                );
                let (cluster, uses_piloting_delta) = (charge.cluster, charge.use_piloting_delta);
                with_flags!(charge, Self { to_attacker, cluster, uses_piloting_delta, ..spec })
            }
            Attack::Dfa => {
                let dfa = &settings.dfa;
                let to_target = [
                    formula(dfa.target_damage, DfaDamageMod, DfaDamageMulti),
                    formula(dfa.target_instability, DfaInstabilityMod, DfaInstabilityMulti),
                ];
                let to_attacker = [
                    formula(dfa.attacker_damage, DfaOwnDamageMod, DfaOwnDamageMulti),
                    formula(dfa.attacker_instability, DfaOwnInstabilityMod, DfaOwnInstabilityMulti),
                ];
                let modifier = dfa.modifier + stats.whole(DfaAttackMod);
                let spec = plain(modifier, to_target, [DfaDamageTaken, DfaInstabilityTaken]);
                let (cluster, uses_piloting_delta) = (dfa.cluster, dfa.use_piloting_delta);
                let pips_ignored = settings.game.dfa_pips_ignored;
                with_flags!(
                    dfa,
                    Self { to_attacker, cluster, uses_piloting_delta, pips_ignored, ..spec }
                )
            }
            Attack::Kick => {
                let kick = &settings.kick;
                let to_target = [
                    formula(kick.target_damage, KickDamageMod, KickDamageMulti),
                    formula(kick.target_instability, KickInstabilityMod, KickInstabilityMulti),
                ];
                let modifier = kick.modifier + stats.whole(KickAttackMod);
                let spec = plain(modifier, to_target, [KickDamageTaken, KickInstabilityTaken]);
                with_flags!(kick, Self { extra_hits: extra_hits(KickExtraHits), ..spec })
            }
            Attack::Punch => {
                let punch = &settings.punch;
                let damage = own_or(PunchDamagePerTon, punch.target_damage);
                let instability = own_or(PunchInstabilityPerTon, punch.target_instability);
                let to_target = [
                    formula(damage, PunchDamageMod, PunchDamageMulti),
                    formula(instability, PunchInstabilityMod, PunchInstabilityMulti),
                ];
                let spec = plain(
                    stats.whole(PunchAttackMod),
                    to_target,
                    [PunchDamageTaken, PunchInstabilityTaken],
                );
                with_flags!(punch, Self { extra_hits: extra_hits(PunchExtraHits), ..spec })
            }
            Attack::PhysicalWeapon => {
                let damage = own_or(WeaponDamagePerTon, settings.physical_weapon.target_damage);
                let instability =
                    own_or(WeaponInstabilityPerTon, settings.physical_weapon.target_instability);
                let to_target = [
                    formula(damage, WeaponDamageMod, WeaponDamageMulti),
                    formula(instability, WeaponInstabilityMod, WeaponInstabilityMulti),
                ];
                let spec = plain(
                    stats.whole(WeaponAttackMod),
                    to_target,
                    [WeaponDamageTaken, WeaponInstabilityTaken],
                );
                Self { extra_hits: extra_hits(WeaponExtraHits), ..spec }
            }
        }
    }

    /// The modifier for the two pilots' Piloting ratings.
    #[inline]
    pub fn piloting_modifier(&self, attacker: i32, target: i32) -> i32 {
        if self.uses_piloting_delta { target - attacker } else { 0 }
    }
}
