//! Sets of cases, and sheets of algorithms for them.
#![no_main]

use cubewright_fuzz::ask;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    ask("algs", json!({ "set": { "text": text }, "sheet": { "text": "F R U R' U' F'" } }));
    ask("algs", json!({ "set": "pll", "sheet": { "text": text } }));
});
