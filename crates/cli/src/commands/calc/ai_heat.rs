//! `calc ai-heat`.

use lancesim_report::row;
use lancesim_rules::heat::{self, AmmoRisk};
use lancesim_rules::{Chance, Doctrine, Named};

use super::answer::{Answer, percent};
use super::{Context, Question, inputs};
use crate::failure::Result;
use crate::options::by_name;

#[derive(Debug, clap::Args)]
pub(super) struct Options {
    /// The pilot's Guts [default: no bonus]
    #[arg(long, value_parser = inputs::skill())]
    guts: Option<u8>,
    /// The most risk that the AI accepts: the game's Float_AcceptableHeatLevel, which can exceed 1
    #[arg(long, value_parser = inputs::risk, default_value_t = Doctrine::default().acceptable_heat.0)]
    acceptable: f64,
    /// The most dangerous ammunition that the mech carries
    #[arg(long, value_parser = by_name::<AmmoRisk>(), ignore_case = true, default_value_t = AmmoRisk::None)]
    ammo: AmmoRisk,
}

impl Question for Options {
    fn answer(&self, context: &mut Context) -> Result<Answer> {
        let (settings, acceptable) = (&context.rules.settings, Chance(self.acceptable));
        let (bonus, guts) = inputs::guts_bonus(settings, self.guts);
        let ammo = if self.ammo == AmmoRisk::None { "no" } else { self.ammo.name() };
        let risk = percent(acceptable);
        let title = format!("The AI's limit with {guts} and {ammo} ammunition, accepting {risk}");
        let mut answer = Answer::new(title, "heat_limit", 0);
        answer.table.push(row![heat::ai_limit(settings, bonus, acceptable, self.ammo).0]);
        Ok(answer)
    }
}
