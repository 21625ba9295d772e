//! `calc heat`.

use std::collections::BTreeSet;

use lancesim_report::row;
use lancesim_rules::heat::{self, Hazard};
use lancesim_rules::{Heat, Named, Settings, movement};

use super::answer::{Answer, chance, clean, modifier};
use super::{Context, Question, inputs};
use crate::failure::Result;

const COLUMNS: &str = "heat,shutdown,ammo_explosion,pilot_injury,system_failure,aim,walk_penalty_m";

#[derive(Debug, clap::Args)]
pub(super) struct Options {
    /// The pilot's Guts [default: no bonus]
    #[arg(long, value_parser = inputs::skill())]
    guts: Option<u8>,
    /// Heat after sinking; several are separated by commas [default: every threshold]
    #[arg(long, value_parser = inputs::heat(), value_delimiter = ',')]
    heat: Vec<i32>,
}

impl Question for Options {
    fn answer(&self, context: &mut Context) -> Result<Answer> {
        let settings = &context.rules.settings;
        let (bonus, guts) = inputs::guts_bonus(settings, self.guts);
        let mut answer = Answer::new(format!("Heat effects with {guts}"), COLUMNS, 1);
        let levels: Vec<_> = match &self.heat[..] {
            [] => thresholds(context.rows_from).into_iter().collect(),
            given => given.iter().copied().map(Heat).collect(),
        };
        for &level in &levels {
            let risk = |hazard: Hazard| chance(hazard.check(settings, level, bonus).failure());
            answer.table.push(row![
                level.0,
                risk(Hazard::Shutdown),
                risk(Hazard::Explosion),
                risk(Hazard::PilotInjury),
                risk(Hazard::SystemFailure),
                modifier(heat::aim_penalty(settings, level)),
                clean(movement::heat_penalty(settings, level).0),
            ]);
        }
        let ceiling = heat::ceiling(settings);
        if levels.iter().any(|&level| level > ceiling) {
            let note = format!("No activation ends above {ceiling}, the last shutdown threshold.");
            answer.footnotes.push(note);
        }
        Ok(answer)
    }
}

/// Every heat at which a row begins.
fn thresholds(settings: &Settings) -> BTreeSet<Heat> {
    let chances = Hazard::ALL.iter().flat_map(|hazard| hazard.table(settings).rows());
    let steps = settings.heat.firing.rows().iter().chain(settings.heat.movement.rows());
    let mut levels: BTreeSet<_> = chances.map(|row| row.0).chain(steps.map(|row| row.0)).collect();
    // Where aim waits for overheating, it begins between two rows of its table.
    let overheated = heat::overheat_level(settings);
    let above = Heat(overheated.0 + 1);
    if heat::aim_penalty(settings, above) != heat::aim_penalty(settings, overheated) {
        levels.insert(above);
    }
    levels
}
