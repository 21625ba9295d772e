//! A setting's value apart from its Rust type, as files and the command line give it.

use std::fmt;

use serde::{Serialize, Serializer};

use super::HeatTable;
use crate::{Heat, Location, Named, limits};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// An optional setting that is off.
    None,
    Bool(bool),
    Number(f64),
    Text(String),
    Numbers(Vec<f64>),
    Texts(Vec<String>),
    /// Rows named by a heat threshold, a location or a stat.
    Table(Vec<(String, f64)>),
}

/// The shape of value that a key takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Bool,
    Integer,
    Number,
    OptionalInteger,
    OptionalNumber,
    Text,
    Integers,
    Numbers,
    Texts,
    /// Thresholds of heat, each with what a check must reach.
    HeatChances,
    /// Thresholds of heat, each with a whole number.
    HeatSteps,
    Table,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Bool => "true or false",
            Self::Integer => "a whole number",
            Self::Number => "a number",
            Self::OptionalInteger => "a whole number or none",
            Self::OptionalNumber => "a number or none",
            Self::Text => "a name",
            Self::Integers => "a list of whole numbers",
            Self::Numbers => "a list of numbers",
            Self::Texts => "a list of names",
            Self::HeatChances => "a table of heat and chance",
            Self::HeatSteps => "a table of heat and whole numbers",
            Self::Table => "a table of names and numbers",
        })
    }
}

/// Why a key refuses a value. Each message reads on from the key's name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ValueError {
    #[error("must be {expected}, not `{found}`")]
    WrongKind { expected: Kind, found: Value },
    #[error("must be from {low} to {high}, not {found}")]
    OutOfBounds { found: f64, low: f64, high: f64 },
    #[error("needs thresholds that are whole numbers from 1 to {}, not `{}`", limits::HEAT, .0)]
    Threshold(String),
    #[error("must name a location such as center_torso, not `{0}`")]
    Location(String),
    #[error("must not be an empty list")]
    Empty,
    #[error("must give some location a number above 0")]
    NoLocation,
}

impl Value {
    pub(super) fn numbers(&self) -> Vec<f64> {
        match self {
            Self::Number(number) => vec![*number],
            Self::Numbers(numbers) => numbers.clone(),
            Self::Table(rows) => rows.iter().map(|row| row.1).collect(),
            _ => Vec::new(),
        }
    }
}

/// Lists are separated by spaces, and a table's rows read `42:0.1`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = match self {
            Self::None => vec!["none".to_owned()],
            Self::Bool(value) => vec![value.to_string()],
            Self::Text(text) => vec![text.clone()],
            Self::Texts(texts) => texts.clone(),
            Self::Number(_) | Self::Numbers(_) => {
                self.numbers().iter().map(f64::to_string).collect()
            }
            Self::Table(rows) => rows.iter().map(|(row, n)| format!("{row}:{n}")).collect(),
        };
        f.pad(&words.join(" "))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::None => serializer.serialize_none(),
            Self::Bool(value) => value.serialize(serializer),
            Self::Number(number) => number.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Numbers(numbers) => numbers.serialize(serializer),
            Self::Texts(texts) => texts.serialize(serializer),
            Self::Table(rows) => serializer.collect_map(rows.iter().map(|(row, n)| (row, n))),
        }
    }
}

/// A Rust type that a setting can have.
pub(super) trait Setting: Sized {
    const KIND: Kind;
    fn to_value(&self) -> Value;
    fn from_value(value: &Value) -> Result<Self, ValueError>;
}

fn wrong_kind<T: Setting>(found: &Value) -> ValueError {
    let (expected, found) = (T::KIND, found.clone());
    ValueError::WrongKind { expected, found }
}

macro_rules! plain_setting {
    ($Type:ty, $Variant:ident) => {
        impl Setting for $Type {
            const KIND: Kind = Kind::$Variant;

            fn to_value(&self) -> Value {
                Value::$Variant(self.to_owned())
            }

            fn from_value(value: &Value) -> Result<Self, ValueError> {
                match value {
                    Value::$Variant(inner) => Ok(inner.to_owned()),
                    other => Err(wrong_kind::<Self>(other)),
                }
            }
        }
    };
}

plain_setting!(bool, Bool);
plain_setting!(String, Text);
plain_setting!(Vec<String>, Texts);
plain_setting!(Vec<(String, f64)>, Table);

/// A number type, with the kinds of the shapes that hold it.
pub(super) trait Number: Copy + Default + Into<f64> {
    const OPTIONAL: Kind;
    const LIST: Kind;
    const BY_HEAT: Kind;
    fn exactly(number: f64) -> Option<Self>;
}

impl Number for f64 {
    const OPTIONAL: Kind = Kind::OptionalNumber;
    const LIST: Kind = Kind::Numbers;
    const BY_HEAT: Kind = Kind::HeatChances;

    fn exactly(number: f64) -> Option<Self> {
        Some(number)
    }
}

impl Number for i32 {
    const OPTIONAL: Kind = Kind::OptionalInteger;
    const LIST: Kind = Kind::Integers;
    const BY_HEAT: Kind = Kind::HeatSteps;

    fn exactly(number: f64) -> Option<Self> {
        Some(number as i32).filter(|&whole| f64::from(whole) == number)
    }
}

plain_setting!(f64, Number);

impl Setting for i32 {
    const KIND: Kind = Kind::Integer;

    fn to_value(&self) -> Value {
        Value::Number(f64::from(*self))
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        let whole = f64::from_value(value).ok().and_then(Self::exactly);
        whole.ok_or_else(|| wrong_kind::<Self>(value))
    }
}

impl<N: Number + Setting> Setting for Option<N> {
    const KIND: Kind = N::OPTIONAL;

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::None, N::to_value)
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match value {
            Value::None => Ok(None),
            _ => N::from_value(value).map(Some).map_err(|_| wrong_kind::<Self>(value)),
        }
    }
}

impl<N: Number> Setting for Vec<N> {
    const KIND: Kind = N::LIST;

    fn to_value(&self) -> Value {
        Value::Numbers(self.iter().map(|&number| number.into()).collect())
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        let numbers = match value {
            Value::Numbers(numbers) if numbers.is_empty() => return Err(ValueError::Empty),
            Value::Numbers(numbers) => numbers.iter().copied().map(N::exactly).collect(),
            _ => None,
        };
        numbers.ok_or_else(|| wrong_kind::<Self>(value))
    }
}

impl<N: Number> Setting for HeatTable<N> {
    const KIND: Kind = N::BY_HEAT;

    fn to_value(&self) -> Value {
        let row = |&(heat, number): &(Heat, N)| (heat.to_string(), number.into());
        Value::Table(self.rows().iter().map(row).collect())
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        let Value::Table(rows) = value else {
            return Err(wrong_kind::<Self>(value));
        };
        let row = |(name, number): &(String, f64)| {
            let heat = name.trim().parse().ok().filter(|heat| (1..=limits::HEAT).contains(heat));
            let heat = heat.ok_or_else(|| ValueError::Threshold(name.clone()))?;
            Ok((heat, N::exactly(*number).ok_or_else(|| wrong_kind::<Self>(value))?))
        };
        rows.iter().map(row).collect::<Result<Vec<_>, _>>().map(|rows| Self::new(&rows))
    }
}

impl Setting for Location {
    const KIND: Kind = Kind::Text;

    fn to_value(&self) -> Value {
        Value::Text(self.to_string())
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        let name = String::from_value(value)?;
        let location = Self::named(&name).filter(|found| Self::MECH.contains(found));
        location.ok_or(ValueError::Location(name))
    }
}

/// Weights or counts by location, named as the game names them. At least one is above 0.
impl Setting for Vec<(Location, i32)> {
    const KIND: Kind = Kind::Table;

    fn to_value(&self) -> Value {
        let row = |&(location, n): &(Location, i32)| (location.game_name().to_owned(), n.into());
        Value::Table(self.iter().map(row).collect())
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        let row = |(name, number): (String, f64)| {
            let location = Location::from_any_name(&name).ok_or(ValueError::Location(name))?;
            Ok((location, i32::from_value(&Value::Number(number))?))
        };
        let rows = Vec::<(String, f64)>::from_value(value)?.into_iter().map(row);
        let mut rows: Self = rows.collect::<Result<_, _>>()?;
        rows.retain(|row| row.1 > 0);
        rows.sort();
        if rows.is_empty() { Err(ValueError::NoLocation) } else { Ok(rows) }
    }
}
