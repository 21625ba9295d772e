//! The ground of one duel: how far it reaches, and what a unit finds on it.

use lancesim_rules::{Chance, Field, Heat, Settings, heat};

use crate::Point;
use crate::dice::{Dice, Purpose};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Circle {
    pub(crate) centre: Point,
    pub(crate) radius: f32,
}

pub(crate) struct Battlefield {
    /// Its corner furthest along both axes. Its middle is at 0, 0.
    pub(crate) corner: Point,
    /// Between the teams' lines.
    pub(super) starting_distance: f32,
    /// An encounter's active regions.
    pub(crate) regions: Vec<Circle>,
    sinking: f64,
    cover: Chance,
}

impl Battlefield {
    pub(super) fn new(field: &Field) -> Self {
        let (sinking, cover) = (field.heat_sinking(), field.cover);
        Self {
            corner: Point::default(),
            starting_distance: 0.0,
            regions: Vec::new(),
            sinking,
            cover,
        }
    }

    /// Draws what differs from duel to duel.
    pub(super) fn lay_out(&mut self, field: &Field, dice: &mut Dice) {
        let (half, [near, far]) = (field.size.0 as f32 / 2.0, field.distance);
        self.corner = Point { x: half, y: half };
        self.starting_distance =
            (near.0 + (far.0 - near.0) * dice.roll(Purpose::Setup).fraction()) as f32;
    }

    /// Whether a move ends in cover.
    #[inline]
    pub(super) fn gives_cover(&self, dice: &mut Dice) -> bool {
        self.cover.0 > 0.0 && dice.roll(Purpose::Cover).is_under(self.cover)
    }

    /// The heat that sinks of this capacity remove in one activation.
    #[inline]
    pub(crate) fn sinking(&self, settings: &Settings, dissipation: f64) -> Heat {
        heat::sunk(settings, self.sinking, dissipation)
    }
}
