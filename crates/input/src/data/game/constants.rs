//! `CombatGameConstants.json`, as values for the `Game.*` keys.

use std::collections::BTreeSet;

use lancesim_rules::settings::{Key, Kind, Value};
use lancesim_rules::{Ruleset, Settings};

use crate::bounds::SIGNED;
use crate::data::format::is_any;
use crate::data::library::{Base, Provenance};
use crate::tree::Node;
use crate::{Result, Warnings};

/// CBT Behaviors Enhanced patches these, so the base game's values never reach a duel.
const PATCHED_BY_CBTBE: [&str; 8] = [
    "ToHitSelfWalkLight",
    "ToHitSelfWalkMedium",
    "ToHitSelfWalkHeavy",
    "ToHitSelfWalkAssault",
    "ToHitSelfWalkVehicle",
    "ToHitSelfSprinted",
    "AllowTotalNegativeModifier",
    "SprintHeat",
];
/// In the game this weakens only the computer's side. Here it would weaken both.
const ONE_SIDED: &str = "AICritChanceBaseMultiplier";
/// Version 1.0 gives this in points of a bar of 100, and later ones as a share.
const ONCE_IN_PERCENT: &str = "LocationDestroyedPermanentStabilityLoss";
const INTERNAL_SINKS: &str = "InternalHeatSinkCount";
const COMBAT_SECTIONS: [&str; 9] = [
    "Phase",
    "Heat",
    "ToHit",
    "Visibility",
    "ResolutionConstants",
    "CombatValueMultipliers",
    "HitTables",
    "PilotingConstants",
    "MoveConstants",
];

#[derive(Default)]
pub(in crate::data) struct Constants {
    /// A key's last value counts.
    pub values: Vec<(&'static Key, Value)>,
    /// Combat constants that a patch sets, but which no key reads.
    pub unread: BTreeSet<String>,
}

impl Constants {
    /// Under MechEngineer, engines take the place of the base game's built-in heat sinks.
    pub(crate) fn read(&mut self, root: &Node, from: &mut Provenance, has_engines: bool) {
        const INSTEAD: &str = "until then, the value from before this file holds";
        let mut trial = Settings::new(Ruleset::Shipped);
        from.warnings.recover(root.table(), INSTEAD);
        for section in root
            .members()
            .filter(|section| !section.is_null() && is_any(section.name(), &COMBAT_SECTIONS))
        {
            from.warnings.recover(section.table(), INSTEAD);
            for field in section.members().filter(|it| !it.is_null()) {
                let is_base =
                    from.base == Base::File && field.source().path() == root.source().path();
                let name = format!("{}.{}", section.name(), field.name());
                let Some(key) = Key::named(&format!("Game.{name}")) else {
                    if !is_base {
                        let known = Key::all().filter_map(|key| key.name().rsplit('.').next());
                        from.warnings.extend(field.misspelt(known));
                        self.unread.insert(name);
                    }
                    continue;
                };
                let is_superseded = is_any(field.name(), &PATCHED_BY_CBTBE)
                    || is_any(field.name(), &[ONE_SIDED])
                    || has_engines && is_any(field.name(), &[INTERNAL_SINKS]);
                if !(is_base && is_superseded) {
                    let value = value(field, key.kind(), &mut from.warnings).and_then(|value| {
                        let set = key.set(&mut trial, &value);
                        set.map(|()| (key, value))
                            .map_err(|error| field.error(format!("`{name}` {error}")))
                    });
                    self.values.extend(from.warnings.recover(value, INSTEAD));
                }
            }
        }
    }
}

/// The game keeps some constants as whole numbers, and rounds a half to the even one.
fn whole(field: &Node, warnings: &mut Warnings) -> Result<f64> {
    let number = field.number(SIGNED)?;
    let rounded = number.round_ties_even();
    if rounded != number {
        let message = format!("a whole number is needed here, so {number} is read as {rounded}");
        warnings.push(field.warning(message));
    }
    Ok(rounded)
}

fn value(field: &Node, kind: Kind, warnings: &mut Warnings) -> Result<Value> {
    Ok(match kind {
        Kind::Bool => Value::Bool(field.boolean()?),
        Kind::Integer => Value::Number(whole(field, warnings)?),
        Kind::Integers => Value::Numbers(
            field.list().iter().map(|item| whole(item, warnings)).collect::<Result<_>>()?,
        ),
        Kind::Numbers => Value::Numbers(
            field.list().iter().map(|item| item.number(SIGNED)).collect::<Result<_>>()?,
        ),
        Kind::Table if field.is_array() => {
            let row = |row: &Node| {
                Ok((row.require("k")?.text()?.into(), whole(row.require("v")?, warnings)?))
            };
            Value::Table(field.list().iter().map(row).collect::<Result<_>>()?)
        }
        Kind::Table => {
            let row = |row: &Node| Ok((row.name().to_owned(), whole(row, warnings)?));
            Value::Table(
                field.members().filter(|it| !it.is_null()).map(row).collect::<Result<_>>()?,
            )
        }
        _ => {
            let number = field.number(SIGNED)?;
            let is_percent = number > 1.0 && is_any(field.name(), &[ONCE_IN_PERCENT]);
            Value::Number(if is_percent { number / 100.0 } else { number })
        }
    })
}
