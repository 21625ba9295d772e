//! The results of each style of play beside the total, and whether a finding holds under both.

mod goals;
mod split;

use lancesim_rules::{Named, Style};
use lancesim_sim::tally::Tally;
use lancesim_study::{BASELINE, Results};

pub(super) use goals::on_goals;
pub(super) use split::{Split, warnings};

use super::metrics::{MISHAPS, WHAT_BRACKETS_ARE, figure};
use super::{ScenarioResults, distinct};
use crate::document::{Block, Card};
use crate::words::{as_label, grouped};
use crate::{Cell, Table};

pub(super) const BOTH: [Style; 2] = [Style::Veteran, Style::Game];
/// All duels, then each style's.
const COLUMNS: [Option<Style>; 3] = [None, Some(BOTH[0]), Some(BOTH[1])];

pub(super) const WHAT_STYLES_ARE: &str = "A veteran plays to win; game follows the game's own AI.";

pub(super) fn has_both(tally: &Tally) -> bool {
    tally.styles().len() == BOTH.len()
}

/// The style of every duel, if they all had the same.
fn sole_style<'a>(tallies: impl Iterator<Item = &'a Tally>) -> Option<Style> {
    let played = tallies.filter(|tally| tally.duels() > 0);
    let sole = played.map(|tally| Some(tally.styles().next()?.0).filter(|_| !has_both(tally)));
    if let [only] = distinct(sole)[..] { only } else { None }
}

pub(super) fn only_style(results: &Results) -> Option<Style> {
    sole_style(results.cases.iter().map(|case| &case.tally))
}

/// What a study says first where it cannot set the styles side by side. Nothing if no duel counted
/// for a style.
pub(super) fn unsplit<'a>(tallies: impl Iterator<Item = &'a Tally> + Clone) -> Option<String> {
    let varied = "The style of play is among the things that change, so the finding cannot be checked under each style.";
    match sole_style(tallies.clone()) {
        Some(style) => Some(format!(
            "Only the {style} style was played, so the finding may not hold under the other."
        )),
        None => {
            tallies.into_iter().any(|tally| tally.styles().len() > 0).then(|| varied.to_owned())
        }
    }
}

/// A row for each subject, with a column for all duels and one for each style.
pub(super) fn side_by_side(
    corner: &str,
    tally: &Tally,
    rows: impl IntoIterator<Item = (String, [Cell; 3])>,
) -> Table {
    let name = |style: Option<Style>| style.map_or("All".to_owned(), |it| as_label(it.name()));
    let mut table = Table::new([corner.to_owned()].into_iter().chain(COLUMNS.map(name)));
    let duels = each(|style| {
        tally.of_style(style).map(|it| Cell::from(it.duels()).shown_as(grouped(it.duels())))
    });
    for (subject, cells) in [("Duels".to_owned(), duels)].into_iter().chain(rows) {
        table.push([subject.into()].into_iter().chain(cells));
    }
    table
}

/// The cells of one row of [`side_by_side`].
pub(super) fn each<T: Into<Cell>>(of: impl Fn(Option<Style>) -> T) -> [Cell; 3] {
    COLUMNS.map(|style| of(style).into())
}

/// The score and the mishaps of one variant, if it played both styles.
pub(super) fn card(title: &str, scenario: &ScenarioResults, tally: &Tally) -> Option<Card> {
    let cells = |lance, metric| each(|style| figure(tally.of_style(style)?.row(lance)?, metric));
    let scores = scenario.scored().into_iter();
    let scores = scores.map(|lance| (format!("Score of {lance}"), cells(Some(lance), "score")));
    let mishaps = MISHAPS.iter().map(|mishap| (mishap.title.to_owned(), cells(None, mishap.mean)));
    let table = side_by_side("Per duel", tally, scores.chain(mishaps));
    let note = format!("{WHAT_STYLES_ARE} Counts are for all lances together. {WHAT_BRACKETS_ARE}");
    has_both(tally).then(|| Card::new(title, [Block::Table(table), Block::Note(note)]))
}

pub(super) fn baseline_card(scenario: &ScenarioResults) -> Option<Card> {
    let (_, case) = scenario.cases.iter().find(|(_, case)| case.variant == BASELINE)?;
    card("The baseline by style of play", scenario, &case.tally)
}

/// The same for several variants, each with its name and its first lance's score.
pub(super) fn brief_card<'a>(
    title: &str,
    corner: &str,
    variants: impl Iterator<Item = (String, &'a Tally)>,
) -> Option<Card> {
    let mut table =
        Table::new([corner, "Style", "Score"].into_iter().chain(MISHAPS.map(|it| it.title)));
    for (name, tally) in variants.filter(|(_, tally)| has_both(tally)) {
        for style in COLUMNS {
            let tally = tally.of_style(style)?;
            let count = |metric| Some(figure(tally.whole()?, metric)?.rounded(2));
            let score = figure(tally.lances().next()?, "score");
            let names = [name.as_str(), style.map_or("all", Named::name)].map(Cell::from);
            table.push(
                names
                    .into_iter()
                    .chain([score.into()])
                    .chain(MISHAPS.map(|it| count(it.mean).into())),
            );
        }
    }
    let note = format!(
        "{WHAT_STYLES_ARE} The score is the first lance's, and counts are per duel, for all lances together. styles.csv has the rest."
    );
    (!table.is_empty()).then(|| Card::new(title, [Block::Table(table), Block::Note(note)]))
}
