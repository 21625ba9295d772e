//! A number of duels, as people write large numbers.

use lancesim_input::Scenario;

/// Reads `1000000`, `1_000_000`, `1e6`, `100k` or `1.5M`.
pub(crate) fn parse_count(text: &str) -> Result<u64, String> {
    let digits = text.trim().replace('_', "");
    if digits.contains(',') {
        return Err("a comma could mean thousands or decimals; write 100_000 or 100k".to_owned());
    }
    // As an exponent, the suffix is applied in decimal, so that 1.1k is exactly 1100.
    let scientific = match digits.split_at_checked(digits.len().saturating_sub(1)) {
        Some((number, "k" | "K")) => format!("{number}e3"),
        Some((number, "m" | "M")) => format!("{number}e6"),
        _ if has_thousands_point(&digits) => {
            return Err("a point does not separate thousands; write 100_000 or 100k".to_owned());
        }
        _ => digits,
    };
    let count = scientific.parse::<f64>().ok().filter(|count| count.fract() == 0.0);
    let count = count.ok_or("expected a whole number such as 50000, 50_000, 5e4, 50k or 1M")?;
    if !(1.0..=Scenario::MOST_DUELS as f64).contains(&count) {
        return Err(format!("must be from 1 to {}", Scenario::MOST_DUELS));
    }
    Ok(count as u64)
}

/// In much of Europe `100.000` is a hundred thousand, and must not pass for a hundred.
fn has_thousands_point(digits: &str) -> bool {
    digits.rsplit_once('.').is_some_and(|(_, last)| last.len() == 3 && last.parse::<u16>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_million_is_read() {
        for text in ["1000000", "1_000_000", "1e6", "1000k", "1M", "1m", "0.1e7"] {
            assert_eq!(parse_count(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(parse_count("1.1k"), Ok(1_100));
    }

    #[test]
    fn what_is_no_count_or_could_be_two_is_refused() {
        for text in ["", "0", "-5", "1.5", "k", "nan", "inf", "1e30", "1,000", "100.000", "5é"] {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }
}
