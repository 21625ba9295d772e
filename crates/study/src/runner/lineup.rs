//! A group's matchups, compiled and ready to meet the same dice.

use std::sync::Arc;

use lancesim_rules::Matchup;
use lancesim_sim::tally::{Detail, Pairing, Tallier, Tally};
use unbuilt::{Arena, Player};

use super::group::Member;

/// A batch plays about this many units, which takes some 20 ms.
const UNITS_IN_A_BATCH: usize = 8_192;
/// A batch has at least this many duels for each unit that could be drawn, to pay for its row.
const DUELS_FOR_A_ROW: usize = 8;

pub(super) struct Lineup {
    /// The baseline, or a matchup that is played alone.
    lead: Entrant,
    /// Whether a request asked for the lead's own tally.
    lead_is_member: bool,
    variants: Vec<(Entrant, Pairing)>,
    seed: u64,
    detail: Detail,
}

struct Entrant {
    matchup: Arc<Matchup>,
    arena: Arena,
}

impl Entrant {
    fn new(matchup: Arc<Matchup>, ai: Option<&Matchup>) -> Self {
        let arena = match ai {
            Some(ai) => Arena::with_fixed_ai(&matchup, ai),
            None => Arena::new(&matchup),
        };
        Self { matchup, arena }
    }

    fn tallier(&self, detail: Detail) -> Tallier {
        Tallier::new(&self.matchup, self.arena.extra_metrics(), detail)
    }
}

impl Lineup {
    pub(super) fn new(members: &[Member]) -> Self {
        let first = members[0].request;
        let ai_of = |member: &Member| {
            member.fingerprint.ai.as_ref().and(member.request.ai.as_ref()).map(|ai| ai.matchup())
        };
        let lead = match &first.baseline {
            Some(baseline) => Entrant::new(baseline.matchup(), None),
            None => Entrant::new(first.subject.matchup(), ai_of(&members[0]).as_deref()),
        };
        let variant = |member: &Member| {
            let (matchup, ai) = (member.request.subject.matchup(), ai_of(member));
            let same = matchup == lead.matchup && ai.as_ref().is_none_or(|ai| *ai == matchup);
            let pairing = if same { Pairing::Same } else { Pairing::Different };
            (Entrant::new(matchup, ai.as_deref()), pairing)
        };
        let lead_is_member = first.baseline.is_none();
        let variants = members.iter().skip(lead_is_member.into()).map(variant).collect();
        Self { lead, lead_is_member, variants, seed: first.seed, detail: first.detail }
    }

    /// Few enough duels for prompt checkpoints, and enough to make setting up a small part.
    pub(super) fn batch_size(&self) -> u64 {
        let lances = &self.lead.matchup.lances;
        let units: usize = lances.iter().map(|lance| lance.roster.size()).sum();
        let rows: usize = lances.iter().map(|lance| lance.members.len()).sum();
        (UNITS_IN_A_BATCH / units.max(1)).max(rows * DUELS_FOR_A_ROW) as u64
    }

    /// A tally for each member.
    pub(super) fn play(&self, duels: impl Iterator<Item = u64>) -> Vec<Tally> {
        let (mut player, mut lead) =
            (Player::new(&self.lead.arena), self.lead.tallier(self.detail));
        let mut variants: Vec<_> = (self.variants.iter())
            .map(|(variant, pairing)| {
                (
                    Player::new(&variant.arena),
                    variant.tallier(self.detail).paired_with(&lead, *pairing),
                )
            })
            .collect();
        for duel in duels {
            lead.add(duel, player.play(self.seed, duel));
            for (player, tallier) in &mut variants {
                tallier.add_paired(duel, player.play(self.seed, duel), &lead);
            }
        }
        let variants = variants.into_iter().map(|(_, tallier)| tallier);
        self.lead_is_member
            .then_some(lead)
            .into_iter()
            .chain(variants)
            .map(Tallier::finish)
            .collect()
    }
}

/// Holds the engine's place until it lands.
mod unbuilt {
    use super::Matchup;
    pub(super) struct Arena;
    pub(super) struct Player;
    impl Arena {
        pub(super) fn new(_: &Matchup) -> Self {
            unimplemented!("the engine has not landed")
        }
        pub(super) fn with_fixed_ai(_: &Matchup, _: &Matchup) -> Self {
            unimplemented!()
        }
        pub(super) fn extra_metrics(&self) -> &[lancesim_sim::ExtraMetric] {
            unimplemented!()
        }
    }
    impl Player {
        pub(super) fn new(_: &Arena) -> Self {
            unimplemented!()
        }
        pub(super) fn play(&mut self, _: u64, _: u64) -> &lancesim_sim::DuelRecord {
            unimplemented!()
        }
    }
}
