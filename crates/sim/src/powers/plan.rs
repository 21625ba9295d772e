//! What is worked out about each power before the first duel.

use std::ops::{BitOr, Deref};

use lancesim_rules::power::{
    Area, Aspect, Attrib, AttribMod, Expression, Flags, Power, PowerType, Powers, Recipient,
    Relation, turn,
};
use lancesim_rules::{Matchup, Stat};

use super::change::{Change, is_sustained};
use crate::{ExtraKind, ExtraMetric, Point};

/// Points in an activation, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Moments(u8);

impl Moments {
    pub(super) const NONE: Self = Self(0);
    pub(super) const BEFORE_MOVE: Self = Self(1);
    pub(super) const BEFORE_ATTACK: Self = Self(2);
    pub(super) const BEFORE_SINKING: Self = Self(4);
    pub(super) const END: Self = Self(8);
    pub(super) const ALL: Self = Self(15);
    /// Between these, a unit's own doings change what a condition reads.
    pub(super) const CHECKS: Self = Self(1 | 2 | 8);

    #[inline]
    pub(super) fn meet(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::NONE }
    }
}

impl BitOr for Moments {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

pub(super) struct PowerPlan {
    power: Power,
    pub(super) changes: Vec<Change>,
    /// Its condition that is asked first, where that alone can rule out a start.
    pub(super) gate: Option<Expression>,
    /// Among the matchup's definitions.
    pub(super) index: usize,
    /// Among the powers in play.
    pub(super) slot: usize,
    /// When it can start, and when it needs attention while on.
    pub(super) starts: Moments,
    pub(super) checks: Moments,
    /// When it pulses: never, if being on is all that it does.
    pub(super) pulses: Moments,
    /// It, or a power that it chains into, does.
    pub(super) uses_attack: bool,
    /// An auto power whose pulses do more than keep its effects up.
    pub(super) counts_pulses: bool,
    /// Aimed at its caster.
    pub(super) is_on_caster: bool,
    /// It cannot miss its own caster.
    pub(super) is_accurate: bool,
    /// A click that does nothing unless somebody is in its area.
    pub(super) needs_victims: bool,
    /// The modes that it keeps up, which do not turn it off.
    pub(super) own_modes: Flags,
    pub(super) period_rounds: u32,
    pub(super) half_arc_cosine: f32,
    /// Of its position, with x ahead of the caster.
    pub(super) offset: Point,
    /// By lance: the extra metrics of all uses and of its own.
    pub(super) metrics: Vec<Option<[usize; 2]>>,
}

impl Deref for PowerPlan {
    type Target = Power;

    #[inline]
    fn deref(&self) -> &Power {
        &self.power
    }
}

fn cools(change: &AttribMod) -> bool {
    let may_be = |sign: f64| change.magnitude.constant().is_none_or(|it| it * sign > 0.0);
    match (change.attrib, change.aspect) {
        (_, Aspect::Resist) => false,
        (Attrib::Heat, _) => may_be(-1.0),
        (Attrib::Stat(Stat::HeatSinkCapacity), _) => may_be(1.0),
        _ => false,
    }
}

fn changes_moves(change: &AttribMod) -> bool {
    use Stat::*;
    matches!(
        change.attrib,
        Attrib::Stat(WalkSpeed | RunSpeed | RunMultiMod | JumpDistanceMultiplier)
    )
}

impl PowerPlan {
    fn new(powers: &Powers, index: usize, slot: usize) -> Self {
        let power = &powers.all[index];
        let on_caster = || {
            let reaches_caster = power.affected.take(Relation::CASTER, true);
            power.mods.iter().filter(move |it| reaches_caster || it.recipient == Recipient::Caster)
        };
        // A move sets a unit's pips, and would wipe out any that came before it.
        let gives_pips = on_caster().any(|it| it.attrib == Attrib::Evasion && !it.lasts());
        let mut chain =
            std::iter::successors(Some(power), |it| it.chain.map(|next| &powers.all[next]));
        let is_auto = power.kind == PowerType::Auto;
        let at_ground = power.target.location || power.target.position;
        let is_on_caster = !power.target.take_others() && !at_ground;
        let uses_attack = !is_auto && chain.any(Power::takes_attack);
        let conditions = [&power.activate_requires, &power.target_requires, &power.highlight];
        // With a second try in an activation, a chance would be more than it says.
        let is_random = conditions.into_iter().flatten().any(Expression::is_random);
        let starts = if is_auto {
            if is_random { Moments::BEFORE_MOVE } else { Moments::CHECKS }
        } else if uses_attack || gives_pips || (is_random && !is_on_caster) {
            Moments::BEFORE_ATTACK
        } else if is_random || on_caster().any(changes_moves) {
            Moments::BEFORE_MOVE
        } else {
            let late = Moments::BEFORE_SINKING.when(on_caster().any(cools));
            Moments::BEFORE_MOVE | Moments::BEFORE_ATTACK | late
        };

        let is_personal = is_on_caster && power.area == Area::Character;
        let does_more = !power.mods.iter().all(is_sustained)
            || power.chain.is_some()
            || (is_auto && power.heat_cost != 0.0);
        let is_certain = |change: &AttribMod| {
            change.chance.constant() == Some(1.0)
                && change.magnitude.constant().is_some()
                && !change.requires.as_ref().is_some_and(Expression::is_random)
        };
        let is_accurate = power.accuracy.0 >= 1.0 && power.attack_types.is_empty();
        let always_hits = power.auto_hit.take(Relation::CASTER, true) || is_accurate;
        let is_steady =
            is_personal && always_hits && !does_more && power.mods.iter().all(is_certain);
        let pulses = if gives_pips { Moments::BEFORE_ATTACK } else { Moments::BEFORE_MOVE };
        let pulses = pulses.when(!is_steady);
        let is_watched = !is_steady
            || power.kind == PowerType::Toggle
            || power.highlight.is_some()
            || power.target_requires.is_some()
            || power.usage.time.limit().is_some();

        let own_modes = on_caster().filter(|it| is_sustained(it));
        let [ahead, left] =
            turn(power.position_yaw).map(|it| (it * power.position_distance.0) as f32);
        Self {
            power: power.clone(),
            changes: Change::all(&power.mods, is_personal),
            gate: conditions.into_iter().flatten().find(|_| is_on_caster && !is_random).cloned(),
            index,
            slot,
            starts,
            checks: pulses
                | Moments::BEFORE_MOVE.when(is_watched)
                | Moments::CHECKS.when(power.activate_requires.is_some() || power.near_ground),
            pulses,
            uses_attack,
            counts_pulses: is_auto && does_more,
            is_on_caster,
            is_accurate,
            needs_victims: power.kind == PowerType::Click
                && !is_personal
                && power.chain.is_none()
                && !power.mods.is_empty()
                && power.mods.iter().all(|change| {
                    change.recipient == Recipient::Target
                        && !matches!(change.attrib, Attrib::Spawn(_))
                }),
            own_modes: own_modes.fold(Flags::default(), |modes, change| match change.attrib {
                Attrib::SetMode(mode) => modes.with(mode),
                _ => modes,
            }),
            period_rounds: power.period.rounds().max(1),
            half_arc_cosine: turn((power.arc / 2.0).min(std::f64::consts::PI))[0] as f32,
            offset: Point { x: ahead, y: left },
            metrics: Vec::new(),
        }
    }
}

/// The powers of an arena.
pub(crate) struct Compiled {
    /// By definition; none for those that nobody can come to use.
    plans: Vec<Option<PowerPlan>>,
    pub(super) in_play: usize,
    /// The extra metric that counts what did not fit.
    pub(super) overflows: usize,
}

impl Compiled {
    /// Adds its metrics to `extras`; their places there are those in a duel's `record.extras`.
    pub(crate) fn new(matchup: &Matchup, extras: &mut Vec<ExtraMetric>) -> Self {
        let powers = matchup.powers.as_deref().expect("only a matchup with powers compiles them");
        let mut add_metric = |name: String, lance| {
            extras.push(ExtraMetric { name, lance, kind: ExtraKind::Mean });
            extras.len() - 1
        };
        let mut plans: Vec<Option<PowerPlan>> = powers.all.iter().map(|_| None).collect();
        let mut in_play = 0;
        for (lance, in_reach) in powers.in_reach(&matchup.lances).into_iter().enumerate() {
            let total = add_metric("power_uses".into(), Some(lance));
            for index in in_reach {
                let plan = plans[index].get_or_insert_with(|| {
                    in_play += 1;
                    PowerPlan::new(powers, index, in_play - 1)
                });
                let name = format!("power_uses.{}", shortest_name(powers, plan));
                plan.metrics.resize(matchup.lances.len(), None);
                plan.metrics[lance] = Some([total, add_metric(name, Some(lance))]);
            }
        }
        Self { plans, in_play, overflows: add_metric("power_overflows".into(), None) }
    }

    #[inline]
    pub(super) fn plan(&self, index: usize) -> &PowerPlan {
        self.plans[index].as_ref().expect("every power within reach has a plan")
    }
}

fn shortest_name<'a>(powers: &Powers, power: &'a Power) -> &'a str {
    let short = power.short_name();
    let namesakes =
        powers.all.iter().filter(|other| other.short_name().eq_ignore_ascii_case(short));
    if namesakes.count() == 1 { short } else { &power.name }
}
