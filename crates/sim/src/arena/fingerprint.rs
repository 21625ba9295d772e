//! Tells when two arenas play the same duels.
//!
//! Many settings act only through a rounded result: every `TonnageDivisor` from 15.1 to 16.6 may give
//! the same modifiers between the units at hand. Such a setting is left out, and its results put in.

use std::fmt::{Debug, Write};
use std::hash::{DefaultHasher, Hasher};

use lancesim_rules::melee::{self, Attack, Limb, Spec};
use lancesim_rules::settings::Key;
use lancesim_rules::{Chance, Metres, Named, Settings, fall};

use super::{Arena, Blueprint};

/// Seen through the size tables, the units' stats and the heat limits.
const TABULATED_KEYS: [&str; 4] = [
    "SizeMatters.Tonnage",
    "SizeMatters.ModifierCap",
    "SizeMatters.VirtualTonnage",
    "CBTBE.Heat.MaxHeat",
];

/// Seen through the damage of falls and blows, where no stat can change in mid-duel.
const AMOUNT_KEYS: [&str; 4] =
    ["FallDamagePerTon", "FallDamageReductionMulti", "PerAttackerTon", "PerTargetTon"];

/// Every pair of units is tried, so a large pool is not worth seeing through.
const MOST_PAIRED_UNITS: usize = 32;

struct Digest(DefaultHasher);

impl Digest {
    fn add(&mut self, value: impl Debug) {
        write!(self, "{value:?};").expect("hashing cannot fail");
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
        let blueprints: Vec<_> = self.blueprints.iter().flatten().collect();
        let fixed_stats = self.powers.is_none()
            && blueprints.len() <= MOST_PAIRED_UNITS
            && blueprints
                .iter()
                .all(|blueprint| blueprint.effects.iter().all(|(part, _)| part.is_none()));
        let mut hidden = TABULATED_KEYS.to_vec();
        hidden.extend(AMOUNT_KEYS.into_iter().filter(|_| fixed_stats));

        let mut digest = Digest(DefaultHasher::new());
        let mut matchup = self.matchup.clone();
        matchup.settings = without(&matchup.settings, &hidden);
        for member in matchup.lances.iter_mut().flat_map(|lance| &mut lance.members) {
            (member.doctrine.acceptable_heat, member.doctrine.heat_limit) = (Chance::NEVER, None);
        }
        digest.add(matchup);
        digest.add(without(&self.plan.odds.settings, &hidden));
        for attacker in &blueprints {
            digest.add((
                &attacker.bare_stats,
                &attacker.profile.melee_guesses,
                &attacker.condition,
            ));
            digest.add(attacker.temper.heat_limits);
        }
        for tables in [&self.rules, &self.plan.odds] {
            // Caps can merge size classes without changing a modifier, so this goes by unit.
            let sizes = blueprints
                .iter()
                .flat_map(|a| blueprints.iter().map(|b| tables.size(a.size_class, b.size_class)));
            sizes.for_each(|modifier| digest.0.write_i32(modifier));
        }
        if fixed_stats {
            blueprints
                .iter()
                .for_each(|attacker| self.add_amounts(&mut digest, attacker, &blueprints));
        }
        digest.0.finish()
    }

    fn add_amounts(&self, digest: &mut Digest, attacker: &Blueprint, targets: &[&Blueprint]) {
        let (settings, stats) = (&self.rules.settings, &attacker.profile.stats);
        for malus in -8..=0 {
            let skill = attacker
                .profile
                .piloting
                .with_malus(malus + stats.whole(lancesim_rules::Stat::ActuatorMalus));
            digest.add(
                [settings, &self.plan.odds.settings]
                    .map(|rules| fall::damage(rules, attacker.unit.tons, skill)),
            );
        }
        let longest_run =
            attacker.profile.strides.iter().map(|stride| stride.run).fold(0.0, f32::max);
        for &attack in Attack::ALL {
            let spec = Spec::new(settings, attack, stats);
            let most_hexes = if attack == Attack::Charge {
                melee::hexes(settings, Metres(longest_run.into()))
            } else {
                1
            };
            for (target, hexes) in
                targets.iter().flat_map(|target| (1..=most_hexes).map(move |hexes| (target, hexes)))
            {
                for broken_actuators in 0..=2 {
                    let limb = Limb { broken_actuators, broken_end: false };
                    let struck = (target.melee_weight, &target.profile.stats);
                    let blow =
                        spec.blow(settings, (attacker.unit.tons, stats), struck, limb, hexes);
                    [
                        blow.target_damage,
                        blow.target_instability,
                        blow.attacker_damage,
                        blow.attacker_instability,
                    ]
                    .into_iter()
                    .for_each(|amount| digest.0.write_u64(amount.to_bits()));
                }
            }
        }
    }
}

/// The settings with every key whose name holds one of these back at its default.
fn without(settings: &Settings, names: &[&str]) -> Settings {
    let (defaults, mut settings) = (Settings::new(settings.ruleset), settings.clone());
    let unused = |key: &Key| key.role() != lancesim_rules::settings::Role::Modelled;
    for key in
        Key::all().filter(|key| unused(key) || names.iter().any(|name| key.name().contains(name)))
    {
        key.copy(&defaults, &mut settings);
    }
    settings
}
