//! Picks units by pattern, class, tonnage and tags.

use std::collections::HashSet;
use std::sync::Arc;

use lancesim_rules::{Candidate, Draw, Tons, Unit, UnitKind};

use super::format::DrawFilter;
use crate::armoury::Armoury;
use crate::{Diagnostic, Result, Wildcard};

/// The units that a lance is drawn from. Every variant has the baseline's.
#[derive(Debug)]
pub(super) struct Pool {
    pub(super) filter: DrawFilter,
    pub(super) units: Vec<Arc<Unit>>,
    pub(super) draw: Arc<Draw>,
}

impl Pool {
    pub(super) fn new(filter: &DrawFilter, armoury: &Armoury) -> Result<Self> {
        let count = filter.count.ok_or_else(|| {
            Diagnostic::error("`draw` does not say how many units").help("add `count = 4`")
        })?;
        let units = fitting(filter, armoury)?;
        let slot: Vec<_> = units
            .iter()
            .enumerate()
            .map(|(member, unit)| Candidate { member, tons: unit.tons })
            .collect();
        let draw = Draw::new(&vec![slot; count as usize], filter.total_tons)
            .map_err(|cause| Diagnostic::error(format!("this lance cannot be drawn: {cause}")))?;
        Ok(Self { filter: filter.clone(), units, draw: Arc::new(draw) })
    }
}

/// Applies one condition at a time, so that an error can name the one that leaves nothing.
fn fitting(filter: &DrawFilter, armoury: &Armoury) -> Result<Vec<Arc<Unit>>> {
    let mut units =
        if filter.from.is_empty() { armoury.drawable() } else { select(&filter.from, armoury)? };
    let kind = filter.kind.or(filter.from.is_empty().then_some(UnitKind::Mech));
    let unwanted = select(&filter.except, armoury)?;
    let within = |[low, high]: [Tons; 2], unit: &Unit| (low..=high).contains(&unit.tons);
    type Condition<'a> = (&'a str, &'a dyn Fn(&Unit) -> bool);
    let conditions: [Condition; 5] = [
        ("kind", &|unit| kind.is_none_or(|kind| kind == unit.kind)),
        ("class", &|unit| filter.class.is_empty() || filter.class.contains(&unit.class)),
        ("tons", &|unit| filter.tons.is_none_or(|range| within(range, unit))),
        ("tags", &|unit| filter.tags.iter().all(|tag| unit.has_tag(tag))),
        ("except", &|unit| unwanted.iter().all(|other| other.id != unit.id)),
    ];
    for (field, fits) in conditions {
        let (kept, dropped): (Vec<_>, Vec<_>) = units.into_iter().partition(|unit| fits(unit));
        if kept.is_empty() {
            let message =
                format!("no unit fits this draw: `{field}` rules out the last {}", dropped.len());
            return Err(explain(Diagnostic::error(message), field, filter, &dropped));
        }
        units = kept;
    }
    Ok(units)
}

fn explain(
    error: Diagnostic,
    field: &str,
    filter: &DrawFilter,
    dropped: &[Arc<Unit>],
) -> Diagnostic {
    let tons = || dropped.iter().map(|unit| unit.tons.0);
    let missing = filter.tags.iter().find(|tag| dropped.iter().all(|unit| !unit.has_tag(tag)));
    match (field, missing) {
        ("class" | "tons", _) => {
            let (low, high) = (tons().fold(f64::MAX, f64::min), tons().fold(0.0, f64::max));
            error.help(format!("they weigh from {low} to {high} tons"))
        }
        ("tags", Some(tag)) => error
            .help(format!("none has the tag `{tag}`"))
            .suggest(tag, dropped.iter().flat_map(|unit| &unit.tags)),
        _ => error.help("loosen it; `lancesim list units` shows what there is"),
    }
}

/// The units with these names, or whose name or id fits one of these patterns, each once.
pub(super) fn select(names: &[String], armoury: &Armoury) -> Result<Vec<Arc<Unit>>> {
    let mut units = Vec::new();
    let mut seen = HashSet::new();
    let all = std::cell::LazyCell::new(|| armoury.drawable());
    for name in names {
        let found = if name.contains(['*', '?']) {
            let pattern = Wildcard::new(name);
            all.iter()
                .filter(|unit| pattern.fits(&unit.name) || pattern.fits(&unit.id))
                .cloned()
                .collect()
        } else {
            vec![armoury.unit(name)?]
        };
        if found.is_empty() {
            let error = Diagnostic::error(format!("no unit's name or id fits `{name}`"));
            return Err(error.help("`lancesim list units` shows what there is"));
        }
        units.extend(found.into_iter().filter(|unit| seen.insert(unit.id.clone())));
    }
    Ok(units)
}

/// The ids of the units that have one of these tags, or else that [`select`] finds for it.
pub(super) fn tagged_or_named(names: &[String], armoury: &Armoury) -> Result<HashSet<String>> {
    let (mut ids, all) = (HashSet::new(), std::cell::LazyCell::new(|| armoury.units()));
    for name in names {
        let mut units = Vec::from_iter(all.iter().filter(|unit| unit.has_tag(name)).cloned());
        if units.is_empty() {
            let named = select(std::slice::from_ref(name), armoury);
            units = named
                .map_err(|error| error.help(format!("no unit has the tag `{name}` either")))?;
        }
        ids.extend(units.iter().map(|unit| unit.id.clone()));
    }
    Ok(ids)
}
