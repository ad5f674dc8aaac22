//! The coordinates of phase 1: twists, flips, and where the four edges of the E slice are.
//!
//! Together they name one of the 2,217,093,120 cosets of the group of phase 2. A coset's *index* is
//! reduced by symmetry: the cube is viewed so that its twist is the least of its class.

use bytemuck::{Pod, Zeroable};

use super::rules::TwoPhaseRules;
use crate::engines::cubies::{
    self, CORNER_LANE, EDGE_MASKS, FLIPS, SLICES, SYMMETRIES, TWISTS, in_kernel,
};
use crate::error::Result;
use crate::platform::Buffer;
use crate::platform::simd::{Kernel, Lanes, with_kernel};

const TWIST_CLASSES: usize = 168;
/// [`SLICES`], rounded up so that a masked index needs no check.
const SLICE_ROWS: usize = SLICES.next_power_of_two();

/// An index is `class << 20 | slice << 11 | flip`.
pub(super) const INDICES: usize = TWIST_CLASSES * SLICE_ROWS * FLIPS;

#[derive(Clone, Copy)]
pub(super) struct PhaseOneCoset {
    twist: usize,
    flip: usize,
    slice: usize,
}

/// The move and symmetry tables of the three coordinates. Rows fill one cache line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct CosetTables {
    twist_moves: [[u16; 32]; TWISTS],
    /// After each generator, `class << 4 | symmetry`, where the symmetry gives the class's least twist.
    class_moves: [[u16; 32]; TWISTS],
    flip_moves: [[u16; 32]; FLIPS],
    slice_moves: [[u16; 32]; SLICE_ROWS],
    /// The flip in each view, if the E slice were in place.
    flip_views: [[u16; SYMMETRIES]; FLIPS],
    /// `slice << 11` in each view, with the flips that its edges gain by being out of place.
    slice_views: [[u32; SYMMETRIES]; SLICE_ROWS],
    /// The rank of each 12-bit mask that has four bits set.
    slice_ranks: [u16; EDGE_MASKS],
    /// Each 7-bit mask read in base 3.
    ternary: [u16; 128],
    /// For each twist, see [`Self::moves_to_least_twist`].
    least_twists: [u32; TWISTS],
}

impl CosetTables {
    pub fn build(rules: &TwoPhaseRules) -> Result<Buffer<Self>> {
        let mut buffer = Buffer::<Self>::zeroed(1)?;
        let this = &mut buffer[0];
        this.slice_ranks = cubies::mask_ranks(4);
        this.ternary = std::array::from_fn(cubies::ternary);

        let moves = &rules.effects[..rules.one.generators.len()];
        let read =
            |this: &Self, cube| with_kernel!(kernel => in_kernel!(kernel, this.of(kernel, cube)));
        let after = |this: &Self, cube| {
            rules.effects.map(|effect| read(this, cubies::composed(cube, effect)))
        };
        let views =
            |this: &Self, cube| rules.viewpoints.map(|viewpoint| read(this, viewpoint.cube(cube)));

        let twisted = cubies::examples(moves, TWISTS, &|cube| read(this, cube).twist);
        let images = twisted.iter().map(|&cube| views(this, cube).map(|coset| coset.twist));
        let classes = cubies::symmetry_classes(images);
        for (twist, &cube) in twisted.iter().enumerate() {
            this.twist_moves[twist] = after(this, cube).map(|coset| coset.twist as u16);
            let row = this.twist_moves[twist].map(|twist| classes[usize::from(twist)] as u16);
            this.least_twists[twist] =
                row.iter().rev().fold(0, |mask, class| mask << 1 | u32::from(class & 15 == 0));
            this.class_moves[twist] = row;
        }
        for (flip, cube) in (0..FLIPS).map(cubies::flipped).enumerate() {
            this.flip_moves[flip] = after(this, cube).map(|coset| coset.flip as u16);
            this.flip_views[flip] = views(this, cube).map(|coset| coset.flip as u16);
        }
        let sliced = cubies::examples(moves, SLICES, &|cube| read(this, cube).slice);
        for (slice, cube) in sliced.into_iter().enumerate() {
            this.slice_moves[slice] = after(this, cube).map(|coset| coset.slice as u16);
            this.slice_views[slice] =
                views(this, cube.unturned()).map(|c| (c.slice << 11 | c.flip) as u32);
        }
        Ok(buffer)
    }

    #[inline(always)]
    pub fn of(&self, kernel: impl Kernel, cube: Lanes) -> PhaseOneCoset {
        // The E slice has edges 8 to 11, so bit 3 marks them. Bits 4 and 5 are turns by 1 and 2.
        let [in_slice, ones, twos] = kernel.masks(cube);
        let digits = |mask: u32| usize::from(self.ternary[(mask >> CORNER_LANE) as usize % 128]);
        PhaseOneCoset {
            twist: digits(ones) + 2 * digits(twos),
            flip: ones as usize % FLIPS,
            slice: self.slice_ranks[in_slice as usize % EDGE_MASKS].into(),
        }
    }

    #[inline(always)]
    pub fn after(&self, coset: PhaseOneCoset, generator: usize) -> PhaseOneCoset {
        PhaseOneCoset {
            twist: self.twist_moves[coset.twist][generator].into(),
            flip: self.flip_moves[coset.flip][generator].into(),
            slice: self.slice_moves[coset.slice][generator].into(),
        }
    }

    /// The generators after which the twist is the least of its class, as a mask.
    pub fn moves_to_least_twist(&self, coset: PhaseOneCoset) -> u32 {
        self.least_twists[coset.twist]
    }

    /// A function from a generator to the index after it, and the symmetry that gives that index.
    #[inline(always)]
    pub fn indices_after(&self, coset: PhaseOneCoset) -> impl Fn(usize) -> (u32, usize) {
        let classes = &self.class_moves[coset.twist];
        let (flips, slices) =
            (&self.flip_moves[coset.flip], &self.slice_moves[coset.slice % SLICE_ROWS]);
        #[inline(always)]
        move |generator| {
            let (class, symmetry) =
                (u32::from(classes[generator] >> 4), usize::from(classes[generator] & 15));
            let flip = self.flip_views[usize::from(flips[generator]) % FLIPS][symmetry];
            let slice = self.slice_views[usize::from(slices[generator]) % SLICE_ROWS][symmetry];
            (class << 20 | slice ^ u32::from(flip), symmetry)
        }
    }
}
