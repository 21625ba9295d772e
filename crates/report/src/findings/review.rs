//! What a change to a pack's files does to each unit that it touches.

use lancesim_study::{
    DifferenceRow, Effect, Fate, Results, Review, ReviewedEdit, ReviewedFile, ReviewedUnit,
};

use super::metrics::{MISHAPS, WHAT_BRACKETS_ARE};
use super::population::{self, Of};
use super::{appendix, in_play};
use crate::chart::{Bar, Bars, Chart, Colour, Row};
use crate::document::{Block, Card, Index, Part, Section};
use crate::figure::{Figure, Scale};
use crate::words::{counted, grouped, listed, only_if};
use crate::{Cell, Table, row};

/// Of units and of edits, so that the summary fits a comment on a pull request.
const MOST_UNITS: usize = 20;
const MOST_EDITS: usize = 40;
const MOST_NAMED: usize = 5;
const LONGEST_VALUE: usize = 60;
const HOW: &str = "Each unit fights with three mates against four foes of about its weight, before and after, on the same dice. The score is its lance's, and the mishaps are its own, for each duel.";

pub(super) fn section(results: &Results, review: &Review) -> Section {
    let mut of_classes = review.classes.iter().flat_map(population::changes).collect();
    let mut finding = on_the_units(review);
    if review.units.is_empty() {
        std::mem::swap(&mut finding, &mut of_classes);
    }
    finding.extend(of_classes.into_iter().chain(on_what_is_left_out(review)));

    let played = Vec::from_iter(review.units.iter().filter(|unit| unit.score().is_some()));
    let shown = most_changed(&played);
    let mut parts = Vec::new();
    if !played.is_empty() {
        let rest = only_if(
            shown.len() < played.len(),
            format!(" report.html and changes.csv have all {}.", played.len()),
        );
        let note = format!(
            "{HOW} “Measurable” allows for how many were tested. {WHAT_BRACKETS_ARE}{rest}"
        );
        parts.push(Part::Charts(vec![chart(&shown)]));
        parts.push(Part::Cards(vec![Card::new(
            "Who gains and who loses",
            [Block::Table(units(&shown)), Block::Note(note)],
        )]));
    }
    if let Some((classes, setup)) = review.classes.as_ref().zip(results.scenarios.first()) {
        parts.extend([
            Part::Charts(Of::Contrast(classes).charts()),
            Part::Cards(Of::Contrast(classes).cards(setup)),
        ]);
    }
    let settings = (!in_play(&review.settings).is_empty()).then(|| {
        Card::new("Settings", [appendix::changes(&review.settings, "Setting,Before,After")])
    });
    let notes = review.unmodelled.iter().take(MOST_EDITS).cloned();
    let notes = (!review.unmodelled.is_empty()).then(|| {
        Card::new("Gained or lost in the game, but not modelled", [Block::List(notes.collect())])
    });
    parts
        .push(Part::Cards([files(&review.files), settings, notes].into_iter().flatten().collect()));
    parts.extend((shown.len() < played.len()).then(|| {
        let (title, note) = ("Every touched unit".to_owned(), HOW.to_owned());
        Part::Index(Index { title, note, table: units(&played), filters: &["Measurable"] })
    }));
    Section { heading: String::new(), finding, parts }
}

fn points(row: &DifferenceRow) -> Figure {
    Figure::difference(row.difference, Scale::Percent)
}

fn size(unit: &ReviewedUnit) -> f64 {
    unit.score().map_or(0.0, |row| row.difference.value.abs())
}

/// The measurable and then the largest, with the greatest gain first.
fn most_changed<'a>(units: &[&'a ReviewedUnit]) -> Vec<&'a ReviewedUnit> {
    let is_measurable =
        |unit: &ReviewedUnit| unit.score().is_some_and(DifferenceRow::is_measurable);
    let mut ranked = Vec::from_iter(units.iter().copied().enumerate());
    ranked.sort_by(|(_, a), (_, b)| {
        is_measurable(b).cmp(&is_measurable(a)).then(size(b).total_cmp(&size(a)))
    });
    ranked.truncate(MOST_UNITS);
    ranked.sort_by_key(|it| it.0);
    ranked.into_iter().map(|it| it.1).collect()
}

fn on_the_units(review: &Review) -> Vec<String> {
    let scores = Vec::from_iter(review.units.iter().filter_map(|unit| Some((unit, unit.score()?))));
    let touched = counted(review.units.len() as u64, "unit");
    let moved = || scores.iter().filter(|it| it.1.is_measurable());
    let gains = moved().filter(|it| it.1.difference.value > 0.0).count();
    let largest = moved().max_by(|a, b| size(a.0).total_cmp(&size(b.0)));
    let mean = review.mean.as_ref().map(|mean| match mean.is_measurable() {
        true if mean.difference.value > 0.0 => {
            format!("On average they gain: {}.", points(mean).explained())
        }
        true => format!("On average they lose: {}.", points(mean).explained()),
        false => format!("On average there is no measurable change: {}.", points(mean).explained()),
    });
    let mut sentences = vec![match largest {
        _ if review.units.is_empty() && review.classes.is_some() => {
            "No unit's own numbers change.".to_owned()
        }
        _ if review.files.is_empty() && review.units.is_empty() => {
            "No file differs, so no unit is touched, and no duel was played.".to_owned()
        }
        _ if review.units.is_empty() => "No unit is touched, so no duel was played.".to_owned(),
        _ if scores.is_empty() => format!("The change touches {touched}."),
        Some((unit, row)) => format!(
            "The change touches {touched}, with a measurable gain for {gains} and a measurable loss for {}. {} moves most: {}.",
            moved().count() - gains,
            unit.title,
            points(row).explained()
        ),
        None => {
            let reach =
                |row: &DifferenceRow| row.difference.low.abs().max(row.difference.high.abs());
            let widest = scores.iter().map(|it| it.1).max_by(|a, b| reach(a).total_cmp(&reach(b)));
            let most = widest.map(|row| points(row).reach()).unwrap_or_default();
            format!(
                "The change touches {touched}. No one unit measurably gains or loses: the 95 % intervals allow at most {most} of score."
            )
        }
    }];
    // Where only the mean is clear, it is the answer.
    match mean {
        Some(mean) if largest.is_none() && review.mean.iter().any(DifferenceRow::is_measurable) => {
            sentences = vec![
                format!("The change touches {touched}. {mean}"),
                "No one unit's change is measurable alone; more --duels would tell them apart."
                    .to_owned(),
            ];
        }
        mean => sentences.extend(mean),
    }
    for (fate, words) in [
        (Fate::Added, "New, so with nothing to compare (a survey rates them)"),
        (Fate::Removed, "Gone, or no longer loading"),
    ] {
        let units = Vec::from_iter(review.units.iter().filter(|unit| unit.fate == fate));
        let more = units.len().checked_sub(MOST_NAMED + 1).map(|more| format!("{} more", more + 1));
        let names = listed(units.iter().take(MOST_NAMED).map(|it| it.title.clone()).chain(more));
        sentences.extend((!units.is_empty()).then(|| format!("{words}: {names}.")));
    }
    sentences
}

fn on_what_is_left_out(review: &Review) -> Option<String> {
    let count = |effect| {
        review.files.iter().filter(|file| file.edits.iter().any(|it| it.effect == effect)).count()
            as u64
    };
    let clauses = [
        (count(Effect::NotModelled), "with edits that are not modelled"),
        (count(Effect::NotRead), "that lancesim does not read"),
    ];
    let clauses = listed(
        clauses
            .iter()
            .filter(|it| it.0 > 0)
            .map(|(count, which)| format!("{} {which}", counted(*count, "file"))),
    );
    let lacks = !clauses.is_empty() || !review.unmodelled.is_empty();
    lacks.then(|| {
        format!(
            "Part of the change is not in these figures{}.",
            only_if(!clauses.is_empty(), format!(": it has {clauses}"))
        )
    })
}

fn units(units: &[&ReviewedUnit]) -> Table {
    let mut table = Table::new(
        ["Unit", "Duels", "Score", "Measurable", "Survival"]
            .into_iter()
            .chain(MISHAPS.map(|it| it.title)),
    );
    for (unit, score) in units.iter().filter_map(|unit| Some((unit, unit.score()?))) {
        let name = unit.title.clone() + &only_if(unit.unmodelled > 0, " (partly modelled)");
        let shift = |metric: &str, words: &dyn Fn(f64) -> String| {
            let row = unit.difference(metric)?;
            let [before, after] = [row.baseline, row.baseline + row.difference.value].map(words);
            Some(Cell::from(row.difference.value).shown_as(format!("{before} → {after}")))
        };
        let survival = shift("deaths", &|deaths| format!("{:.0} %", 100.0 * (1.0 - deaths)));
        let duels = Cell::from(score.duels).shown_as(grouped(score.duels));
        let mishaps =
            MISHAPS.map(|it| shift(it.mean, &|count| format!("{:.2}", count.abs())).into());
        table.push(
            row![name, duels, points(score), score.is_measurable(), survival]
                .into_iter()
                .chain(mishaps),
        );
    }
    table
}

fn chart(units: &[&ReviewedUnit]) -> Chart {
    let bar = |unit: &&ReviewedUnit| {
        let score = unit.score()?;
        let bar = points(score)
            .bar(&unit.title, Colour::Series(usize::from(score.difference.value < 0.0)));
        Some(Row::Bar(Bar { is_doubtful: !score.is_measurable(), ..bar }))
    };
    let bars = Bars {
        rows: units.iter().filter_map(bar).collect(),
        unit: "points of score".to_owned(),
        base: 0.0,
        as_dots: true,
    };
    Chart::new(
        "changes",
        "Change in the score of each unit's lance",
        "With 95 % intervals. A hollow dot may be luck.",
        bars.draw(),
    )
}

/// What is not modelled comes first, then what is played.
fn files(files: &[ReviewedFile]) -> Option<Card> {
    let mut edits = Vec::from_iter(
        files.iter().flat_map(|file| file.edits.iter().map(move |edit| (&file.file, edit))),
    );
    let words = |effect| match effect {
        Effect::NotModelled => (0, "not modelled"),
        Effect::Played => (1, "played"),
        Effect::NotRead => (2, "not read"),
        Effect::NoEffect => (3, "no effect"),
    };
    edits.sort_by_key(|(_, edit)| words(edit.effect).0);
    let mut table = Table::new(["File", "Value", "Before", "After", "Here"]);
    for (file, ReviewedEdit { key, values, effect }) in edits.iter().take(MOST_EDITS) {
        let [before, after] =
            values.each_ref().map(|value| match value.as_deref().unwrap_or("none") {
                long if long.chars().count() > LONGEST_VALUE => {
                    String::from_iter(long.chars().take(LONGEST_VALUE)) + "…"
                }
                short => short.to_owned(),
            });
        table.push(row![*file, key, before, after, words(*effect).1]);
    }
    let more =
        files.iter().map(|file| file.more).sum::<usize>() + edits.len().saturating_sub(MOST_EDITS);
    let idle = files.iter().filter(|file| file.edits.is_empty()).count() as u64;
    let notes = [
        (more > 0).then(|| format!("And {}.", counted(more as u64, "more edit"))),
        (idle > 0).then(|| format!("In {}, no value differs.", counted(idle, "file"))),
    ];
    let blocks = (!table.is_empty()).then_some(Block::Table(table)).into_iter();
    (!files.is_empty()).then(|| {
        Card::new(
            "What changed in the files",
            blocks.chain(notes.into_iter().flatten().map(Block::Note)),
        )
    })
}
