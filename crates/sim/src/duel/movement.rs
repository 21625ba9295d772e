//! Carries out a move: evasion, the ground, heat, balance, and the fall that can follow.

use lancesim_rules::movement::{self, Gait};
use lancesim_rules::stability::Recovery;
use lancesim_rules::{Ground, Heat, Metres, Settings, check};

use super::{Duel, Unit};
use crate::compiled::{Duration, Stride, Tables};
use crate::{Event, Knockdown, Point, UnitId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Move {
    pub(crate) gait: Gait,
    pub(crate) to: Point,
    pub(crate) length: f32,
    pub(crate) facing: Point,
    /// Whom it means to attack.
    pub(crate) target: Option<UnitId>,
    /// It is the jump of death from above.
    pub(crate) onto_target: bool,
}

impl Unit<'_> {
    /// By gait: how far it can go now, over open ground.
    #[inline]
    pub(crate) fn reach(&self, rules: &Tables) -> [f32; 4] {
        let Stride { walk, run } = self.profile.strides[rules.heat(self.heat).slowdown as usize];
        if self.parts.lost_leg | self.stood_up {
            return self.hobbled_reach(&rules.settings, walk);
        }
        [0.0, walk, run * f32::from(!self.unsteady), self.profile.jump]
    }

    /// Of a mech that has one leg or has just stood up.
    #[cold]
    fn hobbled_reach(&self, settings: &Settings, mut walk: f32) -> [f32; 4] {
        if self.parts.lost_leg {
            walk = (movement::one_legged(settings).0 as f32).min(self.profile.strides[0].walk);
        }
        if self.stood_up {
            walk *= movement::share_after_standing(settings, self.profile.ratings.piloting) as f32;
        }
        [0.0, walk, 0.0, if self.stood_up { 0.0 } else { self.profile.jump }]
    }

    #[inline]
    pub(crate) fn pips_for(&self, rules: &Tables, gait: Gait, length: f32) -> i32 {
        self.profile.pips[rules.pip_row(length)][gait as usize]
    }

    #[inline]
    pub(crate) fn heat_of_move(&self, settings: &Settings, gait: Gait, length: f32) -> Heat {
        // Only a jump's heat depends on its length.
        if length < self.profile.jump * f32::from(gait == Gait::Jump) {
            return movement::heat(settings, &self.profile.stats, gait, Metres(length.into()));
        }
        self.profile.move_heat[gait as usize]
    }
}

impl Duel<'_> {
    /// Returns false if the unit fell or died.
    #[inline]
    pub(crate) fn make_move(&mut self, id: UnitId, step: &Move) -> bool {
        let (rules, &Move { gait, to, length, facing, target, onto_target }) = (self.rules, step);
        let ground = self.field.ground_after_move(to, &mut self.dice);
        let unit = &mut self.units[id.index()];
        (self.activation.from, self.activation.was_unsteady) = (unit.position, unit.unsteady);
        self.activation.instability = unit.instability;
        let pips = unit.pips_for(rules, gait, length);
        let heat = unit.heat_of_move(self.settings, gait, length);
        (unit.position, unit.facing, unit.gait, unit.pips) = (to, facing, gait, pips);
        unit.heat.0 += heat.0;
        let becomes_unsteady = unit.recover(match onto_target {
            true => Recovery::DeathFromAbove.amount(self.settings),
            false => rules.recovery[gait as usize],
        });
        let may_fall = unit.profile.limps & (gait >= Gait::Run);
        if gait != Gait::Stay {
            self.cross_ground(id, gait, ground);
        }
        self.tell(move |duel| Event::Moved {
            unit: id,
            gait,
            distance: Metres(length.into()),
            target,
            range: Metres(target.map_or(0.0, |it| to.distance(duel.unit(it).position)).into()),
            pips,
            in_cover: duel.unit(id).in_cover,
            ground: duel.unit(id).ground.kind,
            on_hill: duel.unit(id).on_hill,
            heat,
        });
        if becomes_unsteady {
            self.make_unsteady(id);
        }
        if self.field.is_burning()
            && let heat @ Heat(1..) = self.field.heat_at(self.unit(id), to)
        {
            self.burn(id, heat);
        }
        self.settle_gear();
        self.unit(id).alive && (!may_fall || self.keeps_footing(id, gait))
    }

    /// Follows a move that ends on this ground. A walk or a run also crosses the ground at its middle.
    #[inline]
    fn cross_ground(&mut self, id: UnitId, gait: Gait, ground: Ground) {
        self.age_statuses(id, Duration::Moves(1));
        let halfway = self.field.ground_at((self.activation.from + self.unit(id).position) * 0.5);
        if (gait != Gait::Jump) & (halfway != ground) {
            self.touch(id, halfway);
        }
        self.stand_on(id, ground);
    }

    #[inline]
    pub(crate) fn stand_on(&mut self, id: UnitId, ground: Ground) {
        let unit = &mut self.units[id.index()];
        unit.ground =
            self.field.ground(if unit.profile.defence.flying { Ground::Open } else { ground });
        (unit.in_cover, unit.on_hill) =
            (unit.ground.mask.cover, self.field.hills.is_under(unit.position));
        self.touch(id, ground);
    }

    #[inline]
    fn touch(&mut self, id: UnitId, ground: Ground) {
        if let Some(status) = &self.field.ground(ground).status
            && !self.unit(id).profile.defence.flying
        {
            self.give_status(id, status);
        }
    }

    #[cold]
    fn keeps_footing(&mut self, id: UnitId, gait: Gait) -> bool {
        let settings = self.settings;
        let (threshold, reason) = match gait {
            Gait::Jump => (settings.movement.fall_after_jump, Knockdown::Jump),
            _ => (settings.movement.fall_after_run, Knockdown::Run),
        };
        let check = check::piloting(settings, self.unit(id).profile.piloting, threshold);
        let passed = self.passes_piloting(id, check, reason);
        if !passed {
            self.fall(id, reason, None);
        }
        passed
    }

    pub(crate) fn brace(&mut self, id: UnitId) {
        self.take_guard(id);
        self.tell(move |_| Event::Braced { unit: id });
        self.recover(id, Recovery::Braced);
    }

    pub(super) fn take_guard(&mut self, id: UnitId) {
        let settings = self.settings;
        self.unit_mut(id).braced = true;
        if settings.tweaks.enabled && self.unit(id).is_mech() {
            self.give_effects(
                id,
                &settings.lists.on_bracing,
                Duration::UntilItActs,
                Some("braced"),
            );
        }
    }
}
