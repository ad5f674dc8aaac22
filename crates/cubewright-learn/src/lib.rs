//! Cubewright's neural network, on burn's tensors.
//!
//! This crate is a part of `cubewright`, which uses it under its `learn` feature. It knows no puzzle:
//! a state is a row of labels, and the network gives each move the distance that it expects after it.
//! **Its interface may change in any release.**

mod backend;
mod network;
mod trainer;
mod weights;

pub use backend::{Backend, Gpu, HAS_GPU};
pub use network::Network;
pub use trainer::{Gradient, Samples, Trainer};
pub use weights::{Shape, Weights};

/// A result whose error is a cause, in words.
pub type Result<T> = std::result::Result<T, String>;
