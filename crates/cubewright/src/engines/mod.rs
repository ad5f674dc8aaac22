//! The solvers. Each keeps its own fast representation private, and hands what it finds to a
//! [`Race`].

mod cubies;
mod race;

pub(crate) mod optimal;
pub(crate) mod orbits;
pub(crate) mod pocket;
pub(crate) mod reduction;
pub(crate) mod shallow;
pub(crate) mod subgroup;
pub(crate) mod two_phase;

pub(crate) use race::{Effort, Race, Terms};

pub(crate) use crate::resources::Resources;
