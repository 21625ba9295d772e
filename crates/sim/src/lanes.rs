//! Arithmetic on many numbers at once, with the best instructions that the processor has.
//!
//! Only operations that every processor rounds alike are used, so the choice never changes a result.
//! A function that takes [`Lanes`] is `#[inline(always)]`: it gets those instructions by being
//! inlined into `with_lanes!`.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x16, i32x16, mask32x16};
use lancesim_rules::{Ground, Named};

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

/// How many places a unit weighs at once.
pub(crate) const LANES: usize = 16;

pub(crate) type Floats<L> = f32x16<L>;
pub(crate) type Mask<L> = mask32x16<L>;

pub(crate) trait Lanes: Simd {
    #[inline(always)]
    fn splat(self, value: f32) -> Floats<Self> {
        Floats::splat(self, value)
    }

    #[inline(always)]
    fn floats(self, values: [f32; LANES]) -> Floats<Self> {
        Floats::simd_from(self, values)
    }

    #[inline(always)]
    fn wholes(self, values: [i32; LANES]) -> Floats<Self> {
        i32x16::simd_from(self, values).to_float()
    }

    /// The same four values, over and over.
    #[inline(always)]
    fn repeat(self, values: [f32; 4]) -> Floats<Self> {
        Floats::block_splat(f32x4::simd_from(self, values))
    }

    /// The values where the mask holds, and 0 elsewhere.
    #[inline(always)]
    fn only(self, mask: Mask<Self>, values: Floats<Self>) -> Floats<Self> {
        (mask.to_vector() & values.bitcast::<i32x16<Self>>()).bitcast()
    }

    /// Looks up each lane. The table's length is a power of two, and rows below 0 count from its end.
    #[inline(always)]
    fn look_up<const ROWS: usize>(self, table: &[f32; ROWS], rows: Floats<Self>) -> Floats<Self> {
        let (rows, mut found) = (rows.to_int::<i32x16<Self>>().to_array(), [0.0; LANES]);
        for lane in 0..LANES {
            found[lane] = table[rows[lane] as usize % ROWS];
        }
        self.floats(found)
    }

    /// For each lane, the value of the ground there.
    #[inline(always)]
    fn by_ground(self, grounds: &[Ground; LANES], value: impl Fn(usize) -> f32) -> Floats<Self> {
        let mut kinds = [0; LANES];
        for lane in 0..LANES {
            kinds[lane] = grounds[lane] as i32;
        }
        let (kinds, mut found) = (i32x16::simd_from(self, kinds), self.splat(value(0)));
        for kind in 1..Ground::ALL.len() {
            found = kinds.simd_eq(kind as i32).select(self.splat(value(kind)), found);
        }
        found
    }
}

impl<S: Simd> Lanes for S {}
