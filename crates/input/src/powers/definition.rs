//! Turns the lines of one `Power` block into a power.

use lancesim_rules::limits;
use lancesim_rules::power::{Area, Flags, Power, PowerType, Recipient, TargetType, Targets, Who};

use super::lines::{Line, Word};
use super::names::{Names, is_name};
use super::{attrib, expression, inert, numbers};
use crate::Result;

const MOST_MODS: usize = 100;

type Read = fn(&mut Power, &Line, &mut Names) -> Result<()>;

macro_rules! switch {
    ($($field:ident).+) => {
        |power, line, _| line.flag().map(|on| power.$($field).+ = on)
    };
}

macro_rules! condition {
    ($field:ident, $subject:ident) => {
        |power, line, names| {
            expression::compile(line, Who::$subject, names).map(|it| power.$field = Some(it))
        }
    };
}

/// The fields that act, besides those of [`numbers`].
#[rustfmt::skip]
const FIELDS: [(&str, Read); 30] = [
    ("Name", |power, line, _| check_name(power, line.value()?)),
    ("DisplayName", |power, line, _| line.value().map(|title| power.title = title.text().into())),
    ("Type", |power, line, _| line.value()?.choice("a type of power").map(|it| power.kind = it)),
    ("BuyRequires", condition!(buy_requires, Source)),
    ("ActivateRequires", condition!(activate_requires, Source)),
    ("TargetRequires", condition!(target_requires, Target)),
    ("HighlightEval", condition!(highlight, Source)),
    ("NearGround", switch!(near_ground)),
    ("TargetNearGround", switch!(target_near_ground)),
    ("CastableAfterDeath", switch!(after_death)),
    ("CastThroughHold", switch!(starts_despite.shutdown)),
    ("CastThroughStun", switch!(starts_despite.prone)),
    ("ToggleIgnoreHold", switch!(stays_despite.shutdown)),
    ("ToggleIgnoreStun", switch!(stays_despite.prone)),
    ("DestroyOnLimit", switch!(usage.destroy_on_limit)),
    ("StackingUsage", switch!(usage.stacks)),
    ("IgnoreStrength", switch!(ignores_strength)),
    ("Target", |power, line, _| targets(line).map(|it| power.target = it)),
    ("EntsAffected", |power, line, _| targets(line).map(|it| power.affected = it)),
    ("EntsAutoHit", |power, line, _| targets(line).map(|it| power.auto_hit = it)),
    ("EffectArea", |power, line, _| line.value()?.choice("an area").map(|it| power.area = it)),
    ("BoxOffset", |power, line, _| on_ground(line, -limits::METRES).map(|it| power.box_offset = it)),
    ("BoxSize", |power, line, _| on_ground(line, 0.0).map(|it| power.box_size = it)),
    ("AttackTypes", |power, line, _| {
        list(line, "an attack type").map(|it| power.attack_types = it)
    }),
    ("StrengthsDisallowed", |power, line, _| {
        list(line, "a strength").map(|it| power.strengths_disallowed = it)
    }),
    ("ToggleDroppable", |power, line, _| {
        line.value()?.choice("a value of `ToggleDroppable`").map(|it| power.droppable = it)
    }),
    ("GroupMembership", |power, line, names| {
        flags(line, |word| names.groups.add(word)).map(|it| power.groups = it)
    }),
    ("ModesRequired", |power, line, names| {
        flags(line, |word| names.mode(word)).map(|it| power.modes_required = it)
    }),
    ("ModesDisallowed", |power, line, names| {
        flags(line, |word| names.mode(word)).map(|it| power.modes_disallowed = it)
    }),
    ("ChainIntoPower", |power, line, names| {
        let next = line.value()?;
        power.chain = if next.is("NULL") { None } else { Some(names.power(next)?) };
        Ok(())
    }),
];

pub(super) fn field_names() -> impl Iterator<Item = &'static str> + Clone {
    (FIELDS.iter().map(|field| field.0))
        .chain(numbers::OF_POWER.iter().map(|number| number.name))
        .chain(["AttribMod", "Include"])
        .chain(inert::names())
}

/// The full name that a line outside any block defines.
pub(super) fn name(line: &Line) -> Result<&Word> {
    if !line.key.is("Power") {
        let error = line.key.error("cannot stand outside a power");
        return Err(error.help("a file holds `Power Category.Set.Name { ... }` and `Include FILE`"));
    }
    let name = line.value()?;
    if name.text().split('.').count() != 3 || !name.text().split('.').all(is_name) {
        let error = name.error("is not the full name of a power");
        return Err(error.help("write `Category.Set.Name`, in letters, digits and `_`"));
    }
    line.body().map(|_| name)
}

pub(super) fn read(definition: &Line, names: &mut Names) -> Result<Power> {
    let mut power = Power::new(name(definition)?.text());
    let body = definition.body()?;
    let mut seen = Seen::default();
    for line in body.iter().filter(|line| !line.key.is("AttribMod")) {
        let joined = without_space(line);
        let (name, line) = joined.as_ref().map_or((line.key.text(), line), |it| (it.0, &it.1));
        let Some(name) = seen.field(name, line, field_names(), "a power")? else { continue };
        if let Some((_, read)) = FIELDS.iter().find(|field| field.0 == name) {
            read(&mut power, line, names)?;
        } else if let Some(number) = numbers::find(&numbers::OF_POWER, name) {
            number.read(&mut power, line)?;
        } else {
            inert::check(name, line, field_names())?;
        }
    }
    if power.target == Targets::default() {
        power.target = Targets::of([TargetType::Caster]);
    }
    if seen.key("EntsAffected").is_none() {
        power.affected = if power.target.location || power.target.position {
            Targets::of([TargetType::Foe])
        } else {
            power.target
        };
    }
    for line in body.iter().filter(|line| line.key.is("AttribMod")) {
        if power.mods.len() == MOST_MODS {
            return Err(line.key.error(format!("is over the limit of {MOST_MODS} in one power")));
        }
        power.mods.push(attrib::read(line, power.kind, names)?);
    }
    warn_of_dead_ends(&power, &definition.values[0], &seen, names);
    Ok(power)
}

/// The manual spells one key as two words.
fn without_space(line: &Line) -> Option<(&'static str, Line)> {
    let (second, values) = line.values.split_first()?;
    (line.key.is("Activate") && second.is("Period"))
        .then(|| ("ActivatePeriod", Line { values: values.to_vec(), ..line.clone() }))
}

/// The fields of one block so far.
#[derive(Default)]
pub(super) struct Seen(Vec<(&'static str, Word)>);

impl Seen {
    /// The proper name of a line's field, or none if it is left blank and so keeps its default.
    pub(super) fn field(
        &mut self,
        typed: &str,
        line: &Line,
        known: impl Iterator<Item = &'static str> + Clone,
        owner: &str,
    ) -> Result<Option<&'static str>> {
        let key = &line.key;
        let Some(name) = known.clone().find(|name| name.eq_ignore_ascii_case(typed)) else {
            let error = key.error(format!("is not a field of {owner}"));
            return Err(if key.is("Power") || key.is("AttribMod") {
                error.help("a `}` is missing above this line")
            } else {
                error.suggest(typed, known)
            });
        };
        if line.block.is_some() {
            return Err(key.error("takes no block"));
        }
        if line.values.is_empty() {
            return Ok(None);
        }
        if let Some(first) = self.key(name) {
            let help = format!("the first is at {}", first.location());
            return Err(key.error("is given twice").help(help));
        }
        self.0.push((name, key.clone()));
        Ok(Some(name))
    }

    pub(super) fn key(&self, name: &str) -> Option<&Word> {
        self.0.iter().find(|(seen, _)| *seen == name).map(|(_, key)| key)
    }
}

fn check_name(power: &Power, name: &Word) -> Result<()> {
    if name.is(power.short_name()) {
        return Ok(());
    }
    let error = name.error(format!("does not match the last part of `{}`", power.name));
    Err(error.help(format!("write `Name \"{}\"`", power.short_name())))
}

fn list<T: lancesim_rules::Named>(line: &Line, what: &str) -> Result<Vec<T>> {
    line.values.iter().map(|word| word.choice(what)).collect()
}

fn targets(line: &Line) -> Result<Targets> {
    list(line, "a target type").map(Targets::of)
}

fn flags(
    line: &Line,
    mut flag: impl FnMut(&Word) -> Result<lancesim_rules::power::Flag>,
) -> Result<Flags> {
    line.values.iter().try_fold(Flags::default(), |flags, word| Ok(flags.with(flag(word)?)))
}

/// Two lengths, or three with the height in the middle.
fn on_ground(line: &Line, least: f64) -> Result<[f64; 2]> {
    let metres = |word: &Word| {
        let fits = word.number().filter(|metres| (least..=limits::METRES).contains(metres));
        fits.ok_or_else(|| {
            word.error(format!("is not a number from {least} to {}", limits::METRES))
        })
    };
    match line.values.iter().map(metres).collect::<Result<Vec<_>>>()?[..] {
        [x, z] | [x, _, z] => Ok([x, z]),
        _ => Err(line.key.error("needs three numbers: length, height and width")),
    }
}

/// Warns where a power loads but cannot do what it seems to.
fn warn_of_dead_ends(power: &Power, name: &Word, seen: &Seen, names: &mut Names) {
    let mut warn = |applies: bool, field: &str, rest: &str| {
        if applies {
            names.warn(|| seen.key(field).unwrap_or(name).warning(rest));
        }
    };
    let at_ground = power.target.location || power.target.position;
    let reaches_out = power.mods.iter().any(|change| change.recipient == Recipient::Target);
    let is_single = power.area == Area::Character;
    warn(
        reaches_out && is_single && !at_ground && !power.target.overlap(power.affected),
        "EntsAffected",
        "leaves out the power's `Target`, so it affects nobody",
    );
    warn(
        power.area == Area::Sphere && power.radius.0 == 0.0,
        "EffectArea",
        "is a sphere with no `Radius`",
    );
    warn(power.area == Area::Cone && power.arc == 0.0, "EffectArea", "is a cone with no `Arc`");
    warn(
        power.area == Area::Box && power.box_size.contains(&0.0),
        "EffectArea",
        "is a box with no `BoxSize`",
    );
    warn(
        power.usage.charges == Some(0),
        "NumCharges",
        "is 0, so the power is never used; leave it out for no limit",
    );
    warn(
        power.range.is_some_and(|range| range.0 == 0.0) && power.target.take_others(),
        "Range",
        "is 0, so no other unit is in range; leave it out for no limit",
    );
    warn(
        power.kind == PowerType::Auto && (power.takes_attack() || power.winds_up()),
        if power.takes_attack() { "TimeToActivate" } else { "InterruptTime" },
        "has no effect on an auto power",
    );
}
