//! Tables on the heap, and a count of all that is allocated, since the heap itself never shrinks.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytemuck::{Pod, Zeroable};

use super::host;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

pub(crate) struct Pages {
    lines: Box<[CacheLine]>,
    bytes: usize,
}

pub(crate) type Frozen = Pages;

impl Deref for Pages {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.lines)[..self.bytes]
    }
}

impl DerefMut for Pages {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.lines)[..self.bytes]
    }
}

/// Zeroed memory that starts on a cache line.
pub(crate) fn pages(bytes: usize) -> io::Result<Pages> {
    let lines = bytemuck::try_zeroed_slice_box(bytes.div_ceil(size_of::<CacheLine>()));
    Ok(Pages { lines: lines.map_err(|()| io::ErrorKind::OutOfMemory)?, bytes })
}

pub(crate) fn freeze(pages: Pages) -> io::Result<Frozen> {
    Ok(pages)
}

struct Counted(AtomicUsize);

#[global_allocator]
static HEAP: Counted = Counted(AtomicUsize::new(0));

impl Counted {
    /// Records that a block has changed its size, unless the allocator refused.
    fn resized(&self, block: *mut u8, before: usize, after: usize) -> *mut u8 {
        if !block.is_null() {
            self.0.fetch_add(after.wrapping_sub(before), Relaxed);
        }
        block
    }
}

// SAFETY: every call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counted {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the ones that it needs.
        self.resized(unsafe { System.alloc(layout) }, 0, layout.size())
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(self.resized(block, layout.size(), 0), layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        // SAFETY: as above.
        self.resized(unsafe { System.realloc(block, layout, bytes) }, layout.size(), bytes)
    }
}

/// How many of the bytes that are wanted fit within 32-bit addresses. The host's budget is less.
pub(crate) fn free_memory(wanted: u64) -> u64 {
    wanted.min((usize::MAX - HEAP.0.load(Relaxed)).min(isize::MAX as usize) as u64)
}

/// The bytes that are allocated, here and in the host's other instances.
pub(crate) fn resident_memory() -> u64 {
    HEAP.0.load(Relaxed) as u64 + host::held_elsewhere() as u64
}

pub(crate) fn return_freed_memory() {}

#[cfg(feature = "requests")]
pub(crate) fn spare_addresses() {}
