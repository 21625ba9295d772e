//! A pilot's injuries: resisting one, the wound that it leaves, and bleeding.

use lancesim_rules::injury::{self, BodyPart, Harm};
use lancesim_rules::{Named, Settings, Stat};

use super::pending_damage::PendingDamage;
use super::{Duel, Unit};
use crate::compiled::Duration;
use crate::dice::Purpose;
use crate::{Counter, Event, Failure, Luck, UnitId};

/// What TisButAScratch keeps of a pilot.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wounds {
    severities: [i32; BodyPart::ALL.len()],
    /// For each activation, before life support.
    bleeding: f64,
    blood_lost: f64,
}

impl Unit<'_> {
    /// The blood that its pilot loses in each activation.
    pub(super) fn bleeding(&self) -> f64 {
        self.wounds.bleeding * self.profile.stats.factor(Stat::BleedingRate)
    }

    /// As a share. A wound to the pilot's Guts comes too late to change what there was.
    pub(super) fn blood_left(&self, settings: &Settings) -> f64 {
        let whole = injury::blood(settings, &self.unit_type.profile.stats);
        1.0 - self.wounds.blood_lost / whole.max(f64::EPSILON)
    }
}

impl Duel<'_> {
    /// Injures a mech's pilot now, apart from any injury that is still to be settled.
    #[cold]
    pub(super) fn injure(&mut self, pending: &mut PendingDamage, harm: Harm) {
        let (id, unit) = (pending.victim, self.unit(pending.victim));
        let (health, resistance) = (
            unit.profile.defence.health,
            injury::resistance(self.settings, unit.profile.guts, harm),
        );
        if self.injuries_disabled
            || pending.death.is_some()
            || !unit.is_mech()
            || self.happens(id, Luck::ResistInjury, resistance)
        {
            return;
        }
        let unit = self.unit_mut(id);
        unit.injuries += 1;
        unit.counts[Counter::PilotInjuries] += 1;
        let injuries = unit.injuries;
        self.tell(move |_| Event::Injured { unit: id, injuries, health });
        if injuries >= health {
            return pending.kill(Failure::Pilot);
        }
        self.delay_for_injury(id);
        if self.settings.injuries.enabled {
            self.wound(pending, harm);
        }
    }

    /// Draws a part of the body, and then one of its wounds.
    fn wound(&mut self, pending: &mut PendingDamage, harm: Harm) {
        let (id, settings, [of_part, of_wound]) =
            (pending.victim, self.settings, self.dice.pair(Purpose::Wound));
        let (unit, part) = (self.unit_mut(id), BodyPart::ALL[of_part.pick(BodyPart::ALL.len())]);
        let mut fitting = settings
            .lists
            .wounds
            .iter()
            .filter(|it| it.part == part && it.can_come_from(harm, &unit.profile.stats));
        let Some(wound) = fitting.nth(of_wound.pick(fitting.clone().count())) else { return };
        unit.wounds.severities[part as usize] += wound.severity;
        if wound.bleeds {
            unit.wounds.bleeding = injury::bleeding_after(settings, unit.wounds.bleeding, wound);
        }
        if injury::is_out(settings, &unit.wounds.severities) {
            pending.kill(Failure::Wounds);
        }
        self.tell(|_| Event::Wounded {
            unit: id,
            wound: wound.name.clone(),
            severity: wound.severity,
            bleeds: wound.bleeds,
        });
        self.give_effects(id, &wound.effects, Duration::Always, None);
    }

    /// Ends the activation of a unit whose pilot bleeds.
    #[cold]
    pub(super) fn bleed(&mut self, id: UnitId) {
        let (settings, unit) = (self.settings, &mut self.units[id.index()]);
        unit.wounds.blood_lost += unit.bleeding();
        let left = unit.blood_left(settings);
        self.tell(move |_| Event::Bled { unit: id, left: left.max(0.0) });
        // Float error must not leave a drop.
        if left < 1e-9 {
            return self.give_up(id, Failure::Bleeding);
        }
        let steps = &settings.lists.on_losing_blood[..injury::steps_of_blood_loss(settings, left)];
        self.give_effects(id, steps.iter().flatten(), Duration::Always, Some("blood loss"));
    }
}
