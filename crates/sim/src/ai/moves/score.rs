//! The vector kernel that scores a unit's candidates, in points of damage.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use lancesim_rules::Heat;
use lancesim_rules::movement::Gait;
use lancesim_rules::to_hit::RangedOdds;

use super::list::distances;
use super::{BESIDE_TARGET, Candidates, GAITS, ILLEGAL, Places, Scores};
use crate::ai::plan::Chances;
use crate::ai::{Mind, Orders, Target};
use crate::compiled::FiringOption;
use crate::lanes::{Lanes, with_lanes};

/// What the foes can do to the unit.
struct Danger<'d> {
    /// At each place, if every shot hits, weighted by caution and shared among its allies.
    damage: [f32; 8],
    /// Those of the foe that threatens most, with its modifiers but for evasion.
    chances: &'d Chances,
    modifier: i32,
}

impl Danger<'_> {
    #[inline]
    fn chance(&self, evasion: i32) -> f32 {
        self.chances[usize::from((self.modifier + evasion).clamp(-128, 127) as u8)]
    }
}

impl<'d> Mind<'d> {
    #[inline]
    pub(super) fn score_moves(
        &self,
        target: &Target,
        orders: &Orders,
        candidates: &Candidates,
    ) -> Scores {
        with_lanes!(self.plan.level, lanes => self.score_all(lanes, target, orders, candidates))
    }

    #[inline(always)]
    fn score_all<L: Lanes>(
        &self,
        lanes: L,
        target: &Target,
        orders: &Orders,
        candidates: &Candidates,
    ) -> Scores {
        let (places, unit, plan) = (&candidates.places, self.unit, self.plan);
        let at = [lanes.floats(places.x), lanes.floats(places.y)];
        let (length, range) = (lanes.floats(places.length), lanes.floats(places.range));
        let danger = self.danger(lanes, at);
        let position = self.cost_of_position(at, range, orders);
        // A move that is cut short keeps only part of its evasion.
        let completed = (length + 0.01) / (lanes.twice(candidates.reach) + 0.01);
        let move_heat = lanes.floats(places.heat.map(|heat| heat as f32));
        let (damage, weapon_heat) = self.fire_from(lanes, target, places, move_heat);

        let guarded = |sources: u8| {
            let level = unit.profile.defence.guard[usize::from(sources + u8::from(unit.in_cover))];
            plan.odds.guard_shares[usize::from(level)]
        };
        let evading = |gait: Gait| {
            let pips = unit.pips_for(self.duel.rules, gait, candidates.reach[gait as usize]);
            danger.chance(plan.evasion[pips as usize])
        };
        let (still, moved) = (danger.chance(0), plan.share_after_move);
        let hit =
            lanes.twice([still, evading(Gait::Walk), evading(Gait::Run), evading(Gait::Jump)]);
        let hit = (hit - still) * completed * completed + still;
        let taken =
            lanes.floats(danger.damage) * hit * lanes.twice([guarded(0), moved, moved, moved]);
        let kept = move_heat + weapon_heat + self.heat_kept();
        let fire = damage * self.worth_of_damage(lanes, target, at, range)
            - (taken + position + lanes.twice(self.own.summary.stumble))
            - lanes.look_up(self.heat_costs(), (kept * plan.heat_scale).max(0.0).min(255.0));

        let (mut scores, position) = (Scores([ILLEGAL; _]), position.to_array());
        let is_legal = mask32x8::from_bitmask(lanes, places.legal.into());
        is_legal.select(fire, lanes.splat(ILLEGAL)).store_slice(&mut scores.0[..Scores::BRACE]);
        if candidates.may_brace {
            scores.0[Scores::BRACE] = f32::from(unit.unsteady) * self.tactics.weights.steadying
                - danger.damage[0] * still * guarded(1)
                - position[0]
                - self.cost_of_heat(0.0);
        }
        if !candidates.blows.is_empty() {
            self.score_blows(target, candidates, &danger, position[BESIDE_TARGET], &mut scores);
        }
        scores
    }

    #[inline(never)]
    fn score_blows(
        &self,
        target: &Target,
        candidates: &Candidates,
        danger: &Danger,
        position: f32,
        scores: &mut Scores,
    ) {
        let values = candidates.blows.iter().zip(self.value_blows(target, &candidates.blows));
        for (score, (blow, value)) in scores.0[Scores::FIRST_BLOW..].iter_mut().zip(values) {
            let Some(value) = value else { continue };
            let evading = danger.chance(self.plan.evasion[value.pips as usize]);
            let hit = evading + (danger.chance(0) - evading) * value.unsteadied;
            let heat = self.unit.heat_of_move(self.duel.settings, blow.gait, blow.length);
            *score = value.worth
                - danger.damage[BESIDE_TARGET] * hit * self.plan.share_after_move
                - position
                - self.cost_of_heat(heat.0 as f32);
        }
    }

    /// What moving to each place adds to the modifiers of staying: its gait, and its heat.
    #[inline(always)]
    pub(super) fn modifiers_of_moves(&self, places: &Places) -> [f32; 8] {
        let (odds, heat, mut added) = (&self.plan.odds, self.unit.heat.0, [0.0; 8]);
        let of_heat = |added: i32| odds.heat(Heat(heat + added)).aim_penalty;
        for place in 0..GAITS.len() {
            let of_gait = self.tactics.odds.moving[GAITS[place] as usize];
            added[place] = (of_gait + of_heat(places.heat[place]) - of_heat(0)) as f32;
        }
        added
    }

    /// The chance to hit from each place, whether or not the gun reaches. `odds` are for staying.
    #[inline(always)]
    pub(super) fn chances_from<L: Lanes>(
        &self,
        lanes: L,
        odds: &RangedOdds,
        [range, moving]: [f32x8<L>; 2],
        option: &FiringOption,
    ) -> f32x8<L> {
        let bands = self.plan.odds.range_modifiers.map(|modifier| modifier as f32);
        let mut total = lanes.splat(bands[0]);
        for band in 0..4 {
            total =
                range.simd_ge(option.band_ends[band]).select(lanes.splat(bands[band + 1]), total);
        }
        let own = odds.total(&option.aim, 0, self.unit.fired.contains(option.gun));
        total += moving + own as f32;
        let chances = &self.plan.chances[self.unit.profile.ratings.gunnery as usize];
        lanes.look_up(chances, total.max(-128.0).min(127.0))
    }

    /// From each place: the damage that it expects to do within its heat limit, and the heat of that.
    #[inline(always)]
    fn fire_from<L: Lanes>(
        &self,
        lanes: L,
        target: &Target,
        places: &Places,
        move_heat: f32x8<L>,
    ) -> (f32x8<L>, f32x8<L>) {
        let (summary, odds) = (&self.own.summary, self.ranged_odds(target, Gait::Stay));
        let (range, moving) =
            (lanes.floats(places.range), lanes.floats(self.modifiers_of_moves(places)));
        let spare = (-move_heat + (summary.heat_room - self.unit.heat.0) as f32).max(0.0);
        let (mut damage, mut left) = (lanes.splat(0.0), spare);
        for battery in summary.batteries.iter() {
            let option = self.unit.profile.option(battery.option);
            // The small amounts let a gun that makes no heat fire whole.
            let share = ((left + 0.002) * (1.0 / (battery.heat + 0.001))).min(1.0);
            let share = lanes.only(range.simd_lt(option.reach), share);
            let taken = target.unit.profile.defence.damage_taken[option.category as usize];
            damage += share
                * (battery.damage * taken)
                * self.chances_from(lanes, &odds, [range, moving], option);
            left = (left - share * battery.heat).max(0.0);
        }
        (damage, spare - left)
    }

    /// What a point of damage from each place counts for, by the target's side and guard.
    #[inline(always)]
    fn worth_of_damage<L: Lanes>(
        &self,
        lanes: L,
        target: &Target,
        [x, y]: [f32x8<L>; 2],
        range: f32x8<L>,
    ) -> f32x8<L> {
        let (victim, weights) = (target.unit, &self.tactics.weights);
        let ahead =
            (x - victim.position.x) * victim.facing.x + (y - victim.position.y) * victim.facing.y;
        let quarter = range * std::f32::consts::FRAC_1_SQRT_2;
        let guarded = lanes.splat(self.plan.odds.guard_shares[victim.guard()]);
        let aside = ahead
            .simd_lt(-quarter)
            .select(lanes.splat(weights.from_rear), guarded * weights.from_flank);
        ahead.simd_ge(quarter).select(guarded, aside)
    }

    #[inline(always)]
    fn danger<L: Lanes>(&self, lanes: L, at: [f32x8<L>; 2]) -> Danger<'d> {
        let team = &self.duel.teams[self.unit.team];
        let (mut damage, mut worst) = (lanes.splat(0.0), 0);
        for id in team.foes {
            let (foe, summary) = (self.duel.unit(id), &self.known[id.index()].summary);
            let (distance, mut threat) = (distances(at, foe.position), lanes.splat(0.0));
            for falloff in &summary.threat {
                threat += ((-distance + falloff.end) * falloff.slope).max(0.0).min(falloff.whole);
            }
            // A mech that is shut down makes no shot.
            let threat = threat * f32::from(!foe.shut_down);
            damage += threat;
            // A number that is not negative orders as its bits do.
            worst = worst.max(u64::from(threat.as_array()[0].to_bits()) << 8 | u64::from(id.0));
        }
        let worst = crate::UnitId(worst as u8);
        Danger {
            damage: (damage * (self.tactics.weights.caution / team.fighters as f32)).to_array(),
            chances: &self.plan.chances[self.duel.unit(worst).profile.ratings.gunnery as usize],
            modifier: self.foes_modifier(worst),
        }
    }

    /// For being outside its post or, with none, beyond its best range.
    #[inline(always)]
    fn cost_of_position<L: Lanes>(
        &self,
        at: [f32x8<L>; 2],
        range: f32x8<L>,
        orders: &Orders,
    ) -> f32x8<L> {
        let (weights, summary) = (&self.tactics.weights, &self.own.summary);
        let must_close = summary.batteries.is_empty() && !self.own.blows.is_empty();
        let (beyond, pull) = match orders.post {
            Some(post) => (distances(at, post.centre) - post.radius * 0.9, weights.pull_of_post),
            None if must_close => {
                (range - summary.best_range, weights.pull * weights.pull_when_disarmed)
            }
            None => (range - summary.best_range, weights.pull),
        };
        beyond.max(0.0) * pull
    }

    /// After sinking, if it adds none. It can be below 0.
    #[inline]
    fn heat_kept(&self) -> f32 {
        (self.unit.heat.0 - self.own.summary.cooling) as f32
    }

    #[inline]
    fn heat_costs(&self) -> &[f32; 256] {
        &self.tactics.heat_costs[usize::from(self.own.summary.carries_ammo)]
    }

    #[inline]
    fn cost_of_heat(&self, added: f32) -> f32 {
        self.heat_costs()[usize::from(((self.heat_kept() + added) * self.plan.heat_scale) as u8)]
    }
}
