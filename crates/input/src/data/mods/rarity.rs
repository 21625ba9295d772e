//! RarityTiedSpawner: a tag makes a unit commoner.

use std::collections::BTreeMap;

use lancesim_rules::Unit;
use serde::Deserialize;

use super::modtek::Mod;
use super::settings_of;
use crate::data::findings::Findings;
use crate::data::format::MOST;
use crate::tree::Number;

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(in crate::data) struct Rarity {
    /// By tag: the copies of a unit that it adds to a draw.
    more_common_tags: BTreeMap<String, Number<{ -MOST }, MOST>>,
}

impl Rarity {
    pub(in crate::data) fn read(mods: &[Mod], findings: &mut Findings) -> Self {
        settings_of("RarityTiedSpawner", &["settings.json"], mods, findings).unwrap_or_default()
    }

    pub(in crate::data) fn weight_of(&self, unit: &Unit) -> f64 {
        let own = self.more_common_tags.iter().filter(|(tag, _)| unit.has_tag(tag));
        1.0 + own.map(|(_, copies)| copies.0).sum::<f64>().max(0.0)
    }
}
