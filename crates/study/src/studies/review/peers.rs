//! The fight in which one unit is tried: with three mates against four foes, all near its weight.

use std::sync::Arc;

use lancesim_input::Digest;
use lancesim_rules::{
    Candidate, Draw, LANCE_SIZE, Lance, Matchup, Member, Population, Roster, Unit, UnitKind,
};

/// The lance that holds the unit alone, so that its mishaps are told from its mates'.
pub(super) const SUBJECT: &str = "unit";
const PEERS: usize = 48;
/// Every unit within this share of its tonnage is as good a peer as the next.
const NEAR: f64 = 0.15;

/// The baseline's units and fields.
pub(super) struct Peers {
    /// With no lances.
    ground: Matchup,
    /// In an order that owes nothing to their names.
    members: Vec<Member>,
}

impl Peers {
    pub(super) fn new(matchup: &Matchup) -> Self {
        let mut ground = matchup.clone();
        let mut members = std::mem::take(&mut ground.lances).swap_remove(0).members;
        members.sort_by_cached_key(|member| Digest::of([&member.unit.id]).to_string());
        ground.population = ground
            .population
            .map(|it| Arc::new(Population { sides: None, ..Population::clone(&it) }));
        Self { ground, members }
    }

    /// The peers are those of the `original`, so that both versions of a unit meet the same.
    pub(super) fn fight(&self, original: &Unit, subject: &Member) -> Matchup {
        let kind = if original.kind == UnitKind::Turret { UnitKind::Mech } else { original.kind };
        let distance = |member: &&Member| {
            let gap = (member.unit.tons.0 / original.tons.0 - 1.0).abs().max(NEAR);
            (member.unit.id == original.id, member.unit.kind != kind, gap.to_bits())
        };
        let mut peers = Vec::from_iter(&self.members);
        peers.sort_by_key(distance);
        // A small pack has few near its weight, and those at the other end would decide the fight.
        let count = PEERS.min(peers.len().div_ceil(4));
        let peers = Vec::from_iter(peers.into_iter().take(count).cloned());
        let slot =
            peers.iter().zip(0..).map(|(it, member)| Candidate { member, tons: it.unit.tons });
        let drawn = |name: &str, team, size| {
            let draw = Draw::new(&vec![slot.clone().collect(); size], None)
                .expect("a population has units");
            Lance {
                name: name.to_owned(),
                team,
                members: peers.clone(),
                roster: Roster::Drawn(draw.into()),
            }
        };
        let alone = Lance {
            name: SUBJECT.to_owned(),
            team: 0,
            members: vec![subject.clone()],
            roster: Roster::Listed(vec![0]),
        };
        let lances = vec![alone, drawn("mates", 0, LANCE_SIZE - 1), drawn("foes", 1, LANCE_SIZE)];
        Matchup { lances, ..self.ground.clone() }
    }
}
