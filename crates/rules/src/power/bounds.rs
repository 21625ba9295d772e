//! The commonest kind of condition, such as `heat 27 >=` or `walked`, which needs no evaluating.

use super::{Gauge, Operator, Reading, Term, Who};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub who: Who,
    pub gauge: Gauge,
    least: f64,
    most: f64,
    /// Whether the condition is that the gauge lies within them, or that it does not.
    within: bool,
}

impl Bounds {
    pub(super) fn of(terms: &[Term]) -> Option<Self> {
        let [Term::Read(who, Reading::Gauge(gauge)), ref rest @ ..] = *terms else { return None };
        let (number, operator) = match *rest {
            [] => (0.0, Operator::Unequal),
            [Term::Not] => (0.0, Operator::Equal),
            [Term::Number(number), Term::Operator(operator)] => (number, operator),
            _ => return None,
        };
        let (least, most) = match operator {
            Operator::Equal | Operator::Unequal => (number, number),
            Operator::AtLeast | Operator::Less => (number, f64::INFINITY),
            Operator::AtMost | Operator::Greater => (f64::NEG_INFINITY, number),
            _ => return None,
        };
        let within = matches!(operator, Operator::Equal | Operator::AtLeast | Operator::AtMost);
        Some(Self { who, gauge, least, most, within })
    }

    #[inline]
    pub fn hold_for(&self, value: f64) -> bool {
        ((self.least <= value) & (value <= self.most)) == self.within
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Named;

    #[test]
    fn bounds_hold_where_their_comparison_does() {
        let heat = Term::Read(Who::Source, Reading::Gauge(Gauge::Heat));
        let around = |terms: &[Term], middle: f64| {
            let bounds = Bounds::of(terms)?;
            Some([middle - 1.0, middle, middle + 1.0].map(|value| u8::from(bounds.hold_for(value))))
        };
        for (name, expected) in [
            ("<", Some([1, 0, 0])),
            ("<=", Some([1, 1, 0])),
            ("==", Some([0, 1, 0])),
            ("!=", Some([1, 0, 1])),
            (">=", Some([0, 1, 1])),
            (">", Some([0, 0, 1])),
            ("-", None),
        ] {
            let operator = Term::Operator(Operator::named(name).unwrap());
            assert_eq!(around(&[heat, Term::Number(27.0), operator], 27.0), expected, "{name}");
        }
        assert_eq!(around(&[heat], 0.0), Some([1, 0, 1]));
        assert_eq!(around(&[heat, Term::Not], 0.0), Some([0, 1, 0]));
    }
}
