//! The modifiers of a ranged attack.

use std::ops::{Index, IndexMut};

use fearless_simd::prelude::*;
use lancesim_rules::limits;
use lancesim_rules::to_hit::{self, Modifiers};

use super::Unit;
use crate::arena::{Tables, UnitOdds};
use crate::lanes::Lanes;
use crate::set::bits;

/// One unit's aim at another, under one set of rules.
pub(crate) struct Aim<'d> {
    pub(crate) tables: &'d Tables,
    /// The attacker's and the target's, under those rules.
    pub(crate) odds: [&'d UnitOdds; 2],
    pub(crate) attacker: &'d Unit<'d>,
    pub(crate) target: &'d Unit<'d>,
    pub(crate) range: f32,
}

impl Aim<'_> {
    /// The modifiers of an ordinary gun, but for those of its own.
    #[inline(always)]
    fn shared(&self) -> Modifiers {
        let (tables, attacker, target) = (self.tables, self.attacker, self.target);
        Modifiers {
            gear: attacker.profile.accuracy,
            movement: self.odds[0].moving[attacker.gait as usize],
            stood_up: i32::from(attacker.stood_up) * tables.settings.to_hit.stood_up,
            heat: tables.heat(attacker.heat).aim_penalty,
            impaired: attacker.impaired,
            size: tables.size(attacker.defence.size_class, target.defence.size_class),
            evasion: tables.full_evasion(target.pips),
            target: self.odds[1].as_target + target.defence.against_shots,
            target_down: tables.target_down(target.prone, target.shut_down),
            ..Modifiers::default()
        }
    }

    /// Every modifier of one gun, by name.
    #[cold]
    pub(super) fn modifiers(&self, number: usize) -> Modifiers {
        let (shared, gun, attacker) =
            (self.shared(), &self.attacker.profile.guns[number], self.attacker);
        let has = |guns: u64| (guns >> number & 1) as i32;
        let band = gun.band_ends.iter().filter(|&&end| end <= self.range).count();
        Modifiers {
            range: to_hit::range_modifiers(&self.tables.settings)[band],
            weapon: gun.accuracy,
            weapon_damaged: has(attacker.wear.damaged_guns)
                * self.tables.settings.to_hit.weapon_damaged,
            refire: has(attacker.fired) * gun.refire,
            actuators: attacker.wear.destroyed_actuators.aim_penalty(gun.mount.location),
            size: i32::from(gun.mount.takes_size_modifier) * shared.size,
            evasion: self.tables.evasion(self.target.pips - gun.pips_ignored),
            target: shared.target
                + has(attacker.profile.missile_guns) * self.target.defence.against_missiles,
            ..shared
        }
    }

    /// Writes the total of the modifiers of each of these guns, kept within an `i8`.
    #[inline(always)]
    pub(crate) fn add_up(&self, lanes: impl Lanes, guns: u64, totals: &mut ByGun) {
        let (profile, attacker) = (&*self.attacker.profile, self.attacker);
        let bands = to_hit::range_modifiers(&self.tables.settings);
        let shared = self.shared().total() + bands[0];
        let (least, most) = (i32::from(i8::MIN), i32::from(i8::MAX));
        for (index, rack) in profile.racks.iter().enumerate() {
            let again =
                lanes.mask(attacker.fired >> (8 * index)).to_vector() & lanes.ints(rack.refire);
            let mut total =
                lanes.ints(attacker.condition.gun_modifiers.0[index % 8]) + again + shared;
            for band in 0..4 {
                let passed = lanes.floats(rack.band_ends[band]).simd_le(self.range).to_vector();
                total += passed & (bands[band + 1] - bands[band]);
            }
            totals.0[index % 8] = total.max(least).min(most).to_array();
        }
        let missiles =
            if self.target.defence.against_missiles == 0 { 0 } else { profile.missile_guns };
        for number in bits(guns & (profile.unusual_guns | missiles)) {
            std::hint::cold_path();
            totals[number] = self.modifiers(number).total().clamp(least, most);
        }
        // A replay must show the modifiers that were rolled against.
        debug_assert!(
            bits(guns).all(|gun| totals[gun] == self.modifiers(gun).total().clamp(least, most))
        );
    }
}

/// A modifier for each gun, laid out as the racks are.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ByGun(pub(super) [[i32; 8]; limits::WEAPONS / 8]);

impl Index<usize> for ByGun {
    type Output = i32;

    #[inline(always)]
    fn index(&self, gun: usize) -> &i32 {
        &self.0.as_flattened()[gun % limits::WEAPONS]
    }
}

impl IndexMut<usize> for ByGun {
    #[inline(always)]
    fn index_mut(&mut self, gun: usize) -> &mut i32 {
        &mut self.0.as_flattened_mut()[gun % limits::WEAPONS]
    }
}
