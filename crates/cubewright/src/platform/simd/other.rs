//! A processor for which there are no kernels.

pub(crate) use super::Portable as Simd;

impl Simd {
    pub fn detect() -> Option<Self> {
        None
    }
}

pub(super) fn prefetch<const IS_FAR: bool>(_: *const u8) {}
