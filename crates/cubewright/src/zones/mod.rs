//! The cube's side of the general search: zones, and what turns one or a target into a problem.
//!
//! [`StickerGoals`] say where each sticker may end. With some [`CubeMoves`], they become a search's
//! problem and a [`Labeller`] that reads cubes for it. A [`ZoneTable`] holds that problem's exact
//! distances, and a [`CubeSearch`] lists its solutions.

mod attitudes;
mod cube_search;
mod export;
mod labeller;
mod model;
mod moves;
mod pieces;
mod ribbon;
mod settings;
mod sticker_goals;
mod table;
mod toml_file;

pub use export::ZoneEntry;
pub use model::PocketModel;
pub use table::ZoneTable;

pub(crate) use cube_search::{CubeSearch, REACH_STEPS};
pub(crate) use labeller::{Labeller, range_masks};
pub(crate) use moves::{CubeMoves, generators};
pub(crate) use sticker_goals::StickerGoals;
pub(crate) use toml_file::{Several, from_toml};
