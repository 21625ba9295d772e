//! A population's figures by class, difficulty and biome, whether values or differences.

use lancesim_rules::{Biome, Bout, Named, WeightClass};
use lancesim_sim::tally::Tally;
use lancesim_sim::{ALL_MECHS, difficulty_group};
use lancesim_study::{Contrast, Setup};

use crate::chart::{Bar, Bars, Chart, Colour, Row};
use crate::document::{Block, Card};
use crate::figure::{Figure, Scale};
use crate::findings::metric_words::{bout_in_words, in_words};
use crate::findings::metrics::{MISHAPS, Mishap, WHAT_BRACKETS_ARE, figure, slug};
use crate::findings::styles::{BOTH, WHAT_STYLES_ARE};
use crate::words::as_label;
use crate::{Cell, Table};

const WHAT_A_BOUT_IS: &str = "Three mechs of the heavier class meet as many of the lighter as weigh the same, with equal pilots. 50 % is even.";

/// What the figures are of.
#[derive(Clone, Copy)]
pub(in crate::findings) enum Of<'a> {
    Tally(&'a Tally),
    Contrast(&'a Contrast),
}

pub(in crate::findings) fn bout_metric(bout: Bout) -> String {
    format!("{bout}.score")
}

fn scale_of(metric: &str) -> Scale {
    if metric.ends_with(".score") { Scale::Percent } else { Scale::Plain }
}

/// Each group's name in results, and on a page.
type Groups = Vec<(String, String)>;

fn named<T: Named>() -> Groups {
    T::ALL.iter().map(|it| (it.name().to_owned(), as_label(it.name()))).collect()
}

impl Of<'_> {
    pub(in crate::findings) fn figure(self, metric: &str) -> Option<Figure> {
        match self {
            Self::Tally(tally) => figure(tally.whole()?, metric),
            Self::Contrast(it) => {
                Some(Figure::difference(it.difference(None, metric)?.difference, scale_of(metric)))
            }
        }
    }

    /// Each bout that was fought, with the lighter class's score.
    pub(in crate::findings) fn bouts(self) -> Vec<(Bout, Figure)> {
        Bout::ALL.iter().filter_map(|&it| Some((it, self.figure(&bout_metric(it))?))).collect()
    }

    fn titled(self, title: &str) -> String {
        match self {
            Self::Tally(_) => as_label(title),
            Self::Contrast(contrast) => format!("Change {title}, with “{}”", contrast.variant),
        }
    }

    /// Class against class, then by class, by difficulty and by biome.
    pub(in crate::findings) fn cards(self, setup: &Setup) -> Vec<Card> {
        let levels = setup.population.iter().flatten();
        let levels = levels.map(|&level| (difficulty_group(level), level.to_string()));
        let mut classes = named::<WeightClass>();
        classes.push((ALL_MECHS.to_owned(), "All mechs".to_owned()));
        let by_biome = self.by("biome", named::<Biome>());
        let cards = [
            self.bouts_card(),
            self.by("weight class", classes),
            self.by("difficulty", levels.collect()),
            by_biome.map(|card| Card { is_detail: matches!(self, Self::Contrast(_)), ..card }),
        ];
        cards.into_iter().flatten().collect()
    }

    fn bouts_card(self) -> Option<Card> {
        let (title, mut table) = match self {
            Self::Tally(_) => ("class against class", Table::new(["At equal tonnage", "Score"])),
            Self::Contrast(_) => (
                "in class against class",
                Table::new(["At equal tonnage", "Before", "Change", "Measurable"]),
            ),
        };
        for (bout, score) in self.bouts() {
            let mut cells = vec![as_label(&bout_in_words(bout)).into(), Cell::from(score)];
            if let Self::Contrast(contrast) = self {
                let row = contrast.difference(None, &bout_metric(bout))?;
                cells.insert(
                    1,
                    Cell::from(row.baseline).shown_as(Scale::Percent.exact(row.baseline)),
                );
                cells.push(row.is_measurable().into());
            }
            table.push(cells);
        }
        let note = Block::Note(format!("{WHAT_A_BOUT_IS} {WHAT_BRACKETS_ARE}"));
        (!table.is_empty()).then(|| Card::new(self.titled(title), [Block::Table(table), note]))
    }

    fn mishaps(self, group: &str) -> Option<impl Iterator<Item = Cell> + use<>> {
        let figures = MISHAPS.map(|mishap| self.figure(&format!("{group}.{}", mishap.mean)));
        figures[0].map(|_| figures.into_iter().map(Cell::from))
    }

    fn by(self, what: &str, groups: Groups) -> Option<Card> {
        let rows =
            groups.into_iter().filter_map(|(group, name)| Some((name, self.mishaps(&group)?)));
        mishap_card(self.titled(&format!("by {what}")), what, rows, "")
    }

    pub(in crate::findings) fn charts(self) -> Vec<Chart> {
        let (prefix, base) =
            if let Self::Tally(_) = self { ("", 50.0) } else { ("difference-", 0.0) };
        let bar = |label: String, metric: String| {
            let bar = self.figure(&metric)?.bar(label, Colour::Series(0));
            let Self::Contrast(contrast) = self else { return Some(Row::Bar(bar)) };
            Some(Row::Bar(Bar {
                is_doubtful: !contrast.difference(None, &metric)?.is_measurable(),
                ..bar
            }))
        };
        let chart = |name: &str, title: &str, unit: String, rows: Vec<Row>, base: f64| {
            let (title, unit, note) = match self {
                Self::Tally(_) => (as_label(title), unit, "With 95 % intervals."),
                Self::Contrast(_) => (
                    format!("Change in {title}"),
                    format!("change in {}", unit.replace('%', "points")),
                    "With 95 % intervals. A hollow dot may be luck.",
                ),
            };
            let bars = Bars { rows, unit, base, as_dots: !prefix.is_empty() || base > 0.0 };
            (!bars.rows.is_empty())
                .then(|| Chart::new(&format!("{prefix}{name}"), title, note, bars.draw()))
        };
        let bouts =
            Bout::ALL.iter().filter_map(|&it| bar(as_label(&bout_in_words(it)), bout_metric(it)));
        let bouts = chart(
            "classes",
            "class against class",
            "score of the lighter, %".to_owned(),
            bouts.collect(),
            base,
        );
        let by_class = |Mishap { mean, title, .. }: &Mishap| {
            let bars = named::<WeightClass>()
                .into_iter()
                .filter_map(|(class, name)| bar(name, format!("{class}.{mean}")));
            chart(
                &slug(mean),
                &title.to_lowercase(),
                in_words(&format!("{ALL_MECHS}.{mean}")),
                bars.collect(),
                0.0,
            )
        };
        bouts.into_iter().chain(MISHAPS.iter().filter_map(by_class)).collect()
    }
}

pub(in crate::findings) fn by_style(tally: &Tally) -> Option<Card> {
    let row = |style| {
        Some((
            as_label(Named::name(style)),
            Of::Tally(tally.of_style(Some(style))?).mishaps(ALL_MECHS)?,
        ))
    };
    mishap_card(
        "By style of play".to_owned(),
        "style",
        BOTH.into_iter().filter_map(row),
        WHAT_STYLES_ARE,
    )
}

fn mishap_card(
    title: String,
    corner: &str,
    rows: impl Iterator<Item = (String, impl Iterator<Item = Cell>)>,
    more: &str,
) -> Option<Card> {
    let mut table =
        Table::new([as_label(corner).as_str()].into_iter().chain(MISHAPS.map(|it| it.title)));
    rows.for_each(|(name, cells)| table.push([name.into()].into_iter().chain(cells)));
    let note = Block::Note(format!("For each mech in a duel. {more}").trim_end().to_owned());
    (!table.is_empty()).then(|| Card::new(title, [Block::Table(table), note]))
}
