//! The pruning table of phase 2, which solves within ⟨U, D, R2, L2, F2, B2⟩.
//!
//! A hash table holds the exact distance of every state near solved, reduced by symmetry. So most
//! ends of phase 1 are rejected by one look at the corners and at most one read of memory.

use bytemuck::{Pod, Zeroable};

use super::rules::TwoPhaseRules;
use crate::engines::cubies::{self, CORNER_LANE, in_kernel};
use crate::error::Result;
use crate::platform::Buffer;
use crate::platform::simd::{self, Kernel, Lanes, members, with_kernel};
use crate::search::breadth_first;
use crate::work::Meter;

/// The orders of the eight corners, or of the eight edges of U and D.
const ORDERS: usize = 40320;
const SLICE_ORDERS: usize = 24;
/// Four pieces of three bits each.
const QUADS: usize = 1 << 12;
/// Multiplying by an odd number permutes the keys, and this one spreads them over the buckets.
const SCRAMBLER: u32 = 0x4f1b_bcdd;
/// The greatest nearness, which is also the mask of a slot's nearness.
const NEAREST: u16 = 15;
const BUCKET_BITS: u32 = 19;
/// A key has 31 bits: those that choose its bucket, and these, which the bucket stores.
const TAG_BITS: u32 = 31 - BUCKET_BITS;

/// Eight slots, filled in order of distance: `tag << 4 | nearness`, or 0.
///
/// Nearness is `depth + 1 − distance`, at most [`NEAREST`]. The few states that find their bucket
/// full are left out, and a miss there gives the distance of its last slot, so bounds stay true.
type HashBucket = [u16; 8];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PhaseTwoTable {
    buckets: [HashBucket; 1 << BUCKET_BITS],
    /// For the first four of eight pieces, at three bits each: their part of the order's rank.
    heads: [u16; QUADS],
    /// The same for the last four.
    tails: [u8; QUADS],
    /// The [`cubies::symmetry_classes`] of the corners' orders.
    classes: [u16; 1 << 16],
    /// For each order of the corners, its own distance.
    corner_distances: [u8; 1 << 16],
    /// For each class of corners and each order of the E slice, the distance of the two together.
    pair_distances: [[u8; SLICE_ORDERS]; 1 << 12],
    /// The table holds every state up to this distance.
    depth: u16,
}

impl PhaseTwoTable {
    pub fn depth(&self) -> usize {
        self.depth.into()
    }

    /// The rank of the order of the eight pieces from byte `first` on.
    #[inline(always)]
    fn order(&self, cube: &Lanes, first: usize) -> usize {
        let bytes = bytemuck::cast_ref::<_, [u64; 4]>(cube)[first / 8].to_le();
        // Each byte has a piece in 3 bits. Pack two into 6 bits, then four into 12, in each half.
        let pairs = (bytes | bytes >> 5) & 0x003f_003f_003f_003f;
        let fours = pairs | pairs >> 10;
        let head = self.heads[fours as usize % QUADS];
        usize::from(head + u16::from(self.tails[(fours >> 32) as usize % QUADS]))
    }

    /// The rank of the corners' order.
    #[inline(always)]
    pub fn corners(&self, cube: &Lanes) -> usize {
        self.order(cube, CORNER_LANE)
    }

    /// The rank of the order of the E slice.
    #[inline(always)]
    fn slice(&self, cube: &Lanes) -> usize {
        // Bytes 8 to 11, with the edges numbered from 0, are packed as in `order`.
        let bytes = bytemuck::cast_ref::<_, [u32; 8]>(cube)[2].to_le() & 0x0303_0303;
        let pairs = (bytes | bytes >> 5) & 0x003f_003f;
        self.tails[(pairs | pairs >> 10) as usize % QUADS].into()
    }

    /// A lower bound for the distance, from the corners alone.
    #[inline(always)]
    pub fn corner_distance(&self, corners: usize) -> usize {
        self.corner_distances[corners % (1 << 16)].into()
    }

    /// The scrambled key of a cube whose corners are the least of `class`.
    #[inline(always)]
    fn key_in_class(&self, class: u16, cube: &Lanes) -> u32 {
        // Two edges of the E slice and the parity of everything else fix the other two.
        let slice = u32::from(cube.0[8] & 3) << 2 | u32::from(cube.0[9] & 3);
        let key = (u32::from(class) * ORDERS as u32 + self.order(cube, 0) as u32) << 4 | slice;
        key.wrapping_mul(SCRAMBLER) % (1 << 31)
    }

    /// The cube's key, and whether its corners and E slice are within `budget`. If they are, its
    /// bucket starts to load.
    #[inline(always)]
    pub fn key(
        &self,
        kernel: impl Kernel,
        rules: &TwoPhaseRules,
        cube: Lanes,
        corners: usize,
        budget: usize,
    ) -> (u32, bool) {
        let class = self.classes[corners % (1 << 16)];
        let least = rules.viewpoints[usize::from(class & 15)].places(kernel, cube);
        let key = self.key_in_class(class >> 4, &least);
        let is_near =
            usize::from(self.pair_distances[usize::from(class >> 4)][self.slice(&least)]) <= budget;
        simd::prefetch(&self.buckets, (key >> TAG_BITS) as usize * usize::from(is_near));
        (key, is_near)
    }

    /// Loads a key's bucket, where [`Self::key`] could not start to.
    #[inline(always)]
    pub fn await_bucket(&self, key: u32) {
        if !simd::CAN_PREFETCH {
            simd::fetch(&self.buckets, (key >> TAG_BITS) as usize);
        }
    }

    /// A lower bound for the distance, nearly always exact up to the table's depth.
    #[inline(always)]
    pub fn distance(&self, key: u32) -> usize {
        let bucket = &self.buckets[(key >> TAG_BITS) as usize % (1 << BUCKET_BITS)];
        let tag = (key as u16) << 4;
        // A slot with this tag gives its nearness less 1. Any other gives `NEAREST` or more.
        let nearest =
            bucket.iter().fold(u16::MAX, |least, slot| least.min((slot ^ tag).wrapping_sub(1)));
        match if nearest < NEAREST { nearest + 1 } else { bucket[7] & NEAREST } {
            NEAREST => 0,
            nearness => usize::from(self.depth + 1 - nearness),
        }
    }

    pub fn build(rules: &TwoPhaseRules, depth: usize, meter: &Meter) -> Result<Buffer<Self>> {
        let mut buffer = Buffer::<Self>::zeroed(1)?;
        let this = &mut buffer[0];
        this.depth = depth as u16;
        this.fill_ranks();
        with_kernel!(kernel => {
            let stabilisers = this.fill_corners(kernel, rules);
            this.fill_buckets(kernel, rules, &stabilisers, meter)
        })?;
        Ok(buffer)
    }

    /// The rank of an order counts, for each piece, the smaller ones that follow it.
    fn fill_ranks(&mut self) {
        for packed in 0..QUADS {
            let pieces: [usize; 4] = std::array::from_fn(|k| packed >> (3 * k) & 7);
            let smaller =
                |k: usize, among: &[usize]| among.iter().filter(|&&p| p < pieces[k]).count();
            let digit = |k: usize| pieces[k].saturating_sub(smaller(k, &pieces[..k]));
            let head = (0..4).fold(0, |rank, k| rank * (8 - k) + digit(k));
            self.heads[packed] = (SLICE_ORDERS * head) as u16;
            self.tails[packed] =
                (0..4).fold(0, |rank, k| rank * (4 - k) + smaller(k, &pieces[k..])) as u8;
        }
    }

    /// Returns, for each class of corners, the symmetries that leave its least order alone.
    fn fill_corners(&mut self, kernel: impl Kernel, rules: &TwoPhaseRules) -> Vec<u32> {
        let moves = &rules.effects_two[..rules.two.generators.len()];
        let examples = cubies::examples(moves, ORDERS, &|cube| self.corners(&cube));
        let corner_moves = cubies::transitions(moves, ORDERS, &|cube| self.corners(&cube));
        let slice_moves = cubies::transitions(moves, SLICE_ORDERS, &|cube| self.slice(&cube));
        let distances = cubies::pair_distances(&corner_moves, &slice_moves, &rules.two.costs);
        let mut images = vec![[0; cubies::SYMMETRIES]; ORDERS];
        for (images, &cube) in images.iter_mut().zip(&examples) {
            in_kernel!(kernel, {
                for (image, view) in images.iter_mut().zip(&rules.viewpoints) {
                    *image = self.corners(&view.places(kernel, cube));
                }
            });
        }
        let classes = cubies::symmetry_classes(images.iter().copied());
        let mut stabilisers = Vec::new();
        for (order, row) in distances.chunks(SLICE_ORDERS).enumerate() {
            self.classes[order] = classes[order] as u16;
            self.corner_distances[order] = row.iter().copied().min().unwrap_or(0);
            if classes[order] & 15 == 0 {
                self.pair_distances[stabilisers.len()].copy_from_slice(row);
                let keeps = images[order].iter().rev().map(|&image| u32::from(image == order));
                stabilisers.push(keeps.fold(0, |mask, bit| mask << 1 | bit));
            }
        }
        stabilisers
    }

    /// A breadth-first search from solved, which keeps one cube of each symmetry class.
    fn fill_buckets(
        &mut self,
        kernel: impl Kernel,
        rules: &TwoPhaseRules,
        stabilisers: &[u32],
        meter: &Meter,
    ) -> Result<()> {
        let depth = self.depth();
        let nearness = |distance: usize| (depth + 1 - distance).min(NEAREST.into()) as u16;
        self.insert(self.key_in_class(0, &Lanes::IDENTITY), nearness(0));
        let (mut batch, mut reported) = (Vec::new(), 0);
        breadth_first(vec![Lanes::IDENTITY], &rules.two.costs, |parents, moves, distance, found| {
            if distance > depth {
                return Ok(());
            }
            let nearness = nearness(distance);
            for &effect in &rules.effects_two[moves] {
                // The buckets of a batch load while its keys are worked out.
                for parents in parents.chunks(64) {
                    in_kernel!(kernel, {
                        for &parent in parents {
                            let child = kernel.shuffle(parent, effect);
                            let (key, _) =
                                self.key(kernel, rules, child, self.corners(&child), depth);
                            batch.push((child, key));
                        }
                        for &(_, key) in &batch {
                            self.await_bucket(key);
                        }
                        for (child, key) in batch.drain(..) {
                            if self.insert(key, nearness) {
                                self.insert_images(kernel, rules, stabilisers, child, nearness);
                                found.extend((distance < depth).then_some(child));
                            }
                        }
                    });
                }
            }
            // Each distance is taken to cost as much as all those before it.
            let is_new = std::mem::replace(&mut reported, distance) < distance;
            meter.advance(f64::from(is_new) * 0.5f64.powi((depth + 1 - distance) as i32))
        })
    }

    /// Symmetric corners leave a choice of view, so every such view of the cube gets an entry.
    #[inline(always)]
    fn insert_images(
        &mut self,
        kernel: impl Kernel,
        rules: &TwoPhaseRules,
        stabilisers: &[u32],
        cube: Lanes,
        nearness: u16,
    ) {
        let class = self.classes[self.corners(&cube)];
        let least = rules.viewpoints[usize::from(class & 15)].places(kernel, cube);
        for symmetry in members(stabilisers[usize::from(class >> 4)] & !1) {
            let image = rules.viewpoints[symmetry].places(kernel, least);
            self.insert(self.key_in_class(class >> 4, &image), nearness);
        }
    }

    /// Says whether the key was absent.
    #[inline(always)]
    fn insert(&mut self, key: u32, nearness: u16) -> bool {
        let (bucket, tag) = (&mut self.buckets[(key >> TAG_BITS) as usize], (key as u16) << 4);
        let is_other = |slot: &u16| (slot ^ tag).wrapping_sub(1) >= NEAREST;
        let is_new = bucket.iter().fold(true, |is_new, slot| is_new & is_other(slot));
        let used = bucket.iter().filter(|&&slot| slot != 0).count();
        if let Some(slot) = bucket.get_mut(used).filter(|_| is_new) {
            *slot = tag | nearness;
        }
        is_new
    }
}
