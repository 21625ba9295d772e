//! A group's matchups, compiled and ready to meet the same dice.

use std::cell::LazyCell;

use lancesim_sim::tally::{Detail, Pairing, Tallier, Tally};
use lancesim_sim::{Arena, Player};

use super::group::Member;

/// A batch plays about this many units, which takes some 20 ms.
const UNITS_IN_A_BATCH: usize = 8_192;
/// A batch has at least this many duels for each unit that could be drawn, to pay for its row.
const DUELS_FOR_A_ROW: usize = 8;

pub(super) struct Lineup {
    /// The baseline, or a matchup that is played alone.
    lead: Arena,
    /// Whether a request asked for the lead's own tally.
    lead_is_member: bool,
    variants: Vec<(Arena, Pairing)>,
    seed: u64,
    detail: Detail,
}

impl Lineup {
    pub(super) fn new(members: &[Member]) -> Self {
        let first = members[0].request;
        let lead = match &first.baseline {
            Some(baseline) => Arena::new(&baseline.matchup()),
            None => arena(&members[0]),
        };
        let lead_rules = LazyCell::new(|| lead.fingerprint());
        let variant = |member| {
            let arena = arena(member);
            let same = arena.fingerprint() == *lead_rules;
            (arena, if same { Pairing::Same } else { Pairing::Different })
        };
        let lead_is_member = first.baseline.is_none();
        let variants = members.iter().skip(lead_is_member.into()).map(variant).collect();
        Self { lead, lead_is_member, variants, seed: first.seed, detail: first.detail }
    }

    /// Few enough duels for prompt checkpoints, and enough to make setting up a small part.
    pub(super) fn batch_size(&self) -> u64 {
        let lances = &self.lead.matchup().lances;
        let units: usize = lances.iter().map(|lance| lance.roster.size()).sum();
        let rows: usize = lances.iter().map(|lance| lance.members.len()).sum();
        (UNITS_IN_A_BATCH / units.max(1)).max(rows * DUELS_FOR_A_ROW) as u64
    }

    /// A tally for each member.
    pub(super) fn play(&self, duels: impl Iterator<Item = u64>) -> Vec<Tally> {
        let tallier =
            |arena: &Arena| Tallier::new(arena.matchup(), arena.extra_metrics(), self.detail);
        let (mut player, mut lead) = (Player::new(&self.lead), tallier(&self.lead));
        let mut variants: Vec<_> = (self.variants.iter())
            .map(|(arena, pairing)| {
                (Player::new(arena), tallier(arena).paired_with(&lead, *pairing))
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

fn arena(member: &Member) -> Arena {
    let matchup = member.request.subject.matchup();
    match member.request.ai.as_ref().filter(|_| member.fingerprint.ai.is_some()) {
        Some(ai) => Arena::with_fixed_ai(&matchup, &ai.matchup()),
        None => Arena::new(&matchup),
    }
}
