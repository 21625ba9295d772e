//! The rolls of one weapon's volley: a hit and a location for each projectile, without a branch.

use std::hint::select_unpredictable;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use lancesim_rules::to_hit::{self, STREAK_STEPS_PER_PERCENT};
use lancesim_rules::{Settings, hit_location};

use crate::arena::{Blueprint, LocationTable, Tables};
use crate::dice::{Dice, Die};
use crate::lanes::Lanes;
use crate::observer::Observer;
use crate::{Event, Roll};

/// The hits of one volley: a byte for each location.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Hits(u64);

impl Hits {
    pub(super) const NONE: Self = Self(0);

    #[inline(always)]
    fn add(&mut self, location: usize, hit: bool) {
        self.0 = self.0.wrapping_add(u64::from(hit).wrapping_shl(8 * location as u32));
    }

    /// A volley has fewer than 256 shots, so the product sums the bytes into the top one.
    #[inline(always)]
    pub(super) fn count(self) -> u32 {
        (self.0.wrapping_mul(0x0101_0101_0101_0101) >> 56) as u32
    }

    #[inline(always)]
    pub(super) fn by_location<L: Lanes>(self, lanes: L) -> f32x8<L> {
        let bytes = fearless_simd::u8x16::simd_from(
            lanes,
            bytemuck::cast::<_, [u8; 16]>([self.0.to_le(), 0]),
        );
        let (low, high) = bytes.widen().0.widen();
        low.combine(high).bitcast::<fearless_simd::i32x8<L>>().to_float()
    }
}

/// Where the shots of one attack can land.
#[derive(Clone, Copy)]
pub(super) struct Spread<'a> {
    pub(super) target: &'a Blueprint,
    pub(super) table: &'a LocationTable,
    /// By the location of the first hit, where the target is a mech.
    pub(super) clustered: Option<&'a [LocationTable; 8]>,
    /// The multiplier of a called shot's first hit.
    pub(super) called: Option<f64>,
}

/// Rolls the shots of one attack, and carries its team's streak from each to the next.
pub(super) struct Roller<'d, D: Dice, O> {
    pub(super) rules: &'d Tables,
    pub(super) dice: &'d mut D,
    pub(super) stream: D::Stream,
    pub(super) observer: &'d mut O,
    pub(super) streak: i32,
}

/// A shown chance, with what a miss adds to the streak.
#[derive(Clone, Copy)]
pub(super) struct Odds {
    percent: i32,
    streak_gain: i32,
}

impl Odds {
    #[inline(always)]
    pub(super) fn new(settings: &Settings, percent: i32) -> Self {
        Self { percent, streak_gain: to_hit::streak_gain(settings, percent) }
    }
}

impl<D: Dice, O: Observer> Roller<'_, D, O> {
    /// `landing` says where a hit lands, for whoever listens.
    #[inline(always)]
    pub(super) fn hits(
        &mut self,
        die: Die,
        odds: Odds,
        landing: Option<(&Blueprint, usize)>,
    ) -> bool {
        let hit = u64::from(die.0) < self.rules.hit_rolls(odds.percent, self.streak);
        if O::LISTENS {
            let corrects = self.rules.settings.game.roll_correction;
            self.observer.hear(Event::Shot {
                roll: Roll(if corrects {
                    to_hit::corrected_roll(die.fraction())
                } else {
                    die.fraction()
                }),
                streak: f64::from(self.streak) / f64::from(100 * STREAK_STEPS_PER_PERCENT),
                hit,
                location: landing.filter(|_| hit).map(|(target, index)| target.location(index)),
            });
        }
        self.streak = select_unpredictable(hit, 0, self.streak + odds.streak_gain);
        hit
    }

    /// Where a cluster's first hit lands does not depend on which missile it is, so the first
    /// missile's roll decides it, hit or miss. That spares the loop a search for that hit.
    #[inline(always)]
    pub(super) fn volley(
        &mut self,
        odds: Odds,
        spread: &Spread,
        shots: u32,
        clusters: bool,
    ) -> Hits {
        let settings = &self.rules.settings;
        let mut hits = Hits::NONE;
        let dice = self.dice.shot(&mut self.stream);
        let first = match spread.called {
            Some(called) => {
                spread.table.pick_called(dice.location, settings.game.called_shot_location, called)
            }
            None => spread.table.pick(dice.location),
        };
        hits.add(first, self.hits(dice.hit, odds, Some((spread.target, first))));
        if shots == 1 {
            return hits;
        }

        let clustered = spread.clustered.filter(|_| clusters);
        if let (Some(mut called), None) = (spread.called, clustered) {
            let mut hit = hits != Hits::NONE;
            for _ in 1..shots {
                called = select_unpredictable(
                    hit,
                    hit_location::decay_called_shot(settings, called),
                    called,
                );
                let dice = self.dice.shot(&mut self.stream);
                let location = spread.table.pick_called(
                    dice.location,
                    settings.game.called_shot_location,
                    called,
                );
                hit = self.hits(dice.hit, odds, Some((spread.target, location)));
                hits.add(location, hit);
            }
            return hits;
        }
        let (table, scatters) = (
            clustered.map_or(spread.table, |tables| &tables[first % 8]),
            u64::from(clustered.is_none()),
        );
        for _ in 1..shots {
            let dice = self.dice.shot(&mut self.stream);
            let location =
                select_unpredictable(hits.0 | scatters == 0, first, table.pick(dice.location));
            hits.add(location, self.hits(dice.hit, odds, Some((spread.target, location))));
        }
        hits
    }
}
