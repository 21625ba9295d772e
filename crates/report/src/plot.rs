//! A small plot in characters: a row for each value, with a dot and its interval.

use anstyle::{AnsiColor, Style};
use lancesim_study::Estimate;
use lancesim_study::decimal::significant;

use crate::{Format, Table, row};

const WIDTH: usize = 41;
const DOT: Style = AnsiColor::Cyan.on_default().bold();

/// `columns` name the rows' labels and their figures. A dotted line marks `even`, if it is in range.
pub(crate) fn plot(
    columns: [&str; 2],
    rows: &[(&str, String, Estimate)],
    even: Option<f64>,
) -> String {
    let low = rows.iter().map(|row| row.2.low).fold(f64::MAX, f64::min);
    let high = rows.iter().map(|row| row.2.high).fold(f64::MIN, f64::max);
    let column = |value: f64| {
        (((value - low) / (high - low)).clamp(0.0, 1.0) * (WIDTH - 1) as f64).round() as usize
    };
    let (left, right) = (significant(low, 3), significant(high, 3));
    let scale = format!("{left}{right:>width$}", width = WIDTH.saturating_sub(left.len()));
    let mut table = Table::new([columns[0], columns[1], &scale]);
    for (label, figure, estimate) in rows {
        let mut line = [' '; WIDTH];
        if let Some(even) = even.filter(|even| (low..=high).contains(even)) {
            line[column(even)] = '┊';
        }
        line.iter_mut()
            .take(column(estimate.high) + 1)
            .skip(column(estimate.low))
            .for_each(|mark| *mark = '─');
        line[column(estimate.value)] = '●';
        table.push(row![*label, figure, String::from_iter(line)]);
    }
    table.render(Format::Table).replace('●', &format!("{DOT}●{DOT:#}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dots_and_intervals_sit_at_their_values() {
        let estimate = |low, value, high| Estimate { low, value, high };
        let rows = [
            ("a", "42".to_owned(), estimate(40.0, 42.0, 44.0)),
            ("b", "79".to_owned(), estimate(78.0, 79.0, 80.0)),
        ];
        let plot = plot(["k", "sc"], &rows, Some(50.0))
            .replace(&format!("{DOT}"), "")
            .replace(&format!("{DOT:#}"), "");
        let lines: Vec<&str> = plot.lines().collect();
        assert_eq!(lines[0], format!("k  sc  40{:>39}", 80));
        assert_eq!(lines[2], "a  42  ──●──     ┊");
        assert_eq!(lines[3], format!("b  79  {:>11}{:>30}", "┊", "─●─"));
    }
}
