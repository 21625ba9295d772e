//! What each variant does to the classes of a whole pack.

use lancesim_study::Contrast;

use super::{Compared, MOST_VARIANTS_IN_DETAIL, first_changes};
use crate::document::{Block, Card, Part, Section};
use crate::findings::WHY_NOTHING_DIFFERS;
use crate::findings::population::{self, Of};

/// With more variants than this, their tables are folded away.
const MOST_UNFOLDED: usize = 2;

impl Compared<'_> {
    pub(super) fn of_population(&self) -> Option<Section> {
        let size = |it: &Contrast| {
            let moved =
                it.differences.iter().filter(|row| row.p_adjusted.is_some() && row.is_measurable());
            (moved.count(), it.score().map(|row| row.difference.value.abs().to_bits()))
        };
        let largest = *self.contrasts.iter().rev().max_by_key(|it| size(it))?;
        let mut finding = self.sentences(largest);
        finding[0] = format!("With “{}”: {}", largest.variant, finding[0]);
        if let count @ 2.. = self.contrasts.len() {
            let moving = self.contrasts.iter().filter(|it| size(it).0 > 0).count();
            finding.push(format!(
                "Of {count} variants, {moving} measurably change something; that one changes most."
            ));
        }
        let mut parts = vec![Part::Charts(Of::Contrast(largest).charts())];
        for (index, contrast) in self.contrasts.iter().enumerate() {
            let blocks =
                first_changes(contrast).into_iter().chain([Block::List(self.sentences(contrast))]);
            let is_listed = index < MOST_VARIANTS_IN_DETAIL && !contrast.played_alike();
            let tables =
                Of::Contrast(contrast).cards(self.scenario.setup).into_iter().filter(|_| is_listed);
            let folded = |it: Card| Card {
                is_detail: it.is_detail || self.contrasts.len() > MOST_UNFOLDED,
                ..it
            };
            parts.push(Part::Cards(
                [Card::new(&contrast.variant, blocks)]
                    .into_iter()
                    .chain(tables.map(folded))
                    .collect(),
            ));
        }
        parts.push(Part::Cards(self.details()));
        Some(self.scenario.section(finding, parts))
    }

    /// Never empty.
    fn sentences(&self, contrast: &Contrast) -> Vec<String> {
        let mut sentences =
            if contrast.played_alike() { Vec::new() } else { population::changes(contrast) };
        if let Some(row) = contrast
            .difference(Some(&self.scenario.setup.lances[0].name), "score")
            .filter(|it| it.is_measurable())
        {
            sentences.push(format!(
                "{} changes by {}.",
                super::subject(row),
                self.figure(row).explained()
            ));
        }
        sentences
            .extend(self.unsettled(contrast.differences.iter().filter(|row| row.lance.is_none())));
        sentences.extend(
            sentences.is_empty().then(|| format!("Nothing was measured: {WHY_NOTHING_DIFFERS}.")),
        );
        sentences
    }
}
