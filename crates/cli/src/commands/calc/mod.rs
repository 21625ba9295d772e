//! `lancesim calc`: exact answers from the functions that the engine's tables are built with.

mod ai_heat;
mod answer;
mod fall;
mod heat;
mod incoming_heat;
mod inputs;
mod melee;
mod movement;
mod opponents;
mod shot;
mod size;

use lancesim_input::{Changes, Rulebook, Warnings};
use lancesim_rules::{Ruleset, Settings};

use crate::console::Console;
use crate::failure::Result;
use crate::options::RulesOptions;
use answer::{Answer, Format};

/// Work out exact odds or damage
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  lancesim calc heat --guts 4 --ruleset shipped
  lancesim calc size --mod SizeMatters/mod.json --format mediawiki")]
pub(crate) struct Args {
    #[command(subcommand)]
    topic: Topic,
}

#[derive(Debug, clap::Subcommand)]
enum Topic {
    /// The chances and penalties of each level of heat
    Heat(TopicArgs<heat::Options>),
    /// The to-hit modifier between two weights
    Size(TopicArgs<size::Options>),
    /// The chance to hit with a weapon, by range and move
    Shot(TopicArgs<shot::Options>),
    /// The damage, instability and chance of the five melee attacks
    Melee(TopicArgs<melee::Options>),
    /// The damage of a fall
    Fall(TopicArgs<fall::Options>),
    /// How far a mech walks and runs
    Move(TopicArgs<movement::Options>),
    /// What flamers and the like do to a target
    IncomingHeat(TopicArgs<incoming_heat::Options>),
    /// The most heat that the AI plans to keep
    AiHeat(TopicArgs<ai_heat::Options>),
}

/// A topic's own options, with those that every topic takes.
#[derive(Debug, clap::Args)]
struct TopicArgs<Q: clap::Args> {
    #[command(flatten)]
    question: Q,
    /// What goes to standard output; markdown and mediawiki paste into a wiki
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    rules: RulesOptions,
}

trait Question: clap::Args {
    fn answer(&self, context: &mut Context) -> Result<Answer>;
}

/// What a question is answered under.
struct Context<'a> {
    rules: &'a Rulebook,
    /// The settings that choose the rows, so that two rulesets' answers line up.
    rows_from: &'a Settings,
    warnings: Warnings,
}

impl Args {
    pub(crate) fn execute(self, console: &Console) -> Result {
        match self.topic {
            Topic::Heat(topic) => topic.execute(console),
            Topic::Size(topic) => topic.execute(console),
            Topic::Shot(topic) => topic.execute(console),
            Topic::Melee(topic) => topic.execute(console),
            Topic::Fall(topic) => topic.execute(console),
            Topic::Move(topic) => topic.execute(console),
            Topic::IncomingHeat(topic) => topic.execute(console),
            Topic::AiHeat(topic) => topic.execute(console),
        }
    }
}

impl<Q: Question> TopicArgs<Q> {
    fn execute(self, console: &Console) -> Result {
        let changes = self.rules.changes()?;
        let rules = Rulebook::load(&changes)?;
        let (answer, warnings) = self.answer(&rules, &rules.settings)?;
        console.warn(warnings)?;
        console.print(answer.render(self.format, rules.settings.ruleset))?;
        if rules.ruleset_is_default && rules.settings.ruleset == Ruleset::Documented {
            // An override can suit one ruleset only, and then there is nothing to compare.
            let shipped = Rulebook::load(&Changes { ruleset: Some(Ruleset::Shipped), ..changes });
            if let Ok(shipped) = shipped {
                let (in_game, _) = self.answer(&shipped, &rules.settings)?;
                answer.departures(&in_game).iter().for_each(|line| console.note(line));
            }
        }
        Ok(())
    }

    fn answer(&self, rules: &Rulebook, rows_from: &Settings) -> Result<(Answer, Warnings)> {
        let mut context = Context { rules, rows_from, warnings: rules.warnings.clone() };
        Ok((self.question.answer(&mut context)?, context.warnings))
    }
}
