//! Arithmetic on eight numbers at once, with the best instructions that the processor has.
//!
//! Only operations that every processor rounds alike are used, so the choice never changes a result.
//! A function that takes [`Lanes`] is `#[inline(always)]`: it gets those instructions by being
//! inlined into `with_lanes!`.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, i32x8, mask32x8};

/// Runs an expression with the [`Lanes`] of a [`Level`](fearless_simd::Level).
#[cfg(target_arch = "x86_64")]
macro_rules! with_lanes {
    ($level:expr, $lanes:ident => $work:expr) => {{
        let level: fearless_simd::Level = $level;
        // Two builds of a kernel, not one for each of the library's levels: the others gain nothing.
        if let Some($lanes) = level.as_avx2() {
            fearless_simd::Simd::vectorize($lanes, #[inline(always)] || $work)
        } else {
            let $lanes = level.as_sse2().expect("every x86-64 processor has SSE2");
            $work
        }
    }};
}

#[cfg(not(target_arch = "x86_64"))]
macro_rules! with_lanes {
    ($level:expr, $lanes:ident => $work:expr) => {
        fearless_simd::dispatch!($level, $lanes => $work)
    };
}

/// Runs an expression with the [`Lanes`] that every processor has, for work too small to pay for a call.
macro_rules! with_baseline_lanes {
    ($lanes:ident => $work:expr) => {
        $crate::lanes::with_lanes!(fearless_simd::Level::baseline(), $lanes => $work)
    };
}

pub(crate) use {with_baseline_lanes, with_lanes};

pub(crate) trait Lanes: Simd {
    #[inline(always)]
    fn splat(self, value: f32) -> f32x8<Self> {
        f32x8::splat(self, value)
    }

    #[inline(always)]
    fn floats(self, values: [f32; 8]) -> f32x8<Self> {
        f32x8::simd_from(self, values)
    }

    /// The same four values in both halves.
    #[inline(always)]
    fn twice(self, values: [f32; 4]) -> f32x8<Self> {
        f32x8::block_splat(f32x4::simd_from(self, values))
    }

    /// The values where the mask holds, and 0 elsewhere.
    #[inline(always)]
    fn only(self, mask: mask32x8<Self>, values: f32x8<Self>) -> f32x8<Self> {
        (mask.to_vector() & values.bitcast::<i32x8<Self>>()).bitcast()
    }

    /// Looks up each lane. The table's length is a power of two, and rows below 0 count from its end.
    #[inline(always)]
    fn look_up<const ROWS: usize>(self, table: &[f32; ROWS], rows: f32x8<Self>) -> f32x8<Self> {
        let (rows, mut found) = (rows.to_int::<i32x8<Self>>().to_array(), [0.0; 8]);
        for lane in 0..8 {
            found[lane] = table[rows[lane] as usize % ROWS];
        }
        self.floats(found)
    }
}

impl<S: Simd> Lanes for S {}
