//! Anti-missile fire, between an attack's rolls to hit and its damage.

use std::ops::Range;

use lancesim_rules::{Chance, Heat, Special, firing};

use super::Duel;
use super::flight::Flight;
use crate::compiled::{FiringOption, OptionId};
use crate::dice::Purpose;
use crate::set::GunId;
use crate::{Counter, Event, UnitId};

/// Metres that a missile flies between two shots at it.
const STEP: f32 = 10.0;

/// The state of one anti-missile system.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guard {
    pub(crate) gun: GunId,
    /// What it fires at missiles, unless it is off.
    pub(crate) option: Option<OptionId>,
    /// In this round.
    shots_fired: u32,
    /// The option that it last fired in this round, which decides whether it jams.
    strained: Option<OptionId>,
}

/// One system that can fire at one attack.
pub(super) struct Defence<'a> {
    unit: UnitId,
    /// Its place among that unit's guards.
    guard: usize,
    id: OptionId,
    option: FiringOption,
    special: &'a Special,
    /// Those of a missile's flight that lie within its reach.
    steps: Range<u32>,
    shots_left: u32,
    fired: u32,
    kills: u32,
}

impl Defence<'_> {
    /// Returns how many of them it had.
    fn spend(&mut self, shots: u32) -> u32 {
        let spent = shots.min(self.shots_left);
        (self.shots_left, self.fired) = (self.shots_left - spent, self.fired + spent);
        spent
    }
}

impl<'a> Duel<'a> {
    /// Each starts in its weapon's starting mode.
    #[inline]
    pub(super) fn start_guards(&mut self, id: UnitId) {
        let unit = &mut self.units[id.index()];
        let of = unit.unit_type;
        for gun in of.parts.anti_missile_guns {
            let is_it = |&it: &OptionId| of.load(it).gun == gun && of.load(it).is_base;
            let option = (0..of.parts.loads.len() as u16).map(OptionId).find(is_it);
            let option = option.filter(|&it| of.special(it).is_ams());
            unit.gear.guards.push(Guard { gun, option, shots_fired: 0, strained: None });
            self.carriers.guards.insert(id);
        }
    }

    /// As a round begins, shots are restored and each system that fired rolls to jam.
    #[inline]
    pub(super) fn restore_guards(&mut self) {
        for id in self.carriers.guards & self.alive {
            for place in 0..self.unit(id).gear.guards.len() {
                let guard = &mut self.unit_mut(id).gear.guards[place];
                guard.shots_fired = 0;
                if let Some(option) = guard.strained.take() {
                    self.strain_gun(id, option);
                }
            }
        }
    }

    /// The systems that can fire at the missiles of this salvo.
    #[inline]
    pub(super) fn defences(
        &self,
        id: UnitId,
        target: UnitId,
        salvo: &[OptionId],
    ) -> Vec<Defence<'a>> {
        let guards = self.carriers.guards & self.teams[self.unit(target).team].units;
        let of = self.unit(id).unit_type;
        if guards.is_empty() || !salvo.iter().any(|&it| of.load(it).can_be_shot_down) {
            return Vec::new();
        }
        let places = guards
            .flat_map(|unit| (0..self.unit(unit).gear.guards.len()).map(move |it| (unit, it)));
        let mut defences = Vec::new();
        for (unit, guard) in places {
            defences.extend(self.defence(unit, guard, [id, target], &defences));
        }
        defences
    }

    fn defence(
        &self,
        id: UnitId,
        guard: usize,
        [attacker, target]: [UnitId; 2],
        earlier: &[Defence],
    ) -> Option<Defence<'a>> {
        let unit = self.unit(id);
        let Guard { gun, option, shots_fired, .. } = unit.gear.guards[guard];
        let (option_id, option) = (option?, *unit.profile.option(option?));
        let special = unit.unit_type.special(option_id);
        let is_idle =
            unit.shut_down || (unit.parts.lost_guns | unit.parts.resting_guns).contains(gun);
        if is_idle || id != target && special.guards_friends != Some(true) {
            return None;
        }
        let [from, to] = [attacker, target].map(|it| self.unit(it).position);
        let (range, offset) = (from.distance(to), unit.position - from);
        let along = offset.dot(from.toward(to, range, offset));
        let within = (option.reach * option.reach - (offset.dot(offset) - along * along)).sqrt();
        let [first, last] = [(along - within).max(0.0), (along + within).min(range)];
        let steps = (first / STEP).ceil() as u32..(last / STEP).ceil() as u32;
        let used = shots_fired * u32::from(special.ams_every_attack != Some(true));
        let sharing =
            earlier.iter().filter(|it| it.unit == id && !(it.option.bins & option.bins).is_empty());
        let promised = sharing.map(|it| firing::rounds_for(it.special, it.shots_left)).sum();
        let rounds =
            unit.parts.rounds_in(option.bins & unit.parts.loaded_bins).saturating_sub(promised);
        let shots_left = firing::shots_from(special, rounds, option.shots.saturating_sub(used));
        (within > 0.0 && !steps.is_empty() && shots_left > 0).then_some(Defence {
            unit: id,
            guard,
            id: option_id,
            option,
            special,
            steps,
            shots_left,
            fired: 0,
            kills: 0,
        })
    }

    /// Takes the missiles that are shot down out of their flights.
    #[inline(never)]
    pub(super) fn intercept(
        &mut self,
        id: UnitId,
        flights: &mut [Flight],
        defences: &mut [Defence],
    ) {
        let of = self.unit(id).unit_type;
        let mut missiles =
            Vec::from_iter(flights.iter_mut().filter(|it| of.load(it.id).can_be_shot_down));
        if self.settings.custom_ammo.ams_by_priority {
            let rank = |flight: &Flight| {
                let special = of.special(flight.id);
                (special.missile_priority, firing::ams_damage_and_missile_health(special)[1])
            };
            missiles
                .sort_by(|a, b| rank(b).partial_cmp(&rank(a)).unwrap_or(std::cmp::Ordering::Equal));
        }
        for flight in missiles {
            let special = of.special(flight.id);
            flight.projectiles.retain(|_| !self.shoots_down(special, defences));
        }
        for defence in defences.iter().filter(|it| it.fired > 0) {
            self.pay_for(defence);
        }
    }

    /// Flies one missile.
    fn shoots_down(&mut self, missile: &Special, defences: &mut [Defence]) -> bool {
        let armed = || defences.iter().filter(|it| it.shots_left > 0).map(|it| &it.steps);
        let first = armed().map(|steps| steps.start).min().unwrap_or(0);
        let mut health = firing::ams_damage_and_missile_health(missile)[1];
        for step in first..armed().map(|steps| steps.end).max().unwrap_or(0) {
            for defence in defences.iter_mut().filter(|it| it.steps.contains(&step)) {
                let chance = Chance(firing::interception(defence.special, missile));
                if health > 0.0
                    && defence.spend(1) > 0
                    && self.dice.roll(Purpose::Interception).is_under(chance)
                {
                    health -= firing::ams_damage_and_missile_health(defence.special)[0];
                    defence.kills += u32::from(health <= 0.0);
                }
            }
            if health <= 0.0 {
                let modded = &self.settings.custom_ammo;
                let wasted = modded.ams_wasted_shots as u32 * u32::from(modded.ams_by_priority);
                for defence in defences.iter_mut().filter(|it| it.steps.contains(&step)) {
                    defence.spend(wasted);
                }
                return true;
            }
        }
        false
    }

    /// The rounds and the heat of what it fired at one attack.
    fn pay_for(
        &mut self,
        &Defence { unit: id, guard, option, fired, kills, special, id: option_id, .. }: &Defence,
    ) {
        let (settings, unit) = (self.settings, self.unit_mut(id));
        let (of, loaded) = (unit.unit_type, unit.parts.loaded_bins);
        unit.draw_rounds(settings, option.bins, firing::rounds_for(special, fired));
        unit.counts[Counter::MissilesShotDown] += kills;
        let guard = &mut unit.gear.guards[guard];
        (guard.shots_fired, guard.strained) = (guard.shots_fired + fired, Some(option_id));
        self.tell(|_| Event::Intercepted {
            unit: id,
            part: of.parts.guns[option.gun.index()].part.index(),
            loading: of.name_of(option_id),
            shots: fired,
            kills,
        });
        self.tell_empty_bins(id, loaded);
        let heat = i64::from(option.heat) * i64::from(fired) / i64::from(option.shots);
        if heat > 0 {
            self.add_heat(id, Heat(heat as i32));
        }
    }
}
