//! Whom a power is aimed at, and who is in its area.

use lancesim_rules::power::{Area, Expression, Relation, Strength, Targets};
use lancesim_rules::{Stat, UnitKind};

use super::Play;
use super::plan::PowerPlan;
use crate::set::UnitSet;
use crate::{Point, UnitId};

/// Keeps a unit on the very edge of an area inside it, whatever the rounding of positions.
const SLACK: f32 = 0.01;

#[derive(Clone, Copy, Default)]
pub(super) struct PowerAim {
    /// The power follows this unit. With none, it lands on the point.
    pub(super) unit: Option<UnitId>,
    pub(super) point: Point,
}

impl Play<'_, '_> {
    /// The `preferred` unit if it will do, and otherwise the nearest that will.
    /// With `by_choice`, the AI must also want it.
    #[inline]
    pub(super) fn aim(
        &mut self,
        caster: UnitId,
        plan: &PowerPlan,
        preferred: Option<UnitId>,
        by_choice: bool,
    ) -> Option<PowerAim> {
        if !plan.is_on_caster {
            return self.aim_outward(caster, plan, preferred, by_choice);
        }
        let aim = PowerAim { unit: Some(caster), point: self.duel.unit(caster).position };
        self.aim_without_target(caster, plan, aim, by_choice)
    }

    /// For a power that picks nobody out, so that its conditions are asked of the caster.
    #[inline]
    fn aim_without_target(
        &mut self,
        caster: UnitId,
        plan: &PowerPlan,
        aim: PowerAim,
        by_choice: bool,
    ) -> Option<PowerAim> {
        let fits = self.is_valid(caster, plan, caster)
            && self.meets(caster, plan, caster, by_choice, |_| true);
        (fits && self.is_worth_it(caster, plan, aim, by_choice)).then_some(aim)
    }

    fn aim_outward(
        &mut self,
        caster: UnitId,
        plan: &PowerPlan,
        preferred: Option<UnitId>,
        by_choice: bool,
    ) -> Option<PowerAim> {
        let (from, facing) = (self.duel.unit(caster).position, self.duel.unit(caster).facing);
        if plan.target.position {
            let point = from + facing * plan.offset.x + facing.left() * plan.offset.y;
            return self.aim_without_target(
                caster,
                plan,
                PowerAim { unit: None, point },
                by_choice,
            );
        }
        let targets = if plan.target.location { plan.affected } else { plan.target };
        let range = plan.range.map_or(f32::INFINITY, |range| {
            (range.0 * self.strength(caster, plan, Strength::Range)) as f32 + SLACK
        });
        // What does not depend on the target is asked once, and so rolled once.
        if !self.meets(caster, plan, caster, by_choice, |condition| !condition.reads_target()) {
            return None;
        }
        let mut best: Option<(f32, PowerAim)> = None;
        for target in self.matching(caster, targets) {
            let point = self.duel.unit(target).position;
            let distance = from.distance(point);
            let rank = if preferred == Some(target) { -1.0 } else { distance };
            let aim = PowerAim { unit: (!plan.target.location).then_some(target), point };
            if distance <= range
                && best.is_none_or(|(least, _)| rank < least)
                && self.is_valid(caster, plan, target)
                && self.meets(caster, plan, target, by_choice, Expression::reads_target)
            {
                best = Some((rank, aim));
            }
        }
        best.map(|(_, aim)| aim)
    }

    #[inline]
    fn is_valid(&mut self, caster: UnitId, plan: &PowerPlan, target: UnitId) -> bool {
        !(plan.target_near_ground && self.duel.unit(target).profile.stats.is_on(Stat::Flying))
            && plan.target_requires.as_ref().is_none_or(|it| self.holds(it, plan, caster, target))
    }

    /// Whether the conditions for using it hold, of those that are `asked`.
    #[inline]
    fn meets(
        &mut self,
        caster: UnitId,
        plan: &PowerPlan,
        target: UnitId,
        by_choice: bool,
        asked: impl Fn(&Expression) -> bool,
    ) -> bool {
        let mut passes = |condition: &Option<Expression>| {
            condition.as_ref().is_none_or(|it| !asked(it) || self.holds(it, plan, caster, target))
        };
        passes(&plan.activate_requires) && (!by_choice || passes(&plan.highlight))
    }

    /// The AI does not spend a click on an area with nobody in it.
    #[inline]
    fn is_worth_it(
        &self,
        caster: UnitId,
        plan: &PowerPlan,
        aim: PowerAim,
        by_choice: bool,
    ) -> bool {
        !(by_choice && plan.needs_victims && self.in_area(caster, plan, aim).is_empty())
    }

    /// The units of these target types.
    pub(super) fn matching(&self, caster: UnitId, targets: Targets) -> UnitSet {
        let team = &self.duel.teams[self.duel.unit(caster).team];
        if targets == Targets::FOES {
            return team.foes;
        }
        let dead = if targets.take_dead() { self.state.dead } else { UnitSet::NONE };
        let mut matching = UnitSet::NONE;
        for unit in self.duel.alive | dead | UnitSet::of(caster) {
            if self.is_among(targets, caster, unit) {
                matching.insert(unit);
            }
        }
        matching
    }

    #[inline]
    pub(super) fn is_among(&self, targets: Targets, caster: UnitId, unit: UnitId) -> bool {
        let relation = if unit == caster { Relation::CASTER } else { self.relation(caster, unit) };
        targets.take(relation, self.duel.unit(unit).alive)
    }

    fn relation(&self, caster: UnitId, other: UnitId) -> Relation {
        let (own, unit) = (self.duel.unit(caster), self.duel.unit(other));
        let line = |of: UnitId| {
            std::iter::successors(self.state[of].creator, |&it| self.state[it].creator)
        };
        let creator = self.state[other].creator;
        let is_player = creator.is_none() && unit.kind != UnitKind::Building;
        let (is_friend, is_foe) =
            (own.team == unit.team, self.duel.is_hostile(own.team, unit.team));
        let as_player = Relation::FRIENDLY_PLAYER.when(is_friend)
            | Relation::HOSTILE_PLAYER.when(is_foe)
            | if unit.team == 0 { Relation::HERO } else { Relation::VILLAIN };
        (if is_player { as_player } else { Relation::NPC })
            | Relation::LANCE.when(is_friend && own.lance == unit.lance)
            | Relation::TEAM.when(is_friend)
            | Relation::FOE.when(is_foe)
            | Relation::CREATION.when(creator == Some(caster))
            | Relation::PET.when(line(other).any(|it| it == caster))
            | Relation::CREATOR.when(line(caster).next() == Some(other))
            | Relation::OWNER.when(line(caster).last() == Some(other))
    }

    /// The units that it affects, before the rolls to hit.
    pub(super) fn in_area(&self, caster: UnitId, plan: &PowerPlan, aim: PowerAim) -> UnitSet {
        if let (Area::Character, Some(target)) = (plan.area, aim.unit) {
            let is_affected = self.is_among(plan.affected, caster, target);
            return if is_affected { UnitSet::of(target) } else { UnitSet::NONE };
        }
        let (from, point) = (self.duel.unit(caster).position, self.point(aim));
        let mut covered = UnitSet::NONE;
        for unit in self.matching(caster, plan.affected) {
            if self.covers(caster, plan, point, unit) {
                covered.insert(unit);
            }
        }
        let apart = |unit: &UnitId| from.distance(self.duel.unit(*unit).position);
        while plan.most_targets > 0 && covered.count() > plan.most_targets as usize {
            let furthest = covered.max_by(|a, b| apart(a).total_cmp(&apart(b)));
            covered.remove(furthest.expect("the set is over its limit, so not empty"));
        }
        covered
    }

    pub(super) fn point(&self, aim: PowerAim) -> Point {
        aim.unit.map_or(aim.point, |unit| self.duel.unit(unit).position)
    }

    fn covers(&self, caster: UnitId, plan: &PowerPlan, point: Point, unit: UnitId) -> bool {
        let (own, at) = (self.duel.unit(caster), self.duel.unit(unit).position);
        let within = |centre: Point, metres: f64| centre.distance(at) <= metres as f32 + SLACK;
        let contact = self.duel.settings.game_movement.melee_distance;
        match plan.area {
            Area::Character | Area::Location => within(point, contact),
            Area::Touch => within(own.position, contact),
            Area::Sphere => within(point, plan.radius.0),
            Area::Cone => {
                let range = plan.range.map_or(f64::INFINITY, |range| range.0);
                let length = if plan.radius.0 > 0.0 { plan.radius.0 } else { range };
                let axis = own.position.toward(point, own.position.distance(point), own.facing);
                let edge = own.position.distance(at) * plan.half_arc_cosine;
                within(own.position, length) && (at - own.position).dot(axis) + SLACK >= edge
            }
            Area::Box => {
                [at.x - point.x, at.y - point.y].into_iter().enumerate().all(|(axis, offset)| {
                    (offset - plan.box_offset[axis] as f32).abs()
                        <= plan.box_size[axis] as f32 / 2.0 + SLACK
                })
            }
            Area::Volume | Area::NamedVolume | Area::Room => {
                let holds_both = |region: &crate::duel::Circle| {
                    [own.position, at].iter().all(|&it| region.centre.distance(it) <= region.radius)
                };
                unit == caster || self.duel.field.regions.iter().any(holds_both)
            }
            Area::Map => true,
        }
    }
}
