//! The search, which knows no cube.
//!
//! The parts that every engine shares are [`Generators`], [`DepthFirst`], [`breadth_first()`] with
//! its [`pruning_table`], [`CheapestFirst`], and the [`beam`].
//!
//! The general search is built on them. A [`Problem`] has permutations of orbits of any width, and
//! the places where each label may end. A [`Coordinate`] numbers the arrangements of some of its
//! pieces, and a [`PruningTable`] holds a distance for each. A [`Heuristic`] builds such tables and
//! a perimeter as they come to pay, and [`IdaStar`] searches with it. A [`StabiliserChain`] tells
//! whether a goal can be reached at all. Where IDA* would take too long, a chain of [`phases`]
//! finds a short solution, and a [`word_table`] always finds one.

pub(crate) mod beam;
pub(crate) mod matching;
#[cfg(feature = "requests")]
pub(crate) mod phases;
#[cfg(feature = "requests")]
pub(crate) mod word_table;

mod abstraction;
#[cfg(feature = "requests")]
mod alphabet;
mod breadth_first;
mod cheapest_first;
mod coordinate;
mod depth_first;
mod draws;
mod exact;
mod generators;
mod heuristic;
mod ida_star;
mod orbit;
mod orbit_coordinate;
mod perimeter;
mod permutation;
mod places;
mod problem;
mod pruning;
mod stabiliser_chain;

#[cfg(feature = "requests")]
pub(crate) use alphabet::{Alphabet, Power};
pub(crate) use breadth_first::{UNREACHED, breadth_first, flood, pruning_table};
pub(crate) use cheapest_first::{CheapestFirst, Reached};
pub(crate) use coordinate::Coordinate;
pub(crate) use depth_first::{DepthFirst, Expansion, SearchTree};
pub(crate) use draws::Draws;
#[cfg(feature = "requests")]
pub(crate) use exact::most_states;
pub(crate) use generators::{Generator, Generators};
pub(crate) use heuristic::{Budget, Heuristic};
pub(crate) use ida_star::{DEEPEST, IdaStar};
pub(crate) use orbit::{LabelledOrbit, Labels, OrbitAction};
pub(crate) use orbit_coordinate::OrbitValue;
#[cfg(feature = "requests")]
pub(crate) use permutation::{cycles, gcd, inverse, order_of, then};
pub(crate) use places::PlaceSet;
#[cfg(feature = "requests")]
pub(crate) use problem::Refusal;
pub(crate) use problem::{Problem, hash_lanes};
pub(crate) use pruning::PruningTable;
pub(crate) use stabiliser_chain::{Patience, Reach, StabiliserChain};
