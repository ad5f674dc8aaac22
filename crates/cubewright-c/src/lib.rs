//! The C boundary: a route and its JSON in, and JSON out.
//!
//! `native` is the library for C programs. `web` is the WebAssembly module of the npm package.

#![allow(unsafe_code)]

#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod web;
