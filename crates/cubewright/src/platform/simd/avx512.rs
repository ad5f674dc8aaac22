//! The kernels for x86-64 with AVX-512, which permutes all 32 bytes in one instruction.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Kernel, Lanes, Simd};

/// Only [`Self::detect`] makes one.
#[derive(Clone, Copy)]
pub(crate) struct Avx512(Simd);

impl Avx512 {
    /// The first processors with AVX-512 slowed their clocks for it. They lack VBMI.
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bw");
        Simd::detect().filter(|_| present).map(Self)
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512vbmi,avx512vl,avx512bw")]
fn with_features<T>(job: impl FnOnce() -> T) -> T {
    job()
}

impl Kernel for Avx512 {
    #[inline(always)]
    fn enter<T>(self, job: impl FnOnce() -> T) -> T {
        // SAFETY: `self` proves that `detect` found these features.
        unsafe { with_features(job) }
    }

    #[inline(always)]
    fn shuffle(self, lanes: Lanes, by: Lanes) -> Lanes {
        self.0.shuffle(lanes, by)
    }

    #[inline(always)]
    fn compose(self, lanes: Lanes, by: Lanes) -> Lanes {
        self.0.compose(lanes, by)
    }

    #[inline(always)]
    fn masks(self, lanes: Lanes) -> [u32; 3] {
        self.0.masks(lanes)
    }

    #[inline(always)]
    fn gather(self, lanes: Lanes, by: Lanes) -> Lanes {
        // SAFETY: `self` proves that the processor has VBMI and VL.
        cast(unsafe { _mm256_permutexvar_epi8(cast(by), cast(lanes)) })
    }

    #[inline(always)]
    fn equal(self, a: Lanes, b: Lanes) -> u32 {
        self.0.equal(a, b)
    }
}
