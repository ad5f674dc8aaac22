//! A solver that learns, from nothing but a puzzle's moves and its goal.
//!
//! A [`Game`] is a puzzle as the network sees it. `practice` trains a network on its random `walks`,
//! which gives a [`Model`], and `solving` runs the `beam` with that network as its score.

mod beam;
mod depth;
mod devices;
mod exam;
mod game;
mod model;
mod practice;
mod solving;
#[cfg(test)]
mod tests;
mod walks;

pub(crate) use game::{Ban, Game};
pub(crate) use model::{Checkpoint, Model};
pub(crate) use practice::{Lesson, practise};
pub(crate) use solving::Learned;
