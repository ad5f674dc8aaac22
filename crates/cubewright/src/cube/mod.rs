//! The cube itself, at any size: faces, moves, algorithms, states, orbits, symmetries and targets.

mod alg;
mod assign;
mod colouring;
mod diagnosis;
mod display;
mod exact;
mod face;
mod facelet;
mod grid;
mod homes;
mod laws;
mod metric;
mod move_set;
mod moves;
mod orbit;
mod permutation;
mod pieces;
mod puzzle;
mod random;
mod relayer;
mod repair;
mod scheme;
mod shape;
mod simplify;
mod simulation;
mod size;
mod state;
mod sticker;
mod supercube;
mod symmetry;
mod target;
mod tidy;
mod unfolding;
mod zone;

pub use alg::Alg;
pub use diagnosis::{Diagnosis, Fault, FaultKind, Repair};
pub use face::{Axis, Face};
pub use facelet::Facelet;
pub use metric::Metric;
pub(crate) use metric::Turned;
pub use move_set::MoveSet;
pub use moves::Move;
pub use orbit::{Orbit, OrbitKind};
pub use permutation::{Permutation, PieceCycle};
pub use puzzle::Puzzle;
pub use shape::Shape;
pub use size::Size;
pub use state::State;
pub use supercube::Supercube;
pub use symmetry::Symmetry;
pub use target::Target;
pub use zone::Zone;

pub(crate) use assign::{Classes, Frame};
pub(crate) use colouring::Colouring;
pub(crate) use diagnosis::listed;
pub(crate) use display::display_as;
pub(crate) use facelet::{Places, rank};
pub(crate) use grid::apply as turn_labels;
pub(crate) use homes::Homes;
pub(crate) use orbit::PLACES;
pub(crate) use permutation::{
    Mapping, UNMOVED, composed, cycling, inverted, piece_cycles, place_cycles, twisting,
};
pub(crate) use pieces::{CORNERS, EDGES, Pieces, is_odd, stickers_of};
pub(crate) use random::Random;
pub(crate) use relayer::Bands;
pub(crate) use simplify::push_merged;
pub(crate) use sticker::Sticker;
pub(crate) use target::ANY;
pub(crate) use tidy::Shear;
pub(crate) use unfolding::Unfolding;
pub(crate) use zone::{EVERYWHERE, Wishes, face_mask};
#[cfg(feature = "requests")]
pub(crate) use {repair::relay, scheme::schemes};
