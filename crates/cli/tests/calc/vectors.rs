//! The mods' recorded answers, through the command line. `lancesim-rules` tests every row.

use rayon::prelude::*;

use crate::csv_lines;

/// Every `step`th row gives its last `answers` columns when the others are passed as options.
fn reproduce(topic: &str, answers: usize, step: usize) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../rules/tests/formulas/vectors");
    let text = std::fs::read_to_string(format!("{folder}/{topic}.csv")).unwrap();
    let rows: Vec<Vec<_>> = text.lines().map(|line| line.split(',').collect()).collect();
    let (header, inputs) = (&rows[0], rows[0].len() - answers);
    rows[1..].par_iter().step_by(step).for_each(|row| {
        let (mut line, mut attack) = (format!("{topic} --ruleset shipped"), "");
        for (&column, &cell) in header.iter().zip(row).take(inputs) {
            let option = column.replace("_stats", "_stat").replace('_', "-");
            match column {
                "attack" => attack = cell,
                _ => line.extend(cell.split_whitespace().map(|v| format!(" --{option} {v}"))),
            }
        }
        let lines = csv_lines(&line);
        let found = lines[1..].iter().find(|found| found.starts_with(attack)).unwrap();
        let cells = lines[0].split(',').zip(found.split(','));
        let found = cells.filter(|(column, _)| header[inputs..].contains(column));
        assert_eq!(found.map(|cell| cell.1).collect::<Vec<_>>(), row[inputs..], "{line}");
    });
}

fn reproduce_all(step: usize) {
    for (topic, answers) in [("ai-heat", 1), ("fall", 2), ("melee", 4), ("size", 1)] {
        reproduce(topic, answers, step);
    }
}

#[test]
fn a_sample_of_rows() {
    reproduce_all(11);
}

#[test]
#[ignore = "starts the program 752 times"]
fn every_row() {
    reproduce_all(1);
}
