//! The values that a setting is nudged to, the smallest change first.

use lancesim_input::{Diagnostic, KeyValue, Result};
use lancesim_rules::settings::{Kind, Value};

use crate::decimal::tidy;
use crate::studies::values::number;

/// Many rules go in steps, so a nudge grows by these factors until it crosses one.
const GROWTH: [f64; 6] = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0];
/// What the shift of a heat table is a share of: about its first threshold.
const HEAT: f64 = 50.0;

/// The first nudge, as a share of the value.
pub(super) fn step(text: &str) -> Result<f64> {
    let percent = text.trim().strip_suffix('%');
    let step = percent.map_or_else(|| number(text), |n| number(n).map(|n| n / 100.0))?;
    if step <= 0.0 || step > 1.0 {
        return Err(Diagnostic::error("a step is above 0% and at most 100%").help("try 10% or 0.1"));
    }
    Ok(step)
}

/// Each size is tried upward and then downward.
pub(super) fn values(reading: &KeyValue, step: f64) -> Vec<String> {
    let (low, high) = (*reading.bounds.start(), *reading.bounds.end());
    match reading.value {
        Value::Bool(value) => vec![(!value).to_string()],
        Value::Number(from) => {
            let scale = match from.abs() {
                _ if reading.name.ends_with(".shift") => HEAT,
                // A share of nothing is nothing: take a tenth of a chance, or 1 of anything else.
                0.0 if high <= 1.0 => 1.0,
                0.0 => 10.0,
                size => size,
            };
            let whole = matches!(reading.kind, Kind::Integer | Kind::OptionalInteger);
            numbers(from, scale * step, whole, [low, high]).iter().map(f64::to_string).collect()
        }
        _ => Vec::new(),
    }
}

fn numbers(from: f64, first: f64, whole: bool, [low, high]: [f64; 2]) -> Vec<f64> {
    let first = if whole { first.round().max(1.0) } else { first };
    let mut numbers = Vec::new();
    for change in GROWTH.into_iter().flat_map(|growth| [growth * first, -growth * first]) {
        let to = tidy(from + change).clamp(low, high);
        if to != from && !numbers.contains(&to) {
            numbers.push(to);
        }
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nudges_grow_both_ways_and_stay_within_bounds() {
        assert_eq!(
            numbers(0.5, 0.05, false, [0.0, 1.0]),
            [0.55, 0.45, 0.6, 0.4, 0.75, 0.25, 1.0, 0.0]
        );
        assert_eq!(numbers(1.0, 0.1, false, [0.0, 1.0]), [0.9, 0.8, 0.5, 0.0]);
    }

    #[test]
    fn a_whole_number_moves_by_at_least_one() {
        assert_eq!(numbers(2.0, 0.2, true, [0.0, 6.0]), [3.0, 1.0, 4.0, 0.0, 6.0]);
    }
}
