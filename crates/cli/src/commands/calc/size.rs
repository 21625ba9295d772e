//! `calc size`.

use lancesim_report::{Cell, Table, row};
use lancesim_rules::{Tons, size};

use super::answer::{Answer, modifier};
use super::{Context, Question, inputs};
use crate::failure::Result;

const COLUMNS: &str = "attacker_tons,target_tons,modifier";

#[derive(Debug, clap::Args)]
pub(super) struct Options {
    /// Several are separated by commas [default: 20 to 100 in fives]
    #[arg(long, value_name = "TONS", value_parser = inputs::tons, value_delimiter = ',')]
    attacker_tons: Vec<f64>,
    /// Several are separated by commas [default: 20 to 100 in fives]
    #[arg(long, value_name = "TONS", value_parser = inputs::tons, value_delimiter = ',')]
    target_tons: Vec<f64>,
}

impl Question for Options {
    fn answer(&self, context: &mut Context) -> Result<Answer> {
        let (attackers, targets) = (or_all(&self.attacker_tons), or_all(&self.target_tons));
        inputs::check_pairs(attackers.len(), targets.len())?;
        let title = "To-hit modifier for size; negative is easier".to_owned();
        let mut answer = Answer::new(title, COLUMNS, 2);
        let corner = ["attacker / target".to_owned()];
        let mut grid = Table::new(corner.into_iter().chain(targets.iter().map(f64::to_string)));
        for &attacker in &attackers {
            let mut line = vec![Cell::from(attacker)];
            for &target in &targets {
                let found = size::modifier(&context.rules.settings, Tons(attacker), Tons(target));
                answer.table.push(row![attacker, target, modifier(found)]);
                line.push(modifier(found));
            }
            grid.push(line);
        }
        answer.grid = (attackers.len() > 1 && targets.len() > 1).then_some(grid);
        Ok(answer)
    }
}

fn or_all(given: &[f64]) -> Vec<f64> {
    if given.is_empty() { (20..=100).step_by(5).map(f64::from).collect() } else { given.to_vec() }
}
