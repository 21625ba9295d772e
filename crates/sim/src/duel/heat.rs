//! Heat, and the end of a mech's activation: sinking it, the five checks, and restarting.

use lancesim_rules::heat::{self, Hazard};
use lancesim_rules::{Heat, check};

use super::{Duel, Occurrence};
use crate::compiled::numbered;
use crate::dice::Purpose;
use crate::set::{BinSet, PartId};
use crate::{Cause, Counter, Event, ExplosionCause, Knockdown, Test, UnitId};

impl Duel<'_> {
    /// Negative cools. Only mechs have heat.
    pub(crate) fn add_heat(&mut self, id: UnitId, added: Heat) {
        let unit = self.unit_mut(id);
        if unit.is_mech() {
            unit.heat = Heat(unit.heat.0.saturating_add(added.0).clamp(0, i32::MAX / 2));
            self.tell(move |duel| Event::Heated { unit: id, added, total: duel.unit(id).heat });
        }
    }

    /// Ends the activation of a mech.
    #[inline]
    pub(crate) fn resolve_heat(&mut self, id: UnitId) {
        let (rules, restarting) = (self.rules, self.activation.restarts);
        let unit = &mut self.units[id.index()];
        let before = Heat(unit.heat.0 + unit.profile.idle_heat.0 + unit.ground.mask.heat);
        let share = self.matchup.field.heat_sinking() * unit.ground.mask.sinking;
        let sinking = heat::sunk(self.settings, share, unit.profile.dissipation);
        let after = Heat((before.0 - sinking.0).max(0)).min(rules.heat_ceiling);
        unit.heat = after;
        let peak = &mut unit.counts[Counter::PeakHeat];
        *peak = (after.0 as u32).max(*peak);
        self.tell(move |_| Event::SankHeat { unit: id, before, sinking, after });
        if (after >= rules.risky_heat) | restarting {
            std::hint::cold_path();
            self.make_heat_checks(id, restarting);
        }
    }

    /// Every check is made against the heat after sinking, even if an explosion has added to it.
    #[inline(never)]
    fn make_heat_checks(&mut self, id: UnitId, restarting: bool) {
        let settings = self.settings;
        let (heat, bonus) = (self.unit(id).heat, self.unit(id).profile.guts_bonus);
        let row = self.rules.hazards(heat);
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
        let parts = &self.unit(id).unit_type.parts;
        for (hazard, bins) in [
            (Hazard::Explosion, parts.explosive_bins),
            (Hazard::VolatileExplosion, parts.volatile_bins),
        ] {
            let loaded = bins & self.unit(id).parts.loaded_bins;
            if !loaded.is_empty() && fails(self, hazard) {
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
                self.tell(move |_| Event::Restarted { unit: id });
            }
        }
        let shuts_down = !self.unit(id).shut_down
            && (!restarting || rolls_twice)
            && fails(self, Hazard::Shutdown);
        if shuts_down {
            self.shut_down(id);
        }
        let swelters = self.unit(id).parts.lost_life_support
            && (shuts_down || heat > heat::overheat_level(settings));
        if self.unit(id).alive && (swelters || (shuts_down && settings.game_heat.shutdown_injures))
        {
            self.injure_by_heat(id);
        }
    }

    #[cold]
    fn injure_by_heat(&mut self, id: UnitId) {
        let mut pending = self.begin_damage(id, Cause::Heat, None);
        pending.hurt_pilot();
        self.settle(&mut pending);
    }

    #[cold]
    fn fail_system(&mut self, id: UnitId) {
        let die = self.dice.roll(Purpose::FailedPart);
        let unit = self.unit(id);
        // A part without slots is one that nothing can damage.
        let parts = numbered(&unit.unit_type.unit).filter(|(_, mounted)| mounted.part.slots > 0);
        let mut working = parts.map(|row| row.0).filter(|&part| unit.parts.works(part));
        if let Some(part) = working.nth(die.pick(working.clone().count())) {
            self.count(id, Counter::SystemFailures);
            self.wreck_by_heat(id, part);
        }
    }

    /// Sets off the most damaging of these bins.
    #[cold]
    fn cook_off(&mut self, id: UnitId, bins: BinSet, hazard: Hazard) {
        let unit = self.unit(id);
        let danger = |&part: &PartId| {
            let ammo = unit.unit_type.unit.parts[part.index()].part.ammo.as_ref();
            let weight = ammo
                .filter(|_| hazard == Hazard::VolatileExplosion)
                .map_or(1.0, |ammo| ammo.volatile_weight);
            unit.explosion_of(part).damage * weight
        };
        let parts = bins.map(|bin| unit.unit_type.parts.bins[bin.index()]);
        if let Some(part) = parts.min_by(|a, b| danger(b).total_cmp(&danger(a))) {
            self.wreck_by_heat(id, part);
        }
    }

    fn wreck_by_heat(&mut self, id: UnitId, part: PartId) {
        let mut pending = self.begin_damage(id, Cause::Heat, None);
        self.wreck_part(&mut pending, part, ExplosionCause::Heat);
        self.settle(&mut pending);
    }

    fn shut_down(&mut self, id: UnitId) {
        let settings = self.settings;
        let unit = self.unit_mut(id);
        (unit.shut_down, unit.pips, unit.braced) = (true, 0, false);
        unit.counts[Counter::Shutdowns] += 1;
        let (standing, piloting) = (!unit.prone, unit.profile.piloting);
        self.note(id, Occurrence::Shutdown);
        self.tell(move |_| Event::ShutDown { unit: id });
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
