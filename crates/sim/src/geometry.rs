//! Places and directions.

use std::ops::{Add, Mul, Sub};

/// A place in metres from the middle of the field, or a direction of length 1. Left of +x is +y.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    #[inline]
    pub(crate) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub(crate) fn squared_distance(self, other: Self) -> f32 {
        (self - other).dot(self - other)
    }

    #[inline]
    pub(crate) fn distance(self, other: Self) -> f32 {
        self.squared_distance(other).sqrt()
    }

    /// This direction turned a quarter to the left.
    #[inline]
    pub(crate) fn left(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    /// The direction to a place that is `distance` away, or `otherwise` if it is this very place.
    #[inline]
    pub(crate) fn toward(self, other: Self, distance: f32, otherwise: Self) -> Self {
        if distance > 0.01 { (other - self) * (1.0 / distance) } else { otherwise }
    }

    /// The nearest place within a field that reaches to this corner.
    #[inline]
    pub(crate) fn within(self, corner: Self) -> Self {
        Self { x: self.x.clamp(-corner.x, corner.x), y: self.y.clamp(-corner.y, corner.y) }
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}
