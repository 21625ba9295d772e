//! `lancesim show`.

mod features;
mod key;
mod sheet;
pub(crate) mod tables;
mod unit;

use std::path::PathBuf;

use clap::ValueHint;
use lancesim_input::catalogue::LanceDef;
use lancesim_input::powers::Library;
use lancesim_input::{Armoury, Diagnostic, Resolved, Rulebook, Scenario, keys};
use lancesim_report::{Format, Table, row};
use lancesim_rules::outfit::WeaponStats;
use lancesim_rules::{Part, firing};

use self::sheet::Sheet;
use crate::console::Console;
use crate::failure::Result;
use crate::options::{FormatOption, RulesOptions};

/// Describe a unit, weapon, item, pilot, lance, power or key, as the simulator understands it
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
        let scenarios =
            self.scenario.map(|path| Scenario::load(&[path], &changes, &[])).transpose()?;
        let scenario = scenarios.as_ref().map(|scenarios| scenarios[0].baseline());
        let book = scenario.map_or_else(|| Rulebook::load(&changes), |it| Ok(it.rulebook()))?;
        let warnings = scenario.map_or(&book.warnings, |scenario| &scenario.warnings);
        console.warn(warnings.iter())?;

        let (name, format, powers) = (self.name.trim(), self.format.format, &book.powers);
        let sheet = match (describe(name, &book, scenario), powers.find(name)) {
            // As text that can be pasted into a powers file.
            (Err(_), Ok(index)) if format == Format::Table => {
                return console.print(powers.definition(index));
            }
            (Err(_), Ok(index)) => {
                let power = row![&powers.powers()[index].name, powers.definition(index)];
                Sheet {
                    records: Vec::new(),
                    tables: vec![("power", Table::of("name,definition", [power]))],
                }
            }
            (sheet, _) => sheet?,
        };
        console.print(sheet.render(format))
    }
}

fn describe(
    name: &str,
    book: &Rulebook,
    scenario: Option<&Resolved>,
) -> lancesim_input::Result<Sheet> {
    let Rulebook { armoury, powers, settings, .. } = book;
    let catalogue = armoury.catalogue();
    let pilot_sheet = |pilot| {
        let notes = unmodelled(catalogue.pilot_unmodelled(name));
        Sheet {
            records: Vec::new(),
            tables: vec![("pilot", tables::pilots([(name, pilot)])), notes],
        }
    };
    let unit = armoury.unit(name).map(|unit| unit::sheet(&unit, settings));
    let found = unit
        .or_else(|_| armoury.part(name).map(|part| part_sheet(&part, book)))
        .or_else(|_| catalogue.lance(name).map(lance_sheet))
        .or_else(|_| catalogue.pilot(name).map(pilot_sheet));
    if let Ok(sheet) = found {
        return Ok(sheet);
    }
    if let Some(sheet) = key::sheet(name, book, scenario)? {
        return Ok(sheet);
    }
    let errors = [
        catalogue.unit(name).err(),
        catalogue.part(name).err(),
        catalogue.lance(name).err(),
        catalogue.pilot(name).err(),
    ];
    let known_but_unusable = errors.into_iter().flatten().find(|error| !error.is_unknown());
    Err(known_but_unusable.map_or_else(|| unknown(name, armoury, powers), Diagnostic::from))
}

fn unknown(name: &str, armoury: &Armoury, powers: &Library) -> Diagnostic {
    let catalogue = armoury.catalogue();
    let units = armoury.units().into_iter().flat_map(|it| [it.name.clone(), it.id.clone()]);
    let parts = armoury.parts().into_iter().flat_map(|it| [it.name.clone(), it.id.clone()]);
    let others =
        catalogue.pilots().map(|(id, _)| id).chain(catalogue.lance_ids()).map(String::from);
    let powers = powers.powers().iter().map(|power| power.short_name().to_owned());
    let keys = keys::listing().into_iter().map(|key| key.name);
    Diagnostic::error(format!(
        "there is no unit, weapon, item, pilot, lance, power or key called `{name}`"
    ))
    .suggest(name, units.chain(parts).chain(others).chain(powers).chain(keys))
    .help("`lancesim list` shows what can be named")
}

fn part_sheet(part: &Part, Rulebook { armoury, settings, .. }: &Rulebook) -> Sheet {
    let numbers = match part.weapon {
        Some(_) => ("weapon", tables::weapons([part], settings)),
        None => ("item", tables::items([part])),
    };
    let does = tables::does(part).filter(|_| part.weapon.is_some());
    let effects = does.into_iter().chain(part.effects.iter().map(ToString::to_string));
    let effects = ("effects", Table::of("effect", effects.map(|effect| row![effect])));
    let parts = armoury.parts();
    let options = part.weapon.iter().flat_map(|weapon| {
        let loadings = firing::loadings(weapon, parts.iter().filter_map(|it| it.ammo.as_ref()));
        loadings.into_iter().map(|it| features::option(settings, &it, &WeaponStats::new(it.weapon)))
    });
    let options = ("firing_options", Table::of(features::OPTION_COLUMNS, options));
    Sheet { records: vec![numbers], tables: vec![options, effects, unmodelled(&part.unmodelled)] }
}

fn lance_sheet(lance: &LanceDef) -> Sheet {
    let slots = lance.slots.iter().zip(1_usize..).map(|(slot, number)| {
        let names: Vec<_> = slot.units.iter().map(|unit| unit.name.as_str()).collect();
        let pilot = slot.pilot.as_ref().map(|it| {
            format!(
                "gunnery {}, piloting {}, guts {}, tactics {}",
                it.gunnery, it.piloting, it.guts, it.tactics
            )
        });
        row![number, names.len(), tables::words(&names), pilot]
    });
    let slots = ("slots", Table::of("slot,candidates,units,pilot", slots));
    Sheet { records: Vec::new(), tables: vec![slots, unmodelled(&lance.unmodelled)] }
}

fn unmodelled(notes: &[String]) -> (&'static str, Table) {
    ("unmodelled", Table::of("effect", notes.iter().map(|note| row![note])))
}
