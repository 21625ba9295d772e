//! `lancesim list`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::ValueHint;
use lancesim_input::powers::Library;
use lancesim_input::{Rulebook, Scenario, Wildcard, keys};
use lancesim_report::{Cell, Table, row};
use lancesim_rules::settings::{Key, Owner, Value};
use lancesim_rules::{Named, Ruleset, Settings, Stat};
use lancesim_sim::tally::{Level, Metric};

use super::show::tables;
use crate::console::Console;
use crate::failure::Result;
use crate::options::{FormatOption, RulesOptions, idle};

/// List the units, weapons, keys, metrics, quirks and whatever else can be named
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  lancesim list units\n  lancesim list keys kick\n  \
    lancesim list units \"HBK-*\" --data Mods --format csv")]
pub(crate) struct Args {
    #[arg(value_enum, ignore_case = true)]
    topic: Topic,
    /// Only names that hold this text, or that fit it if it has * or ?
    pattern: Option<String>,
    /// Take rules and definitions from this scenario
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    rules: RulesOptions,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Topic {
    /// Mechs, vehicles, turrets and buildings
    Units,
    Weapons,
    /// Ammunition, heat sinks, CASE and other gear
    Items,
    /// What --set, --vs and --vary can change, with the settings' values
    Keys,
    /// What a run measures
    Metrics,
    /// Where the mods' code differs from their manuals
    Quirks,
    /// What `stats` can set on a unit or an item
    Stats,
    /// Abilities and activatable gear
    Powers,
    /// Those in the data folders
    Pilots,
    /// Those in the data folders
    Lances,
}

impl Args {
    pub(crate) fn execute(self, console: &Console) -> Result {
        let changes = self.rules.changes()?;
        let mut unused = Vec::new();
        if matches!(self.topic, Topic::Metrics | Topic::Stats) {
            let given = self.rules.given().chain(self.scenario.as_ref().map(|_| "--scenario"));
            unused.extend(given.map(|option| idle(option, "only the built-in names are listed")));
        }
        let book = match self.scenario {
            Some(path) => Scenario::load(&[path], &changes, &[])?[0].baseline().rulebook(),
            None => Rulebook::load(&changes)?,
        };
        console.warn(book.warnings.iter().chain(&unused))?;
        let pattern = Wildcard::new(&match self.pattern {
            Some(pattern) if pattern.contains(['*', '?']) => pattern,
            text => format!("*{}*", text.unwrap_or_default()),
        });
        let listed = table(self.topic, &book, &|name| pattern.fits(name));
        if listed.is_empty() {
            console.note(match self.topic {
                Topic::Pilots | Topic::Lances if table(self.topic, &book, &|_| true).is_empty() => {
                    "There are none. Only --data folders have any."
                }
                _ => "No name fits.",
            });
        }
        console.print(listed.render(self.output.format))
    }
}

type Filter<'a> = &'a dyn Fn(&str) -> bool;

fn table(topic: Topic, book: &Rulebook, fits: Filter) -> Table {
    let catalogue = book.armoury.catalogue();
    let parts = || book.armoury.parts().into_iter().filter(|it| fits(&it.name) || fits(&it.id));
    match topic {
        Topic::Units => {
            let units = book.armoury.units();
            let units = units.iter().filter(|unit| fits(&unit.name) || fits(&unit.id));
            tables::units(units.map(Arc::as_ref), &book.settings)
        }
        Topic::Weapons => {
            tables::weapons(Vec::from_iter(parts()).iter().map(Arc::as_ref), &book.settings)
        }
        Topic::Items => tables::items(Vec::from_iter(parts()).iter().map(Arc::as_ref)),
        Topic::Keys => keys(&book.settings, fits),
        Topic::Metrics => metrics(fits),
        Topic::Quirks => quirks(&book.settings, fits),
        Topic::Stats => {
            let stats = Stat::ALL.iter().filter(|stat| fits(stat.name()));
            Table::of("stat", stats.map(|stat| row![stat.name()]))
        }
        Topic::Powers => powers(&book.powers, fits),
        Topic::Pilots => tables::pilots(catalogue.pilots().filter(|(id, _)| fits(id))),
        Topic::Lances => {
            Table::of("id", catalogue.lance_ids().filter(|id| fits(id)).map(|id| row![id]))
        }
    }
}

/// A setting's value in full for programs, and cut short for people, whose table it would stretch.
pub(super) fn value_cell(value: &Value) -> Cell {
    const WIDEST: usize = 28;
    let text = value.to_string();
    match value {
        Value::Bool(switch) => Cell::from(*switch).shown_as(text),
        Value::Number(number) => Cell::from(*number).shown_as(text),
        _ if text.len() <= WIDEST => Cell::from(text),
        _ => {
            let start = &text[..text.floor_char_boundary(WIDEST - 3)];
            let short = format!("{} ...", start.rsplit_once(' ').map_or(start, |(whole, _)| whole));
            Cell::from(text).shown_as(short)
        }
    }
}

fn keys(settings: &Settings, fits: Filter) -> Table {
    let rows = keys::listing().into_iter().filter(|key| fits(&key.name)).map(|key| {
        let value = Key::named(&key.name)
            .map_or(Cell::from(""), |setting| value_cell(&setting.get(settings)));
        [Cell::from(key.name), value, Cell::from(key.kind.to_string()), Cell::from(key.help)]
    });
    Table::of("key,value,takes,meaning", rows)
}

fn quirks(settings: &Settings, fits: Filter) -> Table {
    let [documented, shipped] = [Ruleset::Documented, Ruleset::Shipped].map(Settings::new);
    let rows =
        Key::all().filter(|key| key.owner() == Owner::Quirks && fits(key.name())).map(|key| {
            let [documented, shipped, now] =
                [&documented, &shipped, settings].map(|under| value_cell(&key.get(under)));
            [Cell::from(key.name()), documented, shipped, now, Cell::from(key.help())]
        });
    Table::of("key,documented,shipped,value,when_true", rows)
}

fn metrics(fits: Filter) -> Table {
    let level = |level: &Level| match level {
        Level::Duel => "duel",
        Level::Lance => "lance",
        Level::Unit => "unit",
    };
    let rows = Metric::built_in().filter(|metric| fits(metric.name())).map(|metric| {
        let levels: Vec<_> = metric.levels().iter().map(level).collect();
        row![metric.name(), levels.join(" "), metric.help()]
    });
    Table::of("metric,of,meaning", rows)
}

fn powers(library: &Library, fits: Filter) -> Table {
    let powers = library.powers().iter().enumerate().filter(|(_, power)| fits(&power.name));
    let rows = powers.map(|(index, power)| {
        row![power.name.as_str(), power.kind.to_string(), library.description(index)]
    });
    Table::of("name,type,does", rows)
}
