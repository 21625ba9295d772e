//! The chance to hit: modifiers, the shown chance, and the game's bent dice.

use crate::melee::{self, Limb, Spec};
use crate::movement::Gait;
use crate::outfit::WeaponStats;
use crate::sight::LineOfFire;
use crate::{
    Chance, Location, Metres, Ranges, Settings, Stat, Stats, Unit, UnitKind, Weapon,
    WeaponCategory, WeaponStat, evasion, limits, rounding, size,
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

/// The chance before modifiers of a shot.
pub fn ranged_base(settings: &Settings, gunnery: i32) -> f64 {
    let bonus = settings.attack_mod.shot_bonus * f64::from(settings.custom_ammo.enabled);
    settings.to_hit.base_floor + f64::from(gunnery) / settings.to_hit.gunnery_divisor + bonus
}

/// The chance before modifiers of a blow.
pub fn melee_base(settings: &Settings, piloting: i32) -> f64 {
    let bonus = settings.attack_mod.blow_bonus * f64::from(settings.custom_ammo.enabled);
    settings.game_piloting.base_floor + f64::from(piloting) / settings.game_piloting.divisor + bonus
}

/// The chance that a total of modifiers takes away.
fn penalty(settings: &Settings, modifier: i32) -> f64 {
    let to_hit = &settings.to_hit;
    if modifier < 0 {
        let allowed = settings.resolution.allow_negative_modifier;
        return if allowed { f64::from(modifier) * to_hit.step_values[0] } else { 0.0 };
    }
    let mut left = modifier;
    let mut lost = 0.0;
    for (&threshold, value) in to_hit.step_thresholds.iter().zip(&to_hit.step_values).rev() {
        lost += f64::from((left - threshold).max(0)) * value;
        left = left.min(threshold);
    }
    lost
}

/// The chance that the game shows.
pub fn shown_chance(settings: &Settings, base: f64, modifier: i32) -> Chance {
    // In billionths, so that 0.775 - 0.05 is the same number however it was summed.
    const PARTS: f64 = 1e9;
    let modded = &settings.attack_mod;
    let (step, least, most) = match settings.custom_ammo.enabled {
        true => (modded.chance_step, modded.least_chance, modded.most_chance),
        false => (f64::from(settings.game.hit_chance_step) / 100.0, 0.05, 0.95),
    };
    let exact = base - penalty(settings, modifier);
    let stepped = if step * PARTS >= 1.0 { rounding::nearest(exact / step) * step } else { exact };
    Chance(rounding::nearest(stepped.min(most).max(least) * PARTS) / PARTS)
}

/// How the game bends attack rolls, so that good chances are better and poor ones worse than shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RollCorrection {
    /// The share of a roll that comes from the curve.
    bent: f64,
}

impl RollCorrection {
    pub fn new(settings: &Settings) -> Self {
        let strength =
            if settings.custom_ammo.enabled { settings.attack_mod.roll_correction } else { 1.0 };
        Self { bent: strength * f64::from(settings.game.roll_correction) / 2.0 }
    }

    pub fn is_on(self) -> bool {
        self.bent > 0.0
    }

    /// What a uniform roll becomes. It hits if that is under the shown chance.
    #[inline]
    pub fn roll(self, roll: f64) -> f64 {
        let bend = 1.6 * roll - 0.8;
        roll + self.bent * (bend * bend * bend + 0.5 - roll)
    }

    /// How often a shown chance hits, without the streak breaker's help.
    pub fn real_chance(self, shown: Chance) -> Chance {
        if !self.is_on() {
            return shown;
        }
        let (mut hits, mut misses) = (0.0, 1.0);
        for _ in 0..40 {
            let roll = (hits + misses) / 2.0;
            *(if self.roll(roll) <= shown.0 { &mut hits } else { &mut misses }) = roll;
        }
        Chance(hits)
    }
}

/// What a miss at this chance takes off its team's rolls, until one hits.
pub fn streak_gain(settings: &Settings, shown: Chance) -> f64 {
    let (threshold, divider) = match settings.custom_ammo.enabled {
        true => (settings.attack_mod.streak_threshold, settings.attack_mod.streak_divider),
        false => (0.5, 5.0),
    };
    match divider {
        _ if !settings.game.streak_breaker || shown.0 <= threshold => 0.0,
        ..=0.0 => 0.0 - divider,
        _ => (shown.0 - threshold) / divider,
    }
}

/// The modifiers inside minimum, short, medium, long and maximum range, before an attacker's own.
pub fn range_modifiers(settings: &Settings) -> [i32; 5] {
    let to_hit = &settings.to_hit;
    [
        to_hit.minimum_range,
        to_hit.short_range,
        to_hit.medium_range,
        to_hit.long_range,
        to_hit.maximum_range,
    ]
}

/// What an attacker with these stats adds to each of [`range_modifiers`].
pub fn own_range_modifiers(stats: &Stats) -> [i32; 5] {
    use Stat::*;
    [MinimumRangeAim, ShortRangeAim, MediumRangeAim, LongRangeAim, MaximumRangeAim]
        .map(|it| stats.whole(it))
}

/// As bits: the C3 networks that a unit with these stats is on.
pub fn networks(settings: &Settings, stats: &Stats) -> u8 {
    let is_network = |stat: Stat| {
        settings.activatable.networks.iter().any(|tag| Stat::of_encounter_tag(tag) == Some(stat))
    };
    let tags = Stat::ENCOUNTER_TAGS.into_iter().enumerate();
    tags.map(|(bit, stat)| u8::from(stats.is_on(stat) && is_network(stat)) << bit).sum()
}

/// The range whose band counts, where a friend on its network is at that distance from the target.
#[inline]
pub fn networked_range(own: f32, friends: f32, minimum: f32) -> f32 {
    if friends < own { friends.max(minimum) } else { own }
}

/// By [`Side`](crate::Side): the modifier of an attack from there.
pub fn flank_modifiers(settings: &Settings, target: UnitKind) -> [i32; 4] {
    let modded = &settings.attack_mod;
    let [front, side, rear] = match target {
        _ if !settings.custom_ammo.enabled => [0; 3],
        UnitKind::Mech => [modded.mech_front, modded.mech_side, modded.mech_rear],
        UnitKind::Vehicle => [modded.vehicle_front, modded.vehicle_side, modded.vehicle_rear],
        UnitKind::Turret | UnitKind::Building => [0; 3],
    };
    [front, side, side, rear]
}

/// Where each band of [`range_modifiers`] ends, never before the one before it.
#[inline]
pub fn band_ends(ranges: Ranges) -> [Metres; 5] {
    let mut reached = 0.0;
    [ranges.min, ranges.short, ranges.medium, ranges.long, ranges.max].map(|Metres(end)| {
        reached = end.max(reached);
        Metres(reached.min(ranges.max.0))
    })
}

/// The modifier for the attacker's own move.
pub fn movement_modifier(settings: &Settings, unit: &Unit, gait: Gait) -> i32 {
    let to_hit = &settings.to_hit;
    let any_move = match unit.kind {
        UnitKind::Mech => {
            [to_hit.light_moved, to_hit.medium_moved, to_hit.heavy_moved, to_hit.assault_moved]
                [unit.class as usize]
        }
        _ => to_hit.vehicle_moved,
    };
    match gait {
        Gait::Stay => 0,
        Gait::Walk => any_move,
        Gait::Run => any_move + to_hit.ran,
        Gait::Jump => any_move + settings.cbtbe.to_hit_self_jumped,
    }
}

/// The modifier for the target's kind and class.
pub fn class_modifier(settings: &Settings, target: &Unit) -> i32 {
    let to_hit = &settings.to_hit;
    let by_class = match target.kind {
        UnitKind::Mech => [to_hit.light, to_hit.medium, to_hit.heavy, to_hit.assault],
        UnitKind::Vehicle => [
            to_hit.light_vehicle,
            to_hit.medium_vehicle,
            to_hit.heavy_vehicle,
            to_hit.assault_vehicle,
        ],
        UnitKind::Turret => {
            [to_hit.light_turret, to_hit.medium_turret, to_hit.heavy_turret, to_hit.assault_turret]
        }
        UnitKind::Building => [0; 4],
    };
    by_class[target.class as usize]
}
