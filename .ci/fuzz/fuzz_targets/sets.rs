//! Sets of cases, and sheets of algorithms for them.
#![no_main]

use cubewright_fuzz::ask;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (file, own) = (json!({ "text": text }), json!({ "text": "F R U R' U' F'" }));
    let (set, sheet) = if text.contains('=') { (file, own) } else { (json!("pll"), file) };
    ask("algs", json!({ "set": set, "sheet": sheet }));
});
