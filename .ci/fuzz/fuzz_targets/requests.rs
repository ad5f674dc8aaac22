//! Any route, a space, and the body of its request.
#![no_main]

use cubewright::request::keys_of;
use cubewright_fuzz::ask;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (route, body) = text.split_once(' ').unwrap_or((text, ""));
    if let Ok(keys) = keys_of(body.as_bytes()) {
        ask(route, keys.into());
    }
});
