//! Rounding as a person does it on paper: 0.3 x 50 is 15, though a float says 15.000000000000002.

/// Far above the error of a few multiplications, far below any difference a setting can make.
pub(crate) const SLACK: f64 = 1e-9;

#[inline]
pub(crate) fn up(value: f64) -> f64 {
    0.0 - down(-value)
}

#[inline]
pub(crate) fn down(value: f64) -> f64 {
    // `floor` is a call to the maths library on the oldest x86-64 processors, which builds are for.
    let value = value + SLACK;
    let cut = value as i64 as f64;
    cut - f64::from(cut > value)
}

#[inline]
pub(crate) fn toward_zero(value: f64) -> f64 {
    if value < 0.0 { up(value) } else { down(value) }
}

/// Halves go up.
#[inline]
pub(crate) fn nearest(value: f64) -> f64 {
    down(value + 0.5)
}

/// Halves go to the even number, as in the game's own rounding.
pub(crate) fn nearest_even(value: f64) -> f64 {
    let rounded = nearest(value);
    let is_half = (rounded - value - 0.5).abs() < SLACK;
    rounded - f64::from(is_half && rounded % 2.0 != 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn float_error_does_not_cross_a_whole_number() {
        assert_eq!(up(1.1 * 50.0), 55.0);
        assert_eq!(down(0.29 * 100.0), 29.0);
        assert_eq!(toward_zero(-0.29 * 100.0), -29.0);
    }

    #[test]
    fn fractions_round_the_named_way() {
        assert_eq!([up(2.1), down(2.9), nearest(2.5)], [3.0, 2.0, 3.0]);
        assert_eq!([up(-2.9), down(-2.1), toward_zero(-2.9)], [-2.0, -3.0, -2.0]);
        assert_eq!(up(0.0).to_string(), "0");
    }
}
