//! The foot of a report: rules, warnings and the command that made it.

use lancesim_rules::Ruleset;
use lancesim_study::{Change, Findings, Results, Setup};

use super::in_play;
use super::metrics::WHAT_A_SCORE_IS;
use crate::document::{Block, Card};
use crate::words::{command_line, listed};
use crate::{Table, row, sheets};

const MOST_UNFOLDED: usize = 30;

pub(super) fn cards(results: &Results) -> Vec<Card> {
    let mut alike: Vec<Vec<&Setup>> = Vec::new();
    for setup in &results.scenarios {
        let is_alike = |it: &Setup| (it.ruleset, &it.changed) == (setup.ruleset, &setup.changed);
        match alike.iter_mut().find(|group| is_alike(group[0])) {
            Some(group) => group.push(setup),
            None => alike.push(vec![setup]),
        }
    }
    let when = match results.findings {
        Some(Findings::Tune(_)) => " before tuning",
        Some(Findings::Review(_)) => " before the change",
        _ => "",
    };
    let mut cards: Vec<Card> =
        alike.iter().map(|group| rules(group, alike.len() > 1, when)).collect();
    if !results.warnings.is_empty() {
        cards.push(Card::new("Warnings", [Block::List(results.warnings.clone())]));
    }
    let files =
        sheets::all(results).into_iter().map(|it| (it.name.to_owned(), it.holds.to_owned()));
    cards.push(Card::new("The figures as CSV", [Block::Files(files.collect())]));
    let with = format!(
        "With lancesim {} and the same files, this gives the same results:",
        results.version
    );
    cards.push(Card::new(
        "Reproduce it",
        [
            Block::Commands(vec![(with, command_line(&results.command, &results.arguments))]),
            Block::Note(format!(
                "{WHAT_A_SCORE_IS} Intervals are 95 % and each stands alone. They cover the luck of the dice, not \
                 the model: the field is not one of the game's maps, and both sides are played by lancesim's AI."
            )),
        ],
    ));
    cards
}

/// Of scenarios that all have the same rules.
fn rules(setups: &[&Setup], needs_names: bool, when: &str) -> Card {
    let Setup { ruleset, changed, .. } = setups[0];
    let names = setups.iter().map(|setup| &setup.name);
    let title =
        if needs_names { format!("Rules of {}", listed(names)) } else { "Rules".to_owned() };
    let meaning = match ruleset {
        Ruleset::Documented => "the mods' manuals, which differ from what the game does",
        Ruleset::Shipped => "the mods' code, which is what players get",
    };
    let mut blocks = vec![Block::Text(format!("The {ruleset} ruleset follows {meaning}."))];
    blocks.push(if in_play(changed).is_empty() {
        Block::Text("Every setting is at its default.".to_owned())
    } else {
        changes(changed, "Setting,Default,Here")
    });
    // A pack changes hundreds, and what to ship must not be taken for these.
    Card {
        is_detail: !when.is_empty() || changed.len() > MOST_UNFOLDED,
        ..Card::new(title + when, blocks)
    }
}

pub(super) fn changes(changes: &[Change], header: &str) -> Block {
    Block::Table(Table::of(
        header,
        in_play(changes).iter().map(|it| row![&it.key, &it.from, &it.to]),
    ))
}
