//! Who takes part in a round robin, and the duel that two of them fight.

use lancesim_input::{Diagnostic, Result, Scenario, Warnings};
use lancesim_rules::{Lance, Matchup, Roster, Settings, UnitKind};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The entrants as one scenario has them.
pub(super) struct Venue {
    /// Everything but the lances.
    ground: Matchup,
    pub(super) entrants: Vec<Lance>,
    /// Units that a pattern matched, but that are of another kind.
    pub(super) left_out: usize,
}

impl Venue {
    /// With no patterns the scenario's lances enter. Otherwise each unit that matches is a lance.
    pub(super) fn new(
        scenario: &Scenario,
        patterns: &[String],
        kinds: &[UnitKind],
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let mut ground = scenario.baseline().matchup.clone();
        if ground.encounter.is_some() {
            return Err(Diagnostic::error("a round robin is fought on an open field")
                .in_file(scenario.path())
                .help("use a scenario with no objectives, triggers or contract"));
        }
        let lances = std::mem::take(&mut ground.lances);
        ground.teams = vec!["a".to_owned(), "b".to_owned()];
        let mut venue = Self { ground, entrants: Vec::new(), left_out: 0 };
        if patterns.is_empty() {
            warnings.extend(scenario.baseline().warnings.iter().cloned());
            venue.entrants = lances;
        }
        for pattern in patterns.iter().flat_map(|list| list.split(',')) {
            let (members, found) = scenario.members(Some(pattern))?;
            warnings.extend(found);
            let by_name = !pattern.contains(['*', '?']);
            for member in members {
                if !by_name && !kinds.contains(&member.unit.kind) {
                    venue.left_out += 1;
                } else if venue
                    .entrants
                    .iter()
                    .all(|other| other.members[0].unit.id != member.unit.id)
                {
                    let (name, roster) = (member.label.clone(), Roster::Listed(vec![0]));
                    venue.entrants.push(Lance { name, team: 0, members: vec![member], roster });
                }
            }
        }
        if venue.entrants.len() < 2 {
            let found = venue.entrants.len();
            let error = Diagnostic::error(format!("a round robin needs two entrants, not {found}"));
            return Err(error.help(match venue.left_out {
                0 => "give --units a wider pattern, such as 'HBK-*', or repeat it".to_owned(),
                more => format!("{more} more match that are of another kind; see --kind"),
            }));
        }
        Ok(venue)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.entrants.iter().map(|entrant| entrant.name.as_str())
    }

    pub(super) fn duel(&self, a: usize, b: usize, settings: Option<&Settings>) -> Matchup {
        let mut matchup = self.ground.clone();
        let lance =
            |(team, entrant): (usize, usize)| Lance { team, ..self.entrants[entrant].clone() };
        matchup.lances = [a, b].into_iter().enumerate().map(lance).collect();
        if let Some(settings) = settings {
            matchup.settings.clone_from(settings);
        }
        matchup
    }
}

/// What a lance weighs. For a drawn one it is the mean of many rosters, to the nearest ton.
pub(super) fn tons(lance: &Lance) -> f64 {
    const ROSTERS: usize = 20_000;
    let tons = |member: usize| lance.members[member].unit.tons.0;
    match &lance.roster {
        Roster::Listed(members) => members.iter().copied().map(tons).sum(),
        Roster::Drawn(draw) => {
            let mut dice = Xoshiro256PlusPlus::seed_from_u64(0);
            let mut roster = |_| draw.pick(|| dice.random()).map(tons).sum::<f64>();
            ((0..ROSTERS).map(&mut roster).sum::<f64>() / ROSTERS as f64).round()
        }
    }
}
