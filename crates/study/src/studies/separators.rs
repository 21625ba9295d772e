//! Decimal commas and thousands separators, which a list of values would take for its own commas.

use lancesim_input::Diagnostic;

use crate::decimal;

pub(super) fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn could_be_thousands(before: &str, after: &str) -> bool {
    before.len() <= 3
        && !before.starts_with('0')
        && after.len() == 3
        && is_digits(before)
        && is_digits(after)
}

/// A warning for a sound list that reads better with its commas or points as separators within
/// numbers. `whole` says that the key takes no fractions, and `before` is its value in the baseline.
pub(super) fn stray_separator(
    key: &str,
    list: &[String],
    whole: bool,
    before: Option<f64>,
) -> Option<Diagnostic> {
    let numbers = list.iter().map(|value| decimal::parse(value)).collect::<Option<Vec<_>>>()?;
    let is_ordered = numbers.is_sorted() || numbers.is_sorted_by(|a, b| a >= b);
    // Two values are in order whatever they are.
    let is_odd = !is_ordered || list.len() == 2;

    let has_fractions = !whole && list.iter().all(|value| is_digits(value.trim_start_matches('-')));
    let paired =
        list.chunks(2).map(|pair| decimal::parse(&format!("{}.{}", pair[0], pair.get(1)?)));
    let rises_in_pairs =
        !is_ordered && paired.collect::<Option<Vec<_>>>().is_some_and(|it| it.is_sorted());
    let leaps_from_a_factor = is_odd
        && before.is_some_and(|before| 0.0 < before && before < 2.0)
        && numbers.windows(2).any(|pair| pair[0] < 2.0 && pair[1] >= 5.0);

    let has_thousands_comma = is_odd
        && list.windows(2).any(|pair| pair[0].len() == 1 && could_be_thousands(&pair[0], &pair[1]));
    let has_thousands_point = list.iter().any(|value| {
        value.ends_with('0') && value.split_once('.').is_some_and(|(a, b)| could_be_thousands(a, b))
    });
    let (slip, help) = if has_fractions && (rises_in_pairs || leaps_from_a_factor) {
        ("decimal commas", "commas separate values, so write decimals with a point: 0.75,1.25")
    } else if has_thousands_comma
        || (has_thousands_point && before.is_none_or(|before| before >= 100.0))
    {
        ("thousands separators", "write a thousand as 1000 or 1_000")
    } else {
        return None;
    };
    let played = numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(" and ");
    Some(
        Diagnostic::warning(format!("`{key}` is played at {played}; were {slip} meant?"))
            .help(help),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_that_reads_better_with_separators_is_warned_of() {
        let slip = |text: &str, before: f64| {
            let warning = stray_separator(
                "k",
                &text.split(',').map(String::from).collect::<Vec<_>>(),
                false,
                Some(before),
            )?;
            Some(warning.message().split_once("were ")?.1.to_owned())
        };
        for (text, before) in
            [("0,75,1,25", 1.0), ("0,5", 1.0), ("0,5,1", 1.0), ("7,5,12,25", 15.0)]
        {
            assert_eq!(slip(text, before).unwrap(), "decimal commas meant?", "{text}");
        }
        for text in ["200,1,500", "1,500", "200,1.000"] {
            assert_eq!(slip(text, 400.0).unwrap(), "thousands separators meant?", "{text}");
        }
        for (text, before) in [
            ("0,1,2,5", 1.0),
            ("0,1", 1.0),
            ("20,5,10,40", 15.0),
            ("5,100,200", 15.0),
            ("1.250,2", 1.0),
        ] {
            assert_eq!(slip(text, before), None, "{text}");
        }
    }
}
