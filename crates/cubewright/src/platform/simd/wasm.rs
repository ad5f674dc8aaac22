//! The kernels for WebAssembly, with a vector for each half.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::{Kernel, Lanes};

/// The kernels in 128-bit SIMD. An engine without it refuses the whole module.
#[derive(Clone, Copy)]
pub(crate) struct Simd(());

impl Simd {
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        Some(Self(()))
    }
}

#[inline(always)]
fn halves(lanes: Lanes) -> [v128; 2] {
    cast(lanes)
}

/// The top bit of each of 32 bytes.
#[inline(always)]
fn mask(low: v128, high: v128) -> u32 {
    u32::from(u8x16_bitmask(low)) | u32::from(u8x16_bitmask(high)) << 16
}

impl Kernel for Simd {
    #[inline(always)]
    fn enter<T>(self, job: impl FnOnce() -> T) -> T {
        super::apart(job)
    }

    #[inline(always)]
    fn shuffle(self, lanes: Lanes, by: Lanes) -> Lanes {
        let (lanes, by) = (halves(lanes), halves(by));
        let half = |k: usize| u8x16_swizzle(lanes[k], v128_and(by[k], u8x16_splat(15)));
        cast([half(0), half(1)])
    }

    #[inline(always)]
    fn compose(self, lanes: Lanes, by: Lanes) -> Lanes {
        let (moved, by) = (halves(self.shuffle(lanes, by)), halves(by));
        let half = |k: usize, circle: u8| {
            let sum = u8x16_add(moved[k], v128_and(by[k], u8x16_splat(0x30)));
            u8x16_min(sum, u8x16_sub(sum, u8x16_splat(circle)))
        };
        cast([half(0, 0x20), half(1, 0x30)])
    }

    #[inline(always)]
    fn masks(self, lanes: Lanes) -> [u32; 3] {
        let [low, high] = halves(lanes);
        let of = |bit: u32| mask(u16x8_shl(low, 7 - bit), u16x8_shl(high, 7 - bit));
        [of(3), of(4), of(5)]
    }

    #[inline(always)]
    fn gather(self, lanes: Lanes, by: Lanes) -> Lanes {
        let ([low, high], by) = (halves(lanes), halves(by));
        // A pointer past a vector's end gives zero.
        let half = |k: usize| {
            let within_high = v128_xor(by[k], u8x16_splat(16));
            v128_or(u8x16_swizzle(low, by[k]), u8x16_swizzle(high, within_high))
        };
        cast([half(0), half(1)])
    }

    #[inline(always)]
    fn equal(self, a: Lanes, b: Lanes) -> u32 {
        let (a, b) = (halves(a), halves(b));
        mask(u8x16_eq(a[0], b[0]), u8x16_eq(a[1], b[1]))
    }
}

/// WebAssembly has no such instruction.
#[inline(always)]
pub(super) fn prefetch<const IS_FAR: bool>(_: *const u8) {}
