//! Who is strongest, and who is too strong or too weak for their tonnage.

use lancesim_study::decimal::trimmed;
use lancesim_study::{Estimate, Matrix, Rating, Results};

use super::metrics::WHAT_BRACKETS_ARE;
use super::{NOTHING_PLAYED, WHAT_A_TIMEOUT_IS, thinned};
use crate::chart::{
    Bars, Callout, Chart, Colour, Curve, Curves, GridAxis, HeatMap, Join, Row, Tile,
};
use crate::document::{Block, Card, Part, Section};
use crate::figure::{Figure, Scale};
use crate::words::{counted, only_if};
use crate::{Cell, Table, row};

/// On each side of the trend.
const NAMED: usize = 3;
const MOST_BARS: usize = 6;
/// Along one side of the win matrix.
const MOST_TILES: usize = 80;
const MOST_ROWS: usize = 100;
const MOST_DOTS: usize = 1500;

pub(super) fn section(results: &Results, matrix: &Matrix) -> Section {
    let heading = super::title(results);
    let mut by_trend: Vec<&Rating> = matrix.ratings.iter().collect();
    by_trend.sort_by(|a, b| b.above_trend.total_cmp(&a.above_trend));
    let ([best, ..], [over, .., under], [_, ..]) =
        (&matrix.ratings[..], &by_trend[..], &matrix.pairings[..])
    else {
        return Section { heading, finding: vec![NOTHING_PLAYED.to_owned()], parts: Vec::new() };
    };
    let (name, count, highest) = (&best.name, matrix.ratings.len(), rating(best).explained());
    let mut finding = vec![format!("{name} rates highest of {count}, at {highest}.")];
    let pairings = counted(matrix.pairings.len() as u64, "pairing");
    // A line through two points leaves neither of them off it.
    if over.above_trend >= 0.5 {
        let lead = format!(
            "For their tonnage, {} rates {} above the trend and {} rates {:.0} below it: the \
             furthest each way.",
            over.name,
            Figure::new(off(over), Scale::Plain).explained(),
            under.name,
            -under.above_trend
        );
        finding.insert(0, lead);
    }
    if matrix.timed_out > 0 {
        let some = matrix.timed_out;
        let sentence = format!("Most duels reached max_rounds in {some} of {pairings}.");
        // A few unarmed entrants in a large field leave the ratings of the rest standing.
        let place = if 10 * some >= matrix.pairings.len() { 0 } else { finding.len() };
        finding.insert(place, format!("{sentence} {WHAT_A_TIMEOUT_IS}"));
    }
    let sample = only_if(matrix.sampled, ", a sample of all that there are");
    finding.push(format!(
        "A lead of 400 is odds of 10 to 1. The ratings come from {pairings}{sample}."
    ));
    let parts = vec![
        Part::Charts(vec![against_tonnage(matrix, &by_trend), off_trend(&by_trend)]),
        Part::Charts(vec![wins(matrix)]),
        Part::Cards(vec![table(matrix)]),
    ];
    Section { heading, finding, parts }
}

fn rating(rating: &Rating) -> Figure {
    Figure::new(rating.rating, Scale::Plain)
}

/// How far a rating is above the trend, with the rating's own interval.
fn off(one: &Rating) -> Estimate {
    let Estimate { value, low, high } = one.rating;
    let trend = value - one.above_trend;
    Estimate { value: one.above_trend, low: low - trend, high: high - trend }
}

/// The furthest above the trend and the furthest below, at most `most` of each.
fn outliers<'a>(by_trend: &[&'a Rating], most: usize) -> Vec<&'a Rating> {
    let is_outer = |&(index, _): &(usize, &&Rating)| index < most || index + most >= by_trend.len();
    by_trend.iter().enumerate().filter(is_outer).map(|(_, &rating)| rating).collect()
}

fn against_tonnage(matrix: &Matrix, by_trend: &[&Rating]) -> Chart {
    const TREND_STEPS: u8 = 40;
    let tons = || matrix.ratings.iter().map(|rating| rating.tons);
    let (lightest, heaviest) = (tons().fold(f64::MAX, f64::min), tons().fold(f64::MIN, f64::max));
    let trend = (0..=TREND_STEPS)
        .map(|step| lightest + (heaviest - lightest) * f64::from(step) / f64::from(TREND_STEPS));
    let named = outliers(by_trend, NAMED);
    let dots = |colour, ratings: &[&Rating]| Curve {
        colour,
        join: Join::Apart,
        points: ratings.iter().map(|one| (one.tons, rating(one).estimate)).collect(),
    };
    let callout = |one: &&Rating| {
        let (name, is_above) = (one.name.clone(), one.above_trend > 0.0);
        Callout { x: one.tons, y: one.rating.value, name, is_above }
    };
    let curves = Curves {
        x_title: "tons".to_owned(),
        y_title: "rating".to_owned(),
        curves: vec![
            Curve {
                colour: Colour::Neutral,
                join: Join::Trend,
                points: trend.map(|tons| (tons, Estimate::exact(matrix.trend.at(tons)))).collect(),
            },
            dots(Colour::Series(0), &thinned(&matrix.ratings, MOST_DOTS)),
            dots(Colour::Series(1), &named),
        ],
        callouts: named.iter().map(callout).collect(),
        ..Curves::default()
    };
    let cut = only_if(
        matrix.ratings.len() > MOST_DOTS,
        format!(" {MOST_DOTS} evenly spaced ranks are drawn."),
    );
    let note = format!("The line is the trend. Those furthest from it are named.{cut}");
    Chart::new("ratings", "Rating against tonnage", note, curves.draw())
}

fn off_trend(by_trend: &[&Rating]) -> Chart {
    let bar = |one: &Rating| {
        let gap = Figure::difference(off(one), Scale::Plain);
        let label = format!("{}, {} t", one.name, trimmed(one.tons, 0));
        Row::Bar(gap.bar(label, Colour::Series(usize::from(one.above_trend < 0.0))))
    };
    let rows = outliers(by_trend, MOST_BARS).into_iter().map(bar).collect();
    let bars = Bars { rows, unit: "rating above the trend".to_owned(), base: 0.0, as_dots: false };
    let note = "With each rating's 95 % interval.";
    Chart::new("above-trend", "Strongest and weakest for their tonnage", note, bars.draw())
}

fn wins(matrix: &Matrix) -> Chart {
    let ranks: Vec<usize> = (0..matrix.ratings.len()).collect();
    let shown = thinned(&ranks, MOST_TILES);
    let mut tiles = Vec::new();
    for pairing in &matrix.pairings {
        let Estimate { value, low, high } = pairing.score;
        let reversed = Estimate { value: 1.0 - value, low: 1.0 - high, high: 1.0 - low };
        for (a, b, score) in
            [(pairing.a, pairing.b, pairing.score), (pairing.b, pairing.a, reversed)]
        {
            if let (Ok(row), Ok(column)) = (shown.binary_search(&&a), shown.binary_search(&&b)) {
                let score = Figure::new(score, Scale::Percent);
                let [a, b] = [a, b].map(|rank| &matrix.ratings[rank].name);
                let tip = format!("{a} against {b}: {}", score.full());
                tiles.push(Tile { row, column, value: score.estimate.value, tip });
            }
        }
    }
    let names = |name: &dyn Fn(usize) -> String| shown.iter().map(|&&rank| name(rank)).collect();
    let map = HeatMap {
        rows: GridAxis {
            title: "by rank".to_owned(),
            names: names(&|rank| format!("{}. {}", rank + 1, matrix.ratings[rank].name)),
        },
        columns: GridAxis {
            title: "rank of the opponent".to_owned(),
            names: names(&|rank| (rank + 1).to_string()),
        },
        tiles,
        middle: 50.0,
        unit: "score of the row, %".to_owned(),
    };
    let blank = if matrix.sampled { " A blank is even, or was not played." } else { "" };
    let cut = only_if(
        shown.len() < ranks.len(),
        format!(" {} evenly spaced ranks are drawn.", shown.len()),
    );
    let note = format!("The row wins where it is blue, and loses where it is orange.{blank}{cut}");
    Chart::new("win-matrix", "Who beats whom", note, map.draw())
}

fn table(matrix: &Matrix) -> Card {
    let mut table = Table::new(["Rank", "Name", "Tons", "Rating", "Above trend"]);
    for (rank, one) in (1_usize..).zip(&matrix.ratings).take(MOST_ROWS) {
        let tons = Cell::from(one.tons).shown_as(trimmed(one.tons, 1));
        let gap =
            Cell::from(one.above_trend).shown_as(format!("{:+}", one.above_trend.round() as i64));
        table.push(row![rank, &one.name, tons, rating(one), gap]);
    }
    let rest = only_if(
        matrix.ratings.len() > MOST_ROWS,
        format!(" ratings.csv has all {}.", matrix.ratings.len()),
    );
    Card::new("Ratings", [Block::Table(table), Block::Note(format!("{WHAT_BRACKETS_ARE}{rest}"))])
}
