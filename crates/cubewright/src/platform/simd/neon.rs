//! The kernels for 64-bit ARM, with a register for each half.

use std::arch::aarch64::*;
use std::arch::asm;

use bytemuck::cast;

use super::{Kernel, Lanes};

/// The kernels in NEON. This file is compiled only for targets that always have it.
#[derive(Clone, Copy)]
pub(crate) struct Simd(());

impl Simd {
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        Some(Self(()))
    }
}

#[inline(always)]
fn halves(lanes: Lanes) -> [uint8x16_t; 2] {
    cast(lanes)
}

/// A bit for each of 32 bytes that are all ones or all zeros. NEON has no instruction for it, so
/// each byte keeps the bit of its place among eight, and neighbours are added up three times.
#[inline(always)]
fn mask(low: uint8x16_t, high: uint8x16_t) -> u32 {
    let places: uint8x16_t = cast([0x8040_2010_0804_0201_u64; 2]);
    // SAFETY: the target has NEON.
    unsafe {
        let twos = vpaddq_u8(vandq_u8(low, places), vandq_u8(high, places));
        let fours = vpaddq_u8(twos, twos);
        vgetq_lane_u32::<0>(vreinterpretq_u32_u8(vpaddq_u8(fours, fours)))
    }
}

impl Kernel for Simd {
    #[inline(always)]
    fn enter<T>(self, job: impl FnOnce() -> T) -> T {
        job()
    }

    #[inline(always)]
    fn shuffle(self, lanes: Lanes, by: Lanes) -> Lanes {
        let (lanes, by) = (halves(lanes), halves(by));
        // SAFETY: the target has NEON.
        let half = |k: usize| unsafe { vqtbl1q_u8(lanes[k], vandq_u8(by[k], vdupq_n_u8(15))) };
        cast([half(0), half(1)])
    }

    #[inline(always)]
    fn compose(self, lanes: Lanes, by: Lanes) -> Lanes {
        let (moved, by) = (halves(self.shuffle(lanes, by)), halves(by));
        // SAFETY: the target has NEON.
        let half = |k: usize, circle: u8| unsafe {
            let sum = vaddq_u8(moved[k], vandq_u8(by[k], vdupq_n_u8(0x30)));
            vminq_u8(sum, vsubq_u8(sum, vdupq_n_u8(circle)))
        };
        cast([half(0, 0x20), half(1, 0x30)])
    }

    #[inline(always)]
    fn masks(self, lanes: Lanes) -> [u32; 3] {
        let [low, high] = halves(lanes);
        // SAFETY: the target has NEON.
        let of = |bit: u8| unsafe {
            mask(vtstq_u8(low, vdupq_n_u8(1 << bit)), vtstq_u8(high, vdupq_n_u8(1 << bit)))
        };
        [of(3), of(4), of(5)]
    }

    #[inline(always)]
    fn gather(self, lanes: Lanes, by: Lanes) -> Lanes {
        let ([low, high], by) = (halves(lanes), halves(by));
        // SAFETY: the target has NEON.
        let half = |k: usize| unsafe { vqtbl2q_u8(uint8x16x2_t(low, high), by[k]) };
        cast([half(0), half(1)])
    }

    #[inline(always)]
    fn equal(self, a: Lanes, b: Lanes) -> u32 {
        let (a, b) = (halves(a), halves(b));
        // SAFETY: the target has NEON.
        unsafe { mask(vceqq_u8(a[0], b[0]), vceqq_u8(a[1], b[1])) }
    }
}

#[inline(always)]
pub(super) fn prefetch<const IS_FAR: bool>(address: *const u8) {
    // SAFETY: this instruction is only a hint, which changes nothing and faults on no address.
    unsafe {
        match IS_FAR {
            true => {
                asm!("prfm pldl2keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags))
            }
            false => {
                asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags))
            }
        }
    }
}
