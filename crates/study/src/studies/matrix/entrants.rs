//! Who takes part in a round robin, and the duel that two of them fight.

use std::collections::HashSet;
use std::sync::Arc;

use lancesim_input::{Diagnostic, Result, Scenario, Warnings};
use lancesim_rules::{Lance, Matchup, Member, Roster, Settings, UnitKind};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The lances that the two of a pairing play as.
pub(super) type Seating = [usize; 2];

/// The entrants as one scenario has them.
pub(super) struct Entrants {
    /// Everything but the lances, which only an encounter keeps.
    ground: Matchup,
    /// Each pairing plays all of these.
    pub(super) seatings: Vec<Seating>,
    pub(super) lances: Vec<Lance>,
    /// For each entrant, which of its members each pet of the powers is.
    pets: Vec<Vec<Option<usize>>>,
    /// Units that a pattern matched, but that are of another kind.
    pub(super) left_out: usize,
}

impl Entrants {
    /// With no patterns the scenario's lances enter. Otherwise each unit that matches is a lance.
    pub(super) fn new(
        scenario: &Scenario,
        patterns: &[String],
        allowed: (&[UnitKind], &[String]),
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let mut ground = scenario.baseline().matchup.clone();
        if let Some(population) = &mut ground.population {
            if patterns.is_empty() {
                let error = Diagnostic::error("a population has no lances of its own to rate");
                return Err(
                    error.help("name units with --units, or rate them all with `lancesim survey`")
                );
            }
            // The entrants still meet in every biome.
            Arc::make_mut(population).sides = None;
        }
        let seatings =
            seatings(&ground, patterns).map_err(|error| error.in_file(scenario.path()))?;
        let lances = ground.lances.clone();
        if ground.encounter.is_some() {
            warnings.extend(scenario.baseline().warnings.iter().cloned());
        } else {
            ground.lances.clear();
            ground.teams = vec!["a".to_owned(), "b".to_owned()];
        }
        let pets = ground.powers.as_ref().map(|powers| powers.pets.clone()).unwrap_or_default();
        let (entrants, pets, left_out) = if patterns.is_empty() {
            warnings.extend(scenario.baseline().warnings.iter().cloned());
            (lances, pets, 0)
        } else {
            // Each unit has the first lance's powers, and so that lance's pets after itself.
            let (mut entrants, left_out) = units(scenario, patterns, allowed, warnings)?;
            let own = pets.first().map_or(&[][..], Vec::as_slice);
            let adopt = |entrant: &mut Lance| {
                let mut add = |at: usize| {
                    entrant.members.push(lances[0].members[at].clone());
                    entrant.members.len() - 1
                };
                own.iter().map(|pet| pet.map(&mut add)).collect()
            };
            let pets = entrants.iter_mut().map(adopt).collect();
            (entrants, pets, left_out)
        };
        let entered = Self { ground, seatings, lances: entrants, pets, left_out };
        if entered.lances.len() < 2 {
            let found = entered.lances.len();
            let error = Diagnostic::error(format!("a round robin needs two entrants, not {found}"));
            return Err(error.help(match entered.left_out {
                0 => "give --units a wider pattern, such as 'HBK-*', or repeat it".to_owned(),
                more => format!("{more} more match that are of another kind; see --kind"),
            }));
        }
        Ok(entered)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.lances.iter().map(|entrant| entrant.name.as_str())
    }

    pub(super) fn duel(
        &self,
        pair: [usize; 2],
        seating: Seating,
        settings: Option<&Settings>,
    ) -> Matchup {
        let mut matchup = self.ground.clone();
        for (seat, index) in seating.into_iter().zip(pair) {
            let entrant = &self.lances[index];
            if let Some(powers) = matchup.powers.as_mut().filter(|it| seat < it.pets.len()) {
                Arc::make_mut(powers).pets[seat].clone_from(&self.pets[index]);
            }
            match matchup.lances.get_mut(seat) {
                // A script counts on its lances' sizes, so the unit takes every place.
                Some(lance) => {
                    lance.roster = Roster::Listed(vec![0; lance.roster.size()]);
                    lance.members.clone_from(&entrant.members);
                }
                None => matchup.lances.push(Lance { team: seat, ..entrant.clone() }),
            }
        }
        if let Some(settings) = settings {
            matchup.settings.clone_from(settings);
        }
        matchup
    }
}

/// An encounter is not the same for both sides, so there each entrant takes each part in turn.
fn seatings(ground: &Matchup, patterns: &[String]) -> Result<Vec<Seating>> {
    let Some(encounter) = &ground.encounter else { return Ok(vec![[0, 1]]) };
    if patterns.is_empty() {
        let error = Diagnostic::error("an encounter's lances have their own parts to play");
        return Err(error.help("name the units to rate with --units, such as 'HBK-*'"));
    }
    let opposes = |lance: &Lance| {
        encounter.hostile(lance.team, ground.lances[0].team) && lance.roster.size() > 0
    };
    let rival = ground.lances.iter().position(opposes).ok_or_else(|| {
        Diagnostic::error("no lance of this encounter opposes the first")
            .help("a round robin needs two sides")
    })?;
    Ok(vec![[0, rival], [rival, 0]])
}

/// A lance for each unit that enters, and how many others a pattern matched.
fn units(
    scenario: &Scenario,
    patterns: &[String],
    (kinds, except): (&[UnitKind], &[String]),
    warnings: &mut Warnings,
) -> Result<(Vec<Lance>, usize)> {
    let (mut entering, mut left_out) = (Vec::new(), HashSet::new());
    let unwanted = scenario.tagged_or_named(except)?;
    for pattern in patterns.iter().flat_map(|list| list.split(',')) {
        for Member { unit, .. } in scenario.members(Some(pattern))?.0 {
            if unwanted.contains(&unit.id) {
                continue;
            } else if kinds.contains(&unit.kind) || !pattern.contains(['*', '?']) {
                entering.push(unit.id.clone());
            } else {
                left_out.insert(unit.id.clone());
            }
        }
    }
    if entering.is_empty() {
        return Ok((Vec::new(), left_out.len()));
    }
    // Asked for together, they get labels of their own, and nobody else is warned about.
    let (members, found) = scenario.members(Some(&entering.join(",")))?;
    warnings.extend(found);
    let lance = |member: Member| {
        left_out.remove(&member.unit.id);
        let name = member.label.clone();
        Lance { name, team: 0, members: vec![member], roster: Roster::Listed(vec![0]) }
    };
    Ok((members.into_iter().map(lance).collect(), left_out.len()))
}

/// What a lance weighs. For a drawn one it is the mean of many rosters, to the nearest ton.
pub(super) fn tons(lance: &Lance) -> f64 {
    const ROSTERS: usize = 20_000;
    let tons = |member: usize| lance.members[member].unit.tons.0;
    match &lance.roster {
        Roster::Listed(members) => members.iter().copied().map(tons).sum(),
        Roster::Population(_) => unreachable!("a population's lances do not enter"),
        Roster::Drawn(draw) => {
            let mut dice = Xoshiro256PlusPlus::seed_from_u64(0);
            let mut roster = |_| draw.pick(|| dice.random()).map(tons).sum::<f64>();
            ((0..ROSTERS).map(&mut roster).sum::<f64>() / ROSTERS as f64).round()
        }
    }
}
