//! Pilot definitions.

use lancesim_rules::{Pilot, limits};

use crate::Result;
use crate::data::format::{List, holds_any};
use crate::data::mods::mod_utils::ModUtils;
use crate::tree::Node;

/// A pilot, and what is not modelled of it. Traits are, as they follow from the ratings.
pub(in crate::data) fn read(root: &Node, utils: &ModUtils) -> Result<(Pilot, Vec<String>)> {
    let most = f64::from(limits::SKILL);
    let rating = |skill: &str| -> Result<u8> {
        let base = root.require(&format!("Base{skill}"))?.number(0.0..=most)?;
        let bonus = root.get(&format!("Bonus{skill}")).filter(|it| !it.is_null());
        Ok((base + bonus.map_or(Ok(0.0), |it| it.number(-base..=most - base))?) as u8)
    };
    let abilities: List<String> =
        root.get("abilityDefNames").map(Node::read).transpose()?.unwrap_or_default();
    let [guts_ability_bonus, piloting_ability_bonus] = utils.bonuses(&abilities);
    let pilot = Pilot {
        gunnery: rating("Gunnery")?,
        piloting: rating("Piloting")?,
        guts: rating("Guts")?,
        tactics: rating("Tactics")?,
        guts_ability_bonus,
        piloting_ability_bonus,
    };
    let abilities = abilities.iter().filter(|name| !holds_any(name, "traitdef"));
    Ok((pilot, abilities.map(|name| format!("the pilot's ability {name}")).collect()))
}
