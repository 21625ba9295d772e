//! A whole pack: its classes, and the units that stand out.

mod reasons;

use lancesim_rules::{Named, UnitKind};
use lancesim_study::decimal::trimmed;
use lancesim_study::{Estimate, Estimates, RatedUnit, Setup, Survey};

pub(crate) use reasons::Reasons;

use super::metrics::{MISHAPS, Mishap, WHAT_BRACKETS_ARE, figure};
use super::ratings::{Rated, Ratings};
use super::{ScenarioResults, population};
use crate::document::{Block, Card, Index, Part, Section};
use crate::figure::{Figure, Scale};
use crate::words::{counted, grouped, listed, only_if};
use crate::{Cell, Table, row};

const MOST_OUTLIERS: usize = 10;
const MOST_PRONE: usize = 5;
const WHAT_A_RATING_IS: &str = "A rating is what a unit adds to its lance's score, in place of an average unit, with its mates and foes allowed for.";
const MARK: &str = " †";

struct Surveyed<'a> {
    setup: &'a Setup,
    survey: &'a Survey,
    reasons: Reasons<'a>,
}

pub(super) fn section(scenario: &ScenarioResults, survey: &Survey) -> Option<Section> {
    let (setup, tally) = (scenario.setup, &scenario.cases.first()?.1.tally);
    let surveyed = Surveyed { setup, survey, reasons: Reasons::new(survey, tally) };
    // Mechs, if there are any.
    let (&kind, trend) = survey.trends.iter().next()?;
    let rated = surveyed.by_trend(kind).into_iter().filter_map(|(unit, above_trend)| {
        Some(Rated {
            title: setup.title(&unit.name),
            tons: unit.tons,
            rating: unit.rating?,
            above_trend,
        })
    });
    let ratings = Ratings::new(rated.collect(), trend, Scale::Percent, "points of score");
    let points = |one: &Rated| Figure::difference(one.above_trend, Scale::Percent);
    let mut parts = Vec::new();
    let mut finding = vec![match &ratings.all[..] {
        [over, .., under] => {
            parts.push(Part::Charts(ratings.charts()));
            format!(
                "For their tonnage, the strongest of {} is {}, at {}, and the weakest is {}, at {}.",
                counted(ratings.all.len() as u64, kind.name()),
                over.title,
                points(over).explained(),
                under.title,
                points(under).value()
            )
        }
        _ => format!(
            "Too few duels were played to rate {}.",
            counted(survey.units.len() as u64, "unit")
        ),
    }];
    finding.extend(population::finding(tally));
    let left_out = listed(
        survey.left_out.iter().map(|(why, count)| format!("{} {why}", grouped(*count as u64))),
    );
    finding.push(
        WHAT_A_RATING_IS.to_owned()
            + &only_if(!left_out.is_empty(), format!(" Not rated: {left_out}.")),
    );

    let outliers = survey.trends.keys().flat_map(|&of| {
        surveyed.outliers(of).map(move |card| Card { is_detail: of != kind, ..card })
    });
    parts.extend(outliers.map(|card| Part::Cards(vec![card])));
    parts.extend(population::parts(setup, tally));
    parts.push(Part::Cards(MISHAPS.iter().filter_map(|it| surveyed.most_prone(it)).collect()));
    parts.push(Part::Index(surveyed.index()));
    Some(scenario.section(finding, parts))
}

impl<'a> Surveyed<'a> {
    /// The furthest above the trend first.
    fn by_trend(&self, kind: UnitKind) -> Vec<(&'a RatedUnit, Estimate)> {
        let units = self.survey.units.iter().filter(|unit| unit.kind == kind);
        let mut units =
            Vec::from_iter(units.filter_map(|it| Some((it, self.survey.above_trend(it)?))));
        units.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        units
    }

    fn names(&self, unit: &RatedUnit) -> [Cell; 2] {
        let name =
            self.setup.title(&unit.name).to_owned() + &only_if(!unit.unmodelled.is_empty(), MARK);
        [name.into(), Cell::from(unit.tons).shown_as(trimmed(unit.tons, 1))]
    }

    /// A card of units, each with a figure and a reason, and then what the marked ones carry.
    fn card(
        &self,
        title: String,
        column: &str,
        rows: Vec<(&RatedUnit, Figure, Option<String>)>,
    ) -> Option<Card> {
        let (mut table, mut marked) =
            (Table::new(["Unit", "Tons", column, "What the data shows"]), Vec::new());
        for (unit, figure, reason) in rows {
            table.push(self.names(unit).into_iter().chain(row![figure, reason]));
            marked.extend(unit.unmodelled.first().map(|note| {
                let more = only_if(
                    unit.unmodelled.len() > 1,
                    format!(", and {} more", unit.unmodelled.len() - 1),
                );
                Block::Note(format!(
                    "† Not modelled of {}: {note}{more}.",
                    self.setup.title(&unit.name)
                ))
            }));
        }
        (!table.is_empty())
            .then(|| Card::new(title, [Block::Table(table)].into_iter().chain(marked)))
    }

    fn outliers(&self, kind: UnitKind) -> impl Iterator<Item = Card> + use<> {
        let units = self.by_trend(kind);
        let most = MOST_OUTLIERS.min(units.len() / 2);
        let row = |&(unit, gap): &(&'a RatedUnit, Estimate)| {
            (unit, Figure::difference(gap, Scale::Percent), self.reasons.of_rating(unit))
        };
        let card = |which: &str, rows| {
            self.card(format!("{which} {kind}s for their tonnage"), "Above the trend", rows)
        };
        let cards = [
            card("Strongest", units.iter().take(most).map(row).collect()),
            card("Weakest", units.iter().rev().take(most).map(row).collect()),
        ];
        cards.into_iter().flatten()
    }

    fn most_prone(&self, Mishap { mean, title, .. }: &Mishap) -> Option<Card> {
        let units = self
            .survey
            .units
            .iter()
            .filter_map(|it| Some((it, figure(self.reasons.row(it)?, mean)?)));
        let mut units = Vec::from_iter(units.filter(|it| it.1.estimate.value > 0.0));
        units.sort_by(|a, b| b.1.estimate.value.total_cmp(&a.1.estimate.value));
        let rows = units
            .into_iter()
            .take(MOST_PRONE)
            .map(|(unit, figure)| (unit, figure, self.reasons.of_mishap(unit, mean)));
        self.card(format!("Most {}", title.to_lowercase()), "In a duel", rows.collect())
    }

    fn index(&self) -> Index {
        let columns = ["Unit", "Tons", "Kind", "Class", "Above the trend", "Rating"];
        let mut table = Table::new(columns.into_iter().chain(MISHAPS.map(|it| it.title)));
        for (unit, gap) in self.survey.trends.keys().flat_map(|&kind| self.by_trend(kind)) {
            let rating = unit
                .rating
                .map(|it| Cell::from(it.value).shown_as(format!("{:+.1}", 100.0 * it.value)));
            let figures = row![
                unit.kind.name(),
                unit.class.name(),
                Figure::difference(gap, Scale::Percent),
                rating
            ];
            let mishaps = MISHAPS.map(|it| {
                let mean = self.reasons.row(unit)?.estimate(it.mean)?.value;
                Some(Cell::from(mean).shown_as(format!("{mean:.2}")))
            });
            table.push(self.names(unit).into_iter().chain(figures).chain(mishaps.map(Cell::from)));
        }
        let note = format!(
            "Ratings are in points of score, and mishaps for each duel of the unit. † marks one that carries something that is not modelled. {WHAT_BRACKETS_ARE}"
        );
        Index { title: "Every unit".to_owned(), note, table, filters: &["Kind", "Class"] }
    }
}
