//! The rolls of one volley or blow: whether each projectile hits, and where.

use std::hint::select_unpredictable;

use lancesim_rules::{Location, hit_location};

use super::armour;
use crate::compiled::{FiringOption, LocationTable, ShownChance, Tables};
use crate::dice::{Die, ShotStream};
use crate::set::LocationId;
use crate::{Event, Roll};

/// A volley's hits on each location, a byte for each, so that they stay in one register.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Hits(u64);

const _: () = assert!(lancesim_rules::limits::SHOTS <= u8::MAX as u32);

impl Hits {
    #[inline]
    fn add(&mut self, at: LocationId, hit: bool) {
        // A volley too long for a byte is counted again, in parts, as it lands.
        self.0 = self.0.wrapping_add(u64::from(hit) << (8 * at.0));
    }

    #[inline]
    pub(super) fn count(self) -> u32 {
        // The product's top byte is the sum of all eight.
        (self.0.wrapping_mul(u64::MAX / 255) >> 56) as u32
    }

    /// By location: the damage, if each hit does this much.
    #[inline]
    pub(super) fn times(self, each: f32) -> [f32; 8] {
        armour::damage_of(self.0, each)
    }

    /// The location of each.
    pub(super) fn each(self) -> impl Iterator<Item = LocationId> {
        let counts = (0..).map(LocationId).zip(self.0.to_le_bytes());
        counts.flat_map(|(at, count)| std::iter::repeat_n(at, count.into()))
    }
}

impl FromIterator<Rolled> for Hits {
    fn from_iter<I: IntoIterator<Item = Rolled>>(all: I) -> Self {
        let mut hits = Self::default();
        all.into_iter().for_each(|rolled| hits.add(rolled.at, rolled.hit));
        hits
    }
}

/// Later hits gather around the first, by a weapon's `clustering` more than usual.
#[derive(Clone, Copy)]
pub(super) struct Gathering(pub(super) f32);

impl Gathering {
    #[inline]
    pub(super) fn of(option: &FiringOption) -> Option<Self> {
        option.clusters.then_some(Self(option.clustering))
    }
}

/// Where the shots of one attack can land.
#[derive(Clone, Copy)]
pub(super) struct Spread<'a> {
    pub(super) table: &'a LocationTable,
    /// By the location of the first hit, where the target is a mech.
    pub(super) clustered: Option<&'a [LocationTable; 8]>,
    /// The multiplier of a called shot's first hit.
    pub(super) called: Option<f64>,
}

/// One projectile's roll.
#[derive(Clone, Copy)]
pub(super) struct Rolled {
    die: Die,
    streak: f64,
    pub(super) hit: bool,
    pub(super) at: LocationId,
}

impl Rolled {
    pub(super) fn event(&self, rules: &Tables, at: Option<Location>) -> Event {
        Event::Shot {
            roll: Roll(rules.correction.roll(self.die.fraction())),
            streak: self.streak,
            hit: self.hit,
            location: at.filter(|_| self.hit),
        }
    }
}

/// Rolls the shots of one attack, and carries its team's streak from each to the next.
pub(super) struct Roller<'a> {
    pub(super) rules: &'a Tables,
    pub(super) stream: ShotStream,
    pub(super) streak: f64,
}

impl Roller<'_> {
    #[inline]
    pub(super) fn volley(
        &mut self,
        shown: ShownChance,
        shots: u32,
        spread: &Spread,
        gathering: Option<Gathering>,
        hear: impl FnMut(Rolled),
    ) -> Hits {
        match (spread.clustered.zip(gathering), spread.called) {
            (Some(tables), _) => self.cluster(shown, shots, spread, tables, hear),
            (None, Some(multiplier)) => self.called(shown, shots, spread.table, multiplier, hear),
            (None, None) => self.roll(shown, shots, |die, _| spread.table.roll(die), hear),
        }
    }

    /// The first projectile's roll decides for all, and leaves the streak as it was.
    pub(super) fn all_or_none(
        &mut self,
        shown: ShownChance,
        shots: u32,
        spread: &Spread,
        gathering: Option<Gathering>,
        all: &mut Vec<Rolled>,
    ) {
        let (die, streak) = (self.stream.peek().hit, self.streak);
        let hit = self.rules.correction.roll(die.fraction()) - streak < shown.shown.into();
        let decided = ShownChance { shown: if hit { f32::MAX } else { f32::MIN }, ..shown };
        self.volley(decided, shots, spread, gathering, |it| all.push(Rolled { die, streak, ..it }));
        self.streak = streak;
    }

    /// Whether a blow hits. Its damage is placed apart, hit by hit.
    pub(super) fn blow(&mut self, shown: ShownChance, hear: impl FnMut(Rolled)) -> bool {
        self.roll(shown, 1, |_, _| LocationId(0), hear).count() > 0
    }

    /// Later hits gather round the first. Where that lands does not depend on which missile it is,
    /// so the first missile's roll decides it, hit or miss.
    #[inline(never)]
    fn cluster(
        &mut self,
        shown: ShownChance,
        shots: u32,
        spread: &Spread,
        (tables, Gathering(clustering)): (&[LocationTable; 8], Gathering),
        hear: impl FnMut(Rolled),
    ) -> Hits {
        let (die, aimed_at) =
            (self.stream.peek().location, self.rules.settings.game.called_shot_location);
        let first = match spread.called {
            Some(multiplier) => spread.table.roll_called(die, aimed_at, multiplier),
            None => spread.table.roll(die),
        };
        let around = &tables[first.index()];
        if clustering > 0.0 {
            let (at, times) = (Location::MECH[first.index()], around.gathering(first, clustering));
            let place = |die, hits: Hits| {
                if hits.0 == 0 { first } else { around.roll_called(die, at, times) }
            };
            return self.roll(shown, shots, place, hear);
        }
        let place = |die, hits: Hits| select_unpredictable(hits.0 == 0, first, around.roll(die));
        self.roll(shown, shots, place, hear)
    }

    /// The `multiplier` on the called location fades with each hit.
    #[inline(never)]
    fn called(
        &mut self,
        shown: ShownChance,
        shots: u32,
        table: &LocationTable,
        mut multiplier: f64,
        hear: impl FnMut(Rolled),
    ) -> Hits {
        let (settings, mut counted) = (&self.rules.settings, Hits::default());
        let place = |die, hits| {
            let decayed = hit_location::decay_called_shot(settings, multiplier);
            multiplier = select_unpredictable(hits == counted, multiplier, decayed);
            counted = hits;
            table.roll_called(die, settings.game.called_shot_location, multiplier)
        };
        self.roll(shown, shots, place, hear)
    }

    /// `place` says where a roll lands, given the hits so far.
    #[inline]
    fn roll(
        &mut self,
        shown: ShownChance,
        shots: u32,
        mut place: impl FnMut(Die, Hits) -> LocationId,
        mut hear: impl FnMut(Rolled),
    ) -> Hits {
        let (mut hits, mut streak, correction) =
            (Hits::default(), self.streak, self.rules.correction);
        let [chance, gain] = [shown.shown, shown.streak_gain].map(f64::from);
        for _ in 0..shots {
            let dice = self.stream.next();
            let hit = correction.roll(dice.hit.fraction()) - streak < chance;
            let at = place(dice.location, hits);
            hear(Rolled { die: dice.hit, streak, hit, at });
            hits.add(at, hit);
            streak = (streak + gain) * f64::from(!hit);
        }
        self.streak = streak;
        hits
    }
}
