//! Arithmetic on eight numbers at once, with the best instructions that the processor has.
//!
//! Only operations that every processor rounds alike are used, so the choice never changes a result.
//! A function that takes a [`Lanes`] is `#[inline(always)]`: it gets those instructions by being inlined
//! into `with_lanes!` or [`Lanes::apart`].

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, i32x8, mask32x8};

/// Runs an expression with a [`Lanes`] for this [`Level`](fearless_simd::Level).
#[cfg(target_arch = "x86_64")]
macro_rules! with_lanes {
    ($level:expr, $lanes:ident => $work:expr) => {{
        let level: fearless_simd::Level = $level;
        // Two builds of the engine, not one for each of the library's levels: the others gain nothing.
        if let Some($lanes) = level.as_avx2() {
            fearless_simd::Simd::vectorize($lanes, #[inline(always)] || $work)
        } else {
            let $lanes = level.as_sse2().expect("every x86-64 processor has SSE2");
            std::hint::cold_path();
            $crate::ai::lanes::Lanes::apart($lanes, #[inline(always)] || $work)
        }
    }};
}

#[cfg(not(target_arch = "x86_64"))]
macro_rules! with_lanes {
    ($level:expr, $lanes:ident => $work:expr) => {
        fearless_simd::dispatch!($level, $lanes => $work)
    };
}

pub(crate) use with_lanes;

pub(crate) trait Lanes: Simd {
    /// Runs a busy loop as a function of its own, in which it has all the registers.
    #[inline(never)]
    fn apart<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(work)
    }

    #[inline(always)]
    fn splat(self, value: f32) -> f32x8<Self> {
        f32x8::splat(self, value)
    }

    #[inline(always)]
    fn floats(self, values: [f32; 8]) -> f32x8<Self> {
        f32x8::simd_from(self, values)
    }

    #[inline(always)]
    fn ints(self, values: [i32; 8]) -> i32x8<Self> {
        i32x8::simd_from(self, values)
    }

    #[inline(always)]
    fn four(self, values: [f32; 4]) -> f32x4<Self> {
        f32x4::simd_from(self, values)
    }

    /// The same four values in both halves.
    #[inline(always)]
    fn twice(self, values: [f32; 4]) -> f32x8<Self> {
        f32x8::block_splat(self.four(values))
    }

    /// The lanes whose bits are set.
    #[inline(always)]
    fn mask(self, bits: u64) -> mask32x8<Self> {
        mask32x8::from_bitmask(self, bits)
    }

    /// The values where the mask holds, and 0 elsewhere.
    #[inline(always)]
    fn only(self, mask: mask32x8<Self>, values: f32x8<Self>) -> f32x8<Self> {
        (mask.to_vector() & values.bitcast::<i32x8<Self>>()).bitcast()
    }

    /// Adds in one order on every processor.
    #[inline(always)]
    fn sum(self, values: f32x8<Self>) -> f32 {
        let (low, high) = values.split();
        let [a, b, c, d] = (low + high).to_array();
        (a + c) + (b + d)
    }
}

impl<S: Simd> Lanes for S {}
