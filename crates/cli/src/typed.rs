//! The words of the command line, without what a shell or a word processor did to them.

use std::ffi::OsString;
use std::path::Path;

/// Pairs that reach the program: cmd.exe keeps single quotes, and no shell knows curly ones.
const QUOTES: [(char, char); 3] = [('\'', '\''), ('‘', '’'), ('“', '”')];

/// The arguments of this process. One that names an existing file is meant as it stands.
pub(crate) fn words() -> Vec<OsString> {
    let mut words: Vec<_> = std::env::args_os().collect();
    let mut index = 1;
    while index < words.len() {
        // A shell that keeps the quotes also splits at the spaces between them.
        let joined = |last: usize| words[index..=last].join(" ".as_ref()).into_string().ok();
        let opens = joined(index).is_some_and(|word| word.contains(QUOTES.map(|pair| pair.0)));
        let mut ends = (index..words.len()).take_while(|_| opens);
        let last = ends.find(|&last| joined(last).is_some_and(|text| unquoted(&text).is_some()));
        let last = last.unwrap_or(index);
        if let Some(text) = joined(last).filter(|text| !Path::new(text).exists()) {
            words.splice(index..=last, [cleaned(&text).into()]);
        }
        index += 1;
    }
    words
}

/// Without its quotes, and with `-` for each minus sign or dash that begins a number.
pub(crate) fn cleaned(word: &str) -> String {
    let mut letters: Vec<_> = unquoted(word).as_deref().unwrap_or(word).chars().collect();
    for at in 0..letters.len() {
        let opens = at == 0 || "=,.:[ ".contains(letters[at - 1]);
        let is_number =
            letters.get(at + 1).is_some_and(|next| next.is_ascii_digit() || *next == '.');
        if is_number && (letters[at] == '−' || letters[at] == '–') && opens {
            letters[at] = '-';
        }
    }
    letters.into_iter().collect()
}

/// Of a word in quotes, or of `--option=` and a value in quotes.
fn unquoted(word: &str) -> Option<String> {
    let start = word.find('=').filter(|_| word.starts_with("--")).map_or(0, |at| at + 1);
    let (option, value) = word.split_at(start);
    let inside = |&(open, close): &(char, char)| {
        value.strip_prefix(open)?.strip_suffix(close).filter(|inside| !inside.contains(close))
    };
    Some(format!("{option}{}", QUOTES.iter().find_map(inside)?))
}
