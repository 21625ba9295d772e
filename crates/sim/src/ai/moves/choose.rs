//! Takes the candidate that scores best.

use lancesim_rules::movement::Gait;

use super::{Candidates, Choice, GAITS, Scores};
use crate::Point;
use crate::ai::{Action, Decision, Mind, Target};
use crate::duel::Move;

/// Of equals, the one listed first: firing from where it stands, then the other places, then the rest.
#[inline]
pub(super) fn best(scores: &Scores) -> Choice {
    let (mut best, mut most) = (0, scores.0[0]);
    for (index, &score) in scores.0.iter().enumerate().skip(1) {
        best = std::hint::select_unpredictable(score > most, index, best);
        most = if score > most { score } else { most };
    }
    match best {
        ..Scores::BRACE => Choice::Fire(best),
        Scores::BRACE => Choice::Brace,
        _ => Choice::Strike(best - Scores::FIRST_BLOW),
    }
}

impl Mind<'_> {
    #[inline]
    pub(super) fn decision(
        &self,
        target: &Target,
        candidates: &Candidates,
        choice: Choice,
    ) -> Decision {
        let facing_all = |step: Move| Move { facing: self.choose_facing(step.to, target), ..step };
        match choice {
            Choice::Fire(place) => {
                let places = &candidates.places;
                let to = Point { x: places.x[place], y: places.y[place] };
                let step = self.step(GAITS[place], to, places.length[place], target);
                Decision { step: facing_all(step), action: Action::Fire }
            }
            Choice::Brace => Decision {
                step: facing_all(self.step(Gait::Stay, self.unit.position, 0.0, target)),
                action: Action::Brace,
            },
            Choice::Strike(blow) => self.strike(target, &candidates.blows[blow]),
        }
    }
}
