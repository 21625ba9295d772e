//! Requests that are played side by side, and the batches that their duels are cut into.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};

use lancesim_sim::tally::Tally;

use super::lineup::Lineup;
use super::request::RequestKey;
use super::{Request, Runner, lock};

/// More would share a baseline's duels further, but their arenas would not stay in the cache.
const MOST_MEMBERS: usize = 16;
/// In all the matchups of a group. This bounds its memory, and the wait for it to be built.
const MOST_UNITS: usize = 9_000;
/// Each group plays this many duels before any plays more, and then twice as many, so that an
/// interrupted study has something to say about every variant.
const FIRST_WAVE: u64 = 1 << 14;
/// Duels in a batch, until the group's matchups are built and their size is known.
const FIRST_BATCH: u64 = 256;

pub(super) struct Member<'a> {
    pub(super) request: &'a Request<'a>,
    pub(super) fingerprint: RequestKey,
    /// This shard's part of the request's.
    pub(super) duels: Range<u64>,
}

/// Either one request, or several with the same baseline, the first of which may be that baseline.
pub(super) struct Group<'a> {
    members: Vec<Member<'a>>,
    unplayed: Range<u64>,
    totals: Mutex<Totals>,
}

struct Totals {
    /// For each member, from its first duel with no gap.
    tallies: Vec<Tally>,
    /// Batches that finished before an earlier one, by their first duel.
    early: BTreeMap<u64, Vec<Tally>>,
}

impl<'a> Group<'a> {
    /// Takes each request with the tally that it has so far, and keeps their order.
    pub(super) fn gather(members: impl Iterator<Item = (Member<'a>, Tally)>) -> Vec<Self> {
        let mut groups: Vec<Self> = Vec::new();
        for (member, tally) in members {
            let unplayed = member.duels.start + tally.duels()..member.duels.end;
            match groups.last_mut() {
                Some(group) if group.unplayed == unplayed && group.takes(&member) => {
                    group.members.push(member);
                    lock(&group.totals).tallies.push(tally);
                }
                _ => {
                    let totals =
                        Mutex::new(Totals { tallies: vec![tally], early: BTreeMap::new() });
                    groups.push(Self { members: vec![member], unplayed, totals });
                }
            }
        }
        groups
    }

    fn takes(&self, member: &Member) -> bool {
        let (first, next) = (&self.members[0].fingerprint, &member.fingerprint);
        let own_rules = first.ai.is_none().then_some(&first.subject);
        let baseline = first.baseline.as_ref().or(own_rules);
        let units = member.request.baseline.as_ref().map_or(0, |baseline| baseline.members);
        self.members.len() < (MOST_UNITS / units.max(1)).clamp(2, MOST_MEMBERS)
            && next.baseline.as_ref().is_some_and(|name| baseline == Some(name))
            && (first.seed, first.detail) == (next.seed, next.detail)
            && self.members[0].duels == member.duels
    }

    pub(super) fn into_tallies(self) -> impl Iterator<Item = (Member<'a>, Tally)> {
        let tallies = std::mem::take(&mut lock(&self.totals).tallies);
        self.members.into_iter().zip(tallies)
    }

    /// The batches of one stretch of the unplayed duels. They share a lineup, which the first to be
    /// played builds and the last drops.
    fn batches(&self, stretch: Range<u64>, fair_share: u64) -> impl Iterator<Item = Batch<'_>> {
        let mut next = self.unplayed.start.saturating_add(stretch.start);
        let end = self.unplayed.start.saturating_add(stretch.end).min(self.unplayed.end);
        let lineup = Arc::new(OnceLock::new());
        std::iter::from_fn(move || {
            let size = lineup.get().map_or(FIRST_BATCH, Lineup::batch_size).min(fair_share);
            let duels = next..next.saturating_add(size).min(end);
            next = duels.end.max(next);
            (!duels.is_empty()).then(|| Batch { group: self, lineup: Arc::clone(&lineup), duels })
        })
    }

    /// Takes in a batch, and journals all that now follows on without a gap.
    fn enter(&self, start: u64, tallies: Vec<Tally>, runner: &Runner) {
        let Totals { tallies: totals, early } = &mut *lock(&self.totals);
        let (first, had) = (self.members[0].duels.start, totals[0].duels());
        early.insert(start, tallies);
        while let Some(batch) = early.remove(&(first + totals[0].duels())) {
            totals.iter_mut().zip(&batch).for_each(|(total, more)| total.merge(more));
        }
        if totals[0].duels() > had {
            let mut journal = lock(&runner.journal);
            for (member, total) in self.members.iter().zip(totals) {
                journal.record(&member.fingerprint, first, had, total.clone());
            }
        }
    }
}

pub(super) struct Batch<'a> {
    group: &'a Group<'a>,
    lineup: Arc<OnceLock<Lineup>>,
    duels: Range<u64>,
}

/// Every unplayed duel, wave by wave and within a wave group by group.
pub(super) fn batches<'a>(groups: &'a [Group<'a>]) -> impl Iterator<Item = Batch<'a>> + Send {
    let lengths = || groups.iter().map(|group| group.unplayed.end - group.unplayed.start);
    let longest = lengths().max().unwrap_or(0);
    // Even a small run has a few batches for each thread.
    let threads = rayon::current_num_threads() as u64;
    let fair_share = (lengths().fold(0, u64::saturating_add) / (4 * threads)).max(16);
    let waves = std::iter::successors(Some(0..FIRST_WAVE), |wave| {
        Some(wave.end..wave.end.saturating_mul(2))
    });
    waves.take_while(move |wave| wave.start < longest).flat_map(move |wave| {
        groups.iter().flat_map(move |group| group.batches(wave.clone(), fair_share))
    })
}

impl Batch<'_> {
    pub(super) fn play(self, runner: &Runner) {
        let members = &self.group.members;
        let lineup = self.lineup.get_or_init(|| Lineup::new(members));
        let duels = self.duels.clone().take_while(|_| !runner.interrupt.load(Relaxed));
        let tallies = lineup.play(duels);
        runner.played.fetch_add(tallies.iter().map(Tally::duels).sum(), Relaxed);
        self.group.enter(self.duels.start, tallies, runner);
    }
}
