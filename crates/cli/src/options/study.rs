//! Options that the studies share.

use lancesim_study::Precision;

use super::PlayOptions;

#[derive(Debug, clap::Args)]
pub(crate) struct PrecisionOption {
    /// Stop once the interval of this metric [default: the first lance's score] is within ±P, as
    /// in 0.002 or 0.2%; repeat for several. --duels is then the most to play [default: 100M]
    #[arg(
        long,
        value_name = "[LANCE.METRIC=]P",
        conflicts_with = "shard",
        allow_negative_numbers = true
    )]
    pub(crate) precision: Vec<String>,
}

impl PrecisionOption {
    /// With a precision, the scenario's number of duels gives way to a far larger cap.
    pub(crate) fn lift_cap(&self, play: &mut PlayOptions) {
        if !self.precision.is_empty() {
            play.duels.get_or_insert(Precision::CAP);
        }
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct FixedAiOption {
    /// Have every variant's AI plan with the baseline's rules, to tell a rule's own effect from
    /// the AI's reaction to it
    #[arg(long)]
    pub(crate) fixed_ai: bool,
}

#[derive(Debug, clap::Args)]
pub(crate) struct ExceptOption {
    /// Leave out the units with this tag, name or pattern; repeat for several
    #[arg(long, value_name = "TAG|GLOB", value_delimiter = ',')]
    pub(crate) except: Vec<String>,
}
