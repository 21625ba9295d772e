//! What is worked out about each `AttribMod` before the first duel.

use std::borrow::Cow;
use std::ops::Deref;

use lancesim_rules::power::{Aspect, Attrib, AttribMod, StackType, Ticks};

use crate::compiled::{ActiveStatus, Duration, FittedEffect, Status};
use crate::set::GunSet;

pub(super) struct Change {
    written: AttribMod,
    /// Those after it that come and go with it, and so are kept as one effect.
    pub(super) followers: Vec<AttribMod>,
    pub(super) lasts: bool,
    /// It holds for as long as a toggle or auto power is on.
    pub(super) is_sustained: bool,
    pub(super) delay_rounds: u32,
    pub(super) duration_rounds: Option<u32>,
    pub(super) ticks: Ticks,
    /// What it does to stats and weapons, if its magnitude is a plain number.
    usual: Status,
}

impl Change {
    /// `is_personal` is for a power that reaches nobody but its caster.
    pub(super) fn all(written: &[AttribMod], is_personal: bool) -> Vec<Self> {
        let go_together = |one: &AttribMod, next: &AttribMod| {
            is_personal && is_plain(one) && is_plain(next) && one.recipient == next.recipient
        };
        written.chunk_by(go_together).map(Self::new).collect()
    }

    fn new(together: &[AttribMod]) -> Self {
        let (written, mut usual_effects) = (&together[0], Vec::new());
        for change in together {
            if let Some(magnitude) = change.magnitude.constant() {
                add_effects(change, magnitude, &mut usual_effects);
            }
        }
        Self {
            written: written.clone(),
            followers: together[1..].to_vec(),
            lasts: written.lasts(),
            is_sustained: is_sustained(written),
            delay_rounds: written.delay.rounds(),
            duration_rounds: written.duration.limit(),
            ticks: written.ticks(),
            usual: Status::new(Duration::Held, usual_effects),
        }
    }

    /// What it does to stats and weapons while it lasts, if anything.
    #[inline]
    pub(super) fn status(&self, magnitude: f64) -> Option<ActiveStatus<'_>> {
        let status = if self.magnitude.constant() == Some(magnitude) {
            Cow::Borrowed(&self.usual)
        } else {
            let mut effects = Vec::new();
            add_effects(self, magnitude, &mut effects);
            Cow::Owned(Status::new(Duration::Held, effects))
        };
        (!status.effects.is_empty()).then(|| ActiveStatus::new(status))
    }
}

impl Deref for Change {
    type Target = AttribMod;

    #[inline]
    fn deref(&self) -> &AttribMod {
        &self.written
    }
}

pub(super) fn is_sustained(change: &AttribMod) -> bool {
    change.lasts() && change.duration.0 == 0.0
}

/// A certain, fixed change to a stat, which only its power's own end can undo.
fn is_plain(change: &AttribMod) -> bool {
    matches!(change.attrib, Attrib::Stat(_))
        && is_sustained(change)
        && (change.aspect != Aspect::Resist && change.stack == StackType::Stack)
        && (change.delay.0 == 0.0 && change.requires.is_none())
        && (change.chance.constant() == Some(1.0) && change.magnitude.constant().is_some())
}

/// A power's effect on weapons is on all of them.
#[inline(never)]
fn add_effects(change: &AttribMod, magnitude: f64, effects: &mut Vec<FittedEffect>) {
    change.effects(magnitude, |effect| effects.push(FittedEffect::new(&effect, |_| GunSet::ALL)));
}
