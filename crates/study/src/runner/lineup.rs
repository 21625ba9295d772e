//! A group's matchups, compiled and ready to meet the same dice.

use std::borrow::Cow;
use std::cell::LazyCell;

use lancesim_sim::tally::{Detail, Pairing, Tallier, Tally};
use lancesim_sim::{Arena, DuelRunner, ExtraKind, ExtraMetric, UnitTypes};

use super::group::Member;

/// A batch plays about this many units.
const UNITS_IN_A_BATCH: usize = 8_192;

pub(super) struct Lineup {
    /// The baseline, or a matchup that is played alone.
    lead: Arena,
    /// Whether a request asked for the lead's own tally.
    lead_is_member: bool,
    variants: Vec<Variant>,
    seed: u64,
    detail: Detail,
}

struct Variant {
    arena: Arena,
    pairing: Pairing,
    /// The arena's own, then those that only the baseline has.
    extras: Vec<ExtraMetric>,
}

impl Lineup {
    pub(super) fn new(members: &[Member]) -> Self {
        let first = members[0].request;
        let mut types = UnitTypes::default();
        let lead = match &first.baseline {
            Some(baseline) => {
                let matchup = baseline.matchup();
                Arena::sharing(&mut types, &matchup, &matchup)
            }
            None => arena(&mut types, &members[0]),
        };
        let lead_rules = LazyCell::new(|| lead.fingerprint());
        let variant = |member| {
            let arena = arena(&mut types, member);
            let same = arena.fingerprint() == *lead_rules;
            let pairing = if same { Pairing::Same } else { Pairing::Different };
            let extras = arena
                .extra_metrics()
                .iter()
                .cloned()
                .chain(dropped_extras(&lead, &arena))
                .collect();
            Variant { arena, pairing, extras }
        };
        let lead_is_member = first.baseline.is_none();
        let variants = members.iter().skip(lead_is_member.into()).map(variant).collect();
        Self { lead, lead_is_member, variants, seed: first.seed, detail: first.detail }
    }

    /// Few enough duels for prompt checkpoints, and enough to make setting up a small part.
    pub(super) fn batch_size(&self) -> u64 {
        let lances = &self.lead.matchup().lances;
        let units: usize = lances.iter().map(|lance| lance.roster.size()).sum();
        // A row costs far less than a duel, so one duel for each pays for it.
        let rows = lances.iter().filter(|lance| self.detail.keeps_units_of(lance));
        (UNITS_IN_A_BATCH / units.max(1)).max(rows.map(|it| it.members.len()).sum()) as u64
    }

    /// A tally for each member.
    pub(super) fn play(&self, duels: impl Iterator<Item = u64>) -> Vec<Tally> {
        let tallier = |arena: &Arena, extras: &[ExtraMetric]| {
            Tallier::new(arena.matchup(), extras, self.detail)
        };
        let mut player = DuelRunner::new(&self.lead);
        let mut lead = tallier(&self.lead, self.lead.extra_metrics());
        let mut variants: Vec<_> = (self.variants.iter())
            .map(|Variant { arena, pairing, extras }| {
                (DuelRunner::new(arena), tallier(arena, extras).paired_with(&lead, *pairing))
            })
            .collect();
        for duel in duels {
            lead.add(duel, player.play(self.seed, duel));
            for ((player, tallier), Variant { extras, .. }) in
                variants.iter_mut().zip(&self.variants)
            {
                let mut record = Cow::Borrowed(player.play(self.seed, duel));
                if record.extras.len() < extras.len() {
                    record.to_mut().extras.resize(extras.len(), 0);
                }
                tallier.add_paired(duel, &record, &lead);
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

/// The baseline's counts that a variant lacks, such as the uses of a power that it removes. They are
/// 0 in the variant, and so have a difference. A ratio of no events has no value, and stays out.
fn dropped_extras(baseline: &Arena, variant: &Arena) -> impl Iterator<Item = ExtraMetric> {
    let same_lance = |lance: usize| {
        let name = &baseline.matchup().lances[lance].name;
        variant.matchup().lances.iter().position(|lance| lance.name == *name)
    };
    let counts = baseline
        .extra_metrics()
        .iter()
        .filter(|extra| matches!(extra.kind, ExtraKind::Rate | ExtraKind::Mean));
    counts.filter_map(move |extra| {
        let mut extra = extra.clone();
        if let Some(lance) = &mut extra.lance {
            *lance = same_lance(*lance)?;
        }
        let is_kept = |own: &ExtraMetric| {
            own.lance == extra.lance && own.name.eq_ignore_ascii_case(&extra.name)
        };
        (!variant.extra_metrics().iter().any(is_kept)).then_some(extra)
    })
}

fn arena(types: &mut UnitTypes, member: &Member) -> Arena {
    let matchup = member.request.subject.matchup();
    match member.request.ai.as_ref().filter(|_| member.fingerprint.ai.is_some()) {
        Some(ai) => Arena::sharing(types, &matchup, &ai.matchup()),
        None => Arena::sharing(types, &matchup, &matchup),
    }
}
