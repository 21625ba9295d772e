//! The vector kernel that wears down the armour of all eight locations at once.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, i32x8};
use lancesim_rules::Location;

use crate::lanes::with_baseline_lanes;
use crate::set::LocationSet;

/// What one weapon's or blow's damage did to armour.
pub(super) struct Impact {
    pub(super) struck: LocationSet,
    /// Those struck that it left with no armour.
    pub(super) exposed: LocationSet,
    /// By location: the armour that it met.
    pub(super) met: [f32; 8],
}

/// By location: the damage of so many hits, counted in the bytes of `hits`.
#[inline]
pub(super) fn damage_of(hits: u64, each: f32) -> [f32; 8] {
    with_baseline_lanes!(lanes => {
        let [low, high] = [hits as i32, (hits >> 32) as i32];
        // Each lane keeps its own byte of a half, which is then worth a power of 256 too much.
        let halves = i32x8::simd_from(lanes, [low, low, low, low >> 8, high, high, high, high >> 8]);
        let bytes = i32x8::simd_from(lanes, [0xff, 0xff00, 0xff_0000, 0xff_0000, 0xff, 0xff00, 0xff_0000, 0xff_0000]);
        let scales = f32x8::block_splat(f32x4::simd_from(lanes, [1.0, 1.0 / 256.0, 1.0 / 65_536.0, 1.0 / 65_536.0]));
        ((halves & bytes).to_float::<f32x8<_>>() * scales * each).to_array()
    })
}

/// `armor` is the front and then the rear. Damage adds up, so the order of the hits does not matter.
#[inline]
pub(super) fn wear(armor: &mut [[f32; 8]; 2], damage: &[f32; 8], from_behind: bool) -> Impact {
    if from_behind {
        turn_torsos(armor);
    }
    let impact = with_baseline_lanes!(lanes => {
        let (met, damage) = (f32x8::simd_from(lanes, armor[0]), f32x8::simd_from(lanes, *damage));
        armor[0] = (met - damage).max(0.0).to_array();
        let struck = damage.simd_gt(0.0).to_bitmask() as u8;
        let exposed = struck & damage.simd_ge(met).to_bitmask() as u8;
        Impact { struck: LocationSet(struck), exposed: LocationSet(exposed), met: met.to_array() }
    });
    if from_behind {
        turn_torsos(armor);
    }
    impact
}

/// Only torsos have rear armour.
#[inline(never)]
fn turn_torsos([front, rear]: &mut [[f32; 8]; 2]) {
    let torsos = Location::LeftTorso.index()..;
    front[torsos.clone()].swap_with_slice(&mut rear[torsos]);
}
