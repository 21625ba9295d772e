//! The name and meaning of everything that is measured.

use std::fmt;
use std::sync::{Arc, LazyLock};

use lancesim_rules::{Lance, Named};
use serde::{Deserialize, Serialize};

use super::column::*;
use crate::{Counter, Counts};

/// What a row describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Duel,
    Lance,
    Unit,
}

/// How much a tally keeps. A study of many variants keeps less of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Detail {
    /// The metrics of [`Metric::SUMMARY`], `draw_rate.timeout`, and those of encounters and powers.
    Totals,
    /// Also, for each style of play, the lances' scores and the whole duel's mishaps and time-outs.
    Summary,
    /// Every metric of the lances and the whole duel, and for each style all of [`Metric::BY_STYLE`].
    Lances,
    /// Rounds too, the units of listed lances, and for each style every metric of the lances and
    /// the whole duel.
    Listed,
    /// The units of drawn lances too, but for every unit only [`Metric::BRIEF`].
    Brief,
    /// Every metric of every unit.
    Full,
}

impl Detail {
    pub fn keeps_units_of(self, lance: &Lance) -> bool {
        self > Self::Listed || (self == Self::Listed && !lance.roster.is_drawn())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MetricKind {
    /// A share from 0 to 1: every `_rate`, `score` and `hits_per_shot`.
    Rate,
    /// For each duel, or for each appearance of a unit.
    Mean,
    /// One total over another.
    Ratio,
}

#[derive(Clone, Debug)]
pub struct Metric(Handle);

#[derive(Clone, Debug)]
enum Handle {
    BuiltIn(&'static Definition),
    Extra(Arc<str>, MetricKind),
}

#[derive(Debug)]
struct Definition {
    name: String,
    help: String,
    kind: MetricKind,
    levels: &'static [Level],
    column: usize,
    over: usize,
    counts_per_unit: u32,
}

impl Metric {
    /// The metrics of `summary.csv`, in its order.
    pub const SUMMARY: [&str; 12] = [
        "score",
        "win_rate",
        "draw_rate",
        "rounds",
        "kills",
        "deaths",
        "shutdowns",
        "ammo_explosions",
        "knockdowns",
        "shutdown_rate",
        "ammo_explosion_rate",
        "knockdown_rate",
    ];

    /// The metrics that are shown for each style of play.
    pub const BY_STYLE: [&str; 4] = ["score", "shutdowns", "ammo_explosions", "knockdowns"];

    /// What a survey keeps of each unit.
    pub const BRIEF: [&str; 13] = [
        "lance_score",
        "survival_rate",
        "activations",
        "hits_per_shot",
        "damage_dealt",
        "shutdowns",
        "jams",
        "ammo_explosions",
        "ammo_explosions.heat",
        "knockdowns",
        "knockdowns.stability_bar",
        "knockdowns.piloting_check",
        "knockdowns.leg_loss",
    ];

    /// Every metric but those of encounters and powers, in the order of `metrics.csv`.
    pub fn built_in() -> impl Iterator<Item = Self> {
        static ALL: LazyLock<Vec<Definition>> = LazyLock::new(definitions);
        ALL.iter().map(|definition| Self(Handle::BuiltIn(definition)))
    }

    /// The built-in metric of that name, whatever its case.
    pub fn named(name: &str) -> Option<Self> {
        Self::built_in().find(|metric| metric.name().eq_ignore_ascii_case(name))
    }

    pub(super) fn extra(name: &str, kind: MetricKind) -> Self {
        Self(Handle::Extra(name.into(), kind))
    }

    pub fn name(&self) -> &str {
        match &self.0 {
            Handle::BuiltIn(definition) => &definition.name,
            Handle::Extra(name, _) => name,
        }
    }

    pub fn kind(&self) -> MetricKind {
        match &self.0 {
            Handle::BuiltIn(definition) => definition.kind,
            Handle::Extra(_, kind) => *kind,
        }
    }

    pub fn is_built_in(&self) -> bool {
        self.definition().is_some()
    }

    pub fn help(&self) -> &'static str {
        self.definition()
            .map_or("Counted by an encounter, a power or a population", |found| &found.help)
    }

    /// The rows that can have it.
    pub fn levels(&self) -> &'static [Level] {
        self.definition().map_or(&[Level::Duel, Level::Lance], |definition| definition.levels)
    }

    /// What a tally counts for a value of 1: 10 for damage, 2 for `score`, and otherwise 1.
    pub fn counts_per_unit(&self) -> u32 {
        self.definition().map_or(1, |definition| definition.counts_per_unit)
    }

    /// The columns of a built-in metric's numerator and denominator.
    pub(super) fn columns(&self) -> Option<(usize, usize)> {
        self.definition().map(|definition| (definition.column, definition.over))
    }

    fn definition(&self) -> Option<&'static Definition> {
        match self.0 {
            Handle::BuiltIn(definition) => Some(definition),
            Handle::Extra(..) => None,
        }
    }
}

impl PartialEq for Metric {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name() && self.kind() == other.kind()
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Definition {
    fn only(self, levels: &'static [Level]) -> Self {
        Self { levels, ..self }
    }

    fn counted_in(self, counts_per_unit: u32) -> Self {
        Self { counts_per_unit, ..self }
    }

    fn over(self, over: usize) -> Self {
        Self { over, ..self }
    }
}

fn mean(name: &str, column: usize, help: &str) -> Definition {
    Definition {
        name: name.to_owned(),
        help: help.to_owned(),
        kind: MetricKind::Mean,
        levels: &[Level::Duel, Level::Lance, Level::Unit],
        column,
        over: APPEARANCES,
        counts_per_unit: 1,
    }
}

fn rate(name: &str, column: usize, help: &str) -> Definition {
    Definition { kind: MetricKind::Rate, ..mean(name, column, help) }
}

fn ratio(name: &str, column: usize, over: usize, help: &str) -> Definition {
    Definition { kind: MetricKind::Ratio, ..mean(name, column, help) }.over(over)
}

fn per_activation(name: &str, column: usize, events: &str) -> Definition {
    ratio(name, column, ACTIVATIONS, &format!("{events} for each activation"))
}

fn counted(name: &str, counter: Counter, help: &str) -> Definition {
    mean(name, counter.index(), help)
}

/// A total, then each of its parts.
fn with_parts<Part: Named>(
    total: Definition,
    counter: fn(Part) -> Counter,
    parts_help: &str,
) -> Vec<Definition> {
    let part = |&part: &Part| {
        let help = format!("{parts_help}: {}", part.name().replace('_', " "));
        counted(&format!("{}.{}", total.name, part.name()), counter(part), &help)
    };
    let parts: Vec<_> = Part::ALL.iter().map(part).collect();
    [total].into_iter().chain(parts).collect()
}

fn definitions() -> Vec<Definition> {
    use Level::{Duel, Lance, Unit};

    let outcomes = vec![
        mean("rounds", ROUNDS, "Rounds begun").only(&[Duel]),
        rate("draw_rate", DRAWN, "Share of duels that nobody won").only(&[Duel]),
        rate("draw_rate.timeout", TIMED_OUT, "Share drawn at max_rounds").only(&[Duel]),
        rate("draw_rate.mutual", ALL_DIED, "Share drawn with nobody left").only(&[Duel]),
        rate("score", HALF_POINTS, "Share of duels won, a draw counting half; 0.5 is even")
            .only(&[Lance])
            .counted_in(2),
        rate("win_rate", WON, "Share of duels that the lance's team won").only(&[Lance]),
        rate("survival_rate", SURVIVED, "Share of duels that the unit lived through").only(&[Unit]),
        rate(
            "lance_score",
            HALF_POINTS,
            "The score of the unit's lance in the duels that it is in",
        )
        .only(&[Unit])
        .counted_in(2),
    ];
    let gunnery = vec![
        mean("activations", ACTIVATIONS, "Turns taken"),
        mean("shots", SHOTS, "Projectiles fired"),
        mean("hits", HITS, "Projectiles that hit"),
        rate("hits_per_shot", HITS, "Share of projectiles that hit").over(SHOTS),
        counted(
            "damage_dealt",
            Counter::DamageDealt,
            "Armour and structure removed by its attacks",
        )
        .counted_in(Counts::PER_DAMAGE),
        counted("damage_taken", Counter::DamageTaken, "Armour and structure lost, to any cause")
            .counted_in(Counts::PER_DAMAGE),
    ];
    let heat = vec![
        mean("peak_heat", PEAK_HEAT, "Most heat kept after sinking; a lance's hottest unit"),
        mean("shutdowns", SHUTDOWNS, "Shutdowns from heat"),
        rate("shutdown_rate", ANY_SHUTDOWN, "Share of duels with a shutdown"),
        per_activation("shutdowns_per_activation", SHUTDOWNS, "Shutdowns"),
        counted("pilot_injuries", Counter::PilotInjuries, "Injuries to pilots"),
        counted("system_failures", Counter::SystemFailures, "Parts that heat damaged or destroyed"),
        counted("hull_breaches", Counter::HullBreaches, "Locations opened to thin air or vacuum"),
        counted("jams", Counter::Jams, "Times that a weapon jammed"),
        counted(
            "missiles_shot_down",
            Counter::MissilesShotDown,
            "Missiles that anti-missile fire destroyed",
        ),
    ];
    let explosions = mean("ammo_explosions", EXPLOSIONS, "Ammunition bins that exploded");
    let explosion_rates = vec![
        rate("ammo_explosion_rate", ANY_EXPLOSION, "Share of duels with an ammo explosion"),
        per_activation("ammo_explosions_per_activation", EXPLOSIONS, "Ammo explosions"),
    ];
    let knockdowns = mean("knockdowns", KNOCKDOWNS, "Falls");
    let knockdown_rates = vec![
        rate("knockdown_rate", ANY_KNOCKDOWN, "Share of duels with a fall"),
        per_activation("knockdowns_per_activation", KNOCKDOWNS, "Falls"),
    ];
    let attacks = mean("attacks", ATTACKS, "Attacks made, melee included");
    let range = ratio(
        "metres_per_ranged_attack",
        RANGED_METRES,
        RANGED_ATTACKS,
        "Mean range of the attacks that were not melee",
    );
    let melee = mean("melee_attacks", MELEE_ATTACKS, "Melee attacks made");
    let kills = mean("kills", KILLS, "Enemies killed by its attacks, or by what they set off");
    let deaths = mean("deaths", DEATHS, "Units lost");
    let killed_by = mean("killed_by", DEATHS, "The same as deaths, with parts by what began each");
    let groups = [
        outcomes,
        gunnery,
        heat,
        with_parts(explosions, Counter::AmmoExplosions, "Ammo explosions, by what set them off"),
        explosion_rates,
        with_parts(knockdowns, Counter::Knockdowns, "Falls, by cause"),
        knockdown_rates,
        with_parts(attacks, Counter::Attacks, "Attacks, by the side of the target that they met"),
        vec![range],
        with_parts(melee, Counter::MeleeAttacks, "Melee attacks, by kind"),
        with_parts(kills, Counter::Kills, "Kills, by means"),
        with_parts(deaths, Counter::Deaths, "Deaths, by what failed"),
        with_parts(killed_by, Counter::KilledBy, "Deaths, by what began them"),
    ];
    groups.into_iter().flatten().collect()
}
