//! One sort for all the lists that are in no hot loop, and the ways round others.
//!
//! Each call of the standard library's stable sort compiles to about 15 kB of its own. Dozens of them
//! would lengthen every build, and the download of the WebAssembly module.

use std::cmp::Ordering;

pub(crate) trait OrderBy<T> {
    /// Sorts as `sort_by_cached_key` does.
    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> OrderBy<T> for [T] {
    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys = Vec::from_iter(self.iter().map(key));
        sort(keys.len(), &|a, b| keys[a].cmp(&keys[b]), &mut |a, b| self.swap(a, b));
    }
}

/// The different items, in order.
pub(crate) fn sorted_set<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items.dedup();
    items
}

/// A `BTreeMap` or a `BTreeSet` of these items. Each `collect` into one compiles a sort.
pub(crate) fn inserted<T, C: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> C {
    let mut collection = C::default();
    collection.extend(items);
    collection
}

/// Sorts items by their first positions, and then swaps each into place.
#[inline(never)]
fn sort(
    count: usize,
    compare: &dyn Fn(usize, usize) -> Ordering,
    swap: &mut dyn FnMut(usize, usize),
) {
    let mut sources = Vec::from_iter(0..count);
    sources.sort_by(|&a, &b| compare(a, b));
    for start in 0..count {
        // Along a cycle, each swap settles one place and carries the start's item on.
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

#[test]
fn it_agrees_with_the_standard_stable_sort() {
    for count in 0..50u32 {
        let mut items = Vec::from_iter((0..count).map(|k| (k * k * count % 7, k)));
        let mut expected = items.clone();
        items.order_by(|item| item.0);
        expected.sort_by_key(|item| item.0);
        assert_eq!(items, expected);
    }
}
