//! The damage and instability of a melee attack.

use super::spec::Formula;
use super::{Attack, Limb, Spec};
use crate::fall::Clusters;
use crate::{Settings, Stats, Tons, Unit, UnitKind, WeightClass, limits, rounding};

/// What a unit weighs in melee.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Weight {
    pub tons: Tons,
    /// What it weighs for the instability of whoever strikes it.
    pub unbalancing_tons: Tons,
}

impl Weight {
    pub fn of(settings: &Settings, unit: &Unit) -> Self {
        if unit.kind != UnitKind::Turret {
            return unit.tons.into();
        }
        let (melee, quirk) = (&settings.melee, settings.quirks.turrets_weigh_light);
        let tons = Tons(match unit.tagged_class() {
            None => melee.default_turret,
            Some(WeightClass::Medium) if !quirk => melee.medium_turret,
            Some(WeightClass::Heavy) if !quirk => melee.heavy_turret,
            Some(_) => melee.light_turret,
        });
        Self { tons, unbalancing_tons: if quirk { Tons(0.0) } else { tons } }
    }
}

impl From<Tons> for Weight {
    fn from(tons: Tons) -> Self {
        Self { tons, unbalancing_tons: tons }
    }
}

/// What one attack does if it hits. The attacker takes its instability on a miss too.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Blow {
    pub target_damage: f64,
    pub target_instability: f64,
    pub attacker_damage: f64,
    pub attacker_instability: f64,
}

impl Formula {
    #[inline]
    fn amount(
        self,
        settings: &Settings,
        attack: Attack,
        tons: Tons,
        hexes: u32,
        strength: f64,
        reduction: f64,
    ) -> f64 {
        let hexes = if self.by_hexes { f64::from(hexes) } else { 1.0 };
        let amount = if settings.quirks.melee_rounds_twice {
            let up = |value: f32| rounding::up(f64::from(value)) as f32;
            let raw = up(self.per_ton as f32 * tons.0 as f32 * hexes as f32);
            let whole = up((raw + self.added as f32) * self.multiplier as f32 * strength as f32);
            f64::from(whole * reduction as f32)
        } else {
            let raw = self.per_ton * tons.0;
            // Of the manual's five formulas, only this attack's rounds before its modifiers.
            let raw = if attack == Attack::Dfa { rounding::up(raw) } else { raw };
            rounding::up((raw + self.added) * self.multiplier * hexes * strength) * reduction
        };
        rounding::down(amount.clamp(0.0, limits::AMOUNT))
    }
}

impl Spec {
    /// The attack between two units, each given by its weight and stats. Only a charge counts `hexes`.
    #[inline]
    pub fn blow(
        &self,
        settings: &Settings,
        attacker: (Tons, &Stats),
        target: (Weight, &Stats),
        limb: Limb,
        hexes: u32,
    ) -> Blow {
        let strength = limb.strength(settings, self.attack);
        let to_target = |which: usize| {
            let reduction = target.1.factor(self.reductions[which]);
            self.to_target[which].amount(
                settings,
                self.attack,
                attacker.0,
                hexes,
                strength,
                reduction,
            )
        };
        let to_attacker = |which: usize, tons| {
            let reduction = attacker.1.factor(self.reductions[which]);
            self.to_attacker[which].amount(settings, self.attack, tons, hexes, 1.0, reduction)
        };
        Blow {
            target_damage: to_target(0),
            target_instability: to_target(1),
            attacker_damage: to_attacker(0, target.0.tons),
            attacker_instability: to_attacker(1, target.0.unbalancing_tons),
        }
    }

    /// The hits that the target takes from a blow of this damage.
    #[inline]
    pub fn target_hits(&self, settings: &Settings, damage: f64) -> Clusters {
        let hits = f64::from(1 + self.extra_hits);
        let each = if settings.melee.extra_hits_share_damage { damage / hits } else { damage };
        Clusters::new(each * hits, each.min(self.cluster))
    }

    /// The hits that the attacker takes.
    #[inline]
    pub fn attacker_hits(&self, damage: f64) -> Clusters {
        Clusters::new(damage, self.cluster)
    }
}
