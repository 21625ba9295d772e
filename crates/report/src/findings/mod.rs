//! Decides what the report of each command says and shows.

mod appendix;
mod compare;
mod matrix;
mod metric_words;
mod metrics;
mod notable;
mod population;
mod ratings;
mod review;
mod run;
mod run_charts;
mod sensitivity;
mod styles;
mod survey;
mod sweep;
mod sweep_charts;
mod tune;

use lancesim_rules::Ruleset;
use lancesim_rules::settings::{Key, Role};
use lancesim_study::decimal::significant;
use lancesim_study::{Case, Change, Findings, Results, Setup, Stop, mostly_timed_out};

use crate::document::{Document, Part, Section};
use crate::figure::Scale;
use crate::words::{counted, grouped, listed};

pub(crate) use metric_words::is_of_population;
pub(crate) use survey::Reasons;

pub(crate) fn document(results: &Results) -> Document {
    let by_scenario = |section: &dyn Fn(&ScenarioResults) -> Option<Section>| -> Vec<Section> {
        let one = |setup: &Setup| {
            let scenario = ScenarioResults::new(results, setup);
            section(&scenario)
                .unwrap_or_else(|| scenario.section(vec![NOTHING_PLAYED.to_owned()], Vec::new()))
        };
        results.scenarios.iter().map(one).collect()
    };
    let (fixed_ai, mut sections) = match &results.findings {
        None => (
            false,
            by_scenario(&|scenario| match scenario.setup.population {
                Some(_) => population::section(scenario),
                None => run::section(scenario),
            }),
        ),
        Some(Findings::Survey(study)) => {
            (false, by_scenario(&|scenario| survey::section(scenario, study)))
        }
        Some(Findings::Review(study)) => (false, vec![review::section(results, study)]),
        Some(Findings::Compare(study)) => {
            (study.fixed_ai, by_scenario(&|scenario| compare::section(scenario, study)))
        }
        Some(Findings::Sweep(study)) => {
            (study.fixed_ai, by_scenario(&|scenario| sweep::section(scenario, study)))
        }
        Some(Findings::Sensitivity(study)) => {
            (study.fixed_ai, by_scenario(&|scenario| sensitivity::section(scenario, study)))
        }
        Some(Findings::Tune(study)) => (study.fixed_ai, vec![tune::section(results, study)]),
        Some(Findings::Matrix(study)) => (study.fixed_ai, vec![matrix::section(results, study)]),
    };
    name_charts_apart(&mut sections);
    if let Some(last) = sections.last_mut() {
        last.finding
            .extend(results.stop.iter().map(why_it_stopped).chain(lacking_unit_rows(results)));
    }
    let mut facts = facts(results);
    facts.extend(fixed_ai.then(|| "AI fixed at the baseline's".to_owned()));
    Document {
        command: results.command.clone(),
        title: title(results),
        facts,
        cautions: cautions(results),
        sections,
        appendix: appendix::cards(results),
    }
}

const WHAT_A_TIMEOUT_IS: &str = "Each is a draw and counts half toward a score, which therefore says little of who is stronger.";
pub const WHY_NOTHING_DIFFERS: &str =
    "no fielded unit uses the change, or it acts too rarely to have come up";
const NOTHING_PLAYED: &str = "Too few duels were played to say anything.";

/// One scenario's share of the results.
struct ScenarioResults<'a> {
    results: &'a Results,
    setup: &'a Setup,
    /// Those with duels, each with its index in the results.
    cases: Vec<(usize, &'a Case)>,
}

impl<'a> ScenarioResults<'a> {
    fn new(results: &'a Results, setup: &'a Setup) -> Self {
        let is_own =
            |(_, case): &(usize, &Case)| case.scenario == setup.name && case.tally.duels() > 0;
        Self { results, setup, cases: results.cases.iter().enumerate().filter(is_own).collect() }
    }

    fn section(&self, finding: Vec<String>, parts: Vec<Part>) -> Section {
        let finding = timeouts(self.cases.iter().map(|(_, case)| *case)).into_iter().chain(finding);
        Section { heading: self.setup.name.clone(), finding: finding.collect(), parts }
    }

    /// The lances whose scores say something new: of two teams, one mirrors the other.
    fn scored(&self) -> Vec<&'a str> {
        let teams = self.teams();
        let count = if teams.len() == 2 { 1 } else { teams.len() };
        teams[..count].iter().map(|team| team.lance).collect()
    }

    /// Each team, with the index and name of its first lance. Its lances all have one score.
    fn teams(&self) -> Vec<Team<'a>> {
        let mut teams: Vec<Team> = Vec::new();
        for (index, lance) in self.setup.lances.iter().enumerate() {
            if teams.iter().all(|team| team.name != lance.team) {
                teams.push(Team { name: &lance.team, lance: &lance.name, index });
            }
        }
        teams
    }
}

struct Team<'a> {
    name: &'a str,
    lance: &'a str,
    index: usize,
}

fn title(results: &Results) -> String {
    match &results.scenarios[..] {
        _ if matches!(results.findings, Some(Findings::Survey(_))) => {
            "Survey of the pack".to_owned()
        }
        _ if matches!(results.findings, Some(Findings::Review(_))) => {
            "Review of the change".to_owned()
        }
        few @ ([_] | [_, _]) => listed(few.iter().map(|setup| &setup.name)),
        many => counted(many.len() as u64, "scenario"),
    }
}

fn distinct<T: Ord>(values: impl Iterator<Item = T>) -> Vec<T> {
    values.collect::<std::collections::BTreeSet<T>>().into_iter().collect()
}

fn facts(results: &Results) -> Vec<String> {
    let of_cases = results.cases.iter().map(|case| case.ruleset);
    let rulesets = results.scenarios.iter().map(|setup| setup.ruleset).chain(of_cases);
    let rulesets = distinct(rulesets.map(|ruleset| ruleset.to_string()));
    let seeds = distinct(results.scenarios.iter().map(|setup| setup.seed));
    let (duels, each) = match &results.findings {
        Some(Findings::Matrix(matrix)) => {
            (distinct(matrix.pairings.iter().map(|pairing| pairing.duels)), " a pairing")
        }
        Some(Findings::Sensitivity(study)) => {
            (distinct(study.nudges.iter().map(|nudge| nudge.duels)), " a setting")
        }
        Some(Findings::Review(study)) => {
            (distinct(study.units.iter().filter_map(|it| Some(it.score()?.duels))), " a unit")
        }
        // Its cases are those of the confirmation, which its finding describes.
        Some(Findings::Tune(_)) => (Vec::new(), ""),
        findings => {
            let each = match findings {
                Some(Findings::Sweep(_)) => " a point",
                Some(Findings::Survey(_)) => "",
                Some(_) => " a variant",
                None if results.cases.len() > 1 => " a scenario",
                None => "",
            };
            (distinct(results.cases.iter().map(|case| case.tally.duels())), each)
        }
    };
    let duels = match duels[..] {
        [] => None,
        [only] => Some(format!("{}{each}", counted(only, "duel"))),
        [least, .., most] => Some(format!("{} to {} duels{each}", grouped(least), grouped(most))),
    };
    let seeds = format!("seed{} {}", if seeds.len() == 1 { "" } else { "s" }, listed(&seeds));
    let warnings =
        (!results.warnings.is_empty()).then(|| counted(results.warnings.len() as u64, "warning"));
    let rules = format!("{} rules", listed(&rulesets));
    [
        Some(rules),
        styles::only_style(results).map(|style| format!("{style} style")),
        duels,
        Some(seeds),
        warnings,
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn cautions(results: &Results) -> Vec<String> {
    let partial =
        "These results are partial: the run was stopped before all its duels were played.";
    let shard = |shard| format!("This is shard {shard} alone. `lancesim merge` joins the shards.");
    let shard = results.shard.map(shard);
    let is_by_the_manuals =
        |setup: &Setup| setup.ruleset_is_default && setup.ruleset == Ruleset::Documented;
    let manuals =
        "These rules are the manuals' (documented). The game plays shipped: add --ruleset shipped.";
    let manuals = results.scenarios.iter().any(is_by_the_manuals).then(|| manuals.to_owned());
    results.partial.then(|| partial.to_owned()).into_iter().chain(shard).chain(manuals).collect()
}

/// Says so if the drawn units would have had rows of their own, but for the limit on those.
fn lacking_unit_rows(results: &Results) -> Option<String> {
    let lacks = |case: &Case| {
        let setup = results.scenarios.iter().find(|it| it.name == case.scenario)?;
        let mut drawn = setup.lances.iter().filter(|it| it.drawn && it.units > 0);
        let is_cut = !case.tally.rounds().is_empty()
            && drawn.any(|it| case.tally.units(&it.name).next().is_none());
        Some((setup.drawn_units(), is_cut))
    };
    let (rows, cuts): (Vec<_>, Vec<_>) = results.cases.iter().filter_map(lacks).unzip();
    let rows: usize = rows.iter().sum();
    (cuts.contains(&true) && rows as u64 > results.scenarios[0].unit_rows).then(|| {
        format!("The drawn units have no rows of their own, to save memory and disk; --unit-rows {rows} keeps them.")
    })
}

/// Without those that only say what a mod logs or shows.
fn in_play(changes: &[Change]) -> Vec<Change> {
    let is_idle = |it: &Change| Key::named(&it.key).is_some_and(|key| key.role() == Role::NoEffect);
    changes.iter().filter(|it| !is_idle(it)).cloned().collect()
}

/// The sentence that goes before any verdict, if most duels of some of the cases timed out.
fn timeouts<'a>(cases: impl Iterator<Item = &'a Case>) -> Option<String> {
    let shares: Vec<_> = cases.map(|case| (case, mostly_timed_out(&case.tally))).collect();
    let stalled: Vec<_> = shares.iter().filter_map(|&(case, share)| Some((case, share?))).collect();
    let (worst, share) = stalled.iter().min_by(|a, b| b.1.total_cmp(&a.1))?;
    let share = Scale::Percent.exact(*share);
    let which = match (stalled.len(), shares.len()) {
        (_, 1) => format!("({share})"),
        (1, _) => format!("in “{}” ({share})", worst.variant),
        (some, all) => format!("in {some} of {all} variants ({share} in “{}”)", worst.variant),
    };
    Some(format!("Most duels reached max_rounds {which}. {WHAT_A_TIMEOUT_IS}"))
}

fn why_it_stopped(stop: &Stop) -> String {
    let width = |width: &lancesim_study::Width| {
        let what = if width.of_difference { "the difference in " } else { "" };
        let (got, wanted) = (significant(width.got, 3), significant(width.wanted, 6));
        format!("{what}{} is within ±{got} (±{wanted} was asked)", width.metric)
    };
    let widths = listed(stop.widths.iter().map(width));
    if stop.reached {
        format!("Stopped on reaching the precision: {widths}.")
    } else {
        format!("Stopped without reaching the precision, as the duels ran out: {widths}.")
    }
}

/// Each scenario's charts get its number, so that no two share a file.
fn name_charts_apart(sections: &mut [Section]) {
    let is_needed = sections.len() > 1;
    for (number, section) in (1..).zip(sections).filter(|_| is_needed) {
        for part in &mut section.parts {
            if let Part::Charts(charts) = part {
                charts.iter_mut().for_each(|chart| chart.name = format!("{number}-{}", chart.name));
            }
        }
    }
}

fn change_in_words(change: &Change) -> String {
    format!("{}: {} → {}", change.key, change.from, change.to)
}

/// At most `most` of the items, evenly spaced, with the first and the last.
fn thinned<T>(items: &[T], most: usize) -> Vec<&T> {
    let kept = items.len().min(most);
    (0..kept).map(|index| &items[index * (items.len() - 1) / (kept - 1).max(1)]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_both_ends() {
        let items: Vec<u8> = (0..=10).collect();
        assert_eq!(thinned(&items, 3), [&0, &5, &10]);
        assert_eq!(thinned(&items, 50).len(), 11);
        assert_eq!(thinned(&items[..1], 3), [&0]);
        assert!(thinned(&items[..0], 3).is_empty());
    }
}
