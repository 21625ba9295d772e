//! Joins the shards of a run into the results that one machine would have given.

use std::collections::BTreeMap;

use super::{Input, Results};
use crate::Shard;

/// Missing shards that an error lists by number.
const MOST_LISTED: usize = 20;

/// Each message names shards as their caller did.
#[derive(Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    #[error("there are no shards to merge")]
    Empty,
    #[error("{0} is not a shard: it was played without --shard")]
    NotAShard(String),
    #[error("{0} was stopped before its end; finish it with --resume")]
    Partial(String),
    #[error("shard {shard} is repeated: it is in both {first} and {second}")]
    Repeated { shard: Shard, first: String, second: String },
    #[error("{other} does not match {first}:\n  {}", changes.join("\n  "))]
    Mismatched { first: String, other: String, changes: Vec<String> },
    #[error("missing {missing} of {count} shards: {listed}")]
    Missing { missing: usize, count: u32, listed: String },
}

/// The shards so far, in any order. Only their sum is held, however many there are.
#[derive(Debug, Default)]
pub struct Merger {
    /// The first shard's name, and the sum.
    sum: Option<(String, Results)>,
    names: BTreeMap<Shard, String>,
}

impl Merger {
    pub fn add(&mut self, name: String, results: Results) -> Result<(), MergeError> {
        let Some(shard) = results.shard else { return Err(MergeError::NotAShard(name)) };
        if results.partial {
            return Err(MergeError::Partial(name));
        }
        let Some((first, sum)) = &mut self.sum else {
            self.names.insert(shard, name.clone());
            self.sum = Some((name, results));
            return Ok(());
        };
        let changes = mismatches(sum, &results);
        if !changes.is_empty() {
            return Err(MergeError::Mismatched { first: first.clone(), other: name, changes });
        }
        if let Some(first) = self.names.insert(shard, name.clone()) {
            return Err(MergeError::Repeated { shard, first, second: name });
        }
        for (total, case) in sum.cases.iter_mut().zip(&results.cases) {
            total.tally.merge(&case.tally);
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Results, MergeError> {
        let (_, mut results) = self.sum.ok_or(MergeError::Empty)?;
        let count = results.shard.take().map_or(0, Shard::count);
        let present: Vec<_> = self.names.keys().map(|shard| shard.index()).collect();
        let missing: Vec<_> =
            (1..=count).filter(|index| present.binary_search(index).is_err()).collect();
        if !missing.is_empty() {
            let shown = missing.iter().take(MOST_LISTED).map(|index| format!("{index}/{count}"));
            let rest = (missing.len() > MOST_LISTED).then(|| "...".to_owned());
            let listed = shown.chain(rest).collect::<Vec<_>>().join(", ");
            return Err(MergeError::Missing { missing: missing.len(), count, listed });
        }
        if let Some(findings) = &mut results.findings {
            findings.refresh(&results.cases);
        }
        Ok(results)
    }
}

fn mismatches(first: &Results, other: &Results) -> Vec<String> {
    let identity = |results: &Results| {
        let mut identity = results.identity();
        identity
            .extend(results.shard.map(|shard| Input::value("the number of shards", shard.count())));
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
