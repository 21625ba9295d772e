//! The effects that the ground leaves on a unit.

use lancesim_rules::{Effect, EffectTarget, Ruleset, StickyEffect, WeaponFilter};

use super::Effects;
use super::status_effect::StatusEffect;
use crate::data::format::holds_any;
use crate::tree::Node;
use crate::{Result, Warnings};

/// The keys of a design mask that hold effects.
pub(in crate::data) const STICKY: [&str; 2] = ["stickyEffect", "additionalStickyEffects"];

impl Effects {
    /// What a design mask leaves on a unit, if it is one of the ground, and what of that is not modelled.
    pub(in crate::data) fn sticky(
        mask: &Node,
        is_ground: bool,
        ruleset: Ruleset,
        warnings: &mut Warnings,
    ) -> Result<(Option<StickyEffect>, Vec<String>)> {
        let (mut all, mut moves) = (Self::default(), None);
        let lists = STICKY.iter().filter_map(|key| mask.get(key)).map(Node::list);
        for node in lists.flat_map(|list| list.into_owned()).filter(|it| !it.is_null()) {
            let StatusEffect { effect_type, duration_data: lasts, statistic_data, .. } =
                node.read()?;
            // It holds for the unit that passes through, whatever it says of triggers and targets.
            let effect = StatusEffect { effect_type, statistic_data, ..StatusEffect::default() };
            let Some(name) = effect.stat_name() else {
                let sort =
                    effect.effect_type.get().filter(|it| !holds_any(it, "statistic vfx floatie"));
                all.unmodelled.extend(sort.map(|sort| format!("{sort} from a mask")));
                continue;
            };
            let mut own = Self::default();
            own.add(&effect, name, ruleset, warnings).map_err(|it| it.or_at(&node.place()))?;
            let is_for_all = |effect: &Effect| match &effect.target {
                EffectTarget::Unit(_) => true,
                EffectTarget::Weapons(filter, _) => *filter == WeaponFilter::default(),
            };
            let count = lasts.duration.get().filter(|_| lasts.ticks_on_movements == Some(true));
            let count = count.filter(|&count| is_ground && count >= 1.0).map(|count| count as u32);
            match own.general.pop().filter(is_for_all).zip(count) {
                Some((effect, count)) if *moves.get_or_insert(count) == count => {
                    all.general.push(effect);
                    if lasts.stack_limit.or(1.0) != 1.0 {
                        all.refuse(name, " from a mask, more than once at a time");
                    }
                }
                _ => all.refuse(name, " from a mask"),
            }
        }
        all.unmodelled.dedup();
        Ok((moves.map(|moves| StickyEffect { effects: all.general, moves }), all.unmodelled))
    }
}
