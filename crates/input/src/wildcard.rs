//! Patterns that select units and keys by name.

use glob::{MatchOptions, Pattern};

/// A name in which `*` stands for any text and `?` for one character. Case is ignored.
#[derive(Clone, Debug)]
pub struct Wildcard(Pattern);

impl Wildcard {
    pub fn new(pattern: &str) -> Self {
        // Brackets are plain text here, and `**` is not about folders.
        let mut characters: Vec<char> = pattern.chars().collect();
        characters.dedup_by(|next, last| (*next, *last) == ('*', '*'));
        let piece = |c: char| if matches!(c, '[' | ']') { format!("[{c}]") } else { c.to_string() };
        let escaped: String = characters.into_iter().map(piece).collect();
        Self(
            Pattern::new(&escaped).expect("brackets and runs of stars are all that can be invalid"),
        )
    }

    pub fn fits(&self, name: &str) -> bool {
        self.0.matches_with(name, MatchOptions { case_sensitive: false, ..MatchOptions::new() })
    }
}
