//! Tells when two arenas play the same duels.
//!
//! Many settings act only through a rounded result: every `TonnageDivisor` from 15.1 to 16.6 may give
//! the same modifiers between the units at hand. Such a setting is left out, and its results put in.

use std::fmt::{Debug, Write};
use std::hash::{DefaultHasher, Hash, Hasher};

use lancesim_rules::melee::{self, Attack, Limb, Spec};
use lancesim_rules::settings::{Key, Role};
use lancesim_rules::{Behaviour, Chance, Doctrine, Matchup, Metres, Named, Settings, Stat, fall};

use super::Arena;
use crate::compiled::{Duration, UnitType};

/// Seen through the size tables, the units' stats and the heat limits.
const TABULATED_KEYS: [&str; 4] = [
    "SizeMatters.Tonnage",
    "SizeMatters.ModifierCap",
    "SizeMatters.VirtualTonnage",
    "CBTBE.Heat.MaxHeat",
];

/// Seen through the damage of falls and blows, where no stat of theirs can change in mid-duel.
const AMOUNT_KEYS: [&str; 4] =
    ["FallDamagePerTon", "FallDamageReductionMulti", "PerAttackerTon", "PerTargetTon"];

/// The blows between every pair of units are tried, so a large pool is not worth seeing through.
const MOST_PAIRED_UNITS: usize = 32;

/// Hashes values by their `Debug` text, which is derived and so cannot leave a field out.
#[derive(Default)]
struct Digest(DefaultHasher);

impl Digest {
    fn add(&mut self, value: impl Debug) -> &mut Self {
        write!(self, "{value:?};").expect("hashing cannot fail");
        self
    }
}

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0.write(text.as_bytes());
        Ok(())
    }
}

impl Arena {
    /// Within one build of the program, arenas with equal fingerprints play identical duels.
    pub fn fingerprint(&self) -> u64 {
        let members: Vec<_> = self.compiled.members.iter().flatten().collect();
        let types: Vec<&UnitType> = members.iter().map(|member| &*member.unit_type).collect();
        let mut statuses = types.iter().flat_map(|unit_type| &unit_type.statuses);
        let fixed_stats = self.powers.is_none()
            && types.len() <= MOST_PAIRED_UNITS
            && statuses.all(|status| status.duration == Duration::Always);
        let mut hidden = TABULATED_KEYS.to_vec();
        hidden.extend(AMOUNT_KEYS.into_iter().filter(|_| fixed_stats));

        let mut digest = Digest::default();
        let Matchup { settings, field, max_rounds, teams, lances, encounter, powers } =
            self.matchup();
        digest.add([settings, &self.plan.odds.settings].map(|it| without(it, &hidden)));
        digest.add((field, max_rounds, teams, encounter, powers));
        for (lance, members) in lances.iter().map(|lance| (lance, &lance.members)) {
            digest.add((&lance.name, lance.team, &lance.roster));
            for member in members {
                let (acceptable_heat, heat_limit) = (Chance::NEVER, None);
                let doctrine = Doctrine { acceptable_heat, heat_limit, ..member.doctrine.clone() };
                let behaviour = Behaviour { acceptable_heat: None, ..member.behaviour };
                digest.add((&member.label, &member.powers, doctrine, behaviour));
            }
        }
        for unit_type in &types {
            let own = || Digest::default().add(unit_type.inputs()).0.finish();
            unit_type.digest.get_or_init(own).hash(&mut digest.0);
        }
        self.plan.heat_limits().for_each(|limits| limits.map(|it| it.0).hash(&mut digest.0));
        for tables in [&self.compiled.rules, &self.plan.odds] {
            // Caps can merge size classes without changing a modifier, so this goes by unit.
            let mut last = Vec::new();
            for attacker in &members {
                last.clear();
                last.extend(
                    members.iter().map(|it| tables.size(attacker.size_class, it.size_class)),
                );
                last.hash(&mut digest.0);
            }
        }
        if fixed_stats {
            for settings in [settings, &self.plan.odds.settings] {
                types
                    .iter()
                    .for_each(|attacker| add_amounts(&mut digest, settings, attacker, &types));
            }
        }
        digest.0.finish()
    }
}

fn add_amounts(
    digest: &mut Digest,
    settings: &Settings,
    attacker: &UnitType,
    targets: &[&UnitType],
) {
    let (profile, tons) = (&attacker.profile, attacker.unit.tons);
    let skill = lancesim_rules::check::Skill::piloting(settings, &attacker.pilot, &profile.stats);
    for malus in -8..=0 {
        let skill = skill.with_malus(malus + profile.stats.whole(Stat::ActuatorMalus));
        fall::damage(settings, tons, skill).to_bits().hash(&mut digest.0);
    }
    let longest_run = profile.strides.iter().map(|stride| stride.run).fold(0.0, f32::max);
    for &attack in Attack::ALL {
        let spec = Spec::new(settings, attack, &profile.stats);
        let run_up = Metres(if attack == Attack::Charge { longest_run.into() } else { 1.0 });
        for target in targets {
            for hexes in 1..=melee::hexes(settings, run_up) {
                for broken_actuators in 0..=2 {
                    let limb = Limb { broken_actuators, broken_end: false };
                    let struck = (target.melee_weight, &target.profile.stats);
                    let blow = spec.blow(settings, (tons, &profile.stats), struck, limb, hexes);
                    let to_target = [blow.target_damage, blow.target_instability];
                    let to_attacker = [blow.attacker_damage, blow.attacker_instability];
                    [to_target, to_attacker].map(|it| it.map(f64::to_bits)).hash(&mut digest.0);
                }
            }
        }
    }
}

/// The settings with every key whose name holds one of these back at its default.
fn without(settings: &Settings, names: &[&str]) -> Settings {
    let (defaults, mut settings) = (Settings::new(settings.ruleset), settings.clone());
    let is_hidden = |key: &&Key| {
        key.role() != Role::Modelled || names.iter().any(|name| key.name().contains(name))
    };
    Key::all().filter(is_hidden).for_each(|key| key.copy(&defaults, &mut settings));
    settings
}
