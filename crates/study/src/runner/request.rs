//! What a study asks the runner to play.

use std::ops::Range;
use std::sync::Arc;

use lancesim_rules::Matchup;
use lancesim_sim::tally::Detail;
use serde::{Deserialize, Serialize};

/// A matchup with a name. Checkpoints go by that name, so within one command it must never stand
/// for another matchup.
#[derive(Clone)]
pub struct NamedMatchup<'a> {
    name: Arc<str>,
    build: Arc<dyn Fn() -> Arc<Matchup> + Send + Sync + 'a>,
    /// Of all its lances, or 0 if that is not known before it is built.
    pub(super) members: usize,
}

impl<'a> NamedMatchup<'a> {
    pub fn new(name: impl Into<Arc<str>>, matchup: impl Into<Arc<Matchup>>) -> Self {
        let matchup = matchup.into();
        let members = matchup.lances.iter().map(|lance| lance.members.len()).sum();
        Self { members, ..Self::lazy(name, move || Arc::clone(&matchup)) }
    }

    /// The matchup is built each time that it is needed, so that a large grid holds few at once.
    pub fn lazy<M: Into<Arc<Matchup>>>(
        name: impl Into<Arc<str>>,
        build: impl Fn() -> M + Send + Sync + 'a,
    ) -> Self {
        Self { name: name.into(), build: Arc::new(move || build().into()), members: 0 }
    }

    pub(crate) fn matchup(&self) -> Arc<Matchup> {
        (self.build)()
    }
}

#[derive(Clone)]
pub struct Request<'a> {
    pub subject: NamedMatchup<'a>,
    /// Played on the same dice, for differences duel by duel. Neighbouring requests with one
    /// baseline share its duels, with each other and with a request for it just before them.
    pub baseline: Option<NamedMatchup<'a>>,
    /// The rules and heat limits that the AI plans with, if not the subject's own.
    pub ai: Option<NamedMatchup<'a>>,
    pub seed: u64,
    /// By number, counting from 1.
    pub duels: Range<u64>,
    pub detail: Detail,
}

impl<'a> Request<'a> {
    /// The first `duels` duels of one matchup alone, in full detail.
    pub fn new(subject: NamedMatchup<'a>, seed: u64, duels: u64) -> Self {
        Self { subject, baseline: None, ai: None, seed, duels: 1..duels + 1, detail: Detail::Full }
    }

    pub(super) fn fingerprint(&self) -> RequestKey {
        let name =
            |subject: &Option<NamedMatchup>| subject.as_ref().map(|other| other.name.clone());
        RequestKey {
            subject: self.subject.name.clone(),
            baseline: name(&self.baseline),
            // To plan with one's own rules is to have no fixed AI.
            ai: name(&self.ai).filter(|ai| *ai != self.subject.name),
            seed: self.seed,
            detail: self.detail,
        }
    }
}

/// All that decides a request's tally, but for its duels.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct RequestKey {
    pub(super) subject: Arc<str>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) baseline: Option<Arc<str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) ai: Option<Arc<str>>,
    pub(super) seed: u64,
    pub(super) detail: Detail,
}
