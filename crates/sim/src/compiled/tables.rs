//! One set of settings, tabulated.

use lancesim_rules::check::Check;
use lancesim_rules::heat::{self, Hazard};
use lancesim_rules::movement::Gait;
use lancesim_rules::sight::{self, HILL_HEIGHT};
use lancesim_rules::stability::{Recovery, StabilityRecovery};
use lancesim_rules::to_hit::{self, RollCorrection};
use lancesim_rules::{Chance, Heat, Named, Settings, Tons, Unit, UnitKind, evasion, limits, size};

/// A chance to hit as the game shows it.
#[derive(Clone, Copy)]
pub(crate) struct ShownChance {
    pub(crate) shown: f32,
    /// How often it hits, without a streak.
    pub(crate) real: f32,
    /// What a miss adds to the streak.
    pub(crate) streak_gain: f32,
}

impl ShownChance {
    fn new(settings: &Settings, shown: Chance) -> Self {
        Self {
            shown: shown.0 as f32,
            real: RollCorrection::new(settings).real_chance(shown).0 as f32,
            streak_gain: to_hit::streak_gain(settings, shown) as f32,
        }
    }

    /// Without the error of 32 bits.
    pub(crate) fn chance(self) -> Chance {
        Chance((f64::from(self.shown) * 1e6).round() / 1e6)
    }
}

/// The shown chance for each total of modifiers that an `i8` holds.
#[derive(Clone)]
pub(crate) struct ShownChances([ShownChance; 256]);

impl ShownChances {
    fn new(settings: &Settings, base: f64) -> Self {
        // Most totals give the least or the greatest chance, whose real one is slow to find.
        let mut last = ShownChance::new(settings, Chance::NEVER);
        Self(std::array::from_fn(|index| {
            let shown = to_hit::shown_chance(settings, base, (index as i8).into());
            if shown.0 as f32 != last.shown {
                last = ShownChance::new(settings, shown);
            }
            last
        }))
    }

    #[inline]
    pub(crate) fn at(&self, modifier: i32) -> ShownChance {
        self.0[usize::from(modifier.clamp(i8::MIN.into(), i8::MAX.into()) as u8)]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct HeatRow {
    pub(crate) aim_penalty: i32,
    /// Thresholds of the movement table that this heat has reached.
    pub(crate) slowdown: u32,
}

/// The thresholds of the heat checks at one heat.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hazards([f64; Hazard::ALL.len()]);

impl Hazards {
    #[inline]
    pub(crate) fn check(&self, hazard: Hazard, guts_bonus: f64) -> Check {
        Check { threshold: self.0[hazard as usize], bonus: guts_bonus }
    }
}

#[derive(Clone)]
pub(crate) struct Tables {
    pub(crate) settings: Settings,
    /// By heat, up to the last threshold of any table.
    heat: Vec<HeatRow>,
    /// As long as `heat`, and kept apart because it is seldom read.
    hazards: Vec<Hazards>,
    /// Below this, no heat check can fail and no mech is overheated.
    pub(crate) risky_heat: Heat,
    pub(crate) heat_ceiling: Heat,
    /// By Gunnery.
    pub(crate) ranged: Vec<ShownChances>,
    /// By Piloting.
    melee: Vec<ShownChances>,
    /// Of a blow at a turret.
    surest: ShownChance,
    pub(crate) correction: RollCorrection,
    /// By the target's kind.
    pub(crate) heat_as_damage: [f32; 4],
    pub(crate) range_modifiers: [i32; 5],
    /// By whether the attacker is on a hill, plus two if the target is.
    height: [i32; 4],
    /// By the attacker's size class, then the target's.
    size: Vec<i32>,
    size_classes: usize,
    /// The distances that earn evasion pips, rising.
    pip_distances: Vec<f32>,
    /// Padded with infinity.
    pub(crate) first_pip_distances: [f32; 8],
    pub(crate) guard_shares: [f32; 4],
    /// By gait.
    pub(crate) recovery: [StabilityRecovery; 4],
}

impl Tables {
    pub(crate) fn new(settings: &Settings, size_classes: &[Tons]) -> Self {
        let hazards =
            Hazard::ALL.iter().flat_map(|hazard| hazard.table(settings).rows()).map(|row| row.0);
        let steps = [&settings.heat.movement, &settings.heat.firing].into_iter();
        let thresholds =
            steps.flat_map(|table| table.rows()).map(|row| row.0).chain(hazards.clone());
        // One more, for rules that begin above a threshold.
        let hottest = thresholds.max().unwrap_or_default().0 + 1;
        let heat_row = |heat| HeatRow {
            aim_penalty: heat::aim_penalty(settings, heat),
            slowdown: settings.heat.movement.rows_reached(heat) as u32,
        };
        let hazards_at = |heat| {
            Hazards(std::array::from_fn(|hazard| Hazard::ALL[hazard].table(settings).at(heat)))
        };
        let by_rating = |base: fn(&Settings, i32) -> f64| {
            (0..=limits::SKILL)
                .map(|rating| ShownChances::new(settings, base(settings, rating.into())))
                .collect()
        };
        let size_row = |&attacker| {
            size_classes.iter().map(move |&target| size::between(settings, attacker, target))
        };
        let pip_distances = pip_distances(settings);
        Self {
            settings: settings.clone(),
            heat: (0..=hottest).map(Heat).map(heat_row).collect(),
            hazards: (0..=hottest).map(Heat).map(hazards_at).collect(),
            risky_heat: hazards.min().unwrap_or(Heat(limits::HEAT)),
            heat_ceiling: heat::ceiling(settings),
            ranged: by_rating(to_hit::ranged_base),
            melee: by_rating(to_hit::melee_base),
            surest: ShownChance::new(settings, to_hit::shown_chance(settings, limits::AMOUNT, 0)),
            correction: RollCorrection::new(settings),
            heat_as_damage: std::array::from_fn(|kind| {
                heat::as_damage(settings, UnitKind::ALL[kind]) as f32
            }),
            height: [0.0, HILL_HEIGHT, -HILL_HEIGHT, 0.0]
                .map(|above| sight::height_modifier(settings, above)),
            range_modifiers: to_hit::range_modifiers(settings),
            size: size_classes
                .iter()
                .flat_map(size_row)
                .map(|modifier| modifier.clamp(-1000, 1000))
                .collect(),
            size_classes: size_classes.len(),
            first_pip_distances: std::array::from_fn(|row| {
                pip_distances.get(row).copied().unwrap_or(f32::INFINITY)
            }),
            pip_distances,
            guard_shares: std::array::from_fn(|level| evasion::guard_share(settings, level) as f32),
            recovery: [Recovery::Stayed, Recovery::Walked, Recovery::Ran, Recovery::Jumped]
                .map(|recovery| recovery.amount(settings)),
        }
    }

    #[inline]
    pub(crate) fn heat(&self, heat: Heat) -> &HeatRow {
        &self.heat[(heat.0 as usize).min(self.heat.len() - 1)]
    }

    #[inline]
    pub(crate) fn hazards(&self, heat: Heat) -> &Hazards {
        &self.hazards[(heat.0 as usize).min(self.hazards.len() - 1)]
    }

    /// The heat above which no table changes.
    pub(crate) fn hottest(&self) -> Heat {
        Heat(self.heat.len() as i32 - 1)
    }

    /// The shown chance of a melee attack.
    #[inline]
    pub(crate) fn blow_chance(
        &self,
        piloting: i32,
        target: UnitKind,
        modifier: i32,
    ) -> ShownChance {
        let shown_chances = &self.melee[piloting.clamp(0, limits::SKILL.into()) as usize];
        if target == UnitKind::Turret { self.surest } else { shown_chances.at(modifier) }
    }

    #[inline]
    pub(crate) fn size(&self, attacker: u32, target: u32) -> i32 {
        self.size[attacker as usize * self.size_classes + target as usize]
    }

    #[inline]
    pub(crate) fn height(&self, attacker_on_hill: bool, target_on_hill: bool) -> i32 {
        self.height[usize::from(attacker_on_hill) + 2 * usize::from(target_on_hill)]
    }

    /// How many of the distances that earn pips a move passes.
    #[inline]
    pub(crate) fn pip_row(&self, moved: f32) -> usize {
        let passed = self.first_pip_distances.map(|distance| u32::from(distance < moved));
        match passed.iter().sum::<u32>() {
            8 => self.pip_distances.partition_point(|&distance| distance < moved),
            passed => passed as usize,
        }
    }
}

/// The distances that earn evasion pips, rising.
pub(super) fn pip_distances(settings: &Settings) -> Vec<f32> {
    let mut distances: Vec<_> = settings.to_hit.pip_distances.iter().map(|&it| it as f32).collect();
    distances.sort_by(f32::total_cmp);
    distances
}

/// What one set of settings makes of one type of unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct UnitOdds {
    /// Its to-hit modifier for each gait.
    pub(crate) moving: [i32; 4],
    /// The to-hit modifier against its class.
    pub(crate) as_target: i32,
    /// The to-hit modifier against each of its sides.
    pub(crate) flanks: [i32; 4],
}

impl UnitOdds {
    pub(crate) fn new(settings: &Settings, unit: &Unit) -> Self {
        Self {
            moving: std::array::from_fn(|gait| {
                to_hit::movement_modifier(settings, unit, Gait::ALL[gait])
            }),
            as_target: to_hit::class_modifier(settings, unit),
            flanks: to_hit::flank_modifiers(settings, unit.kind),
        }
    }
}
