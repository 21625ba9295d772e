//! The modifiers of a ranged attack.

use fearless_simd::prelude::*;
use lancesim_rules::to_hit::{self, Modifiers};

use super::Unit;
use crate::arena::{Gun, Percents, Profile, Tables, UnitOdds};
use crate::lanes::Lanes;

/// One unit's aim at another, under one set of rules.
pub(crate) struct Aim<'d> {
    pub(crate) tables: &'d Tables,
    /// The attacker's and the target's, under those rules.
    pub(crate) odds: [&'d UnitOdds; 2],
    pub(crate) attacker: &'d Unit<'d>,
    pub(crate) profile: &'d Profile,
    pub(crate) target: &'d Unit<'d>,
    pub(crate) range: f32,
}

/// What all the guns of an attack share, added up once.
#[derive(Clone, Copy)]
pub(crate) struct Solution<'d> {
    percents: &'d Percents,
    shared: i32,
    /// The guns for which that total does not hold, as bits.
    exceptions: u64,
}

impl<'d> Aim<'d> {
    /// The modifiers of an ordinary gun, but for those of its own.
    #[inline(always)]
    fn shared(&self) -> Modifiers {
        let (tables, attacker, target) = (self.tables, self.attacker, self.target);
        Modifiers {
            gear: self.profile.accuracy,
            movement: self.odds[0].moving[attacker.gait as usize],
            stood_up: i32::from(attacker.stood_up) * tables.settings.to_hit.stood_up,
            heat: tables.heat(attacker.heat).aim_penalty,
            impaired: attacker.impaired,
            size: tables.size(self.odds[0], self.odds[1]),
            evasion: tables.evasion(target.pips),
            target: self.odds[1].as_target + target.defence.against_shots,
            target_down: tables.target_down(target.prone, target.shut_down),
            ..Modifiers::default()
        }
    }

    /// Every modifier of one gun, by name.
    #[cold]
    pub(super) fn modifiers(&self, number: usize) -> Modifiers {
        let (shared, gun, attacker) = (self.shared(), &self.profile.guns[number], self.attacker);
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
                + has(self.profile.missile_guns) * self.target.defence.against_missiles,
            ..shared
        }
    }

    #[inline(always)]
    pub(crate) fn solve(&self) -> Solution<'d> {
        let missiles =
            if self.target.defence.against_missiles == 0 { 0 } else { self.profile.missile_guns };
        Solution {
            percents: &self.tables.ranged[self.profile.gunnery],
            shared: self.shared().total(),
            exceptions: self.profile.unusual_guns | missiles,
        }
    }

    /// The chance that the game would show for one gun, in percent.
    #[inline(always)]
    pub(crate) fn percent(
        &self,
        lanes: impl Lanes,
        solution: Solution,
        number: usize,
        gun: &Gun,
    ) -> i32 {
        if solution.exceptions >> number & 1 == 1 {
            return solution.percents.at(self.modifiers(number).total());
        }
        let ends_passed = lanes.four(gun.band_ends).simd_le(self.range).to_bitmask();
        let total = solution.shared
            + self.tables.range(ends_passed)
            + i32::from(self.attacker.condition.gun_modifiers[number % 64])
            + (self.attacker.fired >> number & 1) as i32 * gun.refire;
        solution.percents.at(total)
    }
}
