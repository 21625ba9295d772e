//! What a population's duels say. Its two lances are drawn alike, so this is of classes, not of them.

mod tables;

use lancesim_rules::{Named, WeightClass};
use lancesim_sim::ALL_MECHS;
use lancesim_sim::tally::Tally;
use lancesim_study::decimal::significant;
use lancesim_study::{Contrast, DifferenceRow, Setup, bout_of};

pub(super) use tables::{Of, bout_metric, by_style};

use super::metric_words::{bout_in_words, class_in_plural, in_words};
use super::metrics::MISHAPS;
use super::notable::notable;
use super::{ScenarioResults, run};
use crate::document::{Card, Part, Section};
use crate::figure::{Figure, Scale};
use crate::words::{as_label, listed};

pub(super) fn section(scenario: &ScenarioResults) -> Option<Section> {
    let (_, case) = scenario.cases.first()?;
    let mut parts = parts(scenario.setup, &case.tally);
    let notable = notable(scenario.results, case).map(|duels| Card::new("Notable duels", [duels]));
    let cards = [run::extras(&case.tally), run::units(scenario.setup, &case.tally), notable];
    parts.push(Part::Cards(cards.into_iter().flatten().collect()));
    Some(scenario.section(finding(&case.tally), parts))
}

pub(super) fn parts(setup: &Setup, tally: &Tally) -> Vec<Part> {
    let cards = Of::Tally(tally).cards(setup).into_iter().chain(by_style(tally));
    vec![Part::Charts(Of::Tally(tally).charts()), Part::Cards(cards.collect())]
}

/// The most lopsided bout, then the mishaps.
pub(super) fn finding(tally: &Tally) -> Vec<String> {
    let of = Of::Tally(tally);
    let gap = |score: &Figure| (score.estimate.value - 50.0).abs();
    let furthest = of.bouts().into_iter().min_by(|a, b| gap(&b.1).total_cmp(&gap(&a.1)));
    let bouts = furthest.map(|(bout, score)| {
        format!(
            "At equal tonnage, the least even classes are {}: the lighter score {}.",
            bout_in_words(bout),
            score.explained()
        )
    });
    let mishaps = MISHAPS.iter().filter_map(|mishap| {
        let value =
            |group: &str| Some(of.figure(&format!("{group}.{}", mishap.mean))?.estimate.value);
        let classes = WeightClass::ALL.iter().filter_map(|it| Some((it, value(it.name())?)));
        let most = classes.filter(|it| it.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
        let most = most.map(|(class, value)| {
            format!(" ({} among {})", significant(value, 2), class_in_plural(*class))
        });
        Some(format!(
            "{} {}{}",
            significant(value(ALL_MECHS)?, 2),
            mishap.title.to_lowercase(),
            most.unwrap_or_default()
        ))
    });
    let mishaps = Some(listed(mishaps)).filter(|it| !it.is_empty());
    let mishaps = mishaps.map_or("No mech took the field.".to_owned(), |it| {
        format!("In a duel, a mech has on average {it}.")
    });
    bouts.into_iter().chain([mishaps]).collect()
}

/// The largest measurable change in a bout, then each in the mishaps of all mechs.
pub(super) fn changes(contrast: &Contrast) -> Vec<String> {
    let sentence = |row: &DifferenceRow, scale| {
        let figure = Figure::difference(row.difference, scale);
        let way = if row.difference.value > 0.0 { "go up" } else { "go down" };
        let (subject, way) = match scale {
            Scale::Percent => (in_words(&row.metric), way.replace("go", "goes")),
            Scale::Plain => (in_words(&row.metric), way.to_owned()),
        };
        format!(
            "{subject} {way} {}: {}.",
            figure.before_and_after(row.baseline),
            figure.explained()
        )
    };
    let size = |row: &DifferenceRow| row.difference.value.abs();
    let bouts =
        Vec::from_iter(contrast.differences.iter().filter(|row| bout_of(&row.metric).is_some()));
    let moved =
        bouts.iter().filter(|row| row.is_measurable()).max_by(|a, b| size(a).total_cmp(&size(b)));
    let reach = |row: &DifferenceRow| row.difference.low.abs().max(row.difference.high.abs());
    let widest = bouts.iter().max_by(|a, b| reach(a).total_cmp(&reach(b)));
    let unmoved = widest.filter(|_| moved.is_none()).map(|row| {
        let most = Figure::difference(row.difference, Scale::Percent).reach();
        format!("No class measurably gains on another: the 95 % intervals allow at most {most} of score.")
    });
    let mishaps = MISHAPS
        .iter()
        .filter_map(|it| contrast.difference(None, &format!("{ALL_MECHS}.{}", it.mean)));
    let (changed, still): (Vec<_>, Vec<_>) = mishaps.partition(|row| row.is_measurable());
    let still = listed(still.iter().map(|row| in_words(&row.metric)));
    let still = (!still.is_empty()).then(|| format!("There is no measurable change in {still}."));
    let moved = moved.map(|row| format!("At equal tonnage, {}", sentence(row, Scale::Percent)));
    let changed = changed.into_iter().map(|row| as_label(&sentence(row, Scale::Plain)));
    moved.into_iter().chain(changed).chain(unmoved).chain(still).collect()
}
