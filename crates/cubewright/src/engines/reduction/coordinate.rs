//! Features side by side in one 64-bit word, which a phase's moves change by table.

use rustc_hash::FxHashSet;

use super::features::{Feature, FeatureReader, ModelCube, OrbitIndices, orbit_indices};
use super::layout::OrbitLayout;
use super::ranks::Ranking;
use super::specs::{PhaseMoves, PhaseTurn};
use crate::cube::Metric;
use crate::platform::simd::Lanes;
use crate::search::flood;

/// Children are made this many at a time, so a list of them needs this much spare room.
pub(super) const BLOCK: usize = 8;

/// A cube as a phase sees it: a word for each term of the heuristic, and then zeros.
pub(super) type TermWords = [u64; 4];

/// Adds one more word, or its index, to a hash.
#[inline(always)]
pub(super) fn mixed(key: u64, word: u64) -> u64 {
    /// 2⁶⁴ divided by the golden ratio.
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    (key.rotate_left(29) ^ word).wrapping_mul(MULTIPLIER)
}

/// Some features, each with the bit at which it starts.
pub(super) struct FeaturePacking(Vec<(FeatureReader, usize)>);

impl FeaturePacking {
    pub fn new(features: &[Feature]) -> Self {
        let mut end = 0;
        let field = |&feature| {
            let (reader, shift) = (FeatureReader::new(feature), end);
            end += 4 * reader.nibbles();
            assert!(end <= 64, "the parts of a term fit one word");
            (reader, shift)
        };
        Self(features.iter().map(field).collect())
    }

    /// The word of each of the cube's variants.
    pub fn read(&self, cube: ModelCube, words: &mut [u64]) {
        words.fill(0);
        for (reader, shift) in &self.0 {
            reader.add_variants(cube, *shift, words);
        }
    }

    /// The word of a solved cube, in its own variant.
    pub fn solved(&self, model: &PhaseModel, cube: &[Lanes]) -> u64 {
        let mut word = [0];
        self.read(ModelCube { cube, orbit_indices: &model.orbit_indices }, &mut word);
        word[0]
    }
}

/// The move table of a word: the word after a move is the exclusive or of an entry for each nibble.
pub(super) struct WordMoves {
    pub moves: usize,
    /// A mask of the moves that count 2.
    pub doubles: u64,
    nibbles: usize,
    /// By block of moves, nibble and value: what that adds to the word after each move.
    rows: Vec<[[u64; BLOCK]; 16]>,
}

impl WordMoves {
    pub fn new(packing: &FeaturePacking, model: &PhaseModel, turns: &[PhaseTurn]) -> Self {
        let nibbles = packing.0.iter().map(|(reader, _)| reader.nibbles()).sum();
        let mut rows = vec![[[0; BLOCK]; 16]; turns.len().div_ceil(BLOCK) * nibbles];
        for (index, &turn) in turns.iter().enumerate() {
            let cube = Vec::from_iter(model.layout.effect(turn));
            let after = ModelCube { cube: &cube, orbit_indices: &model.orbit_indices };
            for (reader, shift) in &packing.0 {
                let rows = &mut rows[index / BLOCK * nibbles + shift / 4..];
                for (row, images) in rows.iter_mut().zip(reader.images(after)) {
                    for (entries, image) in row.iter_mut().zip(images) {
                        entries[index % BLOCK] = image << shift;
                    }
                }
            }
        }
        let is_double = |own: &PhaseTurn| model.metric.amount_cost(own.turn.quarters()) == 2;
        let doubles =
            turns.iter().rev().fold(0, |mask, turn| mask << 1 | u64::from(is_double(turn)));
        Self { moves: turns.len(), doubles, nibbles, rows }
    }

    /// What its moves can count, and a mask of the moves that count each.
    pub fn by_cost(&self) -> (&'static [u16], [u64; 2]) {
        (if self.doubles == 0 { &[1] } else { &[1, 2] }, [!self.doubles, self.doubles])
    }

    pub fn bits(&self) -> usize {
        4 * self.nibbles
    }

    /// Writes the children of each word in turn, and up to [`BLOCK`] words more.
    #[inline(always)]
    pub fn children(&self, words: impl Iterator<Item = u64>, children: &mut [u64]) {
        for (parent, word) in words.enumerate() {
            let blocks = children[parent * self.moves..].as_chunks_mut().0;
            for (rows, block) in self.rows.chunks_exact(self.nibbles).zip(blocks) {
                let (mut sum, mut rest) = ([0; BLOCK], word);
                for row in rows {
                    let images = &row[rest as usize % 16];
                    for k in 0..BLOCK {
                        sum[k] ^= images[k];
                    }
                    rest >>= 4;
                }
                *block = sum;
            }
        }
    }

    #[inline(always)]
    pub fn child(&self, mut word: u64, turn: usize) -> u64 {
        let mut sum = 0;
        for row in &self.rows[turn / BLOCK * self.nibbles..][..self.nibbles] {
            sum ^= row[word as usize % 16][turn % BLOCK];
            word >>= 4;
        }
        sum
    }
}

/// Some words after a move, each by its own table.
#[inline(always)]
pub(super) fn words_after<'a>(
    tables: impl Iterator<Item = &'a WordMoves>,
    words: &TermWords,
    turn: usize,
) -> TermWords {
    let mut after = TermWords::default();
    for ((after, table), &word) in after.iter_mut().zip(tables).zip(words) {
        *after = table.child(word, turn);
    }
    after
}

/// All the states that the moves reach from these, nearest first.
pub(super) fn closure(tables: &[WordMoves], states: Vec<TermWords>) -> Vec<TermWords> {
    let (mut seen, mut all) = (FxHashSet::default(), Vec::new());
    let mut add =
        |state: TermWords| seen.insert(state).then_some(state).inspect(|&new| all.push(new));
    let starts = states.into_iter().filter_map(&mut add).collect();
    let costs = vec![1; tables[0].moves];
    flood(starts, &costs, |state, turn, _| add(words_after(tables.iter(), state, turn)));
    all
}

/// A small cube on which a phase is described.
pub(super) struct PhaseModel {
    pub layout: OrbitLayout,
    pub metric: Metric,
    orbit_indices: OrbitIndices,
}

impl PhaseModel {
    pub fn new(layout: OrbitLayout, metric: Metric) -> Self {
        Self { orbit_indices: orbit_indices(&layout, &[0, 1, 2, 3]), metric, layout }
    }

    pub fn moves(&self, turns: PhaseMoves) -> Vec<PhaseTurn> {
        turns.moves(self.layout.size, self.metric)
    }
}

/// The coordinate of a word: the ranks of its features, as the digits of one number.
pub(super) struct WordCoordinate {
    pub packing: FeaturePacking,
    pub move_table: WordMoves,
    ranks: Vec<(Ranking, usize)>,
    /// Whether symmetric words share a coordinate.
    is_reduced: bool,
}

impl WordCoordinate {
    /// `range` gives all the values that a feature can have.
    pub fn new(
        packing: FeaturePacking,
        move_table: WordMoves,
        range: impl Fn(Feature) -> Vec<u64>,
    ) -> Self {
        let rank = |reader: &FeatureReader| match reader.feature {
            Feature::Colours(..) => Ranking::mask(reader.places.len() as u32, 8),
            Feature::Sides(..) => Ranking::byte(range(reader.feature)),
            Feature::Order(..) => Ranking::orders(&range(reader.feature)),
            Feature::WingFlips(_) => Ranking::mask(24, 12),
            Feature::MidgeFlips(_) => Ranking::Bits(11),
            Feature::WingParity(_) | Feature::CornerParity(_) => Ranking::Bits(1),
            Feature::Pairs(_, _, 12) => Ranking::Twelve,
            Feature::Pairs(..) => Ranking::Eight,
            Feature::Four(..) => Ranking::Four,
        };
        let ranks: Vec<_> =
            packing.0.iter().map(|(reader, shift)| (rank(reader), *shift)).collect();
        let is_reduced = ranks.iter().any(|(rank, _)| matches!(rank, Ranking::Twelve));
        Self { packing, move_table, ranks, is_reduced }
    }

    pub fn count(&self) -> usize {
        self.ranks.iter().map(|(rank, _)| rank.count()).product()
    }

    /// Finds the coordinates of some words, and shows each to `found` as soon as it is known.
    #[inline(always)]
    pub fn index(&self, words: &[u64], indices: &mut [u32], found: impl Fn(u32)) {
        indices.fill(0);
        let ((last, shift), earlier) = self.ranks.split_last().expect("a word has a feature");
        for (rank, shift) in earlier {
            rank.extend(words, *shift, indices, |_| ());
        }
        last.extend(words, *shift, indices, found);
    }

    /// The children of some words, each with its coordinate.
    #[inline(always)]
    pub fn children(&self, words: impl ExactSizeIterator<Item = u64>) -> (Vec<u64>, Vec<u32>) {
        let count = words.len() * self.move_table.moves;
        let (mut children, mut indices) = (vec![0; count + BLOCK], vec![0; count]);
        self.move_table.children(words, &mut children);
        self.index(&children, &mut indices, |_| ());
        (children, indices)
    }

    pub fn index_of(&self, word: u64) -> u32 {
        let mut index = [0];
        self.index(&[word], &mut index, |_| ());
        index[0]
    }

    /// What stands for a word in the perimeter's hash. Words with one coordinate are equally far
    /// from the goal, so that will do, unless it is reduced by a symmetry that other terms lack.
    #[inline(always)]
    pub fn key(&self, word: u64, index: u32) -> u64 {
        if self.is_reduced { word } else { index.into() }
    }
}
