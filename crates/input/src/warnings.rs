//! Collects warnings, and words them for a reader: one message for each kind, the weightiest first.

use std::collections::HashMap;

use crate::{Diagnostic, Result, Severity};

/// How many others of its kind a message lists, except in `check`.
const MOST_LISTED: usize = 7;
const NOTE: &str = "note: ";

/// Warnings and notes in the order found, each once.
#[derive(Clone, Debug, Default)]
pub struct Warnings {
    in_order: Vec<Diagnostic>,
    /// By the warning as it is in the foreground.
    places: HashMap<Diagnostic, usize>,
}

impl Warnings {
    /// A warning that comes twice stays in the background only if it was there both times.
    pub fn push(&mut self, warning: Diagnostic) {
        let next = self.in_order.len();
        let place = *self.places.entry(warning.clone().in_background(false)).or_insert(next);
        if place == next {
            self.in_order.push(warning);
        } else if !warning.is_background() {
            self.in_order[place] = warning;
        }
    }

    /// Turns an error into a warning, with what is done `instead`.
    pub(crate) fn recover<T>(&mut self, result: Result<T>, instead: &str) -> Option<T> {
        result.map_err(|error| self.push(error.with_severity(Severity::Warning).help(instead))).ok()
    }

    /// Those that `--strict` makes errors.
    pub fn count(&self) -> usize {
        self.iter().filter(|it| it.severity() == Severity::Warning).count()
    }

    /// For a terminal. A kind in the background gets one line, and a long list is cut short.
    pub fn abridged(&self) -> Vec<String> {
        let message = |kind: Vec<&Diagnostic>| match kind[0].is_background() {
            true => kind[0].retitled(kind[0].with_path() + &others(&kind)).styled(),
            false => listing(&kind, MOST_LISTED),
        };
        self.by_kind(Diagnostic::is_background).into_iter().map(message).collect()
    }

    /// For `check`, which leaves nothing out, and so needs no note in the background to say so.
    pub fn in_full(&self) -> Vec<String> {
        let mut kinds = self.by_kind(|_| false);
        kinds.retain(|kind| kind[0].severity() != Severity::Note || !kind[0].is_background());
        kinds.iter().map(|kind| listing(kind, usize::MAX)).collect()
    }

    /// The lines that results keep. A note keeps its label, so that `--strict` lets it pass later too.
    pub fn stored(&self) -> Vec<String> {
        let lines = |kind: Vec<&Diagnostic>| {
            let label = if kind[0].severity() == Severity::Note { NOTE } else { "" };
            match kind[0].is_background() {
                true => vec![format!("{label}{}{}", kind[0].brief(), others(&kind))],
                false => kind.iter().map(|it| format!("{label}{}", it.brief())).collect(),
            }
        };
        self.by_kind(Diagnostic::is_background).into_iter().flat_map(lines).collect()
    }

    /// Reads the lines of [`Warnings::stored`].
    pub fn from_stored(lines: &[String]) -> Self {
        let read = |line: &String| match line.strip_prefix(NOTE) {
            Some(note) => Diagnostic::warning(note).with_severity(Severity::Note),
            None => Diagnostic::warning(line),
        };
        lines.iter().map(read).collect()
    }

    /// Warnings come before notes, and of each the foreground first.
    fn by_kind(&self, is_apart: fn(&Diagnostic) -> bool) -> Vec<Vec<&Diagnostic>> {
        let (mut kinds, mut places) = (Vec::<Vec<_>>::new(), HashMap::new());
        for warning in self.iter() {
            let key = (warning.severity(), is_apart(warning), kind_of(warning));
            let place = *places.entry(key).or_insert(kinds.len());
            kinds.resize_with(places.len(), Vec::new);
            kinds[place].push(warning);
        }
        kinds.sort_by_key(|kind| (kind[0].severity(), kind[0].is_background()));
        kinds
    }
}

/// The words of a message without the names and numbers in it; of a note, those before its colon.
fn kind_of(warning: &Diagnostic) -> String {
    let words = match warning.message().split_once(": ") {
        Some((topic, _)) if warning.severity() == Severity::Note => topic,
        _ => warning.message(),
    };
    words.split('`').step_by(2).flat_map(str::chars).filter(|it| it.is_alphabetic()).collect()
}

fn others(kind: &[&Diagnostic]) -> String {
    match kind.len() - 1 {
        0 => String::new(),
        more => format!(" (and {more} more of this kind)"),
    }
}

/// The first in full, and a line for each of the `most` next, with any advice of its own.
fn listing(kind: &[&Diagnostic], most: usize) -> String {
    let (first, others) = (kind[0], &kind[1..]);
    let mut text = first.styled();
    if !others.is_empty() {
        text += &format!("\n  and {} more of this kind:", others.len());
    }
    for other in others.iter().take(most) {
        text += &format!("\n    {}", other.with_path());
        let own = other.help_lines().iter().filter(|help| !first.help_lines().contains(help));
        text.extend(own.map(|help| format!("; {help}")));
    }
    if others.len() > most {
        text += "\n    ... `lancesim check` on the same input lists them all";
    }
    text
}

impl std::ops::Deref for Warnings {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.in_order
    }
}

impl Extend<Diagnostic> for Warnings {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, warnings: I) {
        warnings.into_iter().for_each(|warning| self.push(warning));
    }
}

impl FromIterator<Diagnostic> for Warnings {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(warnings: I) -> Self {
        let mut all = Self::default();
        all.extend(warnings);
        all
    }
}

impl IntoIterator for Warnings {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.in_order.into_iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_is_one_message_and_the_weightiest_comes_first() {
        let lost = |n| Diagnostic::warning(format!("`part{n}` is lost in {n} ways"));
        let mut warnings = Warnings::from_iter(["rain", "fog"].map(Diagnostic::not_modelled));
        warnings.extend((0..60).map(|n| lost(n).in_background(true)));
        warnings.extend((50..60).map(lost));
        let abridged = warnings.abridged();
        let [own, background, notes] = &abridged[..] else { panic!("{abridged:?}") };
        assert!(own.contains("`part50`") && own.contains("and 9 more"), "{own}");
        assert!(own.contains("lancesim check") && !own.contains("`part58`"), "{own}");
        assert!(background.contains("and 49 more") && !background.contains('\n'), "{background}");
        assert!(notes.contains("rain") && notes.contains("fog"), "{notes}");
        assert_eq!(warnings.in_full()[0].matches("is lost").count(), 60);
        assert_eq!(Warnings::from_stored(&warnings.stored()).count(), 10 + 1);
    }
}
