//! A power's numbers as keys: `power.NAME.Field` and `power.NAME.AttribMod.N.Field`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use lancesim_rules::power::{AttribMod, Power};

use super::numbers::{self, Number, OF_MOD, OF_POWER};
use super::{Library, attrib};
use crate::{Diagnostic, Result};

/// One number of one power.
#[derive(Clone, Debug, PartialEq)]
pub struct PowerKey {
    /// With `power.` and the power's full name.
    pub name: String,
    /// None where there is no limit, or an expression stands in the number's place.
    pub value: Option<f64>,
    pub bounds: RangeInclusive<f64>,
    pub whole: bool,
    pub help: &'static str,
}

enum PowerNumber {
    OfPower(&'static Number<Power>),
    OfMod(usize, &'static Number<AttribMod>),
}

impl PowerNumber {
    fn all(power: &Power) -> impl Iterator<Item = Self> {
        let of_mod = |index| OF_MOD.iter().map(move |number| Self::OfMod(index, number));
        OF_POWER.iter().map(Self::OfPower).chain((0..power.mods.len()).flat_map(of_mod))
    }

    fn name(&self) -> String {
        match self {
            Self::OfPower(number) => number.name.to_owned(),
            Self::OfMod(index, number) => format!("AttribMod.{}.{}", index + 1, number.name),
        }
    }

    fn key(&self, power: &Power) -> PowerKey {
        fn key<T>(name: String, number: &Number<T>, owner: &T) -> PowerKey {
            let (bounds, whole, help) = (number.bounds.clone(), number.whole, number.help);
            PowerKey { name, value: (number.get)(owner), bounds, whole, help }
        }
        let name = format!("power.{}.{}", power.name, self.name());
        match *self {
            Self::OfPower(number) => key(name, number, power),
            Self::OfMod(index, number) => key(name, number, &power.mods[index]),
        }
    }
}

impl Library {
    /// The numbers that the definitions give. The rest of their fields can be set too.
    pub fn keys(&self) -> Vec<PowerKey> {
        let given = |power: &Power| {
            let mut blank = Power::new("");
            blank.mods = power.mods.iter().map(|change| AttribMod::new(change.attrib)).collect();
            let differs = |field: &PowerNumber| {
                let is_amount = matches!(field, PowerNumber::OfMod(index, number)
                    if number.name == "Magnitude" && !power.mods[*index].attrib.is_action());
                let value = field.key(power).value;
                value.is_some() && (is_amount || value != field.key(&blank).value)
            };
            PowerNumber::all(power)
                .filter(differs)
                .map(|field| field.key(power))
                .collect::<Vec<_>>()
        };
        self.powers.all.iter().flat_map(given).collect()
    }

    /// The key of that name, in any case and with the power's full or short name.
    pub fn key(&self, name: &str) -> Result<PowerKey> {
        let (index, field) = self.field(name)?;
        Ok(field.key(&self.powers.all[index]))
    }

    pub(crate) fn set(&mut self, name: &str, value: f64) -> Result<()> {
        let (index, field) = self.field(name)?;
        let mut power = self.powers.all[index].clone();
        let set = match field {
            PowerNumber::OfPower(number) => number.set(&mut power, value),
            PowerNumber::OfMod(index, number) => {
                let change = &mut power.mods[index];
                let set = number.set(change, value);
                set.and_then(|()| attrib::fault(change).map_or(Ok(()), |it| Err(it.1.to_owned())))
            }
        };
        set.map_err(|fault| Diagnostic::error(format!("`{name}` {fault}")))?;
        Arc::make_mut(&mut self.powers).all[index] = power;
        Ok(())
    }

    fn field(&self, key: &str) -> Result<(usize, PowerNumber)> {
        let parts: Vec<_> = key.split('.').collect();
        let is_mod = |at: usize| parts[at].eq_ignore_ascii_case("AttribMod");
        let field_at = (2..parts.len()).find(|&at| is_mod(at)).unwrap_or(parts.len() - 1);
        if field_at < 2 || !parts[0].eq_ignore_ascii_case("power") {
            let error = Diagnostic::error(format!("`{key}` is not the key of a power's number"));
            return Err(error.help("write it as in `power.Coolant_Vent.RechargeTime`"));
        }
        let index = self.find(&parts[1..field_at].join("."))?;
        let power = &self.powers.all[index];
        let field = match parts[field_at..] {
            [name] => numbers::find(&OF_POWER, name).map(PowerNumber::OfPower),
            [_, place, name] => {
                let place = place.parse().ok().filter(|at| (1..=power.mods.len()).contains(at));
                place
                    .zip(numbers::find(&OF_MOD, name))
                    .map(|(at, it)| PowerNumber::OfMod(at - 1, it))
            }
            _ => None,
        };
        field.map(|field| (index, field)).ok_or_else(|| {
            let typed = parts[field_at..].join(".");
            Diagnostic::error(format!("`{typed}` is not a number of the power `{}`", power.name))
                .suggest(&typed, PowerNumber::all(power).map(|field| field.name()))
        })
    }
}
