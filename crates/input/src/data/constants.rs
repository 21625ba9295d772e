//! `CombatGameConstants.json`, as values for the `Game.*` keys.

use lancesim_rules::settings::{Key, Kind, Value};
use lancesim_rules::{Ruleset, Settings};

use super::field::{Field, is_any};
use super::library::Base;
use crate::Result;
use crate::bounds::SIGNED;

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
const COMBAT_SECTIONS: [&str; 8] = [
    "Phase",
    "Heat",
    "ToHit",
    "ResolutionConstants",
    "CombatValueMultipliers",
    "HitTables",
    "PilotingConstants",
    "MoveConstants",
];

#[derive(Default)]
pub(super) struct Constants {
    pub(super) values: Vec<(&'static Key, Value)>,
    /// Combat constants that a patch sets, but which no key reads.
    pub(super) unread: Vec<String>,
}

impl Constants {
    pub(super) fn extend(&mut self, other: Self) {
        self.values.extend(other.values);
        self.unread.extend(other.unread);
    }

    /// Under MechEngineer, engines take the place of the base game's built-in heat sinks.
    pub(super) fn read(root: Field, base: Base, has_engines: bool) -> Result<Self> {
        let mut constants = Self::default();
        let mut trial = Settings::new(Ruleset::Shipped);
        for section in root.members().filter(|section| is_any(section.key, &COMBAT_SECTIONS)) {
            for field in section.members() {
                let is_base = base == Base::File && field.node.span.origin == root.node.span.origin;
                let name = format!("{}.{}", section.key, field.key);
                let Some(key) = Key::named(&format!("Game.{name}")) else {
                    constants.unread.extend((!is_base).then_some(name));
                    continue;
                };
                let is_superseded = is_any(field.key, &PATCHED_BY_CBTBE)
                    || is_any(field.key, &[ONE_SIDED])
                    || has_engines && is_any(field.key, &[INTERNAL_SINKS]);
                if !(is_base && is_superseded) {
                    let value = value(field, key.kind())?;
                    key.set(&mut trial, &value)
                        .map_err(|error| field.error(format!("`{name}` {error}")))?;
                    constants.values.push((key, value));
                }
            }
        }
        Ok(constants)
    }
}

fn value(field: Field, kind: Kind) -> Result<Value> {
    Ok(match kind {
        Kind::Bool => {
            Value::Bool(field.node.as_bool().ok_or_else(|| field.must_be("true or false"))?)
        }
        Kind::Integers | Kind::Numbers => {
            Value::Numbers(field.items().map(|item| item.number(SIGNED)).collect::<Result<_>>()?)
        }
        Kind::Table if field.node.is_array() => {
            let row =
                |row: Field| Ok((row.need("k")?.text()?.into(), row.need("v")?.number(SIGNED)?));
            Value::Table(field.items().map(row).collect::<Result<_>>()?)
        }
        Kind::Table => {
            let row = |row: Field| Ok((row.key.to_owned(), row.number(SIGNED)?));
            Value::Table(field.members().map(row).collect::<Result<_>>()?)
        }
        _ => {
            let number = field.number(SIGNED)?;
            let is_percent = number > 1.0 && is_any(field.key, &[ONCE_IN_PERCENT]);
            Value::Number(if is_percent { number / 100.0 } else { number })
        }
    })
}
