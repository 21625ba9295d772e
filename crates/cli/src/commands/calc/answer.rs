//! A topic's answer, and the ways to print it.

use lancesim_report::{Cell, Table};
use lancesim_rules::{Chance, Ruleset};
use lancesim_study::decimal::rounded;

/// Rows in which the game departs from the manuals that are spelt out; the rest are counted.
const DEPARTURES_SHOWN: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    #[default]
    Table,
    Csv,
    Json,
    Markdown,
    Mediawiki,
}

pub(super) struct Answer {
    /// What was asked, with every default that it took.
    title: String,
    pub(super) table: Table,
    /// How many of the first columns only say which row it is.
    labels: usize,
    /// Another layout for people, where the columns would make too long a list.
    pub(super) grid: Option<Table>,
    pub(super) footnotes: Vec<String>,
}

impl Answer {
    pub(super) fn new(title: String, header: &str, labels: usize) -> Self {
        let table = Table::new(header.split(','));
        Self { title, table, labels, grid: None, footnotes: Vec::new() }
    }

    pub(super) fn render(&self, format: Format, ruleset: Ruleset) -> String {
        let table = &self.table;
        let for_people = self.grid.as_ref().unwrap_or(table);
        let body = match format {
            Format::Csv => return table.render(lancesim_report::Format::Csv),
            Format::Json => return table.render(lancesim_report::Format::Json),
            Format::Table => for_people.render(lancesim_report::Format::Table),
            Format::Markdown => for_people.markdown(),
            Format::Mediawiki => for_people.mediawiki(),
        };
        let footnotes: String = self.footnotes.iter().map(|note| format!("\n{note}\n")).collect();
        format!("{} (ruleset: {ruleset})\n\n{body}{footnotes}", self.title)
    }

    /// Lines that say where `in_game`, the same question under `shipped`, is answered otherwise.
    pub(super) fn departures(&self, in_game: &Self) -> Vec<String> {
        let rows = &self.table.rows;
        let differing: Vec<_> =
            rows.iter().zip(&in_game.table.rows).filter(|(a, b)| a != b).collect();
        if differing.is_empty() {
            return Vec::new();
        }
        let mut lines = vec![
            "note: these are the manuals' figures; the game's (--ruleset shipped) differ:"
                .to_owned(),
        ];
        let shown = differing.iter().take(DEPARTURES_SHOWN);
        lines.extend(shown.map(|(ours, theirs)| self.departure(ours, theirs)));
        if differing.len() > DEPARTURES_SHOWN {
            lines.push(format!("  and so on, in {} of {} rows", differing.len(), rows.len()));
        }
        lines
    }

    fn departure(&self, ours: &[Cell], theirs: &[Cell]) -> String {
        let cells = || self.table.columns.iter().zip(ours).zip(theirs);
        let label = cells().take(self.labels).map(|((name, cell), _)| format!("{name} {cell}"));
        let label = label.collect::<Vec<_>>().join(", ");
        let changed = cells().filter(|((_, ours), theirs)| ours != theirs);
        let changes =
            changed.map(|((name, ours), theirs)| format!("{name} is {theirs}, not {ours}"));
        let colon = if label.is_empty() { "" } else { ": " };
        format!("  {label}{colon}{}", changes.collect::<Vec<_>>().join("; "))
    }
}

/// The number without the dust of binary arithmetic, which makes 0.6 - 0.2 less than 0.4.
pub(super) fn clean(number: f64) -> f64 {
    rounded(number, 10)
}

pub(super) fn percent(chance: Chance) -> String {
    format!("{} %", rounded(chance.0 * 100.0, 2))
}

/// From 0 to 1 for programs, and in percent for people.
pub(super) fn chance(chance: Chance) -> Cell {
    Cell::from(clean(chance.0)).shown_as(percent(chance))
}

/// A to-hit modifier, which people read with its sign.
pub(super) fn modifier(modifier: i32) -> Cell {
    let cell = Cell::from(modifier);
    if modifier > 0 { cell.shown_as(format!("+{modifier}")) } else { cell }
}
