//! Carries out a move: evasion, cover, heat, balance, and the fall that can follow.

use std::hint::{cold_path, select_unpredictable};

use lancesim_rules::melee::Attack;
use lancesim_rules::movement::{self, Gait};
use lancesim_rules::stability::Recovery;
use lancesim_rules::{Metres, check};

use super::Duel;
use crate::ai::Action;
use crate::arena::Stride;
use crate::dice::{Dice, Purpose};
use crate::lanes::{Lanes, with_lanes};
use crate::observer::Observer;
use crate::{Event, Knockdown, Point, UnitId};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub(crate) gait: Gait,
    pub(crate) to: Point,
    pub(crate) length: f32,
    /// Whom it ends up facing, and how far away.
    pub(crate) target: Option<UnitId>,
    pub(crate) range: f32,
}

impl<D: Dice, O: Observer> Duel<'_, D, O> {
    /// How far the unit can walk and run now.
    #[inline(always)]
    pub(crate) fn stride(&self, id: UnitId) -> Stride {
        let unit = self.unit(id);
        let (profile, row) = (self.profile(id), self.arena.rules.heat(unit.heat));
        let Stride { walk, run, walk_exposure, run_exposure } =
            profile.strides[row.slowdown as usize];
        if unit.wear.lost_leg | unit.stood_up {
            let (walk, walk_exposure) = self.hobble(id, walk);
            return Stride { walk, walk_exposure, ..Stride::default() };
        }
        Stride { walk, run: run * f32::from(!unit.unsteady), walk_exposure, run_exposure }
    }

    /// The walk of a mech that has one leg or has just stood up, and its exposure.
    #[cold]
    #[inline(never)]
    fn hobble(&self, id: UnitId, mut walk: f32) -> (f32, f32) {
        let (unit, profile, settings) =
            (self.unit(id), self.profile(id), &self.arena.rules.settings);
        if unit.wear.lost_leg {
            walk = (movement::one_legged(settings).0 as f32).min(profile.strides[0].walk);
        }
        if unit.stood_up {
            walk *= movement::share_after_standing(settings, profile.piloting.rating) as f32;
        }
        let pips = with_lanes!(self.arena.level, lanes => profile.pips(lanes, self.arena, walk)[Gait::Walk as usize]);
        (walk, self.arena.plan.exposure(pips))
    }

    /// Returns false if the unit fell.
    #[inline(always)]
    pub(super) fn make_move(
        &mut self,
        lanes: impl Lanes,
        id: UnitId,
        step: &Move,
        action: Action,
    ) -> bool {
        let (arena, &Move { gait, to, length, target, range }) = (self.arena, step);
        let cover = arena.matchup().field.cover;
        let finds_cover = cover.0 > 0.0 && self.dice.roll(Purpose::Cover).is_under(cover);
        let looks_at = target.map(|target| self.unit(target).position);

        let unit = self.unit_mut(id);
        let pips = unit.profile.pips(lanes, arena, length)[gait as usize];
        let mut heat = unit.condition.move_heat[gait as usize];
        let mut respite = arena.rules.recovery[gait as usize];
        // Only a jump's heat depends on its length.
        if length < unit.condition.jump * f32::from(gait == Gait::Jump) {
            heat = movement::heat(
                &arena.rules.settings,
                &unit.profile.stats,
                gait,
                Metres(length.into()),
            );
        }
        if let Action::Melee { attack: Attack::Dfa, .. } = action {
            cold_path();
            respite = Recovery::DeathFromAbove.respite(&arena.rules.settings);
        }
        unit.facing = match looks_at {
            Some(place) => to.toward(place, range, unit.facing),
            None => unit.position.toward(to, length, unit.facing),
        };
        (unit.position, unit.gait, unit.pips) = (to, gait, pips);
        unit.in_cover = select_unpredictable(gait == Gait::Stay, unit.in_cover, finds_cover);
        unit.heat.0 += heat.0;
        let (totters, limps) = (unit.recover(respite), unit.condition.limps & unit.is_mech());
        self.tell(|duel| Event::Moved {
            unit: id,
            gait,
            distance: Metres(length.into()),
            target,
            range: Metres(range.into()),
            pips,
            in_cover: duel.unit(id).in_cover,
            heat,
        });
        if totters {
            cold_path();
            self.make_unsteady(id);
        }
        !(limps & (gait >= Gait::Run)) || self.keeps_footing(id, gait)
    }

    #[cold]
    fn keeps_footing(&mut self, id: UnitId, gait: Gait) -> bool {
        let settings = &self.arena.rules.settings;
        let (threshold, reason) = match gait {
            Gait::Jump => (settings.movement.fall_after_jump, Knockdown::Jump),
            _ => (settings.movement.fall_after_run, Knockdown::Run),
        };
        let check = check::piloting(settings, self.unit(id).condition.piloting, threshold);
        let passed = self.passes_piloting(id, check, reason);
        if !passed {
            self.fall(id, reason, None);
        }
        passed
    }

    #[inline]
    pub(super) fn brace(&mut self, id: UnitId) {
        self.unit_mut(id).braced = true;
        self.tell(|_| Event::Braced { unit: id });
        self.recover(id, Recovery::Braced);
    }
}
