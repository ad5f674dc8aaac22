//! A cuber's daily work, on the 3×3×3.
//!
//! | file | job |
//! |---|---|
//! | `sets`, `case_names` | the cases of a set such as PLL, and what cubers call them |
//! | `algorithms` | the easiest algorithms for all of them |
//! | `training` | scrambles for a case, or for one of the WCA's events |
//! | `analysis`, `slips` | the stages of a person's solve, and why it failed |
//! | `fewest`, `insertions` | fewest moves, in a person's steps |
//! | `memo` | the letters of a blindfold solve |

pub(crate) mod algorithms;
pub(crate) mod analysis;
mod case_names;
pub(crate) mod fewest;
pub(crate) mod insertions;
pub(crate) mod memo;
pub(crate) mod sets;
pub(crate) mod slips;
pub(crate) mod training;

use crate::cube::{Alg, Move, Size};

/// Some moves of the 3×3×3.
fn alg(moves: impl IntoIterator<Item = Move>) -> Alg {
    Alg::from_moves(Size::THREE, moves.into_iter().collect())
}

/// The moves that undo some.
fn undone(moves: &[Move]) -> impl Iterator<Item = Move> + Clone {
    moves.iter().rev().map(|turn| turn.inverse())
}
