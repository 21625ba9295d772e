//! The rolls of one weapon's volley: a hit and a location for each projectile, without a branch.

use std::hint::{cold_path, select_unpredictable};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};
use lancesim_rules::to_hit::{self, STREAK_STEPS_PER_PERCENT};
use lancesim_rules::{Location, hit_location};

use crate::arena::{Blueprint, LocationTable, Shown, Spot, Tables, Void};
use crate::dice::{Dice, Die};
use crate::lanes::Lanes;
use crate::observer::Observer;
use crate::{Event, Roll};

/// The hits of one volley. Each entry counts those on its location and on all later ones.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Hits([i32; 9]);

impl Hits {
    #[inline(always)]
    pub(super) fn set(&mut self, counts: i32x8<impl Lanes>) {
        counts.store_slice(&mut self.0[..8]);
    }

    #[inline(always)]
    pub(super) fn count(&self) -> i32 {
        self.0[0]
    }

    #[inline(always)]
    pub(super) fn by_location<L: Lanes>(&self, lanes: L) -> f32x8<L> {
        (i32x8::from_slice(lanes, &self.0[..8]) - i32x8::from_slice(lanes, &self.0[1..])).to_float()
    }
}

/// Where the shots of one attack can land.
#[derive(Clone, Copy)]
pub(super) struct Spread<'a> {
    pub(super) target: &'a Blueprint,
    pub(super) table: LocationTable,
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

/// One gun's or blow's chance to hit.
#[derive(Clone, Copy)]
pub(super) struct Odds {
    shown: Shown,
    /// The next shot hits if its die is below this.
    hit_rolls: u64,
}

impl<D: Dice, O: Observer> Roller<'_, D, O> {
    #[inline(always)]
    pub(super) fn odds(&self, shown: Shown) -> Odds {
        Odds { shown, hit_rolls: self.rules.hit_rolls(shown, self.streak) }
    }

    /// `landing` says where a hit lands, for whoever listens.
    #[inline(always)]
    pub(super) fn hits(
        &mut self,
        die: Die,
        odds: &mut Odds,
        landing: impl FnOnce() -> Option<Location>,
    ) -> bool {
        let hit = u64::from(die.0) < odds.hit_rolls;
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
                location: landing().filter(|_| hit),
            });
        }
        // Looking up both outcomes keeps the next shot from waiting for this one's.
        let longer = self.streak + i32::from(odds.shown.streak_gain);
        let [after_hit, after_miss] = [0, longer].map(|it| self.rules.hit_rolls(odds.shown, it));
        odds.hit_rolls = select_unpredictable(hit, after_hit, after_miss);
        self.streak = select_unpredictable(hit, 0, longer);
        hit
    }

    /// Returns what [`Hits::set`] takes.
    ///
    /// Where a cluster's first hit lands does not depend on which missile it is, so the first
    /// missile's roll decides it, hit or miss. That spares the loop a search for that hit.
    #[inline(always)]
    pub(super) fn volley<L: Lanes>(
        &mut self,
        lanes: L,
        shown: Shown,
        spread: Spread,
        shots: u32,
        clusters: bool,
    ) -> i32x8<L> {
        let (settings, table, mut odds) = (&self.rules.settings, &spread.table, self.odds(shown));
        let name =
            |table: &LocationTable, spot| Some(spread.target.location(table.location(lanes, spot)));
        let aim = |die: Die, called: Option<f64>| {
            let Some(called) = called else { return die.into() };
            cold_path();
            table.call(die.into(), settings.game.called_shot_location, called)
        };
        // A lane that holds is -1.
        let mut hits = lanes.ints([0; 8]);
        let mut add = |table: &LocationTable, spot: Spot| {
            hits -= table.up_to(lanes, spot).to_vector();
        };

        let dice = self.dice.shot(&mut self.stream);
        let first = aim(dice.location, spread.called);
        if shots == 1 {
            let hit = self.hits(dice.hit, &mut odds, || name(table, first));
            add(table, first.unless(Void::of_miss(hit)));
        } else if let Some(tables) = spread.clustered.filter(|_| clusters) {
            let around = &tables[table.location(lanes, first)];
            let mut all_missed =
                Void::of_miss(self.hits(dice.hit, &mut odds, || name(table, first)));
            for _ in 1..shots {
                let dice = self.dice.shot(&mut self.stream);
                let spot = Spot::from(dice.location);
                let landing =
                    || if all_missed.holds() { name(table, first) } else { name(around, spot) };
                let missed = Void::of_miss(self.hits(dice.hit, &mut odds, landing));
                add(around, spot.unless(missed).unless(all_missed));
                all_missed = all_missed.and(missed);
            }
            add(table, first.unless(all_missed));
        } else {
            let (mut dice, mut spot, mut called) = (dice, first, spread.called);
            for left in (0..shots).rev() {
                let hit = self.hits(dice.hit, &mut odds, || name(table, spot));
                add(table, spot.unless(Void::of_miss(hit)));
                if left > 0 {
                    called = called.map(|called| {
                        let decayed = hit_location::decay_called_shot(settings, called);
                        select_unpredictable(hit, decayed, called)
                    });
                    dice = self.dice.shot(&mut self.stream);
                    spot = aim(dice.location, called);
                }
            }
        }
        hits
    }
}
