//! `calc incoming-heat`.

use lancesim_report::row;
use lancesim_rules::firing::{Loading, Volley};
use lancesim_rules::heat::{self, Hazard};
use lancesim_rules::outfit::WeaponStats;
use lancesim_rules::{Heat, Pilot, WeaponStat, limits, outfit};

use super::answer::{Answer, chance};
use super::{Context, Question, inputs};
use crate::failure::{Failure, Result};

const COLUMNS: &str = "target_tons,count,heat,shutdown";

#[derive(Debug, clap::Args)]
pub(super) struct Options {
    /// A weapon that heats its target; `lancesim list weapons` names them
    #[arg(long, default_value = "Flamer")]
    weapon: String,
    /// How many of them hit in one attack; several are separated by commas
    #[arg(long, value_parser = clap::value_parser!(u32).range(0..=limits::WEAPONS as i64))]
    #[arg(value_delimiter = ',', default_value = "2,4,6,8,10")]
    count: Vec<u32>,
    /// Several are separated by commas
    #[arg(long, value_name = "TONS", value_parser = inputs::tons)]
    #[arg(value_delimiter = ',', default_value = "20,50,75,100")]
    target_tons: Vec<f64>,
    /// The Guts of the target's pilot [default: no bonus]
    #[arg(long, value_parser = inputs::skill())]
    guts: Option<u8>,
    /// Heat that the target sinks beyond what it makes itself
    #[arg(long, value_name = "HEAT", value_parser = inputs::heat(), default_value_t = 0)]
    sinking: i32,
}

impl Question for Options {
    fn answer(&self, context: &mut Context) -> Result<Answer> {
        inputs::check_pairs(self.target_tons.len(), self.count.len())?;
        let (settings, part) = (&context.rules.settings, context.rules.armoury.part(&self.weapon)?);
        let volley = part.weapon.as_ref().map(|weapon| {
            let loading =
                Loading { weapon, mode: weapon.each_mode().next().flatten(), ammunition: None };
            let volley = Volley::new(settings, &loading, &WeaponStats::new(weapon));
            volley.each(WeaponStat::HeatDamage) * f64::from(volley.rolls())
        });
        let Some(volley) = volley.filter(|&heat| heat > 0.0) else {
            let name = &self.weapon;
            return Err(Failure::bad_input(format!(
                "`{name}` does not heat its target; try Flamer, or --set weapon.NAME.heat_damage=N"
            )));
        };
        let (bonus, guts) = inputs::guts_bonus(settings, self.guts);
        let title = format!("{} hits, of {volley} heat each, on a mech with {guts}", part.name);
        let mut answer = Answer::new(title, COLUMNS, 2);
        for &tons in &self.target_tons {
            let stats = outfit::stats(settings, &inputs::mech(tons), &Pilot::default());
            for &count in &self.count {
                let carried = heat::of_hits(settings, &stats, Heat(0), volley) * f64::from(count);
                let Heat(taken) = heat::inflicted(settings, Heat(0), Heat(self.sinking), carried);
                let kept = Heat((taken - self.sinking).max(0));
                let shutdown = Hazard::Shutdown.check(settings, kept, bonus).failure();
                answer.table.push(row![tons, count, kept.0, chance(shutdown)]);
            }
        }
        answer.footnotes.push(format!(
            "The target starts cool, and sinks {} more heat than it makes (--sinking).",
            self.sinking
        ));
        Ok(answer)
    }
}
