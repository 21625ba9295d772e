//! The tables within a part that are no plain fields: modes, ammunition, effects of a hit, auras and its switch.

use std::collections::BTreeMap;

use lancesim_rules::settings::{Kind, Value};
use lancesim_rules::{
    AmmoBin, Aura, Effect, EffectTarget, Lasting, Named, Part, Ruleset, Special, Switch, Variation,
};

use super::effects;
use crate::bounds::SIGNED;
use crate::keys::{Owner, head, tail};
use crate::tree::Node;
use crate::{KeyValue, Result, Warnings};

/// A table of a part. A key reaches all of a part's auras, and all the effects of its hits.
enum Table<'p> {
    Effects(Vec<&'p mut Vec<Effect>>),
    ByTag(&'p mut BTreeMap<String, f64>),
    Variation(&'p mut Variation),
    Lastings(&'p mut [Lasting]),
    Auras(&'p mut [Aura]),
    Switch(&'p mut Switch),
}

/// A field of one of them.
pub(super) struct Field<'p, 'n> {
    table: Table<'p>,
    /// The table's name in the list of keys.
    listed: String,
    name: &'n str,
}

/// What follows `table.` in a name, whatever its case.
fn within<'n>(name: &'n str, table: &str) -> Option<&'n str> {
    tail(name).filter(|_| head(name).eq_ignore_ascii_case(table))
}

fn at_least_one<T: Default>(list: &mut Vec<T>) -> &mut [T] {
    list.extend(list.is_empty().then(T::default));
    list
}

impl<'p, 'n> Field<'p, 'n> {
    /// Adds the table to the part if it lacks it. Nothing if the name is of no such field.
    pub(super) fn find(part: &'p mut Part, name: &'n str) -> Option<Self> {
        let field =
            |table, listed: &str, name| Some(Self { table, listed: listed.to_owned(), name });
        if effects::is_field(name) {
            return field(Table::Effects(vec![&mut part.effects]), "", name);
        }
        if let Some(name) = within(name, "aura") {
            let auras = at_least_one(&mut part.auras);
            return match effects::is_field(name) {
                true => field(
                    Table::Effects(auras.iter_mut().map(|it| &mut it.effects).collect()),
                    "",
                    name,
                ),
                false => field(Table::Auras(auras), "aura", name),
            };
        }
        if let Some(name) = within(name, "switch") {
            let switch = part.switch.get_or_insert_default();
            return match (
                within(name, "on"),
                within(name, "off").filter(|it| effects::is_field(it)),
            ) {
                (Some(name), _) => {
                    Some(Self::of_lastings(&mut switch.on, "switch.on".into(), name))
                }
                (_, Some(name)) => field(Table::Effects(vec![&mut switch.off]), "", name),
                _ => field(Table::Switch(switch), "switch", name),
            };
        }
        let Some(weapon) = &mut part.weapon else {
            let name = within(name, "ammunition")?;
            let bin = part.ammo.get_or_insert_with(|| AmmoBin::new("", 0));
            return Some(Self::of_variation(&mut bin.ammunition, "ammunition", name));
        };
        let Some((id, name)) = within(name, "mode").and_then(|it| it.split_once('.')) else {
            return Self::is_in_special(name)
                .then(|| Self::of_special(&mut weapon.special, "", name));
        };
        let known = weapon.modes.iter().position(|mode| mode.id.eq_ignore_ascii_case(id));
        let mode = match known {
            Some(place) => &mut weapon.modes[place],
            None => weapon.modes.push_mut(Variation::named(id)),
        };
        Some(Self::of_variation(mode, "mode.MODE", name))
    }

    fn of_variation(variation: &'p mut Variation, listed: &str, name: &'n str) -> Self {
        if Self::is_in_special(name) {
            return Self::of_special(&mut variation.special, &format!("{listed}."), name);
        }
        Self { table: Table::Variation(variation), listed: listed.to_owned(), name }
    }

    fn is_in_special(name: &str) -> bool {
        within(name, "on_hit").or(within(name, "accuracy_by_tag")).is_some()
    }

    fn of_special(special: &'p mut Special, prefix: &str, name: &'n str) -> Self {
        let (listed, inner) = (format!("{prefix}on_hit"), tail(name).unwrap_or_default());
        match within(name, "on_hit") {
            Some(_) => Self::of_lastings(&mut special.on_hit, listed, inner),
            None => Self { table: Table::ByTag(&mut special.accuracy_by_tag), listed, name: inner },
        }
    }

    fn of_lastings(lastings: &'p mut Vec<Lasting>, listed: String, name: &'n str) -> Self {
        let lastings = at_least_one(lastings);
        let table = match effects::is_field(name) {
            true => Table::Effects(lastings.iter_mut().map(|it| &mut it.effects).collect()),
            false => Table::Lastings(lastings),
        };
        Self { table, listed, name }
    }

    pub(super) fn set(
        self,
        owner: Owner,
        node: &Node,
        ruleset: Ruleset,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let node = &node.renamed(self.name);
        let key = || owner.field_in(&self.listed, node);
        match self.table {
            Table::Effects(mut lists) => effects::set(&mut lists, node, ruleset, warnings)?,
            Table::ByTag(by_tag) => {
                _ = by_tag.insert(self.name.to_ascii_lowercase(), node.number(SIGNED)?)
            }
            Table::Variation(variation) => {
                key()?.set(variation, node)?;
                // On a weapon of the game's data they would otherwise be for show.
                if node.is_named("projectiles") {
                    variation.special.pellets.get_or_insert(true);
                }
            }
            Table::Switch(switch) => _ = key()?.set(switch, node)?,
            Table::Lastings(all) => {
                all.iter_mut().try_for_each(|it| key()?.set(it, node).map(drop))?
            }
            Table::Auras(all) => {
                all.iter_mut().try_for_each(|it| key()?.set(it, node).map(drop))?
            }
        }
        Ok(())
    }

    /// `whole` is the name that it was found by.
    pub(super) fn read(self, owner: Owner, whole: &str) -> Option<KeyValue> {
        let key = || owner.find_in(&self.listed, self.name);
        let reading = match self.table {
            Table::Effects(lists) => {
                effects::read(lists.iter().flat_map(|it| it.iter()), self.name)
            }
            Table::ByTag(by_tag) => {
                let modifier = by_tag.get(&self.name.to_ascii_lowercase()).copied().unwrap_or(0.0);
                Some(KeyValue::new(self.name, Kind::Number, SIGNED, Value::Number(modifier)))
            }
            Table::Variation(variation) => key()?.get(variation),
            Table::Switch(switch) => key()?.get(switch),
            Table::Lastings(all) => key()?.get(&all[0]),
            Table::Auras(all) => key()?.get(&all[0]),
        }?;
        Some(KeyValue {
            name: format!("{}{}", &whole[..whole.len() - self.name.len()], reading.name),
            ..reading
        })
    }
}

/// Names each of a part's statuses that has no name for its first stat, so that like ones share a limit.
pub(super) fn name_statuses(part: &mut Part) {
    let name = |name: &mut String, effects: &[Effect]| match effects
        .first()
        .filter(|_| name.is_empty())
    {
        Some(Effect { target: EffectTarget::Unit(stat), .. }) => *name = stat.name().into(),
        Some(Effect { target: EffectTarget::Weapons(_, stat), .. }) => *name = stat.name().into(),
        None => {}
    };
    let of_weapon = part.weapon.iter_mut().flat_map(|it| {
        [&mut it.special].into_iter().chain(it.modes.iter_mut().map(|it| &mut it.special))
    });
    let specials = of_weapon.chain(part.ammo.iter_mut().map(|it| &mut it.ammunition.special));
    let lastings = specials
        .flat_map(|it| &mut it.on_hit)
        .chain(part.switch.iter_mut().flat_map(|it| &mut it.on));
    lastings.for_each(|it| name(&mut it.name, &it.effects));
    part.auras.iter_mut().for_each(|it| name(&mut it.name, &it.effects));
}
