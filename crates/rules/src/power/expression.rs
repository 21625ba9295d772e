//! Postfix expressions, checked once so that evaluating them cannot fail.

use arrayvec::ArrayVec;

use super::Flag;
use crate::{Stat, limits, named_enum};

/// Values waiting for an operator at one time.
const DEEPEST: usize = 16;

named_enum! {
    /// Something about a unit that is not one of its stats. A yes is 1 and a no is 0.
    pub enum Gauge {
        Heat = "heat",
        /// Points in the stability bar.
        Instability = "instability",
        /// The share of the bar that is empty.
        Stability = "stability",
        Armor = "armor",
        Structure = "structure",
        /// The share of its armour and structure that is left.
        Health = "health",
        Evasion = "evasion",
        Tonnage = "tonnage",
        /// Light is 0 and assault is 3.
        Archetype = "$archetype",
        /// From the caster to the target, or to the nearest foe when that is the caster itself.
        Range = "range",
        /// To its nearest living foe.
        FoeRange = "foe_range",
        /// The reach of its longest working weapon.
        WeaponRange = "weapon_range",
        Round = "round",
        /// Earlier uses, in this duel, of the power that asks.
        Uses = "uses",
        Walked = "walked",
        Ran = "ran",
        Jumped = "jumped",
        Prone = "prone",
        ShutDown = "shutdown",
        Unsteady = "unsteady",
        Alive = "alive",
        Mech = "mech",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Gauge(Gauge),
    Stat(Stat),
    Owns(usize),
    InMode(Flag),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Source,
    Target,
}

named_enum! {
    pub enum Operator {
        Add = "+",
        Subtract = "-",
        Multiply = "*",
        Divide = "/",
        Remainder = "%",
        Least = "min",
        Most = "max",
        Equal = "==",
        Unequal = "!=",
        Less = "<",
        AtMost = "<=",
        Greater = ">",
        AtLeast = ">=",
        And = "&&",
        Or = "||",
    }
}

impl Operator {
    #[inline]
    fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide | Self::Remainder if right == 0.0 => 0.0,
            Self::Divide => left / right,
            Self::Remainder => left % right,
            Self::Least => left.min(right),
            Self::Most => left.max(right),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::And => (left != 0.0 && right != 0.0).into(),
            Self::Or => (left != 0.0 || right != 0.0).into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    Number(f64),
    Read(Who, Reading),
    /// Uniform from 0 to 1.
    Rand,
    Not,
    Negate,
    Operator(Operator),
}

/// What an expression is asked about.
pub trait Facts {
    fn read(&mut self, who: Who, reading: Reading) -> f64;
    fn rand(&mut self) -> f64;
}

/// Each message reads on from the word at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StackError {
    #[error("needs {needs} before it, but there {}", if *.found == 1 { "is one" } else { "is none" })]
    Starved { needs: &'static str, found: usize },
    #[error("is never used: the expression leaves {0} values where one is needed")]
    LeftOver(usize),
    #[error("is over the limit of {DEEPEST} values waiting for an operator")]
    TooDeep,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    terms: Vec<Term>,
    constant: Option<f64>,
    is_random: bool,
    reads_target: bool,
}

impl Expression {
    /// Checks that the terms leave one value. An error comes with the index of the term at fault.
    pub fn new(terms: Vec<Term>) -> Result<Self, (usize, StackError)> {
        let mut made_by = Vec::new();
        for (index, term) in terms.iter().enumerate() {
            let (takes, needs) = match term {
                Term::Operator(_) => (2, "two values"),
                Term::Not | Term::Negate => (1, "a value"),
                _ => (0, ""),
            };
            let found = made_by.len();
            let Some(kept) = found.checked_sub(takes) else {
                return Err((index, StackError::Starved { needs, found }));
            };
            if kept == DEEPEST {
                return Err((index, StackError::TooDeep));
            }
            made_by.truncate(kept);
            made_by.push(index);
        }
        match made_by[..] {
            [_] => Ok(Self::of(terms)),
            _ => Err((made_by.first().copied().unwrap_or(0), StackError::LeftOver(made_by.len()))),
        }
    }

    pub fn number(number: f64) -> Self {
        Self::of(vec![Term::Number(number)])
    }

    fn of(terms: Vec<Term>) -> Self {
        let reads_target = terms.iter().any(|term| {
            matches!(term, Term::Read(Who::Target, _) | Term::Read(_, Reading::Gauge(Gauge::Range)))
        });
        let constant = if let [Term::Number(number)] = terms[..] { Some(number) } else { None };
        Self { is_random: terms.contains(&Term::Rand), terms, constant, reads_target }
    }

    /// The number, if that is all it is.
    #[inline]
    pub fn constant(&self) -> Option<f64> {
        self.constant
    }

    #[inline]
    pub fn is_random(&self) -> bool {
        self.is_random
    }

    #[inline]
    pub fn reads_target(&self) -> bool {
        self.reads_target
    }

    #[inline]
    pub fn holds(&self, facts: &mut impl Facts) -> bool {
        self.value(facts) != 0.0
    }

    /// Always within [`limits::AMOUNT`] of 0. Dividing by 0 gives 0.
    #[inline]
    pub fn value(&self, facts: &mut impl Facts) -> f64 {
        // The value on top is kept apart. The 0 that it starts as is never read.
        let (mut value, mut below) = (0.0, ArrayVec::<f64, DEEPEST>::new());
        for &term in &self.terms {
            if matches!(term, Term::Number(_) | Term::Read(..) | Term::Rand) {
                below.push(value);
            }
            value = match term {
                Term::Number(number) => number,
                Term::Read(who, reading) => facts.read(who, reading),
                Term::Rand => facts.rand(),
                Term::Not => f64::from(value == 0.0),
                Term::Negate => -value,
                Term::Operator(operator) => operator.apply(below.pop().unwrap_or_default(), value),
            };
        }
        if value.is_nan() { 0.0 } else { value.clamp(-limits::AMOUNT, limits::AMOUNT) }
    }
}
