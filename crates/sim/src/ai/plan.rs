//! What the AI believes about the rules, worked out before the first duel.

use lancesim_rules::{Heat, Matchup, StyleDoctrine, evasion};

use super::Tactics;
use crate::compiled::{CompiledMatchup, Tables};

/// The chance to hit for each total of modifiers that an `i8` holds.
pub(super) type Chances = [f32; 256];

pub(crate) struct Plan {
    pub(crate) odds: Tables,
    /// The vector instructions that this processor has.
    pub(super) level: fearless_simd::Level,
    /// Mixed if any member's is, or else the one that all have, if any.
    pub(super) style: Option<StyleDoctrine>,
    /// By lance, then member.
    pub(super) tactics: Vec<Vec<Tactics>>,
    /// By Gunnery.
    pub(super) chances: Vec<Chances>,
    /// By pips: the modifier against them.
    pub(super) evasion: [i32; evasion::MOST_PIPS as usize + 1],
    /// The share of damage that a unit expects to take after a move, given the chance of cover.
    pub(super) share_after_move: f32,
    /// Fits every heat that a table tells apart into the 256 rows of a unit's heat costs.
    pub(super) heat_scale: f32,
    /// The duel's own, since it decides where a unit stands.
    pub(super) melee_distance: f32,
}

impl Plan {
    /// Its units keep to the heat limits that they have in `baseline`, whose tables `odds` are.
    pub(crate) fn new(odds: Tables, compiled: &CompiledMatchup, baseline: &Matchup) -> Self {
        let matchup = &compiled.matchup;
        let ([open, covered, ..], cover) = (odds.guard_shares, matchup.field.cover.0 as f32);
        let chances = odds.ranged.iter().map(|shown| {
            std::array::from_fn(|total| odds.real_chance(shown.at((total as i8).into())))
        });
        let mut plan = Self {
            level: fearless_simd::Level::new(),
            style: shared_style(matchup),
            tactics: Vec::new(),
            chances: chances.collect(),
            evasion: std::array::from_fn(|pips| evasion::modifier(&odds.settings, pips as i32)),
            share_after_move: open + (covered - open) * cover,
            heat_scale: (255.0 / odds.hottest().0 as f32).min(1.0),
            melee_distance: matchup.settings.game_movement.melee_distance as f32,
            odds,
        };
        for (lance, listed) in matchup.lances.iter().enumerate() {
            let tactics = listed.members.iter().enumerate().map(|(place, member)| {
                let in_baseline = baseline.lances.get(lance).and_then(|it| it.members.get(place));
                let unit_type = &compiled.members[lance][place].unit_type;
                Tactics::new(&plan, matchup, member, unit_type, in_baseline.unwrap_or(member))
            });
            plan.tactics.push(tactics.collect());
        }
        plan
    }

    pub(crate) fn heat_limits(&self) -> impl Iterator<Item = [Heat; 3]> {
        self.tactics.iter().flatten().map(|tactics| tactics.heat_limits)
    }

    /// How often a shot hits, without the streak breaker's help.
    #[inline]
    pub(super) fn chance(&self, gunnery: i32, modifier: i32) -> f32 {
        let total = modifier.clamp(i8::MIN.into(), i8::MAX.into());
        self.chances[gunnery as usize][usize::from(total as u8)]
    }
}

fn shared_style(matchup: &Matchup) -> Option<StyleDoctrine> {
    let members = matchup.lances.iter().flat_map(|lance| &lance.members);
    let styles = members.map(|member| member.doctrine.style);
    let first = styles.clone().min()?;
    (first == StyleDoctrine::Mixed || styles.max() == Some(first)).then_some(first)
}
