//! The SIMD kernels, their portable twins, and the choice between them at run time.
//!
//! The kernels for the 3×3×3 take 32 bytes as two halves of 16. In each byte the low four bits point at a byte
//! of the same half, and bits 4 and 5 hold a turn: modulo 2 in the first half, and 3 in the second.

#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use bytemuck::{Pod, Zeroable};

#[cfg_attr(target_arch = "x86_64", path = "avx2.rs")]
#[cfg_attr(all(target_arch = "aarch64", target_feature = "neon"), path = "neon.rs")]
#[cfg_attr(target_feature = "simd128", path = "wasm.rs")]
#[cfg_attr(
    not(any(
        target_arch = "x86_64",
        target_feature = "simd128",
        all(target_arch = "aarch64", target_feature = "neon")
    )),
    path = "other.rs"
)]
mod arch;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub(crate) use arch::Simd;
#[cfg(target_arch = "x86_64")]
pub(crate) use avx512::Avx512;

/// 32 bytes that fit one vector register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Lanes(pub [u8; 32]);

impl Lanes {
    /// Every byte points at itself.
    pub const IDENTITY: Self = {
        let (mut bytes, mut k) = ([0; 32], 0);
        while k < 32 {
            bytes[k] = k as u8 % 16;
            k += 1;
        }
        Self(bytes)
    };

    /// A value for each of the 24 places of an orbit. The spare bytes point at themselves.
    #[inline(always)]
    pub fn of_orbit(values: [u8; 24]) -> Self {
        Self(std::array::from_fn(|k| values.get(k).copied().unwrap_or(k as u8)))
    }

    /// The same pointers with no turns.
    #[inline(always)]
    pub fn unturned(self) -> Self {
        Self(self.0.map(|byte| byte & 15))
    }
}

/// One implementation of the kernels. Holding a value proves that this processor can run it.
pub(crate) trait Kernel: Copy + Send + Sync {
    /// Runs `job` compiled for this kernel. Whatever it calls must be inlined to gain from that.
    fn enter<T>(self, job: impl FnOnce() -> T) -> T;

    /// Each byte of `by` replaced by the byte of `lanes` at which it points.
    fn shuffle(self, lanes: Lanes, by: Lanes) -> Lanes;

    /// As [`Self::shuffle`], adding the turns of `by`.
    fn compose(self, lanes: Lanes, by: Lanes) -> Lanes;

    /// Bits 3, 4 and 5 of every byte, each gathered into a mask.
    fn masks(self, lanes: Lanes) -> [u32; 3];

    /// Each byte of `by`, which is below 32, replaced by that byte of all of `lanes`.
    fn gather(self, lanes: Lanes, by: Lanes) -> Lanes;

    /// Which bytes are equal, as a mask.
    fn equal(self, a: Lanes, b: Lanes) -> u32;
}

/// Runs `$job` with `$kernel` bound to the fastest kernel that this processor has.
macro_rules! with_kernel {
    ($kernel:ident => $job:expr) => {
        'chosen: {
            if let Some($kernel) = $crate::platform::simd::Simd::detect() {
                break 'chosen ($job);
            }
            let $kernel = $crate::platform::simd::Portable;
            break 'chosen ($job);
        }
    };
}
pub(crate) use with_kernel;

/// The same, with AVX-512 among the choices. It is for the few jobs that gain enough to be compiled
/// once more.
#[cfg(target_arch = "x86_64")]
macro_rules! with_wide_kernel {
    ($kernel:ident => $job:expr) => {
        match $crate::platform::simd::Avx512::detect() {
            Some($kernel) => $job,
            None => $crate::platform::simd::with_kernel!($kernel => $job),
        }
    };
}
#[cfg(not(target_arch = "x86_64"))]
pub(crate) use with_kernel as with_wide_kernel;
#[cfg(target_arch = "x86_64")]
pub(crate) use with_wide_kernel;

/// Runs one round of a long loop. V8 optimises a function of WebAssembly only for its later calls,
/// so there the round is a function of its own. [`Kernel::enter`] does this too.
#[cfg_attr(target_family = "wasm", inline(never))]
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn apart<T>(round: impl FnOnce() -> T) -> T {
    round()
}

/// Whether [`prefetch`] does anything.
pub(crate) const CAN_PREFETCH: bool = !cfg!(target_family = "wasm");

/// [`prefetch`], for a loop that does nothing else. Where there is no such instruction it reads the
/// item, since in so short a loop even reads wait for memory together.
#[inline(always)]
pub(crate) fn fetch<T>(items: &[T], index: usize) {
    if CAN_PREFETCH {
        prefetch(items, index);
    } else if let Some(item) = items.get(index).filter(|_| size_of::<T>() > 0) {
        // SAFETY: it is the first byte of a reference, and may be uninitialised.
        unsafe { std::ptr::from_ref(item).cast::<MaybeUninit<u8>>().read_volatile() };
    }
}

/// Starts to load `items[index]`, which need not exist, into the processor's cache.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    arch::prefetch::<false>(items.as_ptr().wrapping_add(index).cast());
}

/// As [`prefetch`], into the outer caches only, which can wait for more reads at once.
#[inline(always)]
pub(crate) fn prefetch_far<T>(items: &[T], index: usize) {
    arch::prefetch::<true>(items.as_ptr().wrapping_add(index).cast());
}

/// The positions of the set bits of a mask.
#[inline(always)]
pub(crate) fn members(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (mask != 0).then(|| mask.trailing_zeros() as usize % 32);
        mask &= mask.wrapping_sub(1);
        member
    })
}

/// The kernels in plain Rust.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Kernel for Portable {
    #[inline(always)]
    fn enter<T>(self, job: impl FnOnce() -> T) -> T {
        job()
    }

    #[inline(always)]
    fn shuffle(self, lanes: Lanes, by: Lanes) -> Lanes {
        Lanes(std::array::from_fn(|k| lanes.0[k & 16 | usize::from(by.0[k] & 15)]))
    }

    #[inline(always)]
    fn compose(self, lanes: Lanes, by: Lanes) -> Lanes {
        let moved = self.shuffle(lanes, by);
        Lanes(std::array::from_fn(|k| {
            let sum = moved.0[k] + (by.0[k] & 0x30);
            sum.min(sum.wrapping_sub(if k < 16 { 0x20 } else { 0x30 }))
        }))
    }

    #[inline(always)]
    fn masks(self, lanes: Lanes) -> [u32; 3] {
        [3, 4, 5].map(|bit| {
            lanes.0.iter().rev().fold(0, |mask, byte| mask << 1 | u32::from(byte >> bit & 1))
        })
    }

    #[inline(always)]
    fn gather(self, lanes: Lanes, by: Lanes) -> Lanes {
        Lanes(by.0.map(|k| lanes.0[usize::from(k % 32)]))
    }

    #[inline(always)]
    fn equal(self, a: Lanes, b: Lanes) -> u32 {
        (0..32).fold(0, |mask, k| mask | u32::from(a.0[k] == b.0[k]) << k)
    }
}

#[cfg(test)]
mod tests {
    use chacha20::ChaCha8Rng;
    use chacha20::rand_core::{Rng, SeedableRng};

    use super::*;

    fn agrees_with_portable(kernel: impl Kernel) {
        let mut random = ChaCha8Rng::seed_from_u64(3);
        let mut lanes = || {
            Lanes(std::array::from_fn(|k| (random.next_u32() % if k < 16 { 32 } else { 48 }) as u8))
        };
        for _ in 0..2000 {
            let (a, b) = (lanes(), lanes());
            assert_eq!(kernel.enter(|| kernel.shuffle(a, b)), Portable.shuffle(a, b));
            assert_eq!(kernel.enter(|| kernel.compose(a, b)), Portable.compose(a, b));
            assert_eq!(kernel.enter(|| kernel.masks(a)), Portable.masks(a));
            assert_eq!(kernel.enter(|| kernel.equal(a, b)), Portable.equal(a, b));
            let by = Lanes(b.0.map(|byte| byte % 32));
            assert_eq!(kernel.enter(|| kernel.gather(a, by)), Portable.gather(a, by));
        }
    }

    #[test]
    fn the_chosen_kernel_agrees_with_its_portable_twin() {
        if cfg!(any(target_arch = "aarch64", target_arch = "wasm32")) {
            assert!(Simd::detect().is_some());
        }
        // These must not fault.
        prefetch(&[0u8], usize::MAX / 2);
        prefetch_far(&[0u8], usize::MAX / 2);
        fetch(&[0u8], usize::MAX / 2);
        with_kernel!(kernel => agrees_with_portable(kernel));
        with_wide_kernel!(kernel => agrees_with_portable(kernel));
    }
}
