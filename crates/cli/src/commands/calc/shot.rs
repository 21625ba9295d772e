//! `calc shot`.

use lancesim_report::row;
use lancesim_rules::movement::Gait;
use lancesim_rules::outfit::WeaponStats;
use lancesim_rules::to_hit::{self, Between, RangedOdds, RollCorrection, WeaponAim};
use lancesim_rules::{Location, Named, Pilot, Tons, Weapon, WeaponCategory, size};

use super::answer::{Answer, chance, modifier};
use super::opponents::Opponents;
use super::{Context, Question, inputs};
use crate::failure::Result;

const COLUMNS: &str = "range,move,modifier,shown_chance,hit_chance";
const BANDS: [&str; 5] = ["minimum", "short", "medium", "long", "maximum"];

#[derive(Debug, clap::Args)]
pub(super) struct Options {
    #[command(flatten)]
    opponents: Opponents,
    /// The attacker's Gunnery
    #[arg(long, value_parser = inputs::skill(), default_value_t = Pilot::default().gunnery)]
    gunnery: u8,
    /// The weapon's own to-hit modifier, with its arm and refire
    #[arg(long, value_name = "MODIFIER", default_value_t = 0, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(i32).range(-100..=100))]
    accuracy: i32,
    /// The weapon is a missile launcher
    #[arg(long)]
    missile: bool,
}

impl Question for Options {
    fn answer(&self, context: &mut Context) -> Result<Answer> {
        let Self { opponents, gunnery, .. } = self;
        let pilots = [Pilot { gunnery: *gunnery, ..Pilot::default() }, Pilot::default()];
        let ([own, theirs], settings) =
            (opponents.stats(context, &pilots)?, &context.rules.settings);
        let category = if self.missile { WeaponCategory::Missile } else { WeaponCategory::Energy };
        let weapon = Weapon { category, accuracy: self.accuracy.into(), ..Weapon::default() };
        let aim =
            WeaponAim::new(settings, &weapon, &WeaponStats::new(&weapon), Location::CenterTorso);
        let Opponents { attacker_tons, target_tons, evasion, heat, .. } = *opponents;
        let size = size::modifier(settings, Tons(attacker_tons), Tons(target_tons));
        let between = Between { size, ..Between::default() };

        let title = format!(
            "A shot by {attacker_tons} t at {target_tons} t, with Gunnery {gunnery}, heat {heat} \
             and evasion {evasion}"
        );
        let mut answer = Answer::new(title, COLUMNS, 2);
        let ranges =
            to_hit::range_modifiers(settings).into_iter().zip(to_hit::own_range_modifiers(&own));
        for (band, range) in BANDS.into_iter().zip(ranges.map(|(usual, own)| usual + own)) {
            for &gait in Gait::ALL {
                let (attacker, defender) = opponents.facing(settings, [&own, &theirs], gait);
                let total = RangedOdds::new(settings, &attacker, &defender, between)
                    .total(&aim, range, false);
                let base = to_hit::ranged_base(settings, attacker.ratings.gunnery);
                let shown = to_hit::shown_chance(settings, base, total);
                let hit = RollCorrection::new(settings).real_chance(shown);
                answer.table.push(row![
                    band,
                    gait.name(),
                    modifier(total),
                    chance(shown),
                    chance(hit)
                ]);
            }
        }
        Ok(answer)
    }
}
