//! Fits a scenario's lances to its encounter, and the finished encounter into the matchup.

use std::sync::Arc;

use lancesim_rules::encounter::{Encounter, Kind, Tags};
use lancesim_rules::{Lance, Matchup, Member, Roster, UnitKind, limits};

use super::builder::Builder;
use super::fields::Fields;
use super::teams::Teams;
use super::{Request, lint};
use crate::tree::{Content, Node};
use crate::{Diagnostic, Result, Warnings};

const DEFAULT_BUILDING: &str = "building_heavy";
const BUILDINGS: &str = "Buildings";

/// The table of each `[[lance]]`, with the name that it has in the matchup.
pub(super) fn tables(scenario: &Node, lances: &[Lance]) -> Vec<Node> {
    let written = scenario.get("lance").unwrap_or(scenario);
    let table = |(index, lance): (usize, &Lance)| {
        let empty = written.with(Content::Object(Vec::new()));
        let mut table = written.items().get(index).cloned().unwrap_or(empty);
        let name =
            table.get("name").unwrap_or(&table).with(Content::Text(lance.name.as_str().into()));
        table.set("name", name);
        table
    };
    lances.iter().enumerate().map(table).collect()
}

/// In a contract the first lance is the player's, and the rest are the target's until a spawner
/// says otherwise.
pub(super) fn take_sides(
    lances: &mut [Lance],
    root: &Fields,
    warnings: &mut Warnings,
) -> Result<Teams> {
    for (index, lance) in lances.iter_mut().enumerate() {
        lance.team = index.min(1);
    }
    for lance in root.list("lance")? {
        if let Some(team) = lance.fields()?.get("team") {
            let message = "`team` has no effect in a contract, where each spawner has its own";
            warnings.push(team.place().warning(message));
        }
    }
    Ok(Teams::of_contract())
}

pub(super) fn install(
    mut builder: Builder,
    matchup: &mut Matchup,
    building: Option<&Node>,
    request: Request,
    warnings: &mut Warnings,
) -> Result<()> {
    let mut lances = builder.lances.to_vec();
    for (index, lance) in lances.iter_mut().enumerate() {
        lance.team = side_of(index, lance, &builder.encounter);
        if let Some(message) = left_out(index, lance, &builder.encounter) {
            let warning = Diagnostic::warning(message).in_file(request.root.source().path());
            builder.warnings.push(warning.help("`spawners` says which lance each spawner brings"));
        }
    }
    let member = building_member(building, request)?;
    if let Some((_, team)) = builder.buildings {
        let taken = |name: &String| lances.iter().any(|it| it.name.eq_ignore_ascii_case(name));
        let numbered = (2..).map(|number| format!("{BUILDINGS} {number}"));
        let name = [BUILDINGS.to_owned()].into_iter().chain(numbered).find(|name| !taken(name));
        builder.encounter.buildings = Some(lances.len());
        lances.push(Lance {
            name: name.unwrap_or_default(),
            team: builder.encounter.teams[team].side.unwrap_or(team),
            members: vec![member],
            roster: Roster::Listed(Vec::new()),
        });
    }
    check_size(&builder).map_err(|error| error.in_file(request.root.source().path()))?;
    let encounter = &builder.encounter;
    let members = lances.iter().flat_map(|lance| &lance.members);
    let carried = members.fold(Tags::NONE, |all, member| all | encounter.tags_of(member));
    lint::positions(&mut builder, matchup.field.size);
    lint::tags(&mut builder, carried);
    lint::dead_ends(&mut builder);
    warnings.extend(builder.warnings);
    (matchup.lances, matchup.teams) = (lances, builder.teams.names);
    matchup.encounter = Some(Arc::new(builder.encounter));
    Ok(())
}

/// The team whose wins are a lance's: the side that its spawners agree on, or else its own.
fn side_of(index: usize, lance: &Lance, encounter: &Encounter) -> usize {
    let side = |team: usize| encounter.teams[team].side.unwrap_or(team);
    let spawners = encounter.spawners().filter(|(_, spawner)| spawner.lance == index);
    let mut sides = spawners.map(|(_, spawner)| side(spawner.team));
    sides.next().filter(|&first| sides.all(|other| other == first)).unwrap_or(side(lance.team))
}

fn left_out(index: usize, lance: &Lance, encounter: &Encounter) -> Option<String> {
    let spawners = encounter.spawners().filter(|(_, spawner)| spawner.lance == index);
    let (name, size) = (&lance.name, lance.roster.size());
    match spawners.map(|(_, spawner)| spawner.points.len()).max() {
        None => Some(format!("no spawner brings the lance `{name}`, so it never plays")),
        Some(points) if points < size => Some(format!(
            "only the first {points} of the {size} units of `{name}` play, one for each spawn point"
        )),
        Some(_) => None,
    }
}

fn building_member(name: Option<&Node>, request: Request) -> Result<Member> {
    let Some(name) = name else { return (request.unit)(DEFAULT_BUILDING).map(Member::new) };
    let unit = (request.unit)(name.text()?).map_err(|error| error.or_at(&name.place()))?;
    if unit.kind != UnitKind::Building {
        return Err(name.must_be("a building, such as `Heavy_Building`"));
    }
    Ok(Member::new(unit))
}

fn check_size(builder: &Builder) -> Result<()> {
    let objects = builder.encounter.objects.iter().filter(|object| !object.disabled);
    let sizes = objects.filter_map(|object| match &object.kind {
        Kind::Spawner(it) => Some(it.points.len().min(builder.lances[it.lance].roster.size())),
        _ => None,
    });
    let units = sizes.sum::<usize>() + builder.buildings.map_or(0, |(count, _)| count);
    if units > limits::UNITS {
        let message = format!("this encounter can bring {units} units, buildings included");
        return Err(Diagnostic::error(message).help(format!("the limit is {}", limits::UNITS)));
    }
    Ok(())
}
