//! The ways in which a weapon can fire, and the numbers of each: weapon, gear, mode and ammunition together.

use crate::outfit::{self, WeaponStats};
use crate::{
    AmmoBin, ByPips, Carried, Heat, Metres, Named, Settings, Special, ThroughArmor, Unit,
    Variation, Weapon, WeaponCategory, WeaponStat, limits, rounding,
};

/// What a shell must fly before it bursts, unless its file says.
const BURST_AFTER: Metres = Metres(30.0);
/// A part of a round that is too small to cost a whole one.
const FREE_PART_OF_A_ROUND: f64 = 0.1;

/// The tag by which each of a weapon's projectiles rolls on its own, and lands on its own.
const EACH_ALONE: &str = "wr-clustered_shots";

/// A weapon in one of its modes, with one kind of ammunition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loading<'a> {
    pub weapon: &'a Weapon,
    pub mode: Option<&'a Variation>,
    /// None if it needs no rounds.
    pub ammunition: Option<&'a Variation>,
}

/// Each way to fire a weapon that its own rounds and these bins allow, those of its starting mode first.
pub fn loadings<'a>(
    weapon: &'a Weapon,
    bins: impl Iterator<Item = &'a AmmoBin> + Clone,
) -> Vec<Loading<'a>> {
    let mut loadings = Vec::new();
    for mode in weapon.each_mode() {
        let (unloaded, first) = (Loading { weapon, mode, ammunition: None }, loadings.len());
        let shared = weapon.internal_bins.iter().chain(bins.clone());
        let kinds = shared.filter(|bin| unloaded.takes(bin)).map(|bin| &bin.ammunition);
        for kind in unloaded.own_kind().into_iter().chain(kinds) {
            if !loadings[first..].iter().any(|it: &Loading| it.is_loaded_with(kind)) {
                loadings.push(Loading { ammunition: Some(kind), ..unloaded });
            }
        }
        if unloaded.category().is_none() && weapon.internal_ammo == 0 {
            loadings.push(unloaded);
        }
    }
    loadings
}

/// [`loadings`] of a weapon on this unit.
pub fn loadings_on<'a>(unit: &'a Unit, weapon: &'a Weapon) -> Vec<Loading<'a>> {
    loadings(weapon, unit.parts.iter().filter_map(|mounted| mounted.part.ammo.as_ref()))
}

impl<'a> Loading<'a> {
    /// Of the bins that feed it.
    pub fn category(&self) -> Option<&'a str> {
        self.mode.and_then(|mode| mode.ammo.as_deref()).or(self.weapon.ammo.as_deref())
    }

    /// That of the weapon's `internal_ammo`, if this mode can fire it.
    fn own_kind(&self) -> Option<&'a Variation> {
        let is_own = self.weapon.ammo.as_deref().zip(self.category());
        let is_own = is_own.is_none_or(|(own, wanted)| own.eq_ignore_ascii_case(wanted));
        (self.weapon.internal_ammo > 0 && is_own).then_some(&self.weapon.internal_kind)
    }

    fn takes(&self, bin: &AmmoBin) -> bool {
        let is_barred = |id: &String| id.eq_ignore_ascii_case(&bin.ammunition.id);
        self.category().is_some_and(|own| own.eq_ignore_ascii_case(&bin.category))
            && !self.weapon.barred_ammunition.iter().any(is_barred)
    }

    /// By its mode's id or name. With no mode, it is in [`Variation::BASE`].
    pub fn is_in_mode(&self, name: &str) -> bool {
        self.mode.map_or(name.eq_ignore_ascii_case(Variation::BASE), |mode| mode.is_called(name))
    }

    pub fn fires_own_rounds(&self) -> bool {
        self.own_kind().is_some_and(|own| self.is_loaded_with(own))
    }

    pub fn fires_from(&self, bin: &AmmoBin) -> bool {
        self.takes(bin) && self.is_loaded_with(&bin.ammunition)
    }

    fn is_loaded_with(&self, kind: &Variation) -> bool {
        self.ammunition.is_some_and(|own| own.is_same_kind(kind))
    }

    /// The lower first.
    fn layers(&self) -> impl Iterator<Item = &'a Variation> + use<'a> {
        self.ammunition.into_iter().chain(self.mode)
    }

    fn rolls_each_alone(&self) -> bool {
        self.weapon.tags.iter().any(|tag| tag.eq_ignore_ascii_case(EACH_ALONE))
    }

    pub fn special(&self) -> Special {
        let mut all = self.weapon.special.clone();
        self.layers().for_each(|layer| all.add(&layer.special));
        all.jam_gunnery = self.ammunition.and_then(|it| it.special.jam_gunnery).or(all.jam_gunnery);
        if self.rolls_each_alone() {
            (all.one_roll, all.projectiles_roll) = (None, Some(true));
        }
        all
    }

    /// Whether anti-missile fire can hit its projectiles.
    pub fn can_be_shot_down(&self, special: &Special) -> bool {
        special.is_missile.unwrap_or(self.weapon.category == WeaponCategory::Missile)
            && special.ams_immune != Some(true)
    }

    pub fn clusters(&self) -> bool {
        !self.rolls_each_alone()
            && self
                .layers()
                .fold(self.weapon.clusters, |below, layer| layer.clusters.unwrap_or(below))
    }

    pub fn is_indirect(&self) -> bool {
        self.layers().fold(self.weapon.indirect, |below, layer| layer.indirect.unwrap_or(below))
    }

    pub fn through_armor(&self) -> ThroughArmor {
        self.layers().fold(self.weapon.through_armor, |sum, layer| sum.plus(layer.through_armor))
    }

    /// Such as `x2, Inferno`. It names only what the weapon has a choice of, among `all` its loadings.
    pub fn name(&self, all: &[Self]) -> String {
        let mode = self.mode.filter(|_| self.weapon.each_mode().count() > 1);
        let is_other_kind =
            |other: &Self| other.mode == self.mode && other.ammunition != self.ammunition;
        let differs = |kind: &&Variation| all.iter().any(is_other_kind) || !kind.is_plain();
        let names = mode.into_iter().chain(self.ammunition.filter(differs)).map(|it| &*it.name);
        Vec::from_iter(names.filter(|name| !name.is_empty())).join(", ")
    }

    /// The numbers of a shot. `geared` are the weapon's own, after the effects of gear.
    pub fn stats(&self, settings: &Settings, geared: &WeaponStats) -> WeaponStats {
        use WeaponStat::*;
        let (own, is_modded) = (WeaponStats::new(self.weapon), settings.custom_ammo.enabled);
        let mut stats = *geared;
        for &stat in WeaponStat::ALL {
            let change = |layer: Option<&Variation>| layer.map_or((0.0, 1.0), |it| it.change(stat));
            let (lower, upper) = (change(self.ammunition), change(self.mode));
            let (added, factor) = (lower.0 + upper.0, lower.1 * upper.1);
            let carried = match stat {
                Damage | Piercing => Some(Carried::Damage),
                HeatDamage => Some(Carried::Heat),
                Instability => Some(Carried::Instability),
                _ => None,
            };
            let gear_scales = stat == Heat && is_modded
                || carried.is_some_and(|it| self.weapon.gear_scales.contains(&it));
            let value = match gear_scales {
                true if own[stat] == 0.0 => 0.0,
                true => geared[stat] * (1.0 + added / own[stat]) * factor,
                false => (geared[stat] + added) * factor,
            };
            let value = value.clamp(-limits::AMOUNT, limits::AMOUNT);
            let is_whole = is_modded && (carried.is_some() || stat == Shots);
            stats[stat] = if is_whole { rounding::nearest_even(value) } else { value };
        }
        stats
    }
}

/// How the shots of a volley become rolls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Split {
    /// For each shot.
    pub rolls: u32,
    /// Of a shot's amounts, for each roll.
    pub share: f64,
}

impl Split {
    /// For a shell, that of one that bursts.
    pub fn new(special: &Special, stats: &WeaponStats) -> Self {
        let most = limits::ROLLS / (stats.whole(WeaponStat::Shots).max(1) as u32);
        let rolls = (stats.whole(WeaponStat::Projectiles).max(1) as u32).min(most);
        Self::of(special, rolls)
    }

    /// The same for a shot of so many projectiles.
    pub fn of(special: &Special, rolls: u32) -> Self {
        let is_shared = special.whole_pellets != Some(true);
        match special.pellets.unwrap_or(true) {
            _ if special.shells == Some(true) => Self { rolls, share: 1.0 / f64::from(rolls) },
            true if is_shared => Self { rolls, share: 1.0 / f64::from(rolls) },
            true if special.projectiles_roll == Some(false) => Self { rolls: 1, share: 1.0 },
            false if special.projectiles_roll != Some(true) => Self { rolls: 1, share: 1.0 },
            _ => Self { rolls, share: 1.0 },
        }
    }

    /// That of a shell whose target is too near for it to burst, if this one is.
    pub fn unburst(special: &Special, range: Metres) -> Option<Self> {
        let is_near = range < special.burst_after.unwrap_or(BURST_AFTER);
        (special.shells == Some(true) && is_near)
            .then_some(Self { rolls: 1, share: special.unburst_share })
    }
}

/// The rounds that so many shots use.
pub fn rounds_for(special: &Special, shots: u32) -> u32 {
    let exact = f64::from(shots) / special.shots_per_round.max(0.001);
    rounding::up(exact - FREE_PART_OF_A_ROUND).max(0.0) as u32
}

/// The most shots, up to those `wanted`, that so many rounds give.
pub fn shots_from(special: &Special, rounds: u32, wanted: u32) -> u32 {
    (0..=wanted).rfind(|&shots| rounds_for(special, shots) <= rounds).unwrap_or(0)
}

/// The heat of a volley that fires only so many of its shots.
#[inline]
pub fn heat_of_short_volley(settings: &Settings, whole: Heat, fired: u32, shots: u32) -> Heat {
    let unfired = i64::from(shots - fired) * i64::from(settings.custom_ammo.enabled);
    Heat(whole.0 - (i64::from(whole.0) * unfired / i64::from(shots.max(1))) as i32)
}

/// What an attacker with so many pips multiplies each of these by.
pub fn factors_by_pips(powers: ByPips, pips: i32) -> ByPips {
    let factor = |power: f64| libm::pow(pips.max(1).into(), power.clamp(-4.0, 4.0));
    ByPips {
        damage: factor(powers.damage),
        heat: factor(powers.heat),
        heat_damage: factor(powers.heat_damage),
        instability: factor(powers.instability),
    }
}

/// The to-hit modifier that it has against a unit's tags.
pub fn accuracy_against(special: &Special, target: &Unit) -> i32 {
    let modifiers = special.accuracy_by_tag.iter().filter(|(tag, _)| target.has_tag(tag));
    rounding::nearest(modifiers.map(|it| it.1).sum::<f64>().clamp(-1000.0, 1000.0)) as i32
}

/// How likely a projectile that spreads over `radius` is to pick a unit at this distance from its target.
pub fn weight_of_stray(radius: f32, distance: f32) -> f32 {
    (radius - distance).max(0.0)
}

/// The chance that one anti-missile shot hits a missile.
pub fn interception(ams: &Special, missile: &Special) -> f64 {
    ((ams.ams_chance + missile.ams_chance) * missile.missile_exposure).clamp(0.0, 1.0)
}

/// What one anti-missile hit takes from a missile, and what a missile of that weapon can take.
pub fn ams_damage_and_missile_health(special: &Special) -> [f64; 2] {
    [special.ams_damage, special.missile_health].map(|it| if it > 0.0 { it } else { 1.0 })
}

/// The numbers of one way to fire, for those who list them.
pub struct Volley {
    /// Of one shot.
    pub stats: WeaponStats,
    pub special: Special,
    split: Split,
}

impl Volley {
    pub fn new(settings: &Settings, loading: &Loading, geared: &WeaponStats) -> Self {
        let (stats, special) = (loading.stats(settings, geared), loading.special());
        Self { split: Split::new(&special, &stats), stats, special }
    }

    /// Those of each of a unit's weapons that attacks, in its starting mode with its first ammunition.
    pub fn first_of_each<'a>(
        settings: &'a Settings,
        unit: &'a Unit,
    ) -> impl Iterator<Item = Self> + 'a {
        unit.parts.iter().filter_map(|mounted| {
            let weapon = mounted.part.weapon.as_ref()?;
            let geared = outfit::geared_weapon(settings, unit, weapon, mounted.location);
            Some(Self::new(settings, loadings_on(unit, weapon).first()?, &geared))
                .filter(|it| !it.special.is_ams())
        })
    }

    pub fn shots(&self) -> u32 {
        self.stats.whole(WeaponStat::Shots).max(0) as u32
    }

    pub fn rolls(&self) -> u32 {
        self.shots() * self.split.rolls
    }

    /// What each roll carries of an amount.
    pub fn each(&self, stat: WeaponStat) -> f64 {
        self.stats.amount(stat) * self.split.share
    }

    /// To its target if every roll hits, with what pierces and what its area does there.
    pub fn damage(&self) -> f64 {
        let of_area = self.special.bursts_over().map_or(0.0, |area| area.damage);
        f64::from(self.rolls())
            * (self.each(WeaponStat::Damage) + self.each(WeaponStat::Piercing) + of_area)
    }
}
