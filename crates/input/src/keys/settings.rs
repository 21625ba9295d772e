//! The keys of the mods, the game and the quirks, with the rows, `shift` and `scale` of tables.

use lancesim_rules::settings::{Key, Kind, Role, Value};
use lancesim_rules::{Location, Named, Ruleset, Settings, Stat, limits};

use crate::bounds::Bounds;
use crate::mod_json::{ModFile, manual_alias, manual_only};
use crate::tree::Node;
use crate::{Diagnostic, KeyValue, Result, Warnings};

pub(super) const ALL_SHIFT: &str = "CBTBE.Heat.shift";
const SHIFT: Bounds = -limits::HEAT as f64..=limits::HEAT as f64;
const SCALE: Bounds = 0.0..=100.0;
/// The threshold that nothing passes.
const CERTAIN: f64 = -1.0;

pub(super) fn heat_tables() -> impl Iterator<Item = &'static Key> {
    Key::all().filter(|key| is_heat_table(key))
}

fn is_heat_table(key: &Key) -> bool {
    matches!(key.kind(), Kind::HeatChances | Kind::HeatSteps)
}

#[derive(Clone, Debug)]
pub(crate) enum Setting {
    Whole(&'static Key),
    Row(&'static Key, String),
    /// Of one heat table, or of all.
    Shift(Option<&'static Key>),
    Scale(&'static Key),
}

impl Setting {
    /// Nothing, if the name is not that of a setting.
    pub(crate) fn parse(name: &str) -> Result<Option<Self>> {
        let find = |name| Key::named(name).or_else(|| manual_alias(name));
        if name.eq_ignore_ascii_case(ALL_SHIFT) {
            return Ok(Some(Self::Shift(None)));
        }
        if let Some(key) = find(name) {
            return Ok(Some(Self::Whole(key)));
        }
        let Some((key, part)) =
            name.rsplit_once('.').and_then(|(table, part)| Some((find(table)?, part)))
        else {
            return Ok(None);
        };
        let heat = part.parse().ok().filter(|heat: &i32| (1..=limits::HEAT).contains(heat));
        Ok(Some(match (key.kind(), part.to_ascii_lowercase().as_str(), heat) {
            (Kind::Table, ..) => Self::Row(key, part.to_owned()),
            _ if !is_heat_table(key) => return Ok(None),
            (_, _, Some(heat)) => Self::Row(key, heat.to_string()),
            (_, "shift", _) => Self::Shift(Some(key)),
            (Kind::HeatChances, "scale", _) => Self::Scale(key),
            (_, "scale", _) => {
                let error = Diagnostic::error(format!(
                    "`{}` holds steps, not chances to scale",
                    key.name()
                ));
                return Err(error.help("set its rows, or `shift` it"));
            }
            _ => {
                let error = Diagnostic::error(format!("a heat table has no `{part}`"));
                return Err(error
                    .help(format!("use `shift`, `scale`, or a heat from 1 to {}", limits::HEAT)));
            }
        }))
    }

    pub(crate) fn key(&self) -> Option<&'static Key> {
        match *self {
            Self::Whole(key) | Self::Row(key, _) | Self::Scale(key) => Some(key),
            Self::Shift(key) => key,
        }
    }

    fn name(&self) -> String {
        match self {
            Self::Whole(key) => key.name().to_owned(),
            Self::Row(key, row) => format!("{}.{row}", key.name()),
            Self::Shift(None) => ALL_SHIFT.to_owned(),
            Self::Shift(Some(key)) => format!("{}.shift", key.name()),
            Self::Scale(key) => format!("{}.scale", key.name()),
        }
    }
}

/// Settings under a sequence of keys. A shift or scale waits until every row is in place.
#[derive(Clone, Debug)]
pub(crate) struct KeyedSettings {
    pub(crate) settings: Settings,
    /// By key; the last of a name counts.
    adjustments: Vec<(String, f64, Node)>,
}

impl KeyedSettings {
    pub(crate) fn new(settings: Settings) -> Self {
        Self { settings, adjustments: Vec::new() }
    }

    /// `file` is the `mod.json` of a value written `@FILE`.
    pub(crate) fn set(
        &mut self,
        setting: &Setting,
        node: &Node,
        file: Option<&ModFile>,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let table = node.name().rsplit_once('.').map_or("", |(table, _)| table);
        if self.settings.ruleset == Ruleset::Shipped
            && (manual_only(node.name()) || manual_only(table))
        {
            let message = format!("only the manual has `{}`, so the game ignores it", node.name());
            let instead = setting.key().map(Key::name).filter(|name| !manual_only(name));
            let help = instead.map_or("it works under --ruleset documented".into(), |name| {
                format!("set `{name}`")
            });
            warnings.push(node.name_place().warning(message).help(help));
            return Ok(());
        }
        let (key, value) = match (setting, file) {
            (Setting::Whole(key), None) => (key, node.setting(key.kind())?),
            (Setting::Whole(key), Some(file)) => (key, self.value_in(file, key, node, warnings)?),
            (Setting::Row(key, row), None) => {
                let number = if node.is_none() { None } else { Some(node.finite()?) };
                (key, with_row(key.get(&self.settings), row, number))
            }
            (Setting::Row(key, row), Some(file)) => {
                let number =
                    row_of(&self.value_in(file, key, node, warnings)?, row).ok_or_else(|| {
                        node.error(format!("that file's `{}` has no row `{row}`", key.name()))
                    })?;
                (key, with_row(key.get(&self.settings), row, Some(number)))
            }
            (_, Some(_)) => {
                return Err(node.error("a mod.json has no shift or scale").help("give a number"));
            }
            (Setting::Shift(_), None) => {
                return self.adjust(
                    setting,
                    node.whole(-limits::HEAT..=limits::HEAT)?.into(),
                    node,
                );
            }
            (Setting::Scale(_), None) => return self.adjust(setting, node.number(SCALE)?, node),
        };
        store(key, &value, &mut self.settings, node)?;
        if key.role() != Role::Modelled {
            let why = if key.role() == Role::NoEffect {
                "has no effect on a duel"
            } else {
                "is not modelled"
            };
            warnings.push(node.name_place().warning(format!("`{}` {why}", key.name())));
        }
        if key.name().ends_with("StatisticsToAddPerTon") {
            for (name, _) in
                self.settings.size.stats_per_ton.iter().filter(|row| Stat::named(&row.0).is_none())
            {
                let warning = node
                    .warning(format!("`{name}` is no stat that is modelled, so it does nothing"));
                warnings.push(warning.suggest(name, Stat::ALL.iter().map(|stat| stat.name())));
            }
        }
        Ok(())
    }

    fn value_in(
        &self,
        file: &ModFile,
        key: &Key,
        node: &Node,
        warnings: &mut Warnings,
    ) -> Result<Value> {
        if file.owner() != key.owner() {
            let error = node.error(format!(
                "that is the mod.json of {}, which has no `{}`",
                file.name(),
                key.name()
            ));
            return Err(error.help("name the mod.json that the key belongs to"));
        }
        let mut alone = Settings::new(self.settings.ruleset);
        file.apply(&mut alone, &mut Warnings::default())?;
        let value = key.get(&alone);
        if file.value(key).is_none() {
            warnings.push(
                node.warning(format!(
                    "that file leaves out `{}`, which makes it {value}",
                    key.name()
                )),
            );
        }
        Ok(value)
    }

    fn adjust(&mut self, setting: &Setting, by: f64, node: &Node) -> Result<()> {
        self.adjustments.push((setting.name(), by, node.clone()));
        Ok(())
    }

    fn adjustment(&self, setting: &Setting) -> Option<(f64, &Node)> {
        let name = setting.name();
        self.adjustments.iter().rfind(|made| made.0 == name).map(|made| (made.1, &made.2))
    }

    /// The settings with their heat tables scaled, then shifted.
    pub(crate) fn adjusted(&self) -> Result<Settings> {
        let mut settings = self.settings.clone();
        if self.adjustments.is_empty() {
            return Ok(settings);
        }
        for key in heat_tables() {
            let Value::Table(mut rows) = key.get(&settings) else { continue };
            if let Some((scale, node)) = self.adjustment(&Setting::Scale(key)) {
                for row in rows.iter_mut().filter(|row| row.1 != CERTAIN) {
                    // So that 0.1 x 0.3 is the 0.03 that an exported file holds.
                    row.1 = (row.1 * scale * 1e9).round() / 1e9;
                }
                store(key, &Value::Table(rows.clone()), &mut settings, node)?;
            }
            let shifts = [None, Some(key)].map(|table| self.adjustment(&Setting::Shift(table)));
            let Some((_, node)) = shifts.iter().flatten().last() else { continue };
            let shift: f64 = shifts.iter().flatten().map(|shift| shift.0).sum();
            for (name, _) in &mut rows {
                let moved = name.parse::<f64>().unwrap_or_default() + shift;
                if !(1.0..=limits::HEAT.into()).contains(&moved) {
                    let error =
                        node.error(format!("this moves row {name} of `{}` to {moved}", key.name()));
                    return Err(error.help(format!(
                        "shift by less: a threshold must be from 1 to {}",
                        limits::HEAT
                    )));
                }
                *name = moved.to_string();
            }
            store(key, &Value::Table(rows), &mut settings, node)?;
        }
        Ok(settings)
    }

    /// Tables and rows read as they are before any shift or scale, which is how keys name them.
    pub(crate) fn read(&self, setting: &Setting) -> KeyValue {
        let name = setting.name();
        let adjusted =
            |unchanged| Value::Number(self.adjustment(setting).map_or(unchanged, |made| made.0));
        match setting {
            Setting::Whole(key) => {
                KeyValue::new(&name, key.kind(), key.bounds(), key.get(&self.settings))
            }
            Setting::Row(key, row) => {
                let value =
                    row_of(&key.get(&self.settings), row).map_or(Value::None, Value::Number);
                let counts =
                    key.kind() == Kind::HeatSteps || Location::from_any_name(row).is_some();
                let kind = if counts { Kind::Integer } else { Kind::Number };
                KeyValue::new(&name, kind, key.bounds(), value)
            }
            Setting::Shift(_) => KeyValue::new(&name, Kind::Integer, SHIFT, adjusted(0.0)),
            Setting::Scale(_) => KeyValue::new(&name, Kind::Number, SCALE, adjusted(1.0)),
        }
    }
}

fn store(key: &Key, value: &Value, settings: &mut Settings, node: &Node) -> Result<()> {
    key.set(settings, value)
        .map_err(|error| node.error(format!("`{}` {error}", key.name())).help(key.help()))
}

fn same_row(one: &str, other: &str) -> bool {
    let location = Location::from_any_name;
    one.eq_ignore_ascii_case(other) || location(one).is_some_and(|one| Some(one) == location(other))
}

fn row_of(table: &Value, name: &str) -> Option<f64> {
    let Value::Table(rows) = table else { return None };
    rows.iter().find(|row| same_row(&row.0, name)).map(|row| row.1)
}

fn with_row(table: Value, name: &str, number: Option<f64>) -> Value {
    let Value::Table(mut rows) = table else { return table };
    match (rows.iter().position(|row| same_row(&row.0, name)), number) {
        (Some(index), Some(number)) => rows[index].1 = number,
        (Some(index), None) => drop(rows.remove(index)),
        (None, number) => rows.extend(number.map(|number| (name.to_owned(), number))),
    }
    Value::Table(rows)
}
