//! The effects that a unit is built with, laid out so that a duel finds those on one stat at once.

use lancesim_rules::Stat;

use super::status::FittedTarget;
use super::{Duration, FittedEffect, PartDamage, Status};
use crate::set::PartId;

/// Each with the part that it is lost with. Those on weapons come first, then the rest by their
/// stat; within each, the order is that of the statuses.
pub(crate) struct OwnEffects(Vec<(FittedEffect, Option<PartId>)>);

fn stat_of(effect: &FittedEffect) -> Option<usize> {
    match effect.target {
        FittedTarget::Unit(stat) => Some(stat as usize),
        FittedTarget::Guns(..) => None,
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
        all.sort_by_key(|it| stat_of(&it.0));
        Self(all)
    }

    /// Those that have not gone with their parts.
    pub(super) fn left<'e>(
        &'e self,
        damage: &'e PartDamage,
    ) -> impl Iterator<Item = &'e FittedEffect> + Clone {
        working(&self.0, damage)
    }

    /// The same, on one stat of the unit, or with none on its weapons.
    pub(super) fn left_on<'e>(
        &'e self,
        stat: Option<Stat>,
        damage: &'e PartDamage,
    ) -> impl Iterator<Item = &'e FittedEffect> + Clone {
        let wanted = stat.map(|it| it as usize);
        let rest = &self.0[self.0.partition_point(|it| stat_of(&it.0) < wanted)..];
        working(&rest[..rest.iter().take_while(|it| stat_of(&it.0) == wanted).count()], damage)
    }
}

fn working<'e>(
    effects: &'e [(FittedEffect, Option<PartId>)],
    damage: &'e PartDamage,
) -> impl Iterator<Item = &'e FittedEffect> + Clone {
    effects.iter().filter(|it| it.1.is_none_or(|part| damage.works(part))).map(|it| &it.0)
}
