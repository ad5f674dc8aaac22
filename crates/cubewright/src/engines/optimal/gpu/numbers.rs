//! The engine's cubes, rules and coordinates, as the plain numbers that the kernels take.

use cubewright_gpu::{Cube, Index, Root, Rules};

use crate::engines::cubies::{self, AXES, CORNER_LANE, FLIPS};
use crate::engines::optimal::coordinates::{RawCoordinates, TierCoordinates};
use crate::engines::optimal::prefixes::SolutionPrefix;
use crate::engines::optimal::rules::{AXIS, OptimalRules, TURNS};
use crate::platform::simd::Lanes;

fn packed(cube: Lanes) -> Cube {
    Cube::new(&cube.0, &cube.0[CORNER_LANE..])
}

fn with_inverse(cube: Lanes) -> [Cube; 2] {
    [cube, cubies::inverse(cube)].map(packed)
}

pub(super) fn rules(rules: &OptimalRules) -> Rules {
    let turns = rules.effects.iter().chain([&Lanes::IDENTITY]);
    let effects = turns.flat_map(|&turn| AXES.each_ref().map(|axis| with_inverse(axis.cube(turn))));
    // What follows a prefix starts on another axis than its last.
    let after_prefix = [0, 6, 12].map(|first| rules.follow[TURNS] & !(AXIS << first));
    let follow = [&rules.follow[..], &after_prefix].concat();
    Rules { effects: effects.collect(), third: with_inverse(AXES[2].as_cube()), follow }
}

/// The end of a prefix, in the search for a cube's solutions of some length.
pub(super) fn root(
    rules: &OptimalRules,
    cube: Lanes,
    length: usize,
    prefix: &SolutionPrefix,
) -> Root {
    let cube = prefix.turns().fold(cube, |cube, turn| cubies::composed(cube, rules.effects[turn]));
    let first = prefix.turns().last().map_or(TURNS, |last| TURNS + 1 + last / 6);
    Root { cube: packed(cube), left: length as u8 - prefix.length, first: first as u8 }
}

pub(super) struct TierIndex<'a> {
    coordinates: &'a TierCoordinates,
    solved: RawCoordinates,
    /// The split for each set of marks.
    splits: [usize; 128],
}

impl<'a> TierIndex<'a> {
    pub fn new(coordinates: &'a TierCoordinates) -> Self {
        let split = |marks: usize| {
            let mut cube = Lanes::IDENTITY;
            (0..7).for_each(|k| cube.0[CORNER_LANE + k] = 4 * (marks >> k & 1) as u8);
            coordinates.of(cube).split
        };
        Self {
            coordinates,
            solved: coordinates.of(Lanes::IDENTITY),
            splits: std::array::from_fn(split),
        }
    }
}

impl Index for TierIndex<'_> {
    fn corners(&self, twist: usize, marks: usize) -> u32 {
        let raw = RawCoordinates { twist, split: self.splits[marks], ..self.solved };
        self.coordinates.class(self.coordinates.packed(raw)[0])
    }

    fn edges(&self, places: [usize; 4]) -> [u32; 16] {
        let mut cube = Lanes::IDENTITY;
        cube.0[..12].fill(0);
        places.into_iter().zip(8..).for_each(|(place, edge)| cube.0[place] = edge);
        let edges = self.coordinates.packed(self.coordinates.of(cube))[1];
        std::array::from_fn(|symmetry| self.coordinates.edges(edges, symmetry) as u32)
    }

    fn flips(&self, flip: usize, symmetry: usize) -> u32 {
        let edges = self.coordinates.packed(RawCoordinates { flip, ..self.solved })[1];
        (self.coordinates.edges(edges, symmetry) % FLIPS) as u32
    }
}
