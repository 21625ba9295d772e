//! A pilot's skills, and the traits that come with them.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Effect, EffectTarget, Operation, Stat, WeaponFilter, WeaponStat, limits};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Pilot {
    /// Skill at ranged attacks.
    #[schemars(range(min = 1, max = limits::SKILL))]
    pub gunnery: u8,
    /// Skill at melee and at staying upright.
    #[schemars(range(min = 1, max = limits::SKILL))]
    pub piloting: u8,
    /// Skill at heat checks, and health.
    #[schemars(range(min = 1, max = limits::SKILL))]
    pub guts: u8,
    /// Skill at called shots and at short range.
    #[schemars(range(min = 1, max = limits::SKILL))]
    pub tactics: u8,
    /// What abilities add to the Guts modifier of the skill table.
    #[schemars(range(min = -100, max = 100))]
    pub guts_ability_bonus: i32,
    /// What abilities add to the Piloting modifier of the skill table.
    #[schemars(range(min = -100, max = 100))]
    pub piloting_ability_bonus: i32,
    #[serde(skip)]
    pub file: Option<Arc<PilotFile>>,
}

/// What the data says of a pilot, besides the ratings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PilotFile {
    /// Its tags, and the ids of its abilities and traits.
    pub names: Vec<String>,
    /// Those of its passive abilities and its traits.
    pub effects: Vec<Effect>,
    /// The data defines traits. Otherwise they follow from the ratings.
    pub has_traits: bool,
}

impl Default for Pilot {
    fn default() -> Self {
        Self {
            gunnery: 5,
            piloting: 5,
            guts: 5,
            tactics: 5,
            guts_ability_bonus: 0,
            piloting_ability_bonus: 0,
            file: None,
        }
    }
}

impl Pilot {
    /// Whether it has this tag or ability.
    pub fn has(&self, name: &str) -> bool {
        self.file.iter().flat_map(|file| &file.names).any(|own| own.eq_ignore_ascii_case(name))
    }

    pub(crate) fn traits(&self) -> Vec<Effect> {
        let by_rating =
            self.file.as_ref().is_none_or(|file| !file.has_traits).then(|| self.traits_by_rating());
        by_rating
            .into_iter()
            .flatten()
            .chain(self.file.iter().flat_map(|file| file.effects.clone()))
            .collect()
    }

    /// The traits that the game grants at these ratings. The overheat and sprint traits are left
    /// out, since CBT Behaviors Enhanced replaces the numbers that they raise.
    fn traits_by_rating(&self) -> Vec<Effect> {
        let reached =
            |rating: u8, steps: &[u8]| steps.iter().filter(|&&step| rating >= step).count() as f64;
        let on_weapons = |stat, value| Effect {
            target: EffectTarget::Weapons(WeaponFilter::default(), stat),
            operation: Operation::Add,
            value,
        };
        let called_shot = [1.0, 2.4, 9.0][reached(self.tactics, &[6, 9]) as usize];
        vec![
            Effect::on(Stat::BonusHealth, Operation::Add, reached(self.guts, &[4, 7, 10])),
            Effect::on(
                Stat::UnsteadyThreshold,
                Operation::Add,
                20.0 * reached(self.piloting, &[4, 9]),
            ),
            Effect::on(Stat::MaxPips, Operation::Add, reached(self.piloting, &[6, 10])),
            Effect::on(Stat::CalledShot, Operation::Multiply, called_shot),
            Effect::on(Stat::IndirectAim, Operation::Add, -reached(self.tactics, &[4, 7, 10])),
            on_weapons(WeaponStat::Refire, -reached(self.guts, &[5, 8])),
            on_weapons(WeaponStat::MinRange, -45.0 * reached(self.tactics, &[5, 8])),
        ]
    }
}
