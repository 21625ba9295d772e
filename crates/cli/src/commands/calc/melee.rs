//! `calc melee`.

use lancesim_report::row;
use lancesim_rules::melee::{Attack, Limb, Spec};
use lancesim_rules::{Named, Pilot, Settings, Stat, Stats, Tons, evasion, to_hit};

use super::answer::{Answer, chance, clean};
use super::{Context, Question, inputs};
use crate::failure::Result;

const COLUMNS: &str = "attack,target_damage,target_instability,attacker_damage,attacker_instability,hit_chance,expected_damage";

#[derive(Debug, clap::Args)]
pub(super) struct Options {
    /// The attacker's weight
    #[arg(long, value_name = "TONS", value_parser = inputs::tons, default_value_t = 50.0)]
    attacker_tons: f64,
    /// The target's weight
    #[arg(long, value_name = "TONS", value_parser = inputs::tons, default_value_t = 50.0)]
    target_tons: f64,
    /// The length of a charge
    #[arg(long, value_parser = clap::value_parser!(u32).range(0..=1000), default_value_t = 1)]
    hexes: u32,
    /// Broken upper and lower actuators in the limb that strikes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=2))]
    #[arg(default_value_t = 0)]
    damaged_actuators: u8,
    /// The attacker's Piloting
    #[arg(long, value_parser = inputs::skill(), default_value_t = Pilot::default().piloting)]
    piloting: u8,
    /// The target's Piloting [default: the attacker's]
    #[arg(long, value_name = "PILOTING", value_parser = inputs::skill())]
    target_piloting: Option<u8>,
    /// The target's evasion pips
    #[arg(long, value_name = "PIPS", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(i32).range(0..=i64::from(evasion::MOST_PIPS)))]
    evasion: i32,
    /// A stat of the attacker, such as CBTBE_Kick_Target_Damage_Multi=1.5
    #[arg(long, value_name = "NAME=VALUE", num_args = 1..)]
    attacker_stat: Vec<String>,
    /// A stat of the target, such as CBTBE_Kick_Target_Damage_Reduction_Multi=0.5
    #[arg(long, value_name = "NAME=VALUE", num_args = 1..)]
    target_stat: Vec<String>,
}

impl Question for Options {
    fn answer(&self, context: &mut Context) -> Result<Answer> {
        let settings = &context.rules.settings;
        let mut stats = |tons, piloting, given, option| {
            context.stats(
                inputs::mech(tons),
                &Pilot { piloting, ..Pilot::default() },
                given,
                option,
            )
        };
        let target_piloting = self.target_piloting.unwrap_or(self.piloting);
        let own = stats(self.attacker_tons, self.piloting, &self.attacker_stat, "--attacker-stat")?;
        let theirs = stats(self.target_tons, target_piloting, &self.target_stat, "--target-stat")?;

        let mut answer = Answer::new(self.title(), COLUMNS, 1);
        let mut shown_chances = Vec::new();
        for &attack in Attack::ALL {
            let spec = Spec::new(settings, attack, &own);
            let attacker = (Tons(self.attacker_tons), &own);
            let target = (Tons(self.target_tons).into(), &theirs);
            let blow = spec.blow(settings, attacker, target, self.limb(), self.hexes);
            let shown = self.shown_percent(settings, &spec, &own, &theirs);
            let hit = to_hit::real_chance(settings, shown);
            let dealt = spec.target_hits(settings, blow.target_damage).sum::<f64>()
                * settings.multipliers.damage
                * theirs.factor(Stat::DamageTaken)
                * theirs.factor(Stat::MeleeDamageTaken);
            let expected = lancesim_report::Cell::from(clean(hit.0 * dealt));
            answer.table.push(row![
                attack.name(),
                blow.target_damage,
                blow.target_instability,
                blow.attacker_damage,
                blow.attacker_instability,
                chance(hit),
                expected.shown_as(format!("{:.1}", hit.0 * dealt)),
            ]);
            shown_chances.push(shown.to_string());
        }
        if settings.game.roll_correction {
            let shown = shown_chances.join(", ");
            let note =
                format!("The game shows these chances as {shown} %, and then bends its dice.");
            answer.footnotes.push(note);
        }
        Ok(answer)
    }
}

impl Options {
    fn title(&self) -> String {
        let Self { attacker_tons, target_tons, hexes, piloting, evasion, .. } = self;
        format!(
            "Melee of {attacker_tons} t against {target_tons} t, with Piloting {piloting}, \
             evasion {evasion} and a {hexes}-hex charge"
        )
    }

    fn limb(&self) -> Limb {
        Limb { broken_actuators: self.damaged_actuators, broken_end: false }
    }

    /// The attacker runs into a charge, jumps into death from above and walks into the rest.
    fn shown_percent(&self, settings: &Settings, spec: &Spec, own: &Stats, theirs: &Stats) -> i32 {
        let (attacker, target) = (inputs::mech(self.attacker_tons), inputs::mech(self.target_tons));
        let piloting = own.whole(Stat::Piloting);
        let modifiers = to_hit::Modifiers {
            attack: spec.modifier,
            actuators: self.limb().modifier(settings, spec.attack),
            gear: own.whole(Stat::Accuracy),
            movement: to_hit::movement_modifier(settings, &attacker, spec.attack.gait()),
            piloting: spec.piloting_modifier(piloting, theirs.whole(Stat::Piloting)),
            evasion: evasion::modifier(settings, self.evasion - spec.pips_ignored),
            target: to_hit::class_modifier(settings, &target)
                + theirs.whole(Stat::ToHitThisUnit)
                + theirs.whole(Stat::ToHitThisUnitMelee),
            ..Default::default()
        };
        to_hit::shown_percent(settings, to_hit::melee_base(settings, piloting), modifiers.total())
    }
}
