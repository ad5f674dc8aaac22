//! All that a release offered is still there, and all that it stored still opens.
//! docs/development.md says how a release adds to the record.
#![cfg(unix)]

mod answers;
mod commands;
mod record;
mod routes;
#[rustfmt::skip]
#[path = "record/rust_api.rs"]
mod rust_api;
#[allow(dead_code)]
#[path = "../serving/mod.rs"]
mod serving;
mod stored;

use std::path::{Path, PathBuf};

const _: fn(Vec<std::ffi::OsString>) -> u8 = cubewright_cli::run;

/// A file or folder beside this one.
fn here(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release").join(name)
}

/// Whether the library was built with `learn`, which this crate's own features do not tell.
fn can_learn() -> bool {
    let output = serving::cubewright().args(["learn", "-n1"]).output().unwrap();
    !String::from_utf8_lossy(&output.stderr).contains("--features learn")
}
