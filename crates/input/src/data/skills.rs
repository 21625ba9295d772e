//! Pilots, and the skill table of IRBTModUtils.

use lancesim_rules::{Pilot, Settings, limits};

use super::field::{Field, holds_any, is_any};
use crate::{Result, Warnings};

/// The table in the code of IRBTModUtils, for when its settings give none.
const BUILT_IN_TABLE: [i32; 13] = [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8];

struct Skill {
    /// Known only from the mod's own settings.
    table: Option<Vec<i32>>,
    abilities: Vec<String>,
    bonus_per_ability: f64,
}

impl Skill {
    fn new(abilities: [&str; 2]) -> Self {
        Self { table: None, abilities: abilities.map(String::from).into(), bonus_per_ability: 1.0 }
    }

    fn read(&mut self, block: Option<Field>) -> Result<()> {
        let Some(block) = block else { return Ok(()) };
        if let Some(rows) = block.get("RatingToModifier").filter(|rows| rows.children().count() > 0)
        {
            let row = |rating: u8| rows.number_or(&rating.to_string(), 0.0, -100.0..=100.0);
            let table = (1..=limits::SKILL).map(|rating| Ok(row(rating)? as i32));
            self.table = Some(table.collect::<Result<_>>()?);
        }
        if block.get("ModifierBonusAbilities").is_some() {
            self.abilities = block.names("ModifierBonusAbilities")?;
        }
        self.bonus_per_ability = block.number_or("BonusMultiplier", 1.0, -10.0..=10.0)?;
        Ok(())
    }

    fn bonus(&self, abilities: &[String]) -> i32 {
        let held = self.abilities.iter().filter(|ability| is_any(ability, abilities)).count();
        (held as f64 * self.bonus_per_ability).ceil().clamp(-100.0, 100.0) as i32
    }
}

pub(super) struct Skills {
    guts: Skill,
    piloting: Skill,
}

impl Default for Skills {
    fn default() -> Self {
        Self {
            guts: Skill::new(["AbilityDefGu5", "AbilityDefGu8"]),
            piloting: Skill::new(["AbilityDefP5", "AbilityDefP8"]),
        }
    }
}

impl Skills {
    /// From the `mod.json` of IRBTModUtils.
    pub(super) fn read(&mut self, root: Field, warnings: &mut Warnings) {
        for (name, skill) in [("Guts", &mut self.guts), ("Piloting", &mut self.piloting)] {
            skill.table = Some(BUILT_IN_TABLE.into());
            let block = root.find(&format!("Settings.SkillsToModifiers.{name}"));
            warnings.recover(
                block.and_then(|block| skill.read(block)),
                "until then, the mod's own default holds",
            );
        }
    }

    pub(super) fn apply(&self, settings: &mut Settings) {
        if let (Some(guts), Some(piloting)) = (&self.guts.table, &self.piloting.table) {
            settings.game.guts_modifiers.clone_from(guts);
            settings.game.piloting_modifiers.clone_from(piloting);
        }
    }

    /// A pilot, and what is not modelled of it. Traits are, as they follow from the ratings.
    pub(super) fn pilot(&self, root: Field) -> Result<(Pilot, Vec<String>)> {
        let most = f64::from(limits::SKILL);
        let rating = |skill: &str| -> Result<u8> {
            let base = root.need(&format!("Base{skill}"))?.number(0.0..=most)?;
            Ok((base + root.number_or(&format!("Bonus{skill}"), 0.0, -base..=most - base)?) as u8)
        };
        let abilities = root.names("abilityDefNames")?;
        let pilot = Pilot {
            gunnery: rating("Gunnery")?,
            piloting: rating("Piloting")?,
            guts: rating("Guts")?,
            tactics: rating("Tactics")?,
            guts_ability_bonus: self.guts.bonus(&abilities),
            piloting_ability_bonus: self.piloting.bonus(&abilities),
        };
        let abilities = abilities.iter().filter(|name| !holds_any(name, "traitdef"));
        Ok((pilot, abilities.map(|name| format!("the pilot's ability {name}")).collect()))
    }
}
