//! The front door: picks an engine, runs it within the budget, and checks its answer by replay.

mod algorithms;
mod big;
mod cheapest;
mod engine;
mod explain;
mod first_answer;
#[cfg(feature = "learn")]
mod learned;
mod methods;
mod pursuit;
#[cfg(feature = "requests")]
mod puzzles;
mod scrambler;
mod searches;
mod shortest;
mod solution;
mod solver;
mod stats;
mod wildcards;

pub use scrambler::Scrambler;
pub use solution::Solution;
#[cfg(feature = "requests")]
pub(crate) use solution::{MovesRecord, SolutionRecord, WrittenSolution};
pub use solver::Solver;
#[cfg(feature = "requests")]
pub(crate) use stats::RobotStats;
pub use stats::{Stats, Tally};

use crate::error::Result;
use crate::methods::{Method, Stage};

/// Solves a state of any size, or a scramble of the 3×3×3, with the default options.
pub fn solve(cube: &str) -> Result<Solution> {
    Solver::new().solve(&cube.parse()?)
}
