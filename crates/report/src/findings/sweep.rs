//! How the results move over a grid of settings.

use lancesim_sim::tally::Tally;
use lancesim_study::Sweep;

use super::metrics::{MISHAPS, figure};
use super::{Scenario, sweep_charts, thinned};
use crate::document::{Block, Card, Part, Section};
use crate::figure::Figure;
use crate::plot::plot;
use crate::words::{grouped, listed};
use crate::{Cell, Table};

/// Of a table or the terminal's plot.
const MOST_ROWS: usize = 40;

/// One point of the grid that has duels.
pub(super) struct Point<'a> {
    /// Its place among the scenario's points.
    pub index: usize,
    pub values: Vec<&'a str>,
    pub tally: &'a Tally,
    /// Of the first lance.
    pub score: Figure,
}

pub(super) fn section(scenario: &Scenario, grid: &Sweep) -> Option<Section> {
    let lance = &scenario.setup.lances.first()?.name;
    let points = scenario.cases.iter().filter_map(|&(index, case)| {
        let score = figure(case.tally.lance(lance)?, "score")?;
        Some(Point {
            index: index % grid.points(),
            values: grid.values(index),
            tally: &case.tally,
            score,
        })
    });
    let points: Vec<Point> = points.collect();
    let finding = finding(scenario, lance, grid, &points)?;
    let shown = thinned(&points, MOST_ROWS);
    let mut parts = sweep_charts::all(scenario, grid, &points);
    if let [axis] = &grid.axes[..] {
        let rows: Vec<_> = shown
            .iter()
            .map(|point| (point.values[0], point.score.value(), point.score.span))
            .collect();
        parts.push(Part::Plot(plot([&axis.key, &format!("Score of {lance}")], &rows, 50.0)));
    }
    parts.push(Part::Cards(vec![table(lance, grid, &shown, points.len())]));
    Some(scenario.section(finding, parts))
}

fn finding(
    scenario: &Scenario,
    lance: &str,
    grid: &Sweep,
    points: &[Point],
) -> Option<Vec<String>> {
    let least_by = |key: fn(f64) -> f64| {
        points.iter().min_by(|a, b| key(a.score.span.value).total_cmp(&key(b.score.span.value)))
    };
    let (lowest, highest, evenest) = (
        least_by(|score| score)?,
        least_by(|score| -score)?,
        least_by(|score| (score - 50.0).abs())?,
    );
    let at = |point: &Point| {
        if point.values.len() == 1 {
            point.values[0].to_owned()
        } else {
            format!("({})", point.values.join(", "))
        }
    };
    let keys = listed(&grid.axes.iter().map(|axis| axis.key.clone()).collect::<Vec<_>>());
    if lowest.score.span.value == highest.score.span.value {
        return Some(vec![format!(
            "At every value of {keys} that was played, the score of {lance} is {}.",
            lowest.score.explained()
        )]);
    }
    let mut sentences = vec![format!(
        "Over {keys}, the score of {lance} runs from {} at {} to {} at {}.",
        lowest.score.explained(),
        at(lowest),
        highest.score.full(),
        at(highest)
    )];
    if lowest.score.span.high >= highest.score.span.low {
        sentences.push(
            "Those intervals overlap, so the gap may be luck; `compare` measures it more finely."
                .to_owned(),
        );
    } else if scenario.teams().len() == 2 {
        sentences.push(format!(
            "The fight is nearest to even at {}, with {}.",
            at(evenest),
            evenest.score.full()
        ));
    }
    Some(sentences)
}

fn table(lance: &str, grid: &Sweep, shown: &[&Point], of: usize) -> Card {
    let keys = grid.axes.iter().map(|axis| axis.key.clone());
    let measures = [format!("Score of {lance}"), "Rounds".to_owned()]
        .into_iter()
        .chain(MISHAPS.map(|mishap| mishap.title.to_owned()));
    let mut table = Table::new(keys.chain(measures));
    for point in shown {
        let whole = |metric: &str| {
            point
                .tally
                .whole()
                .and_then(|row| figure(row, metric))
                .map_or(Cell::EMPTY, Figure::brief_cell)
        };
        let values = point.values.iter().map(|&value| value.into());
        table.push(
            values
                .chain([point.score.into(), whole("rounds")])
                .chain(MISHAPS.map(|mishap| whole(mishap.mean))),
        );
    }
    let title = if shown.len() < of {
        format!("{} of the {} points", shown.len(), grouped(of as u64))
    } else {
        "Every point".to_owned()
    };
    let note = "Counts are per duel, for all lances together. sweep.csv has every point and lance, with 95 % intervals.";
    Card::new(title, [Block::Table(table), Block::Note(note.to_owned())])
}
