//! Several small tables about one thing, in any output format.

use lancesim_report::{Cell, Format, Table, row};

/// Tables under their names.
pub(super) struct Sheet {
    /// Each is one wide row, of which people see a line for each column.
    pub(super) records: Vec<(&'static str, Table)>,
    pub(super) tables: Vec<(&'static str, Table)>,
}

impl Sheet {
    pub(super) fn render(&self, format: Format) -> String {
        let all = self.records.iter().chain(&self.tables);
        match format {
            Format::Table => {
                let heading = |name: &str| {
                    name.replace("unmodelled", "not modelled").replace('_', " ").to_uppercase()
                };
                let records = self.records.iter().map(|(name, record)| {
                    let lines =
                        cells(record).map(|(_, column, cell)| row![column, cell.to_string()]);
                    Table::of(&format!("{},", heading(name)), lines).render(format)
                });
                let tables = self.tables.iter().filter(|(_, table)| !table.is_empty());
                let tables = tables
                    .map(|(name, table)| format!("{}\n{}", heading(name), table.render(format)));
                records.chain(tables).collect::<Vec<_>>().join("\n")
            }
            Format::Csv => {
                let rows = all.flat_map(|(name, table)| {
                    cells(table).map(|(number, column, cell)| row![*name, number, column, cell])
                });
                Table::of("section,row,column,value", rows).render(format)
            }
            Format::Json => {
                let members = all.map(|(name, table)| {
                    format!(
                        "  \"{name}\": {}",
                        table.render(format).trim_end().replace('\n', "\n  ")
                    )
                });
                format!("{{\n{}\n}}\n", members.collect::<Vec<_>>().join(",\n"))
            }
        }
    }
}

/// Each cell that is not empty, with its row, counted from 1, and its column.
fn cells(table: &Table) -> impl Iterator<Item = (usize, &String, Cell)> {
    let cells = table.rows.iter().zip(1..).flat_map(|(cells, number)| {
        table.columns.iter().zip(cells).map(move |(column, cell)| (number, column, cell.clone()))
    });
    cells.filter(|(_, _, cell)| *cell != Cell::EMPTY)
}
