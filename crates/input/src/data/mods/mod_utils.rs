//! IRBTModUtils: `SkillsToModifiers` in its `mod.json`, which turns a pilot's ratings and abilities
//! into the modifiers of checks.

use std::collections::HashMap;

use lancesim_rules::{Settings, limits};
use serde::Deserialize;

use crate::data::format::{Maybe, is_any};

/// The table in the mod's code, for when its settings give none.
const BUILT_IN_TABLE: [i32; 13] = [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub(in crate::data) struct ModUtils {
    skills_to_modifiers: Skills,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Skills {
    guts: Skill,
    piloting: Skill,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Skill {
    rating_to_modifier: HashMap<String, Maybe<-100, 100>>,
    modifier_bonus_abilities: Option<Vec<String>>,
    bonus_multiplier: Maybe<-10, 10>,
}

impl Skill {
    fn table(&self) -> Vec<i32> {
        let rows = &self.rating_to_modifier;
        let row = |rating: u8| rows.get(&rating.to_string()).map_or(0.0, |it| it.or(0.0)) as i32;
        if rows.is_empty() { BUILT_IN_TABLE.into() } else { (1..=limits::SKILL).map(row).collect() }
    }

    fn bonus(&self, usual: [&str; 2], abilities: &[String]) -> i32 {
        let counted =
            self.modifier_bonus_abilities.clone().unwrap_or(usual.map(String::from).into());
        let held = counted.iter().filter(|ability| is_any(ability, abilities)).count();
        (held as f64 * self.bonus_multiplier.or(1.0)).ceil().clamp(-100.0, 100.0) as i32
    }
}

impl ModUtils {
    pub(crate) fn apply(&self, settings: &mut Settings) {
        settings.game.guts_modifiers = self.skills_to_modifiers.guts.table();
        settings.game.piloting_modifiers = self.skills_to_modifiers.piloting.table();
    }

    /// What these abilities add to checks of guts and of piloting.
    pub(crate) fn bonuses(&self, abilities: &[String]) -> [i32; 2] {
        let Skills { guts, piloting } = &self.skills_to_modifiers;
        [
            guts.bonus(["AbilityDefGu5", "AbilityDefGu8"], abilities),
            piloting.bonus(["AbilityDefP5", "AbilityDefP8"], abilities),
        ]
    }
}
