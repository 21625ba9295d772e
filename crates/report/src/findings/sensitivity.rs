//! Which settings matter most.

use lancesim_sim::ALL_MECHS;
use lancesim_study::{Change, DifferenceRow, Sensitivity, SkipReason, bout_of};

use super::metric_words::{bout_in_words, in_words, of_lance};
use super::metrics::{self, MISHAPS, WHAT_BRACKETS_ARE, slug};
use super::population::Of;
use super::{ScenarioResults, WHY_NOTHING_DIFFERS, change_in_words, styles};
use crate::chart::{Bar, Bars, Chart, Colour, Row};
use crate::document::{Block, Card, Part, Section};
use crate::words::{counted, listed, only_if};
use crate::{Table, row};

/// Of the largest effects on each metric.
const MOST_SHOWN: usize = 10;
/// Doubling a mishap that is rarer than this is still small news.
const LEAST_BASELINE: f64 = 0.1;

struct Ranking<'a> {
    scenario: &'a ScenarioResults<'a>,
    /// Of the chart's file.
    name: &'static str,
    /// What the metric is called in a sentence.
    subject: String,
    effects: Vec<(&'a Change, &'a DifferenceRow)>,
}

pub(super) fn section(scenario: &ScenarioResults, study: &Sensitivity) -> Option<Section> {
    let (setup, lance) = (scenario.setup, &scenario.setup.lances.first()?.name);
    let ranking = |name, metric: &str, subject| Ranking {
        scenario,
        name,
        subject,
        effects: study.ranked(&setup.name, metric),
    };
    let mut score = ranking("score", "score", of_lance(Some(lance), "score"));
    if score.effects.iter().any(|(_, row)| row.lance.is_none()) {
        score.subject = "the score of a class against another".to_owned();
    }
    // A rate that is near 100 % already can hardly rise, so mishaps are ranked by their counts.
    let counts = MISHAPS.map(|mishap| {
        let metric = only_if(setup.population.is_some(), format!("{ALL_MECHS}.")) + mishap.mean;
        ranking(mishap.mean, &metric, in_words(&metric))
    });
    let (skipped, details) = skipped(scenario, study);
    if score.effects.is_empty() {
        let finding =
            "No setting could be nudged in a way that matters to this matchup.".to_owned();
        let finding = [finding].into_iter().chain(skipped).collect();
        return (!scenario.results.partial)
            .then(|| scenario.section(finding, vec![Part::Cards(details)]));
    }
    let nudged = score.effects.len();
    let mut rankings =
        Vec::from_iter([score].into_iter().chain(counts).filter(|it| !it.effects.is_empty()));
    rankings.sort_by(|a, b| b.reach().total_cmp(&a.reach()));
    let by_style = match &setup.population {
        Some(_) => {
            scenario.cases.first().map(|it| Of::Tally(&it.1.tally).cards(setup)).unwrap_or_default()
        }
        None => Vec::from_iter(styles::baseline_card(scenario)),
    };
    let mut parts = Vec::from_iter(
        rankings.chunks(2).map(|pair| Part::Charts(pair.iter().map(Ranking::chart).collect())),
    );
    parts.push(Part::Cards(rankings.iter().map(Ranking::card).collect()));
    parts.push(Part::Cards(by_style.into_iter().chain(details).collect()));
    let nudges = study.nudges.iter().filter(|nudge| nudge.scenario == scenario.setup.name);
    let alike = nudges.filter(|nudge| nudge.played_alike()).count();
    let mut finding = Vec::from_iter(rankings.iter().filter_map(Ranking::finding));
    if finding.is_empty() && alike < nudged {
        let nudged = counted(nudged as u64, "setting");
        finding.push(format!("Of {nudged} nudged, none measurably moves the score or the mishaps. More duels would show smaller effects."));
    }
    finding.extend((alike > 0).then(|| {
        format!(
            "Nothing was measured for {}, which gave the baseline's very figures: {WHY_NOTHING_DIFFERS}.",
            counted(alike as u64, "setting")
        )
    }));
    Some(scenario.section(finding.into_iter().chain(skipped).collect(), parts))
}

impl Ranking<'_> {
    fn top(&self) -> &[(&Change, &DifferenceRow)] {
        &self.effects[..self.effects.len().min(MOST_SHOWN)]
    }

    /// The settings whose effects are beyond luck, however many were tried.
    fn measurable(&self) -> impl Iterator<Item = &(&Change, &DifferenceRow)> {
        self.effects.iter().filter(|(_, row)| self.is_measurable(row))
    }

    fn is_measurable(&self, row: &DifferenceRow) -> bool {
        row.is_measurable_among(MISHAPS.len() * self.effects.len())
    }

    /// The largest measurable effect as a share of the baseline, which for a score is an even one.
    fn reach(&self) -> f64 {
        let whole = |row: &DifferenceRow| {
            if self.name == "score" { 0.5 } else { row.baseline.max(LEAST_BASELINE) }
        };
        self.measurable().next().map_or(0.0, |(_, row)| row.difference.value.abs() / whole(row))
    }

    fn finding(&self) -> Option<String> {
        let (Change { key, from, to, .. }, row) = self.measurable().next()?;
        let effect = metrics::difference(self.scenario.results, row);
        Some(format!(
            "{key} matters most to {}: going from {from} to {to} takes that {}, by {}. Of {} nudged, {} measurably moved it.",
            of_lance(row.lance.as_deref(), &row.metric),
            effect.before_and_after(row.baseline),
            effect.explained(),
            counted(self.effects.len() as u64, "setting"),
            self.measurable().count()
        ))
    }

    fn baseline(&self, row: &DifferenceRow) -> String {
        metrics::scale(self.scenario.results, &row.metric).exact(row.baseline)
    }

    /// For a ranking whose rows are all of one metric.
    fn baseline_note(&self) -> String {
        let only = self.effects.first().filter(|(_, row)| bout_of(&row.metric).is_none());
        only.map(|(_, row)| format!("The baseline has {}. ", self.baseline(row)))
            .unwrap_or_default()
    }

    fn chart(&self) -> Chart {
        let bar = |(change, row): &(&Change, &DifferenceRow)| {
            let colour = Colour::Series(usize::from(row.difference.value < 0.0));
            let bar = metrics::difference(self.scenario.results, row)
                .bar(change_in_words(change).replace(" → ", "\u{a0}→\u{a0}"), colour);
            Row::Bar(Bar { is_doubtful: !self.is_measurable(row), ..bar })
        };
        let (rows, count) = (self.top().iter().map(bar).collect(), self.top().len());
        let unit = if self.name == "score" { "percentage points" } else { &self.subject };
        let bars = Bars { rows, unit: unit.to_owned(), base: 0.0, as_dots: false };
        let note = format!(
            "{}The {count} largest, with 95 % intervals. A faint bar may be luck.",
            self.baseline_note()
        );
        let name = format!("effect-{}", slug(self.name));
        Chart::new(&name, format!("Effect on {}", self.subject), note, bars.draw())
    }

    fn card(&self) -> Card {
        let mut table = Table::new(["Setting", "From", "To", "Effect", "Measurable"]);
        for (change, row) in self.top() {
            let effect = metrics::difference(self.scenario.results, row);
            let bout = bout_of(&row.metric)
                .map(|it| format!(", on {} ({})", bout_in_words(it), self.baseline(row)));
            let setting = change.key.clone() + &bout.unwrap_or_default();
            table.push(row![setting, &change.from, &change.to, effect, self.is_measurable(row)]);
        }
        let note = Block::Note(format!(
            "{}{WHAT_BRACKETS_ARE} “Measurable” allows for how many settings were tried.",
            self.baseline_note()
        ));
        Card::new(format!("Largest effects on {}", self.subject), [Block::Table(table), note])
    }
}

/// A sentence that counts the settings that were not played, and the lists of them.
fn skipped(scenario: &ScenarioResults, study: &Sensitivity) -> (Option<String>, Vec<Card>) {
    let reasons = [
        (SkipReason::SameRules, "with no bearing on this matchup"),
        (SkipReason::Unset, "switched off"),
        (SkipReason::NotModelled, "not modelled"),
    ];
    let (mut counts, mut cards) = (Vec::new(), Vec::new());
    for (reason, words) in reasons {
        let own = study.skipped.iter().filter(|it| it.scenario == scenario.setup.name);
        let keys: Vec<_> = own.filter(|it| it.reason == reason).map(|it| it.key.clone()).collect();
        if !keys.is_empty() {
            counts.push(format!("{} {words}", keys.len()));
            let title = format!("{} {words}", counted(keys.len() as u64, "setting"));
            cards.push(Card::detail(title, [Block::List(keys)]));
        }
    }
    ((!counts.is_empty()).then(|| format!("Not played: {}.", listed(&counts))), cards)
}
