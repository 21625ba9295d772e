//! Warns of an encounter that loads but cannot play as its author meant.

mod reach;

use lancesim_rules::Metres;
use lancesim_rules::encounter::{Action, Kind, Offset, Tags};

use self::reach::Reach;
use super::builder::Builder;

/// Triggers that can never fire, and primary objectives that nothing can settle.
pub(super) fn dead_ends(builder: &mut Builder) {
    let encounter = &builder.encounter;
    let reach = Reach::of(encounter);
    // A contract switches off whole branches of its build, and means to.
    let is_pruned = encounter.objects.iter().any(|object| object.disabled);
    for (trigger, source) in encounter.triggers.iter().zip(&builder.trigger_sources) {
        let Some(name) = trigger.name.as_ref().filter(|_| !(is_pruned && source.in_build())) else {
            continue;
        };
        if let Some(reason) = trigger.on.and_then(|_| reach.obstacle(trigger)) {
            let message =
                format!("the trigger `{name}` can never fire: {}", reason.text(encounter));
            builder.warnings.push(source.place().warning(message));
        }
    }
    for (id, objective) in encounter.objectives() {
        if objective.primary && !encounter[id].disabled && !reach.can_be_done(id) {
            let name = &encounter[id].name;
            let message = format!("nothing completes `{name}`, so the mission cannot be won");
            let warning = builder.entries[id.0].name.place().warning(message);
            builder
                .warnings
                .push(warning.help("every primary objective must succeed or be ignored"));
        }
    }
    for (id, _) in encounter.spawners() {
        let name = builder.entries[id.0].name;
        if !name.in_build() && !reach.can_wake(id) {
            let message = format!("nothing brings in `{}`", encounter[id].name);
            let help = "give it `arrives`, or name it in a `SetStatus` result";
            builder.warnings.push(name.place().warning(message).help(help));
        }
    }
}

/// Tags that pick units, and that no unit has or is given. `carried` are the units' own.
pub(super) fn tags(builder: &mut Builder, carried: Tags) {
    let encounter = &builder.encounter;
    let given = encounter.scripts.iter().flatten().map(|action| match *action {
        Action::SetLanceTeam { add, .. }
        | Action::SetBuildingTeam { add, .. }
        | Action::TagBuildings { add, .. } => add,
        _ => Tags::NONE,
    });
    let spawned = encounter.spawners().map(|(_, spawner)| spawner.tags);
    let of_teams = encounter.teams.iter().map(|team| team.tags);
    let all = given.chain(spawned).chain(of_teams).fold(carried, |all, more| all | more);
    let is_given = |&(index, _): &(usize, _)| all.has_all(Tags::single(index));
    let known = encounter.tags.iter().enumerate().filter(is_given).map(|(_, name)| name);
    let known = known.chain(builder.lances.iter().map(|lance| &lance.name));
    for (_, source) in builder.selectors.iter().filter(|(tag, _)| !all.has_all(*tag)) {
        let name = source.as_str().unwrap_or_default();
        let warning = source.place().warning(format!("no unit ever has the tag `{name}`"));
        builder.warnings.push(warning.suggest(name, known.clone()));
    }
}

/// Regions that no unit can enter, and spawners that are off the field.
pub(super) fn positions(builder: &mut Builder, size: Metres) {
    let [width, length] = builder.encounter.bounds.unwrap_or([size; 2]);
    let beyond = |at: f64, side: Metres| (at.abs() - side.0 / 2.0).max(0.0);
    for (object, entry) in builder.encounter.objects.iter().zip(&builder.entries) {
        let Some(at) = object.pose.filter(|_| !object.disabled).map(|pose| pose.at) else {
            continue;
        };
        let outside = Offset { x: beyond(at.x, width), y: beyond(at.y, length) }.length();
        let effect = match object.kind {
            Kind::Region { radius } if outside >= radius.0 => "no unit can enter it",
            Kind::Spawner(_) if outside >= 1.0 => "its units arrive at the edge",
            _ => continue,
        };
        let message = format!("`{}` is {outside:.0} m off the field, so {effect}", object.name);
        let help = format!("the field is {width} m by {length} m, with its middle at [0, 0]");
        builder.warnings.push(entry.name.place().warning(message).help(help));
    }
}
