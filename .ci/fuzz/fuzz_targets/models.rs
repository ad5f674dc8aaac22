//! Models' files. It needs `--features learn`.
#![no_main]

use base64::prelude::*;
use cubewright_fuzz::ask;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let model = BASE64_STANDARD.encode(file);
    ask("solve", json!({ "cube": "R", "size": 2, "model": model, "beam": 1 }));
});
