//! The effects that a unit is built with, laid out so that a duel finds those on one stat at once.

use lancesim_rules::{Named, Stat};

use super::status::FittedTarget;
use super::{Duration, FittedEffect, PartDamage, Status};
use crate::set::PartId;

pub(crate) struct OwnEffects {
    /// Each with the part that it is lost with. They go by [`group`], and then as their statuses do.
    all: Vec<(FittedEffect, Option<PartId>)>,
    /// Where each group starts, and where the last one ends.
    starts: [u32; Stat::ALL.len() + 2],
}

/// Those on weapons come first, and then those on each stat.
fn group(stat: Option<Stat>) -> usize {
    stat.map_or(0, |it| it as usize + 1)
}

fn group_of(effect: &FittedEffect) -> usize {
    match effect.target {
        FittedTarget::Unit(stat) => group(Some(stat)),
        FittedTarget::Guns(..) => group(None),
    }
}

impl OwnEffects {
    pub(super) fn new(statuses: &[Status]) -> Self {
        let of_status = |status: &Status| {
            let part =
                if let Duration::WhileWorking(it) = status.duration { Some(it) } else { None };
            status.effects.clone().into_iter().map(move |effect| (effect, part))
        };
        let mut all = Vec::from_iter(statuses.iter().flat_map(of_status));
        all.sort_by_key(|it| group_of(&it.0));
        let start = |group| all.partition_point(|it| group_of(&it.0) < group) as u32;
        Self { starts: std::array::from_fn(start), all }
    }

    /// Those that have not gone with their parts.
    pub(super) fn left<'e>(
        &'e self,
        damage: &'e PartDamage,
    ) -> impl Iterator<Item = &'e FittedEffect> + Clone {
        working(&self.all, damage)
    }

    /// The same, on one stat of the unit, or with none on its weapons.
    #[inline]
    pub(super) fn left_on<'e>(
        &'e self,
        stat: Option<Stat>,
        damage: &'e PartDamage,
    ) -> impl Iterator<Item = &'e FittedEffect> + Clone {
        let (start, end) = (self.starts[group(stat)], self.starts[group(stat) + 1]);
        working(&self.all[start as usize..end as usize], damage)
    }
}

fn working<'e>(
    effects: &'e [(FittedEffect, Option<PartId>)],
    damage: &'e PartDamage,
) -> impl Iterator<Item = &'e FittedEffect> + Clone {
    effects.iter().filter(|it| it.1.is_none_or(|part| damage.works(part))).map(|it| &it.0)
}
