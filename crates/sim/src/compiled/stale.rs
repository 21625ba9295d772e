//! Which parts of a profile a change puts out of date.

use std::ops::{BitOr, BitOrAssign};

use lancesim_rules::Stat;

use crate::set::GunSet;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stale {
    parts: u16,
    /// Those whose firing options are.
    pub(super) guns: GunSet,
}

impl Stale {
    pub(super) const RATINGS: Self = Self::of_parts(1);
    pub(super) const PILOT: Self = Self::of_parts(1 << 1);
    pub(super) const DEFENCE: Self = Self::of_parts(1 << 2);
    pub(crate) const BALANCE: Self = Self::of_parts(1 << 3);
    pub(crate) const HEAT: Self = Self::of_parts(1 << 4);
    pub(super) const JUMP: Self = Self::of_parts(1 << 5);
    pub(super) const STRIDES: Self = Self::of_parts(1 << 6);
    pub(super) const PIPS: Self = Self::of_parts(1 << 7);
    pub(super) const OPTIONS: Self = Self::of_parts(1 << 8);
    /// What damage to a gun or to its arm does to its aim.
    pub(crate) const GUN_DAMAGE: Self = Self::of_parts(1 << 9);
    /// Blows are worked out from the stats as they are struck.
    pub(crate) const BLOWS: Self = Self::of_parts(1 << 10);
    pub(super) const NETWORKS: Self = Self::of_parts(1 << 11);
    pub(super) const ARC: Self = Self::of_parts(1 << 12);
    pub(super) const ALL: Self = Self { parts: u16::MAX, guns: GunSet::ALL };

    /// The firing options of these guns.
    pub(super) fn of_guns(guns: GunSet) -> Self {
        Self { guns, ..Self::OPTIONS }
    }

    const fn of_parts(parts: u16) -> Self {
        Self { parts, guns: GunSet::NONE }
    }

    pub(super) fn of(stat: Stat) -> Self {
        use Stat::*;
        match stat {
            Gunnery | Accuracy | Impairment => Self::RATINGS,
            ToHitThisUnit | ToHitThisUnitDirect => Self::RATINGS,
            ToHitThisUnitMissile | ToHitThisUnitMelee => Self::RATINGS,
            ToHitThisUnitIndirect | IndirectAim => Self::RATINGS,
            MinimumRangeAim | ShortRangeAim | MediumRangeAim => Self::RATINGS,
            LongRangeAim | MaximumRangeAim => Self::RATINGS,
            EcmJammed | EcmShield | ProbePing | ProbeCarrier => Self::RATINGS,
            C3Network | C3Slave | C3iNetwork | DroneNetwork => Self::NETWORKS,
            FiringArc => Self::ARC,
            EntrenchedByWalking | PiercingProof => Self::DEFENCE,
            SpotterMultiplier | SpotterDistance | VisibilityMultiplier | Visibility => Self::PILOT,
            Piloting => Self::RATINGS | Self::BALANCE,
            Guts | Phase | CalledShot => Self::PILOT,
            BonusHealth | Guard | ExtraGuard | InstabilityTaken | CritsTaken => Self::DEFENCE,
            DamageTaken | BallisticDamageTaken | EnergyDamageTaken => Self::DEFENCE,
            MissileDamageTaken | SupportDamageTaken => Self::DEFENCE,
            Flying => Self::DEFENCE | Self::BLOWS,
            MaxStability | UnsteadyThreshold | ActuatorMalus => Self::BALANCE,
            HeatSinkCapacity | EndMoveHeat => Self::HEAT,
            WalkHeatMod | WalkHeatMult | SprintHeatMod | SprintHeatMult => Self::HEAT,
            JumpDistanceMultiplier | JumpHeat => Self::JUMP,
            WalkSpeed | RunSpeed | RunMultiMod => Self::STRIDES,
            ExtraPips | MaxPips => Self::PIPS,
            _ => Self::BLOWS,
        }
    }

    #[inline]
    pub(crate) fn has(self, any: Self) -> bool {
        self.parts & any.parts != 0
    }

    #[inline]
    pub(crate) fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::default() }
    }

    /// Whether it bears on what the unit can do, and not only on how well it aims or is protected.
    pub(crate) fn changes_abilities(self) -> bool {
        self.has(Self::of_parts(
            !(Self::RATINGS | Self::PILOT | Self::DEFENCE | Self::NETWORKS | Self::ARC).parts,
        ))
    }
}

impl BitOr for Stale {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self { parts: self.parts | other.parts, guns: self.guns | other.guns }
    }
}

impl BitOrAssign for Stale {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
