//! The types that a field can have, and how each is read from a node.

use lancesim_rules::melee::Attack;
use lancesim_rules::settings::{Kind, Value};
use lancesim_rules::{
    Biome, Chance, FireDoctrine, Heat, Metres, MoveDoctrine, Named, TargetDoctrine, Tons, UnitKind,
    WeaponCategory, WeightClass,
};

use crate::bounds::{Bounds, SIGNED};
use crate::tree::Node;
use crate::{Reading, Result};

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Bool,
    Whole(Bounds),
    Number(Bounds),
    /// One number, or `[low, high]`.
    Range(Bounds),
    Text,
    Texts,
    Choice(Vec<&'static str>),
    /// One of these, or a list of them.
    Choices(Vec<&'static str>),
    /// A list of these, or `true` for all, or `false` for none.
    Switches(Vec<&'static str>),
    /// The inner shape, or `"none"`.
    Optional(Box<Shape>),
}

impl Shape {
    pub(crate) fn choice<T: Named>() -> Self {
        Self::Choice(names::<T>())
    }

    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::Bool => Kind::Bool,
            Self::Whole(_) => Kind::Integer,
            Self::Number(_) | Self::Range(_) => Kind::Number,
            Self::Text | Self::Choice(_) => Kind::Text,
            Self::Texts | Self::Choices(_) | Self::Switches(_) => Kind::Texts,
            Self::Optional(inner) => match inner.kind() {
                Kind::Integer => Kind::OptionalInteger,
                Kind::Number => Kind::OptionalNumber,
                other => other,
            },
        }
    }

    /// The words that it takes, if it takes only some.
    pub(crate) fn choices(&self) -> &[&'static str] {
        match self {
            Self::Choice(names) | Self::Choices(names) | Self::Switches(names) => names,
            Self::Optional(inner) => inner.choices(),
            _ => &[],
        }
    }

    fn bounds(&self) -> Bounds {
        match self {
            Self::Whole(bounds) | Self::Number(bounds) | Self::Range(bounds) => bounds.clone(),
            Self::Optional(inner) => inner.bounds(),
            _ => SIGNED,
        }
    }

    pub(crate) fn reading(&self, name: &str, value: Value) -> Reading {
        let kind = match value {
            Value::Numbers(_) => Kind::Numbers,
            Value::Bool(_) => Kind::Bool,
            _ => self.kind(),
        };
        Reading { name: name.to_owned(), kind, bounds: self.bounds(), value }
    }
}

/// A Rust type that a field can have. Types that are not numbers ignore the bounds.
pub(crate) trait Typed: Sized {
    fn shape(bounds: Bounds) -> Shape;
    fn read(node: &Node, bounds: Bounds) -> Result<Self>;
    fn value(&self) -> Value;
}

macro_rules! typed {
    ($Type:ty: |$node:ident, $bounds:pat_param, $it:ident| $shape:expr, $read:expr, $value:expr) => {
        impl Typed for $Type {
            fn shape($bounds: Bounds) -> Shape {
                $shape
            }

            fn read($node: &Node, $bounds: Bounds) -> Result<Self> {
                $read
            }

            fn value(&self) -> Value {
                let $it = self;
                $value
            }
        }
    };
}

macro_rules! whole_numbers {
    ($($Type:ty),+) => {$(
        typed!($Type: |node, bounds, it| Shape::Whole(bounds),
            node.whole(*bounds.start() as Self..=*bounds.end() as Self),
            Value::Number(f64::from(*it)));
    )+};
}

macro_rules! quantities {
    ($($Type:ident($Number:ty)),+) => {$(
        typed!($Type: |node, bounds, it| <$Number>::shape(bounds),
            <$Number>::read(node, bounds).map($Type),
            it.0.value());
    )+};
}

macro_rules! choices {
    ($($Type:ty),+) => {$(
        typed!($Type: |node, _, it| Shape::choice::<Self>(), node.read(), Value::Text(it.to_string()));
    )+};
}

whole_numbers!(u8, u16, u32, i32);
typed!(Metres: |node, bounds, it| Shape::Number(bounds),
    // Nobody means one metre by `1.000`.
    if node.finite()? < 10.0 { node.ungrouped()? } else { node }.number(bounds).map(Metres),
    it.0.value());
quantities!(Tons(f64), Chance(f64), Heat(i32));
choices!(Biome, MoveDoctrine, FireDoctrine, TargetDoctrine, UnitKind, WeightClass, WeaponCategory);

typed!(bool: |node, _, it| Shape::Bool, node.boolean(), Value::Bool(*it));
typed!(f64: |node, bounds, it| Shape::Number(bounds), node.number(bounds), Value::Number(*it));
typed!(String: |node, _, it| Shape::Text, node.label().map(str::to_owned), Value::Text(it.clone()));
typed!(Vec<String>: |node, _, it| Shape::Texts,
    node.list().iter().map(|item| item.label().map(str::to_owned)).collect(),
    Value::Texts(it.clone()));

typed!(Vec<WeightClass>: |node, _, it| Shape::Choices(names::<WeightClass>()),
    node.list().iter().map(Node::read).collect(),
    Value::Texts(it.iter().map(WeightClass::to_string).collect()));

pub(crate) fn names<T: Named>() -> Vec<&'static str> {
    T::ALL.iter().map(|value| value.name()).collect()
}

impl<T: Typed> Typed for Option<T> {
    fn shape(bounds: Bounds) -> Shape {
        Shape::Optional(Box::new(T::shape(bounds)))
    }

    fn read(node: &Node, bounds: Bounds) -> Result<Self> {
        if node.is_none() { Ok(None) } else { T::read(node, bounds).map(Some) }
    }

    fn value(&self) -> Value {
        self.as_ref().map_or(Value::None, T::value)
    }
}

impl<T: Typed + Copy + PartialOrd> Typed for [T; 2] {
    fn shape(bounds: Bounds) -> Shape {
        Shape::Range(bounds)
    }

    fn read(node: &Node, bounds: Bounds) -> Result<Self> {
        let ends = node.numeric_list()?;
        let ends = ends.iter().map(|end| T::read(end, bounds.clone()));
        match ends.collect::<Result<Vec<_>>>()?[..] {
            [only] => Ok([only; 2]),
            [low, high] if low <= high => Ok([low, high]),
            _ => Err(node
                .must_be("one number, or [low, high] with the lower first")
                .help("write a fraction with a decimal point, not a decimal comma")),
        }
    }

    fn value(&self) -> Value {
        match self.map(|end| end.value()) {
            [Value::Number(low), Value::Number(high)] if low < high => {
                Value::Numbers(vec![low, high])
            }
            [only, _] => only,
        }
    }
}

impl Typed for Vec<Attack> {
    fn shape(_: Bounds) -> Shape {
        Shape::Switches(names::<Attack>())
    }

    fn read(node: &Node, _: Bounds) -> Result<Self> {
        if let Ok(all) = node.boolean() {
            return Ok(if all { Attack::ALL.to_vec() } else { Vec::new() });
        }
        let attacks = node.list().iter().map(Node::read).collect::<Result<Self>>();
        let mut attacks = attacks.map_err(|error| error.help("or give true or false"))?;
        attacks.sort();
        attacks.dedup();
        Ok(attacks)
    }

    fn value(&self) -> Value {
        match self.len() {
            0 => Value::Bool(false),
            allowed if allowed == Attack::ALL.len() => Value::Bool(true),
            _ => Value::Texts(self.iter().map(Attack::to_string).collect()),
        }
    }
}
