//! Turns a part's `statusEffects` into what the simulator can do, and names the rest.

use lancesim_rules::{
    Effect, EffectTarget, Location, Named, Operation, Ruleset, Stat, WeaponFilter, WeaponStat,
    named_enum,
};

use super::field::{Field, is_any};
use super::{stat_names, weapon};
use crate::Result;
use crate::bounds::SIGNED;

named_enum! {
    /// A number of one location, as in `{location}.Armor`.
    pub(super) enum LocalStat {
        Accuracy = "Accuracy",
        Armor = "Armor",
        RearArmor = "RearArmor",
        Structure = "Structure",
    }
}

#[derive(Clone, Copy)]
pub(super) struct LocalEffect {
    /// Where the part is mounted, unless the stat names a location.
    pub(super) location: Option<Location>,
    pub(super) stat: LocalStat,
    pub(super) operation: Operation,
    pub(super) value: f64,
}

/// How many stat effects there are, by what becomes of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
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

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            modelled: self.modelled + other.modelled,
            unmodelled: self.unmodelled + other.unmodelled,
            outside_a_duel: self.outside_a_duel + other.outside_a_duel,
        }
    }
}

#[derive(Default)]
pub(super) struct Effects {
    pub(super) general: Vec<Effect>,
    /// `CruiseSpeed` and `FlankSpeed`, as the walk and run that they are to a vehicle.
    pub(super) on_vehicles: Vec<Effect>,
    pub(super) local: Vec<LocalEffect>,
    /// MechEngineer adds these two up over a mech's jets.
    pub(super) jump_heat: Option<f64>,
    pub(super) jump_capacity: f64,
    /// To-hit modifier that a hit leaves on the target.
    pub(super) impairs: f64,
    pub(super) unmodelled: Vec<String>,
    pub(super) coverage: Coverage,
}

/// Why an effect is not modelled, in words that follow its stat's name.
type Refusal = &'static str;

impl Effects {
    pub(super) fn read(part: Field, ruleset: Ruleset) -> Result<Self> {
        let mut effects = Self::default();
        for effect in part.list("statusEffects") {
            match stat_name(effect)? {
                Some(name) => match effects.add(effect, name, ruleset)? {
                    None => effects.coverage.modelled += 1,
                    Some(why) => effects.refuse(name, why),
                },
                None => {
                    let sort =
                        effect.name("effectType")?.filter(|it| !is_any(it, &["StatisticEffect"]));
                    if !sort.is_some_and(|sort| is_any(sort, &["VFXEffect", "FloatieEffect"])) {
                        effects
                            .unmodelled
                            .push(sort.unwrap_or("an effect with no statName").into());
                    }
                }
            }
        }
        for effect in part.list("Custom.ActivatableComponent.statusEffects") {
            if let Some(name) = stat_name(effect)? {
                effects.refuse(name, " when switched on");
            }
        }
        Ok(effects)
    }

    fn refuse(&mut self, name: &str, why: Refusal) {
        if stat_names::bears_on_a_duel(name) {
            self.coverage.unmodelled += 1;
            self.unmodelled.push(format!("{name}{why}"));
        } else {
            self.coverage.outside_a_duel += 1;
        }
    }

    fn add(&mut self, effect: Field, name: &str, ruleset: Ruleset) -> Result<Option<Refusal>> {
        let data = effect.need("statisticData")?;
        let word = |path| effect.name(path).map(|word| word.map(str::to_ascii_lowercase));
        let trigger = word("targetingData.effectTriggerType")?;
        let target = word("targetingData.effectTargetType")?;
        let collection = word("statisticData.targetCollection")?;
        let duration = effect.number_or("durationData.duration", -1.0, SIGNED)?;
        let on_hit = trigger.as_deref() == Some("onhit");
        let on_self = matches!(target.as_deref(), None | Some("creator"));
        let impairs = on_hit && collection.is_none() && Stat::named(name) == Some(Stat::Accuracy);
        match trigger.as_deref() {
            _ if impairs && target.as_deref() != Some("creator") => {}
            Some("onhit") => return Ok(Some(" on a hit")),
            None | Some("passive") if !on_self => return Ok(Some(" on other units")),
            None | Some("passive") if duration > 0.0 => return Ok(Some(" for a time")),
            None | Some("passive") => {}
            Some(_) => return Ok(Some(" when triggered")),
        }
        let Some(subject) = Subject::of(data, name, collection.as_deref(), ruleset)? else {
            return Ok(Some(match collection.as_deref() {
                _ if stat_names::is_misspelt(name) => ", which the mod does not define",
                Some("weapon") if filter(data)?.is_none() => " of the game's own melee attacks",
                _ => "",
            }));
        };
        let Some((operation, value)) = change(data, &subject)? else {
            return Ok(Some(" with that operation"));
        };
        let adds = operation == Operation::Add;
        match subject {
            _ if impairs && !adds => return Ok(Some(" on a hit")),
            _ if impairs => {
                self.impairs += value;
                return Ok((duration > 1.0).then_some(" on a hit, beyond one activation"));
            }
            Subject::Unit(Stat::JumpHeat) if adds => *self.jump_heat.get_or_insert(0.0) += value,
            Subject::JumpCapacity if adds => self.jump_capacity += value,
            Subject::JumpCapacity => return Ok(Some(" with that operation")),
            Subject::Unit(stat) => self.general.push(Effect::on(stat, operation, value)),
            Subject::Vehicle(stat) => self.on_vehicles.push(Effect::on(stat, operation, value)),
            Subject::Weapons(filter, stat) => {
                let target = EffectTarget::Weapons(filter, stat);
                self.general.push(Effect { target, operation, value });
            }
            Subject::Local(location, stat) => {
                self.local.push(LocalEffect { location, stat, operation, value });
            }
        }
        Ok(None)
    }
}

/// The stat of a `StatisticEffect`. Other effects often carry a blank `statisticData`.
fn stat_name<'a>(effect: Field<'a>) -> Result<Option<&'a str>> {
    let sort = effect.name("effectType")?;
    let is_statistic = sort.is_none_or(|sort| sort.eq_ignore_ascii_case("StatisticEffect"));
    Ok(effect.name("statisticData.statName")?.filter(|_| is_statistic))
}

/// What an effect changes.
enum Subject {
    Unit(Stat),
    Vehicle(Stat),
    Weapons(WeaponFilter, WeaponStat),
    Local(Option<Location>, LocalStat),
    JumpCapacity,
}

impl Subject {
    fn of(
        data: Field,
        name: &str,
        collection: Option<&str>,
        ruleset: Ruleset,
    ) -> Result<Option<Self>> {
        Ok(match collection {
            Some("weapon") => {
                let stat = WeaponStat::named(name);
                filter(data)?.zip(stat).map(|(filter, stat)| Self::Weapons(filter, stat))
            }
            None | Some("pilot") => Self::of_unit(name, ruleset),
            Some(_) => None,
        })
    }

    fn of_unit(name: &str, ruleset: Ruleset) -> Option<Self> {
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
                let documented = stat_names::as_the_manual_spells(name);
                let documented = documented.filter(|_| ruleset == Ruleset::Documented);
                Stat::named(name).or(documented).map(Self::Unit)
            }
        }
    }
}

/// Nothing if it selects the game's own melee attacks, which the mod replaces.
fn filter(data: Field) -> Result<Option<WeaponFilter>> {
    let named = |key| data.name(key).map(|name| name.map(String::from));
    let (family, subtype) = (named("targetWeaponType")?, named("targetWeaponSubType")?);
    let is_melee =
        [&family, &subtype].into_iter().flatten().any(|it| is_any(it, &["Melee", "DFA"]));
    let category = match data.name("targetWeaponCategory")?.map(weapon::category) {
        Some(None) => return Ok(None),
        category => category.flatten(),
    };
    let ammo = named("targetAmmoCategory")?;
    Ok((!is_melee).then_some(WeaponFilter { category, family, subtype, ammo, location: None }))
}

fn change(data: Field, subject: &Subject) -> Result<Option<(Operation, f64)>> {
    let written = data.need("modValue")?;
    let word = match (subject, written.node.as_bool(), written.node.as_str()) {
        (_, Some(truth), _) => Some(f64::from(truth)),
        (Subject::Unit(stat), _, Some(word)) => stat.word(word.trim()),
        _ => None,
    };
    let value = word.map_or_else(|| written.number(SIGNED), Ok)?;
    let operation = data.need("operation")?.text()?.to_ascii_lowercase();
    Ok(match operation.as_str() {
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
