//! Turns a lance as written into its members and its roster.

use std::collections::HashSet;
use std::sync::Arc;

use lancesim_rules::{Behaviour, Candidate, Draw, Lance, Member, Pilot, Roster, Unit};

use super::format::Crew;
use super::lance::{CrewSpec, Entry, LanceSpec, RosterSpec, from_data};
use super::pool::Pool;
use super::population::Census;
use crate::armoury::Armoury;
use crate::loadout::check_size;
use crate::rulebook::Rules;
use crate::tree::Node;
use crate::{Diagnostic, Result, Warnings};

pub(super) struct LanceBuilder<'a> {
    pub(super) spec: &'a LanceSpec,
    pub(super) rules: &'a Rules,
    /// Decides who can be drawn, so that every variant draws the same rosters.
    pub(super) baseline: &'a Armoury,
}

impl LanceBuilder<'_> {
    /// `pool` is the baseline's for this lance, and is replaced if the lance now draws otherwise.
    pub(super) fn lance(
        &self,
        team: usize,
        pool: &mut Option<Arc<Pool>>,
        census: Option<&Census>,
        warnings: &mut Warnings,
    ) -> Result<Lance> {
        warnings.extend(self.spec.overruled_keys());
        warnings.extend(self.spec.unmodelled_pilots(self.rules.armoury.catalogue()));
        let (mut members, roster) = match &self.spec.roster {
            RosterSpec::Listed(entries) => {
                let members = self.listed(entries)?;
                let everyone = (0..members.len()).collect();
                (members, Roster::Listed(everyone))
            }
            RosterSpec::Drawn(table, place) => {
                let placed = |error: Diagnostic| error.or_at(place);
                let pool = match pool {
                    Some(pool) if pool.filter == table.draw => pool,
                    _ => pool
                        .insert(Arc::new(Pool::new(&table.draw, self.baseline).map_err(placed)?)),
                };
                let units =
                    pool.units.iter().map(|unit| self.in_this_variant(unit).map_err(placed));
                (
                    self.members(units.collect::<Result<_>>()?)?,
                    Roster::Drawn(Arc::clone(&pool.draw)),
                )
            }
            RosterSpec::Game(id) => self.of_the_game(id, warnings)?,
            RosterSpec::Population => {
                let census = census.expect("a population has one");
                let (members, roster) =
                    (self.of_census(census)?, Roster::Population(census.sides.lances.size()));
                return Ok(Lance { name: self.spec.name.clone(), team, members, roster });
            }
        };
        self.check_sizes(&members)?;
        tell_apart(&mut members);
        Ok(Lance { name: self.spec.name.clone(), team, members, roster })
    }

    /// A change to a weapon reaches the units that carry it, and can give each more bins.
    fn check_sizes(&self, members: &[Member]) -> Result<()> {
        let mut changed = members.iter().filter(|it| self.rules.armoury.has_changed(&it.unit));
        changed.try_for_each(|it| check_size(&it.unit)).map_err(|error| error.at(&self.spec.place))
    }

    /// These units with the lance's pilot, doctrine and powers.
    pub(super) fn members(&self, units: Vec<Arc<Unit>>) -> Result<Vec<Member>> {
        let Some(first) = units.first() else { return Ok(Vec::new()) };
        let model = self.member(Arc::clone(first), None, &CrewSpec::default())?;
        // Packs give several units one variant name, and a number would not say which is which.
        let mut seen = HashSet::new();
        let shared: HashSet<_> =
            units.iter().map(|unit| &unit.name).filter(|name| !seen.insert(*name)).collect();
        let like_it = |unit: &Arc<Unit>| {
            let label = if shared.contains(&unit.name) { &unit.id } else { &unit.name };
            let behaviour = self.behaviour(unit, &CrewSpec::default());
            Member { label: label.clone(), unit: Arc::clone(unit), behaviour, ..model.clone() }
        };
        let mut members: Vec<_> = units.iter().map(like_it).collect();
        tell_apart(&mut members);
        Ok(members)
    }

    fn of_census(&self, census: &Census) -> Result<Vec<Member>> {
        let units = census.units.iter().map(|unit| self.in_this_variant(unit));
        let plain = self.members(units.collect::<Result<_>>()?)?;
        self.check_sizes(&plain)?;
        let under_keys = |pilot| {
            Ok(self.member(Arc::clone(&plain[0].unit), Some(pilot), &CrewSpec::default())?.pilot)
        };
        let pilots = census.pilots.iter().map(under_keys).collect::<Result<Vec<_>>>()?;
        let member = |&(unit, pilot): &(usize, Option<usize>)| {
            let pilot = pilot.map_or(&plain[unit].pilot, |pilot| &pilots[pilot]).clone();
            Member { pilot, ..plain[unit].clone() }
        };
        Ok(census.members.iter().map(member).collect())
    }

    fn in_this_variant(&self, unit: &Arc<Unit>) -> Result<Arc<Unit>> {
        if std::ptr::eq(self.baseline, &*self.rules.armoury) {
            Ok(Arc::clone(unit))
        } else {
            self.rules.armoury.unit(&unit.id)
        }
    }

    fn member(&self, unit: Arc<Unit>, pilot: Option<&Pilot>, own: &CrewSpec) -> Result<Member> {
        let catalogue = self.rules.armoury.catalogue();
        let crew = Crew { pilot: pilot.cloned().unwrap_or_default(), ..Crew::default() };
        let Crew { pilot, doctrine } =
            own.apply(self.spec.crew.apply(crew, catalogue)?, catalogue)?;
        let find = |name: &Node| {
            self.rules.powers.find(name.text()?).map_err(|error| error.or_at(&name.place()))
        };
        let powers =
            self.spec.crew.powers.iter().chain(&own.powers).map(find).collect::<Result<_>>()?;
        let behaviour = self.behaviour(&unit, own);
        Ok(Member { pilot, doctrine, behaviour, powers, ..Member::new(unit) })
    }

    /// The data's, but a doctrine that gives `acceptable_heat` wins.
    fn behaviour(&self, unit: &Unit, own: &CrewSpec) -> Behaviour {
        let mut behaviour = self.rules.armoury.catalogue().behaviours.of(unit);
        if self.spec.crew.sets_acceptable_heat() || own.sets_acceptable_heat() {
            behaviour.acceptable_heat = None;
        }
        behaviour
    }

    fn listed(&self, entries: &[Entry]) -> Result<Vec<Member>> {
        let mut members = Vec::new();
        for entry in entries {
            let unit = self
                .rules
                .armoury
                .unit(entry.unit.text()?)
                .map_err(|error| error.or_at(&entry.unit.place()))?;
            let mut member = self.member(unit, None, &entry.crew)?;
            member.label = entry.label.clone().unwrap_or(member.label);
            members.extend(std::iter::repeat_n(member, entry.count));
            if members.len() > lancesim_rules::limits::UNITS {
                return Err(super::lance::too_many_units(&entry.unit.place()));
            }
        }
        Ok(members)
    }

    /// A slot that names one unit always holds it; one of tags is drawn.
    fn of_the_game(&self, id: &Node, warnings: &mut Warnings) -> Result<(Vec<Member>, Roster)> {
        let name = id.text()?;
        let lance = self
            .baseline
            .catalogue()
            .lance(name)
            .or_else(|_| self.rules.armoury.catalogue().lance(name));
        let lance = lance.map_err(|error| from_data(error.into(), id))?;
        warnings.extend(lance.unmodelled.iter().map(Diagnostic::not_modelled));
        let is_fixed = lance.slots.iter().all(|slot| slot.units.len() == 1);
        let (mut members, mut slots) = (Vec::<Member>::new(), Vec::new());
        for slot in &lance.slots {
            let mut candidates = Vec::new();
            for unit in &slot.units {
                let current =
                    self.rules.armoury.unit(&unit.id).map_err(|error| error.or_at(&id.place()))?;
                let member = self.member(current, slot.pilot.as_ref(), &CrewSpec::default())?;
                let same = |other: &Member| {
                    !is_fixed && other.unit.id == unit.id && other.pilot == member.pilot
                };
                let index = members.iter().position(same).unwrap_or(members.len());
                members.extend((index == members.len()).then_some(member));
                candidates.push(Candidate { member: index, tons: unit.tons });
            }
            slots.push(candidates);
        }
        let draw = Draw::new(&slots, None)
            .map_err(|cause| id.error(format!("this lance cannot be drawn: {cause}")))?;
        let roster = if is_fixed {
            Roster::Listed((0..members.len()).collect())
        } else {
            Roster::Drawn(Arc::new(draw))
        };
        Ok((members, roster))
    }
}

/// Numbers each label after the first of its kind: `JR7-D`, `JR7-D #2`.
fn tell_apart(members: &mut [Member]) {
    let mut taken = HashSet::new();
    for member in members {
        let (plain, mut number) = (member.label.clone(), 1);
        while !taken.insert(member.label.clone()) {
            number += 1;
            member.label = format!("{plain} #{number}");
        }
    }
}
