//! The `statisticData` of one effect: what it changes, and how.

use lancesim_rules::{
    Location, Named, Operation, Ruleset, Stat, WeaponFilter, WeaponStat, named_enum,
};
use serde::Deserialize;

use super::weapon;
use crate::bounds::SIGNED;
use crate::data::format::Name;
use crate::data::mods::cbtbe;
use crate::tree::Node;
use crate::{Diagnostic, Result, Warnings};

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Statistic {
    pub stat_name: Name,
    operation: Name,
    mod_value: Option<Node>,
    pub target_collection: Name,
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

/// What an effect changes.
pub(super) enum Changed {
    Unit(Stat),
    Vehicle(Stat),
    Weapons(WeaponFilter, WeaponStat),
    Local(Option<Location>, LocalStat),
    JumpCapacity,
}

impl Changed {
    pub(super) fn of(data: &Statistic, name: &str, ruleset: Ruleset) -> Option<Self> {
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
            "health" => Some(Self::Unit(Stat::BonusHealth)),
            "jumpdistance" => Some(Self::Unit(Stat::JumpDistanceMultiplier)),
            "receiveheatdamageinjury" => Some(Self::Unit(Stat::OverheatingInjures)),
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
    pub(super) fn filter(&self) -> Option<WeaponFilter> {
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

    /// Adding 0 does nothing, whatever it is added to.
    pub(super) fn is_idle(&self) -> bool {
        let is_sum = ["Int_Add", "Float_Add"].iter().any(|it| self.operation.is(it));
        is_sum
            && self.mod_value.as_ref().is_some_and(|it| it.finite().is_ok_and(|value| value == 0.0))
    }

    pub(super) fn change(
        &self,
        changed: Option<&Changed>,
        warnings: &mut Warnings,
    ) -> Result<Option<(Operation, f64)>> {
        let missing = |key| Diagnostic::error(format!("`{key}` is missing")).help("add it");
        let written = self.mod_value.as_ref().ok_or_else(|| missing("modValue"))?;
        let word = match (changed, written.as_bool(), written.as_str()) {
            (_, Some(truth), _) => Some(f64::from(truth)),
            (Some(Changed::Unit(stat)), _, Some(word)) => stat.word(word.trim()),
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
            "int_subtract" | "float_subtract" => Some((Operation::Subtract, value)),
            "int_multiply" | "int_multiply_float" | "float_multiply" | "float_multiply_int" => {
                Some((Operation::Multiply, value))
            }
            "int_divide" | "int_divide_float" | "float_divide" | "float_divide_int" => {
                SIGNED.contains(&(1.0 / value)).then_some((Operation::Divide, value))
            }
            _ => None,
        })
    }
}
