//! The values after `--vary KEY=`: a range or a list.

use std::collections::HashSet;

use lancesim_input::{Diagnostic, Result};

use super::separators::{could_be_thousands, is_digits};
use crate::decimal;

/// The most points in a sweep's grid, and so the most values of one key.
pub(super) const MOST_POINTS: usize = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Values {
    Range { low: f64, high: f64, step: Option<f64> },
    List(Vec<String>),
}

impl Values {
    pub(super) fn parse(text: &str) -> Result<Self> {
        // cmd.exe keeps the quotes of `KEY='1,2'`.
        let inside = text.trim().strip_prefix('\'').and_then(|text| text.strip_suffix('\''));
        let text = inside.filter(|inside| !inside.contains('\'')).unwrap_or(text);
        // A value can be a path, as in `@../mod.json`.
        let numeric = |c: char| c.is_ascii_digit() || ".+-".contains(c);
        match text.trim().split_once("..") {
            Some((low, rest)) if low.is_empty() || low.starts_with(numeric) => {
                Self::range(low, rest)
            }
            _ => Self::list(text),
        }
    }

    fn range(low: &str, rest: &str) -> Result<Self> {
        if rest.starts_with('.') {
            return Err(Diagnostic::error("a range has two dots, not three")
                .help("write LOW..HIGH, with a 0 before a decimal point: 0..0.5"));
        }
        let (high, step) = rest.split_once(':').map_or((rest, None), |(a, b)| (a, Some(b)));
        let (low, high, step) = (number(low)?, number(high)?, step.map(number).transpose()?);
        if low > high {
            return Err(Diagnostic::error(format!("the range is empty, as {low} is above {high}"))
                .help(format!("put the lower end first: {high}..{low}")));
        }
        match step {
            Some(step) if decimal::tidy(step) <= 0.0 => {
                Err(Diagnostic::error(format!("the step must be above 0, not {step}")))
            }
            _ => Ok(Self::Range { low, high, step }),
        }
    }

    fn list(text: &str) -> Result<Self> {
        let values = split_outside_brackets(text);
        if values.iter().any(String::is_empty) {
            return Err(Diagnostic::error("a value is missing")
                .help("give a range, as in 5..40:5, or a list, as in 10,15,20"));
        }
        let is_padded = |text: &str| text.len() > 1 && text.starts_with('0') && is_digits(text);
        if let Some([a, b]) = values.windows(2).find(|pair| is_padded(&pair[1])) {
            let message = format!(
                "the comma in `{a},{b}` looks like a thousands separator or a decimal comma"
            );
            return Err(Diagnostic::error(message)
                .help(format!("commas separate values; write {a}{b} or {a}.{b}")));
        }
        let mut seen = HashSet::new();
        for value in &values {
            if !seen.insert(decimal::parse(value).map_or(value.clone(), |n| n.to_string())) {
                return Err(Diagnostic::error(format!("the list holds `{value}` twice"))
                    .help("commas separate values, so write decimals with a point: 0.5,1.5"));
            }
        }
        Ok(Self::List(values))
    }

    /// Every value, both ends of a range included. One with no step gets a round one.
    pub(super) fn steps(&self, whole: bool) -> Result<Vec<String>> {
        let (low, high, step) = match *self {
            Self::List(ref values) => return Ok(values.clone()),
            Self::Range { low, high, step } => {
                (low, high, step.unwrap_or_else(|| round_step(high - low, whole)))
            }
        };
        let below_high = ((high - low) / step - 1e-7).ceil().max(0.0);
        if below_high >= MOST_POINTS as f64 {
            return Err(too_many_points(below_high + 1.0));
        }
        let numbers = (0..below_high as usize).map(|i| decimal::tidy(low + i as f64 * step));
        Ok(numbers.chain([high]).map(|number| number.to_string()).collect())
    }

    /// As [`steps`](Self::steps), but a range with no step gets thousands of values.
    pub(super) fn fine_steps(&self, whole: bool) -> Result<Vec<String>> {
        let Self::Range { low, high, step: None } = *self else {
            return self.steps(whole);
        };
        let fits = |&unit: &f64| (high - low) / unit <= 10_000.0 && (unit >= 1.0 || !whole);
        let unit = decimal::round_units(&[1.0]).find(fits).unwrap_or(high - low);
        let inner = ((low / unit).floor() as i64..=(high / unit).ceil() as i64)
            .map(|times| decimal::tidy(times as f64 * unit))
            .filter(|&number| low < number && number < high);
        let mut numbers: Vec<_> = [low].into_iter().chain(inner).chain([high]).collect();
        numbers.dedup();
        Ok(numbers.iter().map(f64::to_string).collect())
    }
}

pub(super) fn too_many_points(points: f64) -> Diagnostic {
    Diagnostic::error(format!("the grid has {points} points, and the most is {MOST_POINTS}"))
        .help("take larger steps, or let `lancesim tune` search the ranges")
}

/// A number of a range, a goal or a precision.
pub(super) fn number(text: &str) -> Result<f64> {
    decimal::parse(text).ok_or_else(|| match text.trim() {
        "" => Diagnostic::error("a number is missing"),
        text if text.split_once(',').is_some_and(|(a, b)| could_be_thousands(a, b)) => {
            let message =
                format!("the comma in `{text}` could be a thousands separator or a decimal comma");
            Diagnostic::error(message).help(format!(
                "write {} or {}",
                text.replace(',', ""),
                text.replace(',', ".")
            ))
        }
        text if decimal::parse(&text.replace(',', ".")).is_some() => {
            Diagnostic::error(format!("`{text}` has a decimal comma"))
                .help(format!("write {}", text.replace(',', ".")))
        }
        text => Diagnostic::error(format!("`{text}` is not a number")),
    })
}

/// The smallest round step that covers the span in at most 20, evenly if one can.
fn round_step(span: f64, whole: bool) -> f64 {
    let fitting = || {
        let units = decimal::round_units(&[1.0, 2.0, 5.0]);
        units.filter(|&unit| span / unit < 20.001 && (unit >= 1.0 || !whole))
    };
    let even = fitting().take(3).find(|&unit| decimal::is_multiple(span, unit));
    even.or_else(|| fitting().next()).unwrap_or(span)
}

/// A value can itself be a list, a table or quoted text.
fn split_outside_brackets(text: &str) -> Vec<String> {
    let (mut depth, mut quoted) = (0, false);
    let separates = |c: char| {
        match c {
            '"' => quoted = !quoted,
            '[' | '{' if !quoted => depth += 1,
            ']' | '}' if !quoted => depth -= 1,
            _ => {}
        }
        c == ',' && depth == 0 && !quoted
    };
    text.split(separates).map(|value| value.trim().to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps(text: &str, whole: bool) -> String {
        Values::parse(text).unwrap().steps(whole).unwrap().join(" ")
    }

    fn refusal(text: &str) -> String {
        Values::parse(text).and_then(|values| values.steps(false)).unwrap_err().message().to_owned()
    }

    #[test]
    fn a_range_includes_both_ends_in_exact_decimals() {
        assert_eq!(steps("5..20:5", false), "5 10 15 20");
        assert_eq!(steps("5..40:10", false), "5 15 25 35 40");
        assert_eq!(steps("-0.2..0.4:0.1", false), "-0.2 -0.1 0 0.1 0.2 0.3 0.4");
        assert_eq!(steps("7..7", false), "7");
    }

    #[test]
    fn a_range_with_no_step_gets_a_round_one() {
        assert_eq!(steps("5..40", false), "5 10 15 20 25 30 35 40");
        assert_eq!(steps("1..4", true), "1 2 3 4");
        assert_eq!(steps("0..0.7", false).split(' ').count(), 15);
    }

    #[test]
    fn a_list_splits_only_at_its_own_commas() {
        assert_eq!(steps("true, false", false), "true false");
        assert_eq!(
            steps(r#"[400,700],"a,b",@../mod.json"#, false),
            r#"[400,700] "a,b" @../mod.json"#
        );
    }

    #[test]
    fn fine_steps_are_round_between_ends_that_are_not() {
        let values = Values::parse("5.005..40").unwrap().fine_steps(false).unwrap();
        assert_eq!(values[..3], ["5.005", "5.01", "5.02"]);
        assert_eq!(values.len(), 3_501);
        assert_eq!(
            Values::parse("-1..2").unwrap().fine_steps(true).unwrap(),
            ["-1", "0", "1", "2"]
        );
    }

    #[test]
    fn each_mistake_is_named() {
        assert_eq!(refusal("40..5"), "the range is empty, as 40 is above 5");
        assert_eq!(refusal("5..40:0"), "the step must be above 0, not 0");
        assert_eq!(refusal("0,5..1,5"), "`0,5` has a decimal comma");
        assert_eq!(refusal("0,5,1,5"), "the list holds `5` twice");
        for text in ["200,1,000", "0,05", "200..1,000"] {
            assert!(refusal(text).contains("thousands separator or a decimal comma"), "{text}");
        }
        assert_eq!(refusal("5.."), "a number is missing");
        assert_eq!(refusal("5..inf"), "`inf` is not a number");
        assert_eq!(refusal("5...40"), "a range has two dots, not three");
        assert_eq!(refusal(""), "a value is missing");
        assert_eq!(refusal("0..100000:1"), "the grid has 100001 points, and the most is 100000");
    }
}
