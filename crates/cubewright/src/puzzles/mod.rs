//! Puzzles other than the cube, as permutations of stickers.
//!
//! A [`Definition`] comes from `named/` or from `files/`, and reads and writes its states and moves.
//! `structure` finds its pieces, and `group` what its moves can do. A [`Task`] is a start with the
//! goals that it can reach: `listing` hands it to the general search, and `solving` to `engines/`.

mod algs;
mod definition;
mod diagnosis;
mod engines;
mod files;
mod group;
#[cfg(feature = "learn")]
mod learned;
mod listing;
mod moves;
mod named;
mod net;
mod posed;
mod race;
pub(crate) mod santa;
mod scrambles;
mod solving;
mod states;
mod structure;
mod task;
#[cfg(test)]
mod tests;

pub(crate) use definition::{Definition, PuzzleState};
pub(crate) use listing::{Census, PuzzleSearch};
pub(crate) use moves::Word;
pub(crate) use net::Net;
pub(crate) use solving::{Effort, PuzzleSolution};
pub(crate) use states::Goal;
pub(crate) use task::Task;
