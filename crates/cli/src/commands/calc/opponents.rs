//! The two mechs of `calc shot` and `calc melee`.

use lancesim_rules::movement::Gait;
use lancesim_rules::to_hit::{self, Attacker, Defender, Ratings};
use lancesim_rules::{Heat, Pilot, Settings, Side, Stats, UnitKind, evasion, heat};

use super::{Context, inputs};
use crate::failure::Result;
use crate::options::by_name;

#[derive(Debug, clap::Args)]
pub(super) struct Opponents {
    /// The attacker's weight
    #[arg(long, value_name = "TONS", value_parser = inputs::tons, default_value_t = 50.0)]
    pub(super) attacker_tons: f64,
    /// The target's weight
    #[arg(long, value_name = "TONS", value_parser = inputs::tons, default_value_t = 50.0)]
    pub(super) target_tons: f64,
    /// The target's evasion pips
    #[arg(long, value_name = "PIPS", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(i32).range(0..=i64::from(evasion::MOST_PIPS)))]
    pub(super) evasion: i32,
    /// The attacker's heat after its move
    #[arg(long, value_parser = inputs::heat(), default_value_t = 0)]
    pub(super) heat: i32,
    /// The side of the target that it attacks
    #[arg(long, value_parser = by_name::<Side>(), ignore_case = true, default_value_t = Side::Front)]
    from: Side,
    /// A stat of the attacker, such as CBTBE_Kick_Target_Damage_Multi=1.5 or SensorsImpaired=1
    #[arg(long, value_name = "NAME=VALUE", num_args = 1..)]
    attacker_stat: Vec<String>,
    /// A stat of the target, such as CBTBE_Kick_Target_Damage_Reduction_Multi=0.5
    #[arg(long, value_name = "NAME=VALUE", num_args = 1..)]
    target_stat: Vec<String>,
}

impl Opponents {
    /// The attacker's, then the target's.
    pub(super) fn stats(
        &self,
        context: &mut Context,
        [own, theirs]: &[Pilot; 2],
    ) -> Result<[Stats; 2]> {
        Ok([
            context.stats(
                inputs::mech(self.attacker_tons),
                own,
                &self.attacker_stat,
                "--attacker-stat",
            )?,
            context.stats(
                inputs::mech(self.target_tons),
                theirs,
                &self.target_stat,
                "--target-stat",
            )?,
        ])
    }

    /// The two with their stats, after the attacker has moved.
    pub(super) fn facing(
        &self,
        settings: &Settings,
        [own, theirs]: [&Stats; 2],
        gait: Gait,
    ) -> (Attacker, Defender) {
        let attacker = Attacker {
            ratings: Ratings::new(own),
            movement: to_hit::movement_modifier(settings, &inputs::mech(self.attacker_tons), gait),
            heat: heat::aim_penalty(settings, Heat(self.heat)),
            ..Attacker::default()
        };
        let defender = Defender {
            ratings: Ratings::new(theirs),
            class: to_hit::class_modifier(settings, &inputs::mech(self.target_tons)),
            pips: self.evasion,
            flank: to_hit::flank_modifiers(settings, UnitKind::Mech)[self.from as usize],
            ..Defender::default()
        };
        (attacker, defender)
    }
}
