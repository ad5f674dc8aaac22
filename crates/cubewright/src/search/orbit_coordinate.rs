//! The coordinate of one orbit: a number for each arrangement, and a table of what moves do to it.
//!
//! A table of every arrangement under every move would be far larger than the distances, so an
//! arrangement is split. Its *outer* part treats some classes as one, and its *inner* part is their
//! order among the places that they hold. A move permutes those places in one of a few *ways*, and
//! the inner part needs a table only for each way.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3;

use super::orbit::PieceClass;
use super::{LabelledOrbit, Labels, PlaceSet, breadth_first};
use crate::error::{Error, ErrorKind, Result};
use crate::sorting::{OrderBy, sorted_set};
use crate::work::Work;

/// The most values of an inner part, which are kept in 16 bits.
const MOST_INNER: f64 = 65_536.0;
/// Up to this many arrangements are never split.
const FEW: f64 = 4096.0;
/// The most values of an outer part, whatever the memory.
const MOST_OUTER: u64 = 1 << 26;

/// How much of a class of pieces a coordinate follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Followed {
    Nothing,
    /// Its twist, but not which of such classes it is.
    Twist,
    /// As `Twist`, but apart from those: the outer part's view of an inner class.
    Inner,
    Whole,
}

/// The numbers of an outer part and an inner part.
pub(crate) type OrbitValue = [u32; 2];

#[derive(Default)]
pub(super) struct OrbitCoordinate {
    pub orbit: usize,
    /// The label here of each label of the orbit, and the outer part's label of each of those.
    merged: Labels,
    coarse: Labels,
    /// Sorted, so that the numbers do not depend on the start from which they were found.
    outers: Vec<Labels>,
    inners: Vec<Labels>,
    /// The outer labels whose places the inner part lists.
    listed: PlaceSet,
    /// The places, piece by piece.
    pieces: Vec<Vec<usize>>,
    is_split: bool,
    moves: usize,
    /// For each outer part and move, the next outer part and the start of the way in `ways`.
    steps: Vec<OrbitValue>,
    /// For each way and inner part, the next inner part.
    ways: Vec<u16>,
}

/// For each label of an orbit, its label when that much of each class is followed.
fn merging(orbit: &LabelledOrbit, followed: &[Followed]) -> Labels {
    let mut keys = vec![(Followed::Nothing, 0, 0, 0); orbit.ranges.len()];
    for (class, &part) in orbit.classes.iter().zip(followed) {
        for (step, &label) in class.labels.iter().enumerate() {
            let range = orbit.ranges[usize::from(label)];
            keys[usize::from(label)] = match part {
                Followed::Whole => (part, range, label.into(), 0),
                Followed::Nothing => (part, range, 0, 0),
                Followed::Twist if class.twists == 1 => (Followed::Nothing, range, 0, 0),
                Followed::Twist | Followed::Inner => (part, range, class.labels.len(), step),
            };
        }
    }
    let sorted = sorted_set(keys.clone());
    keys.iter().map(|key| sorted.partition_point(|other| other < key) as u16).collect()
}

/// At most about how many arrangements an orbit has when that much of each class is followed.
pub(super) fn arrangements(orbit: &LabelledOrbit, followed: &[Followed]) -> f64 {
    let labels = merging(orbit, followed);
    let twists = |(class, &part): (&PieceClass, &Followed)| {
        if part == Followed::Nothing { 1 } else { class.twists }
    };
    // A multinomial coefficient for each range, built up a piece at a time.
    let (mut count, mut placed) = (1.0, FxHashMap::<_, usize>::default());
    for (class, part) in orbit.classes.iter().zip(followed) {
        let merged = class.labels.iter().map(|&label| labels[usize::from(label)]).min();
        for _ in 0..class.count {
            let [in_range, alike] = [None, merged].map(|key| {
                let seen = placed.entry((class.range, key)).or_default();
                *seen += 1;
                *seen as f64
            });
            count *= in_range / alike * twists((class, part)) as f64;
        }
    }
    // If every piece that can twist shows its twist, the others decide the last.
    let ways = orbit.action.round(0).count();
    let mut twisting =
        orbit.classes.iter().zip(followed).filter(|(class, _)| class.turns_freely).peekable();
    let is_decided = twisting.peek().is_some() && twisting.all(|class| twists(class) == ways);
    if is_decided && orbit.keeps_twist { count / ways as f64 } else { count }
}

/// The split whose move tables are smallest: what the outer part follows, or `None` for no split.
///
/// Sizes are in units of 4 bytes, so an entry of `steps` counts 2 and one of `ways` counts a half.
/// Stored tables are numbered by this choice, so a change to it changes their names.
fn best_split(orbit: &LabelledOrbit, followed: &[Followed]) -> Option<Vec<Followed>> {
    /// The most ways that one move is expected to have.
    const WAYS_A_MOVE: f64 = 100.0;
    let (whole, moves) = (arrangements(orbit, followed), orbit.action.moves() as f64);
    if whole <= FEW {
        return None;
    }
    let mut best = match whole <= MOST_INNER {
        true => (whole * moves * 0.5, None),
        false => (whole * moves, Some(followed.to_vec())),
    };
    let can_split = whole.is_finite() && !orbit.action.is_minor;
    let mut candidates: Vec<usize> = (0..followed.len())
        .filter(|&class| can_split && followed[class] == Followed::Whole)
        .collect();
    candidates.order_by(|&class| orbit.classes[class].count);
    let (mut outer, mut pieces, mut orders) = (followed.to_vec(), 0.0, 1.0);
    for class in candidates {
        outer[class] = Followed::Inner;
        for _ in 0..orbit.classes[class].count {
            pieces += 1.0;
            orders *= pieces;
        }
        let outers = arrangements(orbit, &outer);
        let places_only = |&part| if part == Followed::Inner { part } else { Followed::Nothing };
        let placings = arrangements(orbit, &outer.iter().map(places_only).collect::<Vec<_>>());
        let ways = match outer.iter().all(|&part| part == Followed::Inner) {
            true => moves,
            false => (placings * moves).min(orders).min(WAYS_A_MOVE * moves),
        };
        let inners = whole / outers;
        let size = outers * moves * 2.0 + ways * inners * 0.5;
        if inners <= MOST_INNER && size < best.0 {
            best = (size, Some(outer.clone()));
        }
    }
    best.1
}

/// Every state that `count` steps reach from `start`, sorted, and for each state and step the next.
/// `step(k, before, after)` makes a step.
fn enumerate(
    start: Labels,
    count: usize,
    most: usize,
    work: &Work,
    step: impl Fn(usize, &[u16], &mut [u16]),
) -> Result<(Vec<Labels>, Vec<u32>)> {
    let (mut after, mut next) = (start.clone(), Vec::new());
    // States are numbered as they are found, which is also the order of their rows in `next`.
    let mut numbers = FxHashMap::from_iter([(start.clone(), 0u32)]);
    breadth_first(vec![start], &vec![1; count], |states, steps, _, found| {
        for state in states {
            for k in steps.clone() {
                step(k, state, &mut after);
                next.push(numbers.get(&after).copied().unwrap_or_else(|| {
                    found.push(after.clone());
                    numbers.insert(after.clone(), numbers.len() as u32);
                    numbers.len() as u32 - 1
                }));
            }
            if numbers.len() > most {
                return Err(too_many());
            }
            work.check()?;
        }
        Ok(())
    })?;
    let mut sorted: Vec<(Labels, u32)> = numbers.into_iter().collect();
    sorted.sort_unstable();
    let (states, order): (Vec<Labels>, Vec<u32>) = sorted.into_iter().unzip();
    Ok((states, renumbered(&next, count, &order).collect()))
}

/// A move table with rows of `moves` entries, once its states are numbered as they come in `order`.
pub(super) fn renumbered(next: &[u32], moves: usize, order: &[u32]) -> impl Iterator<Item = u32> {
    let mut ranks = vec![0; order.len()];
    for (&state, rank) in order.iter().zip(0..) {
        ranks[state as usize] = rank;
    }
    let rows = order.iter().flat_map(move |&state| &next[state as usize * moves..][..moves]);
    rows.map(move |&to| ranks[to as usize])
}

impl OrbitCoordinate {
    /// The coordinate of the arrangements that the moves reach from `start`, in at most `bytes`.
    pub fn new(
        (number, orbit): (usize, &LabelledOrbit),
        followed: &[Followed],
        start: &[u16],
        bytes: u64,
        work: &Work,
    ) -> Result<Self> {
        let (action, split) = (&orbit.action, best_split(orbit, followed));
        let mut this = Self {
            orbit: number,
            merged: merging(orbit, followed),
            coarse: vec![0; orbit.ranges.len()],
            // With no split, every place has the outer label 0, and is listed.
            listed: PlaceSet::of_mask(split.is_none().into()),
            pieces: action.slots().map(|slot| action.round(slot).collect()).collect(),
            is_split: split.is_some(),
            moves: action.moves(),
            ..Self::default()
        };
        if let Some(outer) = &split {
            let outer_labels = merging(orbit, outer);
            for (&merged, &label) in this.merged.iter().zip(&outer_labels) {
                this.coarse[usize::from(merged)] = label;
            }
            let inner =
                orbit.classes.iter().zip(outer).filter(|(_, part)| **part == Followed::Inner);
            this.listed.extend(
                inner.map(|(class, _)| usize::from(outer_labels[usize::from(class.labels[0])])),
            );
        }

        // While it is listed, a state takes its labels, its hash entry, and its rows of tables.
        let most = |labels: &Labels, row: usize| bytes / (64 + 2 * labels.len() + row) as u64;
        let (outer, inner) = this.parts(start);
        let most_outers = most(&outer, 16 * this.moves).min(MOST_OUTER) as usize;
        let (outers, next) =
            enumerate(outer, this.moves, most_outers, work, |turn, before, after| {
                action.carry(turn, before, after)
            })?;
        this.outers = outers;
        let ways = this.find_ways(orbit, &next, bytes, work)?;
        // A start of a way must fit 32 bits.
        let most_inners =
            most(&inner, 10 * ways.len()).min(u64::from(u32::MAX) / ways.len().max(1) as u64);
        let (inners, next) = enumerate(
            inner,
            ways.len(),
            most_inners.min(MOST_INNER as u64) as usize,
            work,
            |way, before, after| {
                for (label, &from) in after.iter_mut().zip(&ways[way]) {
                    *label = before[usize::from(from)];
                }
            },
        )?;
        let column = |way| next.iter().skip(way).step_by(ways.len()).map(|&to| to as u16);
        this.ways = (0..ways.len()).flat_map(column).collect();
        for step in &mut this.steps {
            step[1] *= inners.len() as u32;
        }
        Ok(Self { inners, ..this })
    }

    /// A coordinate that is given by its move table: for each value in turn, the value after each
    /// move. It serves only to build a table, whose columns it can be if it `is_inner`.
    #[cfg(feature = "requests")]
    pub fn of_moves(next: &[u32], moves: usize, is_inner: bool) -> Self {
        let (count, unnamed) = (next.len() / moves, |count| vec![Labels::new(); count]);
        if !is_inner {
            let steps = next.iter().map(|&to| [to, 0]).collect();
            let (outers, inners, ways) = (unnamed(count), unnamed(1), vec![0]);
            return Self { outers, inners, moves, steps, ways, ..Self::default() };
        }
        let column = |turn| next.iter().skip(turn).step_by(moves).map(|&to| to as u16);
        let steps = (0..moves).map(|turn| [0, (turn * count) as u32]).collect();
        let ways = (0..moves).flat_map(column).collect();
        Self { outers: unnamed(1), inners: unnamed(count), moves, steps, ways, ..Self::default() }
    }

    /// Fills in `steps` with the numbers of ways, given the `next` outer part for each and each
    /// move. Gives the ways: for each inner piece, which it was before.
    fn find_ways(
        &mut self,
        orbit: &LabelledOrbit,
        next: &[u32],
        bytes: u64,
        work: &Work,
    ) -> Result<Vec<Vec<u16>>> {
        let action = &orbit.action;
        let spots: Vec<Vec<u16>> = self.outers.iter().map(|outer| self.spots(outer)).collect();
        let mut numbers: FxHashMap<Vec<u16>, u32> = FxHashMap::default();
        let (mut marks, mut way) = (vec![0; action.width()], Vec::new());
        let mut moved = marks.clone();
        for (from, row) in spots.iter().zip(next.chunks(self.moves.max(1))) {
            for (&spot, k) in from.iter().zip(0..) {
                for place in
                    action.round(spot.into()).take(if self.is_split { usize::MAX } else { 1 })
                {
                    marks[place] = k;
                }
            }
            for (turn, &to) in row.iter().enumerate() {
                action.carry(turn, &marks, &mut moved);
                way.clear();
                way.extend(spots[to as usize].iter().map(|&spot| moved[usize::from(spot)]));
                let fresh = numbers.len() as u32;
                let number = numbers.get(&way).copied();
                self.steps.push([
                    to,
                    number.unwrap_or_else(|| *numbers.entry(way.clone()).or_insert(fresh)),
                ]);
            }
            if numbers.len() as u64 * (64 + 2 * from.len() as u64) > bytes {
                return Err(too_many());
            }
            work.check()?;
        }
        let mut ways: Vec<(Vec<u16>, u32)> = numbers.into_iter().collect();
        ways.order_by(|&(_, number)| number);
        Ok(ways.into_iter().map(|(way, _)| way).collect())
    }

    /// The places that the inner part lists: one of each inner piece, or with no split, all.
    fn spots(&self, outer: &[u16]) -> Vec<u16> {
        let is_listed = |&&place: &&usize| self.listed.contains(outer[place].into());
        let each = if self.is_split { 1 } else { usize::MAX };
        let mut spots = Vec::with_capacity(outer.len());
        for piece in &self.pieces {
            spots.extend(piece.iter().filter(is_listed).take(each).map(|&place| place as u16));
        }
        spots.order_by(|&spot| outer[usize::from(spot)]);
        spots
    }

    /// The outer and inner parts of an arrangement.
    fn parts(&self, labels: &[u16]) -> (Labels, Labels) {
        let own = |place: usize| self.merged[usize::from(labels[place])];
        let outer: Labels =
            (0..labels.len()).map(|place| self.coarse[usize::from(own(place))]).collect();
        let inner = self.spots(&outer).into_iter().map(|spot| own(spot.into())).collect();
        (outer, inner)
    }

    /// The value of the orbit's labels, unless the moves cannot reach them.
    pub fn value(&self, labels: &[u16]) -> Option<OrbitValue> {
        let (outer, inner) = self.parts(labels);
        let (outer, inner) = (self.outers.binary_search(&outer), self.inners.binary_search(&inner));
        Some([outer.ok()? as u32, inner.ok()? as u32])
    }

    /// The numbers, in `0..len`, of the arrangements that might meet one of the orbit's goals.
    pub fn meeting(&self, orbit: &LabelledOrbit, goal: usize) -> Vec<usize> {
        let mut own = vec![PlaceSet::default(); self.merged.len()];
        let mut outer_places = own.clone();
        for (places, &label) in orbit.goals[goal].iter().zip(&self.merged) {
            own[usize::from(label)].extend(places.iter());
            outer_places[usize::from(self.coarse[usize::from(label)])].extend(places.iter());
        }
        let mut found = Vec::new();
        for (row, outer) in self.outers.iter().enumerate() {
            if !outer
                .iter()
                .enumerate()
                .all(|(place, &label)| outer_places[usize::from(label)].contains(place))
            {
                continue;
            }
            let spots = self.spots(outer);
            // A sticker is where it may be only if its whole piece is, so one of each will do.
            let fits = |inner: &Labels| {
                spots
                    .iter()
                    .zip(inner)
                    .all(|(&spot, &label)| own[usize::from(label)].contains(spot.into()))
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
    pub fn number(&self, [outer, inner]: OrbitValue) -> usize {
        outer as usize * self.inners() + inner as usize
    }

    #[inline(always)]
    pub fn after(&self, [outer, inner]: OrbitValue, turn: usize) -> OrbitValue {
        let [outer, way] = self.steps[outer as usize * self.moves + turn];
        [outer, self.ways[(way + inner) as usize].into()]
    }

    /// The outer part after a move, and what the move does to each inner part.
    #[inline(always)]
    pub fn row_after(&self, outer: usize, turn: usize) -> (usize, &[u16]) {
        let [outer, way] = self.steps[outer * self.moves + turn];
        (outer as usize, &self.ways[way as usize..][..self.inners()])
    }

    /// A hash of all that the meaning of its numbers and their distances depend on.
    ///
    /// It names stored tables, so these bytes must stay: a list is its length in 8 bytes and then
    /// its items, and whatever there is one of for each place or label is padded to the width.
    pub fn fingerprint(&self, orbit: &LabelledOrbit) -> u64 {
        let (width, mut hasher) = (orbit.action.width(), Xxh3::new());
        let length = |count: usize| (count as u64).to_le_bytes().to_vec();
        let row = |items: &[u16]| -> Vec<u8> {
            let padded = items.iter().copied().chain(std::iter::repeat(0)).take(width);
            match width <= 256 {
                true => padded.map(|item| item as u8).collect(),
                false => padded.flat_map(u16::to_le_bytes).collect(),
            }
        };
        let set = |places: &PlaceSet| -> Vec<u8> {
            (0..)
                .flat_map(|word| places.word(word).to_le_bytes())
                .take(4 * width.div_ceil(32))
                .collect()
        };
        let mut write = |bytes: Vec<u8>| hasher.update(&bytes);
        write(
            [length(width), row(&self.merged), length(width), row(&self.coarse), set(&self.listed)]
                .concat(),
        );
        for parts in [&self.outers, &self.inners] {
            write(length(parts.len() * width));
            for part in parts {
                write(row(part));
            }
        }
        write(length(self.moves));
        for turn in 0..self.moves {
            write([length(width), row(orbit.action.destinations(turn))].concat());
        }
        write(length(orbit.goals.len()));
        for goal in &orbit.goals {
            write(length(width));
            for label in 0..width {
                write(set(goal.get(label).unwrap_or(&PlaceSet::default())));
            }
        }
        hasher.digest()
    }
}

fn too_many() -> Error {
    Error::new(
        ErrorKind::Limit,
        "numbering the zone's states would take more than the memory allowed",
    )
}
