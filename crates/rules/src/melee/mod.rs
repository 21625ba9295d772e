//! The five melee attacks of CBT Behaviors Enhanced.

mod blow;
mod limb;
mod spec;

pub use blow::{Blow, Weight};
pub use limb::Limb;
pub use spec::Spec;

use crate::hit_location::Table;
use crate::movement::Gait;
use crate::{
    AfterBlow, Location, Metres, Settings, Side, Stat, Stats, UnitKind, Weapon, named_enum,
    rounding,
};

named_enum! {
    pub enum Attack {
        Charge = "charge",
        Dfa = "dfa",
        Kick = "kick",
        Punch = "punch",
        PhysicalWeapon = "physical_weapon",
    }
}

impl Attack {
    /// The fastest way in that the attack allows.
    #[inline]
    pub fn gait(self) -> Gait {
        match self {
            Self::Charge => Gait::Run,
            Self::Dfa => Gait::Jump,
            _ => Gait::Walk,
        }
    }

    /// Whether a unit of this kind ever makes the attack. Every unit is played by the AI.
    pub fn is_open_to(self, settings: &Settings, kind: UnitKind, stats: &Stats) -> bool {
        let able = match kind {
            UnitKind::Mech => true,
            UnitKind::Vehicle => self == Self::Charge && !settings.melee.disable_for_vehicles,
            UnitKind::Turret | UnitKind::Building => false,
        };
        able && match self {
            Self::Charge => !settings.charge.forbidden,
            Self::Dfa => !settings.dfa.forbidden,
            Self::PhysicalWeapon => stats.is_on(Stat::HasPhysicalWeapon),
            Self::Kick | Self::Punch => true,
        }
    }

    #[inline]
    pub fn reaches_prone(self, settings: &Settings) -> bool {
        match self {
            Self::Charge => false,
            Self::Dfa | Self::Kick => true,
            Self::Punch | Self::PhysicalWeapon => !settings.quirks.prone_only_stomped,
        }
    }

    /// The table and side that the target's hits are rolled on.
    #[inline]
    pub fn table(
        self,
        settings: &Settings,
        attacker: &Stats,
        side: Side,
        prone: bool,
    ) -> (Table, Side) {
        let table = match self {
            Self::Charge => Table::Standard,
            Self::Kick => Table::Kick,
            Self::Dfa | Self::Punch => Table::Punch,
            Self::PhysicalWeapon => match attacker.whole(Stat::WeaponTable) {
                1 => Table::Punch,
                2 => Table::Kick,
                _ => Table::Standard,
            },
        };
        match table {
            _ if !prone => (table, side),
            _ if self == Self::Dfa && !settings.quirks.dfa_ignores_prone => {
                (Table::Standard, Side::Rear)
            }
            Table::Standard => (Table::Prone, side),
            _ => (table, Side::Front),
        }
    }

    /// The table that the attacker's own damage is rolled on, from the front.
    #[inline]
    pub fn own_table(self) -> Table {
        if self == Self::Dfa { Table::Kick } else { Table::Standard }
    }

    /// Whether a weapon mounted there fires after this attack.
    pub fn lets_fire(self, settings: &Settings, weapon: &Weapon, location: Location) -> bool {
        let is_free = match (self, weapon.after_blow) {
            (_, AfterBlow::Always) | (Self::Punch, AfterBlow::AlsoPunch) => true,
            (Self::Charge | Self::Dfa, _) => false,
            (Self::Kick, _) => !location.is_leg(),
            (_, AfterBlow::NotArms) => false,
            _ => !location.is_arm(),
        };
        weapon.fires_in_melee && (is_free || !settings.melee.filter_support_weapons)
    }
}

/// The hexes that a charge from this far away counts.
#[inline]
pub fn hexes(settings: &Settings, distance: Metres) -> u32 {
    rounding::up(distance.0 / settings.movement.metres_per_hex) as u32
}

/// The modifier of a blow at a mech that is prone, shut down or both.
#[inline]
pub fn down_modifier(settings: &Settings, prone: bool, shut_down: bool) -> i32 {
    let for_prone = settings.to_hit.prone_melee + settings.melee.prone_target_modifier;
    i32::from(prone) * for_prone + i32::from(shut_down) * settings.to_hit.shut_down_melee
}

/// What multiplies a blow's damage to a target of this kind, with these stats.
#[inline]
pub fn damage_share(settings: &Settings, target: UnitKind, stats: &Stats) -> f64 {
    let by_kind = match target {
        UnitKind::Vehicle => settings.resolution.melee_against_vehicles,
        UnitKind::Turret => settings.resolution.melee_against_turrets,
        UnitKind::Mech | UnitKind::Building => 1.0,
    };
    let taken = stats.factor(Stat::DamageTaken) * stats.factor(Stat::MeleeDamageTaken);
    by_kind * settings.multipliers.damage * taken
}
