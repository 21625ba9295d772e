//! Tells the AI where the objectives want each unit, and whom they want dead.

use lancesim_rules::encounter::{Goal, Order};

use super::Runtime;
use crate::ai::Orders;
use crate::duel::{Circle, Duel};
use crate::set::UnitSet;
use crate::{Point, UnitId};

/// A guard goes out to meet the nearest enemy, but between these distances from its charges.
/// From the outer one it can still reach a unit that shells them from the longest range.
const GUARD_RANGE: [f32; 2] = [150.0, 400.0];

impl Runtime<'_> {
    pub(crate) fn orders_of(&self, unit: UnitId) -> Orders {
        self.orders.get(unit.index()).copied().unwrap_or_default()
    }

    pub(super) fn give_orders(&mut self, duel: &Duel) {
        let mut orders = std::mem::take(&mut self.orders);
        orders.resize(duel.units.len(), Orders::default());
        self.write_orders(duel, &mut orders);
        self.orders = orders;
    }

    /// Each kind of order overrides those given before it.
    fn write_orders(&self, duel: &Duel, given: &mut [Orders]) {
        let friends = self.forces.of_teams(|team| self.encounter.friendly(team)) & duel.alive;
        let goals = self.compiled.objectives.iter().filter_map(|&id| self.active_goal(id));
        let (mut prey, mut charges) = (UnitSet::NONE, UnitSet::NONE);
        for goal in goals.clone() {
            match *goal {
                Goal::DestroyLance { spawner } => prey |= self.objects[spawner.0].units,
                Goal::DestroyUnits { tags, .. } => prey |= self.forces.with(tags),
                Goal::Defend { tags, .. } => charges |= self.forces.with(tags),
                _ => {}
            }
        }
        // The player's own fighters look after themselves.
        let guards = duel.teams[self.encounter.player].units - self.forces.buildings;
        let charges = charges & duel.alive;
        let charges = if (guards - charges).is_empty() { charges - guards } else { charges };
        let foes = duel.teams[self.encounter.player].foes;
        let post = guard_post(duel, charges, foes);
        let threats = UnitSet::from_iter(foes.filter(|&foe| {
            post.is_some_and(|post| duel.unit(foe).position.distance(post.centre) <= GUARD_RANGE[1])
        }));
        for unit in duel.alive {
            given[unit.index()] = Orders {
                post: post.filter(|_| (guards - charges).contains(unit)),
                preferred_targets: if friends.contains(unit) { prey | threats } else { charges },
            };
        }
        for (id, spawner) in self.encounter.spawners().filter(|(_, it)| !it.orders.is_empty()) {
            self.follow(duel, self.objects[id.0].units & duel.alive, &spawner.orders, given);
        }
        for goal in goals.rev() {
            if let Goal::Occupy { region, tags, opposing, .. } = *goal {
                let post = Some(self.circle(region));
                for unit in self.forces.with(tags) | self.opponents(opposing) {
                    given[unit.index()].post = post;
                }
            }
        }
    }

    /// Gives a lance its spawner's own orders.
    fn follow(&self, duel: &Duel, units: UnitSet, orders: &[Order], given: &mut [Orders]) {
        let Some(leader) = { units }.next() else { return };
        let foes = duel.teams[duel.unit(leader).team].foes;
        let (mut post, mut highest, mut targets) = (None, i32::MIN, UnitSet::NONE);
        for order in orders {
            match *order {
                Order::StayInside(region) => post = Some(self.circle(region)),
                Order::Prioritise { tags, must_match_all, priority } => {
                    let tagged = if must_match_all {
                        self.forces.with(tags)
                    } else {
                        self.forces.with_any(tags)
                    };
                    let tagged = tagged & foes;
                    if priority >= highest && !tagged.is_empty() {
                        targets = if priority > highest { tagged } else { targets | tagged };
                        highest = priority;
                    }
                }
            }
        }
        for unit in units {
            let orders = &mut given[unit.index()];
            orders.post = post.or(orders.post);
            if !targets.is_empty() {
                orders.preferred_targets = targets;
            }
        }
    }
}

/// A circle about whichever of the charges is nearest to an enemy.
fn guard_post(duel: &Duel, charges: UnitSet, foes: UnitSet) -> Option<Circle> {
    let position = |unit: UnitId| duel.unit(unit).position;
    let danger = |centre: Point| foes.map(|foe| position(foe).distance(centre)).reduce(f32::min);
    let dangers = charges.map(position).map(|centre| (centre, danger(centre).unwrap_or_default()));
    let (centre, distance) = dangers.min_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(Circle { centre, radius: distance.clamp(GUARD_RANGE[0], GUARD_RANGE[1]) })
}
