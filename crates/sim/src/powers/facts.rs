//! What expressions read of a duel.

use lancesim_rules::movement::Gait;
use lancesim_rules::power::{Expression, Facts, Gauge, Reading, Who};

use super::Play;
use super::plan::Plan;
use crate::UnitId;
use crate::dice::{Dice, Purpose};
use crate::observer::Observer;
use crate::set::bits;

struct Scene<'s, 'p, 'a, 'd, D, O> {
    play: &'s mut Play<'p, 'a, 'd, D, O>,
    plan: &'s Plan,
    caster: UnitId,
    target: UnitId,
}

fn sum(points: &[f32]) -> f32 {
    points.iter().sum()
}

impl<D: Dice, O: Observer> Play<'_, '_, '_, D, O> {
    #[inline]
    pub(super) fn value(
        &mut self,
        of: &Expression,
        plan: &Plan,
        caster: UnitId,
        target: UnitId,
    ) -> f64 {
        of.constant().unwrap_or_else(|| of.value(&mut Scene { play: self, plan, caster, target }))
    }

    #[inline]
    pub(super) fn holds(
        &mut self,
        what: &Expression,
        plan: &Plan,
        caster: UnitId,
        target: UnitId,
    ) -> bool {
        self.value(what, plan, caster, target) != 0.0
    }

    /// Its armour and structure together.
    pub(super) fn plating(&self, unit: UnitId) -> f32 {
        let unit = self.duel.unit(unit);
        sum(unit.armor.as_flattened()) + sum(&unit.structure.0)
    }

    /// Infinite if it has no foe.
    fn foe_range(&self, unit: UnitId) -> f32 {
        let unit = self.duel.unit(unit);
        let offsets =
            self.duel.teams[unit.team].foes.map(|foe| self.duel.unit(foe).position - unit.position);
        offsets.map(|offset| offset.dot(offset)).fold(f32::INFINITY, f32::min).sqrt()
    }

    fn weapon_range(&self, id: UnitId) -> f32 {
        let (wear, guns) = (&self.duel.unit(id).wear, &self.duel.profile(id).guns);
        let working = bits(wear.guns).map_while(|number| guns.get(number));
        working
            .filter(|gun| gun.mount.bins & wear.bins != 0)
            .map(|gun| gun.reach)
            .fold(0.0, f32::max)
    }
}

impl<D: Dice, O: Observer> Scene<'_, '_, '_, '_, D, O> {
    #[inline]
    fn gauge(&self, id: UnitId, gauge: Gauge) -> f64 {
        let play = &*self.play;
        let (unit, bearer) = (play.duel.unit(id), &play.state[id]);
        match gauge {
            Gauge::Heat => unit.heat.0.into(),
            Gauge::Instability => unit.instability.into(),
            Gauge::Stability => (1.0 - unit.instability / unit.condition.bar.full).into(),
            Gauge::Armor => sum(unit.armor.as_flattened()).into(),
            Gauge::Structure => sum(&unit.structure.0).into(),
            Gauge::Health => {
                let whole = &unit.blueprint.plating;
                let armor = sum([whole.armor.0, whole.rear_armor.0].as_flattened());
                (play.plating(id) / (armor + sum(&whole.structure.0))).into()
            }
            Gauge::Evasion => unit.pips.into(),
            Gauge::Tonnage => unit.blueprint.unit.tons.0,
            Gauge::Archetype => f64::from(unit.blueprint.unit.class as u8),
            Gauge::Range if self.caster != self.target => {
                let [from, to] = [self.caster, self.target].map(|it| play.duel.unit(it).position);
                from.distance(to).into()
            }
            Gauge::Range | Gauge::FoeRange => play.foe_range(id).into(),
            Gauge::WeaponRange => play.weapon_range(id).into(),
            Gauge::Round => play.now().into(),
            Gauge::Uses => bearer.uses[self.plan.slot].into(),
            Gauge::Walked => (bearer.gait == Some(Gait::Walk)).into(),
            Gauge::Ran => (bearer.gait == Some(Gait::Run)).into(),
            Gauge::Jumped => (bearer.gait == Some(Gait::Jump)).into(),
            Gauge::Prone => unit.prone.into(),
            Gauge::ShutDown => unit.shut_down.into(),
            Gauge::Unsteady => unit.unsteady.into(),
            Gauge::Alive => unit.alive.into(),
            Gauge::Mech => unit.is_mech().into(),
        }
    }
}

impl<D: Dice, O: Observer> Facts for Scene<'_, '_, '_, '_, D, O> {
    #[inline]
    fn read(&mut self, who: Who, reading: Reading) -> f64 {
        let id = if who == Who::Source { self.caster } else { self.target };
        let bearer = &self.play.state[id];
        match reading {
            Reading::Gauge(gauge) => self.gauge(id, gauge),
            Reading::Stat(stat) => self.play.duel.profile(id).stats[stat],
            Reading::Owns(index) => bearer.held.iter().any(|held| held.plan.index == index).into(),
            Reading::InMode(mode) => bearer.modes.has(mode).into(),
        }
    }

    fn rand(&mut self) -> f64 {
        self.play.duel.dice.roll(Purpose::Power).fraction()
    }
}
