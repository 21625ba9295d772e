//! Turns a part's `statusEffects` into what the simulator can do, and names the rest.

use lancesim_rules::{
    Effect, EffectTarget, Location, Named, Operation, Ruleset, Stat, StickyEffect, WeaponFilter,
    WeaponStat,
};
use serde::Deserialize;

use super::statistic::{Changed, LocalStat, Statistic};
use crate::data::format::{List, Name, Signed, holds_any, is_any};
use crate::data::mods::cbtbe;
use crate::data::mods::tweaks::RecoilStats;
use crate::tree::{Node, Placed};
use crate::{Result, Warnings};

/// Marks of stats for sensors, morale, transport, looks, the mech bay and the campaign, and for
/// orders that no duel gives. CBT Behaviors Enhanced ignores the last.
const OUTSIDE_A_DUEL: &str = "sensor signature morale resolve eject recovery salvage \
    battlearmor firingports torsomount representation animation jumpjetcount precisionstrike \
    multitarget deferresets movemultiplier";
/// The keys of a design mask that hold effects.
pub(super) const STICKY: [&str; 2] = ["stickyEffect", "additionalStickyEffects"];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct StatusEffect {
    effect_type: Name,
    targeting_data: Targeting,
    duration_data: Duration,
    statistic_data: Statistic,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Targeting {
    effect_trigger_type: Name,
    effect_target_type: Name,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Duration {
    duration: Signed,
    ticks_on_movements: Option<bool>,
    stack_limit: Signed,
}

#[derive(Clone, Copy)]
pub(in crate::data) struct LocalEffect {
    /// Where the part is mounted, unless the stat names a location.
    pub location: Option<Location>,
    pub stat: LocalStat,
    pub operation: Operation,
    pub value: f64,
}

/// How many stat effects there are, by what becomes of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    pub modelled: usize,
    /// They would bear on a duel, but are not simulated.
    pub unmodelled: usize,
    /// They are for sensors, morale, transport or the campaign.
    pub outside_a_duel: usize,
}

impl Coverage {
    /// The share of combat effects that are modelled, if there are any.
    pub fn share(self) -> Option<f64> {
        let all = self.modelled + self.unmodelled;
        (all > 0).then(|| self.modelled as f64 / all as f64)
    }

    pub(in crate::data) fn plus(self, other: Self) -> Self {
        Self {
            modelled: self.modelled + other.modelled,
            unmodelled: self.unmodelled + other.unmodelled,
            outside_a_duel: self.outside_a_duel + other.outside_a_duel,
        }
    }
}

#[derive(Default)]
pub(in crate::data) struct Effects {
    pub general: Vec<Effect>,
    /// `CruiseSpeed` and `FlankSpeed`, as the walk and run that they are to a vehicle.
    pub on_vehicles: Vec<Effect>,
    pub local: Vec<LocalEffect>,
    /// MechEngineer adds these two up over a mech's jets.
    pub jump_heat: Option<f64>,
    pub jump_capacity: f64,
    /// To-hit modifier that a hit leaves on the target.
    pub impairs: f64,
    /// What firing it adds to the stats of [`RecoilStats`].
    pub recoil: [f64; 2],
    pub unmodelled: Vec<String>,
    pub coverage: Coverage,
}

/// Why an effect is not modelled, in words that follow its stat's name.
type Refusal = &'static str;

impl Effects {
    pub(in crate::data) fn read(
        part: &Node,
        ruleset: Ruleset,
        recoil_stats: &RecoilStats,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let list = |path| part.at(path).map(Node::read::<List<Placed<StatusEffect>>>).transpose();
        let mut effects = Self::default();
        for Placed { value: effect, place } in list("statusEffects")?.unwrap_or_default().iter() {
            let is_it = |stat: &Option<String>| {
                effect
                    .stat_name()
                    .zip(stat.as_ref())
                    .is_some_and(|(name, stat)| is_any(name, &[stat]))
            };
            match recoil_stats
                .0
                .iter()
                .position(is_it)
                .filter(|_| effect.targeting_data.effect_trigger_type.is("OnWeaponFire"))
            {
                Some(stat) => {
                    let change = effect
                        .statistic_data
                        .change(None, warnings)
                        .map_err(|it| it.or_at(place))?;
                    effects.recoil[stat] = change
                        .map_or(0.0, |(operation, by)| operation.apply(effects.recoil[stat], by));
                    effects.coverage.modelled += 1;
                }
                None => effects.take(effect, ruleset, warnings).map_err(|it| it.or_at(place))?,
            }
        }
        let switched = list("Custom.ActivatableComponent.statusEffects")?.unwrap_or_default();
        for name in switched.iter().filter_map(|it| it.value.stat_name()) {
            effects.refuse(name, " when switched on");
        }
        Ok(effects)
    }

    /// Those that hold for as long as whatever has them: an ability, a wound or a critical hit.
    pub(in crate::data) fn held(
        list: Option<&Node>,
        ruleset: Ruleset,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let mut effects = Self::default();
        for node in list.map(Node::list).unwrap_or_default().iter().filter(|it| !it.is_null()) {
            let mut effect: StatusEffect = node.read()?;
            let trigger = &mut effect.targeting_data.effect_trigger_type;
            if trigger.is("OnActivation") {
                *trigger = Name::default();
            }
            effect.duration_data = Duration::default();
            effects.take(&effect, ruleset, warnings).map_err(|it| it.or_at(&node.place()))?;
        }
        Ok(effects)
    }

    /// `general`, as they are on a part that is mounted there, with those that depend on that.
    pub(in crate::data) fn mounted_at(&self, general: &[Effect], mount: Location) -> Vec<Effect> {
        let mut effects = general.to_vec();
        if Location::VEHICLE.contains(&mount) && !self.on_vehicles.is_empty() {
            // Packs give such a part a mech's speed stats too, which a vehicle does not have.
            let speeds = [Stat::WalkSpeed, Stat::RunSpeed].map(EffectTarget::Unit);
            effects.retain(|effect| !speeds.contains(&effect.target));
            effects.extend_from_slice(&self.on_vehicles);
        }
        effects.extend(self.local.iter().filter(|it| it.stat == LocalStat::Accuracy).map(
            |effect| {
                let filter = WeaponFilter {
                    location: effect.location.or(Some(mount)),
                    ..WeaponFilter::default()
                };
                let target = EffectTarget::Weapons(filter, WeaponStat::Accuracy);
                Effect { target, operation: effect.operation, value: effect.value }
            },
        ));
        effects
    }

    /// Of those that no part has: the ones that need none, and notes of all the rest.
    pub(in crate::data) fn on_bearer(mut self) -> (Vec<Effect>, Vec<String>) {
        let needs_part = !self.local.is_empty()
            || self.jump_heat.is_some()
            || self.jump_capacity != 0.0
            || self.impairs != 0.0;
        self.unmodelled.extend(
            needs_part.then(|| "a location, jump jets or a hit, without a part".to_owned()),
        );
        self.unmodelled.extend(
            (!self.on_vehicles.is_empty()).then(|| "a vehicle's speed, without a part".to_owned()),
        );
        (self.general, self.unmodelled)
    }

    fn take(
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
            None if sort.is("VFXEffect") || sort.is("FloatieEffect") => {}
            None => {
                let sort = sort.get().filter(|_| !sort.is("StatisticEffect"));
                self.unmodelled.push(sort.unwrap_or("an effect with no statName").into());
            }
        }
        Ok(())
    }

    /// What a design mask leaves on a unit, if it is one of the ground, and what of that is not modelled.
    pub(super) fn sticky(
        mask: &Node,
        is_ground: bool,
        ruleset: Ruleset,
        warnings: &mut Warnings,
    ) -> Result<(Option<StickyEffect>, Vec<String>)> {
        let (mut all, mut moves) = (Self::default(), None);
        let lists = STICKY.iter().filter_map(|key| mask.get(key)).map(Node::list);
        for node in lists.flat_map(|list| list.into_owned()).filter(|it| !it.is_null()) {
            let StatusEffect { effect_type, duration_data: lasts, statistic_data, .. } =
                node.read()?;
            // It holds for the unit that passes through, whatever it says of triggers and targets.
            let effect = StatusEffect { effect_type, statistic_data, ..StatusEffect::default() };
            let Some(name) = effect.stat_name() else {
                let sort =
                    effect.effect_type.get().filter(|it| !holds_any(it, "statistic vfx floatie"));
                all.unmodelled.extend(sort.map(|sort| format!("{sort} from a mask")));
                continue;
            };
            let mut own = Self::default();
            own.add(&effect, name, ruleset, warnings).map_err(|it| it.or_at(&node.place()))?;
            let is_for_all = |effect: &Effect| match &effect.target {
                EffectTarget::Unit(_) => true,
                EffectTarget::Weapons(filter, _) => *filter == WeaponFilter::default(),
            };
            let count = lasts.duration.get().filter(|_| lasts.ticks_on_movements == Some(true));
            let count = count.filter(|&count| is_ground && count >= 1.0).map(|count| count as u32);
            match own.general.pop().filter(is_for_all).zip(count) {
                Some((effect, count)) if *moves.get_or_insert(count) == count => {
                    all.general.push(effect);
                    if lasts.stack_limit.or(1.0) != 1.0 {
                        all.refuse(name, " from a mask, more than once at a time");
                    }
                }
                _ => all.refuse(name, " from a mask"),
            }
        }
        all.unmodelled.dedup();
        Ok((moves.map(|moves| StickyEffect { effects: all.general, moves }), all.unmodelled))
    }

    fn refuse(&mut self, name: &str, why: Refusal) {
        if holds_any(name, OUTSIDE_A_DUEL) {
            self.coverage.outside_a_duel += 1;
        } else {
            self.coverage.unmodelled += 1;
            self.unmodelled.push(format!("{name}{why}"));
        }
    }

    fn add(
        &mut self,
        effect: &StatusEffect,
        name: &str,
        ruleset: Ruleset,
        warnings: &mut Warnings,
    ) -> Result<Option<Refusal>> {
        let Targeting { effect_trigger_type: trigger, effect_target_type: target } =
            &effect.targeting_data;
        let (data, duration) = (&effect.statistic_data, effect.duration_data.duration.or(-1.0));
        let impairs = trigger.is("OnHit")
            && data.target_collection.0.is_none()
            && Stat::named(name) == Some(Stat::Accuracy);
        match () {
            _ if impairs && !target.is("Creator") => {}
            _ if trigger.is("OnHit") => return Ok(Some(" on a hit")),
            _ if trigger.0.is_some() && !trigger.is("Passive") => {
                return Ok(Some(" when triggered"));
            }
            _ if target.0.is_some() && !target.is("Creator") => return Ok(Some(" on other units")),
            _ if duration > 0.0 => return Ok(Some(" for a time")),
            _ => {}
        }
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
            _ if impairs && !adds => return Ok(Some(" on a hit")),
            _ if impairs => {
                self.impairs += added;
                return Ok((duration > 1.0).then_some(" on a hit, beyond one activation"));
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
}

/// [`Effects::on_bearer`] of a list in a mod's settings.
pub(crate) fn effects_on_bearer(
    list: Option<&Node>,
    warnings: &mut Warnings,
) -> Result<(Vec<Effect>, Vec<String>)> {
    Ok(Effects::held(list, Ruleset::Shipped, warnings)?.on_bearer())
}

impl StatusEffect {
    /// The stat of a `StatisticEffect`. Other effects often carry a blank `statisticData`.
    fn stat_name(&self) -> Option<&str> {
        let is_statistic = self.effect_type.0.is_none() || self.effect_type.is("StatisticEffect");
        self.statistic_data.stat_name.get().filter(|_| is_statistic)
    }
}
