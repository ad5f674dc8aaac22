//! A coordinate of a phase: the places of some marked stickers, numbered, with a move table.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::{Marks, Space};
use crate::error::{Error, Result};
use crate::platform::{Buffer, Table};
use crate::resources::Resources;
use crate::search::orbit_coordinate::renumbered;
use crate::search::{Draws, breadth_first, flood};

/// A move table of fewer entries than this is made again sooner than it is loaded.
const STORED: f64 = 2e4;

pub(super) struct Part {
    /// Each place that the phase moves, counted over all the orbits, and its number in its own.
    places: Vec<(usize, u16)>,
    /// The mark of each label.
    marks: Vec<Option<u16>>,
    /// The renamings of the marks that make no difference to the distance. The first is none.
    renamings: Vec<Vec<u16>>,
    /// The hash of each arrangement, in order, as two halves; then a row for each of what the moves
    /// make of it.
    table: Table<u32>,
    pub len: usize,
    /// A hash of all that its numbers depend on.
    pub fingerprint: u64,
}

/// The marked stickers: each one's mark and place.
type Arrangement = Vec<(u16, u16)>;

fn key(renamings: &[Vec<u16>], arrangement: &[(u16, u16)]) -> u64 {
    let hash = |names: &Vec<u16>| {
        let each = |&(mark, place): &(u16, u16)| {
            Draws::mixed(1 << 32 | u64::from(names[usize::from(mark)]) << 16 | u64::from(place))
        };
        arrangement.iter().map(each).fold(0, u64::wrapping_add)
    };
    renamings.iter().map(hash).min().unwrap_or_default()
}

impl Part {
    /// The arrangements that `moves` reach from solved. The goal is what `kept` reach.
    pub fn new(
        space: &Space,
        Marks { orbit, of_label, are_cosets, size }: &Marks,
        [moves, kept]: [&[usize]; 2],
        resources: &Resources,
    ) -> Result<Self> {
        let (action, solved) = (&space.orbits[*orbit], &space.solved[*orbit]);
        let first: usize = space.solved[..*orbit].iter().map(Vec::len).sum();
        let is_moved = |&place: &u16| {
            moves.iter().any(|&turn| action.destinations(turn)[usize::from(place)] != place)
        };
        let moved = (0..action.width() as u16).filter(is_moved);
        let places: Vec<_> = moved.map(|place| (first + usize::from(place), place)).collect();
        let mark = |&(_, place): &(usize, u16)| {
            Some((of_label[usize::from(solved[usize::from(place)])]?, place))
        };
        let home: Arrangement = places.iter().filter_map(mark).collect();
        let turned = |before: &Arrangement, turn: usize, after: &mut Arrangement| {
            let to = action.destinations(turn);
            after.clear();
            after.extend(before.iter().map(|&(mark, place)| (mark, to[usize::from(place)])));
        };

        let count = of_label.iter().flatten().max().map_or(0, |most| most + 1);
        let mut renamings = vec![Vec::from_iter(0..count)];
        if *are_cosets {
            flood(vec![home.clone()], &vec![1; kept.len()], |before, turn, _| {
                let (mut after, mut names) = (Vec::new(), renamings[0].clone());
                turned(before, kept[turn], &mut after);
                for &(mark, place) in &after {
                    names[usize::from(mark)] = home.iter().find(|own| own.1 == place)?.0;
                }
                (!renamings.contains(&names)).then(|| renamings.push(names)).map(|()| after)
            });
        }

        let marked = home.iter().flat_map(|&(mark, place)| [mark, place]);
        let turns = moves.iter().flat_map(|&turn| action.destinations(turn)).copied();
        let sizes = [home.len(), renamings.len(), moves.len()].map(|count| count as u16);
        let all = sizes.into_iter().chain(marked).chain(renamings.concat()).chain(turns);
        let fingerprint = xxh3_64(&Vec::from_iter(all.flat_map(u16::to_le_bytes)));
        let is_stored = size * moves.len() as f64 >= STORED;
        let Resources { cache, work, .. } = resources.for_table(is_stored);
        let name = format!("phase-moves-{fingerprint:016x}.v1");
        let table = cache.table(&name, &work, |meter| {
            // Arrangements are numbered as they are found, which is the order of their rows.
            let mut numbers = FxHashMap::from_iter([(key(&renamings, &home), 0u32)]);
            let (mut next, mut after) = (Vec::new(), Vec::new());
            breadth_first(vec![home.clone()], &vec![1; moves.len()], |parents, _, _, found| {
                for (before, &turn) in
                    parents.iter().flat_map(|p| moves.iter().map(move |t| (p, t)))
                {
                    turned(before, turn, &mut after);
                    let fresh = numbers.len() as u32;
                    next.push(*numbers.entry(key(&renamings, &after)).or_insert_with(|| {
                        found.push(after.clone());
                        fresh
                    }));
                    meter.cancel().check()?;
                }
                Ok::<_, Error>(())
            })?;
            let mut sorted: Vec<(u64, u32)> = numbers.into_iter().collect();
            sorted.sort_unstable();
            let order = Vec::from_iter(sorted.iter().map(|&(_, found)| found));
            let keys = sorted.iter().flat_map(|&(key, _)| [(key >> 32) as u32, key as u32]);
            let rows = renumbered(&next, moves.len(), &order);
            Buffer::copied(&Vec::from_iter(keys.chain(rows)))
        })?;
        let len = table.len() / (moves.len() + 2);
        Ok(Self { places, marks: of_label.clone(), renamings, table, len, fingerprint })
    }

    /// For each value in turn, the value after each move.
    #[inline(always)]
    pub fn rows(&self) -> &[u32] {
        &self.table[2 * self.len..]
    }

    /// The value of the labels of all the orbits, unless the phase's moves cannot solve them.
    pub fn value(&self, labels: &[u16], spare: &mut Arrangement) -> Option<u32> {
        let mark =
            |&(at, place): &(usize, u16)| Some((self.marks[usize::from(labels[at])]?, place));
        spare.clear();
        spare.extend(self.places.iter().filter_map(mark));
        let (key, keys) = (key(&self.renamings, spare), self.table[..2 * self.len].as_chunks().0);
        let joined = |&[high, low]: &[u32; 2]| u64::from(high) << 32 | u64::from(low);
        keys.binary_search_by_key(&key, joined).ok().map(|value| value as u32)
    }
}
