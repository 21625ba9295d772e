//! What a reader is told in place of a metric's name. One phrase stands for one quantity on every page.

use lancesim_rules::{Biome, Bout, Named, WeightClass};
use lancesim_sim::ALL_MECHS;
use lancesim_study::bout_of;

/// Of the whole duel: `shutdowns per duel`.
pub(super) fn in_words(metric: &str) -> String {
    if let Some(bout) = bout_of(metric) {
        return format!("the score of {}", bout_in_words(bout));
    }
    let (head, part) = metric.split_once('.').unwrap_or((metric, ""));
    let (plain, cause) = (|name: &str| name.replace('_', " "), part_in_words(part));
    match (head, part) {
        ("rounds", _) => "rounds per duel".to_owned(),
        ("score", _) => "the score".to_owned(),
        ("win_rate", _) => "duels won".to_owned(),
        ("draw_rate", "") => "duels drawn".to_owned(),
        ("draw_rate", "timeout") => "duels that ran out of rounds".to_owned(),
        ("draw_rate", _) => "duels with nobody left".to_owned(),
        ("shutdown_rate", _) => "duels with a shutdown".to_owned(),
        ("ammo_explosion_rate", _) => "duels with an ammo explosion".to_owned(),
        ("knockdown_rate", _) => "duels with a knockdown".to_owned(),
        ("hits_per_shot", _) => "shots that hit".to_owned(),
        ("peak_heat", _) => "peak heat".to_owned(),
        ("killed_by", "") => "deaths per duel".to_owned(),
        ("objective_rate", name) => format!("duels in which the objective “{name}” succeeded"),
        ("trigger_rate", name) => format!("duels in which the trigger “{name}” fired"),
        ("trigger_round", name) => format!("the round in which the trigger “{name}” fired"),
        ("chunk_rate", name) => format!("duels in which the chunk “{name}” became active"),
        ("power_uses", name) => format!("uses of the power “{name}” per duel"),
        (_, "") if head.contains("_per_") => plain(head),
        (_, "") => format!("{} per duel", plain(head)),
        _ => match group_in_words(head) {
            Some(group) => format!("{} per {group}", plain(part)),
            None => format!("{} per duel", part_of(head, &cause)),
        },
    }
}

/// Of one lance if there is one, which is never the phrase of the whole duel.
pub(super) fn of_lance(lance: Option<&str>, metric: &str) -> String {
    match (lance, metric) {
        (None, _) => in_words(metric),
        (Some(lance), "score") => format!("the score of {lance}"),
        (Some(lance), _) => format!("{} for {lance}", in_words(metric)),
    }
}

/// One part of a total, as an event: `deaths begun by own DFA`.
pub(super) fn part_of(total: &str, cause: &str) -> String {
    match total {
        "killed_by" => format!("deaths begun by {cause}"),
        "attacks" => format!("attacks that met the {cause}"),
        "melee_attacks" => format!("{cause} attacks"),
        "kills" | "deaths" => format!("{total} by {cause}"),
        _ => format!("{} from {cause}", total.replace('_', " ")),
    }
}

/// The part of a metric such as `knockdowns.leg_loss`.
pub(super) fn part_in_words(part: &str) -> String {
    let word = |word| match word {
        "center" => "centre",
        "dfa" => "DFA",
        "crit" => "critical hit",
        other => other,
    };
    Vec::from_iter(part.split('_').map(word)).join(" ")
}

pub(super) fn class_in_plural(class: WeightClass) -> &'static str {
    ["lights", "mediums", "heavies", "assaults"][class as usize]
}

/// `lights against heavies`.
pub(super) fn bout_in_words(bout: Bout) -> String {
    let [lighter, heavier] = bout.classes().map(class_in_plural);
    format!("{lighter} against {heavier}")
}

/// Whether it is the score of a bout, or is counted for the mechs of a group.
pub(crate) fn is_of_population(metric: &str) -> bool {
    bout_of(metric).is_some()
        || metric.split_once('.').is_some_and(|it| group_in_words(it.0).is_some())
}

/// One mech of a population's group.
fn group_in_words(group: &str) -> Option<String> {
    match group.strip_prefix("difficulty_") {
        Some(level) => Some(format!("mech at difficulty {level}")),
        None if group == ALL_MECHS => Some("mech".to_owned()),
        None if WeightClass::named(group).is_some() => Some(format!("{group} mech")),
        None => Biome::named(group).map(|biome| format!("mech in the {biome} biome")),
    }
}

#[cfg(test)]
mod tests {
    use lancesim_sim::tally::Metric;

    use super::*;

    #[test]
    fn no_two_quantities_share_a_phrase_and_none_shows_a_name() {
        // `killed_by` is `deaths` under another name.
        let metrics = Vec::from_iter(Metric::built_in().filter(|it| it.name() != "killed_by"));
        let phrases =
            metrics.iter().flat_map(|it| [None, Some("A")].map(|lance| of_lance(lance, it.name())));
        let phrases = std::collections::BTreeSet::from_iter(phrases);
        assert_eq!(phrases.len(), 2 * metrics.len());
        assert!(phrases.iter().all(|it| !it.contains(['_', '.'])), "{phrases:?}");
        assert_eq!(in_words("killed_by.own_dfa"), "deaths begun by own DFA per duel");
        assert_eq!(in_words("light.ammo_explosions"), "ammo explosions per light mech");
    }
}
