//! The charts of a sweep: curves for one key, heat maps for more.

use std::collections::HashSet;

use lancesim_sim::ALL_MECHS;
use lancesim_sim::tally::Tally;
use lancesim_study::{Axis, Sweep, bout_of};

use super::metric_words::{in_words, is_of_population, of_lance};
use super::metrics::{self, MISHAPS, Mishap, figure, slug};
use super::sweep::Point;
use super::{ScenarioResults, thinned};
use crate::chart::{Bars, Chart, Colour, Curve, Curves, GridAxis, HeatMap, Join, Row, Tile};
use crate::document::Part;
use crate::figure::{Figure, Scale};
use crate::words::{as_label, only_if};

const MOST_ON_A_CURVE: usize = 400;
const MOST_BARS: usize = 40;
/// Along one side of a heat map.
const MOST_TILES: usize = 30;
const MOST_SLICES: usize = 6;
const MOST_EXTRAS: usize = 6;

/// What one chart shows.
struct Plotted {
    name: String,
    title: String,
    metric: String,
    unit: String,
    /// Each a lance with its colour, or else the whole duel.
    series: Vec<(Colour, Option<String>)>,
}

impl Plotted {
    fn of(&self, tally: &Tally, lance: Option<&str>) -> Option<Figure> {
        figure(lance.map_or(tally.whole(), |lance| tally.lance(lance))?, &self.metric)
    }
}

pub(super) fn all(scenario: &ScenarioResults, grid: &Sweep, points: &[Point]) -> Vec<Part> {
    // A key with one value has nothing to show.
    let mut varied: Vec<usize> =
        (0..grid.axes.len()).filter(|&axis| grid.axes[axis].values.len() > 1).collect();
    varied.extend(varied.is_empty().then_some(0));
    let is_map = varied.len() > 1;
    let teams = scenario.teams();
    let lances = scenario.setup.lances.iter().enumerate();
    let lances = lances.map(|(index, lance)| (Colour::Series(index), Some(lance.name.clone())));
    let whole = vec![(Colour::Neutral, None)];
    let lances = if is_map { whole.clone() } else { lances.collect() };
    let measure = |metric: &str, title: &str, unit: &str, series| Plotted {
        name: slug(metric),
        title: title.to_owned(),
        metric: metric.to_owned(),
        unit: unit.to_owned(),
        series,
    };

    let scored = &teams[..if is_map || teams.len() == 2 { 1 } else { teams.len() }];
    let title =
        if let [team] = scored { format!("Score of {}", team.lance) } else { "Scores".to_owned() };
    let scored =
        scored.iter().map(|team| (Colour::Series(team.index), Some(team.lance.to_owned())));
    let mut outcomes = vec![
        measure("score", &title, "score, %", scored.collect()),
        measure("rounds", "Length of duels", "rounds", whole),
    ];
    // One chart is for each lance or for all together, and its axis says which.
    let mishap = |Mishap { mean, title, .. }: &Mishap| {
        measure(mean, title, &(only_if(!is_map, "a lance's ") + &in_words(mean)), lances.clone())
    };
    let mut mishaps = Vec::from_iter(MISHAPS.iter().map(mishap));
    if scenario.setup.population.is_some() {
        let of_mechs = |it: Plotted| {
            let metric = format!("{ALL_MECHS}.{}", it.metric);
            Plotted { unit: in_words(&metric), metric, series: vec![(Colour::Neutral, None)], ..it }
        };
        mishaps = mishaps.into_iter().map(of_mechs).collect();
        outcomes.remove(0);
    }
    // A varied key can add a power or an objective, so any point may have metrics of its own.
    let extras = || {
        let (all, mut seen) =
            (points.iter().flat_map(|point| metrics::extras(point.tally)), HashSet::new());
        let all = all.filter(|it| bout_of(it.1.name()).is_some() || !is_of_population(it.1.name()));
        all.filter(move |(row, metric, _)| seen.insert((row.lance(), metric.name())))
    };
    let count = extras().count();
    let omission = (count > MOST_EXTRAS).then(|| {
        Part::Omission(format!(
            "Only the first {MOST_EXTRAS} of the {count} metrics of encounters and powers are drawn; metrics.csv has them all."
        ))
    });
    let extras = (1..).zip(extras().take(MOST_EXTRAS)).map(|(number, (row, metric, _))| {
        let unit = match Scale::of(metric) {
            _ if bout_of(metric.name()).is_some() => "score of the lighter, %",
            Scale::Percent => "% of duels",
            Scale::Plain => "mean",
        };
        let title = as_label(&of_lance(row.lance(), metric.name()));
        let series = vec![(Colour::Neutral, row.lance().map(str::to_owned))];
        Plotted { name: format!("extra-{number}"), ..measure(metric.name(), &title, unit, series) }
    });

    let charts = |measures: Vec<Plotted>| {
        let charts = measures.iter().flat_map(|measure| match varied[..] {
            [rows, columns, ..] => heat_maps(measure, grid, [rows, columns], points),
            _ => vec![along_one_key(measure, &grid.axes[varied[0]].key, varied[0], points)],
        });
        Part::Charts(charts.collect())
    };
    let parts = [outcomes, mishaps, extras.collect()].map(charts);
    parts.into_iter().chain(omission).collect()
}

fn along_one_key(measure: &Plotted, key: &str, axis: usize, points: &[Point]) -> Chart {
    let numbered = points.iter().map(|point| {
        Some((point.values[axis].parse().ok().filter(|x: &f64| x.is_finite())?, point))
    });
    let is_score = measure.metric.ends_with("score");
    let Some(mut numbered) = numbered.collect::<Option<Vec<(f64, &Point)>>>() else {
        let mut rows = Vec::new();
        for (colour, lance) in &measure.series {
            rows.extend(lance.clone().filter(|_| measure.series.len() > 1).map(Row::Heading));
            let bar = |point: &Point| {
                Some(Row::Bar(
                    measure.of(point.tally, lance.as_deref())?.bar(point.values[axis], *colour),
                ))
            };
            rows.extend(thinned(points, MOST_BARS).into_iter().filter_map(bar));
        }
        let base = if is_score { 50.0 } else { 0.0 };
        let bars = Bars { rows, unit: measure.unit.clone(), base, as_dots: true };
        let note = format!("By {key}, with 95 % intervals.{}", left_out(points.len() > MOST_BARS));
        return Chart::new(&measure.name, &measure.title, note, bars.draw());
    };
    numbered.sort_by(|a, b| a.0.total_cmp(&b.0));
    let curve = |(colour, lance): &(Colour, Option<String>)| {
        let place = |&(x, point): &(f64, &Point)| {
            Some((x, measure.of(point.tally, lance.as_deref())?.estimate))
        };
        Curve {
            colour: *colour,
            join: Join::Line,
            points: thinned(&numbered, MOST_ON_A_CURVE).into_iter().filter_map(place).collect(),
        }
    };
    let even = (is_score && measure.series.len() == 1).then(|| (50.0, "even".to_owned()));
    let curves = Curves {
        x_title: key.to_owned(),
        y_title: measure.unit.clone(),
        curves: measure.series.iter().map(curve).collect(),
        y_covers: if is_score { Vec::new() } else { vec![0.0] },
        guides: Vec::from_iter(even),
        ..Curves::default()
    };
    let note = format!("Bands are 95 % intervals.{}", left_out(points.len() > MOST_ON_A_CURVE));
    let legend = measure.series.iter().filter(|_| measure.series.len() > 1);
    let legend = legend.filter_map(|(colour, lance)| Some((*colour, lance.clone()?)));
    Chart::new(&measure.name, &measure.title, note, curves.draw()).with_legend(legend.collect())
}

fn left_out(is_thinned: bool) -> &'static str {
    if is_thinned { " Only some values are drawn; sweep.csv has them all." } else { "" }
}

/// A map over two keys. Further keys slice the score into several maps, and hold still for the rest.
fn heat_maps(measure: &Plotted, grid: &Sweep, sides: [usize; 2], points: &[Point]) -> Vec<Chart> {
    let others: Vec<usize> = (0..grid.axes.len()).filter(|axis| !sides.contains(axis)).collect();
    let is_score = measure.metric.ends_with("score");
    let slices: usize = others.iter().map(|&axis| grid.axes[axis].values.len()).product();
    // The last key changes fastest, and the keys before the sides have one value each.
    let slice_numbers: Vec<usize> = (0..slices).collect();
    let drawn = thinned(&slice_numbers, if is_score { MOST_SLICES } else { 1 });
    let [rows, columns] = sides.map(|axis| &grid.axes[axis]);
    let [row_values, column_values] = [rows, columns].map(|axis| thinned(&axis.values, MOST_TILES));
    let strip = |axis: &Axis, values: &[&String]| GridAxis {
        title: axis.key.clone(),
        names: values.iter().map(|&value| value.clone()).collect(),
    };
    let is_thinned =
        rows.values.len().max(columns.values.len()) > MOST_TILES || drawn.len() < slices;

    let chart = |&slice: &usize| {
        let tile = |point: &Point| {
            let [row, column] = sides.map(|axis| point.values[axis]);
            let figure = measure.of(point.tally, measure.series.first()?.1.as_deref())?;
            let tip = format!("{row}, {column}: {}", figure.full());
            let row = row_values.iter().position(|value| *value == row)?;
            let column = column_values.iter().position(|value| *value == column)?;
            Some(Tile { row, column, value: figure.estimate.value, tip })
        };
        let tiles: Vec<Tile> =
            points.iter().filter(|point| point.index % slices == slice).filter_map(tile).collect();
        let middle =
            if is_score { 50.0 } else { tiles.iter().map(|tile| tile.value).reduce(f64::min)? };
        let held = grid.values(slice);
        let held: String = others
            .iter()
            .map(|&axis| format!(" With {} = {}.", grid.axes[axis].key, held[axis]))
            .collect();
        let meaning = if is_score {
            "Scores above 50 % are blue, and those below are orange."
        } else {
            "A stronger tint is more."
        };
        let map = HeatMap {
            rows: strip(rows, &row_values),
            columns: strip(columns, &column_values),
            tiles,
            middle,
            unit: measure.unit.clone(),
        };
        let name = measure.name.clone() + &only_if(slice > 0, format!("-{}", slice + 1));
        let note = format!("{meaning}{held}{}", left_out(is_thinned));
        Some(Chart::new(&name, &measure.title, note, map.draw()))
    };
    drawn.iter().copied().filter_map(chart).collect()
}
