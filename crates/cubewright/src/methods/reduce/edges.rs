//! Joins one orbit of wings to the pieces beside them, which are nearer the middle and joined already.
//!
//! That is the same at any depth, so it is done on a model: a 4×4×4 for the innermost wings of an
//! even cube, and otherwise a 5×5×5. The model's second layers stand for the wings' own layers and
//! all the slices outside them.

use rustc_hash::FxHashSet;

use super::super::held::HeldCube;
use super::super::layers::{after_y, model, stretched, y_move};
use super::centres;
use super::steps::{Offer, Step, Task};
use crate::cube::{Alg, Face, Move, Orbit, Size, Sticker, turn_labels};
use crate::error::{Result, refuse};
use crate::search::flood;
use crate::sorting::OrderBy;

/// The most edges among which an algorithm may move wings.
const MOST_EDGES: usize = 3;
/// No sticker of a model, for the edges that an algorithm does not need.
const SPARE: u8 = u8::MAX;

/// A wing's sticker and the next one towards the middle. They are *joined* if their pieces match.
type Link = [u8; 2];
/// The two links of each edge that an algorithm makes anew, by where their stickers are before it.
type NewEdges = [[Link; 2]; MOST_EDGES];

/// The links of the wings at a depth, edge by edge.
pub(super) fn links(size: Size, depth: usize) -> Vec<[[usize; 2]; 2]> {
    let link = |place: usize| {
        let sticker = |column| Sticker { face: Face::ALL[place / 4], row: 0, column };
        [depth, depth + 1].map(|column| sticker(column).turned(size, place).index(size))
    };
    let edge = |place: usize| {
        let [face, towards] = Orbit::faces(place);
        Orbit::place(towards, face).filter(|&other| place < other).map(|k| [link(place), link(k)])
    };
    (0..24).filter_map(edge).collect()
}

/// The two colours of the edge piece at a place, as one number.
pub(super) fn label(held: &HeldCube, place: usize) -> u8 {
    held.piece(held.origin(place)).fold(0, |label, origin| 6 * label + held.colour_of(origin) as u8)
}

/// Where each sticker of a model comes from, with room for [`SPARE`].
fn sources(size: Size, moves: &[Move]) -> [u8; 256] {
    let mut homes = std::array::from_fn(|k| k as u8);
    turn_labels(size, &mut homes[..size.stickers()], moves.iter().copied());
    homes
}

/// The same edges before some moves, in one order however they were listed.
fn before(edges: &NewEdges, sources: &[u8; 256]) -> NewEdges {
    let mut edges = edges.map(|edge| {
        let [a, b] = edge.map(|link| link.map(|sticker| sources[usize::from(sticker)]));
        [a.min(b), a.max(b)]
    });
    edges.sort_unstable();
    edges
}

/// An algorithm for edges, on one model.
pub(super) struct EdgeForm {
    moves: Vec<Move>,
    edges: NewEdges,
}

impl EdgeForm {
    pub fn parse(text: &str, size: Size) -> Result<Self> {
        let moves = Vec::from_iter(Alg::parse_short(text, size)?.moves());
        let sources = sources(size, &moves);
        let stays = |place: usize| usize::from(sources[place]) / size.area() == place / size.area();
        if !Face::ALL.into_iter().flat_map(|face| centres::places(size, face)).all(stays) {
            refuse!(Usage, "{text} breaks the centres of a {size}");
        }
        let old = links(size, 1);
        let old = old.iter().map(|edge| edge.map(|link| link.map(|sticker| sticker as u8)));
        let (mut edges, mut count) = ([[[SPARE; 2]; 2]; MOST_EDGES], 0);
        for edge in old.clone() {
            let [a, b] = edge.map(|link| link.map(|sticker| sources[usize::from(sticker)]));
            if old.clone().all(|whole| whole != [a, b] && whole != [b, a]) {
                if count == MOST_EDGES {
                    refuse!(Usage, "{text} takes apart more than {MOST_EDGES} edges of a {size}");
                }
                (edges[count], count) = ([a, b], count + 1);
            }
        }
        Ok(Self { moves, edges })
    }
}

/// A way to make some edges anew: an algorithm, after the fewest turns of faces that set it up.
pub(super) struct Pairing {
    edges: NewEdges,
    length: usize,
    form: usize,
    view: u8,
    /// As seen before the turns of `y`.
    setup: Vec<Move>,
}

impl Pairing {
    /// The shortest pairing for each choice of edges.
    pub fn all(forms: &[EdgeForm], size: Size) -> Vec<Self> {
        let turns = Face::ALL.map(|face| [1, 3, 2].map(|k| Move::from_face(size, face, 0, 0, k)));
        let turns = turns.as_flattened();
        let effects = Vec::from_iter(turns.iter().map(|&turn| sources(size, &[turn])));
        let mut all: Vec<Self> = Vec::new();
        for (form, own) in forms.iter().enumerate() {
            let (first, mut seen) = (all.len(), FxHashSet::default());
            for view in 0..4 {
                let edges = before(&own.edges, &sources(size, y_move(size, view).as_slice()));
                if seen.insert(edges) {
                    all.push(Self { edges, length: own.moves.len(), form, view, setup: vec![] });
                }
            }
            flood((first..all.len()).collect(), &[1; 18], |&next, turn, _| {
                let Self { ref edges, length, view, ref setup, .. } = all[next];
                let edges = Some(before(edges, &effects[turn])).filter(|&new| seen.insert(new))?;
                let setup = [&[turns[turn]], &setup[..]].concat();
                all.push(Self { edges, length: length + 1, form, view, setup });
                Some(all.len() - 1)
            });
        }
        all.order_by(|pairing| (pairing.edges, pairing.length, pairing.form));
        all.dedup_by_key(|pairing| pairing.edges);
        all
    }
}

/// The wings at one depth of a cube.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    pub size: Size,
    pub depth: usize,
}

impl Ring {
    pub fn model(self) -> Size {
        model(if 2 * self.depth + 2 == self.size.get() { 4 } else { 5 })
    }

    /// The model's labels.
    pub fn labels(self, held: &HeldCube) -> Vec<u8> {
        let mut labels = vec![0; self.model().stickers()];
        for (small, big) in links(self.model(), 1).iter().zip(links(self.size, self.depth)) {
            for (&small, &big) in small.as_flattened().iter().zip(big.as_flattened()) {
                labels[small] = label(held, big);
            }
        }
        labels
    }

    /// A step of the model, on the cube.
    pub fn stretched(self, step: Step) -> Step {
        let (n, inner) = (self.size.get(), self.depth + 1);
        let mut cuts = vec![0, 1, inner, n - inner, n - 1, n];
        cuts.dedup();
        let all = |moves: &[Move]| moves.iter().filter_map(|&own| stretched(own, &cuts)).collect();
        Step { setup: all(&step.setup), algorithm: all(&step.algorithm), ..step }
    }
}

pub(super) struct EdgeTask<'a> {
    size: Size,
    links: Vec<[[usize; 2]; 2]>,
    /// Each with its technique and its algorithm.
    pairings: Vec<(&'a Pairing, usize, &'a [Move])>,
}

impl<'a> EdgeTask<'a> {
    pub fn new(size: Size) -> Self {
        Self { size, links: links(size, 1), pairings: Vec::new() }
    }

    pub fn add(&mut self, technique: usize, forms: &'a [EdgeForm], pairings: &'a [Pairing]) {
        self.pairings
            .extend(pairings.iter().map(|own| (own, technique, &forms[own.form].moves[..])));
    }
}

// What is left to do counts 1 for each wing that is not joined, and 1 for each edge with such a
// wing. So a step also gains if it gathers the last two wings in one edge.
impl Task for EdgeTask<'_> {
    fn size(&self) -> Size {
        self.size
    }

    fn worth(&self) -> i32 {
        2
    }

    fn offers(&self, cube: &[u8], visit: &mut dyn FnMut(Offer)) {
        // Twice each wing's share of what is left.
        let mut left = [0; 256];
        for edge in &self.links {
            let apart = edge.map(|[wing, next]| usize::from(cube[wing] != cube[next]));
            for (link, own) in edge.iter().zip(apart) {
                left[link[0]] = 2 * own + (apart[0] | apart[1]);
            }
        }
        'pairings: for (number, &(own, ..)) in self.pairings.iter().enumerate() {
            let (mut now, mut then) = (0, 0);
            for edge in own.edges.iter().take_while(|edge| edge[0][0] != SPARE) {
                let [a, b] = edge.map(|link| link.map(usize::from));
                // A finished edge is never taken apart.
                if left[a[0]] == 0 || left[b[0]] == 0 {
                    continue 'pairings;
                }
                let apart = [a, b].map(|[wing, next]| usize::from(cube[wing] != cube[next]));
                now += left[a[0]] + left[b[0]];
                then += apart[0] + apart[1] + (apart[0] | apart[1]);
            }
            if now / 2 > then {
                let gain = now / 2 - then;
                visit(Offer { number, length: own.length, rotates: own.view > 0, gain });
            }
        }
    }

    fn step(&self, number: usize) -> Step {
        let (&Pairing { view, ref setup, .. }, technique, algorithm) = self.pairings[number];
        let setup = setup.iter().map(|&turn| after_y(self.size, turn, view)).collect();
        Step { technique, view, source: None, setup, algorithm: algorithm.into() }
    }
}
