//! What a power changes, by how much and for how long.

use super::{Expression, Flag, Seconds};
use crate::{
    Chance, Effect, EffectTarget, Location, Operation, Stat, WeaponFilter, WeaponStat, named_enum,
};

named_enum! {
    pub enum AttackType {
        Aoe = "kAOE_Attack",
        Cold = "kCold_Attack",
        Energy = "kEnergy_Attack",
        Fire = "kFire_Attack",
        Lethal = "kLethal_Attack",
        Melee = "kMelee_Attack",
        NegativeEnergy = "kNegative_Energy_Attack",
        Psionic = "kPsionic_Attack",
        Ranged = "kRanged_Attack",
        Smashing = "kSmashing_Attack",
        /// Can be resisted, but there is no defence against it.
        Toxic = "kToxic_Attack",
    }
}

named_enum! {
    /// A number of a unit's own powers that other powers can scale.
    pub enum Strength {
        Accuracy = "kAccuracy",
        Damage = "kDamage",
        EnduranceCost = "kEnduranceCost",
        Range = "kRange",
        RechargeTime = "kRechargeTime",
    }
}

named_enum! {
    #[derive(Default)]
    pub enum Aspect {
        #[default]
        Add = "kAbs",
        Multiply = "kStr",
        Resist = "kRes",
    }
}

named_enum! {
    /// What happens when an effect is already on the unit, from any caster.
    #[derive(Default)]
    pub enum StackType {
        #[default]
        Stack = "kStack",
        Replace = "kReplace",
        Extend = "kExtend",
        Ignore = "kIgnore",
    }
}

named_enum! {
    #[derive(Default)]
    pub enum Recipient {
        /// Each unit that the power hits.
        #[default]
        Target = "kTarget",
        /// The caster, once, whatever is hit.
        Caster = "kSelf",
    }
}

/// Where a power's damage lands. Each location takes the whole magnitude.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spread {
    Rolled,
    At(Location),
    Legs,
    Everywhere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attrib {
    Stat(Stat),
    /// Of all the unit's weapons.
    Weapons(WeaponStat),
    Heat,
    Instability,
    Damage(Spread),
    Evasion,
    /// Phases sooner.
    Initiative,
    Defence(AttackType),
    Strength(Strength),
    SetMode(Flag),
    ClearMode(Flag),
    Grant(usize),
    Revoke(usize),
    DropToggles,
    /// An index into each lance's [`pets`](super::Powers::pets).
    Spawn(usize),
}

impl Attrib {
    pub fn is_action(self) -> bool {
        use Attrib::*;
        matches!(self, SetMode(_) | ClearMode(_) | Grant(_) | Revoke(_) | DropToggles | Spawn(_))
    }
}

const MELEE_DAMAGE: [Stat; 5] = [
    Stat::ChargeDamageMulti,
    Stat::DfaDamageMulti,
    Stat::KickDamageMulti,
    Stat::PunchDamageMulti,
    Stat::WeaponDamageMulti,
];

#[derive(Clone, Debug, PartialEq)]
pub struct AttribMod {
    pub attrib: Attrib,
    pub aspect: Aspect,
    pub recipient: Recipient,
    pub magnitude: Expression,
    pub duration: Seconds,
    pub period: Seconds,
    pub delay: Seconds,
    pub chance: Expression,
    pub stack: StackType,
    pub requires: Option<Expression>,
}

impl AttribMod {
    /// Adds 1 to each unit hit, at once and for certain.
    pub fn new(attrib: Attrib) -> Self {
        Self {
            attrib,
            aspect: Aspect::default(),
            recipient: Recipient::default(),
            magnitude: Expression::number(1.0),
            duration: Seconds::default(),
            period: Seconds::default(),
            delay: Seconds::default(),
            chance: Expression::number(Chance::ALWAYS.0),
            stack: StackType::default(),
            requires: None,
        }
    }

    /// Whether it holds for a time and is then undone, as against happening once a tick.
    #[inline]
    pub fn lasts(&self) -> bool {
        use Attrib::*;
        match self.attrib {
            Stat(_) | Weapons(_) | Initiative | Defence(_) | Strength(_) | SetMode(_) => true,
            Heat | Instability | Evasion => self.aspect == Aspect::Resist,
            Damage(_) => self.aspect != Aspect::Add,
            ClearMode(_) | Grant(_) | Revoke(_) | DropToggles | Spawn(_) => false,
        }
    }

    /// Passes on what it does to a unit's stats and weapons while it lasts.
    #[inline]
    pub fn effects(&self, magnitude: f64, mut each: impl FnMut(Effect)) {
        let (operation, value) = match self.aspect {
            Aspect::Add => (Operation::Add, magnitude),
            Aspect::Multiply => (Operation::Multiply, (1.0 + magnitude).max(0.0)),
            Aspect::Resist => (Operation::Multiply, (1.0 - magnitude).max(0.0)),
        };
        let on = |stat| Effect::on(stat, operation, value);
        let on_weapons = |stat| {
            let target = EffectTarget::Weapons(WeaponFilter::default(), stat);
            Effect { target, operation, value }
        };
        match (self.attrib, self.aspect) {
            (Attrib::Heat, Aspect::Resist) => each(on(Stat::IncomingHeat)),
            (Attrib::Instability, Aspect::Resist) => each(on(Stat::InstabilityTaken)),
            (Attrib::Damage(_), Aspect::Resist) => each(on(Stat::DamageTaken)),
            (_, Aspect::Resist) => {}
            (Attrib::Damage(_), Aspect::Multiply) => {
                each(on_weapons(WeaponStat::Damage));
                MELEE_DAMAGE.into_iter().map(on).for_each(each);
            }
            (Attrib::Stat(stat), _) => each(on(stat)),
            (Attrib::Weapons(stat), _) => each(on_weapons(stat)),
            (Attrib::Initiative, _) => each(Effect::on(Stat::Phase, Operation::Add, -magnitude)),
            _ => {}
        }
    }

    /// A change that lasts in a few words, such as `WalkSpeed +60`. `modes` are the modes' names.
    pub fn describe(&self, magnitude: f64, modes: &[String]) -> String {
        let what = match self.attrib {
            Attrib::SetMode(mode) => return format!("the mode {}", modes[usize::from(mode.0)]),
            Attrib::Stat(stat) => stat.to_string(),
            Attrib::Weapons(stat) => format!("weapon {stat}"),
            Attrib::Defence(kind) if self.aspect == Aspect::Add => format!("{kind} defence"),
            Attrib::Defence(kind) => format!("{kind} damage"),
            Attrib::Strength(strength) => format!("power {strength}"),
            Attrib::Damage(_) => "damage".into(),
            other => format!("{other:?}").to_lowercase(),
        };
        match self.aspect {
            Aspect::Add => format!("{what} {:+}", magnitude as f32),
            Aspect::Multiply => format!("{what} x{}", (1.0 + magnitude) as f32),
            Aspect::Resist => format!("{what} received x{}", (1.0 - magnitude) as f32),
        }
    }

    /// The ticks of a one-off effect that repeats for `Duration`, or its single tick.
    #[inline]
    pub fn ticks(&self) -> Ticks {
        let (period, duration) = (self.period.millis(), self.duration.millis());
        let count = if period == 0 || duration == 0 { 1 } else { duration.div_ceil(period) };
        Ticks { done: 0, count: count.min(u64::from(u32::MAX)) as u32 }
    }
}

/// Progress through the ticks of one effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ticks {
    pub done: u32,
    pub count: u32,
}

impl Ticks {
    /// The round of the next tick, counted from that of the first.
    #[inline]
    pub fn next(self, period: Seconds) -> Option<u32> {
        let rounds = u64::from(self.done).saturating_mul(period.millis()) / Seconds::ROUND_MILLIS;
        (self.done < self.count).then_some(rounds.min(u64::from(u16::MAX)) as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounds_of_ticks(duration: f64, period: f64) -> Vec<u32> {
        let mut change = AttribMod::new(Attrib::Heat);
        (change.duration, change.period) = (Seconds(duration), Seconds(period));
        let count = change.ticks().count;
        (0..).map_while(|done| Ticks { done, count }.next(change.period)).collect()
    }

    #[test]
    fn ticks_fall_in_the_round_that_holds_their_second() {
        assert_eq!(rounds_of_ticks(30.0, 10.0), [0, 1, 2]);
        assert_eq!(rounds_of_ticks(20.0, 5.0), [0, 0, 1, 1]);
        assert_eq!(rounds_of_ticks(50.0, 20.0), [0, 2, 4]);
        assert_eq!(rounds_of_ticks(30.0, 0.0), [0]);
    }
}
