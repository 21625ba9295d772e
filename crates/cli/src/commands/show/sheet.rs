//! Several small tables about one thing, in any output format.

use lancesim_report::{Cell, Format, Table, row};

/// A named table whose rows can be laid out in more than one way.
pub(crate) struct Section {
    name: &'static str,
    columns: &'static [&'static str],
    rows: Vec<Vec<Cell>>,
    /// People see a line for each column, which suits one wide row.
    is_list: bool,
}

impl Section {
    pub(super) fn new(name: &'static str, columns: &'static [&'static str]) -> Self {
        Self { name, columns, rows: Vec::new(), is_list: false }
    }

    pub(super) fn extend<R: IntoIterator<Item = Cell>>(
        &mut self,
        rows: impl IntoIterator<Item = R>,
    ) {
        self.rows.extend(rows.into_iter().map(Vec::from_iter));
    }

    pub(super) fn listed(self) -> Self {
        Self { is_list: true, ..self }
    }

    pub(crate) fn table(&self) -> Table {
        let mut table = Table::new(self.columns.iter().copied());
        self.rows.iter().for_each(|cells| table.push(cells.clone()));
        table
    }

    /// Each cell that is not empty, with its row, counted from 1, and its column.
    fn cells(&self) -> impl Iterator<Item = (usize, &'static str, Cell)> {
        let rows = self.rows.iter().zip(1..).flat_map(|(cells, number)| {
            self.columns
                .iter()
                .zip(cells)
                .map(move |(&column, cell)| (number, column, cell.clone()))
        });
        rows.filter(|(_, _, cell)| *cell != Cell::EMPTY)
    }

    fn for_people(&self) -> String {
        let heading =
            self.name.replace("unmodelled", "not modelled").replace('_', " ").to_uppercase();
        if !self.is_list {
            return format!("{heading}\n{}", self.table().render(Format::Table));
        }
        let mut table = Table::new([heading.as_str(), ""]);
        for (_, column, cell) in self.cells() {
            table.push(row![column, cell.to_string()]);
        }
        table.render(Format::Table)
    }
}

pub(super) struct Sheet(pub(super) Vec<Section>);

impl Sheet {
    pub(super) fn render(&self, format: Format) -> String {
        match format {
            Format::Table => {
                let filled = self.0.iter().filter(|section| !section.rows.is_empty());
                filled.map(Section::for_people).collect::<Vec<_>>().join("\n")
            }
            Format::Csv => {
                let mut table = Table::new(["section", "row", "column", "value"]);
                for section in &self.0 {
                    for (number, column, cell) in section.cells() {
                        table.push(row![section.name, number, column, cell]);
                    }
                }
                table.render(format)
            }
            Format::Json => {
                let member = |section: &Section| {
                    let rows = section.table().render(format);
                    format!("  \"{}\": {}", section.name, rows.trim_end().replace('\n', "\n  "))
                };
                format!("{{\n{}\n}}\n", self.0.iter().map(member).collect::<Vec<_>>().join(",\n"))
            }
        }
    }
}
