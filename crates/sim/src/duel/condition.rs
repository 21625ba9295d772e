//! What a unit can still do, worked out after it loses parts rather than on every read.

use fearless_simd::prelude::*;
use lancesim_rules::check::Skill;
use lancesim_rules::critical::{Actuators, SINKING_PER_ENGINE_HIT};
use lancesim_rules::melee::{Attack, Limb};
use lancesim_rules::movement::{self, Gait};
use lancesim_rules::stability::Bar;
use lancesim_rules::{Heat, Location, Named, Stat, UnitKind, heat};

use super::unit::Wear;
use super::{ByGun, Duel};
use crate::ai::{Fists, Outlook};
use crate::arena::{Blueprint, Profile};
use crate::dice::Dice;
use crate::lanes::{Lanes, with_lanes};
use crate::observer::Observer;
use crate::set::bits_where;
use crate::{Arena, UnitId};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Condition {
    /// Those that work and have a round to fire, as bits.
    pub(crate) guns: u64,
    pub(crate) sinking: Heat,
    /// The length of its longest jump.
    pub(crate) jump: f32,
    /// By gait, for a move of full length.
    pub(crate) move_heat: [Heat; 4],
    pub(crate) bar: Bar,
    /// After damage to its legs.
    pub(crate) piloting: Skill,
    /// It rolls to stay up after running or jumping.
    pub(crate) limps: bool,
    /// By gun: its accuracy, with what damage to it and to its arm has done.
    pub(crate) gun_modifiers: ByGun,
    /// The destroyed actuators that the next two were worked out for.
    limbs_known_for: Option<Actuators>,
    pub(crate) fists: Fists,
    /// By attack: the limb that would strike, if it can.
    pub(crate) limbs: [Option<Limb>; Attack::ALL.len()],
    pub(crate) outlook: Outlook,
}

impl Condition {
    pub(crate) fn undamaged(arena: &Arena, blueprint: &Blueprint) -> Self {
        let mut condition = Self::default();
        condition.assess_balance(arena, &blueprint.profile, &Wear::none(blueprint));
        condition.assess(arena, blueprint, &blueprint.profile, &Wear::none(blueprint));
        condition
    }

    #[inline(never)]
    fn assess(&mut self, arena: &Arena, blueprint: &Blueprint, profile: &Profile, wear: &Wear) {
        with_lanes!(arena.level, lanes => self.assess_with(lanes, arena, blueprint, profile, wear));
    }

    #[inline(always)]
    fn assess_with(
        &mut self,
        lanes: impl Lanes,
        arena: &Arena,
        blueprint: &Blueprint,
        profile: &Profile,
        wear: &Wear,
    ) {
        let (settings, stats) = (&arena.rules.settings, &profile.stats);
        let in_arms = [Location::LeftArm, Location::RightArm]
            .map(|arm| wear.destroyed_actuators.aim_penalty(arm));
        self.guns = 0;
        for (index, rack) in profile.racks.iter().enumerate() {
            self.guns |= bits_where(rack.bins.map(|bins| wear.can_feed(bins))) << (8 * index);
            let of =
                |guns: u64, modifier: i32| lanes.mask(guns >> (8 * index)).to_vector() & modifier;
            let modifiers = lanes.ints(rack.accuracy)
                + of(wear.damaged_guns, settings.to_hit.weapon_damaged)
                + of(profile.arm_guns[0], in_arms[0])
                + of(profile.arm_guns[1], in_arms[1]);
            self.gun_modifiers.0[index % 8] = modifiers.to_array();
        }
        self.guns &= wear.guns;
        if blueprint.kind == UnitKind::Mech {
            let lost = wear.lost_dissipation + f64::from(wear.engine_hits) * SINKING_PER_ENGINE_HIT;
            self.sinking = heat::sunk(
                settings,
                arena.matchup().field.biome,
                stats[Stat::HeatSinkCapacity] - lost,
            );
            let jump = movement::jump(
                settings,
                &blueprint.unit,
                stats,
                wear.jump_jets,
                blueprint.jump_jets,
            );
            self.jump = jump.0 as f32;
            self.move_heat = profile.move_heat;
            self.move_heat[Gait::Jump as usize] = movement::heat(settings, stats, Gait::Jump, jump);
        }
        if self.limbs_known_for.replace(wear.destroyed_actuators) != Some(wear.destroyed_actuators)
        {
            let broken = Actuators::ALL.without(blueprint.actuators).with(wear.destroyed_actuators);
            use Attack::*;
            let best = |attack| Limb::best(settings, attack, &blueprint.unit, broken);
            // Spelt out, each is compiled for its own attack.
            self.limbs = [best(Charge), best(Dfa), best(Kick), best(Punch), best(PhysicalWeapon)];
            self.fists = Fists::new(arena, &self.limbs);
        }
        self.look_out(lanes, arena, blueprint, profile, wear);
    }

    /// The part that matters while it is under attack, and so cannot wait.
    #[inline]
    fn assess_balance(&mut self, arena: &Arena, profile: &Profile, wear: &Wear) {
        self.bar = Bar::new(&arena.rules.settings, &profile.stats, wear.gyro_hits, wear.lost_leg);
        let malus =
            profile.stats.whole(Stat::ActuatorMalus) + wear.destroyed_actuators.piloting_malus();
        self.piloting = profile.piloting.with_malus(malus);
        self.limps = malus != 0;
    }
}

impl<D: Dice, O: Observer> Duel<'_, D, O> {
    /// Brings a unit's condition up to date. It waits until the unit acts, as many die first.
    #[inline]
    pub(crate) fn reassess(&mut self, id: UnitId) {
        if self.unit(id).wear.unassessed {
            self.with_condition(id, Condition::assess);
            self.unit_mut(id).wear.unassessed = false;
        }
    }

    pub(super) fn reassess_balance(&mut self, id: UnitId) {
        self.with_condition(id, |condition, arena, _, profile, wear| {
            condition.assess_balance(arena, profile, wear)
        });
    }

    #[inline]
    fn with_condition(
        &mut self,
        id: UnitId,
        work: impl FnOnce(&mut Condition, &Arena, &Blueprint, &Profile, &Wear),
    ) {
        let unit = &mut self.units[id.index()];
        work(&mut unit.condition, self.arena, unit.blueprint, &unit.profile, &unit.wear);
    }
}

#[cfg(test)]
mod tests {
    use lancesim_rules::{Effect, Operation};

    use super::*;
    use crate::arena::FittedEffect;
    use crate::story::{A, Story};

    #[test]
    fn the_lists_that_are_spelt_out_are_in_order() {
        use Attack::*;
        assert_eq!(Attack::ALL, [Charge, Dfa, Kick, Punch, PhysicalWeapon]);
        assert_eq!(Gait::ALL, [Gait::Stay, Gait::Walk, Gait::Run, Gait::Jump]);
    }

    #[test]
    fn a_change_to_any_stat_leaves_no_part_of_a_condition_out_of_date() {
        let mut story = Story::shooting("JR7-D", "HBK-4P", 200, "");
        let mut changed = 0;
        for &stat in Stat::ALL {
            let effect = FittedEffect::new(&Effect::on(stat, Operation::Add, 2.0), |_| 0);
            let before = format!("{:?}", story.unit(A).condition);
            for mut effects in [vec![effect], Vec::new()] {
                story.duel.swap_effects(A, &mut effects);
                story.duel.reassess(A);
                let (unit, mut fresh) = (story.unit(A), Condition::default());
                fresh.assess_balance(story.duel.arena, &unit.profile, &unit.wear);
                fresh.assess(story.duel.arena, unit.blueprint, &unit.profile, &unit.wear);
                assert_eq!(format!("{:?}", unit.condition), format!("{fresh:?}"), "{stat}");
                changed += usize::from(format!("{fresh:?}") != before);
            }
        }
        assert!(changed > 5, "only {changed} stats bear on it");
    }
}
