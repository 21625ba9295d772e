//! The units of one duel, under names that tell them apart.

use lancesim_rules::outfit::Plating;
use lancesim_rules::{Matchup, Member, Mounted};
use lancesim_sim::{Counter, Counts, Replay, Snapshot};
use lancesim_study::decimal::trimmed;

use crate::words::counted;

/// Units are named by their index in the replay.
pub(super) struct Cast<'a> {
    matchup: &'a Matchup,
    replay: &'a Replay,
    /// Each is the only one in its lance.
    labels: Vec<String>,
    /// Two lances field the same label, so every name needs its lance.
    needs_lances: bool,
}

impl<'a> Cast<'a> {
    pub(super) fn new(matchup: &'a Matchup, replay: &'a Replay) -> Self {
        let units = &replay.units;
        let label = |index: usize| {
            let of = |unit: usize| {
                (
                    units[unit].lance,
                    &matchup.lances[units[unit].lance].members[units[unit].member].label,
                )
            };
            let (label, is_twin) = (of(index).1, |other: &usize| of(*other) == of(index));
            match (0..units.len()).filter(is_twin).count() {
                1 => label.clone(),
                _ => format!("{label} #{}", (0..=index).filter(is_twin).count()),
            }
        };
        let labels: Vec<String> = (0..units.len()).map(label).collect();
        let needs_lances =
            labels.iter().enumerate().any(|(index, label)| labels[..index].contains(label));
        Self { matchup, replay, labels, needs_lances }
    }

    pub(super) fn of_lance(&self, lance: usize) -> impl Iterator<Item = usize> {
        (0..self.labels.len()).filter(move |&unit| self.replay.units[unit].lance == lance)
    }

    pub(super) fn member(&self, unit: usize) -> &'a Member {
        let unit = &self.replay.units[unit];
        &self.matchup.lances[unit.lance].members[unit.member]
    }

    pub(super) fn part(&self, unit: usize, part: usize) -> &'a Mounted {
        &self.member(unit).unit.parts[part]
    }

    fn lance(&self, unit: usize) -> &str {
        &self.matchup.lances[self.replay.units[unit].lance].name
    }

    pub(super) fn name(&self, unit: usize) -> String {
        if self.needs_lances { self.full_name(unit) } else { self.labels[unit].clone() }
    }

    pub(super) fn full_name(&self, unit: usize) -> String {
        format!("{} {}", self.lance(unit), self.labels[unit])
    }

    /// With the name of its chassis: `Hunchback HBK-4P`.
    pub(super) fn title(&self, unit: usize) -> String {
        Member { label: self.labels[unit].clone(), ..self.member(unit).clone() }.title()
    }

    pub(super) fn full_title(&self, unit: usize) -> String {
        format!("{}, of {}", self.title(unit), self.lance(unit))
    }

    /// Its weight, pilot and weapons.
    pub(super) fn describe(&self, unit: usize) -> String {
        let Member { unit, pilot, .. } = self.member(unit);
        let mut weapons: Vec<(&str, usize)> = Vec::new();
        for Mounted { part, .. } in
            unit.parts.iter().filter(|mounted| mounted.part.weapon.is_some())
        {
            match weapons.iter_mut().find(|(name, _)| *name == part.name) {
                Some((_, count)) => *count += 1,
                None => weapons.push((&part.name, 1)),
            }
        }
        let listed = |&(name, count): &(&str, usize)| {
            if count == 1 { name.to_owned() } else { format!("{count} × {name}") }
        };
        let weapons: Vec<String> = weapons.iter().map(listed).collect();
        let weapons = if weapons.is_empty() { "unarmed".to_owned() } else { weapons.join(", ") };
        format!(
            "{} t {}; gunnery {}, piloting {}, guts {}, tactics {}; {weapons}",
            unit.tons, unit.kind, pilot.gunnery, pilot.piloting, pilot.guts, pilot.tactics
        )
    }

    /// What the duel left of it, and what it did.
    pub(super) fn fate(&self, unit: usize, last: &Snapshot) -> String {
        let armour =
            |plating: &Plating| plating.armor.0.iter().chain(&plating.rear_armor.0).sum::<f32>();
        let structure = |plating: &Plating| plating.structure.0.iter().sum::<f32>();
        let whole = &self.replay.units[unit].plating;
        let state = if last.alive {
            format!(
                "{:.0} of {:.0} armour and {:.0} of {:.0} structure left",
                armour(&last.plating),
                armour(whole),
                structure(&last.plating),
                structure(whole)
            )
        } else {
            "out of action".to_owned()
        };
        let counts = &self.replay.record.units[unit].counts;
        let dealt = f64::from(counts[Counter::DamageDealt]) / f64::from(Counts::PER_DAMAGE);
        let kills = counted(counts.total(Counter::Kills).into(), "kill");
        format!("{}: {state}; {} damage dealt, {kills}", self.full_name(unit), trimmed(dealt, 1))
    }
}
