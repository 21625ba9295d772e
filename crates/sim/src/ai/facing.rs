//! Which way a unit faces after a move: toward all its foes, with its target inside its firing arc.

use super::{Mind, Target};
use crate::Point;

impl Mind<'_> {
    #[inline]
    pub(super) fn choose_facing(&self, at: Point, target: &Target) -> Point {
        let mut toward_foes = Point::default();
        for id in self.duel.teams[self.unit.team].foes {
            let (foe, summary) = (self.duel.unit(id), &self.known[id.index()].summary);
            let distance = at.distance(foe.position);
            // A near foe counts for more, as it can move further round.
            let weight = summary.threat_at(distance) * (1.0 + summary.closeness.at(distance)) + 1.0;
            toward_foes = toward_foes + (foe.position - at) * (weight / (distance + 0.01));
        }
        let ahead =
            at.toward(target.unit.position, at.distance(target.unit.position), self.unit.facing);
        let wanted =
            Point::default().toward(toward_foes, toward_foes.dot(toward_foes).sqrt(), ahead);
        within_arc(wanted, ahead, self.unit.profile.firing_arc)
    }
}

/// The direction nearest to `wanted` that has `ahead` within an arc whose left edge is `edge`.
#[inline]
fn within_arc(wanted: Point, ahead: Point, edge: Point) -> Point {
    let at_edge = ahead * edge.x + ahead.left() * edge.y.copysign(wanted.dot(ahead.left()));
    std::hint::select_unpredictable(wanted.dot(ahead) >= edge.x, wanted, at_edge)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::UnitId;
    use crate::story::{PLAIN, Story};

    /// The degrees at which a unit faces with its target dead ahead and an equal foe at this bearing.
    fn facing(bearing: f32, arc: u32) -> f32 {
        let mut story = Story::new(&format!(
            r#"set."Game.ToHit.FiringArcDegrees" = {arc}
            lance = [{{ units = ["gunner"] }}, {{ units = ["gunner", "gunner"] }}]
            {PLAIN}"#
        ));
        for (id, degrees) in [(1, 0.0), (2, bearing)] {
            let (y, x) = f32::to_radians(degrees).sin_cos();
            story.unit_mut(UnitId(id)).position = Point { x, y } * 100.0;
        }
        let facing = story.in_mind(|mind, target| mind.choose_facing(Point::default(), target));
        facing.y.atan2(facing.x).to_degrees().round()
    }

    #[test]
    fn it_splits_the_angle_between_equal_foes_as_far_as_its_arc_allows() {
        assert_eq!([facing(80.0, 60), facing(-160.0, 60), facing(80.0, 10)], [40.0, -60.0, 10.0]);
    }
}
