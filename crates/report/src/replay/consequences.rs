//! The words for what comes of a unit's actions.

use lancesim_rules::Heat;
use lancesim_sim::{Event, ExplosionCause, Failure, Luck};

use super::narrator::Narrator;
use super::phrases::{amount, fall, meaning, outcome, place, what_began, what_failed};
use super::{Tone, rolls};

impl Narrator<'_> {
    pub(super) fn consequence(&self, event: &Event) -> (Tone, String) {
        use Tone::{Blow, Death, Detail, Plain};
        let (tone, unit, text) = match *event {
            Event::Arrived { unit, .. } => {
                return (Plain, format!("{} takes the field.", self.cast.full_name(unit.index())));
            }
            Event::Damaged {
                unit,
                location,
                rear,
                armor,
                structure,
                armor_left,
                structure_left,
                ..
            } => {
                let layer = |name: &str, lost: f32, left: f32| {
                    (lost > 0.0).then(|| format!("{} {name} ({} left)", amount(lost), amount(left)))
                };
                let armour = layer(if rear { "rear armour" } else { "armour" }, armor, armor_left);
                let lost: Vec<String> = armour
                    .into_iter()
                    .chain(layer("structure", structure, structure_left))
                    .collect();
                let lost = if lost.is_empty() { "nothing".to_owned() } else { lost.join(" and ") };
                (Plain, unit, format!(", {}: loses {lost}.", place(location)))
            }
            Event::LocationDestroyed { unit, location, .. } => {
                (Blow, unit, format!(" loses its {}.", place(location)))
            }
            Event::CritRoll { unit, location, chance, roll, part, .. } => {
                let result = match part {
                    Some(_) => "a critical hit",
                    None if roll.0 < chance.0 => "a critical hit, but on an empty or spent slot",
                    None => "no critical hit",
                };
                let (roll, chance) = (rolls::roll(roll), rolls::points(chance.0));
                (
                    Detail,
                    unit,
                    format!(
                        ", {}: crit roll {roll}, needs under {chance}: {result}.",
                        place(location)
                    ),
                )
            }
            Event::PartHit { unit, part, destroyed, .. } => (
                Blow,
                unit,
                format!(
                    ": {} is {}.",
                    self.part(unit, part),
                    if destroyed { "destroyed" } else { "damaged" }
                ),
            ),
            Event::Exploded { unit, part, damage, set_off_by, .. } => {
                let set_off_by =
                    if set_off_by == ExplosionCause::Heat { "heat" } else { "a critical hit" };
                (
                    Blow,
                    unit,
                    format!(
                        ": {set_off_by} sets off {} for {} damage!",
                        self.part(unit, part),
                        amount(damage)
                    ),
                )
            }
            Event::Contained { unit, location, .. } => {
                (Plain, unit, format!(": CASE stops the explosion at the {}.", place(location)))
            }
            Event::OutOfAmmo { unit, part, .. } => {
                (Plain, unit, format!(": {} is out of ammunition.", self.part(unit, part)))
            }
            Event::Withheld { unit, shots, .. } => {
                (Detail, unit, format!(" holds back {shots} for want of a lock."))
            }
            Event::CaughtInArea { unit, damage } => {
                (Plain, unit, format!(" takes {} area damage.", amount(damage)))
            }
            Event::Affected { unit, ref effects } => (
                Plain,
                unit,
                format!(
                    " is left with {}.",
                    Vec::from_iter(effects.iter().map(ToString::to_string)).join(" and ")
                ),
            ),
            Event::LitFire { unit, part } => {
                (Plain, unit, format!(": {} sets the ground alight.", self.part(unit, part)))
            }
            Event::Burned { unit } => (Blow, unit, " is on burning ground.".to_owned()),
            Event::Instability { unit, added, total, full, .. } => (
                Plain,
                unit,
                format!(
                    " takes {} instability ({} of {}).",
                    amount(added),
                    amount(total),
                    amount(full)
                ),
            ),
            Event::BecameUnsteady { unit, .. } => (Blow, unit, " is unsteady.".to_owned()),
            Event::EvasionStripped { unit, pips_left, .. } => {
                (Plain, unit, format!(" loses evasion ({pips_left} left)."))
            }
            Event::Checked { unit, test, check, roll, passed, .. } => {
                let (tone, verb) = if passed { (Detail, "passes") } else { (Blow, "fails") };
                (
                    tone,
                    unit,
                    format!(" {verb} the {}: {}.", rolls::test(test), rolls::check(check, roll)),
                )
            }
            Event::Chanced { unit, luck, chance, roll } => {
                let happens = roll.0 < chance.0;
                let (roll, chance) = (rolls::roll(roll), rolls::points(chance.0));
                let tone = if happens
                    == matches!(luck, Luck::ResistInjury | Luck::Standing | Luck::Unjam(_))
                {
                    Detail
                } else {
                    Blow
                };
                let part = match luck {
                    Luck::Jam(part)
                    | Luck::Unjam(part)
                    | Luck::GearFailure(part)
                    | Luck::Blast(part) => self.part(unit, part) + " ",
                    _ => String::new(),
                };
                (
                    tone,
                    unit,
                    format!(
                        ": {part}{} (roll {roll}, under {chance} {}).",
                        outcome(luck, happens),
                        meaning(luck)
                    ),
                )
            }
            Event::Wounded { unit, ref wound, severity, bleeds } => (
                Blow,
                unit,
                format!(
                    ": {wound}, of severity {severity}{}.",
                    if bleeds { ", bleeding" } else { "" }
                ),
            ),
            Event::Bled { unit, left } => {
                (Blow, unit, format!(": the pilot bleeds ({:.0} % left).", left * 100.0))
            }
            Event::TestedNerve { unit, needed, roll } => {
                let (tone, verb) = if roll < needed { (Blow, "fails") } else { (Detail, "passes") };
                (
                    tone,
                    unit,
                    format!(" {verb} the test against panic: rolls {roll}, needs {needed}."),
                )
            }
            Event::NerveChanged { unit, nerve } => {
                (Plain, unit, format!(": the pilot is now {nerve}."))
            }
            Event::Fell { unit, reason, damage, .. } => {
                (Blow, unit, format!(" falls {}, for {} damage!", fall(reason), amount(damage)))
            }
            Event::Injured { unit, injuries, health, .. } => {
                (Blow, unit, format!(": the pilot is injured ({injuries} of {health})."))
            }
            Event::Heated { unit, added: Heat(added), total, .. } => (
                Plain,
                unit,
                format!(
                    " {} {} heat (now {total}).",
                    if added < 0 { "sheds" } else { "takes" },
                    added.abs()
                ),
            ),
            Event::ShutDown { unit, .. } => (Blow, unit, " shuts down!".to_owned()),
            Event::Died { unit, failure, cause, killer, .. } => {
                let is_whole =
                    matches!(failure, Failure::Ejection | Failure::Wounds | Failure::Bleeding);
                let fate = if is_whole { "out of the fight" } else { "destroyed" };
                let credit = killer
                    .map_or(String::new(), |killer| format!(" A kill for {}.", self.name(killer)));
                (
                    Death,
                    unit,
                    format!(" is {fate}: {} {}.{credit}", what_failed(failure), what_began(cause)),
                )
            }
            Event::Note { unit: Some(unit), ref text, .. } => (Plain, unit, format!(" {text}")),
            Event::Note { unit: None, ref text, .. } => return (Plain, text.clone()),
            _ => return (Plain, format!("{event:?}")),
        };
        (tone, self.name(unit) + &text)
    }
}
