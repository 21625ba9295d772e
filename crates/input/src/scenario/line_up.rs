//! The field and the lances under every key, and the matchup that they make.

use std::sync::Arc;

use lancesim_rules::{Matchup, limits};

use super::file::File;
use super::format::Conditions;
use super::lance::{CREW_FIELDS, LanceSpec, too_many_units};
use super::lance_builder::LanceBuilder;
use super::pool::Pool;
use crate::armoury::Armoury;
use crate::keys::{Owner, Target, head};
use crate::rulebook::Rules;
use crate::tree::{Node, unknown_name};
use crate::{Diagnostic, Override, Place, Result, Warnings, encounter};

#[derive(Clone, Debug)]
pub(super) struct LineUp {
    pub(super) root: Arc<Node>,
    pub(super) conditions: Conditions,
    pub(super) lances: Vec<LanceSpec>,
    pools: Vec<Option<Arc<Pool>>>,
    pub(super) encounter_keys: Vec<(Vec<String>, Node)>,
    max_rounds_given: bool,
    round_robin: bool,
    /// Where the field was last changed.
    field_place: Option<Place>,
}

impl LineUp {
    pub(super) fn new(file: &File, round_robin: bool) -> Result<Self> {
        let mut line_up = Self {
            round_robin,
            root: Arc::clone(&file.root),
            conditions: Conditions::default(),
            lances: file.lances.clone(),
            pools: vec![None; file.lances.len()],
            encounter_keys: Vec::new(),
            max_rounds_given: false,
            field_place: None,
        };
        for node in ["max_rounds", "field"].into_iter().filter_map(|name| file.root.get(name)) {
            line_up.set_conditions(node)?;
        }
        Ok(line_up)
    }

    fn set_conditions(&mut self, node: &Node) -> Result<()> {
        for leaf in node.leaves() {
            Owner::Scenario.field_of(&leaf)?.set(&mut self.conditions, &leaf)?;
            self.max_rounds_given |= leaf.is_named("max_rounds");
            if leaf.is_named("field.distance") || leaf.is_named("field.size") {
                self.field_place = Some(leaf.place());
            }
        }
        Ok(())
    }

    pub(super) fn set(&mut self, set: &Override) -> Result<()> {
        match &set.target {
            Target::Conditions => self.set_conditions(&set.node)?,
            Target::Lance { name, field } => {
                let named = self.named(name).map_err(|error| error.at(&set.node.name_place()))?;
                self.lances[named]
                    .iter_mut()
                    .try_for_each(|lance| lance.set_by_key(&set.node.renamed(field)))?;
            }
            Target::Encounter(key) => self.encounter_keys.push((key.clone(), set.node.clone())),
            Target::Setting(_) | Target::Defined { .. } | Target::Power => {}
        }
        Ok(())
    }

    /// The lance of that name, or all for `*`.
    pub(super) fn named(&self, name: &str) -> Result<std::ops::Range<usize>> {
        let lower = name.to_lowercase();
        match self.lances.iter().position(|lance| lance.name.to_lowercase() == lower) {
            Some(index) => Ok(index..index + 1),
            None if name == "*" => Ok(0..self.lances.len()),
            None => {
                let names: Vec<_> = self.lances.iter().map(|lance| lance.name.as_str()).collect();
                Err(unknown_name(
                    Diagnostic::error(format!("there is no lance called `{name}`")),
                    name,
                    &names,
                ))
            }
        }
    }

    /// A warning for a lance's key that does not reach units with only the first lance's crew.
    pub(super) fn lost_on_members(&self, set: &Override) -> Option<Diagnostic> {
        let Target::Lance { name, field } = &set.target else { return None };
        let is_of_crew = CREW_FIELDS.iter().any(|crew| head(field).eq_ignore_ascii_case(crew));
        let reaches = is_of_crew && self.named(name).is_ok_and(|lances| lances.start == 0);
        (!reaches).then(|| {
            let warning =
                set.node.name_place().warning(format!("`{}` changes nothing here", set.key()));
            warning.help("the units take the first lance's pilot, doctrine and powers, and no more")
        })
    }

    pub(super) fn matchup(
        &mut self,
        rules: &Rules,
        baseline: &Armoury,
        files: &encounter::Files,
        warnings: &mut Warnings,
    ) -> Result<Matchup> {
        let (mut teams, mut lances, mut units) = (Vec::<String>::new(), Vec::new(), 0);
        let in_pairs = self.round_robin
            && self.encounter_keys.is_empty()
            && !encounter::is_present(&self.root);
        for (spec, pool) in self.lances.iter().zip(&mut self.pools) {
            let name = spec.team.as_ref().unwrap_or(&spec.name);
            let known = teams.iter().position(|team| team.to_lowercase() == name.to_lowercase());
            let team = known.unwrap_or(teams.len());
            teams.extend(known.is_none().then(|| name.clone()));
            if teams.len() > limits::TEAMS && !in_pairs {
                let error = spec.place.error(format!("this makes over {} teams", limits::TEAMS));
                return Err(error.help("give allied lances the same `team`, or let `lancesim matrix` play them in pairs"));
            }
            let lance = LanceBuilder { spec, rules, baseline }.lance(team, pool, warnings)?;
            let size = lance.roster.size();
            if units + size > limits::UNITS {
                return Err(too_many_units(&spec.place));
            }
            units = if in_pairs { size.max(units) } else { units + size };
            lances.push(lance);
        }
        let Conditions { field, max_rounds } = self.conditions.clone();
        let settings = rules.layered.adjusted()?;
        let mut matchup =
            Matchup { settings, field, max_rounds, teams, lances, encounter: None, powers: None };
        let unit = |name: &str| rules.armoury.unit(name);
        let request = encounter::Request {
            root: &self.root,
            overrides: &self.encounter_keys,
            max_rounds_given: self.max_rounds_given,
            unit: &unit,
            files,
        };
        encounter::attach(&mut matchup, request, warnings)?;
        if matchup.encounter.is_none() {
            self.check_duel(&matchup)?;
        }
        rules.powers.equip(&mut matchup, &unit, warnings).map_err(|error| match error.path() {
            Some(_) => error,
            None => error.in_file(self.root.source().path()),
        })?;
        Ok(matchup)
    }

    fn check_duel(&self, matchup: &Matchup) -> Result<()> {
        if let ([team], Some(last)) = (&matchup.teams[..], self.lances.last()) {
            let error = last.place.error(format!("the team `{team}` has nobody to fight"));
            return Err(error.help("add a `[[lance]]` of another team"));
        }
        let (distance, size) = (matchup.field.distance[1], matchup.field.size);
        match &self.field_place {
            Some(place) if distance > size => Err(place
                .error(format!("lances cannot start {distance} m apart on a field of {size} m"))
                .help("raise `field.size`, or lower `field.distance`")),
            _ => Ok(()),
        }
    }
}
