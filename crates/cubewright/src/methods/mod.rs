//! Human methods: solutions in stages that a person can follow.
//!
//! A `recipe` is a method as data: stages, each with a goal and a way to reach it. That is either a
//! search in some moves (`move_search`) or a set of algorithms (`algorithm_table`). The `graph` has
//! every order in which the stages can be done, `beam` follows the best few of them on one cube,
//! and `explain` writes out the result.
//!
//! Those stages are the 3×3×3's. A 2×2×2 is its corners alone, and a bigger cube comes to them once
//! `reduce` has built its centres and joined its edges.

mod algorithm_table;
mod beam;
mod cases;
mod colours;
mod explain;
mod goal;
mod graph;
mod held;
mod holding;
mod layers;
mod macros;
mod method;
mod move_search;
mod recipe;
mod reduce;
mod sentence;
mod sheet;
mod stage;
mod start;
mod stickers;

pub use method::Method;
#[cfg(feature = "requests")]
pub(crate) use recipe::LONGEST;
pub use stage::Stage;
pub(crate) use stage::StageRecord;
#[cfg(feature = "requests")]
pub(crate) use {
    cases::named_cases,
    colours::Colours,
    goal::StageGoal,
    holding::HOLDINGS,
    sheet::plain_name,
    stickers::{COUNT, PIECES, Parity, Stickers, each, shrunk},
};
