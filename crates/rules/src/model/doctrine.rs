//! How the AI plays a unit. Each of its assumptions is a field here.

use crate::melee::Attack;
use crate::{Chance, Heat, Named, named_enum};

named_enum! {
    pub enum MoveDoctrine {
        /// Takes the move that scores best.
        Auto = "auto",
        /// Runs in until it can walk into melee.
        Close = "close",
        /// Only turns, and never braces.
        Hold = "hold",
    }
}

named_enum! {
    pub enum FireDoctrine {
        /// The most damaging set of weapons within its heat limit.
        Auto = "auto",
        /// Everything in range.
        All = "all",
        /// Never attacks, in melee either.
        None = "none",
    }
}

named_enum! {
    pub enum TargetDoctrine {
        /// Most progress toward a kill.
        Best = "best",
        Nearest = "nearest",
        Weakest = "weakest",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Doctrine {
    pub movement: MoveDoctrine,
    pub fire: FireDoctrine,
    pub target: TargetDoctrine,
    /// The melee attacks that it may make.
    pub melee: Vec<Attack>,
    /// The most risk of a shutdown or an explosion that it fires into.
    pub acceptable_heat: Chance,
    /// Replaces the limit that `acceptable_heat` gives.
    pub heat_limit: Option<Heat>,
    /// Weight of the damage that it expects to take, against the damage that it expects to deal.
    pub caution: f64,
    /// Damage that it gives up for each metre closer to its best range.
    pub pull: f64,
    /// Weight of the risk of shutting down or exploding when it picks a move.
    pub heat_caution: f64,
    /// How much more it thinks damage is worth from a flank.
    pub flank_bonus: f64,
    /// How much more it thinks damage is worth from behind.
    pub rear_bonus: f64,
}

impl Default for Doctrine {
    fn default() -> Self {
        Self {
            movement: MoveDoctrine::Auto,
            fire: FireDoctrine::Auto,
            target: TargetDoctrine::Best,
            melee: Attack::ALL.to_vec(),
            acceptable_heat: Chance(0.6),
            heat_limit: None,
            caution: 0.5,
            pull: 0.05,
            heat_caution: 1.0,
            flank_bonus: 0.1,
            rear_bonus: 0.5,
        }
    }
}
