//! One table that prints for a terminal, a spreadsheet, a program or a pull request.

use std::fmt;

use comfy_table::{CellAlignment, LineStyle, TableStyle};
use lancesim_rules::named_enum;
use lancesim_study::decimal::trimmed;
use maud::{Markup, html};
use serde::Serializer;
use serde_json::Value;

use crate::text;

named_enum! {
    /// How standard output is written.
    pub enum Format {
        Table = "table",
        Csv = "csv",
        Json = "json",
    }
}

/// Decimals that people are shown of a number with no wording of its own.
const DECIMALS_SHOWN: usize = 4;

/// One value of a [`Table`]. Make it with `From`: text, numbers, booleans, or an `Option` of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    value: Value,
    shown: Option<String>,
}

impl Cell {
    pub const EMPTY: Self = Self { value: Value::Null, shown: None };

    /// Shows people `text` (such as `57 %`), while CSV and JSON keep the value.
    pub fn shown_as(self, text: impl Into<String>) -> Self {
        Self { shown: Some(text.into()), ..self }
    }

    fn for_spreadsheet(&self) -> String {
        match &self.value {
            Value::Null => String::new(),
            Value::String(text) => text::for_spreadsheet(text).into_owned(),
            other => other.to_string(),
        }
    }

    /// An interval in brackets can move under its number.
    fn html(&self, is_number: bool) -> Markup {
        let text = self.for_people();
        match text.split_once(" (") {
            _ if !is_number => breakable(&text),
            Some((value, interval)) => html! { span { (value) } " " small { "(" (interval) } },
            None => html! { span { (text) } },
        }
    }

    fn for_people(&self) -> String {
        match (&self.shown, &self.value) {
            (Some(text), _) | (None, Value::String(text)) => text::printable(text).into_owned(),
            (None, Value::Null) => String::new(),
            (None, Value::Bool(yes)) => if *yes { "yes" } else { "no" }.to_owned(),
            (None, Value::Number(number)) => match number.as_f64() {
                // A small value keeps its digits, or it would read as 0.
                Some(x) if number.is_f64() && x.abs() < 0.001 => format!("{x:.2e}"),
                Some(x) if number.is_f64() => trimmed(x, DECIMALS_SHOWN),
                _ => number.to_string(),
            },
            (None, other) => other.to_string(),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.for_people())
    }
}

macro_rules! cell_from {
    ($($Type:ty),+) => {$(
        impl From<$Type> for Cell {
            fn from(value: $Type) -> Self {
                Self { value: value.into(), shown: None }
            }
        }
    )+};
}
cell_from!(&str, String, bool, u8, u16, u32, u64, usize, i8, i16, i32, i64);

impl From<&String> for Cell {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<f64> for Cell {
    /// A whole number is written without decimals, and one that is not finite leaves the cell empty.
    fn from(number: f64) -> Self {
        let whole = number as i64;
        if whole as f64 == number && whole.unsigned_abs() < 1 << f64::MANTISSA_DIGITS {
            whole.into()
        } else {
            Self { value: number.into(), shown: None }
        }
    }
}

impl From<f32> for Cell {
    /// Goes through the decimal digits, so that 0.1 does not become 0.10000000149.
    fn from(number: f32) -> Self {
        number.to_string().parse::<f64>().ok().into()
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::EMPTY, Into::into)
    }
}

/// An array of [`Cell`]s from values of any types that convert to one.
#[macro_export]
macro_rules! row {
    ($($value:expr),* $(,)?) => { [$($crate::Cell::from($value)),*] };
}

/// Named columns and rows of cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { columns: columns.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// `header` names the columns as a CSV file does.
    pub fn of(
        header: &str,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>,
    ) -> Self {
        let mut table = Self::new(header.split(','));
        rows.into_iter().for_each(|row| table.push(row));
        table
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        let row: Vec<Cell> = row.into_iter().collect();
        assert_eq!(row.len(), self.columns.len(), "a row needs one cell per column");
        self.rows.push(row);
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The whole table, ending in a line break. JSON is an array with an object per row.
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Table => self.aligned(),
            Format::Csv => csv(&self.columns, &self.rows),
            Format::Json => json(&self.columns, &self.rows),
        }
    }

    /// The table in GitHub's Markdown.
    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let rules = (0..self.columns.len())
            .map(|column| if self.is_numeric(column) { "--:" } else { "---" });
        let mut markdown = line(self.columns.iter().map(|name| text::for_markdown(name)).collect());
        markdown += &line(rules.map(str::to_owned).collect());
        for row in &self.rows {
            markdown +=
                &line(row.iter().map(|cell| text::for_markdown(&cell.for_people())).collect());
        }
        markdown
    }

    /// The table in MediaWiki's markup.
    pub fn mediawiki(&self) -> String {
        let header: Vec<String> =
            self.columns.iter().map(|name| text::for_mediawiki(name)).collect();
        let mut wiki = format!("{{| class=\"wikitable\"\n! {}\n", header.join(" !! "));
        for row in &self.rows {
            let cells: Vec<String> =
                row.iter().map(|cell| text::for_mediawiki(&cell.for_people())).collect();
            wiki += &format!("|-\n| {}\n", cells.join(" || "));
        }
        wiki + "|}\n"
    }

    fn is_numeric(&self, column: usize) -> bool {
        let mut values = self
            .rows
            .iter()
            .map(|row| &row[column].value)
            .filter(|value| !value.is_null())
            .peekable();
        values.peek().is_some() && values.all(Value::is_number)
    }

    fn aligned(&self) -> String {
        let mut table = comfy_table::Table::new();
        table.load_style(TableStyle::new().header_separator(LineStyle::none().fill('─')));
        table.set_header(self.columns.iter().map(|name| text::printable(name)));
        table.add_rows(self.rows.iter().map(|row| row.iter().map(Cell::for_people)));
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((if index == 0 { 0 } else { 2 }, 0));
            if self.is_numeric(index) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        table.trim_fmt() + "\n"
    }

    pub(crate) fn html(&self) -> Markup {
        self.html_with(|_| None)
    }

    /// Each number also has its value, for a script to sort by.
    pub(crate) fn html_to_sort(&self) -> Markup {
        self.html_with(|cell| cell.value.as_f64().map(|it| it as f32))
    }

    fn html_with(&self, value: impl Fn(&Cell) -> Option<f32>) -> Markup {
        /// On a narrow screen, a table with more columns shows each row as a block.
        const MOST_NARROW_COLUMNS: usize = 3;
        let is_wide = self.columns.len() > MOST_NARROW_COLUMNS;
        let columns: Vec<(&String, bool)> = self
            .columns
            .iter()
            .enumerate()
            .map(|(index, name)| (name, self.is_numeric(index)))
            .collect();
        html! {
            .scroll { table.wide[is_wide] {
                thead { tr { @for &(name, right) in &columns { th.number[right] { (breakable(name)) } } } }
                tbody {
                    @for row in &self.rows {
                        tr {
                            @for (cell, &(name, right)) in row.iter().zip(&columns) {
                                td.number[right] data-name=[is_wide.then_some(name)] data-value=[value(cell)] { (cell.html(right)) }
                            }
                        }
                    }
                }
            } }
        }
    }
}

/// Text that can break between the parts of a key, while a short name such as `HBK-4P` stays whole.
fn breakable(text: &str) -> Markup {
    const SHORT: usize = 12;
    html! {
        @if text.chars().count() <= SHORT && !text.contains(' ') {
            span { (text) }
        } @else {
            @for part in text.split_inclusive('.') {
                @if part.starts_with(char::is_alphabetic) { wbr; }
                (part)
            }
        }
    }
}

const INFALLIBLE: &str = "rows of text and numbers, all of one length, are written to memory";

pub(crate) fn csv(
    columns: &[String],
    rows: impl IntoIterator<Item = impl AsRef<[Cell]>>,
) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer
        .write_record(columns.iter().map(|name| text::for_spreadsheet(name).into_owned()))
        .expect(INFALLIBLE);
    for row in rows {
        writer.write_record(row.as_ref().iter().map(Cell::for_spreadsheet)).expect(INFALLIBLE);
    }
    String::from_utf8(writer.into_inner().expect(INFALLIBLE)).expect(INFALLIBLE)
}

pub(crate) fn json(
    columns: &[String],
    rows: impl IntoIterator<Item = impl AsRef<[Cell]>>,
) -> String {
    let objects = rows.into_iter().map(|row| -> Value {
        columns.iter().cloned().zip(row.as_ref().iter().map(|cell| cell.value.clone())).collect()
    });
    let mut writer = serde_json::Serializer::pretty(Vec::new());
    writer.collect_seq(objects).expect(INFALLIBLE);
    String::from_utf8(writer.into_inner()).expect(INFALLIBLE) + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    fn example() -> Table {
        let mut table = Table::new(["lance", "score", "met"]);
        table.push(row!["=1+1", Cell::from(0.572_512_5).shown_as("57 %"), true]);
        table.push(row!["a, \"b\"", -2.0, None::<bool>]);
        table
    }

    #[test]
    fn csv_keeps_every_digit_and_no_formula() {
        assert_eq!(
            example().render(Format::Csv),
            "lance,score,met\n'=1+1,0.5725125,true\n\"a, \"\"b\"\"\",-2,\n"
        );
    }

    #[test]
    fn json_keeps_types_and_names() {
        let parsed: Value = serde_json::from_str(&example().render(Format::Json)).unwrap();
        let expected = serde_json::json!([
            {"lance": "=1+1", "score": 0.572_512_5, "met": true},
            {"lance": "a, \"b\"", "score": -2, "met": null},
        ]);
        assert_eq!(parsed, expected);
    }

    #[test]
    fn people_get_aligned_columns() {
        let expected =
            "lance   score  met\n──────────────────\n=1+1     57 %  yes\na, \"b\"     -2\n";
        assert_eq!(example().render(Format::Table), expected);
        assert!(
            example()
                .markdown()
                .starts_with("| lance | score | met |\n| --- | --: | --- |\n| =1+1 | 57 % |")
        );
    }

    #[test]
    fn a_wiki_gets_its_own_markup() {
        let mut table = Table::new(["name", "tons"]);
        table.push(row!["{{a|b}}", -5]);
        let expected = "{| class=\"wikitable\"\n! name !! tons\n|-\n| &#123;&#123;a&#124;b&#125;&#125; || -5\n|}\n";
        assert_eq!(table.mediawiki(), expected);
    }

    #[test]
    fn numbers_are_shown_short_but_never_as_a_false_zero() {
        let shown = |number: f64| Cell::from(number).for_people();
        assert_eq!(
            [shown(0.123_456), shown(10.000_01), shown(0.000_02), shown(-0.0)],
            ["0.1235", "10", "2.00e-5", "0"]
        );
        assert_eq!(Cell::from(0.1_f32).for_spreadsheet(), "0.1");
        assert_eq!(Cell::from(f64::NAN), Cell::EMPTY);
    }
}
