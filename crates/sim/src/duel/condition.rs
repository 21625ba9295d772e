//! What a unit can still do, worked out after it loses parts rather than on every read.

use lancesim_rules::check::Skill;
use lancesim_rules::critical::{Actuators, SINKING_PER_ENGINE_HIT};
use lancesim_rules::melee::{Attack, Limb};
use lancesim_rules::movement::{self, Gait};
use lancesim_rules::stability::Bar;
use lancesim_rules::{ByLocation, Heat, Location, Named, Stat, UnitKind, heat};

use super::Duel;
use super::unit::Wear;
use crate::ai::Outlook;
use crate::arena::{Blueprint, Profile};
use crate::dice::Dice;
use crate::observer::Observer;
use crate::set::bits_where;
use crate::{Arena, UnitId};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Condition {
    /// Those that work and have a round to fire, as bits.
    pub(crate) guns: u64,
    pub(crate) sinking: Heat,
    /// The length, heat and pips of its longest jump.
    pub(crate) jump: f32,
    pub(crate) jump_heat: Heat,
    pub(crate) jump_pips: i32,
    pub(crate) bar: Bar,
    /// After damage to its legs.
    pub(crate) piloting: Skill,
    /// It rolls to stay up after running or jumping.
    pub(crate) limps: bool,
    /// The to-hit modifier that broken actuators give the guns in each location.
    pub(crate) aim_penalties: ByLocation<i8>,
    /// By attack: the limb that would strike, if it can.
    pub(crate) limbs: [Option<Limb>; Attack::ALL.len()],
    pub(crate) outlook: Outlook,
}

impl Condition {
    pub(crate) fn undamaged(arena: &Arena, blueprint: &Blueprint) -> Self {
        let mut condition = Self::default();
        condition.assess(arena, blueprint, &blueprint.profile, &Wear::none(blueprint));
        condition
    }

    fn assess(&mut self, arena: &Arena, blueprint: &Blueprint, profile: &Profile, wear: &Wear) {
        let (settings, stats) = (&arena.rules.settings, &profile.stats);
        self.guns =
            wear.guns & bits_where(profile.guns.iter().map(|gun| gun.mount.bins & wear.bins != 0));
        self.assess_balance(arena, profile, wear);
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
            self.jump_heat = movement::heat(settings, stats, Gait::Jump, jump);
            self.jump_pips = profile.pips(arena, Gait::Jump, self.jump);
        }
        for arm in [Location::LeftArm, Location::RightArm] {
            self.aim_penalties[arm] = wear.destroyed_actuators.aim_penalty(arm) as i8;
        }
        let broken = Actuators::ALL.without(blueprint.actuators).with(wear.destroyed_actuators);
        self.limbs = std::array::from_fn(|attack| {
            Limb::best(settings, Attack::ALL[attack], &blueprint.unit, broken)
        });
        self.outlook = Outlook::new(arena, blueprint, profile, self);
    }

    /// The part that matters while it is under attack.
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
        if self.unit(id).stale {
            self.with_condition(id, Condition::assess);
            self.unit_mut(id).stale = false;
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
        let profile =
            if unit.refitted { &self.refits[id.index()].profile } else { &unit.blueprint.profile };
        work(&mut unit.condition, self.arena, unit.blueprint, profile, &unit.wear);
    }

    /// Works out a unit's profile again, after its effects have changed.
    #[cold]
    pub(super) fn refit(&mut self, id: UnitId) {
        let (unit, refit) = (&mut self.units[id.index()], &mut self.refits[id.index()]);
        refit.profile.derive(self.arena, unit.blueprint, &unit.crits_left, &refit.extra_effects);
        (unit.refitted, unit.stale, unit.phase) = (true, true, refit.profile.phase);
        self.reassess_balance(id);
    }
}
