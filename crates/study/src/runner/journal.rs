//! The tallies of every request so far.
//!
//! A study is a deterministic function of its requests' tallies. To resume one is to run it again
//! with its journal, which answers at once for the duels that were already played.

use std::collections::BTreeMap;
use std::ops::Range;

use lancesim_sim::tally::Tally;
use serde::{Deserialize, Serialize};

use super::request::RequestKey;

/// A request's fingerprint, its first duel, and the duel after its last.
type DuelRange = (RequestKey, u64, u64);

/// Clones share their tallies, so a checkpoint can take one while duels go on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Vec<StoredEntry>", into = "Vec<StoredEntry>")]
pub struct Journal(BTreeMap<DuelRange, Entry>);

#[derive(Clone, Debug, Default)]
struct Entry {
    tally: Tally,
    /// Whether it has answered a whole request since it was read.
    used: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredEntry {
    request: RequestKey,
    first_duel: u64,
    tally: Tally,
}

impl Journal {
    /// The duels in its longest tally.
    pub fn longest(&self) -> u64 {
        self.0.values().map(|entry| entry.tally.duels()).max().unwrap_or(0)
    }

    /// Drops what no request has needed, such as the shorter run that a longer one grew from.
    pub fn keep_used(&mut self) {
        self.0.retain(|_, entry| entry.used);
    }

    /// The longest tally that starts with these duels and stays within them.
    pub(super) fn recall(&self, request: &RequestKey, duels: &Range<u64>) -> Tally {
        let stretch = |end| (request.clone(), duels.start, end);
        let longest = self.0.range(stretch(duels.start)..=stretch(duels.end)).next_back();
        longest.map(|(_, entry)| entry.tally.clone()).unwrap_or_default()
    }

    /// Keeps a tally that has grown, in place of the one that it grew from.
    pub(super) fn record(&mut self, request: &RequestKey, start: u64, had: u64, tally: Tally) {
        let stretch = |duels| (request.clone(), start, start + duels);
        if self.0.get(&stretch(had)).is_some_and(|entry| !entry.used) {
            self.0.remove(&stretch(had));
        }
        let entry = self.0.entry(stretch(tally.duels())).or_default();
        entry.tally = tally;
    }

    /// Keeps the answer to a whole request.
    pub(super) fn settle(&mut self, request: RequestKey, duels: Range<u64>, tally: Tally) {
        self.0.insert((request, duels.start, duels.end), Entry { tally, used: true });
    }
}

impl From<Journal> for Vec<StoredEntry> {
    fn from(journal: Journal) -> Self {
        let stored = |((request, first_duel, _), Entry { tally, .. })| StoredEntry {
            request,
            first_duel,
            tally,
        };
        journal.0.into_iter().map(stored).collect()
    }
}

impl TryFrom<Vec<StoredEntry>> for Journal {
    type Error = &'static str;

    fn try_from(stored: Vec<StoredEntry>) -> Result<Self, Self::Error> {
        let entry = |StoredEntry { request, first_duel, tally }| {
            let end = first_duel.checked_add(tally.duels()).ok_or("too many duels")?;
            Ok(((request, first_duel, end), Entry { tally, used: false }))
        };
        stored.into_iter().map(entry).collect::<Result<_, _>>().map(Self)
    }
}
