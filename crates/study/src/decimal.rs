//! Numbers as people write them, so that a range steps through 0.3 and not 0.30000000000000004.

/// The most decimal places that a value of a range keeps.
const PLACES: i32 = 9;
/// The most that any number is shown with.
pub const MOST_DECIMALS: i32 = 12;

/// A finite number, which may hold underscores as TOML's do.
pub(crate) fn parse(text: &str) -> Option<f64> {
    text.trim().replace('_', "").parse().ok().filter(|number: &f64| number.is_finite())
}

/// To this many decimal places.
pub fn rounded(number: f64, places: i32) -> f64 {
    let scale = 10f64.powi(places);
    // Adding zero turns -0 into 0.
    (number * scale).round() / scale + 0.0
}

/// Drops the error that arithmetic left in the last places.
pub(crate) fn tidy(number: f64) -> f64 {
    rounded(number, PLACES)
}

/// With at most this many decimals, and no zeros after the last that counts.
pub fn trimmed(number: f64, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    let text =
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0" } else { text }.to_owned()
}

/// With this many digits that count, or more where the whole part needs them.
pub fn significant(number: f64, digits: i32) -> String {
    let whole_digits = if number == 0.0 { 1 } else { number.abs().log10().floor() as i32 + 1 };
    trimmed(number, (digits - whole_digits).clamp(0, MOST_DECIMALS) as usize)
}

pub(crate) fn is_multiple(number: f64, unit: f64) -> bool {
    let times = number / unit;
    (times - times.round()).abs() < 1e-7 && (times.round() != 0.0 || number == 0.0)
}

/// Each of `digits` times each power of ten, in rising order.
pub(crate) fn round_units(digits: &[f64]) -> impl DoubleEndedIterator<Item = f64> {
    (-PLACES..=PLACES)
        .flat_map(|power| digits.iter().map(move |digit| tidy(digit * 10f64.powi(power))))
}

/// Greater for a rounder number: 0, then 100, 50, 20, 15, 12, 12.5 and 12.3.
pub(crate) fn roundness(number: f64) -> f64 {
    round_units(&[1.0, 5.0]).rev().find(|&unit| is_multiple(number, unit)).unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounder_numbers_rank_higher() {
        let ranks = [0.0, 100.0, -50.0, 20.0, 15.0, 12.0, 12.5, 12.3, 0.05, 12.31].map(roundness);
        assert!(ranks.is_sorted_by(|a, b| a > b), "{ranks:?}");
    }

    #[test]
    fn small_numbers_keep_their_digits() {
        assert_eq!(
            [0.000_123_4, 57.26, 1234.5, 0.0].map(|x| significant(x, 2)),
            ["0.00012", "57", "1234", "0"]
        );
    }

    #[test]
    fn tidy_numbers_print_as_they_would_be_typed() {
        assert_eq!([trimmed(100.0, 0), trimmed(2.50, 2), trimmed(-0.001, 1)], ["100", "2.5", "0"]);
        assert_eq!(tidy(0.1 + 0.2).to_string(), "0.3");
        assert_eq!(tidy(0.3 - 0.1 - 0.2).to_string(), "0");
    }
}
