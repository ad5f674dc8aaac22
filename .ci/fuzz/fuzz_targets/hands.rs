//! The costs of a pair of hands.
#![no_main]

use cubewright_fuzz::ask;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let alg = "R U R' F2 x M' Rw D' y L B";
    if let Some(rated) = ask("alg/effort", json!({ "alg": alg, "hands": { "text": text } })) {
        assert!(rated["effort"].is_number(), "{rated}");
    }
});
