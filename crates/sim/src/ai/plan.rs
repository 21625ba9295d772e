//! What the AI believes about the rules.

use lancesim_rules::{Heat, Matchup, evasion, heat};

use super::Temper;
use super::outlook::Outlook;
use crate::compiled::{CompiledMatchup, Tables};

/// The modifier of an ordinary shot, before evasion: the attacker has walked.
const USUAL_MODIFIER: i32 = 1;
/// Pips that an ordinary target has. Threats are measured against it.
pub(super) const USUAL_PIPS: i32 = 2;
/// Moves are scored as if every pilot had this. Otherwise a point of Gunnery can tip an opening move,
/// and that outweighs the skill itself.
pub(super) const USUAL_GUNNERY: usize = 5;

pub(crate) struct Plan {
    pub(crate) odds: Tables,
    pub(super) level: fearless_simd::Level,
    /// By lance, then member.
    pub(super) tempers: Vec<Vec<Temper>>,
    /// By a unit's pips: how often it is hit, next to an ordinary target.
    exposure: [f32; evasion::MOST_PIPS as usize + 1],
    /// The share of damage that a unit expects to take after a move, given the chance of cover.
    pub(super) share_after_move: f32,
    /// Fits every heat that a table tells apart into the 256 rows of a unit's heat costs.
    pub(super) heat_scale: f32,
    /// The duel's own, since it decides where a unit stands.
    pub(super) melee_distance: f32,
}

impl Plan {
    pub(crate) fn new(odds: Tables, compiled: &CompiledMatchup, baseline: &Matchup) -> Self {
        let matchup = &compiled.matchup;
        let hit = |pips| {
            odds.real_chance(
                odds.ranged[USUAL_GUNNERY]
                    .at(USUAL_MODIFIER + evasion::modifier(&odds.settings, pips)),
            )
        };
        let ([open, covered, ..], cover) = (odds.guard_shares, matchup.field.cover.0 as f32);
        let mut plan = Self {
            level: fearless_simd::Level::new(),
            tempers: Vec::new(),
            exposure: std::array::from_fn(|pips| hit(pips as i32) / hit(USUAL_PIPS)),
            share_after_move: open + (covered - open) * cover,
            heat_scale: (255.0 / odds.hottest().0 as f32).min(1.0),
            melee_distance: matchup.settings.game_movement.melee_distance as f32,
            odds,
        };
        for (lance, listed) in matchup.lances.iter().enumerate() {
            let tempers = listed.members.iter().enumerate().map(|(place, member)| {
                let in_baseline = baseline.lances.get(lance).and_then(|it| it.members.get(place));
                let mut temper = Temper::new(&plan, member, in_baseline);
                let of = &*compiled.members[lance][place].unit_type;
                let sinking =
                    heat::sunk(&matchup.settings, matchup.field.biome, of.profile.dissipation);
                let state = (&of.profile, &of.parts.undamaged);
                let outlook = Outlook::new(&plan, &compiled.rules, &temper, of, state, sinking);
                temper.price_heat(&plan, &outlook);
                temper
            });
            plan.tempers.push(tempers.collect());
        }
        plan
    }

    pub(crate) fn heat_limits(&self) -> impl Iterator<Item = [Heat; 3]> {
        self.tempers.iter().flatten().map(|temper| temper.heat_limits)
    }

    #[inline]
    pub(crate) fn exposure(&self, pips: i32) -> f32 {
        self.exposure[pips as usize % self.exposure.len()]
    }
}
