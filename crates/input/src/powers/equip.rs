//! Hands powers to a matchup's members, and adds the pets that they can spawn.

use std::collections::BTreeMap;
use std::sync::Arc;

use lancesim_rules::power::{Attrib, Facts, Gauge, MOST_HELD, Powers, Reading, Who};
use lancesim_rules::{Lance, Matchup, Member, Settings, Stats, UnitKind, outfit};

use super::Library;
use crate::words::some_of;
use crate::{Diagnostic, Result, Warnings};

/// Members named in one warning.
const MOST_NAMED: usize = 6;

impl Library {
    /// Completes a matchup whose members list their powers by [`Library::find`]'s indices.
    /// `unit` looks up a unit that a power spawns.
    pub(crate) fn equip(
        &self,
        matchup: &mut Matchup,
        unit: &dyn Fn(&str) -> Result<Member>,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let mut members = matchup.lances.iter().flat_map(|lance| &lance.members);
        if members.all(|member| member.powers.is_empty()) {
            matchup.powers = None;
            return Ok(());
        }
        let mut pets = vec![vec![None; self.pets.len()]; matchup.lances.len()];
        let mut checked = vec![0; matchup.lances.len()];
        // Pets have powers too, and those can spawn more.
        while matchup.lances.iter().zip(&checked).any(|(lance, &done)| done < lance.members.len()) {
            for (lance, done) in matchup.lances.iter_mut().zip(&mut checked) {
                self.keep_allowed(lance, *done, &matchup.settings, warnings)?;
                *done = lance.members.len();
            }
            let in_reach = self.powers.in_reach(&matchup.lances);
            for ((lance, pets), in_reach) in matchup.lances.iter_mut().zip(&mut pets).zip(in_reach)
            {
                self.add_pets(lance, &in_reach, pets, unit)?;
            }
        }
        matchup.powers = Some(if pets.iter().flatten().any(Option::is_some) {
            Arc::new(Powers { pets, ..Powers::clone(&self.powers) })
        } else {
            Arc::clone(&self.powers)
        });
        Ok(())
    }

    /// Takes from the members after the first `done` what they may not carry.
    fn keep_allowed(
        &self,
        lance: &mut Lance,
        done: usize,
        settings: &Settings,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let mut refused: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        for member in lance.members[done..].iter_mut().filter(|it| !it.powers.is_empty()) {
            if member.powers.len() > MOST_HELD {
                let message = format!("`{}` has over {MOST_HELD} powers", member.label);
                return Err(Diagnostic::error(message));
            }
            self.warn_of_copies(member, &lance.name, warnings);
            let stats = outfit::stats(settings, &member.unit, &member.pilot);
            // Losing one power can cost it another that requires the first.
            while let Some(power) = self.first_refused(member, settings, &stats) {
                member.powers.retain(|&kept| kept != power);
                refused.entry(power).or_default().push(member.label.clone());
            }
        }
        for (power, labels) in refused {
            let who = some_of(&labels, MOST_NAMED);
            let (lance, name) = (&lance.name, &self.powers.all[power].name);
            let message = format!("`{name}` is left off {who} in `{lance}` by its `BuyRequires`");
            warnings.push(Diagnostic::warning(message));
        }
        Ok(())
    }

    fn warn_of_copies(&self, member: &Member, lance: &str, warnings: &mut Warnings) {
        for &index in &member.powers {
            let power = &self.powers.all[index];
            let (listed, allowed) = (
                member.powers.iter().filter(|&&it| it == index).count(),
                power.usage.copies.max(1),
            );
            if listed > allowed as usize && !power.usage.stacks {
                let message = format!(
                    "`{}` is given {listed} times to a unit in `{lance}`, which holds {allowed}",
                    power.name
                );
                warnings
                    .push(Diagnostic::warning(message).help("`NumAllowed` permits more copies"));
            }
        }
    }

    /// A requirement with `rand` in it is left for each duel to roll.
    fn first_refused(&self, member: &Member, settings: &Settings, stats: &Stats) -> Option<usize> {
        member.powers.iter().copied().find(|&power| {
            let requires = self.powers.all[power].buy_requires.as_ref();
            requires.is_some_and(|it| {
                !it.is_random() && !it.holds(&mut Fresh { member, settings, stats })
            })
        })
    }

    fn add_pets(
        &self,
        lance: &mut Lance,
        in_reach: &[usize],
        members: &mut [Option<usize>],
        unit: &dyn Fn(&str) -> Result<Member>,
    ) -> Result<()> {
        for change in in_reach.iter().flat_map(|&power| &self.powers.all[power].mods) {
            let Attrib::Spawn(index) = change.attrib else { continue };
            if members[index].is_some() {
                continue;
            }
            let pet = &self.pets[index];
            let mut member = unit(pet.unit.text()).map_err(|error| error.or_at(&pet.unit.place))?;
            let labels = (1..).map(|copy| match copy {
                1 => format!("{} (pet)", member.label),
                _ => format!("{} (pet {copy})", member.label),
            });
            let mut free = labels.filter(|it| lance.members.iter().all(|other| other.label != *it));
            member.label = free.next().expect("the labels never run out");
            member.powers.clone_from(&pet.powers);
            members[index] = Some(lance.members.len());
            lance.members.push(member);
        }
        Ok(())
    }
}

/// A member before the duel: undamaged, cool, in no mode, and its own target.
struct Fresh<'a> {
    member: &'a Member,
    settings: &'a Settings,
    stats: &'a Stats,
}

impl Facts for Fresh<'_> {
    fn read(&mut self, _: Who, reading: Reading) -> f64 {
        let unit = &*self.member.unit;
        let plating = || outfit::Plating::new(self.settings, unit);
        let sum = |points: [f32; 8]| f64::from(points.iter().sum::<f32>());
        match reading {
            Reading::Stat(stat) => self.stats[stat],
            Reading::Owns(power) => self.member.powers.contains(&power).into(),
            Reading::Gauge(Gauge::Tonnage) => unit.tons.0,
            Reading::Gauge(Gauge::Archetype) => f64::from(unit.class as u8),
            Reading::Gauge(Gauge::Mech) => (unit.kind == UnitKind::Mech).into(),
            Reading::Gauge(Gauge::Armor) => sum(plating().armor.0) + sum(plating().rear_armor.0),
            Reading::Gauge(Gauge::Structure) => sum(plating().structure.0),
            Reading::Gauge(Gauge::WeaponRange) => {
                let weapons = unit.parts.iter().filter_map(|mounted| mounted.part.weapon.as_ref());
                weapons.map(|weapon| weapon.ranges.max.0).fold(0.0, f64::max)
            }
            Reading::Gauge(Gauge::Alive | Gauge::Health | Gauge::Stability) => 1.0,
            Reading::Gauge(_) | Reading::InMode(_) => 0.0,
        }
    }

    fn rand(&mut self) -> f64 {
        unreachable!("random requirements are rolled in the duel")
    }
}
