use serde::{Serialize, Serializer};

use crate::cube::Alg;
use crate::notation::Notation;

/// One stage of a solve by a [`Method`](crate::style::Method).
///
/// The stages' moves, one after another, solve the cube, and each stage ends at its goal. The
/// [`Solution`](crate::Solution) is the same moves after those at the joins have cancelled.
///
/// It serialises as `{"name", "moves", "length", "case", "about", "pieces", "stickers"}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub(super) name: String,
    /// Which stage of the method it is, or is a step of.
    pub(crate) part: usize,
    pub(super) moves: Alg,
    pub(super) length: usize,
    pub(super) case: Option<String>,
    pub(super) about: String,
    pub(super) pieces: Vec<String>,
    pub(super) stickers: Vec<usize>,
}

impl Stage {
    /// Its name, such as `cross`, `pair 2` or `first centre 3`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its moves, with any rotations. The first stage's begin by taking the cube in hand.
    pub fn alg(&self) -> &Alg {
        &self.moves
    }

    /// Its length in the solution's metric.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The usual name of its case, such as `OLL 27` or `T-perm`, if the stage has cases. For a step
    /// that reduces a big cube, it is the name of its technique.
    pub fn case(&self) -> Option<&str> {
        self.case.as_deref()
    }

    /// One sentence on what it does.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// The pieces that it solves, by their colours, such as `white-green-red`.
    pub fn pieces(&self) -> &[String] {
        &self.pieces
    }

    /// Where the stickers of those pieces are in the cube as it was given, before any stage:
    /// indices into [`State::stickers`](crate::State::stickers).
    pub fn stickers(&self) -> &[usize] {
        &self.stickers
    }

    /// The stage as it serialises, with its moves in a notation.
    pub(crate) fn record(&self, notation: Notation) -> StageRecord<'_> {
        let Self { name, moves, length, case, about, pieces, stickers, .. } = self;
        let (moves, case) = (moves.written(notation).to_string(), case.as_deref());
        StageRecord { name, moves, length: *length, case, about, pieces, stickers }
    }
}

impl Serialize for Stage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.record(Notation::Sign).serialize(serializer)
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "requests", derive(schemars::JsonSchema))]
pub(crate) struct StageRecord<'a> {
    name: &'a str,
    moves: String,
    length: usize,
    case: Option<&'a str>,
    about: &'a str,
    pieces: &'a [String],
    /// Where its pieces are in the given cube
    stickers: &'a [usize],
}
