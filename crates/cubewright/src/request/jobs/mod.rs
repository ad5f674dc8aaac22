//! The jobs, one file each, and the options that several share.

pub(super) mod alg;
pub(super) mod algs;
pub(super) mod analyse;
pub(super) mod apply;
pub(super) mod cycle;
pub(super) mod database;
pub(super) mod devices;
pub(super) mod distance;
pub(super) mod effort;
pub(super) mod explore;
pub(super) mod fewest;
pub(super) mod find;
pub(super) mod info;
pub(super) mod learn;
pub(super) mod memo;
pub(super) mod mosaic;
pub(super) mod net;
mod options;
pub(super) mod orbits;
mod painting;
pub(super) mod pattern;
pub(super) mod picture;
mod puzzle;
pub(super) mod render;
pub(super) mod santa;
pub(super) mod scan;
pub(super) mod scramble;
pub(super) mod search;
pub(super) mod solve;
pub(super) mod stats;
pub(super) mod words;
pub(super) mod zone;

/// What nearly every job uses.
mod prelude {
    pub(super) use std::fmt::{self, Formatter};

    pub(super) use schemars::JsonSchema;
    pub(super) use serde::{Deserialize, Serialize};
    pub(super) use serde_json::{Map, Value, json};

    pub(super) use crate::cube::{Alg, Metric, Size, State};
    pub(super) use crate::error::{Error, ErrorKind, Result, refuse};
    pub(super) use crate::platform::Stopwatch;
    pub(super) use crate::request::call::{Call, Out, With};
    pub(super) use crate::request::response::{Record, prints_as};
    pub(super) use crate::request::route::Job;
    pub(super) use crate::request::values::{Source, TextFile, Time, Words};
    pub(super) use crate::request::{Given, Response};
    pub(super) use crate::solve::{Solution, Solver};
}
