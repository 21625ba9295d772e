//! Plays requests on all threads, and remembers their tallies.
//!
//! Tallies are exact, so neither the threads nor the size of a batch can change a result.

mod group;
mod journal;
mod lineup;
mod request;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard, PoisonError};

use lancesim_sim::tally::Tally;
use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::Shard;
use group::{Group, Member};

pub use journal::Journal;
pub use request::{NamedMatchup, Request};

/// Other threads may watch and interrupt it while it plays.
#[derive(Debug, Default)]
pub struct Runner {
    shard: Option<Shard>,
    journal: Mutex<Journal>,
    interrupt: AtomicBool,
    cut_short: AtomicBool,
    expected: AtomicU64,
    requested: AtomicU64,
    recalled: AtomicU64,
    played: AtomicU64,
}

/// In duels, over all requests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// As far as is known.
    pub total: u64,
    /// Taken from the journal.
    pub recalled: u64,
    pub played: u64,
}

impl Runner {
    /// It plays only a shard's part of each request, and no duel that the journal has.
    pub fn new(shard: Option<Shard>, journal: Journal) -> Self {
        Self { shard, journal: Mutex::new(journal), ..Self::default() }
    }

    /// Sets how many duels the whole study should take, for one that plays in several steps.
    pub(crate) fn expect(&self, duels: u64) {
        let part = self.part_of(&(0..duels));
        self.expected.store(part.end - part.start, Relaxed);
    }

    pub fn progress(&self) -> Progress {
        Progress {
            total: self.expected.load(Relaxed).max(self.requested.load(Relaxed)),
            recalled: self.recalled.load(Relaxed),
            played: self.played.load(Relaxed),
        }
    }

    /// Makes this and every later [`play`](Self::play) return with the duels that it has.
    pub fn interrupt(&self) {
        self.interrupt.store(true, Relaxed);
    }

    /// Whether it has been interrupted, for a study that is busy between duels. The study is then
    /// taken to be unfinished.
    pub(crate) fn must_stop(&self) -> bool {
        let stops = self.interrupt.load(Relaxed);
        self.cut_short.fetch_or(stops, Relaxed) || stops
    }

    /// Whether any tally that it returned lacks duels.
    pub fn interrupted(&self) -> bool {
        self.cut_short.load(Relaxed)
    }

    /// A copy of the journal as it stands.
    pub fn journal(&self) -> Journal {
        lock(&self.journal).clone()
    }

    /// A tally for each request. After an interruption, each has the start of its duels, or none.
    pub fn play(&self, requests: &[Request]) -> Vec<Tally> {
        let groups = Group::gather(requests.iter().map(|request| self.recall(request)));
        group::batches(&groups)
            .take_while(|_| !self.interrupt.load(Relaxed))
            .par_bridge()
            .for_each(|batch| batch.play(self));

        let mut journal = lock(&self.journal);
        let answer = |(member, tally): (Member, Tally)| {
            if member.duels.start + tally.duels() < member.duels.end {
                self.cut_short.store(true, Relaxed);
            } else {
                journal.settle(member.fingerprint, member.duels, tally.clone());
            }
            tally
        };
        groups.into_iter().flat_map(Group::into_tallies).map(answer).collect()
    }

    fn recall<'a>(&self, request: &'a Request) -> (Member<'a>, Tally) {
        let (fingerprint, duels) = (request.fingerprint(), self.part_of(&request.duels));
        let tally = lock(&self.journal).recall(&fingerprint, &duels);
        self.requested.fetch_add(duels.end - duels.start, Relaxed);
        self.recalled.fetch_add(tally.duels(), Relaxed);
        (Member { request, fingerprint, duels }, tally)
    }

    /// Those of some duels that fall to this shard.
    pub(crate) fn part_of(&self, duels: &Range<u64>) -> Range<u64> {
        self.shard.map_or(duels.start..duels.end.max(duels.start), |shard| shard.part_of(duels))
    }
}

/// A panic on one thread ends the run, and should not be hidden by a second.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
