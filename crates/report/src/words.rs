//! Numbers and lists as people write them.

pub(crate) const MOST_DECIMALS: i32 = 12;

/// With at most this many decimals, and no zeros after the last that counts.
pub(crate) fn trimmed(number: f64, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    let text =
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0" } else { text }.to_owned()
}

/// With a comma between thousands.
pub(crate) fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// `1 duel`, `2,000 duels`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// With this many digits that count, or more where the whole part needs them.
pub(crate) fn significant(number: f64, digits: i32) -> String {
    let whole_digits = if number == 0.0 { 1 } else { number.abs().log10().floor() as i32 + 1 };
    trimmed(number, (digits - whole_digits).clamp(0, MOST_DECIMALS) as usize)
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

/// A command of lancesim's, as it is typed.
pub fn command_line(command: &str, arguments: &[String]) -> String {
    format!("lancesim {command} {}", shell_line(arguments)).trim_end().to_owned()
}

/// Words as they can be pasted. Double quotes suit every shell, so single ones are a last resort.
pub fn shell_line(words: &[String]) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./:=+".contains(c) || (cfg!(windows) && c == '\\');
    let is_special = |c: char| "\"$`!".contains(c) || (!cfg!(windows) && c == '\\');
    let quoted = |word: &String| {
        if !word.is_empty() && word.chars().all(is_plain) {
            word.clone()
        } else if word.contains(is_special) {
            format!("'{}'", word.replace('\'', r"'\''"))
        } else {
            format!("\"{word}\"")
        }
    };
    words.iter().map(quoted).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!([trimmed(100.0, 0), trimmed(2.50, 2), trimmed(-0.001, 1)], ["100", "2.5", "0"]);
        assert_eq!([counted(1, "duel"), counted(1_002_030, "duel")], ["1 duel", "1,002,030 duels"]);
    }

    #[test]
    fn small_numbers_keep_their_digits() {
        assert_eq!(
            [0.000_123_4, 57.26, 1234.5, 0.0].map(|x| significant(x, 2)),
            ["0.00012", "57", "1234", "0"]
        );
    }

    #[test]
    fn a_command_can_be_pasted_into_a_shell() {
        let words =
            ["a.toml", "--goal", "*.shutdowns=0.5x", "divisor 20", "it's $5"].map(String::from);
        assert_eq!(
            command_line("tune", &words),
            r#"lancesim tune a.toml --goal "*.shutdowns=0.5x" "divisor 20" 'it'\''s $5'"#
        );
    }
}
