//! A scramble on the first line, and then a solve or the start of one; or buffers, and a lettering.
#![no_main]

use cubewright_fuzz::ask;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (first, rest) = text.split_once('\n').unwrap_or(("", text));
    match text.len() % 3 {
        0 => ask("analyse", json!({ "scramble": first, "solution": rest, "time": 0 })),
        1 => ask("fmc", json!({ "scramble": first, "after": rest, "stage": "eo", "limit": 1 })),
        _ => ask("memo", json!({ "scramble": "", "buffers": first, "letters": { "text": rest } })),
    };
});
