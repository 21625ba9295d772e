//! `calc fall`.

use lancesim_report::row;
use lancesim_rules::check::Skill;
use lancesim_rules::{Pilot, Tons, fall, outfit};

use super::answer::{Answer, clean};
use super::{Context, Question, inputs};
use crate::failure::Result;

#[derive(Debug, clap::Args)]
pub(super) struct Options {
    /// The mech's weight
    #[arg(long, value_parser = inputs::tons, default_value_t = 50.0)]
    tons: f64,
    /// The pilot's Piloting
    #[arg(long, value_parser = inputs::skill(), default_value_t = Pilot::default().piloting)]
    piloting: u8,
    /// -1 for each destroyed leg actuator
    #[arg(long, value_parser = clap::value_parser!(i32).range(-100..=0))]
    #[arg(allow_negative_numbers = true, default_value_t = 0)]
    malus: i32,
}

impl Question for Options {
    fn answer(&self, context: &mut Context) -> Result<Answer> {
        let (&Self { tons, piloting, malus }, settings) = (self, &context.rules.settings);
        let pilot = Pilot { piloting, ..Pilot::default() };
        let stats = outfit::stats(settings, &inputs::mech(tons), &pilot);
        let skill = Skill::piloting(settings, &pilot, &stats).with_malus(malus);
        let hits = fall::clusters(settings, Tons(tons), skill).map(|hit| clean(hit).to_string());

        let title = format!("A fall of {tons} t with Piloting {piloting} and a malus of {malus}");
        let mut answer = Answer::new(title, "damage,clusters", 0);
        let damage = fall::damage(settings, Tons(tons), skill);
        answer.table.push(row![damage, hits.collect::<Vec<_>>().join("+")]);
        Ok(answer)
    }
}
