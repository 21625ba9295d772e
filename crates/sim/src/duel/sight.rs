//! Who is spotted, and the line of fire between two units.

use lancesim_rules::UnitKind;
use lancesim_rules::sight::{self, LineOfFire};
use lancesim_rules::to_hit::Between;

use super::{Duel, Unit};
use crate::compiled::Tables;
use crate::set::UnitSet;

impl Unit<'_> {
    /// The longest line of sight over which it spots that unit.
    #[inline]
    pub(crate) fn spots_within(&self, other: &Unit) -> f32 {
        self.profile.eyes.spots_within(self.prone, self.shut_down, &other.profile.eyes)
    }

    /// What lies between it and its target, under some rules.
    #[inline]
    pub(crate) fn between(&self, tables: &Tables, target: &Unit, line: LineOfFire) -> Between {
        let size = tables.size(self.size_class, target.size_class);
        Between { size, height: tables.height(self.on_hill, target.on_hill), line }
    }
}

impl Duel<'_> {
    /// Nothing stands between a unit on a hill and any other.
    #[inline]
    pub(crate) fn line_of_fire(&self, one: &Unit, other: &Unit) -> LineOfFire {
        let line = self.field.hills.line(one.position, other.position);
        if one.on_hill | other.on_hill { LineOfFire::Clear } else { line }
    }

    /// Whether any of these units sees the target. A unit can be shot only if its foe's team does.
    #[inline]
    pub(crate) fn is_spotted_by(&self, spotters: UnitSet, target: &Unit) -> bool {
        let sees = |spotter: &Unit| {
            let costs = [spotter, target].map(|it| it.ground.mask.sight_cost as f32);
            let length = sight::length(spotter.position.distance(target.position), costs);
            length < spotter.spots_within(target)
                && spotter.kind != UnitKind::Building
                && self.line_of_fire(spotter, target) != LineOfFire::Blocked
        };
        self.field.is_open() || { spotters }.any(|id| sees(self.unit(id)))
    }
}
