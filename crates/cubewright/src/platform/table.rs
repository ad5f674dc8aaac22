//! The memory of a table, while it is built and afterwards.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicU64;

use bytemuck::Pod;

use super::system::memory::{self, Frozen, Pages};
use crate::error::{Result, refuse};

/// Zeroed memory in which a table is built.
pub(crate) struct Buffer<T> {
    map: Pages,
    items: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    pub fn zeroed(count: usize) -> Result<Self> {
        let bytes = count.saturating_mul(size_of::<T>());
        match memory::pages(bytes) {
            Ok(map) => Ok(Self { map, items: PhantomData }),
            Err(error) => {
                refuse!(Limit, "cannot get {} MiB of memory for a table: {error}", bytes >> 20)
            }
        }
    }

    pub fn copied(items: &[T]) -> Result<Self> {
        let mut buffer = Self::zeroed(items.len())?;
        buffer.copy_from_slice(items);
        Ok(buffer)
    }

    /// The items as atomics, so that several threads can fill them in at once.
    pub fn shared(&mut self) -> &[AtomicU64] {
        let words = self.map.len() / size_of::<u64>();
        // SAFETY: pages start on a cache line, so they are aligned; any bits are a valid `AtomicU64`; and
        // the mutable borrow keeps every other access away for as long as the slice lives.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast(), words) }
    }

    pub fn freeze(self) -> Result<Table<T>> {
        match memory::freeze(self.map) {
            Ok(map) => Ok(Table { map, start: 0, items: PhantomData }),
            Err(error) => refuse!(Io, "cannot protect a table's memory: {error}"),
        }
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.map)
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.map)
    }
}

/// A finished table: a read-only array of `T`.
pub(crate) struct Table<T> {
    map: Frozen,
    start: usize,
    items: PhantomData<T>,
}

impl Table<u8> {
    pub(super) fn new(map: Frozen) -> Self {
        Self { map, start: 0, items: PhantomData }
    }

    /// The bytes from `start` as items, if they are a whole number of them.
    pub fn items_from<T: Pod>(self, start: usize) -> Option<Table<T>> {
        bytemuck::try_cast_slice::<u8, T>(self.get(start..)?).ok()?;
        Some(Table { map: self.map, start: self.start + start, items: PhantomData })
    }
}

impl<T: Pod> Deref for Table<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.map[self.start..])
    }
}
