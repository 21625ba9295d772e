//! Whom to attack.

use std::hint::select_unpredictable;

use lancesim_rules::sight::LineOfFire;
use lancesim_rules::{TargetDoctrine, UnitKind};

use super::{KnownUnit, Mind, Orders};
use crate::UnitId;
use crate::duel::Unit;
use crate::set::UnitSet;

/// Keeps a foe that no gun reaches worth something, so that the nearest of them is chosen.
const LEAST_PROGRESS: f32 = 1e-5;

/// A foe, as seen from where the unit stands.
pub(super) struct Target<'d> {
    pub(super) id: UnitId,
    pub(super) unit: &'d Unit<'d>,
    pub(super) range: f32,
    /// From the nearest friend on the unit's C3 network.
    pub(super) friends_range: f32,
}

impl<'d> Mind<'d> {
    #[inline]
    pub(super) fn target(&self, id: UnitId) -> Target<'d> {
        let unit = self.duel.unit(id);
        let friends_range = self.duel.networked_range(self.id, unit);
        Target { id, unit, range: self.unit.position.distance(unit.position), friends_range }
    }

    #[inline]
    pub(super) fn choose_target(&self, orders: &Orders) -> Option<Target<'d>> {
        let (mut best, mut most) = (None, 0.0);
        for id in self.list_targets(orders) {
            let score = self.score_target(&self.target(id));
            best = select_unpredictable(score > most, Some(id), best);
            most = if score > most { score } else { most };
        }
        best.map(|id| self.target(id))
    }

    /// The best foe that it can shoot from where it stands, as it faces, if the one that it meant to is not.
    #[inline(never)]
    pub(super) fn choose_other_target(&self, orders: &Orders) -> Option<UnitId> {
        let can_shoot = |target: &Target| {
            let ahead = (target.unit.position - self.unit.position).dot(self.unit.facing);
            let is_in_arc = ahead >= target.range * self.unit.profile.firing_arc.x
                || self.unit.kind == UnitKind::Turret;
            is_in_arc && self.has_shot(target)
        };
        let (foes, preferred) = (self.duel.teams[self.unit.team].foes, self.list_targets(orders));
        let ranked = foes
            .map(|id| self.target(id))
            .filter(can_shoot)
            .map(|it| (preferred.contains(it.id), self.score_target(&it), it.id));
        ranked.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|best| best.2)
    }

    #[inline]
    fn list_targets(&self, orders: &Orders) -> UnitSet {
        let foes = self.duel.teams[self.unit.team].foes;
        let preferred = foes & orders.preferred_targets;
        if preferred.is_empty() { foes } else { preferred }
    }

    /// Above 0.
    #[inline]
    fn score_target(&self, target: &Target) -> f32 {
        let (foe, range, weights) = (target.unit, target.range, self.weights);
        match self.tactics.doctrine.target {
            TargetDoctrine::Best => {
                let is_hidden = self.duel.line_of_fire(self.unit, foe) == LineOfFire::Blocked;
                let damage = self.own.summary.threat_at(range)
                    * (self.usual_chance(target) + weights.target_hope * self.own.summary.brawling)
                    * self.plan.odds.guard_shares[foe.guard()]
                    * if is_hidden { weights.target_hidden } else { 1.0 }
                    * (1.0 + weights.target_down * f32::from(foe.prone | foe.shut_down));
                let KnownUnit { summary, tactics, .. } = &self.known[target.id.index()];
                let blows = weights.target_blows
                    * summary.brawling
                    * tactics.melee_damage
                    * summary.closeness.end
                    * 0.01;
                let threat = 1.0 + weights.target_threat * 0.01 * (summary.firepower + blows);
                let left = foe.core() + weights.target_bulk * self.points_left(target.id);
                (damage * threat / left + LEAST_PROGRESS) / (1.0 + weights.target_nearness * range)
            }
            TargetDoctrine::Nearest => 1.0 / (1.0 + range),
            TargetDoctrine::Weakest => 1.0 / (foe.core() + 0.001 * range),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::story::{PLAIN, Story};

    /// A gunner against three dummies, of which the first is nearest and the last is half dead.
    fn story(doctrine: &str) -> Story {
        let mut story = Story::new(&format!(
            r#"field.distance = 100
            lance = [{{ units = ["gunner"], doctrine.target = "{doctrine}" }}, {{ units = ["dummy", "dummy", "dummy"] }}]
            {PLAIN}"#
        ));
        for (id, x) in [(1, 40.0), (2, 60.0), (3, 80.0)] {
            story.unit_mut(UnitId(id)).position = crate::Point { x, y: 0.0 };
        }
        story.strip_armor(UnitId(3));
        story
    }

    fn chosen(story: &mut Story, orders: Orders) -> Option<u8> {
        story.in_mind(|mind, _| mind.choose_target(&orders).map(|target| target.id.0))
    }

    #[test]
    fn each_doctrine_has_its_target_and_the_best_one_minds_evasion() {
        let of = |doctrine| chosen(&mut story(doctrine), Orders::default());
        assert_eq!(["nearest", "weakest", "best"].map(of), [Some(1), Some(3), Some(3)]);
        let mut evading = story("best");
        evading.unit_mut(UnitId(3)).pips = 20;
        assert_eq!(chosen(&mut evading, Orders::default()), Some(1));
    }

    #[test]
    fn a_foe_with_no_guns_is_a_threat_if_it_can_come_and_kick() {
        let score = |movement: &str| {
            let mut story = Story::new(&format!(
                r#"field.distance = 100
                lance = [{{ units = ["gunner"] }}, {{ units = ["dummy"], doctrine.movement = "{movement}" }}]
                {PLAIN}"#
            ));
            story.in_mind(|mind, target| mind.score_target(target))
        };
        assert!(score("auto") > 1.2 * score("hold"));
    }

    #[test]
    fn orders_narrow_the_list_while_one_of_their_targets_lives() {
        let orders = Orders { preferred_targets: UnitSet::of(UnitId(2)), post: None };
        let mut story = story("best");
        assert_eq!(chosen(&mut story, orders), Some(2));
        story.duel.withdraw(UnitId(2));
        assert_eq!(chosen(&mut story, orders), Some(3));
    }
}
