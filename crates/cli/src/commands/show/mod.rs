//! `lancesim show`.

mod sheet;
pub(crate) mod tables;
mod unit;

use std::path::PathBuf;

use clap::ValueHint;
use lancesim_input::catalogue::LanceDef;
use lancesim_input::powers::Library;
use lancesim_input::{Armoury, Diagnostic, Rulebook, Scenario, keys};
use lancesim_report::{Format, row};
use lancesim_rules::settings::{Key, Kind};
use lancesim_rules::{Part, Settings};

use self::sheet::{Section, Sheet};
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
        if let Some(path) = &self.scenario {
            let scenarios = Scenario::load(std::slice::from_ref(path), &changes, &[])?;
            let rules = scenarios[0].baseline();
            console.warn(rules.warnings.iter())?;
            return self.show(rules.armoury(), rules.powers(), &rules.matchup.settings, console);
        }
        let rules = Rulebook::load(&changes)?;
        console.warn(rules.warnings.iter())?;
        self.show(&rules.armoury, &rules.powers, &rules.settings, console)
    }

    fn show(
        &self,
        armoury: &Armoury,
        powers: &Library,
        settings: &Settings,
        console: &Console,
    ) -> Result {
        let (name, format) = (self.name.trim(), self.format.format);
        let sheet = match (describe(name, armoury, powers, settings), powers.find(name)) {
            // As text that can be pasted into a powers file.
            (Err(_), Ok(index)) if format == Format::Table => {
                return console.print(powers.definition(index));
            }
            (Err(_), Ok(index)) => {
                let mut power = Section::new("power", &["name", "definition"]);
                power.extend([row![&powers.powers()[index].name, powers.definition(index)]]);
                Sheet(vec![power])
            }
            (sheet, _) => sheet?,
        };
        console.print(sheet.render(format))
    }
}

fn describe(
    name: &str,
    armoury: &Armoury,
    powers: &Library,
    settings: &Settings,
) -> lancesim_input::Result<Sheet> {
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
    if let Some(sheet) = found.ok().or_else(|| key_sheet(name, powers, settings)) {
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

fn key_sheet(name: &str, powers: &Library, settings: &Settings) -> Option<Sheet> {
    let (name, value, kind, help) =
        match keys::listing().into_iter().find(|key| key.name.eq_ignore_ascii_case(name)) {
            Some(key) => (
                key.name,
                Key::named(name).map(|key| key.get(settings).to_string()),
                key.kind,
                key.help,
            ),
            None => {
                let key = powers.key(name).ok()?;
                let kind = if key.whole { Kind::Integer } else { Kind::Number };
                (key.name, key.value.map(|value| value.to_string()), kind, key.help.to_owned())
            }
        };
    let mut key = Section::new("key", &["key", "value", "ruleset", "takes", "help"]);
    key.extend([row![name, value, settings.ruleset.to_string(), kind.to_string(), help]]);
    Some(Sheet(vec![key.listed()]))
}

fn unmodelled(notes: &[String]) -> Section {
    let mut section = Section::new("unmodelled", &["effect"]);
    section.extend(notes.iter().map(|note| row![note]));
    section
}
