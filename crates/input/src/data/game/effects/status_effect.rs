//! One entry of `statusEffects`, as the game's files have it.

use lancesim_rules::{Clock, Reach};
use serde::Deserialize;

use crate::data::format::{Name, Reference, Signed};
use crate::data::game::statistic::Statistic;

/// Stands for the trigger of an effect that a switch gives.
pub(super) const SWITCHED: &str = "Switched";

/// Why an effect is not modelled, in words that follow its stat's name.
pub(super) type Refusal = &'static str;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct StatusEffect {
    pub(super) effect_type: Name,
    pub(super) targeting_data: Targeting,
    pub(super) duration_data: Duration,
    pub(super) statistic_data: Statistic,
    #[serde(rename = "Description")]
    pub(super) description: Description,
    pub(super) active_ability_effect_data: ActiveAbility,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(super) struct Description {
    pub(super) id: Name,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ActiveAbility {
    pub(super) ability_name: Option<Reference>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Targeting {
    pub(super) effect_trigger_type: Name,
    pub(super) effect_target_type: Name,
    pub(super) range: Signed,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Duration {
    pub(super) duration: Signed,
    pub(super) ticks_on_activations: Option<bool>,
    pub(super) use_activations_of_target: Option<bool>,
    pub(super) ticks_on_end_of_round: Option<bool>,
    pub(super) ticks_on_movements: Option<bool>,
    pub(super) stack_limit: Signed,
}

/// Who gets an effect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bearer {
    Own,
    /// Its own unit, while a switch says so.
    Switched,
    Hit,
    Around(Reach),
}

impl Duration {
    pub(super) fn clock(&self) -> Clock {
        let flags = [
            self.ticks_on_activations,
            self.use_activations_of_target,
            self.ticks_on_end_of_round,
            self.ticks_on_movements,
        ];
        match flags.map(|it| it == Some(true)) {
            _ if self.duration.or(0.0) < 1.0 => Clock::None,
            [true, true, ..] => Clock::Activations,
            [true, ..] => Clock::AttackersActivations,
            [.., true, _] => Clock::Rounds,
            [.., true] => Clock::Moves,
            _ => Clock::None,
        }
    }
}

impl StatusEffect {
    pub(super) fn bearer(&self) -> std::result::Result<Bearer, Refusal> {
        let Targeting { effect_trigger_type: trigger, effect_target_type: target, .. } =
            &self.targeting_data;
        Ok(match () {
            _ if trigger.is(SWITCHED) => Bearer::Switched,
            _ if trigger.is("OnHit") && target.is("Creator") => {
                return Err(" on the attacker after a hit");
            }
            _ if trigger.is("OnHit") => Bearer::Hit,
            _ if trigger.0.is_some() && !trigger.is("Passive") => return Err(" when triggered"),
            _ if self.duration_data.duration.or(-1.0) > 0.0 => return Err(" for a time"),
            _ if target.0.is_none() || target.is("Creator") => Bearer::Own,
            _ if target.is("AllLanceMates") => Bearer::Around(Reach::Lance),
            _ if target.is("AlliesWithinRange") => Bearer::Around(Reach::Friends),
            _ if target.is("EnemiesWithinRange") => Bearer::Around(Reach::Foes),
            _ => return Err(" on other units"),
        })
    }

    /// The stat of a `StatisticEffect`. Other effects often carry a blank `statisticData`.
    pub(super) fn stat_name(&self) -> Option<&str> {
        let is_statistic = self.effect_type.0.is_none() || self.effect_type.is("StatisticEffect");
        self.statistic_data.stat_name.get().filter(|_| is_statistic)
    }
}
