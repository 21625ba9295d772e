//! Who is strongest, and who is too strong or too weak for their tonnage.

use lancesim_study::decimal::trimmed;
use lancesim_study::{Estimate, Matrix, Pairing, Rating, Results};

use super::metrics::WHAT_BRACKETS_ARE;
use super::ratings::{Rated, Ratings};
use super::{NOTHING_PLAYED, WHAT_A_TIMEOUT_IS, thinned};
use crate::chart::{Chart, GridAxis, HeatMap, Tile};
use crate::document::{Block, Card, Index, Part, Section};
use crate::figure::{Figure, Scale};
use crate::words::{counted, grouped, only_if};
use crate::{Cell, Table, row};

/// Along one side of the win matrix.
const MOST_TILES: usize = 80;
/// Of the ratings in the terminal and the summary. The page has them all.
const MOST_ROWS: usize = 30;
const MOST_PAIRINGS_LISTED: usize = 20_000;

pub(super) fn section(results: &Results, matrix: &Matrix) -> Section {
    let heading = super::title(results);
    let ratings = Ratings::new(
        matrix.ratings.iter().map(rated).collect(),
        &matrix.trend,
        Scale::Plain,
        "rating",
    );
    let ([best, ..], [over, .., under], [_, ..]) =
        (&matrix.ratings[..], &ratings.all[..], &matrix.pairings[..])
    else {
        return Section { heading, finding: vec![NOTHING_PLAYED.to_owned()], parts: Vec::new() };
    };
    let (name, count, highest) = (title(best), matrix.ratings.len(), rating(best).explained());
    let mut finding = vec![format!("{name} rates highest of {count}, at {highest}.")];
    let pairings = counted(matrix.pairings.len() as u64, "pairing");
    // A line through two points leaves neither of them off it.
    if over.above_trend.value >= 0.5 {
        let lead = format!(
            "For their tonnage, {} rates {} above the trend and {} rates {:.0} below it: the \
             furthest each way.",
            over.title,
            Figure::new(over.above_trend, Scale::Plain).explained(),
            under.title,
            -under.above_trend.value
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
    let fights = match best.title {
        Some(_) => {
            " Every fight is one against one, which says little of a unit's worth in a lance."
        }
        None => "",
    };
    finding.push(format!(
        "A lead of 400 is odds of 10 to 1. The ratings come from {pairings}{sample}.{fights}"
    ));
    let is_long = matrix.ratings.len() > MOST_ROWS;
    let note = only_if(is_long, format!(" report.html and ratings.csv have all {count}."));
    let first =
        [Block::Table(table(matrix, MOST_ROWS)), Block::Note(format!("{WHAT_BRACKETS_ARE}{note}"))];
    let mut parts = vec![
        Part::Charts(ratings.charts()),
        Part::Charts(vec![wins(matrix)]),
        Part::Cards(vec![Card::new(if is_long { "Highest ratings" } else { "Ratings" }, first)]),
    ];
    parts.extend(is_long.then(|| {
        let (title, note) = ("Every rating".to_owned(), WHAT_BRACKETS_ARE.to_owned());
        Part::Index(Index { title, note, table: table(matrix, usize::MAX), filters: &[] })
    }));
    parts.push(Part::Index(every_pairing(matrix)));
    Section { heading, finding, parts }
}

fn title(one: &Rating) -> &str {
    one.title.as_ref().unwrap_or(&one.name)
}

fn rating(rating: &Rating) -> Figure {
    Figure::new(rating.rating, Scale::Plain)
}

fn rated(one: &Rating) -> Rated<'_> {
    let above_trend = one.rating.less(one.rating.value - one.above_trend);
    Rated { title: title(one), tons: one.tons, rating: one.rating, above_trend }
}

fn drawn(pairing: &Pairing) -> Option<f64> {
    Some(pairing.draws? as f64 / pairing.duels as f64)
}

fn every_pairing(matrix: &Matrix) -> Index {
    let mut table = Table::new(["Entrant", "Opponent", "Score", "Won", "Drawn", "Lost"]);
    let name = |index: usize| matrix.ratings.get(index).map(title);
    for pairing in matrix.pairings.iter().take(MOST_PAIRINGS_LISTED) {
        let (score, drawn) = (pairing.score.value, drawn(pairing));
        let shares =
            [drawn.map(|it| score - it / 2.0), drawn, drawn.map(|it| 1.0 - score - it / 2.0)];
        let share = |it: f64| Cell::from(it).shown_as(format!("{:.1} %", 100.0 * it.abs()));
        let names =
            row![name(pairing.a), name(pairing.b), Figure::new(pairing.score, Scale::Percent)];
        table.push(names.into_iter().chain(shares.map(|it| it.map(share).into())));
    }
    let cut = only_if(
        matrix.pairings.len() > MOST_PAIRINGS_LISTED,
        format!(
            " These are the first {}; matrix.csv has all.",
            grouped(MOST_PAIRINGS_LISTED as u64)
        ),
    );
    let note = format!(
        "Each is listed once, as the entrant saw it. Search for one name or for two. {WHAT_BRACKETS_ARE}{cut}"
    );
    Index { title: "Every pairing".to_owned(), note, table, filters: &[] }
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
                let [a, b] = [a, b].map(|rank| title(&matrix.ratings[rank]));
                let draws =
                    drawn(pairing).map(|it| format!(", {} drawn", Scale::Percent.exact(it)));
                let tip = format!("{a} against {b}: {}{}", score.full(), draws.unwrap_or_default());
                tiles.push(Tile { row, column, value: score.estimate.value, tip });
            }
        }
    }
    let names = |name: &dyn Fn(usize) -> String| shown.iter().map(|&&rank| name(rank)).collect();
    let map = HeatMap {
        rows: GridAxis {
            title: "by rank".to_owned(),
            // A whole title would be cut short, just before its variant.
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

fn table(matrix: &Matrix, most: usize) -> Table {
    let mut table = Table::new(["Rank", "Name", "Tons", "Rating", "Above trend"]);
    for (rank, one) in (1_usize..).zip(&matrix.ratings).take(most) {
        let tons = Cell::from(one.tons).shown_as(trimmed(one.tons, 1));
        let gap =
            Cell::from(one.above_trend).shown_as(format!("{:+}", one.above_trend.round() as i64));
        table.push(row![rank, title(one), tons, rating(one), gap]);
    }
    table
}
