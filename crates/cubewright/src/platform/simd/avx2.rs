//! The kernels for x86-64.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Kernel, Lanes};

/// The kernels in AVX2. Only [`Self::detect`] makes one.
#[derive(Clone, Copy)]
pub(crate) struct Simd(());

impl Simd {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_features<T>(job: impl FnOnce() -> T) -> T {
    job()
}

impl Kernel for Simd {
    #[inline(always)]
    fn enter<T>(self, job: impl FnOnce() -> T) -> T {
        // SAFETY: `self` proves that `detect` found these features.
        unsafe { with_features(job) }
    }

    #[inline(always)]
    fn shuffle(self, lanes: Lanes, by: Lanes) -> Lanes {
        // SAFETY: `self` proves that the processor has AVX2.
        cast(unsafe { _mm256_shuffle_epi8(cast(lanes), cast(by)) })
    }

    #[inline(always)]
    fn compose(self, lanes: Lanes, by: Lanes) -> Lanes {
        // SAFETY: `self` proves that the processor has AVX2.
        cast(unsafe {
            let turns = _mm256_and_si256(cast(by), _mm256_set1_epi8(0x30));
            let sum = _mm256_add_epi8(cast(self.shuffle(lanes, by)), turns);
            let circle = _mm256_set_m128i(_mm_set1_epi8(0x30), _mm_set1_epi8(0x20));
            _mm256_min_epu8(sum, _mm256_sub_epi8(sum, circle))
        })
    }

    #[inline(always)]
    fn masks(self, lanes: Lanes) -> [u32; 3] {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe {
            [
                _mm256_movemask_epi8(_mm256_slli_epi16::<4>(cast(lanes))) as u32,
                _mm256_movemask_epi8(_mm256_slli_epi16::<3>(cast(lanes))) as u32,
                _mm256_movemask_epi8(_mm256_slli_epi16::<2>(cast(lanes))) as u32,
            ]
        }
    }

    #[inline(always)]
    fn gather(self, lanes: Lanes, by: Lanes) -> Lanes {
        // SAFETY: `self` proves that the processor has AVX2.
        cast(unsafe {
            let low = _mm256_shuffle_epi8(_mm256_permute4x64_epi64::<0x44>(cast(lanes)), cast(by));
            let high = _mm256_shuffle_epi8(_mm256_permute4x64_epi64::<0xee>(cast(lanes)), cast(by));
            _mm256_blendv_epi8(low, high, _mm256_slli_epi16::<3>(cast(by)))
        })
    }

    #[inline(always)]
    fn equal(self, a: Lanes, b: Lanes) -> u32 {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(cast(a), cast(b))) as u32 }
    }
}

#[inline(always)]
pub(super) fn prefetch<const IS_FAR: bool>(address: *const u8) {
    // SAFETY: every x86-64 processor has this instruction, and it faults on no address.
    unsafe {
        match IS_FAR {
            true => _mm_prefetch::<_MM_HINT_T2>(address.cast()),
            false => _mm_prefetch::<_MM_HINT_T0>(address.cast()),
        }
    }
}
