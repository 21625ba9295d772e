//! The vector kernel that wears down the armour of all eight locations at once.

use wide::f32x8;

use crate::set::LocationSet;

/// By whether a hit comes from behind: 1 where it meets rear armour, which only torsos have.
const AT_REAR: [[f32; 8]; 2] = [[0.0; 8], [0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0]];

/// What one weapon's or blow's damage did to armour.
pub(super) struct Impact {
    pub(super) struck: LocationSet,
    /// Those struck that it left with no armour.
    pub(super) exposed: LocationSet,
    /// By location: the armour that it met.
    pub(super) met: [f32; 8],
}

/// `armor` is the front and then the rear. Damage adds up, so the order of the hits does not matter.
#[inline]
pub(super) fn wear(armor: &mut [[f32; 8]; 2], damage: [f32; 8], from_behind: bool) -> Impact {
    let (damage, [front, rear]) = (f32x8::from_array(damage), armor.map(f32x8::from_array));
    let at_rear = f32x8::from_array(AT_REAR[usize::from(from_behind)]);
    let (to_rear, met) = (damage * at_rear, rear * at_rear + front * (1.0 - at_rear));
    let left = [front - (damage - to_rear), rear - to_rear];
    *armor = left.map(|left| left.fast_max(f32x8::ZERO).to_array());
    let struck = damage.simd_gt(f32x8::ZERO);
    let set = |mask: f32x8| LocationSet(mask.to_bitmask() as u8);
    Impact { struck: set(struck), exposed: set(struck & damage.simd_ge(met)), met: met.to_array() }
}
