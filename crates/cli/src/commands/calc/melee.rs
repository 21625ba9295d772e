//! `calc melee`.

use lancesim_report::row;
use lancesim_rules::melee::{self, Attack, Limb, Spec};
use lancesim_rules::{Named, Pilot, Settings, Stats, Tons, UnitKind, to_hit};

use super::answer::{Answer, chance, clean};
use super::opponents::Opponents;
use super::{Context, Question, inputs};
use crate::failure::Result;

const COLUMNS: &str = "attack,target_damage,target_instability,attacker_damage,attacker_instability,hit_chance,expected_damage";

#[derive(Debug, clap::Args)]
pub(super) struct Options {
    #[command(flatten)]
    opponents: Opponents,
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
}

impl Question for Options {
    fn answer(&self, context: &mut Context) -> Result<Answer> {
        let ratings = [self.piloting, self.target_piloting.unwrap_or(self.piloting)];
        let pilots = ratings.map(|piloting| Pilot { piloting, ..Pilot::default() });
        let [own, theirs] = self.opponents.stats(context, &pilots)?;
        let (settings, &Opponents { attacker_tons, target_tons, .. }) =
            (&context.rules.settings, &self.opponents);

        let mut answer = Answer::new(self.title(), COLUMNS, 1);
        let (correction, mut shown_chances) = (to_hit::RollCorrection::new(settings), Vec::new());
        for &attack in Attack::ALL {
            let spec = Spec::new(settings, attack, &own);
            let attacker = (Tons(attacker_tons), &own);
            let target = (Tons(target_tons).into(), &theirs);
            let blow = spec.blow(settings, attacker, target, self.limb(), self.hexes);
            let shown = self.shown_chance(settings, &spec, &own, &theirs);
            let hit = correction.real_chance(shown);
            let dealt = spec.target_hits(settings, blow.target_damage).sum::<f64>()
                * melee::damage_share(settings, UnitKind::Mech, &theirs);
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
            shown_chances.push(clean(shown.0 * 100.0).to_string());
        }
        if correction.is_on() {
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
        let Self {
            opponents: Opponents { attacker_tons, target_tons, evasion, .. },
            hexes,
            piloting,
            ..
        } = self;
        format!(
            "Melee of {attacker_tons} t against {target_tons} t, with Piloting {piloting}, \
             evasion {evasion} and a {hexes}-hex charge"
        )
    }

    fn limb(&self) -> Limb {
        Limb { broken_actuators: self.damaged_actuators, broken_end: false }
    }

    /// The attacker runs into a charge, jumps into death from above and walks into the rest.
    fn shown_chance(
        &self,
        settings: &Settings,
        spec: &Spec,
        own: &Stats,
        theirs: &Stats,
    ) -> lancesim_rules::Chance {
        let (attacker, defender) =
            self.opponents.facing(settings, [own, theirs], spec.attack.gait());
        let modifiers = to_hit::of_blow(settings, &attacker, &defender, spec, self.limb());
        let base = to_hit::melee_base(settings, attacker.ratings.piloting);
        to_hit::shown_chance(settings, base, modifiers.total())
    }
}
