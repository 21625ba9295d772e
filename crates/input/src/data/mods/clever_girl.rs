//! CleverGirl: the settings in its `mod.json` by which the game's AI picks weapons and melee.

use lancesim_rules::Behaviour;
use serde::Deserialize;

use super::modtek::Mod;
use super::settings_of;
use crate::data::findings::Findings;
use crate::data::format::Amount;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct CleverGirl {
    weights: Weights,
    simplified_ammo_mode_selection_threshold: Amount,
    attempt_reducing_overheat_solutions: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Weights {
    punchbot_damage_multi: Amount,
    friendly_damage_multi: Amount,
    one_shot_minimum_to_hit: Amount,
}

/// Before any behaviour variable is set.
pub(in crate::data) fn behaviour(mods: &[Mod], findings: &mut Findings) -> Behaviour {
    let own: CleverGirl = settings_of("CleverGirl", &[], mods, findings).unwrap_or_default();
    let usual = Behaviour::default();
    Behaviour {
        punchbot_ratio: own.weights.punchbot_damage_multi.or(usual.punchbot_ratio),
        one_shot_chance: own.weights.one_shot_minimum_to_hit.or(usual.one_shot_chance),
        splits_groups: own.attempt_reducing_overheat_solutions.unwrap_or(usual.splits_groups),
        harm_to_friends: own.weights.friendly_damage_multi.or(usual.harm_to_friends),
        most_pairs: own.simplified_ammo_mode_selection_threshold.or(usual.most_pairs),
        ..usual
    }
}
