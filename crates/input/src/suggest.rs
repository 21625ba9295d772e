//! Finds the names that a mistyped one may have meant.

const MOST_SHOWN: usize = 3;
/// Longer text is not a slip of the finger, and comparing it would be slow.
const LONGEST_COMPARED: usize = 200;
const LEAST_LIKENESS: f64 = 0.5;
/// How far behind the best name another may be and still be offered.
const MARGIN: f64 = 0.12;

/// Up to three of `known` that resemble `typed`, the likeliest first. Case is ignored.
pub(crate) fn nearest<S: AsRef<str>>(
    typed: &str,
    known: impl IntoIterator<Item = S>,
) -> Vec<String> {
    if typed.len() > LONGEST_COMPARED {
        return Vec::new();
    }
    let typed = typed.to_lowercase();
    let mut scored: Vec<(f64, S)> = known
        .into_iter()
        .filter(|name| name.as_ref().len() <= LONGEST_COMPARED)
        .map(|name| (likeness(&typed, &name.as_ref().to_lowercase()), name))
        .filter(|(score, _)| *score >= LEAST_LIKENESS)
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.as_ref().cmp(b.1.as_ref())));
    scored.dedup_by(|a, b| a.1.as_ref() == b.1.as_ref());
    let best = scored.first().map_or(0.0, |first| first.0);
    let close = scored.iter().take_while(|(score, _)| best - score <= MARGIN);
    close.take(MOST_SHOWN).map(|(_, name)| name.as_ref().to_owned()).collect()
}

/// "did you mean `a` or `b`?", if anything in `known` resembles `typed`.
pub fn did_you_mean<S: AsRef<str>>(
    typed: &str,
    known: impl IntoIterator<Item = S>,
) -> Option<String> {
    let names = nearest(typed, known);
    (!names.is_empty()).then(|| format!("did you mean {}?", either(names)))
}

/// "`a`, `b` or `c`".
pub fn either<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| format!("`{}`", name.as_ref())).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// Whether a key is so like a `known` one that it can be taken for a slip of the finger.
pub(crate) fn is_slip(written: &str, known: &str) -> bool {
    written.len() <= 2 * known.len()
        && strsim::normalized_damerau_levenshtein(&written.to_lowercase(), &known.to_lowercase())
            >= 0.75
}

/// From 0 to 1. A piece of a name, such as a key without its prefix, counts as a near miss.
fn likeness(typed: &str, name: &str) -> f64 {
    let whole = strsim::normalized_damerau_levenshtein(typed, name);
    let is_piece = typed.len() >= 3 && name.contains(typed);
    let piece = if is_piece { 0.7 + 0.2 * whole } else { 0.0 };
    let tail = match name.rsplit_once('.') {
        Some((_, tail)) => {
            let typed_tail = typed.rsplit('.').next().unwrap_or(typed);
            0.65 * strsim::normalized_damerau_levenshtein(typed_tail, tail) + 0.2 * whole
        }
        None => 0.0,
    };
    whole.max(piece).max(tail)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offers_close_names_and_no_others() {
        let units = ["HBK-4G", "HBK-4P", "AS7-D"];
        assert_eq!(did_you_mean("hbk-4x", units).unwrap(), "did you mean `HBK-4G` or `HBK-4P`?");
        assert_eq!(did_you_mean("Timber Wolf", units), None);
    }

    #[test]
    fn finds_a_key_from_its_last_part() {
        let keys = ["SizeMatters.TonnageDivisor", "CBTBE.Piloting.FallDamagePerTon"];
        assert_eq!(nearest("TonageDivisor", keys), ["SizeMatters.TonnageDivisor"]);
    }
}
