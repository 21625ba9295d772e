//! Finds the first duel in which something happens.

use lancesim_input::{Diagnostic, suggest};
use lancesim_sim::tally::{Level, Metric, Probe};
use lancesim_sim::{Arena, DuelRunner};
use rayon::prelude::*;

use crate::console::Console;
use crate::failure::{Failure, Result};

/// Duels that one thread plays in a row.
const STRETCH: u64 = 256;
/// Stretches that are shared out at once. More would keep threads busy far beyond the first find.
const STRETCHES: u64 = 64;

pub(super) struct Search<'a> {
    arena: &'a Arena,
    wanted: &'a str,
    lance: Option<usize>,
    metric: &'a str,
}

impl<'a> Search<'a> {
    /// Reads `METRIC` or `LANCE.METRIC`. Either name can itself hold a dot.
    pub(super) fn new(arena: &'a Arena, wanted: &'a str) -> Result<Self> {
        let lances = &arena.matchup().lances;
        let splits = wanted.match_indices('.').map(|(at, _)| (&wanted[..at], &wanted[at + 1..]));
        let of_lances = splits.filter_map(|(name, metric)| {
            let lance =
                lances.iter().position(|lance| lance.name.to_lowercase() == name.to_lowercase());
            (lance.is_some() || name == "*").then_some((lance, metric))
        });
        let mut readings = [(None, wanted)]
            .into_iter()
            .chain(of_lances)
            .map(|(lance, metric)| Self { arena, wanted, lance, metric });
        readings.find(|search| search.probe().is_some()).ok_or_else(|| unknown(arena, wanted))
    }

    fn probe(&self) -> Option<Probe> {
        Probe::new(self.arena.matchup(), self.arena.extra_metrics(), self.lance, self.metric)
    }

    /// Looks through `count` duels, starting with duel `from`.
    pub(super) fn first(&self, console: &Console, seed: u64, from: u64, count: u64) -> Result<u64> {
        let end = from + count;
        let in_stretch = |start: u64| {
            let (mut player, mut probe) = (DuelRunner::new(self.arena), self.probe()?);
            (start..end.min(start + STRETCH)).find(|&duel| probe.occurred(player.play(seed, duel)))
        };
        let mut starts = (from..end).step_by((STRETCH * STRETCHES) as usize);
        let found = starts.find_map(|start| {
            (0..STRETCHES)
                .into_par_iter()
                .find_map_first(|stretch| in_stretch(start + stretch * STRETCH))
        });
        let Self { wanted, .. } = self;
        let duel = found.ok_or_else(|| {
            Failure::failed(format!(
                "none of duels {from} to {} has {wanted}\nhelp: look through more with --duels",
                end - 1
            ))
        })?;
        console.status(format_args!(
            "Duel {duel} has {wanted}. For the next, use --duel {}.",
            duel + 1
        ));
        Ok(duel)
    }
}

fn unknown(arena: &Arena, wanted: &str) -> Failure {
    let built_in = Metric::built_in()
        .filter(|metric| metric.levels() != [Level::Unit])
        .map(|metric| metric.to_string());
    let metrics: Vec<String> =
        built_in.chain(arena.extra_metrics().iter().map(|extra| extra.name.clone())).collect();
    let mut names = metrics.clone();
    for (index, lance) in arena.matchup().lances.iter().enumerate() {
        let has = |metric: &&String| {
            Probe::new(arena.matchup(), arena.extra_metrics(), Some(index), metric).is_some()
        };
        names.extend(metrics.iter().filter(has).map(|metric| format!("{}.{metric}", lance.name)));
    }
    let help = suggest::did_you_mean(wanted, &names)
        .unwrap_or_else(|| "`lancesim list metrics` names them".to_owned());
    Diagnostic::error(format!("--find: no duel or lance has a metric `{wanted}`")).help(help).into()
}
