//! CBT Behaviors Enhanced in a pack: the names of its stats, and the categories that are actuators.
//! Its `mod.json` is read by [`crate::mod_json`].

use lancesim_rules::{Actuator, Named, Settings, Stat};

use super::modtek::Mod;
use crate::Warnings;
use crate::data::format::is_any;
use crate::mod_json::ModFile;
use crate::tree::Node;

const PREFIX: &str = "CBTBE_";
/// The mod defines these, but they are not simulated.
const OTHER_CBTBE_STATS: [&str; 3] =
    ["CBTBE_NonBiped_Physical_Weapon", "CBTBE_MovePenalty", "CBTBE_FirePenalty"];

/// The stat that the manual spells with `_Mult`, where the mod's code has `_Multi`.
pub(crate) fn as_the_manual_spells(name: &str) -> Option<Stat> {
    name.to_ascii_lowercase().ends_with("_mult").then(|| Stat::named(&format!("{name}i")))?
}

/// A `CBTBE_` name that the mod does not define.
pub(in crate::data) fn is_misspelt(name: &str) -> bool {
    name.get(..PREFIX.len()).is_some_and(|start| start.eq_ignore_ascii_case(PREFIX))
        && Stat::named(name).is_none()
        && !is_any(name, &OTHER_CBTBE_STATS)
}

/// Warns of every misspelt `statName` anywhere in a definition.
pub(in crate::data) fn check_stat_names(node: &Node, warnings: &mut Warnings) {
    if let Some(name) = node.as_str().filter(|name| node.is_named("statName") && is_misspelt(name))
    {
        let message = format!("the mod has no stat `{name}`, so in the game this does nothing");
        let known = Stat::ALL.iter().map(|stat| stat.name()).chain(OTHER_CBTBE_STATS);
        warnings
            .push(node.warning(message).suggest(name, known.filter(|it| it.starts_with(PREFIX))));
    }
    node.written_members().iter().chain(node.items()).for_each(|it| check_stat_names(it, warnings));
}

/// The categories of each of [`Actuator::ARM`] and then [`Actuator::LEG`].
pub(in crate::data) struct ActuatorCategories([Vec<String>; 8]);

impl ActuatorCategories {
    /// Categories that the user changed come before the pack's.
    pub(super) fn new(mods: &[Mod], settings: &Settings) -> Self {
        let (mut settings, unheard) = (settings.clone(), &mut Warnings::default());
        let are_usual = settings.categories == Settings::new(settings.ruleset).categories;
        if let Some(own) = mods.iter().rfind(|it| are_usual && it.is_cbtbe()) {
            // Its faults are reported when it is read for its rules.
            _ = ModFile::read(&own.source, unheard).and_then(|it| it.apply(&mut settings, unheard));
        }
        let of = settings.categories;
        Self([
            of.shoulder,
            of.upper_arm,
            of.lower_arm,
            of.hand,
            of.hip,
            of.upper_leg,
            of.lower_leg,
            of.foot,
        ])
    }

    /// The actuators that a part of these categories serves as.
    pub(crate) fn of(&self, categories: &[impl AsRef<str>]) -> Vec<Actuator> {
        let rows = Actuator::ARM.into_iter().chain(Actuator::LEG).zip(&self.0);
        rows.filter(|(_, names)| names.iter().any(|name| is_any(name, categories)))
            .map(|it| it.0)
            .collect()
    }
}
