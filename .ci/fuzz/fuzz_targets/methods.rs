//! Methods' files, sheets and costs files.
#![no_main]

use cubewright_fuzz::ask;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let file = json!({ "text": text });
    ask("solve", json!({ "cube": "R U F", "method": file }));
    ask("solve", json!({ "cube": "", "method": "cfop", "sheet": file }));
    ask("solve", json!({ "cube": "", "costs": file, "time": 0 }));
});
