//! Everyone whom a population can field.

use std::collections::HashMap;
use std::sync::Arc;

use lancesim_rules::{
    Candidate, Lances, Named, Pilot, Sides, Unit, UnitKind, WeightClass, Weighted,
};

use super::{LanceSource, PopulationTable, pack_lances};
use crate::armoury::Armoury;
use crate::catalogue::Catalogue;
use crate::scenario::pool;
use crate::{Diagnostic, Result, Severity, Warnings};

/// Variants with the same data and table share one, and so draw the same rosters.
#[derive(Debug)]
pub(in crate::scenario) struct Census {
    table: PopulationTable,
    catalogue: Arc<Catalogue>,
    pub(in crate::scenario) units: Vec<Arc<Unit>>,
    pub(in crate::scenario) pilots: Vec<Pilot>,
    /// Indices into the two above. Without a pilot, it has the lance's.
    pub(in crate::scenario) members: Vec<(usize, Option<usize>)>,
    pub(in crate::scenario) sides: Arc<Sides>,
    pub(in crate::scenario) warnings: Warnings,
}

/// Numbers units, pilots and pairs of the two in the order in which they are first asked for.
#[derive(Default)]
pub(super) struct Roll {
    units: Vec<Arc<Unit>>,
    pub(super) pilot_ids: Vec<String>,
    members: Vec<(usize, Option<usize>)>,
    unit_numbers: HashMap<String, usize>,
    member_numbers: HashMap<(usize, Option<usize>), usize>,
}

impl Roll {
    pub(super) fn member(&mut self, unit: &Arc<Unit>, pilot: Option<&str>) -> usize {
        let unit = self.unit_numbers.get(&unit.id).copied().unwrap_or_else(|| {
            self.unit_numbers.insert(unit.id.clone(), self.units.len());
            self.units.push(Arc::clone(unit));
            self.units.len() - 1
        });
        let pilot = pilot.map(|id| {
            self.pilot_ids.iter().position(|known| known == id).unwrap_or_else(|| {
                self.pilot_ids.push(id.to_owned());
                self.pilot_ids.len() - 1
            })
        });
        *self.member_numbers.entry((unit, pilot)).or_insert_with(|| {
            self.members.push((unit, pilot));
            self.members.len() - 1
        })
    }

    /// The units that fit, each under the lance's own pilot, as often as `weights` has them.
    fn pool(
        &mut self,
        weights: &[f64],
        fits: impl Fn(&Unit) -> bool,
    ) -> Option<Weighted<Candidate>> {
        let fitting =
            Vec::from_iter(self.units.iter().cloned().zip(weights).filter(|it| fits(&it.0)));
        Weighted::new(fitting.into_iter().map(|(unit, &weight)| {
            (Candidate { member: self.member(&unit, None), tons: unit.tons }, weight)
        }))
    }

    /// By unit: how often the pack's lances field it.
    fn appearances(&self, lances: &Lances) -> Vec<f64> {
        let Lances::Pack { difficulties, pools } = lances else {
            return vec![1.0; self.units.len()];
        };
        let (mut by_pool, mut by_unit) = (vec![0.0; pools.len()], vec![0.0; self.units.len()]);
        for (slots, share) in difficulties.iter().flat_map(|it| it.lances.shares()) {
            slots.iter().for_each(|&pool| by_pool[pool] += share);
        }
        for (pool, slots) in pools.iter().zip(by_pool) {
            pool.shares().for_each(|(&member, it)| by_unit[self.members[member].0] += slots * it);
        }
        by_unit
    }
}

impl Census {
    pub(in crate::scenario) fn is_of(&self, table: &PopulationTable, armoury: &Armoury) -> bool {
        let (bouts, weather) = (table.bouts.clone(), table.weather);
        PopulationTable { bouts, weather, ..self.table.clone() } == *table
            && Arc::ptr_eq(&self.catalogue, armoury.shared_catalogue())
    }

    pub(in crate::scenario) fn new(table: &PopulationTable, armoury: &Armoury) -> Result<Self> {
        let (catalogue, mut roll, mut warnings) =
            (armoury.shared_catalogue(), Roll::default(), Warnings::default());
        let of_pack = table.lances == LanceSource::Pack && pack_lances::are_in(catalogue);
        let usual = match of_pack || table.lances == LanceSource::Any {
            true => &[UnitKind::Mech, UnitKind::Vehicle][..],
            false => &[UnitKind::Mech],
        };
        let kinds = if table.kinds.is_empty() { usual } else { &table.kinds };
        let unwanted = pool::tagged_or_named(&table.except, armoury)?;
        let is_wanted = |unit: &Unit| kinds.contains(&unit.kind) && !unwanted.contains(&unit.id);

        let lances = if of_pack {
            pack_lances::read(table, catalogue, &is_wanted, &mut roll, &mut warnings)?
        } else {
            warnings.extend(lacking_lances(table));
            let units = armoury.drawable();
            units.iter().filter(|it| is_wanted(it)).for_each(|it| _ = roll.member(it, None));
            let pool = roll.pool(&vec![1.0; roll.units.len()], |_| true).ok_or_else(|| {
                Diagnostic::error("this population has no units")
                    .help("loosen its `kinds` or its `except`")
            })?;
            match table.lances {
                LanceSource::Any => Lances::Any(roll.members.len()),
                _ => Lances::EqualTons(pool),
            }
        };
        let weights = roll.appearances(&lances);
        let classes = std::array::from_fn(|class| {
            roll.pool(&weights, |it| {
                it.kind == UnitKind::Mech && it.class == WeightClass::ALL[class]
            })
        });
        let notes = roll.pilot_ids.iter().flat_map(|id| catalogue.pilot_unmodelled(id));
        warnings.extend(notes.map(Diagnostic::not_modelled));
        warnings.extend(catalogue.world.unplayed_biomes().map(|name| {
            Diagnostic::not_modelled(format!("the biome {name}, which is played as lowlands"))
        }));
        let pilots = roll.pilot_ids.iter().map(|id| Ok(catalogue.pilot(id)?));
        Ok(Self {
            table: table.clone(),
            catalogue: Arc::clone(catalogue),
            pilots: pilots.collect::<Result<_>>()?,
            units: roll.units,
            members: roll.members,
            sides: Arc::new(Sides { lances, classes }),
            warnings,
        })
    }
}

/// What to say of a population that does not draw the pack's lances.
fn lacking_lances(table: &PopulationTable) -> Vec<Diagnostic> {
    let usual = PopulationTable::default();
    let given = [
        ("lance_tags", table.lance_tags != usual.lance_tags),
        ("difficulty", table.difficulty.is_some()),
        ("factions", !table.factions.is_empty()),
    ];
    let idle = given.into_iter().filter(|it| it.1).map(|(key, _)| {
        Diagnostic::warning(format!(
            "`population.{key}` changes nothing: it chooses among the pack's lances"
        ))
        .help("they are drawn when `population.lances` is `pack`, and the data has some")
    });
    let note = (table.lances == LanceSource::Pack).then(|| {
        Diagnostic::warning("the data has no lances to draw, so mechs meet at equal tonnage")
            .with_severity(Severity::Note)
    });
    idle.chain(note).collect()
}
