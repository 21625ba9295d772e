//! The `auto` doctrine: lists moves with what can follow each, scores them all, and takes the best.

mod attack;
mod choose;
mod danger;
mod list;
mod score;
#[cfg(test)]
mod tests;

use lancesim_rules::melee::Attack;
use lancesim_rules::movement::Gait;
use lancesim_rules::{Ground, Named};

#[cfg(test)]
pub(super) use self::tests::expected_shots;
use super::blows::BlowCandidates;
use super::{Decision, Mind, Orders, Target};
use crate::lanes::LANES;

/// The gait of each place. The very first is where the unit stands.
const GAITS: [Gait; LANES] = {
    use Gait::*;
    [Stay, Walk, Run, Jump, Stay, Walk, Run, Jump, Stay, Walk, Run, Jump, Stay, Walk, Run, Jump]
};
/// The place beside the target, which is reached only to strike it.
const BESIDE_TARGET: usize = 4;

/// The score of what cannot be done.
const ILLEGAL: f32 = f32::NEG_INFINITY;

/// The places where a move can end.
#[derive(Clone, Copy)]
pub(super) struct Places {
    x: [f32; LANES],
    y: [f32; LANES],
    /// Of the move there.
    length: [f32; LANES],
    /// That the move makes.
    heat: [i32; LANES],
    /// To the target.
    range: [f32; LANES],
    ground: [Ground; LANES],
    /// As bits: those that it can go to and fire from.
    legal: u16,
}

/// Everything that a unit considers doing.
pub(super) struct Candidates<'d> {
    places: Places,
    /// The longest line of sight over which it can shoot its target. It is endless if an ally spots that.
    sight: f32,
    /// Of those within its sight.
    best_range: f32,
    may_brace: bool,
    pub(super) blows: BlowCandidates<'d>,
}

/// One of the candidates, by its place among those of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Choice {
    Fire(usize),
    Brace,
    Strike(usize),
}

/// In points of damage: firing from each place, bracing, and then each blow.
struct Scores([f32; Self::FIRST_BLOW + Attack::ALL.len()]);

impl Scores {
    const BRACE: usize = LANES;
    const FIRST_BLOW: usize = Self::BRACE + 1;
}

impl Mind<'_> {
    #[inline]
    pub(super) fn best_move(&self, target: &Target, orders: &Orders) -> Decision {
        let candidates = self.list_moves(target, orders);
        let scores = self.score_moves(target, orders, &candidates);
        self.decision(target, &candidates, choose::best(&scores))
    }
}
