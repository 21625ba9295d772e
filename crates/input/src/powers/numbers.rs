//! The fields that hold one number. Files and keys set them through the same table.

use lancesim_rules::Metres;
use lancesim_rules::power::{AttribMod, Expression, MOST_HELD, Power};

use super::lines::Line;
use crate::Result;
use crate::bounds::{AMOUNT, Bounds, METRES, SIGNED};

const TIME: Bounds = AMOUNT;
const COUNT: Bounds = AMOUNT;
/// A full turn, as people round it.
const TURN: f64 = 6.3;
/// A shorter period would be hundreds of ticks a round.
const LEAST_PERIOD: f64 = 0.1;

pub(super) struct Number<T> {
    pub(super) name: &'static str,
    pub(super) help: &'static str,
    pub(super) bounds: Bounds,
    pub(super) whole: bool,
    /// None where there is no limit, or an expression stands in the number's place.
    pub(super) get: fn(&T) -> Option<f64>,
    write: fn(&mut T, f64),
}

impl<T> Number<T> {
    /// The error reads on from the field's name.
    pub(super) fn set(&self, owner: &mut T, value: f64) -> Result<(), String> {
        let (low, high) = (self.bounds.start(), self.bounds.end());
        if !self.bounds.contains(&value) {
            let unit = if *high == TURN { " radians" } else { "" };
            return Err(format!("must be from {low} to {high}{unit}, not `{value}`"));
        }
        if self.whole && value.fract() != 0.0 {
            return Err(format!("must be a whole number, not `{value}`"));
        }
        if self.name == "Period" && value > 0.0 && value < LEAST_PERIOD {
            return Err(format!("must be 0 or at least {LEAST_PERIOD}, not `{value}`"));
        }
        (self.write)(owner, value);
        Ok(())
    }

    pub(super) fn read(&self, owner: &mut T, line: &Line) -> Result<()> {
        let word = line.value()?;
        let value = word.number().ok_or_else(|| word.error("is not a number"))?;
        self.set(owner, value).map_err(|fault| word.place.error(format!("`{}` {fault}", self.name)))
    }
}

pub(super) fn find<T>(table: &'static [Number<T>], name: &str) -> Option<&'static Number<T>> {
    table.iter().find(|number| number.name.eq_ignore_ascii_case(name))
}

macro_rules! number {
    ($name:literal, $($field:tt).+, $bounds:expr, $help:literal) => {
        Number {
            name: $name,
            help: $help,
            bounds: $bounds,
            whole: false,
            get: |owner| Some(owner.$($field).+),
            write: |owner, value| owner.$($field).+ = value,
        }
    };
}

macro_rules! count {
    ($name:literal, $($field:tt).+, $bounds:expr, $help:literal) => {
        Number {
            name: $name,
            help: $help,
            bounds: $bounds,
            whole: true,
            get: |owner| Some(owner.$($field).+.into()),
            write: |owner, value| owner.$($field).+ = value as u32,
        }
    };
}

#[rustfmt::skip]
pub(super) static OF_POWER: [Number<Power>; 22] = [
    number!("RechargeTime", recharge.0, TIME, "Seconds before it can be used again."),
    number!("TimeToActivate", time_to_activate.0, TIME, "Above 0, it takes the unit's attack."),
    number!("InterruptTime", interrupt_time.0, TIME, "Above 0, it lands at the next activation."),
    number!("ActivatePeriod", period.0, TIME, "Seconds between pulses or uses."),
    number!("EnduranceCost", heat_cost, SIGNED, "Heat for each use, or each round of a toggle."),
    number!("Accuracy", accuracy.0, 0.0..=100.0, "The chance to hit, before defence."),
    number!("Radius", radius.0, METRES, "Metres that a sphere or a cone covers."),
    number!("Arc", arc, 0.0..=TURN, "The width of a cone, in radians."),
    number!("PositionDistance", position_distance.0, METRES, "Metres to a kPosition target."),
    number!("PositionYaw", position_yaw, -TURN..=TURN, "Its bearing, in radians left of ahead."),
    number!("PreferenceMultiplier", preference, SIGNED, "The AI tries the highest first."),
    number!("UsageTime", usage.time.0, TIME, "Seconds that a toggle can be on in all."),
    number!("MaxUsageTime", usage.most_time.0, TIME, "The most that grants raise that to."),
    number!("Lifetime", usage.lifetime.0, TIME, "Seconds until the unit loses the power."),
    number!("MaxLifetime", usage.most_lifetime.0, TIME, "The most that grants raise that to."),
    number!("LifetimeInGame", usage.lifetime_in_game.0, TIME, "As Lifetime."),
    number!("MaxLifetimeInGame", usage.most_lifetime_in_game.0, TIME, "As MaxLifetime."),
    count!("MaxNumCharges", usage.most_charges, COUNT, "The most charges that grants build up."),
    count!("NumAllowed", usage.copies, 0.0..=MOST_HELD as f64, "Copies that one unit can hold."),
    count!("MaxTargetsHit", most_targets, COUNT, "The most units hit, nearest first."),
    Number {
        name: "NumCharges", help: "Uses in one duel.", bounds: COUNT, whole: true,
        get: |power| power.usage.charges.map(f64::from),
        write: |power, value| power.usage.charges = Some(value as u32),
    },
    Number {
        name: "Range", help: "Metres to the furthest target.", bounds: METRES, whole: false,
        get: |power| power.range.map(|range| range.0),
        write: |power, value| power.range = Some(Metres(value)),
    },
];

#[rustfmt::skip]
pub(super) static OF_MOD: [Number<AttribMod>; 5] = [
    Number {
        name: "Magnitude", help: "How much it changes.", bounds: SIGNED, whole: false,
        get: |change| change.magnitude.constant(),
        write: |change, value| change.magnitude = Expression::number(value),
    },
    Number {
        name: "Chance", help: "The chance that it applies.", bounds: 0.0..=1.0, whole: false,
        get: |change| change.chance.constant(),
        write: |change, value| change.chance = Expression::number(value),
    },
    number!("Duration", duration.0, TIME, "Seconds that it lasts or repeats for."),
    number!("Period", period.0, TIME, "Seconds between its ticks."),
    number!("Delay", delay.0, TIME, "Seconds before it starts."),
];
