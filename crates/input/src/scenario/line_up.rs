//! The field and the lances under every key, and the matchup that they make.

use std::sync::Arc;

use lancesim_rules::{Matchup, Member, Population, limits};

use super::file::File;
use super::format::Conditions;
use super::lance::{CREW_FIELDS, LanceSpec, too_many_units};
use super::lance_builder::LanceBuilder;
use super::pool::Pool;
use super::population::Census;
use crate::armoury::Armoury;
use crate::keys::{Owner, Target, head};
use crate::rulebook::Rules;
use crate::tree::{Content, Node, unknown_name};
use crate::{Diagnostic, Override, Place, Result, Warnings, encounter};

#[derive(Clone, Debug)]
pub(super) struct LineUp {
    pub(super) root: Arc<Node>,
    pub(super) conditions: Conditions,
    pub(super) lances: Vec<LanceSpec>,
    pools: Vec<Option<Arc<Pool>>>,
    census: Option<Arc<Census>>,
    biome_given: bool,
    pub(super) encounter_keys: Vec<(Vec<String>, Node)>,
    max_rounds_given: bool,
    round_robin: bool,
    /// Where the distance or the field's size was last given.
    distance_place: Option<Place>,
    /// Where a share of the ground was last given.
    shares_place: Option<Place>,
}

impl LineUp {
    pub(super) fn new(file: &File, round_robin: bool) -> Result<Self> {
        let mut line_up = Self {
            round_robin,
            root: Arc::clone(&file.root),
            conditions: Conditions::default(),
            lances: file.lances.clone(),
            pools: vec![None; file.lances.len()],
            census: None,
            biome_given: false,
            encounter_keys: Vec::new(),
            max_rounds_given: false,
            distance_place: None,
            shares_place: None,
        };
        let given = ["max_rounds", "field", "population"]
            .into_iter()
            .filter_map(|name| file.root.get(name));
        line_up.set_conditions(given)?;
        Ok(line_up)
    }

    /// The nodes are those of one layer.
    fn set_conditions<'a>(&mut self, nodes: impl Iterator<Item = &'a Node>) -> Result<()> {
        let leaves: Vec<_> = nodes.flat_map(condition_leaves).collect();
        for leaf in &leaves {
            Owner::Scenario.field_of(leaf)?.set(&mut self.conditions, leaf).map_err(|error| {
                let shares = "or give a table of shares, such as { forest = 0.3 }";
                if leaf.is_named("field.terrain") { error.help(shares) } else { error }
            })?;
            match leaf.name().to_ascii_lowercase().as_str() {
                "max_rounds" => self.max_rounds_given = true,
                "field.distance" | "field.size" => self.distance_place = Some(leaf.place()),
                "field.biome" => self.biome_given = true,
                "field.terrain.hills" => {}
                name if head(name) == "population" => {
                    if self.root.get("population").is_none() {
                        let error = leaf.name_place().error("this scenario has no `[population]`");
                        return Err(error.help("a population takes the place of its lances"));
                    }
                }
                _ => self.shares_place = Some(leaf.place()),
            }
        }
        let last = |name| leaves.iter().rfind(|leaf| leaf.is_named(name));
        match (last("field.cover"), last("field.terrain.forest")) {
            (Some(cover), Some(forest)) if cover.as_f64() != forest.as_f64() => {
                let message =
                    format!("`field.terrain.forest` is {forest}, but `field.cover` is {cover}");
                return Err(forest.error(message).help("both are the share of forest; keep one"));
            }
            (Some(_), None) => self.conditions.field.forget_forest(),
            _ => {}
        }
        Ok(())
    }

    /// Lays one layer of keys over it.
    pub(super) fn set(&mut self, layer: &[Override]) -> Result<()> {
        let conditions = layer.iter().filter(|set| matches!(set.target, Target::Conditions));
        self.set_conditions(conditions.map(|set| &set.node))?;
        for Override { target, node } in layer {
            match target {
                Target::Lance { name, field } => {
                    let named = self.named(name).map_err(|error| error.at(&node.name_place()))?;
                    self.lances[named]
                        .iter_mut()
                        .try_for_each(|lance| lance.set_by_key(&node.renamed(field)))?;
                }
                Target::Encounter(key) => self.encounter_keys.push((key.clone(), node.clone())),
                Target::Conditions
                | Target::Setting(_)
                | Target::Defined { .. }
                | Target::Power => {}
            }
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
        let census = self.census(&rules.armoury, baseline, warnings)?;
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
            let lance = LanceBuilder { spec, rules, baseline }.lance(
                team,
                pool,
                census.as_deref(),
                warnings,
            )?;
            let size = lance.roster.size();
            if units + size > limits::UNITS {
                return Err(too_many_units(&spec.place));
            }
            units = if in_pairs { size.max(units) } else { units + size };
            lances.push(lance);
        }
        let of_shares = |message| {
            let place = self.shares_place.as_ref().expect("a share was given");
            place.error(message).help("forest, water, rough and road come to 1 at most")
        };
        let (Conditions { max_rounds, field: table, population }, catalogue) =
            (&self.conditions, rules.armoury.catalogue());
        let mut field = table.field().map_err(of_shares)?;
        field.masks = Arc::clone(&catalogue.masks.played);
        let only = self.biome_given.then_some(field.biome);
        let population = census.map(|census| {
            let fields = population.fields(table, only, catalogue).map_err(of_shares)?;
            let (sides, bouts) = (Some(Arc::clone(&census.sides)), population.bouts.clone());
            Result::<_>::Ok(Arc::new(Population { fields, sides, bouts }))
        });
        let mut matchup = Matchup {
            settings: rules.layered.adjusted()?,
            field,
            max_rounds: *max_rounds,
            teams,
            lances,
            encounter: None,
            powers: None,
            population: population.transpose()?,
        };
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
        let pet = |name: &str| {
            let unit = unit(name)?;
            Ok(Member {
                behaviour: rules.armoury.catalogue().behaviours.of(&unit),
                ..Member::new(unit)
            })
        };
        rules.powers.equip(&mut matchup, &pet, warnings).map_err(|error| match error.path() {
            Some(_) => error,
            None => error.in_file(self.root.source().path()),
        })?;
        Ok(matchup)
    }

    /// Of its population, if it has one. Keys leave it as the baseline has it, and other data does not.
    fn census(
        &mut self,
        armoury: &Armoury,
        baseline: &Armoury,
        warnings: &mut Warnings,
    ) -> Result<Option<Arc<Census>>> {
        let Some(node) = self.root.get("population") else { return Ok(None) };
        if encounter::is_present(&self.root) || !self.encounter_keys.is_empty() {
            let error = node.name_place().error("a population cannot play an encounter");
            return Err(error.help("give the encounter lances of its own"));
        }
        let table = &self.conditions.population;
        if !self.census.as_ref().is_some_and(|census| census.is_of(table, armoury)) {
            let is_same = Arc::ptr_eq(armoury.shared_catalogue(), baseline.shared_catalogue());
            let census = Census::new(table, if is_same { baseline } else { armoury });
            self.census = Some(Arc::new(census?));
        }
        warnings.extend(self.census.iter().flat_map(|census| census.warnings.iter().cloned()));
        Ok(self.census.clone())
    }

    fn check_duel(&self, matchup: &Matchup) -> Result<()> {
        if let ([team], Some(last)) = (&matchup.teams[..], self.lances.last()) {
            let error = last.place.error(format!("the team `{team}` has nobody to fight"));
            return Err(error.help("add a `[[lance]]` of another team"));
        }
        let (distance, size) = (matchup.field.distance[1], matchup.field.size);
        match &self.distance_place {
            Some(place) if distance > size => Err(place
                .error(format!("lances cannot start {distance} m apart on a field of {size} m"))
                .help("raise `field.size`, or lower `field.distance`")),
            _ => Ok(()),
        }
    }
}

/// As [`Node::leaves`], where a terrain table with no share in it asks for the biome's.
fn condition_leaves(node: &Node) -> Vec<Node> {
    match node.table() {
        Ok([]) if node.is_named("field.terrain") => vec![node.with(Content::Text("biome".into()))],
        Ok(members) => members.iter().flat_map(|it| condition_leaves(&it.within(node))).collect(),
        Err(_) => vec![node.clone()],
    }
}
