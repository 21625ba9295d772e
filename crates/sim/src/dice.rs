//! Dice keyed by seed, duel, round, unit and purpose.
//!
//! No roll depends on those of other turns or purposes, so two variants meet the same luck
//! even after their stories part, and any duel can be replayed alone.

use lancesim_rules::heat::Hazard;
use lancesim_rules::{Chance, Named};
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::Roll;

/// What a roll decides. Each purpose has draws of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The distance between the teams, and which of them opens.
    Setup,
    Roster,
    Style,
    Terrain,
    Cover,
    /// A piloting check after running, jumping or shutting down.
    Footing,
    Shots,
    /// The location of a hit that is not a shot.
    Location,
    /// A pair: whether it is a critical hit, and on which slot.
    Crit,
    Stability,
    Restart,
    FailedPart,
    Trigger,
    Power,
    Initiative,
    /// Against an injury.
    Resistance,
    /// A pair: the part of the body, and its wound.
    Wound,
    Panic,
    Breach,
    /// Whether a weapon jams, and whether that does harm or clears.
    Jam,
    Interception,
    /// Whom a projectile picks, and where a miss lands.
    Stray,
    Variance,
    /// Whether the ground catches.
    Fire,
    /// Whether a part fails or blows up.
    Gear,
    Heat(Hazard),
}

impl Purpose {
    const COUNT: usize = 25 + Hazard::ALL.len();

    #[inline]
    fn index(self) -> usize {
        match self {
            Self::Setup => 0,
            Self::Roster => 1,
            Self::Cover => 2,
            Self::Footing => 3,
            Self::Shots => 4,
            Self::Location => 5,
            Self::Crit => 6,
            Self::Stability => 7,
            Self::Restart => 8,
            Self::FailedPart => 9,
            Self::Trigger => 10,
            Self::Power => 11,
            Self::Style => 12,
            Self::Terrain => 13,
            Self::Initiative => 14,
            Self::Resistance => 15,
            Self::Wound => 16,
            Self::Panic => 17,
            Self::Breach => 18,
            Self::Jam => 19,
            Self::Interception => 20,
            Self::Stray => 21,
            Self::Variance => 22,
            Self::Fire => 23,
            Self::Gear => 24,
            Self::Heat(hazard) => 25 + hazard as usize,
        }
    }
}

/// A uniform roll, in 2^32nds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Die(pub(crate) u32);

impl Die {
    pub(crate) const SIDES: f64 = (1u64 << 32) as f64;

    /// From 0 up to but not including 1.
    #[inline]
    pub(crate) fn fraction(self) -> f64 {
        f64::from(self.0) / Self::SIDES
    }

    #[inline]
    pub(crate) fn is_under(self, chance: Chance) -> bool {
        self.fraction() < chance.0
    }

    /// An index below `count`.
    #[inline]
    pub(crate) fn pick(self, count: usize) -> usize {
        ((u64::from(self.0) * count as u64) >> 32) as usize
    }

    pub(crate) fn within(self, range: std::ops::RangeInclusive<i32>) -> i32 {
        range.start() + self.pick(range.clone().count()) as i32
    }
}

impl From<Die> for Roll {
    fn from(die: Die) -> Self {
        Self(die.fraction())
    }
}

/// The two rolls of one projectile, which come from one draw.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShotDice {
    pub(crate) hit: Die,
    pub(crate) location: Die,
}

/// The state of a `SplitMix64`, which only counts, so that any of its draws can be had at once.
#[derive(Clone, Copy, Debug, Default)]
struct Stream(u64);

impl Stream {
    /// What that generator adds to its state for each draw.
    const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

    #[inline]
    fn skip(self, draws: u64) -> Self {
        Self(self.0.wrapping_add(draws.wrapping_mul(Self::STEP)))
    }

    #[inline]
    fn draw(self) -> u64 {
        SplitMix64::seed_from_u64(self.0).next_u64()
    }

    /// The stream that is seeded by one of this one's draws.
    #[inline]
    fn branch(self, key: u64) -> Self {
        Self(self.skip(key).draw())
    }
}

/// Seeds branch into duels, duels into turns, and turns into rolls and attacks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dice {
    duel: Stream,
    turn: Stream,
    /// For each purpose, in this turn.
    draws: [u32; Purpose::COUNT],
    /// Rolls that a test has written in advance, which then replace all others.
    #[cfg(test)]
    pub(crate) script: Option<crate::story::Script>,
}

impl Dice {
    /// Keys the rolls that follow to a duel.
    pub(crate) fn begin_duel(&mut self, seed: u64, duel: u64) {
        self.duel = Stream(seed).branch(0).branch(duel);
    }

    /// Keys the rolls that follow to a round, and to whoever acts.
    #[inline]
    pub(crate) fn begin_turn(&mut self, round: u32, actor: u32) {
        self.turn = self.duel.branch(u64::from(round) << 32 | u64::from(actor));
        self.draws = [0; Purpose::COUNT];
    }

    #[inline]
    fn draw(&mut self, purpose: Purpose) -> u64 {
        let draws = &mut self.draws[purpose.index()];
        let number = u64::from(*draws) * Purpose::COUNT as u64 + purpose.index() as u64;
        *draws = draws.wrapping_add(1);
        self.turn.skip(number).draw()
    }

    #[inline]
    pub(crate) fn roll(&mut self, purpose: Purpose) -> Die {
        #[cfg(test)]
        if let Some(script) = &mut self.script {
            return script.roll(purpose);
        }
        self.pair(purpose)[0]
    }

    #[inline]
    pub(crate) fn pair(&mut self, purpose: Purpose) -> [Die; 2] {
        #[cfg(test)]
        if let Some(script) = &mut self.script {
            return [script.roll(purpose), script.roll(purpose)];
        }
        halves(self.draw(purpose))
    }

    /// A pair that depends on the duel and a key, and not on when it is asked for.
    pub(crate) fn pair_for(&self, purpose: Purpose, key: u32) -> [Die; 2] {
        // No round has these top bits.
        halves(self.duel.branch(!(purpose.index() as u64) << 32 | u64::from(key)).draw())
    }

    /// Numbers that are uniform in `0..1`, as many as are wanted. They depend on the duel alone.
    pub(crate) fn uniforms(&self, purpose: Purpose) -> impl FnMut() -> f64 {
        let mut keys = 0..;
        move || self.pair_for(purpose, keys.next().unwrap_or(0))[0].fraction()
    }

    #[inline]
    pub(crate) fn shots(&mut self) -> ShotStream {
        ShotStream {
            generator: SplitMix64::seed_from_u64(self.draw(Purpose::Shots)),
            #[cfg(test)]
            script: self.script.as_ref().map(crate::story::Script::shots),
        }
    }
}

/// The rolls of one attack's projectiles, in turn.
pub(crate) struct ShotStream {
    generator: SplitMix64,
    #[cfg(test)]
    script: Option<crate::story::ScriptedShots>,
}

impl ShotStream {
    #[inline]
    pub(crate) fn next(&mut self) -> ShotDice {
        #[cfg(test)]
        if let Some(script) = &self.script {
            return script.next();
        }
        let [hit, location] = halves(self.generator.next_u64());
        ShotDice { hit, location }
    }

    /// What [`Self::next`] will give.
    #[inline]
    pub(crate) fn peek(&self) -> ShotDice {
        #[cfg(test)]
        if let Some(script) = &self.script {
            return script.peek();
        }
        let [hit, location] = halves(self.generator.clone().next_u64());
        ShotDice { hit, location }
    }
}

#[inline]
fn halves(draw: u64) -> [Die; 2] {
    [Die((draw >> 32) as u32), Die(draw as u32)]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keyed(seed: u64, duel: u64) -> Dice {
        let mut dice = Dice::default();
        dice.begin_duel(seed, duel);
        dice
    }

    fn roll(seed: u64, duel: u64, round: u32, actor: u32, purpose: Purpose) -> Die {
        let mut dice = keyed(seed, duel);
        dice.begin_turn(round, actor);
        dice.roll(purpose)
    }

    #[test]
    fn skipping_along_a_stream_gives_the_generators_own_draws() {
        let mut generator = SplitMix64::seed_from_u64(7);
        for draws in 0..5 {
            assert_eq!(Stream(7).skip(draws).draw(), generator.next_u64());
        }
    }

    #[test]
    fn a_roll_does_not_depend_on_rolls_for_other_purposes_or_turns() {
        let mut busy = keyed(1, 7);
        busy.begin_turn(2, 0);
        busy.roll(Purpose::Crit);
        busy.begin_turn(3, 4);
        busy.roll(Purpose::Cover);
        assert_eq!(busy.roll(Purpose::Crit).0, roll(1, 7, 3, 4, Purpose::Crit).0);
    }

    /// Checks that the two dice of many duels fall evenly on an 8 by 8 grid.
    fn assert_independent(dice_of: impl Fn(u64) -> [Die; 2]) {
        const DUELS: u64 = 64_000;
        let mut cells = [0.0; 64];
        for [one, other] in (0..DUELS).map(|pair| dice_of(2 * pair)) {
            cells[one.pick(8) * 8 + other.pick(8)] += 1.0;
        }
        let expected = DUELS as f64 / 64.0;
        let chi_square: f64 = cells.iter().map(|seen| (seen - expected).powi(2) / expected).sum();
        // With 63 degrees of freedom, 114 is passed once in 10,000 tries.
        assert!(chi_square < 114.0, "{chi_square}");
    }

    #[test]
    fn the_rolls_of_an_attack_are_independent() {
        let rolls = |duel| {
            let mut dice = keyed(0, duel);
            dice.begin_turn(1, 0);
            let mut stream = dice.shots();
            let [first, second] = [0; 2].map(|_| stream.next());
            let [crit, next_crit] = [0; 2].map(|_| dice.roll(Purpose::Crit));
            [first.hit, first.location, second.hit, second.location, crit, next_crit]
        };
        for other in 1..6 {
            for one in 0..other {
                assert_independent(|duel| [one, other].map(|which| rolls(duel)[which]));
            }
        }
    }

    #[test]
    fn neighbouring_keys_give_independent_rolls() {
        let neighbours: [fn(u64) -> Die; 5] = [
            |duel| roll(2, duel, 1, 0, Purpose::Crit),
            |duel| roll(1, duel + 1, 1, 0, Purpose::Crit),
            |duel| roll(1, duel, 2, 0, Purpose::Crit),
            |duel| roll(1, duel, 1, 1, Purpose::Crit),
            |duel| roll(1, duel, 1, 0, Purpose::Stability),
        ];
        for neighbour in neighbours {
            assert_independent(|duel| [roll(1, duel, 1, 0, Purpose::Crit), neighbour(duel)]);
        }
    }
}
