//! `lancesim show`.

mod sheet;
pub(crate) mod tables;
mod unit;

use std::path::PathBuf;

use clap::ValueHint;
use lancesim_input::catalogue::LanceDef;
use lancesim_input::{Armoury, Diagnostic, Rulebook, Scenario, keys};
use lancesim_report::row;
use lancesim_rules::settings::Key;
use lancesim_rules::{Part, Settings};

use self::sheet::{Section, Sheet};
use crate::console::Console;
use crate::failure::Result;
use crate::options::{FormatOption, RulesOptions};

/// Describe a unit, weapon, item, pilot, lance or key, as the simulator understands it
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  lancesim show HBK-4P
  lancesim show AC20 --format json
  lancesim show mechdef_atlas_AS7-D --data BATTLETECH/Mods")]
pub(crate) struct Args {
    /// A variant, a short name, one of the game's ids, or a key
    #[arg(value_name = "ID")]
    name: String,
    /// Take the rules and definitions of this scenario
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    rules: RulesOptions,
}

impl Args {
    pub(crate) fn execute(self, console: &Console) -> Result {
        let changes = self.rules.changes()?;
        let (sheet, warnings) = match self.scenario {
            Some(path) => {
                let scenarios = Scenario::load(&[path], &changes, &[])?;
                let rules = scenarios[0].baseline();
                (
                    describe(&self.name, rules.armoury(), &rules.matchup.settings),
                    rules.warnings.clone(),
                )
            }
            None => {
                let rules = Rulebook::load(&changes)?;
                (describe(&self.name, &rules.armoury, &rules.settings), rules.warnings)
            }
        };
        console.warn(warnings)?;
        console.print(sheet?.render(self.format.format))
    }
}

fn describe(name: &str, armoury: &Armoury, settings: &Settings) -> lancesim_input::Result<Sheet> {
    let catalogue = armoury.catalogue();
    let unit = armoury.unit(name).map(|unit| unit::sheet(&unit, settings));
    let found = unit
        .or_else(|_| armoury.part(name).map(|part| part_sheet(&part)))
        .or_else(|_| catalogue.lance(name).map(lance_sheet))
        .or_else(|_| {
            catalogue.pilot(name).map(|pilot| {
                let sections = vec![
                    tables::pilots([(name, pilot)]),
                    unmodelled(catalogue.pilot_unmodelled(name)),
                ];
                Sheet(sections)
            })
        });
    if let Some(sheet) = found.ok().or_else(|| key_sheet(name, settings)) {
        return Ok(sheet);
    }
    let errors = [
        catalogue.unit(name).err(),
        catalogue.part(name).err(),
        catalogue.lance(name).err(),
        catalogue.pilot(name).err(),
    ];
    let known_but_unusable = errors.into_iter().flatten().find(|error| !error.is_unknown());
    Err(known_but_unusable.map_or_else(|| unknown(name, armoury), Diagnostic::from))
}

fn unknown(name: &str, armoury: &Armoury) -> Diagnostic {
    let catalogue = armoury.catalogue();
    let units = armoury.units().into_iter().flat_map(|it| [it.name.clone(), it.id.clone()]);
    let parts = armoury.parts().into_iter().flat_map(|it| [it.name.clone(), it.id.clone()]);
    let others =
        catalogue.pilots().map(|(id, _)| id).chain(catalogue.lance_ids()).map(String::from);
    let keys = keys::listing().into_iter().map(|key| key.name);
    Diagnostic::error(format!(
        "there is no unit, weapon, item, pilot, lance or key called `{name}`"
    ))
    .suggest(name, units.chain(parts).chain(others).chain(keys))
    .help("`lancesim list` shows what can be named")
}

fn part_sheet(part: &Part) -> Sheet {
    let numbers =
        if part.weapon.is_some() { tables::weapons([part]) } else { tables::items([part]) };
    let mut effects = Section::new("effects", &["effect"]);
    effects.extend(tables::does(part).filter(|_| part.weapon.is_some()).map(|does| row![does]));
    effects.extend(part.effects.iter().map(|effect| row![tables::effect(effect)]));
    Sheet(vec![numbers.listed(), effects, unmodelled(&part.unmodelled)])
}

fn lance_sheet(lance: &LanceDef) -> Sheet {
    let mut slots = Section::new("slots", &["slot", "candidates", "units", "pilot"]);
    slots.extend(lance.slots.iter().zip(1_usize..).map(|(slot, number)| {
        let names: Vec<_> = slot.units.iter().map(|unit| unit.name.as_str()).collect();
        let pilot = slot.pilot.as_ref().map(|it| {
            format!(
                "gunnery {}, piloting {}, guts {}, tactics {}",
                it.gunnery, it.piloting, it.guts, it.tactics
            )
        });
        row![number, names.len(), tables::words(&names), pilot]
    }));
    Sheet(vec![slots, unmodelled(&lance.unmodelled)])
}

fn key_sheet(name: &str, settings: &Settings) -> Option<Sheet> {
    let listed = keys::listing().into_iter().find(|key| key.name.eq_ignore_ascii_case(name))?;
    let value = Key::named(name).map(|key| key.get(settings).to_string());
    let mut key = Section::new("key", &["key", "value", "ruleset", "takes", "help"]);
    key.extend([row![
        &listed.name,
        value,
        settings.ruleset.to_string(),
        listed.kind.to_string(),
        listed.help
    ]]);
    Some(Sheet(vec![key.listed()]))
}

fn unmodelled(notes: &[String]) -> Section {
    let mut section = Section::new("unmodelled", &["effect"]);
    section.extend(notes.iter().map(|note| row![note]));
    section
}
