//! Reads an `AttribMod` block.

use lancesim_rules::power::{
    Aspect, AttackType, Attrib, AttribMod, PowerType, Recipient, Spread, Strength, Who,
};
use lancesim_rules::{Location, Named, Stat, WeaponStat};

use super::definition::Seen;
use super::lines::{Line, Word};
use super::names::{Names, Pet};
use super::{expression, numbers};
use crate::Result;

const FIELDS: [&str; 10] = [
    "Attrib",
    "Aspect",
    "Target",
    "Magnitude",
    "Duration",
    "Period",
    "Delay",
    "Chance",
    "StackType",
    "Requires",
];

const PLAIN: [(&str, Attrib); 9] = [
    ("Heat", Attrib::Heat),
    ("Instability", Attrib::Instability),
    ("Damage", Attrib::Damage(Spread::Rolled)),
    ("Evasion", Attrib::Evasion),
    ("Guard", Attrib::Stat(Stat::Guard)),
    ("Initiative", Attrib::Initiative),
    ("ToHit", Attrib::Stat(Stat::Accuracy)),
    ("DropToggles", Attrib::DropToggles),
    ("DropToggle", Attrib::DropToggles),
];

/// Each takes a name after it.
const ACTIONS: [&str; 5] = ["SetMode", "ClearMode", "GrantPower", "RevokePower", "Spawn"];

pub(super) fn read(block: &Line, kind: PowerType, names: &mut Names) -> Result<AttribMod> {
    if let Some(extra) = block.values.first() {
        return Err(extra.error("belongs inside the braces, on a line of its own"));
    }
    let mut change = AttribMod::new(Attrib::Heat);
    let mut seen = Seen::default();
    for line in block.body()? {
        let field = seen.field(line.key.text(), line, FIELDS.into_iter(), "an `AttribMod`")?;
        match field {
            None => {}
            Some("Attrib") => change.attrib = attrib(line, names)?,
            Some("Aspect") if line.value()?.means("kCur") => change.aspect = Aspect::Add,
            Some("Aspect") => change.aspect = line.value()?.choice("an aspect")?,
            Some("Target") if line.value()?.means("kCaster") => {
                change.recipient = Recipient::Caster
            }
            Some("Target") => change.recipient = line.value()?.choice("the target of an effect")?,
            Some("StackType") => change.stack = line.value()?.choice("a way to stack")?,
            Some("Requires") => {
                change.requires = Some(expression::compile(line, Who::Source, names)?)
            }
            Some("Magnitude") if !is_one_number(line) => {
                change.magnitude = expression::compile(line, Who::Source, names)?;
            }
            Some("Chance") if !is_one_number(line) => {
                change.chance = expression::compile(line, Who::Source, names)?;
            }
            Some(name) => {
                let number = numbers::find(&numbers::OF_MOD, name).expect("the rest are numbers");
                number.read(&mut change, line)?;
            }
        }
    }
    let attrib = seen.key("Attrib").ok_or_else(|| block.key.error("needs an `Attrib`"))?;
    let at = |field| seen.key(field).unwrap_or(attrib);
    if seen.key("Magnitude").is_none() && !change.attrib.is_action() {
        return Err(block.key.error("needs a `Magnitude`"));
    }
    if let Some((field, fault)) = fault(&change) {
        return Err(at(field).error(fault));
    }
    if let Some((field, doubt)) = doubt(&change, kind) {
        names.warn(|| at(field).warning(doubt));
    }
    Ok(change)
}

fn is_one_number(line: &Line) -> bool {
    matches!(&line.values[..], [only] if only.number().is_some())
}

fn attrib(line: &Line, names: &mut Names) -> Result<Attrib> {
    let (first, rest) = line.values.split_first().expect("blank lines are passed over");
    let operand = Line { key: first.clone(), values: rest.to_vec(), block: None };
    match ACTIONS.into_iter().find(|action| first.means(action)) {
        Some("SetMode") => names.modes.add(operand.value()?).map(Attrib::SetMode),
        Some("ClearMode") => names.mode(operand.value()?).map(Attrib::ClearMode),
        Some("GrantPower") => names.power(operand.value()?).map(Attrib::Grant),
        Some("RevokePower") => names.power(operand.value()?).map(Attrib::Revoke),
        Some(_) => pet(&operand, names).map(Attrib::Spawn),
        None => match named(first)? {
            Attrib::Damage(_) if !rest.is_empty() => spread(&operand).map(Attrib::Damage),
            attrib => line.value().map(|_| attrib),
        },
    }
}

fn named(word: &Word) -> Result<Attrib> {
    let all = (PLAIN.into_iter().map(|(name, attrib)| (name.to_owned(), attrib)))
        .chain(Stat::ALL.iter().map(|&it| (it.to_string(), Attrib::Stat(it))))
        .chain(WeaponStat::ALL.iter().map(|&it| (format!("Weapon.{it}"), Attrib::Weapons(it))))
        .chain(AttackType::ALL.iter().map(|&it| (it.to_string(), Attrib::Defence(it))))
        .chain(Strength::ALL.iter().map(|&it| (it.to_string(), Attrib::Strength(it))));
    let found = all.clone().find(|(name, _)| word.means(name));
    found.map(|(_, attrib)| attrib).ok_or_else(|| {
        let known = all.map(|(name, _)| name).chain(ACTIONS.map(str::to_owned));
        word.error("is not a stat, or anything else that a power can change")
            .suggest(word.text(), known)
    })
}

fn spread(line: &Line) -> Result<Spread> {
    let word = &line.values[0];
    let spread = if word.means("legs") {
        Spread::Legs
    } else if word.means("all") {
        Spread::Everywhere
    } else if FIELDS.iter().any(|field| word.is(field)) {
        return Err(word.error("is a key, and needs a line of its own"));
    } else {
        Spread::At(Location::from_any_name(word.text()).ok_or_else(|| {
            word.error("is not a location").help("use `legs`, `all`, or a name such as `left_arm`")
        })?)
    };
    line.value().map(|_| spread)
}

/// `Spawn UNIT`, and then the powers that the pet carries.
fn pet(line: &Line, names: &mut Names) -> Result<usize> {
    let (unit, powers) = line.values.split_first().ok_or_else(|| line.key.error("needs a unit"))?;
    let powers = powers.iter().map(|power| names.power(power)).collect::<Result<Vec<_>>>()?;
    let same = |pet: &Pet| unit.is(pet.unit.text()) && pet.powers == powers;
    Ok(names.pets.iter().position(same).unwrap_or_else(|| {
        names.pets.push(Pet { unit: unit.clone(), powers });
        names.pets.len() - 1
    }))
}

/// A field that makes no sense with the rest, and a message that reads on from its name.
pub(super) fn fault(change: &AttribMod) -> Option<(&'static str, &'static str)> {
    let is_negative = change.magnitude.constant().is_some_and(|magnitude| magnitude < 0.0);
    Some(match (change.attrib, change.aspect) {
        (Attrib::Strength(_), Aspect::Add | Aspect::Resist) => (
            "Attrib",
            "scales the unit's own powers, and needs `Aspect kStr`; a weapon's to-hit is `ToHit`",
        ),
        (Attrib::Initiative, Aspect::Multiply) => ("Aspect", "cannot be `kStr` for a phase"),
        (Attrib::Defence(_), Aspect::Multiply) => ("Aspect", "cannot be `kStr` for a defence"),
        (Attrib::Defence(AttackType::Toxic), Aspect::Add) => {
            ("Attrib", "needs `Aspect kRes` here, as there is no defence against toxic attacks")
        }
        (Attrib::Damage(_), Aspect::Add) if is_negative => {
            ("Magnitude", "cannot be negative for damage, as nothing is repaired in a duel")
        }
        (Attrib::Damage(spread), Aspect::Multiply | Aspect::Resist) if spread != Spread::Rolled => {
            ("Attrib", "can name a location only with `Aspect kAbs`")
        }
        (attrib, Aspect::Multiply | Aspect::Resist) if attrib.is_action() => {
            ("Aspect", "must be `kAbs` for an action")
        }
        _ => return None,
    })
}

fn matters_between_activations(change: &AttribMod) -> bool {
    use Stat::{ExtraGuard, Guard, Phase};
    let shields = change.magnitude.constant().is_some_and(|magnitude| magnitude > 0.0);
    match change.attrib {
        Attrib::Initiative | Attrib::Stat(Phase) => true,
        Attrib::Defence(_) | Attrib::Stat(Guard | ExtraGuard) => shields,
        _ => shields && change.aspect == Aspect::Resist,
    }
}

fn doubt(change: &AttribMod, kind: PowerType) -> Option<(&'static str, &'static str)> {
    let (timed, repeats) = (change.duration.0 > 0.0, change.period.0 > 0.0);
    let is_temporary = matches!(change.attrib, Attrib::Grant(_) | Attrib::Spawn(_));
    Some(if change.lasts() && repeats {
        ("Period", "has no effect on a change that lasts")
    } else if kind == PowerType::Click && !timed && matters_between_activations(change) {
        (
            "Attrib",
            "needs a `Duration` here: without one, a click's effect ends with its activation",
        )
    } else if !change.lasts() && timed && !repeats && !is_temporary {
        ("Duration", "has no effect without a `Period`: this change happens once")
    } else if !change.lasts() && repeats && !timed {
        match kind {
            PowerType::Click => ("Period", "has no effect without a `Duration`"),
            _ => {
                ("Period", "has no effect without a `Duration`; a power pulses by `ActivatePeriod`")
            }
        }
    } else {
        return None;
    })
}
