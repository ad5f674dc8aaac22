//! Puzzles' files or names, and after a form feed, some moves or a state of that puzzle.
#![no_main]

use cubewright_fuzz::ask;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (file, given) = text.split_once('\x0c').unwrap_or((text, ""));
    let puzzle = if file.len() < 10 { json!(file) } else { json!({ "text": file }) };
    if let Some(solved) = ask("apply", json!({ "puzzle": puzzle, "alg": "" })) {
        ask("alg/info", json!({ "puzzle": puzzle, "alg": given }));
        ask("net", json!({ "puzzle": puzzle, "state": given }));
        for state in [&solved["state"], &json!(given)] {
            ask("solve", json!({ "puzzle": puzzle, "state": state }));
        }
    }
});
