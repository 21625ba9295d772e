//! What the AI believes about the rules, worked out before the first duel.

use std::sync::Arc;

use lancesim_rules::{
    DesignMask, Effect, EffectTarget, Ground, Heat, Matchup, Named, Stat, StyleDoctrine, evasion,
};

use super::{AiWeights, Tactics};
use crate::compiled::{CompiledMatchup, Tables};

/// The chance to hit for each total of modifiers that an `i8` holds.
pub(super) type Chances = [f32; 256];

pub(crate) struct Plan {
    pub(crate) odds: Tables,
    /// The vector instructions that this processor has.
    pub(super) level: fearless_simd::Level,
    /// Mixed if any member's is, or else the one that all have, if any.
    pub(crate) style: Option<StyleDoctrine>,
    /// By lance, then member.
    pub(super) tactics: Vec<Arc<[Tactics]>>,
    /// By Gunnery.
    pub(super) chances: Vec<Chances>,
    /// By pips: the modifier against them.
    pub(super) evasion: [i32; evasion::MOST_PIPS as usize + 1],
    /// By heat, in the scale below.
    pub(super) aim_penalties: [f32; 256],
    /// By compiled field, then [`Ground`].
    pub(super) grounds: Vec<[GroundOdds; Ground::ALL.len()]>,
    /// What the effects of bracing multiply damage by.
    pub(super) braced_damage: f32,
    /// That a move ends in forest by luck, as on an open field.
    pub(super) chance_of_cover: f32,
    /// Fits every heat that a table tells apart into the 256 rows of a unit's heat costs.
    pub(super) heat_scale: f32,
    /// The duel's own, since it decides where a unit stands.
    pub(super) melee_distance: f32,
}

/// What one kind of ground does to a unit that stands on it.
#[derive(Clone, Copy)]
pub(super) struct GroundOdds {
    pub(super) aim: f32,
    pub(super) against_shots: f32,
    pub(super) cover: bool,
    /// What its status multiplies damage by.
    pub(super) damage_taken: f32,
    pub(super) sight_cost: f32,
}

impl GroundOdds {
    fn new(mask: &DesignMask) -> Self {
        Self {
            aim: mask.aim as f32,
            against_shots: mask.against_shots as f32,
            cover: mask.cover,
            damage_taken: damage_share(mask.sticky.iter().flat_map(|sticky| &sticky.effects)),
            sight_cost: mask.sight_cost as f32,
        }
    }
}

/// What these effects multiply the damage to their bearer by.
fn damage_share<'e>(effects: impl Iterator<Item = &'e Effect>) -> f32 {
    let on_damage = effects.filter(|it| it.target == EffectTarget::Unit(Stat::DamageTaken));
    on_damage.fold(1.0, |share, it| it.operation.apply(share, it.value)).max(0.0) as f32
}

impl Plan {
    /// Its units keep to the heat limits that they have in `baseline`, whose tables `odds` are.
    /// `weights` replace those of the first lances' styles.
    pub(crate) fn new<'m>(
        odds: Tables,
        compiled: &'m CompiledMatchup,
        baseline: &'m Matchup,
        weights: &[AiWeights],
    ) -> Self {
        let matchup = &compiled.matchup;
        let (field, heat_scale) = (&matchup.field, (255.0 / odds.hottest().0 as f32).min(1.0));
        let aim_penalty =
            |row| odds.heat(Heat((row as f32 / heat_scale) as i32)).aim_penalty as f32;
        let chances = odds
            .ranged
            .iter()
            .map(|shown| std::array::from_fn(|total| shown.at((total as i8).into()).real));
        let mut plan = Self {
            level: fearless_simd::Level::new(),
            style: shared_style(matchup),
            tactics: Vec::new(),
            chances: chances.collect(),
            evasion: std::array::from_fn(|pips| evasion::modifier(&odds.settings, pips as i32)),
            aim_penalties: std::array::from_fn(aim_penalty),
            grounds: (compiled.fields.iter())
                .map(|it| it.field.masks.grounds.each_ref().map(GroundOdds::new))
                .collect(),
            braced_damage: damage_share(
                odds.settings.lists.on_bracing.iter().filter(|_| odds.settings.tweaks.enabled),
            ),
            chance_of_cover: if field.terrain.is_none() { field.cover.0 as f32 } else { 0.0 },
            heat_scale,
            melee_distance: matchup.settings.game_movement.melee_distance as f32,
            odds,
        };
        for (lance, listed) in matchup.lances.iter().enumerate() {
            // Lances that draw from a whole pack are mostly alike, and large.
            let is_alike = |other: &usize| {
                let members = |of: &'m Matchup, at: usize| of.lances.get(at).map(|it| &it.members);
                weights.is_empty()
                    && [matchup, baseline]
                        .iter()
                        .all(|it| members(it, *other) == members(it, lance))
            };
            if let Some(alike) = (0..lance).find(is_alike) {
                plan.tactics.push(Arc::clone(&plan.tactics[alike]));
                continue;
            }
            let tactics = listed.members.iter().enumerate().map(|(place, member)| {
                let in_baseline = baseline.lances.get(lance).and_then(|it| it.members.get(place));
                // A variant's data can give a population other members.
                let in_baseline = in_baseline
                    .filter(|it| matchup.population.is_none() || it.label == member.label);
                let unit_type = &compiled.members[lance][place].unit_type;
                Tactics::new(
                    &plan,
                    matchup,
                    [member, in_baseline.unwrap_or(member)],
                    unit_type,
                    weights.get(lance),
                )
            });
            plan.tactics.push(tactics.collect());
        }
        plan
    }

    pub(crate) fn heat_limits(&self) -> impl Iterator<Item = [Heat; 3]> {
        self.tactics
            .iter()
            .flat_map(|it| &**it)
            .flat_map(|it| &it.manners)
            .map(|manner| manner.heat_limits)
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
