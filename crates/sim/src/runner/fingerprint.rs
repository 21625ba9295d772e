//! Tells when two arenas play the same duels.
//!
//! Many settings act only through a rounded result: every `TonnageDivisor` from 15.1 to 16.6 may give
//! the same modifiers between the units at hand. Such a setting is left out, and its results put in.

use std::collections::HashMap;

use lancesim_rules::melee::{self, Attack, Limb, Spec};
use lancesim_rules::settings::{Key, Role};
use lancesim_rules::{
    Behaviour, Chance, Doctrine, Matchup, Member, Metres, Named, Settings, Stat, Tons, fall, size,
};

use super::Arena;
use super::digest::Digest;
use crate::compiled::{Duration, Tables, UnitType};

/// Seen through the size modifiers between the units.
const SIZE_KEYS: [&str; 3] =
    ["SizeMatters.Tonnage", "SizeMatters.ModifierCap", "SizeMatters.VirtualTonnage"];

/// Seen through the units' stats and the heat limits.
const HEAT_KEY: &str = "CBTBE.Heat.MaxHeat";

/// Seen through the damage of falls and blows, where no stat of theirs can change in mid-duel.
const AMOUNT_KEYS: [&str; 4] =
    ["FallDamagePerTon", "FallDamageReductionMulti", "PerAttackerTon", "PerTargetTon"];

/// The blows between every pair of units are tried, so a large pool is not worth seeing through.
const MOST_PAIRED_UNITS: usize = 32;
/// Compiling more takes too long, so only their sizes are seen through.
const MOST_COMPILED_UNITS: usize = 400;

/// Within one build of the program, matchups with equal fingerprints play identical duels. The AI
/// plans with the rules and heat limits of `planned`.
pub fn fingerprint(matchup: &Matchup, planned: &Matchup) -> u64 {
    if members(matchup).count() <= MOST_COMPILED_UNITS {
        return Arena::with_fixed_ai(matchup, planned).fingerprint();
    }
    let mut digest = Digest::default();
    for it in [matchup, planned] {
        add_matchup(&mut digest, it, |member| (member.doctrine.clone(), member.behaviour));
        digest.add(without(&it.settings, &SIZE_KEYS));
        add_sizes(&mut digest, &it.settings, matchup);
    }
    digest.finish()
}

fn members(matchup: &Matchup) -> impl Iterator<Item = &Member> {
    matchup.lances.iter().flat_map(|lance| &lance.members)
}

/// All but its settings. `manner` gives what counts of how a member is played.
fn add_matchup(
    digest: &mut Digest,
    of: &Matchup,
    manner: impl Fn(&Member) -> (Doctrine, Behaviour),
) {
    let Matchup { settings: _, field, max_rounds, teams, lances, encounter, powers, population } =
        of;
    digest.add((field, max_rounds, teams, encounter, powers));
    if let Some(lancesim_rules::Population { fields, sides, bouts }) = population.as_deref() {
        sides.iter().for_each(|sides| _ = digest.add_shared(sides));
        digest.add((fields, bouts));
    }
    // Most members are played alike, and text is slow to make.
    let mut manners = Vec::new();
    for lance in lances {
        digest.add((&lance.name, lance.team, &lance.roster));
        for member in &lance.members {
            let own = manner(member);
            let number = manners.iter().position(|known| *known == own).unwrap_or_else(|| {
                digest.add(manners.push_mut(own));
                manners.len() - 1
            });
            digest.add_hash((&member.label, &member.powers, number));
            digest.add_unit(&member.unit).add_pilot(&member.pilot);
        }
    }
}

/// Caps can merge size classes without changing a modifier, so this goes by unit.
fn add_sizes(digest: &mut Digest, settings: &Settings, matchup: &Matchup) {
    let mut sizes = Vec::<Tons>::new();
    let mut by_unit = HashMap::new();
    let classes = Vec::from_iter(members(matchup).map(|member| {
        *by_unit.entry(std::sync::Arc::as_ptr(&member.unit)).or_insert_with(|| {
            let tons = size::tonnage(settings, &member.unit);
            let known = sizes.iter().position(|known| *known == tons);
            sizes.extend(known.is_none().then_some(tons));
            known.unwrap_or(sizes.len() - 1) as u32
        })
    }));
    let tables = Tables::new(settings, &sizes);
    let row = |attacker: u32| {
        let sizes = Vec::from_iter(classes.iter().map(|&target| tables.size(attacker, target)));
        Digest::default().add_hash(sizes).finish()
    };
    let rows = Vec::from_iter((0..sizes.len() as u32).map(row));
    classes.iter().for_each(|&class| _ = digest.add_hash(rows[class as usize]));
}

impl Arena {
    /// As [`fingerprint`], of a matchup that is compiled already.
    pub fn fingerprint(&self) -> u64 {
        let members = self.compiled.members.iter().flatten();
        let types: Vec<&UnitType> = members.map(|member| &*member.unit_type).collect();
        let mut statuses = types.iter().flat_map(|unit_type| &unit_type.statuses);
        let fixed_stats = self.additions.powers.is_none()
            && types.len() <= MOST_PAIRED_UNITS
            && statuses.all(|status| status.duration == Duration::Always);
        let mut hidden = [&SIZE_KEYS[..], &[HEAT_KEY]].concat();
        hidden.extend(AMOUNT_KEYS.into_iter().filter(|_| fixed_stats));

        let (mut digest, matchup) = (Digest::default(), self.matchup());
        add_matchup(&mut digest, matchup, |member| {
            let (acceptable_heat, heat_limit) = (Chance::NEVER, None);
            let doctrine = Doctrine { acceptable_heat, heat_limit, ..member.doctrine.clone() };
            (doctrine, Behaviour { acceptable_heat: None, ..member.behaviour })
        });
        for unit_type in &types {
            Stat::ALL
                .iter()
                .for_each(|&it| _ = digest.add_hash(unit_type.bare_stats[it].to_bits()));
            digest.add(unit_type.melee_weight);
        }
        self.plan.heat_limits().for_each(|limits| _ = digest.add_hash(limits.map(|it| it.0)));
        for settings in [&matchup.settings, &self.plan.odds.settings] {
            digest.add(without(settings, &hidden));
            add_sizes(&mut digest, settings, matchup);
            for attacker in types.iter().filter(|_| fixed_stats) {
                add_amounts(&mut digest, settings, attacker, &types);
            }
        }
        digest.finish()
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
        digest.add_hash(fall::damage(settings, tons, skill).to_bits());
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
                    digest.add_hash([to_target, to_attacker].map(|it| it.map(f64::to_bits)));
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
