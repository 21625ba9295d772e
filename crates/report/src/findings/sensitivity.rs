//! Which settings matter most.

use lancesim_study::{Change, DifferenceRow, Sensitivity, SkipReason};

use super::metrics::{self, WHAT_BRACKETS_ARE, in_words, slug};
use super::{ScenarioResults, WHY_NOTHING_DIFFERS, change_in_words, styles};
use crate::chart::{Bar, Bars, Chart, Colour, Row};
use crate::document::{Block, Card, Part, Section};
use crate::words::{counted, listed};
use crate::{Table, row};

/// Of the largest effects on each metric.
const MOST_SHOWN: usize = 10;

struct Ranking<'a> {
    scenario: &'a ScenarioResults<'a>,
    metric: &'static str,
    /// What the metric is called in a sentence.
    subject: String,
    effects: Vec<(&'a Change, &'a DifferenceRow)>,
}

pub(super) fn section(scenario: &ScenarioResults, study: &Sensitivity) -> Option<Section> {
    let lance = &scenario.setup.lances.first()?.name;
    let [score, rates @ ..] = Sensitivity::METRICS.map(|metric| Ranking {
        scenario,
        metric,
        subject: if metric == "score" { format!("the score of {lance}") } else { in_words(metric) },
        effects: study.ranked(&scenario.setup.name, metric),
    });
    let (skipped, details) = skipped(scenario, study);
    if score.effects.is_empty() {
        let finding =
            "No setting could be nudged in a way that matters to this matchup.".to_owned();
        let finding = [finding].into_iter().chain(skipped).collect();
        return (!scenario.results.partial)
            .then(|| scenario.section(finding, vec![Part::Cards(details)]));
    }
    let parts = vec![
        Part::Charts(vec![score.chart(), rates[0].chart()]),
        Part::Charts(rates[1..].iter().map(Ranking::chart).collect()),
        Part::Cards([&score].into_iter().chain(&rates).map(Ranking::card).collect()),
        Part::Cards(styles::baseline_card(scenario).into_iter().chain(details).collect()),
    ];
    let nudges = study.nudges.iter().filter(|nudge| nudge.scenario == scenario.setup.name);
    let alike = nudges.filter(|nudge| nudge.played_alike()).count();
    let mut finding = if alike < score.effects.len() { score.finding() } else { Vec::new() };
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

    fn finding(&self) -> Vec<String> {
        let nudged = counted(self.effects.len() as u64, "setting");
        let subject = &self.subject;
        let mut measurable = self.effects.iter().filter(|(_, row)| row.is_measurable());
        let Some((change, row)) = measurable.next() else {
            return vec![format!(
                "Of {nudged} nudged, none measurably moves {subject}. More duels would show smaller effects."
            )];
        };
        let Change { key, from, to, .. } = change;
        let effect = metrics::difference(self.scenario.results, row).explained();
        vec![
            format!("{key} matters most: going from {from} to {to} moves {subject} by {effect}."),
            format!("Of {nudged} nudged, {} measurably moved it.", 1 + measurable.count()),
        ]
    }

    fn chart(&self) -> Chart {
        let bar = |(change, row): &(&Change, &DifferenceRow)| {
            let colour = Colour::Series(usize::from(row.difference.value < 0.0));
            let bar = metrics::difference(self.scenario.results, row)
                .bar(change_in_words(change).replace(" → ", "\u{a0}→\u{a0}"), colour);
            Row::Bar(Bar { is_doubtful: !row.is_measurable(), ..bar })
        };
        let (rows, count) = (self.top().iter().map(bar).collect(), self.top().len());
        let bars = Bars { rows, unit: "percentage points".to_owned(), base: 0.0, as_dots: false };
        let note = format!("The {count} largest, with 95 % intervals. A faint bar may be luck.");
        let name = format!("effect-{}", slug(self.metric));
        Chart::new(&name, format!("Effect on {}", self.subject), note, bars.draw())
    }

    fn card(&self) -> Card {
        let mut table = Table::new(["Setting", "From", "To", "Effect", "Measurable"]);
        for (change, row) in self.top() {
            let effect = metrics::difference(self.scenario.results, row);
            table.push(row![&change.key, &change.from, &change.to, effect, row.is_measurable()]);
        }
        let judged = match self.metric {
            "score" => "“Measurable” allows for how many settings were tried.",
            _ => "“Measurable” goes by the interval alone, so 1 in 20 idle settings passes.",
        };
        let note = Block::Note(format!("{WHAT_BRACKETS_ARE} {judged}"));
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
