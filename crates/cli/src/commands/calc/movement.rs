//! `calc move`.

use lancesim_report::row;
use lancesim_rules::{Heat, Metres, Pilot, Unit, movement};

use super::answer::{Answer, clean};
use super::{Context, Question, inputs};
use crate::failure::Result;

#[derive(Debug, clap::Args)]
pub(super) struct Options {
    /// The mech's walk when cool
    #[arg(long, value_name = "METRES", value_parser = inputs::metres, default_value_t = 120.0)]
    walk: f64,
    /// The mech's heat
    #[arg(long, value_parser = inputs::heat(), default_value_t = 0)]
    heat: i32,
    /// A stat of the mech, such as CBTBE_RunMultiMod=0.5
    #[arg(long, value_name = "NAME=VALUE", num_args = 1..)]
    stat: Vec<String>,
}

impl Question for Options {
    fn answer(&self, context: &mut Context) -> Result<Answer> {
        let (Self { walk, heat, stat }, settings) = (self, &context.rules.settings);
        let mech = Unit { walk: Metres(*walk), ..inputs::mech(50.0) };
        let stats = context.stats(mech, &Pilot::default(), stat, "--stat")?;
        let speeds =
            movement::mech(settings, &stats, movement::heat_penalty(settings, Heat(*heat)));

        let title = format!("A mech that walks {walk} m, at {heat} heat");
        let mut answer = Answer::new(title, "walk_m,run_m", 0);
        answer.table.push(row![clean(speeds.walk.0), clean(speeds.run.0)]);
        Ok(answer)
    }
}
