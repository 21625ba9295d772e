//! The rolls of one volley or blow: whether each projectile hits, and where.

use std::hint::select_unpredictable;

use lancesim_rules::hit_location;
use lancesim_rules::to_hit::{self, STREAK_STEPS_PER_PERCENT};

use super::Duel;
use crate::compiled::{LocationTable, ShownChance, UnitType};
use crate::dice::{Die, Stream};
use crate::set::LocationId;
use crate::{Event, Roll};

/// A volley's hits on each location, a byte for each, so that they stay in one register.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Hits(u64);

const _: () = assert!(lancesim_rules::limits::SHOTS <= u8::MAX as u32);

impl Hits {
    #[inline]
    fn add(&mut self, at: LocationId, hit: bool) {
        self.0 += u64::from(hit) << (8 * at.0);
    }

    #[inline]
    pub(super) fn count(self) -> u32 {
        // The product's top byte is the sum of all eight.
        (self.0.wrapping_mul(u64::MAX / 255) >> 56) as u32
    }

    #[inline]
    pub(super) fn by_location(self) -> [f32; 8] {
        self.0.to_le_bytes().map(f32::from)
    }
}

/// Where the shots of one attack can land.
#[derive(Clone, Copy)]
pub(super) struct Spread<'a> {
    pub(super) target: &'a UnitType,
    pub(super) table: &'a LocationTable,
    /// By the location of the first hit, where the target is a mech.
    pub(super) clustered: Option<&'a [LocationTable; 8]>,
    /// The multiplier of a called shot's first hit.
    pub(super) called: Option<f64>,
}

/// What one attack carries from each roll to the next.
pub(super) struct Rolls {
    pub(super) stream: Stream,
    /// Its team's.
    pub(super) streak: i32,
}

impl Duel<'_> {
    #[inline]
    pub(super) fn roll_volley(
        &mut self,
        rolls: &mut Rolls,
        shown: ShownChance,
        shots: u32,
        spread: &Spread,
        clusters: bool,
    ) -> Hits {
        let (settings, table, target) = (self.settings, spread.table, Some(spread.target));
        let aimed_at = settings.game.called_shot_location;
        if let Some(tables) = spread.clustered.filter(|_| clusters) {
            // Where the first hit lands does not depend on which missile it is, so the first
            // missile's roll decides it, hit or miss.
            let mut first = None;
            self.roll_shots(rolls, shown, shots, target, |die, hits| {
                let first = *first.get_or_insert_with(|| match spread.called {
                    Some(multiplier) => table.roll_called(die, aimed_at, multiplier),
                    None => table.roll(die),
                });
                select_unpredictable(hits.0 == 0, first, tables[first.index()].roll(die))
            })
        } else if let Some(mut multiplier) = spread.called {
            let mut counted = Hits::default();
            self.roll_shots(rolls, shown, shots, target, |die, hits| {
                let decayed = hit_location::decay_called_shot(settings, multiplier);
                multiplier = select_unpredictable(hits == counted, multiplier, decayed);
                counted = hits;
                table.roll_called(die, aimed_at, multiplier)
            })
        } else {
            self.roll_shots(rolls, shown, shots, target, |die, _| table.roll(die))
        }
    }

    /// Whether a blow hits. Its damage is placed apart, hit by hit.
    pub(super) fn roll_blow(&mut self, rolls: &mut Rolls, shown: ShownChance) -> bool {
        self.roll_shots(rolls, shown, 1, None, |_, _| LocationId(0)).count() > 0
    }

    /// `place` says where a roll lands, given the hits so far. `target` names that for the log.
    #[inline]
    fn roll_shots(
        &mut self,
        rolls: &mut Rolls,
        shown: ShownChance,
        shots: u32,
        target: Option<&UnitType>,
        mut place: impl FnMut(Die, Hits) -> LocationId,
    ) -> Hits {
        let (rules, is_logged, mut hits) = (self.rules, self.is_logged(), Hits::default());
        let Rolls { mut stream, mut streak } = *rolls;
        let (after_hit, mut hit_rolls) =
            (rules.hit_rolls(shown, 0), rules.hit_rolls(shown, streak));
        for _ in 0..shots {
            let dice = self.dice.shot(&mut stream);
            let (hit, at) = (u64::from(dice.hit.0) < hit_rolls, place(dice.location, hits));
            if is_logged {
                self.tell_shot(dice.hit, streak, hit, target.map(|target| (target, at)));
            }
            hits.add(at, hit);
            // Looking up both outcomes keeps the next shot from waiting for this one's.
            let longer = streak + i32::from(shown.streak_gain);
            hit_rolls = select_unpredictable(hit, after_hit, rules.hit_rolls(shown, longer));
            streak = select_unpredictable(hit, 0, longer);
        }
        *rolls = Rolls { stream, streak };
        hits
    }

    #[cold]
    #[inline(never)]
    fn tell_shot(&mut self, die: Die, streak: i32, hit: bool, at: Option<(&UnitType, LocationId)>) {
        let (corrects, roll) = (self.settings.game.roll_correction, die.fraction());
        self.tell(|_| Event::Shot {
            roll: Roll(if corrects { to_hit::corrected_roll(roll) } else { roll }),
            streak: f64::from(streak) / f64::from(100 * STREAK_STEPS_PER_PERCENT),
            hit,
            location: at.filter(|_| hit).map(|(target, at)| target.location(at)),
        });
    }
}
