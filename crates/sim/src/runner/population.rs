//! Draws a population's duels, and counts what befalls each group of mechs in them.
//!
//! A bout between two classes is a fight of its own, beside the duel that has its number. It gives
//! its score and nothing else, so every other figure is that of the population alone.

use lancesim_rules::{Biome, Lances, Matchup, Named, Rosters, Sides, UnitKind, WeightClass};

use super::DuelRunner;
use crate::dice::{Dice, Purpose};
use crate::duel::Duel;
use crate::{Counter, Counts, ExtraKind, ExtraMetric};

/// One duel in this many has a bout beside it.
const DUELS_FOR_A_BOUT: u64 = 2;
/// What is counted for each mech of a group.
pub const GROUP_METRICS: [&str; 4] = ["shutdowns", "ammo_explosions", "knockdowns", "deaths"];
/// The group that every mech is in.
pub const ALL_MECHS: &str = "mechs";

fn group_counts(counts: &Counts) -> [u32; GROUP_METRICS.len()] {
    [
        counts[Counter::Shutdowns],
        counts.total(Counter::AmmoExplosions),
        counts.total(Counter::Knockdowns),
        counts.total(Counter::Deaths),
    ]
}

pub fn difficulty_group(level: u32) -> String {
    format!("difficulty_{level}")
}

/// Where each group's counts start among the extra metrics: its base, and then its metrics.
pub(super) struct Groups {
    all: usize,
    by_class: Vec<usize>,
    by_biome: Vec<usize>,
    by_difficulty: Vec<usize>,
    by_bout: Vec<usize>,
}

impl Groups {
    /// None unless a population draws the sides.
    pub(super) fn new(matchup: &Matchup, extras: &mut Vec<ExtraMetric>) -> Option<Self> {
        let population = matchup.population.as_ref()?;
        let levels = population.sides.as_ref()?.lances.levels();
        let mut add = |group: &str, metrics: &[&str], kind: fn(usize) -> ExtraKind| {
            let base = extras.len();
            extras.push(ExtraMetric::new("", None, ExtraKind::Base));
            let metric = |name| ExtraMetric::new(format!("{group}.{name}"), None, kind(base));
            extras.extend(metrics.iter().map(metric));
            base
        };
        let by_bout =
            population.bouts.iter().map(|it| add(it.name(), &["score"], ExtraKind::Share));
        let by_bout = by_bout.collect();
        let mut group = |name: &str| add(name, &GROUP_METRICS, ExtraKind::Ratio);
        Some(Self {
            by_bout,
            all: group(ALL_MECHS),
            by_class: WeightClass::ALL.iter().map(|it| group(it.name())).collect(),
            by_difficulty: levels.into_iter().map(|it| group(&difficulty_group(it))).collect(),
            by_biome: Biome::ALL.iter().map(|it| group(it.name())).collect(),
        })
    }

    fn count(&self, duel: &mut Duel, difficulty: Option<usize>) {
        let biome = self.by_biome[duel.field.conditions.biome as usize];
        for unit in &duel.record.units {
            let of = &duel.matchup.lances[unit.lance].members[unit.member].unit;
            let groups = [self.all, self.by_class[of.class as usize], biome].into_iter();
            let groups = groups.chain(difficulty.map(|it| self.by_difficulty[it]));
            for base in groups.filter(|_| of.kind == UnitKind::Mech) {
                let counts = [1].into_iter().chain(group_counts(&unit.counts));
                duel.record.extras[base..].iter_mut().zip(counts).for_each(|(sum, n)| *sum += n);
            }
        }
    }
}

/// The members that meet in one duel, and the index of their difficulty.
pub fn drawn_lances(lances: &Lances, seed: u64, duel: u64) -> (Rosters, Option<usize>) {
    let mut dice = Dice::default();
    dice.begin_duel(seed, duel);
    lances.draw(dice.uniforms(Purpose::Roster))
}

impl DuelRunner<'_> {
    pub(super) fn play_population(&mut self, groups: &Groups, seed: u64, duel: u64) {
        let population = self.duel.matchup.population.as_ref().expect("it has groups");
        let sides = population.sides.as_ref().expect("it has groups");
        let turn = duel.is_multiple_of(DUELS_FOR_A_BOUT).then_some(duel / DUELS_FOR_A_BOUT);
        // A replay shows the duel alone.
        let bout = turn.filter(|_| self.duel.log.is_none()).and_then(|turn| {
            let index = (turn as usize).checked_rem(population.bouts.len())?;
            Some((index, self.play_bout(sides, population.bouts[index], seed, duel)?))
        });
        let (rosters, difficulty) = drawn_lances(&sides.lances, seed, duel);
        self.duel.rosters = Some(rosters);
        self.fight(seed, duel);
        groups.count(&mut self.duel, difficulty);
        if let Some((index, half_points)) = bout {
            self.duel.record.extras[groups.by_bout[index]..][..2]
                .copy_from_slice(&[2, half_points]);
        }
    }

    /// The lighter class's half points.
    fn play_bout(
        &mut self,
        sides: &Sides,
        bout: lancesim_rules::Bout,
        seed: u64,
        duel: u64,
    ) -> Option<u32> {
        // No duel has such a number.
        let number = !duel;
        self.duel.dice.begin_duel(seed, number);
        let mut uniform = self.duel.dice.uniforms(Purpose::Roster);
        let seat = usize::from(uniform() < 0.5);
        let mut rosters = sides.bout(bout, uniform)?;
        rosters.rotate_left(seat);
        self.duel.rosters = Some(rosters);
        self.fight(seed, number);
        Some(self.duel.record.outcome.half_points(self.duel.matchup.lances[seat].team))
    }
}
