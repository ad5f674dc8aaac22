//! Solves one orbit of oblique centres with the 3-cycles that the sweeps offer at its crossings.
//!
//! A sweep offers nine: the row brings any of three places, and the column turns to any of three
//! others. A beam takes them in any order of the sweeps, as insertions are taken, and scores those of
//! 32 sweeps at once.
//!
//! It keeps its own beam, since on the largest cubes that is one node wide and runs millions of
//! times: the shared one allocates and reads the clock at every level.

use std::array::from_fn;

use rustc_hash::FxHashSet;

use super::sweep::Sweep;
use crate::cube::{ANY, PLACES, UNMOVED};
use crate::platform::simd::{Kernel, Lanes, members};
use crate::search::Draws;

const LANES: usize = 32;
/// No orbit takes more cycles than this.
const DEEPEST: usize = 32;
/// What insertion takes for a sticker that is left wrong, in moves.
const LEFT_OVER: usize = 4;

/// One turn of a column.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub sweep: u16,
    /// How far the row is turned, from 1 to 3, and how far the column then is.
    pub row: u8,
    pub column: u8,
}

/// What 32 sweeps offer. A place is known by where its piece will end, after all the cycles so far.
#[derive(Clone, Copy)]
struct Offers {
    brought: [Lanes; 3],
    /// First the place that the column has at the crossing.
    offered: [Lanes; 4],
    /// For each turn of the row, the sweeps that have taken no cycle at that turn or a later one.
    open: [u32; 3],
}

#[derive(Clone, Copy)]
struct Node {
    /// The label that ends at each place, and how many of those are wrong.
    have: Lanes,
    wrong: i8,
    /// A hash of its cycles, in any order.
    key: u64,
    /// Its index in the links.
    link: u32,
}

/// One level of the beam. Each node has as many offers as the sweeps need.
#[derive(Default)]
struct Level {
    nodes: Vec<Node>,
    offers: Vec<Offers>,
}

/// One thread's search, with room that serves one orbit after another.
pub(super) struct CrossingSearch {
    /// The offers while no column is turned.
    unturned: Vec<Offers>,
    unmoved: Lanes,
    level: Level,
    next: Level,
    /// For each of the level's offers, and each of its cycles.
    gains: Vec<Gains>,
    /// The link before, a sweep, and which of its cycles.
    links: Vec<(u32, u16, u8)>,
    seen: FxHashSet<u64>,
}

/// For each sweep, the four amounts that a column can be turned by, with the present one first, and
/// the places that it then has at the crossing.
#[derive(Clone)]
pub(super) struct Column(Vec<[[Lanes; 4]; 2]>);

/// A mask of 32 sweeps for each of the nine cycles.
type Cycles = [u32; 9];

/// How many more stickers each cycle puts right, plus 3, bit by bit.
#[derive(Clone, Copy, Default)]
struct Gains([Cycles; 3]);

impl Gains {
    /// From which of each cycle's three places are right before, and after. A closed one gets 7.
    #[inline(always)]
    fn set(&mut self, before: &[Cycles; 3], after: &[Cycles; 3], open: &[u32; 3]) {
        let sum = |a: u32, b: u32, c: u32| (a ^ b ^ c, a & b | c & (a ^ b));
        for k in 0..9 {
            let (a, high_a) = sum(before[0][k], before[1][k], before[2][k]);
            let (b, high_b) = sum(after[0][k], after[1][k], after[2][k]);
            let ((middle, high), closed) = (sum(!high_a, high_b, !a & b), !open[k / 3]);
            (self.0[0][k], self.0[1][k], self.0[2][k]) =
                (!a ^ b | closed, middle | closed, high | closed);
        }
    }

    /// The cycles that gain just so much, if there are any.
    #[inline(always)]
    fn of(&self, gain: i8) -> Option<Cycles> {
        let flip = |bit: usize| ((gain + 3) as u32 >> bit & 1).wrapping_sub(1);
        let (mut cycles, mut any) = ([0; 9], 0);
        for (k, lanes) in cycles.iter_mut().enumerate() {
            *lanes = (self.0[0][k] ^ flip(0)) & (self.0[1][k] ^ flip(1)) & (self.0[2][k] ^ flip(2));
            any |= *lanes;
        }
        (any != 0).then_some(cycles)
    }
}

/// Exchanges one sweep's first entry with another.
#[inline(always)]
fn turn_to(planes: &mut [Lanes; 4], lane: usize, other: usize) {
    (planes[0].0[lane], planes[other].0[lane]) = (planes[other].0[lane], planes[0].0[lane]);
}

/// The first `count` bytes of one, and the rest of another.
#[inline(always)]
fn spliced(first: Lanes, rest: Lanes, count: usize) -> Lanes {
    static EDGE: [[u8; LANES]; 2] = [[u8::MAX; LANES], [0; LANES]];
    let (mask, mut all) = (&EDGE.as_flattened()[LANES - count..][..LANES], rest);
    for ((byte, first), mask) in all.0.iter_mut().zip(first.0).zip(mask) {
        *byte ^= (*byte ^ first) & mask;
    }
    all
}

impl CrossingSearch {
    pub fn new(sweeps: &[Sweep]) -> Self {
        let offers = |sweeps: &[Sweep]| {
            let plane = |place: &dyn Fn(&Sweep) -> usize| {
                Lanes(from_fn(|lane| sweeps.get(lane).map_or(0, place) as u8))
            };
            Offers {
                brought: from_fn(|k| plane(&|sweep| sweep.brought[k])),
                offered: from_fn(|k| plane(&|sweep| sweep.offered[k])),
                open: [u32::MAX >> (LANES - sweeps.len()); 3],
            }
        };
        let (level, next, gains, links, seen) = Default::default();
        let (unturned, unmoved) =
            (sweeps.chunks(LANES).map(offers).collect(), Lanes::of_orbit(UNMOVED));
        Self { unturned, unmoved, level, next, gains, links, seen }
    }

    /// A column that no sweep has turned.
    pub fn column(&self) -> Column {
        let amounts = from_fn(|amount| Lanes([amount as u8; LANES]));
        Column(self.unturned.iter().map(|offers| [amounts, offers.offered]).collect())
    }

    /// Hands over the turns of the column that solve an orbit, and gives the labels that they leave
    /// if they do not quite.
    #[inline(always)]
    pub fn solve(
        &mut self,
        kernel: impl Kernel,
        [have, want]: [[u8; PLACES]; 2],
        column: &mut Column,
        width: usize,
        mut take: impl FnMut(Crossing),
    ) -> Option<[u8; PLACES]> {
        let wrong = have.iter().zip(&want).filter(|&(have, want)| have != want && *want != ANY);
        let (wrong, want) = (wrong.count() as i8, Lanes::of_orbit(want));
        let mut best = (0, Node { have: Lanes::of_orbit(have), wrong, key: 0, link: 0 });
        self.begin(best.1, column);
        let cost = |(depth, node): (usize, Node)| depth + LEFT_OVER * node.wrong as usize;
        for depth in 1..=DEEPEST {
            if depth >= cost(best) {
                break;
            }
            self.score(kernel, want);
            self.advance(kernel, width);
            let Some(&first) = self.level.nodes.first() else { break };
            if cost((depth, first)) < cost(best) {
                best = (depth, first);
            }
        }

        // A sweep's cycles were taken in the order of the row's turns.
        let (mut path, mut link) = ([(0, 0); DEEPEST], best.1.link);
        for step in path[..best.0].iter_mut().rev() {
            (link, step.0, step.1) = self.links[link as usize];
        }
        for &(sweep, cycle) in &path[..best.0] {
            let [amounts, offered] = &mut column.0[usize::from(sweep) / LANES];
            let (lane, other) = (usize::from(sweep) % LANES, usize::from(1 + cycle % 3));
            turn_to(amounts, lane, other);
            turn_to(offered, lane, other);
            take(Crossing { sweep, row: 1 + cycle / 3, column: amounts[0].0[lane] });
        }
        (best.1.wrong > 0).then(|| from_fn(|place| best.1.have.0[place]))
    }

    /// Makes a level of one node, with the offers of a column that is turned so.
    #[inline(always)]
    fn begin(&mut self, start: Node, column: &Column) {
        self.links.clear();
        self.level.nodes.clear();
        self.level.nodes.push(start);
        self.level.offers.clone_from(&self.unturned);
        for (offers, [_, offered]) in self.level.offers.iter_mut().zip(&column.0) {
            offers.offered = *offered;
        }
    }

    /// The row's piece goes to the column's place, that one's to its new place, and that one's to the row.
    #[inline(always)]
    fn score(&mut self, kernel: impl Kernel, want: Lanes) {
        let Level { nodes, offers } = &self.level;
        self.gains.resize(self.gains.len().max(offers.len()), Default::default());
        let mut all = offers.iter().zip(&mut self.gains);
        for node in nodes {
            for (offers, gains) in all.by_ref().take(self.unturned.len()) {
                let (mut has, mut wants, mut right) = ([want; 7], [want; 7], [0; 7]);
                for k in 0..7 {
                    let places = if k < 3 { offers.brought[k] } else { offers.offered[k - 3] };
                    (has[k], wants[k]) =
                        (kernel.gather(node.have, places), kernel.gather(want, places));
                    right[k] = kernel.equal(has[k], wants[k]);
                }
                let (mut before, mut after) = ([[0; 9]; 3], [[0; 9]; 3]);
                for cycle in 0..9 {
                    let places = [cycle / 3, 3, 4 + cycle % 3];
                    for k in 0..3 {
                        before[k][cycle] = right[places[k]];
                        after[k][cycle] = kernel.equal(has[places[k]], wants[places[(k + 1) % 3]]);
                    }
                }
                gains.set(&before, &after, &offers.open);
            }
        }
    }

    /// Replaces the level by its best children, in order.
    #[inline(always)]
    fn advance(&mut self, kernel: impl Kernel, width: usize) {
        self.next.nodes.clear();
        self.next.offers.clear();
        self.seen.clear();
        let (count, least) = (self.unturned.len(), self.level.nodes[0].wrong);
        'full: for wrong in (least - 3).max(0)..=least + 2 {
            for parent in 0..self.level.nodes.len() {
                let gain = self.level.nodes[parent].wrong - wrong;
                if gain > 3 {
                    break;
                }
                for part in 0..count {
                    let Some(cycles) = self.gains[parent * count + part].of(gain) else { continue };
                    for (cycle, lanes) in cycles.into_iter().enumerate() {
                        for lane in members(lanes) {
                            let step = (part * LANES + lane, cycle);
                            self.add(kernel, parent, step, wrong, width > 1);
                            if self.next.nodes.len() == width {
                                break 'full;
                            }
                        }
                    }
                }
            }
        }
        std::mem::swap(&mut self.level, &mut self.next);
    }

    #[inline(always)]
    fn add(
        &mut self,
        kernel: impl Kernel,
        parent: usize,
        (sweep, cycle): (usize, usize),
        wrong: i8,
        may_repeat: bool,
    ) {
        let node = self.level.nodes[parent];
        let key = node.key.wrapping_add(Draws::mixed((9 * sweep + cycle + 1) as u64));
        if may_repeat && !self.seen.insert(key) {
            return;
        }
        let (count, part, lane) = (self.unturned.len(), sweep / LANES, sweep % LANES);
        let (before, first) =
            (&self.level.offers[parent * count..][..count], self.next.offers.len());
        let Offers { brought, offered, .. } = &before[part];
        let (a, b, c) =
            (brought[cycle / 3].0[lane], offered[0].0[lane], offered[1 + cycle % 3].0[lane]);
        let (mut ends, mut sources) = (self.unmoved, self.unmoved);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            (ends.0[usize::from(from) % LANES], sources.0[usize::from(to) % LANES]) = (to, from);
        }

        // What the earlier sweeps offer now ends elsewhere.
        self.next.offers.extend_from_slice(before);
        for (earlier, offers) in self.next.offers[first..=first + part].iter_mut().enumerate() {
            let count = if earlier < part { LANES } else { lane };
            for planes in [&mut offers.brought[..], &mut offers.offered[..]] {
                for places in planes {
                    *places = spliced(kernel.gather(ends, *places), *places, count);
                }
            }
        }
        let own = &mut self.next.offers[first + part];
        turn_to(&mut own.offered, lane, 1 + cycle % 3);
        for (turn, open) in own.open.iter_mut().enumerate() {
            *open &= !(u32::from(turn <= cycle / 3) << lane);
        }
        let (have, link) = (kernel.gather(node.have, sources), self.links.len() as u32);
        self.next.nodes.push(Node { have, wrong, key, link });
        self.links.push((node.link, sweep as u16, cycle as u8));
    }
}
