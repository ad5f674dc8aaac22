//! Numbers the arrangements of one track, and tabulates what the moves do to the numbers.
//!
//! A table of every arrangement under every move would be far larger than the distances, so an
//! arrangement is split. Its *outer* part treats some classes as one, and its *inner* part is their
//! order among the places that they hold. A move permutes those places in one of a few ways, and
//! the inner part needs a table only for each way.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::demand::Masks;
use super::track::{Class, Labels, Track, meets, moved};
use crate::cube::{Mapping, PLACES};
use crate::error::{Result, refuse};

/// The most values of an inner part, which are kept in 16 bits.
const MOST_INNER: f64 = 65_536.0;

/// How much of a class of pieces a factor follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Detail {
    Hidden,
    /// Its twist, but not which of such classes it is.
    Twist,
    /// As `Twist`, but apart from those: the outer part's view of an inner class.
    Inner,
    Whole,
}

/// The numbers of an outer part and an inner part.
pub(super) type Value = [u32; 2];

pub(super) struct Factor {
    pub track: usize,
    /// The label here of each label of the track, and then in the outer part.
    merged: Labels,
    coarse: Labels,

    /// Sorted, so that the numbers do not depend on the cube from which they were found.
    outers: Vec<Labels>,
    inners: Vec<Labels>,
    /// The outer labels whose places the inner part lists, and the order of the places.
    listed: u32,
    order: Vec<Vec<usize>>,
    is_split: bool,
    moves: usize,
    /// For each outer part and move, the next outer part and the start of the way in `ways`.
    steps: Vec<Value>,
    ways: Vec<u16>,
}

/// For each label of a track, its label when each class is followed in the given detail.
fn merging(track: &Track, details: &[Detail]) -> Labels {
    let mut keys = vec![(Detail::Hidden, 0, 0, 0); track.ranges.len()];
    for (class, &detail) in track.classes.iter().zip(details) {
        for (step, &label) in class.labels.iter().enumerate() {
            let range = track.ranges[usize::from(label)];
            keys[usize::from(label)] = match detail {
                Detail::Whole => (detail, range, label.into(), 0),
                Detail::Hidden | Detail::Twist if class.twists == 1 || detail == Detail::Hidden => {
                    (Detail::Hidden, range, 0, 0)
                }
                _ => (detail, range, class.labels.len(), step),
            };
        }
    }
    let sorted = std::collections::BTreeSet::from_iter(&keys);
    std::array::from_fn(|label| {
        keys.get(label).map_or(0, |key| sorted.range::<&_, _>(..key).count() as u8)
    })
}

/// At most about how many arrangements a track has in this detail.
pub(super) fn arrangements(track: &Track, details: &[Detail]) -> f64 {
    let labels = merging(track, details);
    let twists = |(class, &detail): (&Class, &Detail)| {
        if detail == Detail::Hidden { 1 } else { class.twists }
    };
    let (mut count, mut placed) = (1.0, FxHashMap::<_, usize>::default());
    for (class, detail) in track.classes.iter().zip(details) {
        let merged = class.labels.iter().map(|&label| labels[usize::from(label)]).min();
        for _ in 0..class.count {
            let [in_range, alike] = [None, merged].map(|key| {
                let seen = placed.entry((class.range, key)).or_default();
                *seen += 1;
                *seen as f64
            });
            count *= in_range / alike * twists((class, detail)) as f64;
        }
    }
    // If every piece that can twist shows its twist, the others decide the last.
    let ways = track.motion.round(0).count();
    let can_twist = |class: &Class| track.ranges[usize::from(class.labels[0])] == class.range;
    let mut twisting =
        track.classes.iter().zip(details).filter(|(class, _)| can_twist(class)).peekable();
    let is_decided = twisting.peek().is_some() && twisting.all(|class| twists(class) == ways);
    if is_decided && !track.motion.is_true_centres { count / ways as f64 } else { count }
}

/// The split whose tables are smallest: the details of the outer part, or `None` for no split.
fn best_split(track: &Track, details: &[Detail]) -> Option<Vec<Detail>> {
    let (whole, moves) = (arrangements(track, details), track.motion.destinations.len() as f64);
    if whole <= 4096.0 {
        return None;
    }
    let mut best = (whole * moves * if whole <= MOST_INNER { 0.5 } else { 1.0 }, None);
    if whole > MOST_INNER {
        best.1 = Some(details.to_vec());
    }
    let mut candidates: Vec<usize> = (0..details.len())
        .filter(|&class| details[class] == Detail::Whole && !track.motion.is_true_centres)
        .collect();
    candidates.sort_by_key(|&class| track.classes[class].count);
    let (mut outer, mut pieces, mut orders) = (details.to_vec(), 0.0, 1.0);
    for class in candidates {
        outer[class] = Detail::Inner;
        for _ in 0..track.classes[class].count {
            pieces += 1.0;
            orders *= pieces;
        }
        let outers = arrangements(track, &outer);
        let unturned: Vec<Detail> = outer
            .iter()
            .map(|&detail| if detail == Detail::Inner { detail } else { Detail::Hidden })
            .collect();
        let is_all = !outer.iter().any(|&detail| detail != Detail::Inner);
        let ways = if is_all {
            moves
        } else {
            (arrangements(track, &unturned) * moves).min(orders).min(100.0 * moves)
        };
        let inners = whole / outers;

        let cost = outers * moves * 2.0 + ways * inners * 0.5;
        if inners <= MOST_INNER && cost < best.0 {
            best = (cost, Some(outer.clone()));
        }
    }
    best.1
}

/// Every state that `count` steps reach from `start`, sorted, and for each state and step the next.
fn list(
    start: Labels,
    count: usize,
    most: usize,
    step: impl Fn(&Labels, usize) -> Labels,
) -> Result<(Vec<Labels>, Vec<u32>)> {
    let (mut states, mut next) = (vec![start], Vec::new());
    let mut numbers = FxHashMap::from_iter([(start, 0u32)]);
    for done in 0.. {
        let Some(&state) = states.get(done) else { break };
        for k in 0..count {
            let after = step(&state, k);
            next.push(*numbers.entry(after).or_insert_with(|| {
                states.push(after);
                states.len() as u32 - 1
            }));
        }
        if states.len() > most {
            refuse!(Limit, "numbering the zone's states would take more than the memory allowed");
        }
    }
    drop(numbers);
    let mut sorted: Vec<u32> = (0..states.len() as u32).collect();
    sorted.sort_unstable_by_key(|&found| states[found as usize]);
    let mut ranks = vec![0; states.len()];
    sorted.iter().zip(0..).for_each(|(&found, rank)| ranks[found as usize] = rank);
    let row =
        |&found: &u32| next[found as usize * count..][..count].iter().map(|&to| ranks[to as usize]);
    Ok((
        sorted.iter().map(|&found| states[found as usize]).collect(),
        sorted.iter().flat_map(row).collect(),
    ))
}

impl Factor {
    /// The factor of the arrangements that the moves reach from `start`, in at most `bytes`.
    pub fn new(
        tracks: &[Track],
        number: usize,
        details: &[Detail],
        start: &Labels,
        bytes: u64,
    ) -> Result<Self> {
        let track = &tracks[number];
        let (motion, merged, split) =
            (&track.motion, merging(track, details), best_split(track, details));
        let moves = motion.destinations.len();
        let (mut coarse, mut listed) = ([0; PLACES], u32::from(split.is_none()));
        let outer_labels = split.as_ref().map_or([0; PLACES], |outer| merging(track, outer));
        for (k, class) in track.classes.iter().enumerate() {
            for label in class.labels.iter().map(|&label| usize::from(label)) {
                coarse[usize::from(merged[label])] = outer_labels[label];
            }
            let is_inner = split.as_ref().is_some_and(|outer| outer[k] == Detail::Inner);
            listed |= u32::from(is_inner) << outer_labels[usize::from(class.labels[0])];
        }
        let order = motion.slots().map(|slot| motion.round(slot).collect()).collect();
        let (outers, inners, steps, ways) = Default::default();
        let mut factor = Self {
            track: number,
            merged,
            coarse,
            outers,
            inners,
            listed,
            order,
            is_split: split.is_some(),
            moves,
            steps,
            ways,
        };

        let (outer, inner) = factor.parts(start);
        let most = (bytes / (80 + 16 * moves as u64)).min(1 << 26) as usize;
        let (outers, next) =
            list(outer, moves, most, |outer, k| moved(outer, &motion.destinations[k]))?;
        let spots: Vec<Vec<u8>> = outers.iter().map(|outer| factor.spots(outer)).collect();
        // Each way is where each inner piece comes from.
        let mut numbers: FxHashMap<Mapping, u32> = FxHashMap::default();
        for (from, row) in spots.iter().zip(next.chunks(moves.max(1))) {
            let mut marks = [0; PLACES];
            for (&spot, k) in from.iter().zip(0..) {
                let mates = motion.round(spot.into()).take(if factor.is_split { 4 } else { 1 });
                mates.for_each(|place| marks[place] = k);
            }
            for (&to, destinations) in row.iter().zip(&motion.destinations) {
                let (marks, mut way) = (moved(&marks, destinations), crate::cube::UNMOVED);
                way.iter_mut()
                    .zip(&spots[to as usize])
                    .for_each(|(from, &spot)| *from = marks[usize::from(spot)]);
                let fresh = numbers.len() as u32;
                factor.steps.push([to, *numbers.entry(way).or_insert(fresh)]);
            }
        }
        let mut ways: Vec<(Mapping, u32)> = numbers.into_iter().collect();
        ways.sort_unstable_by_key(|&(_, number)| number);
        let most =
            (bytes.min(u32::MAX.into()) as usize / (80 + 10 * ways.len())).min(MOST_INNER as usize);
        let (inners, next) = list(inner, ways.len(), most, |inner, k| {
            ways[k].0.map(|from| inner[usize::from(from)])
        })?;
        let column = |way| next.iter().skip(way).step_by(ways.len()).map(|&to| to as u16);
        factor.ways = (0..ways.len()).flat_map(column).collect();
        factor.steps.iter_mut().for_each(|step| step[1] *= inners.len() as u32);
        Ok(Self { outers, inners, ..factor })
    }

    /// The places that the inner part lists: one of each inner piece, or with no split, all.
    fn spots(&self, outer: &Labels) -> Vec<u8> {
        let is_listed = |&&place: &&usize| self.listed >> outer[place] & 1 == 1;
        let each = if self.is_split { 1 } else { PLACES };
        let pieces = self.order.iter().flat_map(|piece| piece.iter().filter(is_listed).take(each));
        let mut spots: Vec<u8> = pieces.map(|&place| place as u8).collect();
        spots.sort_by_key(|&spot| outer[usize::from(spot)]);
        spots
    }

    fn parts(&self, labels: &Labels) -> (Labels, Labels) {
        let own = labels.map(|label| self.merged[usize::from(label)]);
        let (outer, mut inner) = (own.map(|label| self.coarse[usize::from(label)]), [0; PLACES]);
        inner
            .iter_mut()
            .zip(self.spots(&outer))
            .for_each(|(label, spot)| *label = own[usize::from(spot)]);
        (outer, inner)
    }

    /// The value of the track's labels, unless the moves cannot reach them.
    pub fn value(&self, labels: &Labels) -> Option<Value> {
        let (outer, inner) = self.parts(labels);
        let (outer, inner) = (self.outers.binary_search(&outer), self.inners.binary_search(&inner));
        Some([outer.ok()? as u32, inner.ok()? as u32])
    }

    /// The numbers, in `0..len`, of the arrangements that might meet one of the track's goals.
    pub fn meeting(&self, track: &Track, goal: usize) -> Vec<usize> {
        let (mut own, mut outer_masks): (Masks, Masks) = Default::default();
        for (label, &mask) in track.goals[goal].iter().enumerate().take(track.ranges.len()) {
            let label = usize::from(self.merged[label]);
            own[label] |= mask;
            outer_masks[usize::from(self.coarse[label])] |= mask;
        }
        let mut found = Vec::new();
        for (row, outer) in
            self.outers.iter().enumerate().filter(|(_, o)| meets(&o[..], &outer_masks))
        {
            let spots = self.spots(outer);
            // A sticker is where it may be only if its whole piece is, so one of each will do.
            let fits = |inner: &Labels| {
                spots
                    .iter()
                    .zip(inner)
                    .all(|(&spot, &label)| own[usize::from(label)] >> spot & 1 == 1)
            };
            let columns = self.inners.iter().enumerate().filter(|(_, inner)| fits(inner));
            found.extend(columns.map(|(column, _)| row * self.inners() + column));
        }
        found
    }

    pub fn outers(&self) -> usize {
        self.outers.len()
    }

    pub fn inners(&self) -> usize {
        self.inners.len()
    }

    pub fn len(&self) -> usize {
        self.outers() * self.inners()
    }

    #[inline(always)]
    pub fn number(&self, [outer, inner]: Value) -> usize {
        outer as usize * self.inners() + inner as usize
    }

    #[inline(always)]
    pub fn after(&self, [outer, inner]: Value, turn: usize) -> Value {
        let [outer, way] = self.steps[outer as usize * self.moves + turn];
        [outer, self.ways[(way + inner) as usize].into()]
    }

    /// The outer part after a move, and what the move does to each inner part.
    #[inline(always)]
    pub fn row_after(&self, outer: usize, turn: usize) -> (usize, &[u16]) {
        let [outer, way] = self.steps[outer * self.moves + turn];
        (outer as usize, &self.ways[way as usize..][..self.inners()])
    }

    /// Everything that the meaning of its numbers depends on.
    pub fn contents(&self) -> impl Hash + '_ {
        (
            self.merged,
            self.coarse,
            self.listed,
            self.outers.as_flattened(),
            self.inners.as_flattened(),
        )
    }
}
