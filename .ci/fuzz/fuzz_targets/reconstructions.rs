//! A scramble on the first line, and then a solve, the start of one, or a lettering.
#![no_main]

use cubewright_fuzz::ask;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (scramble, rest) = text.split_once('\n').unwrap_or(("", text));
    ask("analyse", json!({ "scramble": scramble, "solution": rest, "time": 0 }));
    ask("fmc", json!({ "scramble": scramble, "after": rest, "stage": "eo", "limit": 1 }));
    ask("memo", json!({ "scramble": "", "buffers": scramble, "letters": { "text": rest } }));
});
