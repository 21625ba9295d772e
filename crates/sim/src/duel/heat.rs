//! Heat, and the end of a mech's activation: sinking it, the five checks, and restarting.

use lancesim_rules::heat::{self, Hazard};
use lancesim_rules::injury::Harm;
use lancesim_rules::{Explosion, Heat, Stat, check};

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
        let share = self.field.conditions.heat_sinking() * unit.ground.mask.sinking;
        let sinking = heat::sunk(self.settings, share, unit.profile.dissipation);
        let after = Heat((before.0 - sinking.0).max(0)).min(rules.heat_ceiling);
        (unit.heat, unit.unused_sinking) = (after, Heat((sinking.0 - before.0).max(0)));
        let peak = &mut unit.counts[Counter::PeakHeat];
        *peak = (after.0 as u32).max(*peak);
        // Gear that cools in every activation can take the sum below 0, which no player sees.
        self.tell(move |_| Event::SankHeat {
            unit: id,
            before: before.max(Heat(0)),
            sinking,
            after,
        });
        if (after >= rules.risky_heat) | restarting {
            std::hint::cold_path();
            self.make_heat_checks(id, restarting);
        }
    }

    /// Every check is made against the heat after sinking, even if an explosion has added to it.
    #[inline(never)]
    fn make_heat_checks(&mut self, id: UnitId, restarting: bool) {
        let (settings, heat) = (self.settings, self.unit(id).heat);
        self.risk_hazards(id, heat, false);
        if restarting && self.unit(id).alive && self.tries_restart(id, heat) {
            self.unit_mut(id).shut_down = false;
            self.tell(move |_| Event::Restarted { unit: id });
        }
        let shuts_down = !self.unit(id).shut_down
            && (!restarting || settings.quirks.restart_rolls_shutdown)
            && self.fails(id, Hazard::Shutdown, heat, false);
        if shuts_down {
            self.shut_down(id);
        }
        let unit = self.unit(id);
        let injures = |stat| unit.parts.lost_life_support || unit.profile.stats.is_on(stat);
        let swelters = heat > heat::overheat_level(settings) && injures(Stat::OverheatingInjures)
            || shuts_down
                && (settings.game_heat.shutdown_injures || injures(Stat::ShutdownInjures));
        if unit.alive && swelters {
            self.injure_by_heat(id, heat);
        }
    }

    fn fails(&mut self, id: UnitId, hazard: Hazard, heat: Heat, in_restart: bool) -> bool {
        let unit = self.unit(id);
        let bonus = unit.profile.guts_bonus
            + f64::from(in_restart) * hazard.restart_bonus(&unit.profile.stats);
        let check = self.rules.hazards(heat).check(hazard, bonus);
        unit.alive && !self.passes(id, check, Purpose::Heat(hazard), Test::Heat(hazard))
    }

    /// All the checks but that for a shutdown.
    fn risk_hazards(&mut self, id: UnitId, heat: Heat, in_restart: bool) {
        if self.fails(id, Hazard::PilotInjury, heat, in_restart) {
            self.injure_by_heat(id, heat);
        }
        if self.fails(id, Hazard::SystemFailure, heat, in_restart) {
            self.fail_system(id);
        }
        let parts = &self.unit(id).unit_type.parts;
        for (hazard, bins) in [
            (Hazard::Explosion, parts.explosive_bins),
            (Hazard::VolatileExplosion, parts.volatile_bins),
        ] {
            let loaded = bins & self.unit(id).parts.loaded_bins;
            if !loaded.is_empty() && self.fails(id, hazard, heat, in_restart) {
                self.cook_off(id, loaded, hazard);
            }
        }
    }

    /// Returns whether it starts up. One attempt is always made, and `StartupChecks` adds another.
    fn tries_restart(&mut self, id: UnitId, heat: Heat) -> bool {
        let (quirks, startup_checks) = (&self.settings.quirks, self.settings.cbtbe.startup_checks);
        let check =
            self.rules.hazards(heat).check(Hazard::Shutdown, self.unit(id).profile.guts_bonus);
        let passes = |duel: &mut Self| duel.passes(id, check, Purpose::Restart, Test::Restart);
        if !quirks.restart_repeats_checks {
            return !(quirks.restart_rolls_shutdown || startup_checks) || passes(self);
        }
        let first = !quirks.restart_rolls_shutdown || passes(self);
        let starts = first && (!startup_checks || passes(self));
        if !first || startup_checks {
            self.risk_hazards(id, heat, true);
        }
        starts && self.unit(id).alive
    }

    #[cold]
    fn injure_by_heat(&mut self, id: UnitId, heat: Heat) {
        let mut pending = self.begin_damage(id, Cause::Heat, None);
        pending.hurt_pilot(Harm::Heat(heat));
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
            let mut pending = self.begin_damage(id, Cause::Heat, None);
            if self.settings.quirks.system_failure_is_crit {
                self.hit_part(&mut pending, part, ExplosionCause::Heat);
            } else {
                self.wreck_part(&mut pending, part, ExplosionCause::Heat);
            }
            self.settle(&mut pending);
        }
    }

    /// Sets off the most damaging of these bins.
    #[cold]
    fn cook_off(&mut self, id: UnitId, bins: BinSet, hazard: Hazard) {
        let (unit, sums_all) = (self.unit(id), self.settings.quirks.cook_off_sums_all);
        let danger = |&part: &PartId| {
            let ammo = unit.unit_type.unit.parts[part.index()].part.ammo.as_ref();
            let weight = ammo
                .filter(|it| it.volatile && (sums_all || hazard == Hazard::VolatileExplosion))
                .map_or(1.0, |ammo| ammo.volatile_weight);
            let Explosion { damage, heat, instability } = unit.explosion_of(part);
            (damage + f64::from(sums_all) * (heat + instability)) * weight
        };
        let parts = bins.map(|bin| unit.unit_type.parts.bins.part(bin));
        if let Some(part) = parts.min_by(|a, b| danger(b).total_cmp(&danger(a))) {
            let mut pending = self.begin_damage(id, Cause::Heat, None);
            self.wreck_part(&mut pending, part, ExplosionCause::Heat);
            self.settle(&mut pending);
        }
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
