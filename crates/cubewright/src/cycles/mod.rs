//! Pure 3-cycles of one orbit: a database for each kind, and their insertion into an algorithm.

mod beam;
mod catalogue;
mod crossings;
mod cycler;
mod database;
mod distinct;
mod errand;
mod insertion;
mod local;
mod skeleton;
mod specials;
mod spread;
mod tail;
mod word;

pub use catalogue::{Catalogue, Entry};

pub(crate) use beam::{Pace, insert_all};
pub(crate) use cycler::Cycler;
pub(crate) use database::Databases;
pub(crate) use errand::{Errand, Labels};
pub(crate) use local::{Local, LocalMove, MOVES, model};
pub(crate) use tail::insert_in_turn;
pub(crate) use word::{Prices, Word};
