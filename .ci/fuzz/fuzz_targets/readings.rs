//! A robot's colour readings, and a partly painted cube: whatever is scanned is a legal cube.
#![no_main]

use cubewright::State;
use cubewright_fuzz::ask;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(scan) = ask("scan", json!({ "rgb": { "text": text } })) {
        scan["state"].as_str().unwrap().parse::<State>().unwrap();
    }
    ask("complete", json!({ "painted": text }));
});
