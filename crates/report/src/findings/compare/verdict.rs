//! The sentences that open a comparison.

use lancesim_study::{Contrast, DifferenceRow};

use super::Compared;
use crate::findings::WHY_NOTHING_DIFFERS;
use crate::findings::metrics::MISHAPS;
use crate::words::{listed, only_if};

impl Compared<'_> {
    pub(super) fn verdict(&self) -> Option<Vec<String>> {
        let (first, count) = (*self.contrasts.first()?, self.contrasts.len());
        let subject = |one: &str, all: &str| match count {
            1 => format!("“{}” {one}", first.variant),
            _ => all.to_owned(),
        };
        let alike = self.contrasts.iter().filter(|contrast| contrast.played_alike()).count();
        if alike == count {
            let why = if self.contrasts.iter().all(|contrast| contrast.same_rules) {
                let subject = subject("changes no", "No variant changes a");
                format!("{subject} rule that a fielded unit uses, so every difference is exactly 0")
            } else {
                let subject = subject("gave", "Every variant gave");
                format!("{subject} the baseline's very figures: {WHY_NOTHING_DIFFERS}")
            };
            return Some(vec![format!("Nothing was measured. {why}.")]);
        }
        let unmoved = subject("does not measurably change", "No variant measurably changes");
        let mut sentences = self.on_the_styles();
        sentences.push(self.on_the_score(&unmoved)?);
        if count == 1 {
            sentences.extend(self.on_the_mishaps(first));
            return Some(sentences);
        }
        let counts =
            MISHAPS.map(|it| format!("{} in {}", it.title.to_lowercase(), self.moving(it.mean)));
        let (scores, counts) = (self.moving("score"), listed(counts));
        let largest = only_if(scores > 1, "That is the largest effect. ");
        sentences.push(format!(
            "{largest}Of {count} variants, the score measurably changes in {scores}, {counts}."
        ));
        sentences.extend((alike > 0).then(|| {
            format!(
                "Nothing was measured in {alike} of them, which gave the baseline's very figures."
            )
        }));
        Some(sentences)
    }

    /// The largest measurable change, or else how large one could have been missed.
    fn on_the_score(&self, unmoved: &str) -> Option<String> {
        let rows = self
            .contrasts
            .iter()
            .flat_map(|it| self.tested(it).into_iter().map(|row| (&it.variant, row)));
        let scores: Vec<_> = rows.filter(|(_, row)| row.metric == "score").collect();
        let size = |row: &DifferenceRow| row.difference.value.abs();
        let measurable = scores.iter().filter(|(_, row)| row.is_measurable());
        let Some((variant, row)) = measurable.min_by(|a, b| size(b.1).total_cmp(&size(a.1))) else {
            let reach =
                |row: &DifferenceRow| row.difference.low.abs().max(row.difference.high.abs());
            let (_, widest) = scores.iter().max_by(|a, b| reach(a.1).total_cmp(&reach(b.1)))?;
            let most = self.figure(widest).reach();
            let why = self.unsettled(scores.iter().map(|it| it.1)).map(|it| format!(" {it}"));
            return Some(format!(
                "{unmoved} who wins: the 95 % intervals allow at most {most} of score.{}",
                why.unwrap_or_default()
            ));
        };
        let (lance, figure) = (row.lance.as_ref()?, self.figure(row));
        let way = if row.difference.value > 0.0 { "rises" } else { "falls" };
        let (change, size) = (figure.before_and_after(row.baseline), figure.explained());
        Some(format!("With “{variant}”, the score of {lance} {way} {change}: {size}."))
    }

    fn on_the_mishaps(&self, only: &Contrast) -> impl Iterator<Item = String> {
        const OPENINGS: [&str; 3] = [
            "It measurably changes",
            "It leaves no measurable mark on",
            "Too few were seen to judge",
        ];
        let opening_for = move |metric: &str| {
            let mut rows = self.tested(only).into_iter().filter(|row| row.metric == metric);
            match self.moving(metric) {
                1.. => OPENINGS[0],
                0 if !rows.all(DifferenceRow::is_too_rare) => OPENINGS[1],
                0 => OPENINGS[2],
            }
        };
        OPENINGS.into_iter().filter_map(move |opening| {
            let group = MISHAPS.iter().filter(|mishap| opening_for(mishap.mean) == opening);
            let names = listed(group.map(|mishap| mishap.title.to_lowercase()));
            (!names.is_empty()).then(|| format!("{opening} {names}."))
        })
    }

    /// How many variants measurably change the metric.
    fn moving(&self, metric: &str) -> usize {
        let moves = |row: &&DifferenceRow| row.metric == metric && row.is_measurable();
        self.contrasts.iter().filter(|contrast| self.tested(contrast).iter().any(moves)).count()
    }
}
