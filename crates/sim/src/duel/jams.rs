//! Guns that rest after firing: jammed, or cooling down.

use lancesim_rules::{Chance, jam};

use super::{Duel, Unit};
use crate::compiled::OptionId;
use crate::dice::Purpose;
use crate::set::{GunId, GunSet};
use crate::{Cause, Counter, ExplosionCause, Luck, UnitId};

/// A gun can have both a jam and a cooldown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rest {
    gun: GunId,
    until: Until,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Until {
    Cleared,
    Never,
    /// So many more of its unit's activations have ended.
    After(u32),
}

impl Unit<'_> {
    fn note_resting(&mut self) {
        self.parts.resting_guns = self.gear.resting.iter().map(|rest| rest.gun).collect();
        self.revisions.any += 1;
    }

    fn rest(&mut self, gun: GunId, until: Until) {
        self.gear.resting.push(Rest { gun, until });
        self.note_resting();
    }
}

impl Duel<'_> {
    /// Follows a volley of this option, once its damage is done.
    #[inline(never)]
    pub(super) fn strain_gun(&mut self, id: UnitId, option: OptionId) {
        let unit = self.unit_mut(id);
        let (special, own) = (unit.unit_type.special(option), *unit.profile.option(option));
        let part = unit.unit_type.part_of(own.gun);
        if !unit.alive || !unit.parts.works(part) {
            return;
        }
        if own.cools_down {
            unit.rest(own.gun, Until::After(special.cooldown as u32));
        }
        let chance = own.jam.chance(&unit.profile.stats);
        if !self.happens(id, Luck::Jam(part.index()), chance) {
            return;
        }
        self.count(id, Counter::Jams);
        let [destroys, damages] =
            [special.jam_destroys, special.jam_damages].map(|it| it == Some(true));
        if (destroys || damages)
            && self.dice.roll(Purpose::Jam).is_under(Chance(special.harmful_jams))
        {
            let mut pending = self.begin_damage(id, Cause::OwnGear, None);
            match destroys {
                true => self.wreck_part(&mut pending, part, ExplosionCause::Crit),
                false => self.hit_part(&mut pending, part, ExplosionCause::Crit),
            }
            return self.settle(&mut pending);
        }
        let until = if special.jam_lasts == Some(true) { Until::Never } else { Until::Cleared };
        self.unit_mut(id).rest(own.gun, until);
    }

    /// Ends an activation, for those of the unit's guns that were resting as it began.
    #[inline(never)]
    pub(super) fn wake_guns(&mut self, id: UnitId, guns: GunSet) {
        let mut resting = std::mem::take(&mut self.unit_mut(id).gear.resting);
        resting.retain_mut(|Rest { gun, until }| {
            let unit = self.unit(id);
            let part = unit.unit_type.part_of(*gun);
            match until {
                _ if !unit.parts.works(part) => false,
                _ if !guns.contains(*gun) => true,
                Until::After(left) => {
                    *left -= 1;
                    *left > 0
                }
                Until::Cleared if !unit.shut_down => {
                    let chance = jam::clearing(unit.profile.ratings.gunnery);
                    !self.happens(id, Luck::Unjam(part.index()), chance)
                }
                Until::Cleared | Until::Never => true,
            }
        });
        let unit = self.unit_mut(id);
        unit.gear.resting = resting;
        unit.note_resting();
    }
}
