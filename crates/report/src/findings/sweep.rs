//! How the results move over a grid of settings.

use lancesim_rules::{Bout, Named, Style};
use lancesim_sim::ALL_MECHS;
use lancesim_sim::tally::Tally;
use lancesim_study::{Axis, Case, Sweep, mostly_timed_out};

use super::metric_words::of_lance;
use super::metrics::{MISHAPS, figure};
use super::population::bout_metric;
use super::styles::{self, BOTH, Split};
use super::{ScenarioResults, WHY_NOTHING_DIFFERS, sweep_charts, thinned};
use crate::document::{Block, Card, Part, Section};
use crate::figure::Figure;
use crate::plot::plot;
use crate::words::{as_label, grouped, listed, only_if};
use crate::{Cell, Table};

/// Of a table or the terminal's plot.
const MOST_ROWS: usize = 40;
/// Each takes three rows.
const MOST_POINTS_BY_STYLE: usize = 7;

/// One point of the grid that has duels.
pub(super) struct Point<'a> {
    /// Its place among the scenario's points.
    pub index: usize,
    pub values: Vec<&'a str>,
    pub tally: &'a Tally,
}

/// One metric at every point, with the points where it is least and greatest.
struct Response<'a> {
    /// What the metric is called in a sentence.
    subject: String,
    /// None for the whole duel.
    lance: Option<&'a str>,
    metric: &'a str,
    figures: Vec<(&'a Point<'a>, Figure)>,
    lowest: (&'a Point<'a>, Figure),
    highest: (&'a Point<'a>, Figure),
}

impl<'a> Response<'a> {
    /// Over the duels of one style, or over all.
    fn new(
        points: &'a [Point],
        lance: Option<&'a str>,
        metric: &'a str,
        style: Option<Style>,
    ) -> Option<Self> {
        let subject = match of_lance(lance, metric) {
            score if metric.ends_with("score") => score,
            count => format!("the number of {count}"),
        };
        let of = |point: &Point| figure(point.tally.of_style(style)?.row(lance)?, metric);
        let figures: Vec<_> = points.iter().filter_map(|point| Some((point, of(point)?))).collect();
        let value = |index: usize| figures[index].1.estimate.value;
        let first_by = |sign: f64| {
            let first =
                (0..figures.len()).min_by(|&a, &b| (sign * value(a)).total_cmp(&(sign * value(b))));
            Some(figures[first?])
        };
        Some(Self {
            subject,
            lance,
            metric,
            lowest: first_by(1.0)?,
            highest: first_by(-1.0)?,
            figures,
        })
    }

    /// The gap between its extremes, over the reach of their intervals into it. Above 1 they do not meet.
    fn clearness(&self) -> f64 {
        let (low, high) = (self.lowest.1.estimate, self.highest.1.estimate);
        (high.value - low.value)
            / (low.high - low.value + high.value - high.low).max(f64::MIN_POSITIVE)
    }

    fn in_words(&self) -> String {
        let (Self { subject, .. }, (start, low), (end, high)) = (self, self.lowest, self.highest);
        if low.estimate.value == high.estimate.value {
            return format!("{subject} stays at {}", low.explained());
        }
        let (low, start, high, end) = (low.explained(), start.name(), high.full(), end.name());
        format!("{subject} runs from {low} at {start} to {high} at {end}")
    }

    /// The way from its lowest point to its highest, under each style.
    fn split(&self) -> Option<Split> {
        let (start, end) = (self.lowest.0, self.highest.0);
        let ends = |style| {
            let at = |point: &Point| {
                figure(point.tally.of_style(Some(style))?.row(self.lance)?, self.metric)
            };
            Some([at(start)?, at(end)?])
        };
        let [first, second] = BOTH.map(ends);
        let subject = format!("{} from {} to {}", self.subject, start.name(), end.name());
        Some(Split::between(subject, [first?, second?]))
    }

    fn plot(&self, key: &str, even: Option<f64>) -> Part {
        let rows = thinned(&self.figures, MOST_ROWS).into_iter();
        let rows = rows.map(|(point, figure)| (point.values[0], figure.value(), figure.estimate));
        let metric = self.subject.trim_start_matches("the ").trim_start_matches("number of ");
        Part::Plot(plot([key, metric], &rows.collect::<Vec<_>>(), even))
    }
}

impl Point<'_> {
    fn name(&self) -> String {
        match self.values[..] {
            [only] => only.to_owned(),
            _ => format!("({})", self.values.join(", ")),
        }
    }
}

pub(super) fn section<'a>(scenario: &ScenarioResults<'a>, grid: &'a Sweep) -> Option<Section> {
    let lance = &scenario.setup.lances.first()?.name;
    let point = |&(index, case): &(usize, &'a Case)| Point {
        index: index % grid.points(),
        values: grid.values(index),
        tally: &case.tally,
    };
    let points: Vec<Point> = scenario.cases.iter().map(point).collect();
    // A population's lances are alike, so its scores are those of its bouts, and its counts are per mech.
    let is_population = scenario.setup.population.is_some();
    let bouts = Vec::from_iter(Bout::ALL.iter().map(|&bout| bout_metric(bout)));
    let mut scores =
        Vec::from_iter(bouts.iter().filter_map(|it| Response::new(&points, None, it, None)));
    scores.extend(Response::new(&points, Some(lance), "score", None).filter(|_| !is_population));
    let score = scores.iter().max_by(|a, b| a.clearness().total_cmp(&b.clearness()));
    let counts = MISHAPS.map(|it| only_if(is_population, format!("{ALL_MECHS}.")) + it.mean);
    let mishaps = counts.iter().filter_map(|it| Response::new(&points, None, it, None));
    let mishap = mishaps
        .max_by(|a, b| a.clearness().total_cmp(&b.clearness()))
        .filter(|mishap| mishap.clearness() > 1.0 || score.is_none());
    // The score leads, unless only a mishap clearly moves.
    let clear_score = score.filter(|score| score.clearness() > 1.0 || mishap.is_none());
    let leading = match clear_score {
        Some(score) => (score, mishap.as_ref()),
        None => (mishap.as_ref()?, score),
    };

    let mut parts = sweep_charts::all(scenario, grid, &points);
    if let [Axis { key, .. }] = &grid.axes[..] {
        parts.extend(clear_score.map(|score| score.plot(key, Some(50.0))));
        let clearer =
            mishap.iter().filter(|it| score.is_none_or(|score| it.clearness() > score.clearness()));
        parts.extend(clearer.map(|mishap| mishap.plot(key, None)));
    }
    parts.push(Part::Cards(vec![table(
        (&scores, &counts),
        grid,
        &thinned(&points, MOST_ROWS),
        points.len(),
    )]));
    let shown = thinned(&points, MOST_POINTS_BY_STYLE);
    let some = only_if(shown.len() < points.len(), format!(", at {} of the points", shown.len()));
    let shown = shown.into_iter().map(|point| (point.name(), point.tally));
    let by_style = styles::brief_card(&format!("By style of play{some}"), "Point", shown);
    parts.extend(by_style.filter(|_| !is_population).map(|card| Part::Cards(vec![card])));
    Some(scenario.section(finding(scenario, grid, &points, score, leading), parts))
}

fn finding(
    scenario: &ScenarioResults,
    grid: &Sweep,
    points: &[Point],
    score: Option<&Response>,
    (first, second): (&Response, Option<&Response>),
) -> Vec<String> {
    let keys = listed(grid.axes.iter().map(|axis| &axis.key));
    let tallies = || first.figures.iter().map(|(point, _)| point.tally);
    if tallies().count() > 1 && tallies().zip(tallies().skip(1)).all(|(a, b)| a == b) {
        return vec![format!(
            "Nothing was measured. Every value of {keys} gave the very same figures: {WHY_NOTHING_DIFFERS}."
        )];
    }
    let mut sentences = on_the_styles(points, score, first);
    sentences.push(format!("Over {keys}, {}.", first.in_words()));
    sentences.extend(second.map(|second| format!("Meanwhile {}.", second.in_words())));
    let Some(score) = score else { return sentences };
    let gap = |figure: &Figure| (figure.estimate.value - 50.0).abs();
    let decided = score.figures.iter().filter(|(point, _)| mostly_timed_out(point.tally).is_none());
    let evenest = decided.min_by(|a, b| gap(&a.1).total_cmp(&gap(&b.1)));
    if score.clearness() > 1.0 {
        let evenest = evenest.filter(|_| scenario.teams().len() == 2);
        sentences.extend(evenest.map(|(point, score)| {
            format!("The fight is nearest to even at {}, with {}.", point.name(), score.full())
        }));
    } else if score.clearness() > 0.0 {
        sentences.push("The scores' intervals overlap, so their gap may be luck; compare measures it more finely.".to_owned());
    }
    sentences
}

/// Every disagreement in sign, then how the leading response fares under each style.
fn on_the_styles(points: &[Point], score: Option<&Response>, lead: &Response) -> Vec<String> {
    // Opposite trends cancel in the total, so each style's own extremes are tried too.
    let opposed = |(lance, metric)| {
        let extremes = [None].into_iter().chain(BOTH.map(Some));
        extremes
            .filter_map(|style| Response::new(points, lance, metric, style)?.split())
            .find(Split::disagrees)
    };
    let measures = score
        .map(|it| (it.lance, it.metric))
        .into_iter()
        .chain(MISHAPS.map(|mishap| (None, mishap.mean)));
    let mut sentences = styles::warnings(&measures.filter_map(opposed).collect::<Vec<_>>());
    match lead.split() {
        _ if lead.clearness() == 0.0 || opposed((lead.lance, lead.metric)).is_some() => {}
        Some(split) => sentences.push(split.in_words(lead.clearness() > 1.0)),
        None => sentences.extend(styles::unsplit(points.iter().map(|point| point.tally))),
    }
    sentences
}

fn table(
    (scores, counts): (&[Response], &[String; 3]),
    grid: &Sweep,
    shown: &[&Point],
    of: usize,
) -> Card {
    let keys = grid.axes.iter().map(|axis| axis.key.clone());
    let measures = scores.iter().map(|score| as_label(&score.subject)).chain(["Rounds".to_owned()]);
    let mut table = Table::new(keys.chain(measures).chain(MISHAPS.map(|it| it.title.to_owned())));
    for point in shown {
        let score = |it: &Response| {
            let score = figure(point.tally.row(it.lance)?, it.metric)?;
            // Six intervals would not fit on a line.
            Some(if scores.len() > 1 { score.rounded(1) } else { score.into() })
        };
        let whole = |metric: &str| Some(figure(point.tally.whole()?, metric)?.rounded(2));
        let counts = ["rounds"].into_iter().chain(counts.iter().map(String::as_str)).map(whole);
        let values = point.values.iter().map(|&value| value.into());
        table.push(values.chain(scores.iter().map(score).chain(counts).map(Cell::from)));
    }
    let title = if shown.len() < of {
        format!("{} of the {} points", shown.len(), grouped(of as u64))
    } else {
        "Every point".to_owned()
    };
    let note = match counts[0].starts_with(ALL_MECHS) {
        true => {
            "Mishaps are for each mech in a duel. metrics.csv has every point by class, difficulty and biome, with 95 % intervals."
        }
        false => {
            "Counts are per duel, for all lances together. sweep.csv has every point and lance, with 95 % intervals."
        }
    };
    Card::new(title, [Block::Table(table), Block::Note(note.to_owned())])
}
