//! Counts and lists as messages give them, and the characters that word processors swap in.

/// The minus sign, the en dash and the em dash, each of which can stand where `-` was typed.
pub(crate) const MINUS_SIGNS: [char; 3] = ['\u{2212}', '\u{2013}', '\u{2014}'];
pub(crate) const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];

/// The ending of a noun that follows this count.
pub(crate) fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// "1 map", "2 maps".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", plural(count))
}

/// "a, b and 3 more", with the `most` first names.
pub(crate) fn some_of(names: &[impl AsRef<str>], most: usize) -> String {
    let shown = Vec::from_iter(names.iter().take(most).map(AsRef::as_ref)).join(", ");
    match names.len().saturating_sub(most) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
