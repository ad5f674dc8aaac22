//! Methods' files, sheets and costs files.
#![no_main]

use cubewright::style::{Method, TurnCosts};
use cubewright_fuzz::ask;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let file = json!({ "text": text });
    // Most of a solve's time would go on the method, so only an accepted one is used.
    if text.contains('=') {
        if Method::from_toml(text).is_ok() {
            ask("solve", json!({ "cube": "R", "method": file }));
        }
        if TurnCosts::from_toml(text).is_ok() {
            ask("solve", json!({ "cube": "R", "costs": file, "time": 0 }));
        }
    } else {
        ask("solve", json!({ "cube": "", "method": "cfop", "sheet": file }));
    }
});
