//! `survey`: a rating for every unit of a pack, from duels of mixed lances.

mod fit;

use std::collections::BTreeMap;

use lancesim_input::{Diagnostic, Result, Scenario, data};
use lancesim_rules::{Figures, Lances, Member, UnitKind, WeightClass};
use lancesim_sim::drawn_lances;
use lancesim_sim::tally::{Detail, Moments, Row, Tally};
use serde::{Deserialize, Serialize};

use crate::{Case, Estimate, Findings, NamedMatchup, Request, Results, Runner, Sources, Trend};

/// Unless told otherwise. Each unit is then in 8 times as many, which rates it to about 3 points.
const DUELS_FOR_A_UNIT: u64 = 80;
const FEWEST_USUAL_DUELS: u64 = 20_000;

/// The results have one case, whose tally has the groups and each unit's own metrics.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    /// With their order, this tells who met in each duel.
    seed: u64,
    pub units: Vec<RatedUnit>,
    /// By kind of unit.
    pub trends: BTreeMap<UnitKind, Trend>,
    /// How many of the data's units are not in it, by why.
    pub left_out: BTreeMap<String, usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RatedUnit {
    pub id: String,
    /// Its label in the tally.
    pub name: String,
    pub kind: UnitKind,
    pub class: WeightClass,
    pub tons: f64,
    pub figures: Figures,
    /// What it does in the game but not here.
    pub unmodelled: Vec<String>,
    /// What it adds to its lance's score, in place of an average unit. None after too few duels.
    pub rating: Option<Estimate>,
}

impl Survey {
    /// A unit's rating less what is usual for its kind and tonnage, with the rating's interval.
    pub fn above_trend(&self, unit: &RatedUnit) -> Option<Estimate> {
        Some(unit.rating?.less(self.trends.get(&unit.kind)?.at(unit.tons)))
    }

    /// From a tally of the duels from this one on.
    pub(super) fn rate(&mut self, first_duel: u64, tally: &Tally) {
        let lances = Lances::Any(self.units.len());
        let meeting = |duel| {
            let (rosters, _) = drawn_lances(&lances, self.seed, duel);
            rosters.map(|roster| std::array::from_fn(|slot| roster[slot] as u32))
        };
        let meetings = Vec::from_iter((first_duel..first_duel + tally.duels()).map(meeting));
        // Scores are counted in half points.
        let sums =
            |row: Option<&Row>, metric| row.and_then(|it| it.cell(metric)).map(|it| *it.moments());
        let rows = tally.units_of_all_lances();
        let surplus = self.units.iter().map(|unit| {
            let Moments { y, x, .. } =
                sums(rows.get(&*unit.name), "lance_score").unwrap_or_default();
            (y - x) as f64 / 2.0
        });
        let Moments { y, yy, x, .. } = sums(tally.lances().next(), "score").unwrap_or_default();
        let ratings =
            fit::ratings(&meetings, &Vec::from_iter(surplus), (yy - 2 * y + x) as f64 / 4.0);
        let mut by_kind = BTreeMap::<_, Vec<_>>::new();
        for (unit, rating) in self.units.iter_mut().zip(ratings) {
            unit.rating = rating;
            by_kind.entry(unit.kind).or_default().extend(rating.map(|it| (unit.tons, it.value)));
        }
        self.trends = by_kind.into_iter().map(|(kind, pairs)| (kind, Trend::fit(pairs))).collect();
    }
}

pub struct SurveyPlan<'a> {
    scenario: &'a Scenario,
    members: &'a [Member],
    pub sources: Sources,
}

impl<'a> SurveyPlan<'a> {
    /// The scenario that a survey plays.
    pub const SCENARIO: &'static str = "name = \"pack\"\n[population]\nlances = \"any\"\n";

    pub fn new(scenario: &'a Scenario) -> Result<Self> {
        let matchup = &scenario.baseline().matchup;
        let sides = matchup.population.as_ref().and_then(|it| it.sides.as_ref());
        let [first, second] = [0, 1].map(|lance| &matchup.lances[lance].members);
        let trouble = match sides.map(|sides| &sides.lances) {
            _ if first != second => {
                "both lances must be played alike; write `lance.*` in their keys"
            }
            Some(&Lances::Any(count @ 2..)) => {
                let sources = Sources::of_baselines(std::slice::from_ref(scenario));
                return Ok(Self { scenario, members: &first[..count], sources });
            }
            Some(Lances::Any(_)) => "it needs two units at least; loosen --except or --kind",
            _ => "it draws every unit equally often; leave `population.lances` alone",
        };
        Err(Diagnostic::error("a survey cannot rate these units").help(trouble))
    }

    pub fn usual_duels(&self) -> u64 {
        (self.members.len() as u64 * DUELS_FOR_A_UNIT)
            .next_multiple_of(FEWEST_USUAL_DUELS / 2)
            .max(FEWEST_USUAL_DUELS)
    }

    /// Fills in the case and the findings. The results' scenario gives the seed and the duels.
    pub fn play(&self, runner: &Runner, results: &mut Results) {
        let (setup, matchup) = (&results.scenarios[0], &self.scenario.baseline().matchup);
        let subject = NamedMatchup::new(setup.name.as_str(), matchup.clone());
        let request =
            Request { detail: Detail::Brief, ..Request::new(subject, setup.seed, setup.duels) };
        let unit = |Member { label, unit, .. }: &Member| RatedUnit {
            id: unit.id.clone(),
            name: label.clone(),
            kind: unit.kind,
            class: unit.class,
            tons: unit.tons.0,
            figures: Figures::of(&matchup.settings, unit),
            unmodelled: data::notes(unit).into_iter().map(str::to_owned).collect(),
            rating: None,
        };
        let mut survey = Survey {
            seed: setup.seed,
            units: self.members.iter().map(unit).collect(),
            trends: BTreeMap::new(),
            left_out: self.left_out(),
        };
        let tally = runner.play(std::slice::from_ref(&request)).remove(0);
        survey.rate(runner.part_of(&request.duels).start, &tally);
        results.cases = vec![Case { replay: None, ..Case::baseline(setup, tally) }];
        results.findings = Some(Findings::Survey(survey));
    }

    fn left_out(&self) -> BTreeMap<String, usize> {
        let rated =
            std::collections::HashSet::<_>::from_iter(self.members.iter().map(|it| &it.unit.id));
        let mut counts = BTreeMap::new();
        for unit in self.scenario.baseline().armoury().units() {
            let why = match unit.kind {
                kind if kind == UnitKind::Building || rated.contains(&unit.id) => continue,
                kind if self.members.iter().all(|it| it.unit.kind != kind) => format!("{kind}s"),
                _ if unit.has_tag("BLACKLISTED") => "blacklisted by the data".to_owned(),
                _ => "named by --except".to_owned(),
            };
            *counts.entry(why).or_default() += 1;
        }
        counts
    }
}
