//! Puts one effect with those of its kind, or among those that are not modelled.

use lancesim_rules::{
    Aura, Effect, EffectTarget, Lasting, Metres, Operation, Ruleset, Stat, limits,
};

use super::status_effect::{Bearer, Refusal, StatusEffect};
use super::{Effects, FOR_SHOW, LocalEffect};
use crate::data::format::holds_any;
use crate::data::game::statistic::Changed;
use crate::data::mods::cbtbe;
use crate::{Result, Warnings};

/// Marks of stats for sensors, morale, transport, looks, the mech bay and the campaign, and for
/// orders that no duel gives. CBT Behaviors Enhanced ignores the last.
const OUTSIDE_A_DUEL: &str = "sensor signature morale resolve eject recovery salvage \
    battlearmor firingports torsomount representation animation jumpjetcount precisionstrike \
    multitarget deferresets movemultiplier";

impl Effects {
    pub(super) fn take(
        &mut self,
        effect: &StatusEffect,
        ruleset: Ruleset,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let sort = &effect.effect_type;
        match effect.stat_name() {
            Some(name) => match self.add(effect, name, ruleset, warnings)? {
                Some(why) if !effect.statistic_data.is_idle() => self.refuse(name, why),
                _ => self.coverage.modelled += 1,
            },
            None if sort.is(FOR_SHOW) || sort.is("FloatieEffect") => {}
            None => {
                let sort = sort.get().filter(|_| !sort.is("StatisticEffect"));
                self.unmodelled.push(sort.unwrap_or("an effect with no statName").into());
            }
        }
        Ok(())
    }

    pub(super) fn refuse(&mut self, name: &str, why: Refusal) {
        if holds_any(name, OUTSIDE_A_DUEL) {
            self.coverage.outside_a_duel += 1;
        } else {
            self.coverage.unmodelled += 1;
            self.unmodelled.push(format!("{name}{why}"));
        }
    }

    pub(super) fn add(
        &mut self,
        effect: &StatusEffect,
        name: &str,
        ruleset: Ruleset,
        warnings: &mut Warnings,
    ) -> Result<Option<Refusal>> {
        let data = &effect.statistic_data;
        let bearer = match effect.bearer() {
            Ok(bearer) => bearer,
            Err(why) => return Ok(Some(why)),
        };
        let Some(changed) = Changed::of(data, name, ruleset) else {
            let is_on_melee = data.target_collection.is("Weapon") && data.filter().is_none();
            return Ok(Some(match is_on_melee {
                _ if cbtbe::is_misspelt(name) => ", which the mod does not define",
                true => " of the game's own melee attacks",
                false => "",
            }));
        };
        let Some((operation, value)) = data.change(Some(&changed), warnings)? else {
            return Ok(Some(" with that operation"));
        };
        let (adds, added) = (operation.is_sum(), operation.apply(0.0, value));
        match changed {
            _ if bearer != Bearer::Own => {
                return Ok(self.add_for(bearer, effect, changed, (operation, value)));
            }
            Changed::Unit(Stat::JumpHeat) if adds => *self.jump_heat.get_or_insert(0.0) += added,
            Changed::JumpCapacity if adds => self.jump_capacity += added,
            Changed::JumpCapacity => return Ok(Some(" with that operation")),
            Changed::Unit(stat) => self.general.push(Effect::on(stat, operation, value)),
            Changed::Vehicle(stat) => self.on_vehicles.push(Effect::on(stat, operation, value)),
            Changed::Weapons(filter, stat) => {
                let target = EffectTarget::Weapons(filter, stat);
                self.general.push(Effect { target, operation, value });
            }
            Changed::Local(location, stat) => {
                self.local.push(LocalEffect { location, stat, operation, value });
            }
        }
        Ok(None)
    }

    /// For an effect that is not its own unit's for good.
    fn add_for(
        &mut self,
        bearer: Bearer,
        effect: &StatusEffect,
        changed: Changed,
        (operation, value): (Operation, f64),
    ) -> Option<Refusal> {
        let target = match changed {
            // Replays show what a hit does to aim apart from what gear does.
            Changed::Unit(Stat::Accuracy) if bearer == Bearer::Hit => {
                EffectTarget::Unit(Stat::Impairment)
            }
            Changed::Unit(stat) => EffectTarget::Unit(stat),
            Changed::Weapons(filter, stat) => EffectTarget::Weapons(filter, stat),
            _ => return Some(" for a time, or on other units"),
        };
        let lasts = &effect.duration_data;
        let name =
            effect.description.id.get().or(effect.stat_name()).unwrap_or_default().to_owned();
        let (effects, stacks) = (
            vec![Effect { target, operation, value }],
            lasts.stack_limit.or(0.0).clamp(0.0, 1000.0) as u32,
        );
        if let Bearer::Around(reaches) = bearer {
            let range = Metres(effect.targeting_data.range.or(0.0).clamp(0.0, limits::METRES));
            self.auras.push(Aura {
                name,
                effects,
                stacks,
                reaches,
                range,
                includes_carrier: true,
                ..Aura::default()
            });
        } else {
            let duration = lasts.duration.or(0.0).clamp(1.0, limits::ROUNDS.into()) as u32;
            self.on_hit.push(Lasting { name, effects, stacks, duration, clock: lasts.clock() });
        }
        None
    }
}
