//! The chance to hit. This file sums an attack's modifiers.

mod chance;
mod terms;

pub use self::chance::*;
pub use self::terms::*;
use crate::melee::{self, Limb, Spec};
use crate::outfit::WeaponStats;
use crate::sight::LineOfFire;
use crate::{
    Location, Settings, Stat, Stats, Weapon, WeaponCategory, WeaponStat, evasion, limits, rounding,
    size,
};

macro_rules! modifiers {
    ($($field:ident = $name:literal,)+) => {
        /// Everything that makes one attack harder (positive) or easier.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct Modifiers {
            $(pub $field: i32,)+
        }

        impl Modifiers {
            #[inline]
            pub fn total(&self) -> i32 {
                0 $(+ self.$field)+
            }

            fn plus(&self, other: &Self) -> Self {
                Self { $($field: self.$field + other.$field,)+ }
            }

            /// Those that are not 0, in a player's words.
            pub fn named(&self) -> impl Iterator<Item = (&'static str, i32)> + use<> {
                [$(($name, self.$field)),+].into_iter().filter(|row| row.1 != 0)
            }
        }
    };
}

modifiers! {
    attack = "attack",
    range = "range",
    weapon = "weapon",
    weapon_damaged = "damaged weapon",
    refire = "refire",
    actuators = "actuators",
    gear = "gear",
    movement = "own move",
    stood_up = "stood up",
    heat = "heat",
    impaired = "sensors impaired",
    ecm = "ECM",
    piloting = "piloting difference",
    size = "size",
    flank = "flank",
    ground = "own ground",
    height = "height",
    line = "line of fire",
    target_ground = "target's ground",
    evasion = "evasion",
    target = "target",
    target_down = "target down",
}

/// What a unit's stats say about its own attacks and about those against it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ratings {
    pub gunnery: i32,
    pub piloting: i32,
    gear: i32,
    impaired: i32,
    indirect_aim: i32,
    against_shots: i32,
    /// On top of `against_shots`, for a shot over a hill.
    against_indirect: i32,
    against_missiles: i32,
    against_blows: i32,
    jammed: i32,
    /// What its ECM adds to shots at it, less what the attacker's probe sees through.
    shield: i32,
    probe: i32,
}

impl Ratings {
    pub fn new(stats: &Stats) -> Self {
        let against_all = stats.whole(Stat::ToHitThisUnit);
        Self {
            gunnery: stats.whole(Stat::Gunnery).clamp(0, limits::SKILL.into()),
            piloting: stats.whole(Stat::Piloting),
            gear: stats.whole(Stat::Accuracy),
            impaired: stats.whole(Stat::Impairment),
            against_shots: against_all + stats.whole(Stat::ToHitThisUnitDirect),
            indirect_aim: stats.whole(Stat::IndirectAim),
            against_indirect: stats.whole(Stat::ToHitThisUnitIndirect)
                - stats.whole(Stat::ToHitThisUnitDirect),
            against_missiles: stats.whole(Stat::ToHitThisUnitMissile),
            against_blows: against_all + stats.whole(Stat::ToHitThisUnitMelee),
            jammed: stats.whole(Stat::EcmJammed),
            shield: stats.whole(Stat::EcmShield) - stats.whole(Stat::ProbePing),
            probe: stats.whole(Stat::ProbeCarrier),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Attacker {
    pub ratings: Ratings,
    /// From [`movement_modifier`].
    pub movement: i32,
    /// From [`heat::aim_penalty`](crate::heat::aim_penalty).
    pub heat: i32,
    pub stood_up: bool,
    /// The modifier of attacks from the ground that it stands on.
    pub ground: i32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Defender {
    pub ratings: Ratings,
    /// From [`class_modifier`].
    pub class: i32,
    pub pips: i32,
    pub prone: bool,
    pub shut_down: bool,
    /// The modifiers of the ground that it stands on: against shots, and against blows.
    pub ground: [i32; 2],
    /// From [`flank_modifiers`], for the side that is attacked. It does not count against a prone mech.
    pub flank: i32,
}

impl Defender {
    #[inline]
    fn flank(&self) -> i32 {
        self.flank * i32::from(!self.prone)
    }
}

/// What lies between a shot's attacker and its target.
#[derive(Clone, Copy, Debug, Default)]
pub struct Between {
    /// From [`size::between`].
    pub size: i32,
    /// From [`sight::height_modifier`](crate::sight::height_modifier).
    pub height: i32,
    pub line: LineOfFire,
}

/// By [`LineOfFire`]: its modifier between units with these ratings.
#[inline]
pub fn line_modifiers(settings: &Settings, attacker: &Ratings, defender: &Ratings) -> [i32; 3] {
    let indirect = (settings.to_hit.indirect + attacker.indirect_aim).max(0);
    [0, settings.to_hit.obstructed, indirect + defender.against_indirect]
}

/// What one weapon adds to the modifiers of its own shots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WeaponAim {
    /// Of a shot that is not over a hill.
    pub accuracy: i32,
    /// The part of that which a shot over a hill lacks.
    pub direct: i32,
    pub refire: i32,
    pips_ignored: i32,
    is_missile: bool,
    ignores_size: bool,
    /// The setting's, once it has taken a critical hit.
    pub damaged: i32,
    /// From [`Actuators::aim_penalty`](crate::critical::Actuators::aim_penalty).
    pub actuators: i32,
}

impl WeaponAim {
    /// Of an undamaged weapon in a sound limb.
    pub fn new(settings: &Settings, weapon: &Weapon, stats: &WeaponStats, at: Location) -> Self {
        let in_arm = if at.is_arm() { settings.to_hit.arm_mounted } else { 0 };
        Self {
            accuracy: stats.whole(WeaponStat::Accuracy) + in_arm,
            refire: stats.whole(WeaponStat::Refire).max(0),
            pips_ignored: stats.whole(WeaponStat::PipsIgnored),
            is_missile: weapon.category == WeaponCategory::Missile,
            ignores_size: !size::applies_to(settings, weapon),
            ..Self::default()
        }
    }

    /// With a modifier that only shots in plain sight have.
    #[must_use]
    pub fn with_direct(self, modifier: f64) -> Self {
        let direct = rounding::nearest(modifier.clamp(-1000.0, 1000.0)) as i32;
        Self { accuracy: self.accuracy + direct, direct, ..self }
    }
}

/// The modifiers of a ranged attack. The engine, the AI and `calc` all sum them here.
#[derive(Clone, Copy, Debug)]
pub struct RangedOdds<'a> {
    settings: &'a Settings,
    /// Those of an ordinary weapon with none of its own, and their total.
    shared: Modifiers,
    shared_total: i32,
    pips: i32,
    against_missiles: i32,
    is_indirect: bool,
}

impl<'a> RangedOdds<'a> {
    #[inline(always)]
    pub fn new(
        settings: &'a Settings,
        attacker: &Attacker,
        defender: &Defender,
        between: Between,
    ) -> Self {
        let (to_hit, Defender { ratings, pips, .. }) = (&settings.to_hit, *defender);
        let shared = Modifiers {
            stood_up: i32::from(attacker.stood_up) * to_hit.stood_up,
            heat: attacker.heat,
            ecm: attacker.ratings.jammed + (ratings.shield - attacker.ratings.probe).max(0),
            size: between.size,
            flank: defender.flank(),
            height: between.height,
            line: line_modifiers(settings, &attacker.ratings, &ratings)[between.line as usize],
            target_ground: defender.ground[0],
            evasion: evasion::modifier(settings, pips),
            target: defender.class + ratings.against_shots,
            target_down: i32::from(defender.prone) * to_hit.prone
                + i32::from(defender.shut_down) * to_hit.shut_down,
            ..of_any_attack(attacker)
        };
        let (shared_total, against_missiles) = (shared.total(), ratings.against_missiles);
        let is_indirect = between.line == LineOfFire::Blocked;
        Self { settings, shared, shared_total, pips, against_missiles, is_indirect }
    }

    /// `range` is one of [`range_modifiers`]. A weapon `refires` if it fired in its last activation.
    pub fn modifiers(&self, weapon: &WeaponAim, range: i32, refires: bool) -> Modifiers {
        self.shared.plus(&self.of_weapon(weapon, range, refires))
    }

    /// The total of [`Self::modifiers`].
    #[inline]
    pub fn total(&self, weapon: &WeaponAim, range: i32, refires: bool) -> i32 {
        self.shared_total + self.of_weapon(weapon, range, refires).total()
    }

    /// How one weapon's differ from the shared ones.
    #[inline]
    fn of_weapon(&self, weapon: &WeaponAim, range: i32, refires: bool) -> Modifiers {
        let mut own = Modifiers {
            range,
            weapon: weapon.accuracy - i32::from(self.is_indirect) * weapon.direct,
            weapon_damaged: weapon.damaged,
            refire: i32::from(refires) * weapon.refire,
            actuators: weapon.actuators,
            target: i32::from(weapon.is_missile) * self.against_missiles,
            ..Modifiers::default()
        };
        if weapon.pips_ignored != 0 || weapon.ignores_size {
            std::hint::cold_path();
            let evasion = evasion::modifier(self.settings, self.pips - weapon.pips_ignored);
            own.evasion = evasion - self.shared.evasion;
            own.size = -i32::from(weapon.ignores_size) * self.shared.size;
        }
        own
    }
}

/// The modifiers of a melee attack. The engine, the AI and `calc` all sum them here.
#[inline]
pub fn of_blow(
    settings: &Settings,
    attacker: &Attacker,
    defender: &Defender,
    spec: &Spec,
    limb: Limb,
) -> Modifiers {
    Modifiers {
        attack: spec.modifier,
        heat: attacker.heat * i32::from(settings.quirks.heat_spoils_blows),
        flank: defender.flank(),
        actuators: limb.modifier(settings, spec.attack),
        piloting: spec.piloting_modifier(attacker.ratings.piloting, defender.ratings.piloting),
        evasion: evasion::modifier(settings, defender.pips - spec.pips_ignored),
        target: defender.class + defender.ratings.against_blows,
        target_ground: defender.ground[1],
        target_down: melee::down_modifier(settings, defender.prone, defender.shut_down),
        ..of_any_attack(attacker)
    }
}

#[inline]
fn of_any_attack(attacker: &Attacker) -> Modifiers {
    Modifiers {
        gear: attacker.ratings.gear,
        impaired: attacker.ratings.impaired,
        movement: attacker.movement,
        ground: attacker.ground,
        ..Modifiers::default()
    }
}
