//! The numbers that the topics take, and the bare mech that they describe.

use clap::builder::RangedI64ValueParser;
use lancesim_rules::check::{self, Skill};
use lancesim_rules::{Pilot, Settings, Stats, Tons, Unit, UnitKind, limits, outfit};

use super::Context;
use crate::failure::{Failure, Result};

type Parsed = std::result::Result<f64, String>;

/// Rows in one answer.
const MOST_ROWS: usize = 100_000;

pub(super) fn tons(text: &str) -> Parsed {
    within(text, 1.0, limits::TONS)
}

pub(super) fn metres(text: &str) -> Parsed {
    within(text, 0.0, limits::METRES)
}

pub(super) fn risk(text: &str) -> Parsed {
    within(text, 0.0, 10.0)
}

fn within(text: &str, low: f64, high: f64) -> Parsed {
    let number = text.trim().parse().ok().filter(|number| (low..=high).contains(number));
    number.ok_or_else(|| format!("must be a number from {low} to {high}"))
}

pub(super) fn skill() -> RangedI64ValueParser<u8> {
    (0..=i64::from(limits::SKILL)).into()
}

pub(super) fn heat() -> RangedI64ValueParser<i32> {
    (0..=i64::from(limits::HEAT)).into()
}

/// Refuses two lists whose every pair would make too many rows.
pub(super) fn check_pairs(one: usize, other: usize) -> Result {
    if one * other > MOST_ROWS {
        let message = format!("{one} by {other} values make over {MOST_ROWS} rows; give fewer");
        return Err(Failure::bad_input(message));
    }
    Ok(())
}

/// A mech with no equipment.
pub(super) fn mech(tons: f64) -> Unit {
    Unit::new("mech", UnitKind::Mech, Tons(tons))
}

/// The bonus to heat checks, and the words for it.
pub(super) fn guts_bonus(settings: &Settings, guts: Option<u8>) -> (f64, String) {
    let Some(guts) = guts else { return (0.0, "no Guts bonus".to_owned()) };
    let pilot = Pilot { guts, ..Pilot::default() };
    let stats = outfit::stats(settings, &mech(50.0), &pilot);
    (check::guts_bonus(settings, Skill::guts(settings, &pilot, &stats)), format!("Guts {guts}"))
}

impl Context<'_> {
    /// The unit's stats, with those that `option` gave as `NAME=VALUE`.
    pub(super) fn stats(
        &mut self,
        mut unit: Unit,
        pilot: &Pilot,
        given: &[String],
        option: &str,
    ) -> Result<Stats> {
        let settings = &self.rules.settings;
        for stat in given {
            let stat =
                lancesim_input::parse_stat(stat, option, settings.ruleset, &mut self.warnings);
            unit.stats.extend(stat?);
        }
        Ok(outfit::stats(settings, &unit, pilot))
    }
}
