//! The chances that the AI expects, from the same sums as the engine's, under the plan's rules.

use lancesim_rules::movement::Gait;
use lancesim_rules::sight::LineOfFire;
use lancesim_rules::to_hit::{self, Attacker, Between, Defender, RangedOdds};
use lancesim_rules::{Heat, WeaponCategory};

use super::blows::BlowCandidate;
use super::{Mind, Target};
use crate::UnitId;
use crate::compiled::{Amounts, FiringOption};

impl<'d> Mind<'d> {
    #[inline]
    pub(super) fn attacker(&self, gait: Gait) -> Attacker {
        self.unit.as_attacker(&self.plan.odds, &self.tactics.odds, gait)
    }

    /// Against an attack from where the unit stands.
    #[inline]
    pub(super) fn defender(&self, target: &Target) -> Defender {
        let side = target.unit.side_facing(self.unit.position);
        target.unit.as_defender(&self.known[target.id.index()].tactics.odds, Some(side))
    }

    /// Of its shots at a target along this line, after a move of this gait.
    #[inline(always)]
    pub(super) fn ranged_odds(
        &self,
        target: &Target,
        gait: Gait,
        line: LineOfFire,
    ) -> RangedOdds<'d> {
        let (odds, defender) = (&self.plan.odds, self.defender(target));
        RangedOdds::new(
            &odds.settings,
            &self.attacker(gait),
            &defender,
            self.unit.between(odds, target.unit, line),
        )
    }

    /// What these hits are worth, with the heat and instability that they deal.
    #[inline]
    pub(super) fn worth_of_hits(
        &self,
        target: &Target,
        hits: &Amounts,
        category: WeaponCategory,
    ) -> f32 {
        let (victim, weights) = (target.unit, self.weights);
        let for_instability = if victim.unsteady { weights.toppling } else { weights.instability };
        let extra = hits.heat * weights.heat_dealt
            + hits.instability * for_instability * f32::from(!victim.prone);
        hits.damage * victim.profile.defence.damage_taken[category as usize]
            + extra * f32::from(victim.is_mech())
            + hits.heat * self.plan.odds.heat_as_damage[victim.kind as usize]
    }

    /// By [`Side`](lancesim_rules::Side): what a point of damage from there counts for.
    #[inline]
    pub(super) fn worth_by_side(&self, target: &Target) -> [f32; 4] {
        let guarded = self.plan.odds.guard_shares[target.unit.guard()];
        // A prone mech is hit alike from every side.
        let behind = self.weights.rear_bonus * target.unit.weakness_of_back();
        let bonuses = [self.weights.flank_bonus, behind];
        let [flank, rear] = bonuses.map(|bonus| 1.0 + bonus * f32::from(!target.unit.prone));
        [guarded, guarded * flank, guarded * flank, rear]
    }

    /// That one shot hits from where it stands.
    #[inline]
    pub(super) fn shot_chance(
        &self,
        odds: &RangedOdds,
        option: &FiringOption,
        target: &Target,
    ) -> f32 {
        let band = option.networked_band(target.range, target.friends_range);
        let range = self.unit.range_modifier(&self.plan.odds, band);
        let total = odds.total(&option.aim, range, self.unit.fired.contains(option.gun));
        self.plan.chance(self.unit.profile.ratings.gunnery, total)
    }

    /// That its main gun hits at a good range, after a walk.
    #[inline]
    pub(super) fn usual_chance(&self, target: &Target) -> f32 {
        let total = self.ranged_odds(target, Gait::Walk, LineOfFire::Clear).total(
            &self.own.summary.main_gun,
            0,
            false,
        );
        self.plan.chance(self.unit.profile.ratings.gunnery, total)
    }

    #[inline]
    pub(super) fn blow_chance(&self, target: &Target, blow: &BlowCandidate) -> f32 {
        let (odds, defender) = (&self.plan.odds, self.defender(target));
        let beside = self.unit.position
            + (target.unit.position - self.unit.position) * (blow.length / (target.range + 0.001));
        let ground = if blow.gait == Gait::Stay {
            self.unit.ground.kind
        } else {
            self.duel.field.ground_at(beside)
        };
        let of_move = self.unit.heat_of_move(self.duel.settings, blow.gait, blow.length);
        let attacker = Attacker {
            heat: odds.heat(Heat(self.unit.heat.0 + of_move.0)).aim_penalty,
            ground: self.grounds[ground as usize].aim as i32,
            ..self.attacker(blow.gait)
        };
        let modifiers =
            to_hit::of_blow(&odds.settings, &attacker, &defender, &blow.estimate.spec, blow.limb);
        let (piloting, kind) = (attacker.ratings.piloting, target.unit.kind);
        odds.blow_chance(piloting, kind, modifiers.total()).real
    }

    /// The total of a foe's modifiers against this unit, after a walk and but for range, evasion and ground.
    #[inline]
    pub(super) fn foes_modifier(&self, foe: UnitId) -> i32 {
        let (odds, known, foe) = (&self.plan.odds, &self.known[foe.index()], self.duel.unit(foe));
        let attacker = foe.as_attacker(odds, &known.tactics.odds, Gait::Walk);
        let attacker = Attacker { stood_up: foe.prone, ..attacker };
        let defender =
            Defender { pips: 0, ground: [0; 2], ..self.unit.as_defender(&self.tactics.odds, None) };
        let between =
            Between { size: odds.size(foe.size_class, self.unit.size_class), ..Between::default() };
        RangedOdds::new(&odds.settings, &attacker, &defender, between).total(
            &known.summary.main_gun,
            0,
            false,
        )
    }
}

#[cfg(test)]
mod tests {
    use lancesim_rules::{Chance, Heat, to_hit};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::{Orders, moves};
    use crate::Event;
    use crate::story::{A, B, Story, each};

    /// Two units with gear, heat, impairment and evasion, and the guns that the first last fired.
    fn stories() -> impl Strategy<Value = (String, i32, i32, u64, [bool; 2])> {
        let unit = || prop::sample::select(vec!["JR7-D", "SHD-2H", "GRF-1N", "CPLT-C1", "HGN-733"]);
        let stats = prop::array::uniform6(-2..=4i32);
        let setup = (unit(), unit(), stats, 1..=10, 40..330, any::<[bool; 2]>());
        let scenario = setup.prop_map(|(a, b, [gear, impaired, all, missile, melee, pips], skill, distance, [shipped, open])| {
            let terrain = if open { r#""open""# } else { "{ rough = 0.5, hills = 0.3 }" };
            let ruleset = if shipped { "shipped" } else { "documented" };
            format!(
                r#"rules.ruleset = "{ruleset}"
                field = {{ distance = {distance}, terrain = {terrain} }}
                set."Game.PilotingConstants.PilotingBaseFloor" = 0.5
                unit.a = {{ base = "{a}", extra_equipment.right_arm = ["Hatchet"], stats = {{ AccuracyModifier = {gear}, SensorsImpaired = {impaired}, CACMediumRangeAccuracyMod = {all} }} }}
                unit.b = {{ base = "{b}", stats = {{ ToHitThisActor = {all}, ToHitThisActorMissile = {missile}, ToHitThisActorMelee = {melee} }} }}
                weapon.MediumLaser.pips_ignored = {}
                lance = [{{ units = ["a"], pilot = {{ gunnery = {skill}, piloting = {skill} }} }}, {{ units = ["b"] }}]"#,
                pips.max(0)
            )
        });
        (scenario, 0..70, 0..7, any::<u64>(), prop::array::uniform2(prop::bool::weighted(0.2)))
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn the_ai_expects_the_chances_that_the_engine_rolls((scenario, heat, pips, fired, down) in stories()) {
            let mut story = Story::new(&scenario);
            let set_up = |story: &mut Story| {
                story.deploy();
                (story.unit_mut(A).heat, story.unit_mut(A).fired.0) = (Heat(heat), fired);
                let target = story.unit_mut(B);
                (target.pips, [target.prone, target.shut_down]) = (pips, down);
            };
            let rolled = |story: &Story, shown: Chance| {
                to_hit::RollCorrection::new(story.duel.settings).real_chance(shown).0 as f32
            };
            set_up(&mut story);
            let (shots, blows) = story.in_mind(|mind, target| {
                let candidates = mind.list_moves(target, &Orders::default());
                let blows = candidates.blows.iter().map(|it| {
                    (mind.strike(target, it).step, it.estimate.spec.attack, mind.blow_chance(target, it))
                });
                (moves::expected_shots(mind, target, &candidates), blows.collect::<Vec<_>>())
            });
            for (step, option, expected) in shots {
                set_up(&mut story);
                story.duel.make_move(A, &step);
                let after_move = story.in_mind(|mind, target| mind.shot_chance(&mind.ranged_odds(target, step.gait, mind.duel.line_of_fire(mind.unit, target.unit)), mind.unit.profile.option(option), target));
                let events = story.tell(|story| story.duel.shoot(A, B, &[option]));
                let rolled = rolled(&story, each!(events, Event::Volley { shown, .. } => shown)[0]);
                prop_assert!((expected - rolled).abs() < 1e-6 && (after_move - rolled).abs() < 1e-6, "{expected} {after_move} {events:?}");
            }
            for (step, attack, expected) in blows {
                set_up(&mut story);
                story.duel.make_move(A, &step);
                let events = story.tell(|story| story.duel.strike(A, B, attack, &[]));
                let rolled = rolled(&story, each!(events, Event::Blow { shown, .. } => shown)[0]);
                prop_assert!((expected - rolled).abs() < 1e-6, "{expected} {events:?}");
            }
        }
    }
}
