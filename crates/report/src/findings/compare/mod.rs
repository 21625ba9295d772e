//! What each variant changed, by how much, and what it did not.

mod by_style;
mod of_population;
mod verdict;

use lancesim_sim::tally::Metric;
use lancesim_study::decimal::significant;
use lancesim_study::{Case, Comparison, Contrast, DifferenceRow, Findings};

use super::metric_words::{in_words, of_lance};
use super::metrics::{self, MISHAPS, WHAT_BRACKETS_ARE, slug};
use super::notable::notable;
use super::{ScenarioResults, WHY_NOTHING_DIFFERS, appendix, change_in_words, in_play, run_charts};
use crate::chart::{Bar, Bars, Chart, Colour, Row};
use crate::document::{Block, Card, Part, Section};
use crate::figure::Figure;
use crate::words::{as_label, counted, only_if};
use crate::{Cell, Table, row};

/// More changes than this go into a table of their own.
const MOST_CHANGES_INLINE: usize = 8;
/// With more variants than this, their full tables are left to the CSV.
const MOST_VARIANTS_IN_DETAIL: usize = 20;

pub(super) fn section(scenario: &ScenarioResults, study: &Comparison) -> Option<Section> {
    let is_own = |contrast: &&Contrast| {
        contrast.scenario == scenario.setup.name && contrast.score().is_some()
    };
    let compared =
        Compared { scenario, contrasts: study.contrasts.iter().filter(is_own).collect() };
    if scenario.setup.population.is_some() {
        return compared.of_population();
    }
    let finding = compared.verdict()?;
    let tallies: Vec<_> =
        scenario.cases.iter().map(|(_, case)| (case.variant.as_str(), &case.tally)).collect();
    let score = compared.chart("score", &scenario.scored(), "Change in score", "percentage points");
    let mut parts = vec![
        Part::Charts(vec![score, run_charts::win_shares(scenario, &tallies)]),
        Part::Charts(compared.mishap_charts()),
        Part::Cards(compared.contrasts.iter().map(|contrast| compared.card(contrast)).collect()),
        Part::Cards(compared.style_cards()),
        Part::Cards(compared.details()),
    ];
    if compared.contrasts.len() > MOST_VARIANTS_IN_DETAIL {
        parts.push(Part::Omission(format!(
            "With over {MOST_VARIANTS_IN_DETAIL} variants, their other metrics and notable duels are not listed; differences.csv has every metric, and styles.csv each style."
        )));
    }
    Some(scenario.section(finding, parts))
}

struct Compared<'a> {
    scenario: &'a ScenarioResults<'a>,
    contrasts: Vec<&'a Contrast>,
}

impl Compared<'_> {
    fn figure(&self, row: &DifferenceRow) -> Figure {
        metrics::difference(self.scenario.results, row)
    }

    fn case(&self, contrast: &Contrast) -> Option<&Case> {
        let mut cases = self.scenario.cases.iter().map(|(_, case)| *case);
        cases.find(|case| case.variant == contrast.variant)
    }

    /// The differences that the p-values are adjusted over, scores first.
    fn tested<'c>(&self, contrast: &'c Contrast) -> Vec<&'c DifferenceRow> {
        let scores = self
            .scenario
            .scored()
            .into_iter()
            .filter_map(|lance| contrast.difference(Some(lance), "score"));
        let lances = &self.scenario.setup.lances;
        let mishaps = MISHAPS.iter().flat_map(|mishap| {
            lances.iter().filter_map(|lance| contrast.difference(Some(&lance.name), mishap.mean))
        });
        scores.chain(mishaps).collect()
    }

    fn card(&self, contrast: &Contrast) -> Card {
        let mut blocks = first_changes(contrast);
        if contrast.played_alike() {
            blocks.push(Block::Text(if contrast.same_rules {
                "It changes no rule that a fielded unit uses, so every difference is exactly 0."
                    .to_owned()
            } else {
                format!("It gave the baseline's very figures: {WHY_NOTHING_DIFFERS}.")
            }));
            return Card::new(&contrast.variant, blocks);
        }
        let (mut moved, still): (Vec<_>, Vec<_>) =
            self.tested(contrast).into_iter().partition(|row| row.is_measurable());
        let is_extra = |row: &&DifferenceRow| Metric::named(&row.metric).is_none();
        moved
            .extend(contrast.differences.iter().filter(is_extra).filter(|row| row.is_measurable()));
        let movement = |row: &&DifferenceRow| {
            let (figure, is_up) = (self.figure(row), row.difference.value > 0.0);
            let (way, change) =
                (if is_up { "up" } else { "down" }, figure.before_and_after(row.baseline));
            let caveat = only_if(row.p_adjusted.is_none(), ", judged by its interval alone");
            format!("{}: {way} {change}, {}{caveat}", subject(row), figure.full())
        };
        let bound = |row: &&DifferenceRow| {
            let caveat = only_if(row.metric != "score" && row.is_too_rare(), ", too rare to judge");
            format!("{}: within ±{}{caveat}", subject(row), self.figure(row).reach())
        };
        let lists = [
            ("Changed:", moved.iter().map(movement).collect::<Vec<_>>()),
            ("No measurable change:", still.iter().map(bound).collect()),
        ];
        for (heading, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
            blocks.extend([Block::Text(heading.to_owned()), Block::List(list)]);
        }
        blocks.extend(self.unsettled(still.into_iter()).map(Block::Note));
        blocks.push(Block::Note(pairing(contrast)));
        Card::new(&contrast.variant, blocks)
    }

    /// Why a difference whose interval leaves out 0 is not called measurable, and what would settle it.
    fn unsettled<'r>(&self, rows: impl Iterator<Item = &'r DifferenceRow>) -> Option<String> {
        let Some(Findings::Compare(study)) = &self.scenario.results.findings else { return None };
        let all = study.contrasts.iter().flat_map(|it| &it.differences);
        let tests = all.filter(|row| row.p_adjusted.is_some()).count();
        let (row, duels) = rows
            .filter_map(|row| Some((row, row.duels_to_settle(tests)?)))
            .min_by_key(|it| it.1)?;
        Some(format!(
            "The interval for {} leaves out 0, but {tests} differences were tested, and luck alone does that to 1 in 20. “Measurable” allows for their number. About {} would settle it.",
            of_lance(row.lance.as_deref(), &row.metric),
            counted(duels, "duel")
        ))
    }

    fn chart(&self, metric: &str, lances: &[&str], title: &str, unit: &str) -> Chart {
        let only = if let [only] = self.contrasts[..] { Some(&only.variant) } else { None };
        let mut rows = Vec::new();
        let all = self.scenario.setup.lances.iter().map(|lance| &lance.name).enumerate();
        for (index, lance) in all.filter(|(_, lance)| lances.contains(&lance.as_str())) {
            rows.extend(only.is_none().then(|| Row::Heading(lance.clone())));
            rows.extend(self.contrasts.iter().filter_map(|contrast| {
                let row = contrast.difference(Some(lance), metric)?;
                let label = if only.is_some() { lance } else { &contrast.variant };
                let bar = self.figure(row).bar(label, Colour::Series(index));
                Some(Row::Bar(Bar { is_doubtful: !row.is_measurable(), ..bar }))
            }));
        }
        let bars = Bars { rows, unit: unit.to_owned(), base: 0.0, as_dots: true };
        let subject = only.map_or("Each variant".to_owned(), |only| format!("“{only}”"));
        let note =
            format!("{subject} less the baseline, with 95 % intervals. A hollow dot may be luck.");
        Chart::new(&format!("difference-{}", slug(metric)), title, note, bars.draw())
    }

    fn mishap_charts(&self) -> Vec<Chart> {
        let lances: Vec<&str> =
            self.scenario.setup.lances.iter().map(|lance| lance.name.as_str()).collect();
        let chart = |mishap: &metrics::Mishap| {
            let title = format!("Change in {}", mishap.title.to_lowercase());
            self.chart(
                mishap.mean,
                &lances,
                &title,
                &format!("a lance's {}", in_words(mishap.mean)),
            )
        };
        MISHAPS.iter().map(chart).collect()
    }

    fn details(&self) -> Vec<Card> {
        let mut cards = Vec::new();
        for contrast in &self.contrasts {
            let mut blocks = Vec::new();
            if in_play(&contrast.changes).len() > MOST_CHANGES_INLINE {
                blocks.push(appendix::changes(&contrast.changes, "Setting,Baseline,Variant"));
            }
            if self.contrasts.len() <= MOST_VARIANTS_IN_DETAIL && !contrast.same_rules {
                blocks.extend(self.all_totals(contrast));
                blocks.extend(
                    self.case(contrast).and_then(|case| notable(self.scenario.results, case)),
                );
            }
            if !blocks.is_empty() {
                cards.push(Card::detail(format!("More on “{}”", contrast.variant), blocks));
            }
        }
        let baseline = self.scenario.cases.first();
        let baseline = baseline.and_then(|(_, case)| notable(self.scenario.results, case));
        cards.extend(baseline.map(|duels| Card::detail("Notable duels of the baseline", [duels])));
        cards
    }

    fn all_totals(&self, contrast: &Contrast) -> [Block; 2] {
        let line = |row: &DifferenceRow| {
            let baseline = metrics::scale(self.scenario.results, &row.metric).exact(row.baseline);
            let baseline = Cell::from(row.baseline).shown_as(baseline);
            let shown = |p| if p < 0.001 { "under 0.001".to_owned() } else { significant(p, 2) };
            let p = row.p_adjusted.map(|p| Cell::from(p).shown_as(shown(p)));
            row![
                row.lance.as_deref().unwrap_or("all"),
                as_label(&in_words(&row.metric)),
                baseline,
                self.figure(row),
                p
            ]
        };
        let rows = contrast.differences.iter();
        let totals = rows.filter(|row| {
            row.unit.is_none() && !row.metric.contains('.') && row.metric != "killed_by"
        });
        let table = Table::of("Lance,What,Baseline,Difference,Adjusted p", totals.map(line));
        let note =
            format!("{WHAT_BRACKETS_ARE} differences.csv has the units and each metric's parts.");
        [Block::Table(table), Block::Note(note)]
    }
}

fn first_changes(contrast: &Contrast) -> Vec<Block> {
    let changes = in_play(&contrast.changes);
    let more = changes.len().checked_sub(MOST_CHANGES_INLINE + 1);
    let more = more.map(|more| format!("and {} more, which report.html lists", more + 1));
    changes
        .iter()
        .take(MOST_CHANGES_INLINE)
        .map(change_in_words)
        .chain(more)
        .map(Block::Note)
        .collect()
}

fn subject(row: &DifferenceRow) -> String {
    as_label(&of_lance(row.lance.as_deref(), &row.metric))
}

fn pairing(contrast: &Contrast) -> String {
    match contrast.pairing_gain {
        Some(gain) if gain >= 1.05 => format!(
            "Pairing: on the same dice, the win rate needed {} times fewer duels than two independent runs would.",
            significant(gain, 2)
        ),
        Some(_) => "Pairing: the same dice saved no duels over two independent runs.".to_owned(),
        None => "Pairing: its gain cannot be measured, as the difference in wins was the same in every duel.".to_owned(),
    }
}
