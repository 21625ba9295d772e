//! Heat, and the end of a mech's activation: sinking it, the five checks, and restarting.

use lancesim_rules::heat::{self, Hazard};
use lancesim_rules::{Heat, check};

use super::{Duel, Occurrence};
use crate::dice::{Dice, Purpose};
use crate::observer::Observer;
use crate::set::bits;
use crate::{Cause, Counter, Event, Knockdown, Spark, Test, UnitId};

impl<D: Dice, O: Observer> Duel<'_, D, O> {
    /// Negative cools. Only mechs have heat.
    pub(crate) fn add_heat(&mut self, id: UnitId, added: Heat) {
        let unit = self.unit_mut(id);
        if unit.is_mech() {
            unit.heat = Heat(unit.heat.0.saturating_add(added.0).clamp(0, i32::MAX / 2));
            self.tell(|duel| Event::Heated { unit: id, added, total: duel.unit(id).heat });
        }
    }

    #[inline(always)]
    pub(super) fn resolve_heat(&mut self, id: UnitId, restarting: bool) {
        self.reassess(id);
        let (rules, idle_heat) = (&self.arena.rules, self.profile(id).idle_heat);
        let unit = self.unit_mut(id);
        let (before, sinking) = (Heat(unit.heat.0 + idle_heat.0), unit.condition.sinking);
        let after = Heat((before.0 - sinking.0).max(0)).min(rules.heat_ceiling);
        unit.heat = after;
        let peak = &mut unit.counts[Counter::PeakHeat];
        *peak = (after.0 as u32).max(*peak);
        self.tell(|_| Event::SankHeat { unit: id, before, sinking, after });
        if (after >= rules.risky_heat) | restarting {
            std::hint::cold_path();
            self.make_heat_checks(id, restarting);
        }
    }

    /// Every check is made against the heat after sinking, even if an explosion has added to it.
    #[inline(never)]
    fn make_heat_checks(&mut self, id: UnitId, restarting: bool) {
        let settings = &self.arena.rules.settings;
        let (heat, bonus) = (self.unit(id).heat, self.profile(id).guts_bonus);
        let row = self.arena.rules.hazards(heat);
        let fails = |duel: &mut Self, hazard| {
            duel.unit(id).alive
                && !duel.passes(
                    id,
                    row.check(hazard, bonus),
                    Purpose::Heat(hazard),
                    Test::Heat(hazard),
                )
        };

        if fails(self, Hazard::PilotInjury) {
            self.injure_by_heat(id);
        }
        if fails(self, Hazard::SystemFailure) {
            self.fail_system(id);
        }
        let blueprint = self.unit(id).blueprint;
        for (hazard, bins) in [
            (Hazard::Explosion, blueprint.explosive_bins),
            (Hazard::VolatileExplosion, blueprint.volatile_bins),
        ] {
            let loaded = bins & self.unit(id).wear.bins;
            if loaded != 0 && fails(self, hazard) {
                self.cook_off(id, loaded, hazard);
            }
        }

        let rolls_twice = settings.quirks.restart_rolls_shutdown;
        if restarting && self.unit(id).alive {
            let must_roll = rolls_twice || settings.cbtbe.startup_checks;
            if !must_roll
                || self.passes(
                    id,
                    row.check(Hazard::Shutdown, bonus),
                    Purpose::Restart,
                    Test::Restart,
                )
            {
                self.unit_mut(id).shut_down = false;
                self.tell(|_| Event::Restarted { unit: id });
            }
        }
        let shuts_down = !self.unit(id).shut_down
            && (!restarting || rolls_twice)
            && fails(self, Hazard::Shutdown);
        if shuts_down {
            self.shut_down(id);
        }
        let swelters = self.unit(id).wear.lost_life_support
            && (shuts_down || heat > heat::overheat_level(settings));
        if self.unit(id).alive && (swelters || (shuts_down && settings.game_heat.shutdown_injures))
        {
            self.injure_by_heat(id);
        }
    }

    #[cold]
    fn injure_by_heat(&mut self, id: UnitId) {
        let mut harm = self.begin_harm(id, Cause::Heat, None);
        harm.hurt_pilot();
        self.settle(&mut harm);
    }

    #[cold]
    fn fail_system(&mut self, id: UnitId) {
        let die = self.dice.roll(Purpose::FailedPart);
        let unit = self.unit(id);
        // A part without slots is one that nothing can damage.
        let parts = (0..u8::MAX)
            .zip(&unit.blueprint.unit.parts)
            .filter(|(_, mounted)| mounted.part.slots > 0);
        let mut working =
            parts.map(|row| row.0).filter(|&part| unit.crits_left[usize::from(part)] > 0);
        if let Some(part) = working.nth(die.pick(working.clone().count())) {
            self.count(id, Counter::SystemFailures);
            self.wreck_by_heat(id, part);
        }
    }

    /// Sets off the most damaging of these bins.
    #[cold]
    fn cook_off(&mut self, id: UnitId, bins: u64, hazard: Hazard) {
        let unit = self.unit(id);
        let danger = |&part: &u8| {
            let ammo = unit.blueprint.unit.parts[usize::from(part)].part.ammo.as_ref();
            let weight = ammo
                .filter(|_| hazard == Hazard::VolatileExplosion)
                .map_or(1.0, |ammo| ammo.volatile_weight);
            unit.explosion_of(part).damage * weight
        };
        let parts = bits(bins).map(|bin| unit.blueprint.bin_parts[bin]);
        if let Some(part) = parts.min_by(|a, b| danger(b).total_cmp(&danger(a))) {
            self.wreck_by_heat(id, part);
        }
    }

    fn wreck_by_heat(&mut self, id: UnitId, part: u8) {
        let mut harm = self.begin_harm(id, Cause::Heat, None);
        self.wreck_part(&mut harm, part, Spark::Heat);
        self.settle(&mut harm);
    }

    fn shut_down(&mut self, id: UnitId) {
        let settings = &self.arena.rules.settings;
        let unit = self.unit_mut(id);
        (unit.shut_down, unit.pips, unit.braced) = (true, 0, false);
        unit.counts[Counter::Shutdowns] += 1;
        let (standing, piloting) = (!unit.prone, unit.condition.piloting);
        self.note(id, Occurrence::Shutdown);
        self.tell(|_| Event::ShutDown { unit: id });
        if standing && settings.quirks.shutdown_falls {
            let check = check::piloting(settings, piloting, settings.heat.shutdown_fall_threshold);
            if self.passes_piloting(id, check, Knockdown::Shutdown) {
                self.make_unsteady(id);
            } else {
                self.fall(id, Knockdown::Shutdown, None);
            }
        }
    }
}
