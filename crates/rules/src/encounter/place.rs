//! Where things stand.

/// Metres east and north of the field's middle, or right of and ahead of a [`Pose`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Offset {
    pub x: f64,
    pub y: f64,
}

impl Offset {
    pub fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    pub fn minus(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub at: Offset,
    /// Of length 1.
    pub facing: Offset,
}

impl Pose {
    const NORTH: Offset = Offset { x: 0.0, y: 1.0 };

    /// At a point, looking at the field's middle.
    pub fn facing_middle(at: Offset) -> Self {
        let length = at.length();
        let inward = Offset { x: -at.x / length, y: -at.y / length };
        Self { at, facing: if length < 1.0 { Self::NORTH } else { inward } }
    }

    /// At a point, turned clockwise from north as the game's maps have it.
    pub fn turned(at: Offset, degrees: f64) -> Self {
        // Platforms differ in the last bits of a sine, and results must not.
        let steady = |value: f64| (value * 1e6).round() / 1e6;
        let (sin, cos) = (degrees % 360.0).to_radians().sin_cos();
        Self { at, facing: Offset { x: steady(sin), y: steady(cos) } }
    }

    /// The point of the field that lies at `local` from here.
    pub fn to_field(self, local: Offset) -> Offset {
        let Self { at, facing } = self;
        Offset {
            x: at.x + local.x * facing.y + local.y * facing.x,
            y: at.y - local.x * facing.x + local.y * facing.y,
        }
    }

    /// Where a point of the field lies from here.
    pub fn to_local(self, point: Offset) -> Offset {
        let (Offset { x, y }, facing) = (point.minus(self.at), self.facing);
        Offset { x: x * facing.y - y * facing.x, y: x * facing.x + y * facing.y }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn facing_east_ahead_is_east_and_right_is_south() {
        let pose = Pose::turned(Offset { x: 100.0, y: 200.0 }, 90.0);
        let (local, point) = (Offset { x: 10.0, y: 30.0 }, Offset { x: 130.0, y: 190.0 });
        assert_eq!(pose.to_field(local), point);
        assert_eq!(pose.to_local(point), local);
    }
}
