//! What expressions read of a duel.

use lancesim_rules::movement::Gait;
use lancesim_rules::power::{Expression, Facts, Gauge, Reading, Who};

use super::Play;
use super::plan::PowerPlan;
use crate::UnitId;
use crate::dice::Purpose;

/// Whose use of which power an expression is about.
#[derive(Clone, Copy)]
struct Scene<'s> {
    plan: &'s PowerPlan,
    caster: UnitId,
    target: UnitId,
}

impl Scene<'_> {
    #[inline]
    fn unit(self, who: Who) -> UnitId {
        if who == Who::Source { self.caster } else { self.target }
    }
}

struct Asked<'s, 'p, 'a> {
    play: &'s mut Play<'p, 'a>,
    scene: Scene<'s>,
}

fn sum(points: &[f32]) -> f32 {
    points.iter().sum()
}

impl Play<'_, '_> {
    #[inline]
    pub(super) fn value(
        &mut self,
        of: &Expression,
        plan: &PowerPlan,
        caster: UnitId,
        target: UnitId,
    ) -> f64 {
        match of.constant() {
            Some(number) => number,
            None => self.evaluate(of, Scene { plan, caster, target }),
        }
    }

    #[inline]
    pub(super) fn holds(
        &mut self,
        what: &Expression,
        plan: &PowerPlan,
        caster: UnitId,
        target: UnitId,
    ) -> bool {
        self.value(what, plan, caster, target) != 0.0
    }

    #[inline(never)]
    fn evaluate(&mut self, expression: &Expression, scene: Scene) -> f64 {
        expression.value(&mut Asked { play: self, scene })
    }

    /// Its armour and structure together.
    pub(super) fn plating(&self, unit: UnitId) -> f32 {
        let unit = self.duel.unit(unit);
        sum(unit.armor.as_flattened()) + sum(&unit.structure.0)
    }

    /// Infinite if it has no foe.
    #[inline(never)]
    fn foe_range(&self, unit: UnitId) -> f32 {
        let unit = self.duel.unit(unit);
        let foes = self.duel.teams[unit.team].foes.map(|foe| self.duel.unit(foe));
        let squares = foes.map(|foe| foe.position.squared_distance(unit.position));
        squares.fold(f32::INFINITY, |least, it| if it < least { it } else { least }).sqrt()
    }

    #[inline(never)]
    fn weapon_range(&self, id: UnitId) -> f32 {
        let unit = self.duel.unit(id);
        unit.profile.usable_options(&unit.parts).map(|(_, it)| it.reach).fold(0.0, f32::max)
    }

    #[inline]
    fn gauge(&self, scene: Scene, who: Who, gauge: Gauge) -> f64 {
        let id = scene.unit(who);
        let (unit, bearer) = (self.duel.unit(id), || &self.state[id]);
        match gauge {
            Gauge::Heat => unit.heat.0.into(),
            Gauge::Instability => unit.instability.into(),
            Gauge::Stability => (1.0 - unit.instability / unit.profile.bar.full).into(),
            Gauge::Armor => sum(unit.armor.as_flattened()).into(),
            Gauge::Structure => sum(&unit.structure.0).into(),
            Gauge::Health => {
                let whole = &unit.unit_type.plating;
                let armor = sum([whole.armor.0, whole.rear_armor.0].as_flattened());
                (self.plating(id) / (armor + sum(&whole.structure.0))).into()
            }
            Gauge::Evasion => unit.pips.into(),
            Gauge::Tonnage => unit.unit_type.unit.tons.0,
            Gauge::Archetype => f64::from(unit.unit_type.unit.class as u8),
            Gauge::Range if scene.caster != scene.target => {
                let [from, to] = [scene.caster, scene.target].map(|it| self.duel.unit(it).position);
                from.distance(to).into()
            }
            Gauge::Range | Gauge::FoeRange => self.foe_range(id).into(),
            Gauge::WeaponRange => self.weapon_range(id).into(),
            Gauge::Round => self.now().into(),
            Gauge::Uses => bearer().uses[scene.plan.slot].into(),
            Gauge::Walked => (bearer().gait == Some(Gait::Walk)).into(),
            Gauge::Ran => (bearer().gait == Some(Gait::Run)).into(),
            Gauge::Jumped => (bearer().gait == Some(Gait::Jump)).into(),
            Gauge::Prone => unit.prone.into(),
            Gauge::ShutDown => unit.shut_down.into(),
            Gauge::Unsteady => unit.unsteady.into(),
            Gauge::Alive => unit.alive.into(),
            Gauge::Mech => unit.is_mech().into(),
        }
    }
}

impl Facts for Asked<'_, '_, '_> {
    #[inline]
    fn read(&mut self, who: Who, reading: Reading) -> f64 {
        let id = self.scene.unit(who);
        let bearer = || &self.play.state[id];
        match reading {
            Reading::Gauge(gauge) => self.play.gauge(self.scene, who, gauge),
            Reading::Stat(stat) => self.play.duel.unit(id).profile.stats[stat],
            Reading::Owns(index) => {
                bearer().held.iter().any(|held| held.plan.index == index).into()
            }
            Reading::InMode(mode) => bearer().modes.has(mode).into(),
        }
    }

    fn rand(&mut self) -> f64 {
        self.play.duel.dice.roll(Purpose::Power).fraction()
    }
}
