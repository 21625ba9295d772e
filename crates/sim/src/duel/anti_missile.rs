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
pub(crate) struct AntiMissile {
    pub(crate) gun: GunId,
    /// What it fires at missiles, unless it is off.
    pub(crate) option: Option<OptionId>,
    /// In this round.
    shots_fired: u32,
    /// The option that it last fired in this round, which decides whether it jams.
    strained: Option<OptionId>,
}

/// One system that can fire at one attack.
pub(super) struct Interceptor<'a> {
    unit: UnitId,
    /// Its place among that unit's systems.
    system: usize,
    id: OptionId,
    option: FiringOption,
    special: &'a Special,
    /// Those of a missile's flight that lie within its reach.
    steps: Range<u32>,
    shots_left: u32,
    fired: u32,
    kills: u32,
}

impl Interceptor<'_> {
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
    pub(super) fn start_anti_missiles(&mut self, id: UnitId) {
        let unit = &mut self.units[id.index()];
        let of = unit.unit_type;
        for gun in of.parts.anti_missile_guns {
            let is_it = |&it: &OptionId| of.load(it).gun == gun && of.load(it).is_base;
            let option = (0..of.parts.loads.len() as u16).map(OptionId).find(is_it);
            let option = option.filter(|&it| of.special(it).is_ams());
            unit.gear.anti_missiles.push(AntiMissile {
                gun,
                option,
                shots_fired: 0,
                strained: None,
            });
            self.carriers.anti_missiles.insert(id);
        }
    }

    /// As a round begins, shots are restored and each system that fired rolls to jam.
    #[inline]
    pub(super) fn restore_anti_missiles(&mut self) {
        for id in self.carriers.anti_missiles & self.alive {
            for place in 0..self.unit(id).gear.anti_missiles.len() {
                let system = &mut self.unit_mut(id).gear.anti_missiles[place];
                system.shots_fired = 0;
                if let Some(option) = system.strained.take() {
                    self.strain_gun(id, option);
                }
            }
        }
    }

    /// The systems that can fire at the missiles of this salvo.
    #[inline]
    pub(super) fn interceptors(
        &self,
        id: UnitId,
        target: UnitId,
        salvo: &[OptionId],
    ) -> Vec<Interceptor<'a>> {
        let carriers = self.carriers.anti_missiles & self.teams[self.unit(target).team].units;
        let of = self.unit(id).unit_type;
        if carriers.is_empty() || !salvo.iter().any(|&it| of.load(it).can_be_shot_down) {
            return Vec::new();
        }
        let places = carriers.flat_map(|unit| {
            (0..self.unit(unit).gear.anti_missiles.len()).map(move |it| (unit, it))
        });
        let mut interceptors = Vec::new();
        for (unit, system) in places {
            interceptors.extend(self.interceptor(unit, system, [id, target], &interceptors));
        }
        interceptors
    }

    fn interceptor(
        &self,
        id: UnitId,
        system: usize,
        [attacker, target]: [UnitId; 2],
        earlier: &[Interceptor],
    ) -> Option<Interceptor<'a>> {
        let unit = self.unit(id);
        let AntiMissile { gun, option, shots_fired, .. } = unit.gear.anti_missiles[system];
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
        (within > 0.0 && !steps.is_empty() && shots_left > 0).then_some(Interceptor {
            unit: id,
            system,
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
        interceptors: &mut [Interceptor],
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
            flight.projectiles.retain(|_| !self.shoots_down(special, interceptors));
        }
        for interceptor in interceptors.iter().filter(|it| it.fired > 0) {
            self.pay_for(interceptor);
        }
    }

    /// Flies one missile.
    fn shoots_down(&mut self, missile: &Special, interceptors: &mut [Interceptor]) -> bool {
        let armed = || interceptors.iter().filter(|it| it.shots_left > 0).map(|it| &it.steps);
        let first = armed().map(|steps| steps.start).min().unwrap_or(0);
        let mut health = firing::ams_damage_and_missile_health(missile)[1];
        for step in first..armed().map(|steps| steps.end).max().unwrap_or(0) {
            for interceptor in interceptors.iter_mut().filter(|it| it.steps.contains(&step)) {
                let chance = Chance(firing::interception(interceptor.special, missile));
                if health > 0.0
                    && interceptor.spend(1) > 0
                    && self.dice.roll(Purpose::Interception).is_under(chance)
                {
                    health -= firing::ams_damage_and_missile_health(interceptor.special)[0];
                    interceptor.kills += u32::from(health <= 0.0);
                }
            }
            if health <= 0.0 {
                let modded = &self.settings.custom_ammo;
                let wasted = modded.ams_wasted_shots as u32 * u32::from(modded.ams_by_priority);
                for interceptor in interceptors.iter_mut().filter(|it| it.steps.contains(&step)) {
                    interceptor.spend(wasted);
                }
                return true;
            }
        }
        false
    }

    /// The rounds and the heat of what it fired at one attack.
    fn pay_for(
        &mut self,
        &Interceptor { unit: id, system, option, fired, kills, special, id: option_id, .. }: &Interceptor,
    ) {
        let (settings, unit) = (self.settings, self.unit_mut(id));
        let (of, loaded) = (unit.unit_type, unit.parts.loaded_bins);
        unit.draw_rounds(settings, option.bins, firing::rounds_for(special, fired));
        unit.counts[Counter::MissilesShotDown] += kills;
        let system = &mut unit.gear.anti_missiles[system];
        (system.shots_fired, system.strained) = (system.shots_fired + fired, Some(option_id));
        self.tell(|_| Event::Intercepted {
            unit: id,
            part: of.part_of(option.gun).index(),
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
