//! What is built once, before the first duel, so that a duel looks nothing up by name.

mod bins;
mod field;
mod firing_option;
mod gear;
mod ground;
mod load;
mod locations;
pub(crate) mod map;
mod own_effects;
mod parts;
mod profile;
mod stale;
mod status;
mod tables;
mod unit_type;

use std::collections::HashMap;
use std::sync::Arc;

use lancesim_rules::{Matchup, Member, Settings, Tons, size};

pub(crate) use bins::UNLIMITED_BIN;
pub(crate) use field::CompiledField;
pub(crate) use firing_option::{Amounts, Crits, FiringOption, Hit, OptionId};
pub(crate) use gear::{CompiledAura, Gear};
pub(crate) use ground::CompiledGround;
pub(crate) use load::Load;
pub(crate) use locations::{LocationTable, MechTables};
pub(crate) use map::Map;
pub(crate) use parts::{PartDamage, numbered};
pub(crate) use profile::{Profile, Stride};
pub(crate) use stale::Stale;
pub(crate) use status::{
    ActiveStatus, Duration, FittedEffect, FittedTarget, Portable, Stacking, Status,
};
pub(crate) use tables::{ShownChance, ShownChances, Tables, UnitOdds};
pub(crate) use unit_type::UnitType;

use crate::Point;

pub(crate) struct CompiledMatchup {
    pub(crate) matchup: Matchup,
    pub(crate) rules: Tables,
    pub(crate) mech_tables: MechTables,
    /// The matchup's own, then those of its population.
    pub(crate) fields: Vec<CompiledField>,
    /// The field's corner furthest along both axes.
    pub(crate) corner: Point,
    /// By lance, then member.
    pub(crate) members: Vec<Vec<CompiledMember>>,
}

pub(crate) struct CompiledMember {
    pub(crate) unit_type: Arc<UnitType>,
    /// Its row and column in the size tables.
    pub(crate) size_class: u32,
}

impl CompiledMatchup {
    /// Also gives the tables of `other` settings for the same units.
    pub(crate) fn new(
        matchup: &Matchup,
        other: &Settings,
        types: &mut UnitTypes,
    ) -> (Self, Tables) {
        let settings = &matchup.settings;
        // Units that weigh the same under both settings share a size class.
        let mut sizes = Vec::<(Tons, Tons)>::new();
        let types = types.under(settings);
        let mut compile = |member: &Member| {
            let tons = (size::tonnage(settings, &member.unit), size::tonnage(other, &member.unit));
            let size_class = sizes.iter().position(|known| *known == tons).unwrap_or_else(|| {
                sizes.push(tons);
                sizes.len() - 1
            });
            CompiledMember { unit_type: types.of(member), size_class: size_class as u32 }
        };
        let lances = matchup.lances.iter();
        let members = lances.map(|it| it.members.iter().map(&mut compile).collect()).collect();
        let (tons, other_tons): (Vec<_>, Vec<_>) = sizes.into_iter().unzip();
        let rules = Tables::new(settings, &tons);
        let others =
            if settings == other { rules.clone() } else { Tables::new(other, &other_tons) };
        let field = &matchup.field;
        let bounds = matchup.encounter.as_ref().and_then(|encounter| encounter.bounds);
        let [x, y] = bounds.unwrap_or([field.size; 2]).map(|side| side.0 as f32 / 2.0);
        let compiled = Self {
            matchup: matchup.clone(),
            rules,
            mech_tables: MechTables::new(settings),
            fields: CompiledField::all(matchup),
            corner: Point { x, y },
            members,
        };
        (compiled, others)
    }
}

/// The unit types compiled so far. Lances share them, as do variants with the same settings.
#[derive(Default)]
pub struct UnitTypes(Vec<TypesUnder>);

struct TypesUnder {
    settings: Settings,
    by_id: HashMap<String, Vec<Arc<UnitType>>>,
}

impl UnitTypes {
    fn under(&mut self, settings: &Settings) -> &mut TypesUnder {
        // Only the first and the latest settings are kept, so that a long sweep stays linear.
        let place = self.0.iter().position(|known| known.settings == *settings);
        let place = place.unwrap_or_else(|| {
            self.0.truncate(1);
            self.0.push(TypesUnder { settings: settings.clone(), by_id: HashMap::new() });
            self.0.len() - 1
        });
        &mut self.0[place]
    }
}

impl TypesUnder {
    fn of(&mut self, Member { unit, pilot, .. }: &Member) -> Arc<UnitType> {
        let namesakes = self.by_id.entry(unit.id.clone()).or_default();
        let is_same = |known: &&Arc<UnitType>| {
            known.pilot == *pilot && (Arc::ptr_eq(&known.unit, unit) || known.unit == *unit)
        };
        namesakes.iter().find(is_same).cloned().unwrap_or_else(|| {
            Arc::clone(namesakes.push_mut(Arc::new(UnitType::new(&self.settings, unit, pilot))))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_unit_type_is_shared_until_its_unit_its_pilot_or_the_settings_differ() {
        let mut types = UnitTypes::default();
        let mut compile = |set: &str| {
            let scenario = format!(
                r#"set = {{ {set} }}
                lance = [{{ name = "A", units = ["JR7-D", "AS7-D"] }}, {{ name = "B", units = ["JR7-D"] }}]"#
            );
            let matchup = lancesim_input::matchup(&scenario).unwrap();
            let members = CompiledMatchup::new(&matchup, &matchup.settings, &mut types).0.members;
            members.into_iter().flatten().map(|member| member.unit_type).collect::<Vec<_>>()
        };
        let first = compile("");
        assert!(Arc::ptr_eq(&first[0], &first[2]));
        let mut shared = |set| {
            first.iter().zip(compile(set)).map(|(a, b)| Arc::ptr_eq(a, &b)).collect::<Vec<_>>()
        };
        assert_eq!(shared(r#""weapon.AC20.damage" = 1"#), [true, false, true]);
        assert_eq!(shared(r#""lance.B.pilot.guts" = 9"#), [true, true, false]);
        assert_eq!(shared(r#""Game.MaxEvasivePips" = 2"#), [false; 3]);
    }
}
