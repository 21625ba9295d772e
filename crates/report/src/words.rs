//! Numbers and lists as people write them.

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
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!([trimmed(100.0, 0), trimmed(2.50, 2), trimmed(-0.001, 1)], ["100", "2.5", "0"]);
        assert_eq!([counted(1, "duel"), counted(1_002_030, "duel")], ["1 duel", "1,002,030 duels"]);
    }
}
