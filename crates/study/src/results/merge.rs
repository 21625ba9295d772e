//! Joins the shards of a run into the results that one machine would have given.

use std::collections::BTreeMap;

use lancesim_input::{Diagnostic, Result};

use super::{Input, Results};
use crate::Shard;

/// Missing shards that an error lists by number.
const MOST_LISTED: usize = 20;

/// Takes shards in any order, each with the name by which errors call it. Only their sum is held,
/// however many there are.
pub fn merge(mut shards: impl Iterator<Item = Result<(String, Results)>>) -> Result<Results> {
    let (first, mut sum) =
        shards.next().ok_or(Diagnostic::error("there are no shards to merge"))??;
    let Shard { index, count } = finished_shard(&first, &sum)?;
    let mut names = BTreeMap::from([(index, first.clone())]);
    for next in shards {
        let (name, results) = next?;
        let (shard, changes) = (finished_shard(&name, &results)?, mismatches(&sum, &results));
        if !changes.is_empty() {
            let changes = changes.join("\n  ");
            return Err(Diagnostic::error(format!("{name} does not match {first}:\n  {changes}")));
        }
        if let Some(other) = names.insert(shard.index, name.clone()) {
            let message = format!("shard {shard} is repeated: it is in both {other} and {name}");
            return Err(Diagnostic::error(message));
        }
        sum.cases
            .iter_mut()
            .zip(&results.cases)
            .for_each(|(sum, case)| sum.tally.merge(&case.tally));
    }
    let missing: Vec<_> = (1..=count).filter(|index| !names.contains_key(index)).collect();
    if !missing.is_empty() {
        let shown = missing.iter().take(MOST_LISTED).map(|index| format!("{index}/{count}"));
        let rest = (missing.len() > MOST_LISTED).then(|| "...".to_owned());
        let listed = shown.chain(rest).collect::<Vec<_>>().join(", ");
        return Err(Diagnostic::error(format!(
            "missing {} of {count} shards: {listed}",
            missing.len()
        )));
    }
    sum.findings.iter_mut().for_each(|findings| findings.refresh(&sum.cases));
    Ok(Results { shard: None, ..sum })
}

fn finished_shard(name: &str, results: &Results) -> Result<Shard> {
    let trouble = match results.shard {
        None => "is not a shard: it was played without --shard",
        Some(_) if results.partial => "was stopped before its end; finish it with --resume",
        Some(shard) => return Ok(shard),
    };
    Err(Diagnostic::error(format!("{name} {trouble}")))
}

fn mismatches(first: &Results, other: &Results) -> Vec<String> {
    let identity = |results: &Results| {
        let mut identity = results.identity();
        identity
            .extend(results.shard.map(|shard| Input::value("the number of shards", shard.count)));
        identity.extend(results.scenarios.iter().map(|setup| {
            Input::value(format!("the number of duels of {}", setup.name), setup.duels)
        }));
        identity
    };
    let mut changes = Input::changes(&identity(first), &identity(other));
    let same_cases = first.cases.len() == other.cases.len()
        && first.cases.iter().zip(&other.cases).all(|(ours, theirs)| {
            (&ours.scenario, &ours.variant) == (&theirs.scenario, &theirs.variant)
                && ours.tally.fits(&theirs.tally)
        });
    if changes.is_empty() && !same_cases {
        changes.push("it has other variants, units or metrics".to_owned());
    }
    changes
}
