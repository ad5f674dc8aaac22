//! Pure 3-cycles of one orbit: a database for each kind, and their insertion into an algorithm.

mod beam;
mod cases;
mod catalogue;
mod crossings;
mod cycler;
mod database;
mod insertion;
mod layer_alg;
mod local;
mod residue;
mod skeleton;
mod specials;
mod tail;
mod twisted;

pub use catalogue::{Catalogue, Entry};

pub(crate) use beam::{expected_cost, insert_all};
pub(crate) use cycler::Cycler;
pub(crate) use database::Databases;
pub(crate) use layer_alg::{LayerAlg, Prices};
pub(crate) use local::{Local, LocalMove, MOVES, model};
pub(crate) use residue::Residue;
pub(crate) use tail::insert_in_turn;
