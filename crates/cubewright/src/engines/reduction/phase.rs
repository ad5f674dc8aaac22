//! A phase with its tables loaded: what scores a cube, and its children.

use std::array::from_fn;
use std::sync::Arc;

use super::coordinate::{
    BLOCK, FeaturePacking, PhaseModel, TermWords, WordCoordinate, WordMoves, closure, mixed,
};
use super::distances::{self, UNIT, prefetch_all};
use super::features::{Feature, ModelCube};
use super::layout::OrbitLayout;
use super::perimeter::{self, PerimeterBucket};
use super::separation::Separation;
use super::specs::{PerimeterSpec, PhaseMoves, PhaseSpec, PhaseTurn, TermSpec};
use crate::cube::{Metric, Size, Symmetry, Turned};
use crate::engines::Resources;
use crate::error::Result;
use crate::platform::Table;
use crate::platform::simd::{CAN_PREFETCH, fetch, prefetch, prefetch_far, with_kernel};
use crate::zones::generators;

/// A score under this is the number of moves to the goal. Any other is an estimate, on no scale.
pub(super) const NEAR: u16 = 16;
/// No score is higher.
pub(super) const WORST: u16 = 4094;

/// The table of a term that counts mismatches.
const COUNTS: [u8; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/// One word of a phase's view of the cube, and what it adds to the score.
pub(super) struct HeuristicTerm {
    pub coordinate: WordCoordinate,
    /// Soft distances. Without them, the word is two masks, and their mismatches are counted.
    table: Option<Table<u8>>,
    /// The score of each distance or count.
    prices: [u16; 256],
}

pub(super) struct Phase {
    pub turns: Vec<PhaseTurn>,
    pub terms: Vec<HeuristicTerm>,
    perimeter: Option<Table<PerimeterBucket>>,
    /// A node with a higher score is not looked for in the perimeter.
    promising: u16,
    pub variants: usize,
    pub separation: Option<Separation>,
    /// For each move, and last for none, a mask of the moves that may follow it. Moves that commute
    /// come in either order, since a beam may have kept the parent for only one.
    pub successors: Vec<u64>,
    /// For each move, a mask of those about the same axis.
    pub same_axis: Vec<u64>,
}

/// Room for a batch of words while they are scored.
#[derive(Default)]
pub(super) struct ScoreBuffers {
    /// All the nodes' first words, then all their second words, and so on.
    words: Vec<u64>,
    indices: Vec<u32>,
    /// The nodes that may be in the perimeter, each with its key.
    near: Vec<(usize, u64)>,
}

impl ScoreBuffers {
    /// The words of one of the `count` variants that were last scored.
    pub fn words_of(&self, variant: usize, count: usize) -> TermWords {
        from_fn(|term| self.words.get(term * count + variant).copied().unwrap_or(0))
    }
}

impl Phase {
    /// The metric is one of outer blocks or of single layers, and those are what its moves turn.
    pub fn load(resources: &Resources, spec: &PhaseSpec, metric: Metric) -> Result<Arc<Self>> {
        let size = Size::new(spec.size)?;
        let slices = if metric.turned() == Turned::Layer { "slices-" } else { "" };
        let quarters = if metric.counts_quarters() { "quarters-" } else { "" };
        let name = format!("{size}-{slices}{quarters}{}", spec.name);
        resources.cache.shared(name.clone(), &resources.work, || {
            let model = PhaseModel::new(OrbitLayout::new(size), metric);
            let turns = model.moves(spec.turns);
            assert!(turns.len() <= 64 && spec.terms.len() <= TermWords::default().len());
            let terms = spec.terms.iter().enumerate().map(|(number, term)| {
                let name = format!("{name}-{}.v{}", number + 1, spec.version);
                HeuristicTerm::load(resources, &name, spec, &model, term)
            });
            let generators = generators(&Vec::from_iter(turns.iter().map(|own| own.turn)), |_| 1);
            let masks = |count, has: &dyn Fn(usize, usize) -> bool| {
                let mask = |a| (0..turns.len()).map(|b| u64::from(has(a, b)) << b).sum();
                (0..count).map(mask).collect()
            };
            let may_meet = |a, b| generators.may_follow(a, b) || generators.may_follow(b, a);
            let features = spec.terms.iter().flat_map(|term| &term.features);
            let terms: Vec<HeuristicTerm> = terms.collect::<Result<_>>()?;
            let perimeter = spec.perimeter.map(|PerimeterSpec { mebibytes, .. }| {
                resources.cache.table(
                    &format!("{name}-endings.v{}", spec.version),
                    &resources.work,
                    |meter| {
                        let coordinates: Vec<_> =
                            terms.iter().map(|term| &term.coordinate).collect();
                        let goals = goals(spec, &model, &spec.terms);
                        let buckets = (mebibytes << 20) / size_of::<PerimeterBucket>();
                        with_kernel!(k => perimeter::build(k, &coordinates, &goals, buckets, meter))
                    },
                )
            });
            let reach = spec.perimeter.map_or(0.0, |perimeter| perimeter.reach) * f64::from(UNIT);
            Ok(Self {
                perimeter: perimeter.transpose()?,
                promising: NEAR + terms.iter().map(|term| term.prices[reach as usize]).sum::<u16>(),
                terms,
                separation: spec.separated.map(|column| Separation::new(&model, &turns, column)),
                variants: features.map(|feature| feature.variants()).fold(1, usize::max),
                successors: masks(turns.len() + 1, &may_meet),
                same_axis: masks(turns.len(), &|a, b| generators.commute(a, b)),
                turns,
            })
        })
    }

    /// A mask of the moves that count 2.
    #[inline(always)]
    pub fn doubles(&self) -> u64 {
        self.terms[0].coordinate.move_table.doubles
    }

    pub fn cost(&self, turn: usize) -> usize {
        1 + (self.doubles() >> turn & 1) as usize
    }

    pub fn has_perimeter(&self) -> bool {
        self.perimeter.is_some()
    }

    /// Scores every child of some nodes.
    #[inline(always)]
    pub fn score_children<'a>(
        &self,
        nodes: impl Iterator<Item = &'a TermWords> + Clone,
        buffers: &mut ScoreBuffers,
        scores: &mut [u16],
    ) {
        buffers.words.resize(scores.len() * self.terms.len() + BLOCK, 0);
        for (k, term) in self.terms.iter().enumerate() {
            let children = &mut buffers.words[k * scores.len()..];
            term.coordinate.move_table.children(nodes.clone().map(|node| node[k]), children);
        }
        self.score(buffers, scores);
    }

    /// Scores every variant of a cube.
    #[inline(always)]
    pub fn score_variants(&self, cube: ModelCube, buffers: &mut ScoreBuffers, scores: &mut [u16]) {
        buffers.words.resize(self.variants * self.terms.len(), 0);
        for (term, words) in self.terms.iter().zip(buffers.words.chunks_mut(self.variants)) {
            term.coordinate.packing.read(cube, words);
        }
        self.score(buffers, scores);
    }

    /// Scores the nodes whose words are in the buffers.
    #[inline(always)]
    fn score(&self, buffers: &mut ScoreBuffers, scores: &mut [u16]) {
        let (count, ScoreBuffers { words, indices, .. }) = (scores.len(), &mut *buffers);
        indices.resize(count * self.terms.len(), 0);
        for (k, term) in self.terms.iter().enumerate() {
            term.look_up(&words[k * count..][..count], &mut indices[k * count..][..count]);
        }
        scores.fill(NEAR);
        for (k, term) in self.terms.iter().enumerate() {
            let table = term.table.as_deref().unwrap_or(&COUNTS);
            for (score, &index) in scores.iter_mut().zip(&indices[k * count..]) {
                *score += term.prices[usize::from(table[index as usize])];
            }
        }
        for score in scores.iter_mut() {
            *score = if *score == NEAR { 0 } else { WORST.min(*score) };
        }
        self.recognise(buffers, scores);
    }

    /// Gives the nodes that are in the perimeter their distances for scores.
    #[inline(always)]
    fn recognise(&self, buffers: &mut ScoreBuffers, scores: &mut [u16]) {
        let (count, ScoreBuffers { words, indices, near }) = (scores.len(), buffers);
        let Some(buckets) = self.perimeter.as_deref() else { return };
        // About half are promising, so they are listed without a branch.
        near.resize(near.len().max(count), (0, 0));
        let mut listed = 0;
        for (node, &score) in scores.iter().enumerate() {
            near[listed] = (node, 0);
            listed += usize::from(score.wrapping_sub(1) < self.promising);
        }
        let near = &mut near[..listed];
        for (k, term) in self.terms.iter().enumerate() {
            let (words, indices) = (&words[k * count..][..count], &indices[k * count..][..count]);
            let is_last = k + 1 == self.terms.len();
            for (node, key) in near.iter_mut() {
                *key = mixed(*key, term.coordinate.key(words[*node], indices[*node]));
                if is_last {
                    prefetch_far(buckets, perimeter::place(buckets, *key).0);
                }
            }
        }
        for &(_, key) in near.iter().filter(|_| !CAN_PREFETCH) {
            fetch(buckets, perimeter::place(buckets, key).0);
        }
        for &(node, key) in near.iter() {
            if let Some(distance) = perimeter::distance(buckets, perimeter::place(buckets, key)) {
                scores[node] = distance.max(1) as u16;
            }
        }
    }
}

/// The words of some terms in the goal, which is every state that the later phases can solve.
fn goals(spec: &PhaseSpec, model: &PhaseModel, terms: &[TermSpec]) -> Vec<TermWords> {
    let packings: Vec<FeaturePacking> =
        terms.iter().map(|term| FeaturePacking::new(&term.features)).collect();
    let solved = |(holding, twists): (Symmetry, usize)| {
        let cube = model.layout.solved(holding, from_fn(|face| twists >> (2 * face) & 3));
        from_fn(|k| packings.get(k).map_or(0, |packing| packing.solved(model, &cube)))
    };
    // The 3×3×3 can undo any twists of centres that are in order.
    let sees_twists =
        terms.iter().flat_map(|term| &term.features).any(|own| matches!(own, Feature::Order(..)));
    let twists = 0..if sees_twists { 1 << 12 } else { 1 };
    let ways =
        spec.holdings.iter().flat_map(|&holding| twists.clone().map(move |own| (holding, own)));
    let is_loose = terms.iter().any(|term| term.is_loose);
    let later = spec.later.iter().chain(is_loose.then_some(&PhaseMoves::LOOSE));
    later.rev().fold(ways.map(solved).collect(), |states, &turns| {
        let tables = packings.iter().map(|p| WordMoves::new(p, model, &model.moves(turns)));
        closure(&tables.collect::<Vec<_>>(), states)
    })
}

impl HeuristicTerm {
    fn load(
        resources: &Resources,
        name: &str,
        spec: &PhaseSpec,
        model: &PhaseModel,
        term: &TermSpec,
    ) -> Result<Self> {
        let move_table = |features: &[Feature]| {
            WordMoves::new(&FeaturePacking::new(features), model, &model.moves(spec.turns))
        };
        let range = |feature: Feature| {
            let goals = goals(spec, model, &[TermSpec { features: vec![feature], ..*term }]);
            closure(&[move_table(&[feature])], goals).iter().map(|words| words[0]).collect()
        };
        let coordinate = WordCoordinate::new(
            FeaturePacking::new(&term.features),
            move_table(&term.features),
            range,
        );
        let table = term.depths.map(|depths| {
            let depth = depths[usize::from(model.metric.counts_quarters())];
            resources.cache.table(name, &resources.work, |meter| {
                let goals = goals(spec, model, std::slice::from_ref(term));
                with_kernel!(kernel => distances::build(kernel, &coordinate, &goals, depth, meter))
            })
        });
        let price = |reading: usize| {
            let moves = reading as f64 / if table.is_some() { f64::from(UNIT) } else { 1.0 };
            // At any power, a term of weight 1 scores 64 at four moves.
            (term.weight * 64.0 * (moves / 4.0).powf(term.power)).ceil() as u16
        };
        Ok(Self { prices: from_fn(price), coordinate, table: table.transpose()? })
    }

    /// Finds each word's index and starts to load its entry, or else counts its mismatches.
    #[inline(always)]
    fn look_up(&self, words: &[u64], indices: &mut [u32]) {
        if let Some(table) = self.table.as_deref() {
            self.coordinate.index(words, indices, |index| prefetch(table, index as usize));
            if !CAN_PREFETCH {
                prefetch_all(table, indices);
            }
        } else {
            let width = self.coordinate.move_table.bits() / 2;
            for (count, word) in indices.iter_mut().zip(words) {
                *count = (word >> width & !word).count_ones();
            }
        }
    }
}
