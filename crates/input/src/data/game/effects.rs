//! Turns a part's `statusEffects` into what the simulator can do, and names the rest.

use lancesim_rules::{
    Effect, EffectTarget, Location, Named, Operation, Ruleset, Stat, StickyEffect, WeaponFilter,
    WeaponStat, named_enum,
};

use serde::Deserialize;

use super::weapon;
use crate::bounds::SIGNED;
use crate::data::format::{List, Name, Signed, holds_any};
use crate::data::mods::cbtbe;
use crate::tree::{Node, Placed};
use crate::{Diagnostic, Result, Warnings};

/// Marks of stats for sensors, morale, transport, looks, the mech bay and the campaign, and for
/// orders that no duel gives.
const OUTSIDE_A_DUEL: &str = "sensor signature morale resolve bleeding eject recovery salvage \
    battlearmor firingports torsomount representation animation jumpjetcount precisionstrike \
    multitarget";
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

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Statistic {
    stat_name: Name,
    operation: Name,
    mod_value: Option<Node>,
    target_collection: Name,
    target_weapon_category: Name,
    target_weapon_type: Name,
    target_weapon_sub_type: Name,
    target_ammo_category: Name,
}

named_enum! {
    /// A number of one location, as in `{location}.Armor`.
    pub(in crate::data) enum LocalStat {
        Accuracy = "Accuracy",
        Armor = "Armor",
        RearArmor = "RearArmor",
        Structure = "Structure",
    }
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
    pub unmodelled: Vec<String>,
    pub coverage: Coverage,
}

/// Why an effect is not modelled, in words that follow its stat's name.
type Refusal = &'static str;

impl Effects {
    pub(in crate::data) fn read(
        part: &Node,
        ruleset: Ruleset,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let list = |path| part.at(path).map(Node::read::<List<Placed<StatusEffect>>>).transpose();
        let mut effects = Self::default();
        for Placed { value: effect, place } in list("statusEffects")?.unwrap_or_default().iter() {
            let sort = &effect.effect_type;
            match effect.stat_name() {
                Some(name) => {
                    match effects
                        .add(effect, name, ruleset, warnings)
                        .map_err(|it| it.or_at(place))?
                    {
                        None => effects.coverage.modelled += 1,
                        Some(why) => effects.refuse(name, why),
                    }
                }
                None if sort.is("VFXEffect") || sort.is("FloatieEffect") => {}
                None => {
                    let sort = sort.get().filter(|_| !sort.is("StatisticEffect"));
                    effects.unmodelled.push(sort.unwrap_or("an effect with no statName").into());
                }
            }
        }
        let switched = list("Custom.ActivatableComponent.statusEffects")?.unwrap_or_default();
        for name in switched.iter().filter_map(|it| it.value.stat_name()) {
            effects.refuse(name, " when switched on");
        }
        Ok(effects)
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
        let Some((operation, value)) = data.change(&changed, warnings)? else {
            return Ok(Some(" with that operation"));
        };
        let adds = operation == Operation::Add;
        match changed {
            _ if impairs && !adds => return Ok(Some(" on a hit")),
            _ if impairs => {
                self.impairs += value;
                return Ok((duration > 1.0).then_some(" on a hit, beyond one activation"));
            }
            Changed::Unit(Stat::JumpHeat) if adds => *self.jump_heat.get_or_insert(0.0) += value,
            Changed::JumpCapacity if adds => self.jump_capacity += value,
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

impl StatusEffect {
    /// The stat of a `StatisticEffect`. Other effects often carry a blank `statisticData`.
    fn stat_name(&self) -> Option<&str> {
        let is_statistic = self.effect_type.0.is_none() || self.effect_type.is("StatisticEffect");
        self.statistic_data.stat_name.get().filter(|_| is_statistic)
    }
}

/// What an effect changes.
enum Changed {
    Unit(Stat),
    Vehicle(Stat),
    Weapons(WeaponFilter, WeaponStat),
    Local(Option<Location>, LocalStat),
    JumpCapacity,
}

impl Changed {
    fn of(data: &Statistic, name: &str, ruleset: Ruleset) -> Option<Self> {
        let collection = &data.target_collection;
        if collection.is("Weapon") {
            return Some(Self::Weapons(data.filter()?, WeaponStat::named(name)?));
        }
        if collection.0.is_some() && !collection.is("Pilot") {
            return None;
        }
        if let Some((location, stat)) = name.split_once('.') {
            let is_own = location.eq_ignore_ascii_case("{location}");
            let location = if is_own { None } else { Some(Location::from_any_name(location)?) };
            return Some(Self::Local(location, LocalStat::named(stat)?));
        }
        match name.to_ascii_lowercase().as_str() {
            "cruisespeed" => Some(Self::Vehicle(Stat::WalkSpeed)),
            "flankspeed" => Some(Self::Vehicle(Stat::RunSpeed)),
            "jumpcapacity" => Some(Self::JumpCapacity),
            _ => {
                let documented = cbtbe::as_the_manual_spells(name);
                let documented = documented.filter(|_| ruleset == Ruleset::Documented);
                Stat::named(name).or(documented).map(Self::Unit)
            }
        }
    }
}

impl Statistic {
    /// Nothing if it selects the game's own melee attacks, which the mod replaces.
    fn filter(&self) -> Option<WeaponFilter> {
        let (family, subtype) = (&self.target_weapon_type, &self.target_weapon_sub_type);
        let is_melee = [family, subtype].iter().any(|it| it.is("Melee") || it.is("DFA"));
        let category = self
            .target_weapon_category
            .get()
            .map_or(Some(None), |it| weapon::category(it).map(Some))?;
        let [family, subtype, ammo] =
            [family, subtype, &self.target_ammo_category].map(|it| it.0.clone());
        (!is_melee).then_some(WeaponFilter { category, family, subtype, ammo, location: None })
    }

    fn change(
        &self,
        changed: &Changed,
        warnings: &mut Warnings,
    ) -> Result<Option<(Operation, f64)>> {
        let missing = |key| Diagnostic::error(format!("`{key}` is missing")).help("add it");
        let written = self.mod_value.as_ref().ok_or_else(|| missing("modValue"))?;
        let word = match (changed, written.as_bool(), written.as_str()) {
            (_, Some(truth), _) => Some(f64::from(truth)),
            (Changed::Unit(stat), _, Some(word)) => stat.word(word.trim()),
            _ => None,
        };
        // No error, as packs write a row of nines for "never", which the limit means as well.
        let given = word.map_or_else(|| written.finite(), Ok)?;
        let value = given.clamp(*SIGNED.start(), *SIGNED.end());
        if value != given {
            let message = format!("this `modValue` is past the limit, so it is read as {value}");
            warnings.push(written.warning(message));
        }
        let operation = self.operation.get().ok_or_else(|| missing("operation"))?;
        Ok(match operation.to_ascii_lowercase().as_str() {
            "set" => Some((Operation::Set, value)),
            "int_add" | "float_add" => Some((Operation::Add, value)),
            "int_subtract" | "float_subtract" => Some((Operation::Add, -value)),
            "int_multiply" | "int_multiply_float" | "float_multiply" | "float_multiply_int" => {
                Some((Operation::Multiply, value))
            }
            "int_divide" | "int_divide_float" | "float_divide" | "float_divide_int" => {
                Some((Operation::Multiply, 1.0 / value)).filter(|it| SIGNED.contains(&it.1))
            }
            _ => None,
        })
    }
}
