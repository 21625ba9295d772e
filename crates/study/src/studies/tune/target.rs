//! What follows the `=` of a goal: a value or a band, either of which may be relative.

use std::fmt;

use lancesim_input::{Diagnostic, Result};

use super::band::GoalBand;
use crate::decimal::tidy;
use crate::studies::values::number;

/// How near a single value a rate or score must come.
const SHARE_TOLERANCE: f64 = 0.01;
/// A point is most of a rare rate, so a tolerance is never over this share of the way to 0 or to 1.
const RARE_TOLERANCE: f64 = 0.1;
/// How near any other metric must come, as a share of the value.
const RELATIVE_TOLERANCE: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    Value(Amount),
    Band(Amount, Amount),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Amount {
    Absolute(f64),
    TimesBaseline(f64),
}

impl Target {
    /// `share` says that the metric is a rate or a score.
    pub(super) fn parse(text: &str, share: bool) -> Result<Self> {
        let Some((low, high)) = text.split_once("..") else {
            return Amount::parse(text, share).map(Self::Value);
        };
        let ends = (Amount::parse(low, share)?, Amount::parse(high, share)?);
        // `45..55%` and `0.4..0.6x` could each be read in two ways.
        let unit = |end: &str| end.trim().chars().last().filter(|c| !c.is_ascii_digit());
        if unit(low) != unit(high) && ends.0.given(1.0) != 0.0 {
            return Err(Diagnostic::error("the two ends of the band are written differently")
                .help("write both alike: 0.45..0.55, 45%..55% or 0.4x..0.6x"));
        }
        if ends.0.given(1.0) >= ends.1.given(1.0) {
            return Err(Diagnostic::error("the band is empty").help("put its lower end first"));
        }
        Ok(Self::Band(ends.0, ends.1))
    }

    pub(super) fn is_relative(self) -> bool {
        let (Self::Value(amount) | Self::Band(_, amount)) = self;
        matches!(amount, Amount::TimesBaseline(_))
    }

    pub(super) fn goal_band(self, baseline: f64, share: bool) -> GoalBand {
        match self {
            Self::Band(low, high) => {
                GoalBand { target: None, band: [low, high].map(|end| end.given(baseline)) }
            }
            Self::Value(amount) => {
                let value = amount.given(baseline);
                let mut tolerance = if share {
                    SHARE_TOLERANCE.min(RARE_TOLERANCE * value.min((1.0 - value).abs()))
                } else {
                    RELATIVE_TOLERANCE * value
                };
                // A goal that asks for a change is not met by none.
                if self.is_relative() && amount != Amount::TimesBaseline(1.0) {
                    tolerance = tolerance.min((value - baseline).abs() / 2.0);
                }
                GoalBand {
                    target: Some(value),
                    band: [value - tolerance, value + tolerance].map(tidy),
                }
            }
        }
    }
}

impl Amount {
    fn parse(text: &str, share: bool) -> Result<Self> {
        let text = text.trim();
        let amount = match (text.strip_suffix(['x', 'X', '×']), text.strip_suffix('%')) {
            (Some(times), _) => Self::TimesBaseline(number(times)?),
            (_, Some(percent)) if share => Self::Absolute(tidy(number(percent)? / 100.0)),
            (_, Some(percent)) => {
                let times = tidy(number(percent)? / 100.0);
                return Err(Diagnostic::error("only a rate or a score can be a percentage")
                    .help(format!("for that share of the baseline, write {times}x")));
            }
            _ => Self::Absolute(number(text)?),
        };
        if amount.given(1.0) < 0.0 {
            return Err(Diagnostic::error("no metric is ever below 0"));
        }
        Ok(amount)
    }

    fn given(self, baseline: f64) -> f64 {
        match self {
            Self::Absolute(value) => value,
            Self::TimesBaseline(times) => tidy(times * baseline),
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Absolute(value) => write!(f, "{value}"),
            Self::TimesBaseline(times) => write!(f, "{times}x"),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(amount) => write!(f, "{amount}"),
            Self::Band(low, high) => write!(f, "{low}..{high}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn band(text: &str, share: bool) -> [f64; 2] {
        Target::parse(text, share).unwrap().goal_band(3.0, share).band
    }

    #[test]
    fn a_value_is_met_within_a_point_of_a_rate_and_two_percent_of_anything_else() {
        assert_eq!(band("0.5", true), [0.49, 0.51]);
        assert_eq!(band("55%", true), [0.54, 0.56]);
        assert_eq!(band("10", false), [9.8, 10.2]);
        assert_eq!(band("0.5x", false), [1.47, 1.53]);
    }

    #[test]
    fn a_rare_rate_is_met_within_a_tenth_and_a_small_change_is_not_met_by_none() {
        assert_eq!(band("0.002", true), [0.0018, 0.0022]);
        assert_eq!(band("99%", true), [0.989, 0.991]);
        assert_eq!(band("0", true), [0.0, 0.0]);
        assert_eq!(band("0.99x", false), [2.955, 2.985]);
        assert_eq!(band("1x", false), [2.94, 3.06]);
    }

    #[test]
    fn a_band_is_met_between_its_ends() {
        assert_eq!(band("0.45..0.55", true), [0.45, 0.55]);
        assert_eq!(band("0.4x..0.6x", false), [1.2, 1.8]);
        assert_eq!(band("0..0.5x", false), [0.0, 1.5]);
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        for (text, share, cause) in [
            ("50%", false, "only a rate"),
            ("45..55%", true, "written differently"),
            ("0.4..0.6x", false, "written differently"),
            ("0.6..0.4", true, "empty"),
            ("0,5", true, "decimal comma"),
            ("-1", false, "below 0"),
        ] {
            let error = Target::parse(text, share).unwrap_err();
            assert!(error.message().contains(cause), "{text}: {error}");
        }
    }
}
