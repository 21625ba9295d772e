//! Keeps users' text from being read as a formula, markup or a terminal command.

use std::borrow::Cow;

/// Text for a spreadsheet, which would run a cell that starts like a formula.
pub(crate) fn for_spreadsheet(text: &str) -> Cow<'_, str> {
    let starts_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    if starts_formula && !is_number { format!("'{text}").into() } else { text.into() }
}

/// Text on one line, without the control characters that a terminal obeys and XML forbids.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let unprintable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    if text.contains(unprintable) { text.replace(unprintable, " ").into() } else { text.into() }
}

/// Text that Markdown shows as it is, in a paragraph or a table's cell.
pub(crate) fn for_markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in printable(text).chars() {
        match c {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// A path beside a page as a link, which no name can turn into another address.
pub(crate) fn for_link(path: &str) -> String {
    let byte = |it: u8| match it {
        b'/' | b'.' | b'-' | b'_' => char::from(it).into(),
        _ if it.is_ascii_alphanumeric() => char::from(it).into(),
        _ => format!("%{it:02X}"),
    };
    "./".to_owned() + &String::from_iter(path.bytes().map(byte))
}

/// Text that MediaWiki shows as it is, in a table's cell.
pub(crate) fn for_mediawiki(text: &str) -> String {
    let escaped =
        |c: char| if "<>&[]{}|!'~".contains(c) { format!("&#{};", u32::from(c)) } else { c.into() };
    printable(text).chars().map(escaped).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_quoted_and_numbers_are_not() {
        for formula in ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\tx", "-inf"] {
            assert_eq!(for_spreadsheet(formula), format!("'{formula}"));
        }
        for plain in ["Lights", "-5", "+0.5", "25+17", ""] {
            assert_eq!(for_spreadsheet(plain), plain);
        }
    }

    #[test]
    fn markup_stays_text_in_markdown() {
        assert_eq!(for_markdown("<b>a|b</b>\n[x](y) &"), r"&lt;b&gt;a\|b&lt;/b&gt; \[x\](y) &amp;");
    }

    #[test]
    fn a_name_cannot_steer_the_terminal() {
        assert_eq!(printable("a\x1b[2Jb"), "a [2Jb");
    }
}
