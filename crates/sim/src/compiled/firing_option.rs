//! One way to fire one gun, with every effect on it applied.

use lancesim_rules::firing::{self, Split};
use lancesim_rules::outfit::WeaponStats;
use lancesim_rules::to_hit::{self, WeaponAim};
use lancesim_rules::{
    Area, ByPips, Metres, Ranges, Settings, Special, ThroughArmor, Unit, UnitKind, WeaponCategory,
    WeaponStat, heat, jam, limits, stability,
};

use super::UnitType;
use crate::set::{BinSet, GunId};

/// An option's place in its unit's profile. It stays the same for a whole duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OptionId(pub(crate) u16);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FiringOption {
    pub(crate) gun: GunId,
    /// The bins that feed it.
    pub(crate) bins: BinSet,
    pub(crate) shots: u32,
    /// The projectiles of each shot that roll on their own.
    pub(crate) rolls: u32,
    /// To the attacker, for the whole volley.
    pub(crate) heat: i32,
    pub(crate) aim: WeaponAim,
    /// Where minimum, short, medium and long range end.
    pub(crate) band_ends: [f32; 4],
    pub(crate) reach: f32,
    /// Nearer than this it cannot fire.
    pub(crate) forbidden_range: f32,
    pub(crate) category: WeaponCategory,
    pub(crate) clusters: bool,
    pub(crate) indirect: bool,
    /// It has shots, and is no anti-missile system.
    pub(crate) attacks: bool,
    pub(crate) spares_fliers: bool,
    /// Its projectiles are alike and all go at its target, so that only their count matters.
    pub(crate) is_simple: bool,
    /// Its numbers depend on its unit's pips or its target's tags.
    pub(crate) adapts: bool,
    pub(crate) cools_down: bool,
    pub(crate) clustering: f32,
    pub(crate) jam: jam::Risk,
    pub(crate) hit: Hit,
}

/// What each projectile does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hit {
    pub(crate) damage: f32,
    pub(crate) piercing: f32,
    pub(crate) instability: f32,
    pub(crate) heat: f32,
    pub(crate) crits: Crits,
    /// A volley that hits makes an unsteady mech roll to stay up.
    pub(crate) forces_check: bool,
    /// Its load has a status for whoever it hits.
    pub(crate) leaves_status: bool,
    /// What it does depends on the armour that it meets.
    pub(crate) minds_armor: bool,
    pub(crate) ignores_cover: bool,
}

/// What some projectiles do to one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Amounts {
    pub(crate) damage: f32,
    pub(crate) heat: f32,
    pub(crate) instability: f32,
}

impl Amounts {
    /// With so many times `other` on top.
    #[inline]
    #[must_use]
    pub(crate) fn and(self, times: f32, other: Self) -> Self {
        Self {
            damage: self.damage + other.damage * times,
            heat: self.heat + other.heat * times,
            instability: self.instability + other.instability * times,
        }
    }

    pub(crate) fn of_area(settings: &Settings, area: &Area) -> Self {
        let damage = (area.damage * settings.multipliers.damage) as f32;
        Self { damage, heat: area.heat as f32, instability: area.instability as f32 }
    }
}

impl Hit {
    /// Piercing damage included.
    #[inline]
    pub(crate) fn amounts(&self) -> Amounts {
        Amounts {
            damage: self.damage + self.piercing,
            heat: self.heat,
            instability: self.instability,
        }
    }

    /// By factors for damage, heat and instability.
    #[must_use]
    pub(crate) fn scaled(self, [damage, heat, instability]: [f32; 3]) -> Self {
        Self {
            damage: self.damage * damage,
            piercing: self.piercing * damage,
            heat: self.heat * heat,
            instability: self.instability * instability,
            ..self
        }
    }

    /// What it does itself, and what it does at the middle of its area.
    pub(crate) fn and_area(self, settings: &Settings, area: &Area) -> (Option<Self>, Amounts) {
        let around = Amounts::of_area(settings, area);
        match around.damage + around.heat > 0.0 {
            true => (Some(self), around),
            false => (None, Amounts { damage: self.damage, heat: self.heat, ..around }),
        }
    }
}

/// What the chance of a critical hit takes from whatever dealt the damage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Crits {
    pub(crate) multiplier: f32,
    /// Even a hit that armour stops rolls.
    pub(crate) pierces: bool,
    pub(crate) through_armor: ThroughArmor,
}

impl Default for Crits {
    fn default() -> Self {
        Self { multiplier: 1.0, pierces: false, through_armor: ThroughArmor::default() }
    }
}

impl FiringOption {
    /// `geared` are its weapon's own numbers, after the effects on it.
    pub(super) fn new(
        settings: &Settings,
        of: &UnitType,
        id: OptionId,
        geared: &WeaponStats,
    ) -> Self {
        let (load, loading, special) = (of.load(id), of.loading(id), of.special(id));
        let (weapon, stats) = (loading.weapon, &loading.stats(settings, geared));
        let [min, short, medium, long, reach] =
            to_hit::band_ends(stats.ranges()).map(|end| end.0 as f32);
        let Split { rolls, share } = Split::new(special, stats);
        let each = |stat| stats.amount(stat) * share;
        let (shots, instability) =
            (stats.whole(WeaponStat::Shots).max(0) as u32, each(WeaponStat::Instability) as f32);
        let heat = heat::generated(settings, stats.amount(WeaponStat::Heat));
        let (piercing, through_armor) = (each(WeaponStat::Piercing), loading.through_armor());
        let location = of.parts.guns[load.gun.index()].location;
        let adapts = special.by_pips != ByPips::default() || !special.accuracy_by_tag.is_empty();
        Self {
            gun: load.gun,
            bins: load.bins,
            shots,
            rolls,
            heat: if of.unit.kind == UnitKind::Mech { heat.0 } else { 0 },
            aim: WeaponAim::new(settings, weapon, stats, location)
                .with_direct(special.direct_accuracy),
            band_ends: [min, short, medium, long],
            reach,
            forbidden_range: special.forbidden_range.max(0.0) as f32,
            category: weapon.category,
            clusters: loading.clusters(),
            indirect: loading.is_indirect(),
            attacks: shots > 0 && !special.is_ams(),
            spares_fliers: special.spares_fliers == Some(true),
            is_simple: has_alike_projectiles(special)
                && !adapts
                && weapon.overheated_multiplier == 1.0
                && shots * rolls <= limits::SHOTS,
            adapts,
            cools_down: special.cooldown >= 1.0,
            clustering: stats.amount(WeaponStat::Clustering) as f32,
            jam: jam::Risk::new(special, stats),
            hit: Hit {
                damage: (each(WeaponStat::Damage) * settings.multipliers.damage) as f32,
                piercing: (piercing * settings.multipliers.damage) as f32,
                instability,
                heat: each(WeaponStat::HeatDamage) as f32,
                crits: Crits {
                    multiplier: stats.amount(WeaponStat::CritMultiplier) as f32,
                    pierces: through_armor.multiplier > 0.0 || piercing > 0.0,
                    through_armor,
                },
                forces_check: stability::forces_check(settings, instability),
                leaves_status: !load.on_hit.is_empty(),
                minds_armor: piercing > 0.0
                    || (special.armor_multiplier, special.structure_multiplier) != (1.0, 1.0),
                ignores_cover: special.ignores_cover == Some(true),
            },
        }
    }

    /// As it is for an attacker with so many pips, against that unit.
    #[cold]
    pub(crate) fn adapted(mut self, special: &Special, pips: i32, target: &Unit) -> Self {
        let by = firing::factors_by_pips(special.by_pips, pips);
        self.hit = self.hit.scaled([by.damage, by.heat_damage, by.instability].map(|it| it as f32));
        self.heat = (f64::from(self.heat) * by.heat).round().min(limits::AMOUNT) as i32;
        self.aim.accuracy += firing::accuracy_against(special, target);
        self
    }

    /// The rolls of each shot at this range, and what each hit does.
    pub(crate) fn split_at(&self, special: &Special, range: f32) -> (u32, Hit) {
        let Some(whole) = Split::unburst(special, Metres(range.into())) else {
            return (self.rolls, self.hit);
        };
        (whole.rolls, self.hit.scaled([whole.share as f32 * self.rolls as f32; 3]))
    }

    /// What each of its rolls carries of a shot's amounts.
    pub(crate) fn share_of_shot(&self, special: &Special) -> f64 {
        Split::of(special, self.rolls).share
    }

    /// Metres around its target within which its projectiles pick a unit, from this range.
    pub(crate) fn spread_at(special: &Special, range: f32) -> f32 {
        let bursts = Split::unburst(special, Metres(range.into())).is_none();
        let of_shell = special.burst_radius.filter(|_| bursts && special.shells == Some(true));
        of_shell.map_or(special.spread, |radius| radius.0) as f32
    }

    pub(crate) fn ranges(&self) -> Ranges {
        let [min, short, medium, long] = self.band_ends.map(|end| Metres(end.into()));
        Ranges { min, short, medium, long, max: Metres(self.reach.into()) }
    }

    /// Its place among [`to_hit::range_modifiers`] at a range that it reaches.
    #[inline]
    pub(crate) fn band(&self, range: f32) -> usize {
        self.band_ends.iter().filter(|&&end| end <= range).count()
    }

    /// The same, where the nearest friend on its network is that far from the target.
    #[inline]
    pub(crate) fn networked_band(&self, range: f32, friends_range: f32) -> usize {
        self.band(to_hit::networked_range(range, friends_range, self.band_ends[0]))
    }
}

fn has_alike_projectiles(special: &Special) -> bool {
    [special.one_roll, special.streak, special.shells].iter().all(|it| *it != Some(true))
        && [special.spread, special.variance, special.falloff].iter().all(|it| *it <= 0.0)
        && special.shots_per_round == 1.0
        && special.bursts_over().is_none()
        && !special.lights_fires()
}
