//! The settings of IRTweaks. The defaults are its code's.

use super::key::{FACTOR, PIPS, TONS};

settings_group! {
    Tweaks at tweaks as "IRTweaks" {
        /// The rules of IRTweaks apply.
        enabled "Enabled": bool = false;
        /// A pilot with the ability below braces after every melee attack.
        juggernaut_braces "Fixes.BraceOnMeleeWithJuggernaut": bool = true;
        /// The id of that ability.
        juggernaut "Abilities.JuggernautId": String = "AbilityDefGu8".to_owned();

        /// A pilot can resist an injury.
        pain_tolerance "Fixes.PainTolerance": bool = true;
        /// The percent chance to resist, for each point of the skill table's Guts modifier.
        resist_per_guts "Combat.PainTolerance.ResistPerGuts": f64 = 10.0, in FACTOR;
        /// What each point of damage to the head takes from that.
        head_penalty "Combat.PainTolerance.HeadDamageResistPenaltyPerArmorPoint": f64 = 5.0, in FACTOR;
        /// The share of that damage which counts if the head's armour holds.
        armored_head_share "Combat.PainTolerance.HeadHitArmorOnlyResistPenaltyMulti": f64 = 0.5, in FACTOR;
        /// What the explosion of a full bin takes from the chance to resist.
        explosion_penalty "Combat.PainTolerance.AmmoExplosionResistPenaltyPerCapacityPercentile": f64 = 1.0, in FACTOR;
        /// What each percent of the way from overheated to the most heat takes from it.
        heat_penalty "Combat.PainTolerance.OverheatResistPenaltyPerHeatPercentile": f64 = 1.0, in FACTOR;
        /// What a fall takes from the chance to resist.
        fall_penalty "Combat.PainTolerance.KnockdownResistPenalty": f64 = 6.0, in FACTOR;
        /// What losing a side torso takes from the chance to resist.
        side_torso_penalty "Combat.PainTolerance.SideLocationDestroyedResistPenalty": f64 = 10.0, in FACTOR;

        /// Mechs and vehicles start protected, until they first act.
        spawn_protection "Fixes.SpawnProtection": bool = true;
        /// They start braced.
        spawn_braced "Combat.SpawnProtection.ApplyGuard": bool = true;
        /// The evasion that they start with.
        spawn_pips "Combat.SpawnProtection.EvasionPips": i32 = 6, in PIPS;
        /// Units that arrive later are protected too.
        protects_reinforcements "Combat.SpawnProtection.ApplyToReinforcements": bool = false;

        /// Some weapons can shake or fell the mech that fires them.
        recoil "Fixes.OnWeaponFireFix": bool = true;
        /// What each point of Piloting takes from the chance of falling from its own fire.
        fall_per_piloting "Combat.OnWeaponFireOpts.SelfKnockdownPilotingFactor": f64 = 0.0, in FACTOR;
        /// What each ton takes from the chance of falling from its own fire.
        fall_per_ton "Combat.OnWeaponFireOpts.SelfKnockdownTonnageFactor": f64 = 0.0, in FACTOR;
        /// The weight from which each ton takes more from the chance of falling from its own fire.
        fall_heavy_from "Combat.OnWeaponFireOpts.SelfKnockdownTonnageBonusThreshold": f64 = 100.0, in TONS;
        /// What each of those tons takes on top from the chance of falling from its own fire.
        fall_per_heavy_ton "Combat.OnWeaponFireOpts.SelfKnockdownTonnageBonusFactor": f64 = 1.0, in FACTOR;
        /// What having braced and stayed takes from the chance of falling from its own fire.
        fall_braced "Combat.OnWeaponFireOpts.SelfKnockdownBracedFactor": f64 = 0.0, in 0.0..=10_000.0;
        /// Mechs with this tag are spared the chance of falling from its own fire.
        fall_immune_tag "Combat.OnWeaponFireOpts.IgnoreSelfKnockdownTag": String = String::new();
        /// What each point of Piloting takes from the instability of its own fire.
        shake_per_piloting "Combat.OnWeaponFireOpts.SelfInstabilityPilotingFactor": f64 = 0.0, in FACTOR;
        /// What each ton takes from the instability of its own fire.
        shake_per_ton "Combat.OnWeaponFireOpts.SelfInstabilityTonnageFactor": f64 = 0.0, in FACTOR;
        /// The weight from which each ton takes more from the instability of its own fire.
        shake_heavy_from "Combat.OnWeaponFireOpts.SelfInstabilityTonnageBonusThreshold": f64 = 100.0, in TONS;
        /// What each of those tons takes on top from the instability of its own fire.
        shake_per_heavy_ton "Combat.OnWeaponFireOpts.SelfInstabilityTonnageBonusFactor": f64 = 1.0, in FACTOR;
        /// What having braced and stayed takes from the instability of its own fire.
        shake_braced "Combat.OnWeaponFireOpts.SelfInstabilityBracedFactor": f64 = 0.0, in 0.0..=10_000.0;
        /// Mechs with this tag are spared the instability of its own fire.
        shake_immune_tag "Combat.OnWeaponFireOpts.IgnoreSelfInstabilityTag": String = String::new();
    }
}
