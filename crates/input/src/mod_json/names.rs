//! The names that a `mod.json` can hold: live ones, the manuals' own, and those the mods dropped.

use lancesim_rules::settings::{Key, Owner};

/// Each name that only a manual has, with the key that it stands for.
const MANUAL_NAMES: [(&str, &str); 5] = [
    ("CBTBE.Move.MetersPerHex", "CBTBE.Move.MPMetersPerHex"),
    ("CBTBE.Move.SkillMulti", "CBTBE.SkillChecks.ModPerPointOfPiloting"),
    ("CBTBE.Piloting.SkillMulti", "CBTBE.SkillChecks.ModPerPointOfGuts"),
    ("SizeMatters.StatisticsToReducePerTon", "SizeMatters.StatisticsToAddPerTon"),
    ("SizeMatters.TonnageMulti", "SizeMatters.TonnageMulti"),
];

/// Keys of CBT Behaviors Enhanced that its code no longer has, and what became of them.
const DROPPED: &[(&[&str], &str)] = &[
    (&["ShutdownPercentages"], "the table `Heat.Shutdown` replaced it in December 2019"),
    (&["AmmoExplosionPercentages"], "the table `Heat.Explosion` replaced it in December 2019"),
    (&["HeatToHitModifiers"], "the table `Heat.Firing` replaced it in December 2019"),
    (&["OverheatedMovePenalty"], "the table `Heat.Movement` replaced it in December 2019"),
    (
        &["UseGuts", "GutsDivisor", "Heat.PilotSkillMulti"],
        "the bonus to heat checks is now `SkillChecks.ModPerPointOfGuts`",
    ),
    (&["PilotStabilityCheck"], "it is now `Piloting.StabilityCheck`"),
    (&["EnablePermanentEvasion"], "`Features.PermanentEvasion` replaced it in June 2020"),
    (
        &["Piloting.ShowAllStabilityRolls", "Piloting.StandAttemptFallChance"],
        "it was removed in May 2020 and nothing replaced it; delete it",
    ),
    (
        &[
            "Melee.SkillMulti",
            "Melee.HitByChargeFallChance",
            "Melee.HitByDFAFallChance",
            "Melee.HitByKickFallChance",
            "Melee.MadeChargeFallChance",
            "Melee.MadeDFAFallChance",
            "Melee.MissedKickFallChance",
            "Melee.Charge.AttackAppliesUnsteady",
            "Melee.DFA.AttackAppliesUnsteady",
            "Melee.Kick.AttackAppliesUnsteady",
            "Melee.Punch.AttackAppliesUnsteady",
            "Melee.PhysicalWeapon.DefaultAttackAppliesUnsteady",
        ],
        "each attack's `UnsteadyAttackerOnHit`, `UnsteadyAttackerOnMiss` and \
         `UnsteadyTargetOnHit` replaced it in June 2020",
    ),
    (
        &["Melee.PhysicalWeapon.DefaultDamagePerAttackTon"],
        "it was renamed `DefaultDamagePerAttackerTon` in June 2020",
    ),
    (
        &["Melee.AllowMeleeFromSprint"],
        "it was removed in June 2020 and nothing replaced it; delete it",
    ),
    (
        &["Move.SpeedAsMP", "Features.SpeedAsMP"],
        "it was removed in 2020 and nothing replaced it; delete it",
    ),
    (
        &["Melee.WalkAttackAdditionalRange"],
        "it was removed in April 2021 and nothing replaced it; delete it",
    ),
    (&["Melee.Swarm"], "it was removed in November 2021 and nothing replaced it; delete it"),
    (
        &["Piloting.FallingDamagePerTenTons"],
        "`FallDamagePerTon`, `FallDamageReductionMulti` and `FallDamageClusterDivisor` replaced \
         it in July 2023",
    ),
    (
        &["Floaties", "LocalizedFloaties", "LocalizedCHUDTooltips", "Quips"],
        "the mod's settings no longer hold its texts; delete it",
    ),
];

const TONNAGE_CAP: &str = "`TonnageCapMin` and `TonnageCapMax` replaced it in version 2.1.0; for \
                           an older SizeMatters.dll, give `TonnageCapMax` the same value";

/// The key that a manual means by a name which the mod's code spells otherwise.
pub(crate) fn manual_alias(name: &str) -> Option<&'static Key> {
    manual_name(name).map(|found| found.1)
}

/// Whether only a manual has this name, so that the game ignores it.
pub fn manual_only(name: &str) -> bool {
    manual_name(name).is_some()
}

pub(super) fn manual_name(name: &str) -> Option<(&'static str, &'static Key)> {
    let (name, key) = MANUAL_NAMES.iter().find(|row| row.0.eq_ignore_ascii_case(name))?;
    Some((name, Key::named(key)?))
}

/// What became of a key at this path under `Settings`.
pub(super) fn fate(owner: Owner, path: &str) -> Option<&'static str> {
    if owner == Owner::SizeMatters {
        return path.eq_ignore_ascii_case("TonnageCap").then_some(TONNAGE_CAP);
    }
    let names_it = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(path));
    DROPPED.iter().find(|row| names_it(row.0)).map(|row| row.1)
}

/// Those that its file can hold, which its switch is not.
pub(super) fn keys(owner: Owner) -> impl Iterator<Item = &'static Key> {
    let switch = owner.switch().map(Key::name);
    Key::all().filter(move |key| key.owner() == owner && Some(key.name()) != switch)
}

/// A key's path under `Settings`: its name without the mod's.
pub(super) fn path(name: &str) -> &str {
    name.split_once('.').map_or(name, |parts| parts.1)
}

/// The last part of a path.
pub(super) fn leaf(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |parts| parts.1)
}

/// The path of every key of the mod, and of every block that holds one.
pub(super) fn paths(owner: Owner) -> Vec<&'static str> {
    let with_blocks = |path: &'static str| {
        path.match_indices('.').map(move |(dot, _)| &path[..dot]).chain([path])
    };
    let mut paths: Vec<_> = keys(owner).flat_map(|key| with_blocks(path(key.name()))).collect();
    paths.sort_unstable();
    paths.dedup();
    paths
}
