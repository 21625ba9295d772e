//! What each style of play thinks things are worth, mostly in points of damage.
//!
//! The veteran's come from self-play, with `cargo run --release -p lancesim-benches --bin tune_ai`.

use lancesim_rules::{Behaviour, Doctrine, Style};

macro_rules! weights {
    ($($(#[$meta:meta])* $field:ident = $veteran:expr;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct AiWeights {
            $($(#[$meta])* pub(super) $field: f32,)+
        }

        impl AiWeights {
            const VETERAN: Self = Self { $($field: $veteran,)+ };

            /// Each by its name, for the tool that tunes them.
            pub fn each(&mut self) -> Vec<(&'static str, &mut f32)> {
                vec![$((stringify!($field), &mut self.$field)),+]
            }
        }
    };
}

weights! {
    /// Of the damage that it expects to take. The doctrine gives this and the next four.
    caution = 0.0;
    /// For each metre beyond its best range.
    pull = 0.0;
    /// How much more damage from a flank counts for.
    flank_bonus = 0.0;
    /// How much more damage from behind counts for, times the weakness of the back.
    rear_bonus = 0.0;
    /// Multiplies the cost of heat when it picks a move.
    heat_caution = 0.0;

    /// How much each further ally thins the danger. At 1 they share it equally.
    sharing = 1.3;
    /// How far caution follows the ratio of its own firepower for its armour to its target's.
    stakes = 2.1;
    /// How far caution follows the ratio of its walk to its foes' mean, since speed makes caution pay.
    outpacing = 2.1;
    /// The share of a foe's firepower that it fears on top, where that foe can get behind it.
    fear_for_back = 2.3;
    /// The share of a foe's melee damage that it fears there.
    fear_of_blows = 0.57;
    /// How much more it fears a foe on the far side of it from its target.
    fear_of_crossfire = 0.82;
    /// The share of its target's threat that a hill between them takes away.
    shelter = 0.17;
    /// For each metre that it strays from the middle of its allies, beyond `leash`.
    cohesion = 0.2;
    leash = 100.0;
    /// The share of its firepower that having no line of fire costs, besides the shot.
    blindness = 0.2;
    /// Multiplies `pull` for a unit with no gun, which gains nothing as it closes and so would hide.
    pull_when_disarmed = 8.2;
    /// The activations without an attack after which it minds danger and heat half as much.
    patience = 4.9;
    /// The attacks after which it minds danger half as much, so that a long fight gets finished.
    long_fight = 13.0;
    /// What an unsteady mech gains by bracing, besides the guard.
    steadying = 15.0;
    /// A fall, besides its damage.
    fall = 310.0;

    /// A point of heat dealt to a mech.
    heat_dealt = 0.31;
    /// A point of instability dealt to a steady mech.
    instability = 0.86;
    /// A point of instability dealt to an unsteady mech.
    toppling = 1.1;
    /// How much more a hit counts for with each 100 points of its damage, as it is not spread thin.
    big_hits = 0.25;
    /// A hit on bare structure, for its chance to be critical.
    critical_hit = 6.9;
    /// The share of the activations lost to a jam or a cooldown that fall within the fight.
    rest = 0.39;
    /// The share of a volley's usual worth that its rounds cost, when they are its last.
    thrift = 0.16;
    /// Multiplies what the effects of a hit are worth.
    effects = 0.73;
    /// A point of harm to a friend.
    harm_to_friends = 1.6;
    /// A harmful failure of its gear.
    gear_failure = 170.0;
    /// Multiplies what a blow gains.
    blow = 1.7;
    /// Multiplies the damage that a blow does to the one who makes it.
    own_damage = 1.0;
    /// Making a steady mech unsteady with a blow.
    unsteadying = 22.0;
    /// Becoming unsteady by its own blow.
    own_unsteadiness = 40.0;

    /// An injury or a system failure from heat.
    breakdown = 52.0;
    explosion = 320.0;
    shutdown = 180.0;
    /// The share of its firepower that a shutdown loses on top.
    lost_attack = 3.4;
    /// The share of its firepower that a point of aim penalty costs, over the rounds that it lasts.
    spoilt_aim = 0.077;
    /// For each metre that heat takes from its walk.
    slowing = 0.6;
    /// For each point of heat that it keeps, if its guns make more than it sinks.
    kept_heat = 1.1;
    /// How far the cost of heat falls with its armour and structure.
    desperation = 0.55;

    /// How much more a target is worth for each 100 points of its firepower.
    target_threat = 2.4;
    /// The share of all its armour and structure that counts with a target's centre torso.
    target_bulk = 0.36;
    /// What its hardest blow counts for as firepower, for each 100 m that it can run or jump, if
    /// all its guns fire after a kick.
    target_blows = 0.83;
    /// Added to the chance to hit it from here, by a unit that could kick it and fire all its guns.
    target_hope = 0.31;
    /// Of two equal targets, the nearer is better by this much for each metre.
    target_nearness = 0.003;
    /// What a target behind a hill counts for.
    target_hidden = 0.84;
    /// How much more a target that is prone or shut down is worth.
    target_down = 0.64;
}

/// How the game's AI picks its moves is not known. It fires up to its limit whatever the risk, so it
/// is taken to mind heat little. In real battles it shoots from further off than a player does, so it
/// is taken to be shy of its foes, and not to seek their backs. These multiply a veteran's weights.
const GAMES_HEAT_CAUTION: f32 = 0.1;
const GAMES_FEAR_FOR_BACK: f32 = 2.0;
const GAMES_PULL: f32 = 0.6;
const GAMES_REAR_BONUS: f32 = 0.3;

impl AiWeights {
    pub(super) const REST: f32 = Self::VETERAN.rest;

    pub fn veteran(doctrine: &Doctrine) -> Self {
        Self {
            caution: doctrine.caution as f32,
            pull: doctrine.pull as f32,
            flank_bonus: doctrine.flank_bonus as f32,
            rear_bonus: doctrine.rear_bonus as f32,
            heat_caution: doctrine.heat_caution as f32,
            ..Self::VETERAN
        }
    }

    pub(super) fn of(style: Style, doctrine: &Doctrine, behaviour: &Behaviour) -> Self {
        let veteran = Self::veteran(doctrine);
        match style {
            Style::Veteran => veteran,
            Style::Game => Self {
                heat_caution: veteran.heat_caution * GAMES_HEAT_CAUTION,
                fear_for_back: veteran.fear_for_back * GAMES_FEAR_FOR_BACK,
                pull: veteran.pull * GAMES_PULL,
                rear_bonus: veteran.rear_bonus * GAMES_REAR_BONUS,
                heat_dealt: behaviour.heat_worth as f32,
                instability: 0.0,
                harm_to_friends: behaviour.harm_to_friends as f32,
                toppling: behaviour.instability_worth as f32,
                blow: 1.0,
                own_damage: 1.0,
                unsteadying: 0.0,
                own_unsteadiness: 0.0,
                ..veteran
            },
        }
    }
}
