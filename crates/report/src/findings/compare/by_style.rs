//! What each variant changed under each style of play.

use lancesim_rules::Style;
use lancesim_study::{Contrast, DifferenceRow};

use super::{Compared, MOST_VARIANTS_IN_DETAIL, subject};
use crate::document::{Block, Card};
use crate::figure::Figure;
use crate::findings::metric_words::of_lance;
use crate::findings::metrics::{self, WHAT_BRACKETS_ARE};
use crate::findings::styles::{self, BOTH, Split};
use crate::words::only_if;

/// With more variants than this, their tables are details.
const MOST_VARIANTS_SHOWN: usize = 3;

impl Compared<'_> {
    /// Every disagreement in sign, then how the leading change fares under each style.
    pub(super) fn on_the_styles(&self) -> Vec<String> {
        let moved = self.contrasts.iter().filter(|contrast| !contrast.played_alike());
        let changes: Vec<_> = moved
            .flat_map(|it| self.tested(it).into_iter().map(move |row| (row, self.split(it, row))))
            .collect();
        let mut sentences = styles::warnings(changes.iter().flat_map(|(_, split)| split));
        // As the verdict has it: the largest measurable change in a score, or else in a mishap.
        let rank = |row: &DifferenceRow| (row.is_measurable(), row.metric == "score");
        let size = |row: &DifferenceRow| row.difference.value.abs();
        let lead = changes
            .iter()
            .min_by(|(a, _), (b, _)| rank(b).cmp(&rank(a)).then(size(b).total_cmp(&size(a))));
        match lead {
            Some((_, Some(split))) if split.disagrees() => {}
            Some((row, Some(split))) => sentences.push(split.in_words(row.is_measurable())),
            _ => sentences
                .extend(styles::unsplit(self.scenario.cases.iter().map(|(_, case)| &case.tally))),
        }
        let measurable: Vec<_> = changes.iter().filter(|(row, _)| row.is_measurable()).collect();
        let splits: Vec<_> = measurable.iter().flat_map(|(_, split)| split).collect();
        if measurable.len() > 1 && !splits.is_empty() {
            let (holding, all) = (splits.iter().filter(|it| it.holds()).count(), measurable.len());
            sentences
                .push(format!("Both styles bear out {holding} of the {all} measurable changes."));
        }
        sentences
    }

    pub(super) fn style_cards(&self) -> Vec<Card> {
        let baseline = styles::baseline_card(self.scenario);
        let listed =
            self.contrasts.iter().filter(|_| self.contrasts.len() <= MOST_VARIANTS_IN_DETAIL);
        listed.filter_map(|contrast| self.style_card(contrast)).chain(baseline).collect()
    }

    fn style_card(&self, contrast: &Contrast) -> Option<Card> {
        let tally = &self.case(contrast)?.tally;
        if contrast.played_alike() || tally.is_restyled() || !styles::has_both(tally) {
            return None;
        }
        let line = |row| (subject(row), styles::each(|style| self.under(style, contrast, row)));
        let table = styles::side_by_side(
            "Less the baseline",
            tally,
            self.tested(contrast).into_iter().map(line),
        );
        let blocks = [Block::Table(table), Block::Note(WHAT_BRACKETS_ARE.to_owned())];
        let card = Card::new(format!("“{}” by style of play", contrast.variant), blocks);
        Some(Card { is_detail: self.contrasts.len() > MOST_VARIANTS_SHOWN, ..card })
    }

    fn under(
        &self,
        style: Option<Style>,
        contrast: &Contrast,
        row: &DifferenceRow,
    ) -> Option<Figure> {
        let difference =
            self.case(contrast)?.difference(style, row.lance.as_deref(), &row.metric)?;
        Some(Figure::difference(difference, metrics::scale(self.scenario.results, &row.metric)))
    }

    fn split(&self, contrast: &Contrast, row: &DifferenceRow) -> Option<Split> {
        let [first, second] = BOTH.map(|style| self.under(Some(style), contrast, row));
        let of_lance = of_lance(Some(row.lance.as_ref()?), &row.metric);
        let the = only_if(!of_lance.starts_with("the "), "the ");
        let subject = format!("{the}{of_lance} with “{}”", contrast.variant);
        Some(Split::paired(subject, [first?, second?]))
    }
}
