//! How the AI plays a unit. Each of its assumptions is a field here, and so a key, with the doc
//! comment as its help.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::melee::Attack;
use crate::{Chance, Heat, Named, named_enum};

named_enum! {
    /// A way of playing.
    pub enum Style {
        /// Plays to win.
        Veteran = "veteran",
        /// Follows the game's own AI, as far as that is known.
        Game = "game",
    }
}

named_enum! {
    pub enum StyleDoctrine {
        /// Each duel draws one of the two styles, for every unit with this doctrine.
        Mixed = "mixed",
        Veteran = "veteran",
        Game = "game",
    }
}

impl StyleDoctrine {
    /// The style that it always plays, if it has one.
    pub fn fixed(self) -> Option<Style> {
        [None, Some(Style::Veteran), Some(Style::Game)][self as usize]
    }
}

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

/// How the AI plays a unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Doctrine {
    /// veteran plays to win, game as the game's AI does, and mixed draws one of them for each duel.
    pub style: StyleDoctrine,
    /// auto takes the move that scores best, close runs into melee, hold only turns.
    pub movement: MoveDoctrine,
    /// auto keeps within the heat limit, all fires everything in range, none never attacks.
    pub fire: FireDoctrine,
    /// best makes most progress toward a kill; or the nearest, or the weakest.
    pub target: TargetDoctrine,
    /// The melee attacks that it may make: true, false, or a list.
    #[schemars(extend("allOrNone" = true))]
    pub melee: Vec<Attack>,
    /// Ids or names of modes, or BASE for none. A weapon that has any of them uses no other.
    pub modes: Vec<String>,
    /// Ids or names of ammunition. A weapon that can fire any of them fires no other.
    pub ammunition: Vec<String>,
    /// The most risk of a shutdown or an explosion that it fires into.
    #[schemars(range(max = 10))]
    pub acceptable_heat: Chance,
    /// The most heat that it keeps, in place of the limit from acceptable_heat.
    pub heat_limit: Option<Heat>,
    /// Weight of the damage that it expects to take, against the damage that it expects to deal.
    #[schemars(range(max = 100))]
    pub caution: f64,
    /// Damage that it gives up for each metre closer to its best range.
    #[schemars(range(max = 100))]
    pub pull: f64,
    /// Weight of the risk of shutting down or exploding when it picks a move.
    #[schemars(range(max = 100))]
    pub heat_caution: f64,
    /// How much more it thinks damage is worth from a flank.
    #[schemars(range(max = 100))]
    pub flank_bonus: f64,
    /// How much more it thinks damage is worth from behind a target whose back is half as tough as its front.
    #[schemars(range(max = 100))]
    pub rear_bonus: f64,
}

impl Default for Doctrine {
    fn default() -> Self {
        Self {
            style: StyleDoctrine::Mixed,
            movement: MoveDoctrine::Auto,
            fire: FireDoctrine::Auto,
            target: TargetDoctrine::Best,
            melee: Attack::ALL.to_vec(),
            modes: Vec::new(),
            ammunition: Vec::new(),
            acceptable_heat: Chance(0.6),
            heat_limit: None,
            caution: 0.8,
            pull: 0.15,
            heat_caution: 1.0,
            flank_bonus: 0.28,
            rear_bonus: 1.2,
        }
    }
}

/// What the data's behaviour variables and CleverGirl say of one unit. Only the `game` style reads it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Behaviour {
    /// `Float_AcceptableHeatLevel`, where the data has one and the doctrine sets none. It can exceed 1.
    pub acceptable_heat: Option<f64>,
    /// `Float_HeatToDamageRatio`: the damage that a point of heat dealt counts for.
    pub heat_worth: f64,
    /// `Float_UnsteadinessToVirtualDamageConversionRatio`: the damage that a point of instability
    /// counts for, against an unsteady target.
    pub instability_worth: f64,
    /// `Float_MeleeDamageRatioCap`: it strikes a mech if its melee damage over the target's is more.
    pub melee_ratio: f64,
    /// `Float_OwnMaxLegDamageForDFAAttack`, as a share.
    pub most_leg_damage_for_dfa: f64,
    /// `Float_ExistingTargetDamageForDFAAttack`, as a share.
    pub least_target_damage_for_dfa: f64,
    /// `Weights.PunchbotDamageMulti`: it also strikes if its support weapons do this many times the
    /// damage of its others.
    pub punchbot_ratio: f64,
    /// `Weights.OneShotMinimumToHit`: the least chance at which it fires a weapon that has one volley.
    pub one_shot_chance: f64,
    /// `AttemptReducingOverheatSolutions`: it holds back single weapons of a group that is too hot.
    pub splits_groups: bool,
    /// `Weights.FriendlyDamageMulti`: what a point of harm to a friend counts for.
    pub harm_to_friends: f64,
    /// `SimplifiedAmmoModeSelectionThreshold`: a unit with more pairs of mode and ammunition tries
    /// only each weapon's starting mode and that with most shots.
    pub most_pairs: f64,
}

impl Default for Behaviour {
    fn default() -> Self {
        Self {
            acceptable_heat: None,
            heat_worth: 2.0,
            instability_worth: 1.6,
            melee_ratio: 1.5,
            most_leg_damage_for_dfa: 0.55,
            least_target_damage_for_dfa: 0.0,
            punchbot_ratio: 2.0,
            one_shot_chance: 0.4,
            splits_groups: false,
            harm_to_friends: 2.0,
            most_pairs: 50.0,
        }
    }
}
