//! One change, as each style of play measures it.

use lancesim_study::Estimate;

use super::BOTH;
use crate::figure::Figure;
use crate::words::counted;

/// More disagreements than this are only counted.
const MOST_WARNINGS: usize = 3;

pub(in crate::findings) struct Split {
    /// What changes, and with what: `the score of Blue with “cooler”`.
    subject: String,
    /// For each of [`BOTH`], the change and how it reads.
    changes: [(Estimate, String); 2],
}

/// 1 or -1 if the interval leaves out 0, and otherwise 0.
fn sign(change: Estimate) -> i8 {
    i8::from(change.low > 0.0) - i8::from(change.high < 0.0)
}

impl Split {
    /// From differences that were taken duel by duel.
    pub(in crate::findings) fn paired(subject: String, differences: [Figure; 2]) -> Self {
        Self { subject, changes: differences.map(|it| (it.estimate, it.full())) }
    }

    /// From each style's figures before and after. A change counts if their intervals do not meet.
    pub(in crate::findings) fn between(subject: String, ends: [[Figure; 2]; 2]) -> Self {
        let change = |[before, after]: [Figure; 2]| {
            let (from, to) = (before.estimate, after.estimate);
            let change = Estimate {
                value: to.value - from.value,
                low: to.low - from.high,
                high: to.high - from.low,
            };
            (change, format!("{} to {}", before.value(), after.value()))
        };
        Self { subject, changes: ends.map(change) }
    }

    fn signs(&self) -> [i8; 2] {
        [0, 1].map(|style| sign(self.changes[style].0))
    }

    pub(in crate::findings) fn holds(&self) -> bool {
        self.signs().iter().product::<i8>() > 0
    }

    pub(in crate::findings) fn disagrees(&self) -> bool {
        self.signs().iter().product::<i8>() < 0
    }

    /// Whether luck is an unlikely cause of the gap between the styles, which share no duel.
    fn sizes_differ(&self) -> bool {
        let [a, b] = [0, 1].map(|style| self.changes[style].0);
        (a.value - b.value).powi(2) > a.margin().powi(2) + b.margin().powi(2)
    }

    /// `is_measurable` says whether all duels together show a change.
    pub(in crate::findings) fn in_words(&self, is_measurable: bool) -> String {
        let [first, second] = BOTH;
        let (shown, other) = if self.signs()[0] == 0 { (second, first) } else { (first, second) };
        let verdict = match self.signs() {
            _ if self.disagrees() => "Warning: the styles of play disagree in sign".to_owned(),
            [0, 0] if is_measurable => {
                "Each style has too few duels to tell whether the finding holds under both"
                    .to_owned()
            }
            [0, 0] => "Neither style of play shows a measurable change".to_owned(),
            _ if self.holds() && !is_measurable => {
                "Both styles of play lean the same way, which may be luck".to_owned()
            }
            _ if self.holds() && self.sizes_differ() => {
                "The main finding holds under both styles of play, though not in size".to_owned()
            }
            _ if self.holds() => "The main finding holds under both styles of play".to_owned(),
            _ if self.sizes_differ() => format!("The change shows only under the {shown} style"),
            _ if is_measurable => format!(
                "The main finding holds under the {shown} style, but the {other} style has too few duels to tell"
            ),
            _ => format!("Only the {shown} style hints at a change, which may be luck"),
        };
        let [(_, a), (_, b)] = &self.changes;
        format!("{verdict}. For {}: {first} {a}, {second} {b}.", self.subject)
    }
}

/// A sentence for each change whose sign depends on the style.
pub(in crate::findings) fn warnings<'a>(
    splits: impl IntoIterator<Item = &'a Split>,
) -> Vec<String> {
    let all: Vec<_> = splits.into_iter().filter(|split| split.disagrees()).collect();
    let more = (all.len() > MOST_WARNINGS).then(|| {
        let more = counted((all.len() - MOST_WARNINGS) as u64, "more change");
        format!("They disagree on {more}; styles.csv has the figures.")
    });
    all.iter().take(MOST_WARNINGS).map(|split| split.in_words(true)).chain(more).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figure::Scale;

    /// Of changes that are each good to within 1.
    fn verdict(changes: [f64; 2], is_measurable: bool) -> String {
        let figure = |value| {
            Figure::difference(
                Estimate { value, low: value - 1.0, high: value + 1.0 },
                Scale::Plain,
            )
        };
        Split::paired("it".to_owned(), changes.map(figure)).in_words(is_measurable)
    }

    #[test]
    fn a_verdict_claims_no_more_than_the_intervals_show() {
        // Two such changes differ beyond luck when they are over √2 apart.
        for (changes, is_measurable, expected) in [
            (
                [2.0, 3.4],
                true,
                "The main finding holds under both styles of play. For it: veteran +2.0",
            ),
            (
                [-2.0, -3.5],
                true,
                "The main finding holds under both styles of play, though not in size",
            ),
            ([1.1, -1.1], false, "Warning: the styles of play disagree in sign"),
            ([-0.9, 3.0], true, "The change shows only under the game style"),
            (
                [1.2, -0.1],
                true,
                "The main finding holds under the veteran style, but the game style has too few",
            ),
            ([1.2, -0.1], false, "Only the veteran style hints"),
            ([0.9, 0.9], true, "Each style has too few duels"),
            ([0.9, -0.9], false, "Neither style"),
        ] {
            let said = verdict(changes, is_measurable);
            assert!(said.starts_with(expected), "{changes:?}: {said}");
        }
    }
}
